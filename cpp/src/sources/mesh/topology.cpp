#include "sources/mesh/topology.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "base/groups.hpp"
#include "base/kd_tree.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg::meshes {
namespace {

/// The slot of a place in a table of 2^bits.
std::size_t slot_of(const Vector3& place, int bits) {
  constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
  std::uint64_t hash = 0;
  // Adding zero makes a negative zero positive.
  for (const double value : place)
    hash = (std::rotl(hash, 29) ^ std::rotl(std::bit_cast<std::uint64_t>(value + 0.0), 32)) * kGolden;
  return hash >> (64 - bits);
}

}  // namespace

Topology::Topology(const Mesh& mesh, std::span<const std::uint8_t> mask) {
  // Whole numbers far from the origin pass for floats too, though nothing was rounded.
  constexpr double kCoarsestStep = 1e-4;
  constexpr double kLargest = 1e100;  // Its square must be a number, for areas and variances.
  weld_equal(mesh);
  if (points.empty()) return;
  Eigen::AlignedBox3d box;
  for (const Vector3& point : points) box.extend(point);
  const double half_diagonal = (box.max() / 2 - box.min() / 2).stableNorm();
  placement.origin = box.min() / 2 + box.max() / 2;
  if (half_diagonal > kLargest || (half_diagonal > 0 && half_diagonal < 1 / kLargest))
    throw std::invalid_argument("The mesh is over 1e100 or under 1e-100 across. Remove any stray vertex, or scale it.");
  if (half_diagonal > 0) placement.scale = std::ldexp(2, std::ilogb(half_diagonal));

  const double largest = std::max(box.max().maxCoeff(), -box.min().minCoeff());
  const bool is_single =
      largest < std::numeric_limits<float>::max() &&
      std::ranges::all_of(
          points,
          [](const Vector3& p) {
            return std::ranges::all_of(p, [](double value) { return static_cast<float>(value) == value; });
          });
  const double reach =
      is_single && largest > placement.scale ? std::ldexp(1, std::ilogb(largest)) / placement.scale : 1;
  rounding = std::min(reach * std::numeric_limits<float>::epsilon(), kCoarsestStep) / std::sqrt(12);
  for (Vector3& point : points) point = (point - placement.origin) / placement.scale;

  for (std::size_t k = 0; k < mask.size(); ++k) {
    if (mask[k] == 0) triangles[k].fill(triangles[k][0]);
  }
  link_edges();
  if (weld_open_edges()) link_edges();
  if (wind_alike()) link_edges();
}

void Topology::weld_equal(const Mesh& mesh) {
  const int bits = std::bit_width(mesh.vertices().size()) + 1;
  std::vector<int> table(std::size_t{1} << bits, -1);
  std::vector<int> welded(mesh.vertices().size(), -1);
  triangles.assign(mesh.triangles().begin(), mesh.triangles().end());
  for (Triangle& triangle : triangles) {
    for (std::int32_t& corner : triangle) {
      if (welded[corner] < 0) {
        const Vector3 place = to_vector(mesh.vertices()[corner]);
        std::size_t slot = slot_of(place, bits);
        while (table[slot] >= 0 && points[table[slot]] != place) slot = (slot + 1) & (table.size() - 1);
        if (table[slot] < 0) {
          table[slot] = static_cast<int>(points.size());
          points.push_back(place);
        }
        welded[corner] = table[slot];
      }
      corner = welded[corner];
    }
  }
}

/// CAD programs work out a vertex once for each of its faces, so its copies may differ in their last digits.
bool Topology::weld_open_edges() {
  constexpr double kReach = 10;  // times the rounding
  constexpr std::size_t kCopies = 4;
  std::vector<int> open;
  for (int edge = 0; edge < 3 * size(); ++edge) {
    if (next_[edge] == edge && !is_collapsed(edge / 3)) open.insert(open.end(), {start(edge), end(edge)});
  }
  make_distinct(open);
  std::vector<Vector3> places(open.size());
  std::ranges::transform(open, places.begin(), [&](int vertex) { return points[vertex]; });
  const KdTree tree(places);
  DisjointSets copies(points.size());
  bool has_welded = false;
  for (const KdTree::Node& node : tree.nodes()) {
    const auto nearest = tree.nearest<kCopies>(node.point);
    for (const Neighbour& other : nearest.found()) {
      if (other.index == node.index || other.squared_distance > square(kReach * rounding)) continue;
      copies.unite(open[node.index], open[other.index]);
      has_welded = true;
    }
  }
  if (!has_welded) return false;
  for (Triangle& triangle : triangles) {
    for (std::int32_t& corner : triangle) corner = copies.find(corner);
  }
  return true;
}

void Topology::link_edges() {
  InterruptScope::check();
  next_.resize(3 * triangles.size());
  std::iota(next_.begin(), next_.end(), 0);
  // Under its lower vertex, each edge with its higher one.
  Groups<std::pair<int, int>> edges(points.size(), [&](const auto& add) {
    for (int t = 0; t < size(); ++t) {
      if (is_collapsed(t)) continue;
      for (int k = 0; k < 3; ++k) {
        const auto [low, high] = std::minmax(triangles[t][k], triangles[t][(k + 1) % 3]);
        add(low, {high, 3 * t + k});
      }
    }
  });
  for (int vertex = 0; vertex < edges.size(); ++vertex) {
    const auto own = edges[vertex];
    std::ranges::sort(own);
    for (std::size_t k = 1; k < own.size(); ++k) {
      if (own[k].first == own[k - 1].first) std::swap(next_[own[k].second], next_[own[k - 1].second]);
    }
  }
}

/// Each connected sheet takes the winding that most of its area has.
bool Topology::wind_alike() {
  // Only where two triangles meet is it plain which belong together.
  const auto twin_of = [&](int edge) { return next_[next_[edge]] == edge ? next_[edge] : edge; };
  const auto disagrees = [&](int edge) { return twin_of(edge) != edge && start(twin_of(edge)) == start(edge); };
  int first = 0;
  while (first < 3 * size() && !disagrees(first)) ++first;
  if (first == 3 * size()) return false;

  std::vector<std::int8_t> senses(triangles.size());
  std::vector<int> sheet;
  for (int seed = 0; seed < size(); ++seed) {
    if (senses[seed] != 0) continue;
    senses[seed] = 1;
    sheet.assign(1, seed);
    double votes = 0;
    for (std::size_t k = 0; k < sheet.size(); ++k) {
      const int t = sheet[k];
      votes += senses[t] * cross(t).norm();
      for (int edge = 3 * t; edge < 3 * t + 3; ++edge) {
        const int other = twin_of(edge) / 3;
        if (senses[other] != 0) continue;
        senses[other] = static_cast<std::int8_t>(disagrees(edge) ? -senses[t] : senses[t]);
        sheet.push_back(other);
      }
    }
    for (const int t : sheet) {
      if (senses[t] * votes < 0) std::swap(triangles[t][1], triangles[t][2]);
    }
  }
  return true;
}

}  // namespace rangeseg::meshes
