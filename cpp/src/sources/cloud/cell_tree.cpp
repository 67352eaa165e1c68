#include "sources/cloud/cell_tree.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>

#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

/// The points of one task, which fit the second cache.
constexpr std::size_t kBranchPoints = 16384;
/// From so many points down, halves are cut by count, which fills the cells.
constexpr std::size_t kTwigPoints = 128;
/// In working units. Points beyond this are stand-ins for no value, such as 1e30.
constexpr double kFarthest = 1e7;

struct Record {
  Eigen::Vector3f point;
  std::uint32_t index;
};
using Records = std::span<Record>;
using Node = CellTree::Node;

/// About the median of the points, with half of them within 1 of it.
Placement placement_of(const Cloud& cloud, std::span<const std::uint8_t> mask) {
  constexpr std::size_t kEnough = 500;
  std::vector<Vector3> sample;
  for (std::size_t stride = stride_for(cloud.size(), kEnough); stride > 0 && sample.size() < kEnough / 4; stride /= 4) {
    for (std::size_t k = 0; k < cloud.size(); k += stride) {
      if (!mask.empty() && mask[k] == 0) continue;
      if (const Vec3 point = cloud.point(k); !std::isnan(point[0])) sample.push_back(to_vector(point));
    }
  }
  // A sensor may give one point for all that it missed.
  std::ranges::sort(sample, {}, to_array);
  sample.erase(std::unique(sample.begin(), sample.end()), sample.end());
  Placement placement;
  for (int axis = 0; axis < 3; ++axis)
    placement.origin[axis] = median_of(sample, [&](const Vector3& point) { return point[axis]; }).value_or(0);
  const auto reach = [&](const Vector3& point) { return (point - placement.origin).cwiseAbs().maxCoeff(); };
  // Between two far clusters, neither would keep its digits.
  if (!sample.empty()) placement.origin = *std::ranges::min_element(sample, {}, reach);
  if (const double scale = median_of(sample, reach).value_or(0); std::isnormal(scale)) placement.scale = scale;
  return placement;
}

/// Returns how many it wrote.
std::size_t read_records(const Cloud& cloud, std::span<const std::uint8_t> mask, const Placement& placement,
                         Records records, int threads) {
  constexpr int kChunk = kBranchPoints;
  const auto size = static_cast<int>(cloud.size());
  const double per_scale = 1 / placement.scale;
  std::vector<int> counts((size + kChunk - 1) / kChunk);
  parallel_chunks(threads, size, kChunk, [&](int begin, int end) {
    int next = begin;
    for (int k = begin; k < end; ++k) {
      const Vector3 point = (to_vector(cloud.point(k)) - placement.origin) * per_scale;
      if (point.squaredNorm() < square(kFarthest) && (mask.empty() || mask[k] != 0))
        records[next++] = {point.cast<float>(), static_cast<std::uint32_t>(k)};
    }
    counts[begin / kChunk] = next - begin;
  });
  std::size_t total = 0;
  for (std::size_t k = 0; k < counts.size(); total += counts[k++]) {
    if (total < k * kChunk) std::ranges::copy(records.subspan(k * kChunk, counts[k]), records.begin() + total);
  }
  return total;
}

Eigen::AlignedBox3f box_of(Records records) {
  // As four lanes, of which the last is not used. Two at a time halve the chain of dependent steps.
  const auto lanes = [&](std::size_t k) {
    Eigen::Array4f values;
    std::memcpy(values.data(), static_cast<const void*>(&records[k]), sizeof(Record));
    return values;
  };
  Eigen::Array4f low = lanes(0);
  Eigen::Array4f high = low;
  for (std::size_t k = records.size() % 2; k < records.size(); k += 2) {
    low = low.min(lanes(k).min(lanes(k + 1)));
    high = high.max(lanes(k).max(lanes(k + 1)));
  }
  return {low.head<3>().matrix(), high.head<3>().matrix()};
}

int longest_axis(const Eigen::AlignedBox3f& box) {
  int axis = 0;
  box.sizes().maxCoeff(&axis);
  return axis;
}

/// Cuts across the longest side of a box that is no point. That peels stray points off, and parts surfaces at gaps.
std::size_t halve(Records records, const Eigen::AlignedBox3f& box) {
  const int axis = longest_axis(box);
  const float middle = box.center()[axis];
  const float cut = middle > box.min()[axis] ? middle : box.max()[axis];
  return move_to_front(records, [=](const Record& record) { return record.point[axis] < cut; });
}

std::size_t cells_for(std::size_t points) { return (points + kCellPixels - 1) / kCellPixels; }

/// The same, unless that would take one more cell and there is no gap to keep.
std::size_t halve_twig(Records records, const Eigen::AlignedBox3f& box) {
  constexpr float kGap = 0.3F;  // Of the box. Among 17 even points, one such gap in the middle comes once in 70 times.
  const std::size_t below = halve(records, box);
  const std::size_t cells = cells_for(records.size());
  const std::size_t fewer = std::min(below, records.size() - below);
  if (cells_for(below) + cells_for(records.size() - below) == cells && 2 * fewer > kCellPixels) return below;
  const int axis = longest_axis(box);
  const float gap = box_of(records.subspan(below)).min()[axis] - box_of(records.first(below)).max()[axis];
  if (gap > kGap * box.sizes()[axis]) return below;
  const std::size_t first_cells = std::clamp<std::size_t>((2 * below * cells / records.size() + 1) / 2, 1, cells - 1);
  const std::size_t wanted = records.size() * first_cells / cells;
  const Records side = wanted < below ? records.first(below) : records.subspan(below);
  std::ranges::nth_element(side, side.begin() + (wanted < below ? wanted : wanted - below), {},
                           [axis](const Record& record) { return record.point[axis]; });
  return wanted;
}

/// The subtree that one task builds. Its nodes and cells are numbered from 0.
struct Branch {
  int grow(Records part, bool is_distinct) {
    const auto number = static_cast<int>(nodes.size());
    const Eigen::AlignedBox3f box = box_of(part);
    nodes.push_back({box, {}, static_cast<int>(leaves.size())});
    if (!is_distinct && (part.size() <= kTwigPoints || box.min() == box.max())) {
      part = distinct(part);
      is_distinct = true;
    }
    if (is_distinct && part.size() <= kCellPixels) {
      leaves.push_back(part);
    } else {
      const std::size_t below = is_distinct ? halve_twig(part, box) : halve(part, box);
      const int first = grow(part.first(below), is_distinct);
      const int second = grow(part.subspan(below), is_distinct);
      nodes[number].children = {first, second};
    }
    nodes[number].end_cell = static_cast<int>(leaves.size());
    return number;
  }

  /// Of records among which at most kTwigPoints differ.
  Records distinct(Records part) {
    constexpr unsigned kBits = 10;
    std::array<std::uint8_t, 1U << kBits> kept_at = {};
    std::size_t kept = 0;
    for (const Record& record : part) {
      std::uint32_t hash = 0;
      // Adding zero makes -0 into 0.
      for (const float value : record.point) hash = (hash ^ std::bit_cast<std::uint32_t>(value + 0.0F)) * 0x9E3779B9U;
      std::size_t slot = hash >> (32 - kBits);
      while (kept_at[slot] != 0 && part[kept_at[slot] - 1].point != record.point) slot = (slot + 1) % kept_at.size();
      if (kept_at[slot] != 0) {
        repeats.emplace_back(record.index, part[kept_at[slot] - 1].index);
      } else {
        part[kept++] = record;
        kept_at[slot] = static_cast<std::uint8_t>(kept);
      }
    }
    return part.first(kept);
  }

  /// Its root among the nodes of the tree, and its points.
  int root;
  Records records;
  std::vector<Node> nodes = {};
  std::vector<Records> leaves = {};
  std::vector<std::pair<std::uint32_t, std::uint32_t>> repeats = {};
};

/// Makes the nodes above the branches, a level at a time. Returns the branches in the order of their points.
std::vector<Branch> grow_trunk(Records records, std::vector<Node>& nodes, int threads) {
  nodes.emplace_back();
  std::vector<Branch> branches;
  for (std::vector<Branch> level = {{0, records}}; !level.empty();) {
    std::vector<std::size_t> below(level.size(), 0);
    parallel_for(threads, static_cast<int>(level.size()), [&](int k) {
      if (level[k].records.size() <= kBranchPoints) return;
      const Eigen::AlignedBox3f& box = nodes[level[k].root].box = box_of(level[k].records);
      if (box.min() != box.max()) below[k] = halve(level[k].records, box);
    });
    std::vector<Branch> next;
    for (std::size_t k = 0; k < level.size(); ++k) {
      if (below[k] == 0) {
        branches.push_back(level[k]);
        continue;
      }
      const auto first = static_cast<int>(nodes.size());
      nodes[level[k].root].children = {first, first + 1};
      nodes.resize(first + 2);
      next.push_back({first, level[k].records.first(below[k])});
      next.push_back({first + 1, level[k].records.subspan(below[k])});
    }
    level = std::move(next);
  }
  std::ranges::sort(branches, {}, [](const Branch& branch) { return branch.records.data(); });
  return branches;
}

/// Copies a branch into the tree: its root to its own place, and its other nodes and its cells from the given ones on.
void graft(const Branch& branch, int first_node, int first_cell, CellTree& tree) {
  for (int k = 0; k < std::ssize(branch.nodes); ++k) {
    Node node = branch.nodes[k];
    if (!node.is_leaf()) node.children = {first_node + node.children[0] - 1, first_node + node.children[1] - 1};
    node.first_cell += first_cell;
    node.end_cell += first_cell;
    tree.nodes[k == 0 ? branch.root : first_node + k - 1] = node;
  }
  int number = first_cell;
  for (const Records leaf : branch.leaves) {
    Cell& cell = tree.cells[number];
    for (std::size_t lane = 0; lane < kCellPixels; ++lane) {
      const Record& record = leaf[lane < leaf.size() ? lane : 0];
      cell.x.values[lane] = record.point.x();
      cell.y.values[lane] = record.point.y();
      cell.z.values[lane] = record.point.z();
      tree.indices[number][lane] = record.index;
    }
    tree.usable[number++] = kWholeCell >> (kCellPixels - leaf.size());
  }
}

}  // namespace

CellTree::CellTree(const Cloud& cloud, std::span<const std::uint8_t> mask, int threads)
    : placement(placement_of(cloud, mask)) {
  const auto memory = std::make_unique_for_overwrite<Record[]>(cloud.size());  // NOLINT(*-avoid-c-arrays)
  const Records records(memory.get(), read_records(cloud, mask, placement, {memory.get(), cloud.size()}, threads));
  if (records.empty()) return;
  std::vector<Branch> parts = grow_trunk(records, nodes, threads);
  const auto count = static_cast<int>(parts.size());
  parallel_for(threads, count, [&](int k) { parts[k].grow(parts[k].records, false); });

  const auto trunk = static_cast<int>(nodes.size());
  std::vector<std::pair<int, int>> firsts = {{trunk, 0}};
  for (const Branch& part : parts) {
    firsts.emplace_back(firsts.back().first + part.nodes.size() - 1, firsts.back().second + part.leaves.size());
    branches.push_back(part.root);
    repeats.insert(repeats.end(), part.repeats.begin(), part.repeats.end());
  }
  nodes.resize(firsts.back().first);
  cells.resize(firsts.back().second + 1);
  usable.resize(cells.size());
  indices.resize(cells.size());
  parallel_for(threads, count, [&](int k) { graft(parts[k], firsts[k].first, firsts[k].second, *this); });
  for (int k = trunk - 1; k >= 0; --k) {
    if (nodes[k].is_leaf()) continue;
    nodes[k].first_cell = nodes[nodes[k].children[0]].first_cell;
    nodes[k].end_cell = nodes[nodes[k].children[1]].end_cell;
  }
}

std::vector<int> CellTree::smallest_nodes(int size) const {
  std::vector<int> numbers;
  for (int k = 0; k < std::ssize(nodes); ++k) {
    const Node& node = nodes[k];
    const auto is_smaller = [&](int child) { return nodes[child].size() < size; };
    if (node.size() >= size && std::ranges::all_of(node.children, is_smaller)) numbers.push_back(k);
  }
  return numbers;
}

int CellTree::cell_at(const Vector3& place) const {
  const Eigen::Vector3f point = place.cast<float>();
  const Node* node = nodes.data();
  while (!node->is_leaf()) {
    const auto away = [&](int k) { return nodes[node->children[k]].box.squaredExteriorDistance(point); };
    node = &nodes[node->children[away(1) < away(0) ? 1 : 0]];
  }
  return node->first_cell;
}

}  // namespace rangeseg
