#include "sources/cloud/cell_graph.hpp"

#include <algorithm>
#include <cmath>
#include <nanoflann.hpp>

#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

struct Extent {
  Eigen::Vector3f middle;
  /// The root mean square distance from it.
  float radius;
  bool is_line;
};

Extent extent_of(const Cell& cell, Mask usable) {
  // The product of the variances along and across, over their squared sum, of a cell four times as long as it is wide.
  constexpr float kSlender = 0.055F;
  using Lanes = Eigen::Array<float, kCellPixels, 1>;
  // The lanes that are not used repeat the first, so they add nothing about it.
  const auto offsets = [](const Tile& tile) -> Lanes { return Lanes::Map(tile.values.data()) - tile.values[0]; };
  const std::array<Lanes, 3> d = {offsets(cell.x), offsets(cell.y), offsets(cell.z)};
  const float share = 1 / static_cast<float>(count(usable));
  const Eigen::Vector3f mean = share * Eigen::Vector3f(d[0].sum(), d[1].sum(), d[2].sum());
  Eigen::Matrix3f scatter;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j <= i; ++j) scatter(i, j) = scatter(j, i) = share * (d[i] * d[j]).sum() - mean[i] * mean[j];
  }
  const float variance = std::max(scatter.trace(), 0.0F);
  return {cell[0] + mean, std::sqrt(variance), (1 - (scatter / variance).squaredNorm()) / 2 < kSlender};
}

/// The middles of the cells, as nanoflann reads them.
struct Middles {
  [[nodiscard]] std::size_t kdtree_get_point_count() const { return extents.size(); }
  [[nodiscard]] float kdtree_get_pt(std::size_t cell, std::size_t axis) const {
    return extents[cell].middle.data()[axis];
  }
  template <class Box>
  bool kdtree_get_bbox(Box& /*box*/) const {
    return false;
  }

  std::vector<Extent> extents;
};
using MiddleTree = nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Middles>, Middles, 3>;

/// Whether no hole lies between two cells. The scan lines of a lidar may be far apart.
bool are_close(const Extent& a, const Extent& b, float squared_distance) {
  constexpr float kRadii = 2.2F;  // Squares that meet at a corner are 1.7 times the sum of their radii apart.
  constexpr float kAcrossLines = 4;
  return squared_distance < square(kRadii * (a.radius + b.radius) * (a.is_line && b.is_line ? kAcrossLines : 1));
}

/// Fills all but the last of a cell's links.
void link(const CellTree& tree, const Middles& middles, const MiddleTree& search, int cell, std::span<int> links) {
  // A cell hides those behind it: the cosine of the angle at it. At 90 degrees it would hide the corners of a square.
  constexpr float kBehind = -0.5F;
  const std::vector<Extent>& extents = middles.extents;
  const Extent& own = extents[cell];
  // A scan line's cells have only one another nearby.
  constexpr std::size_t kSought = 10;
  constexpr std::size_t kSoughtFromLine = 24;
  std::array<std::uint32_t, kSoughtFromLine> found;
  std::array<float, kSoughtFromLine> squares;
  const std::size_t count_found =
      search.knnSearch(own.middle.data(), own.is_line ? kSoughtFromLine : kSought, found.data(), squares.data());
  std::size_t kept = 0;
  for (std::size_t k = 0; k < count_found && kept + 1 < links.size(); ++k) {
    const auto other = static_cast<int>(found[k]);
    const auto hides = [&](int nearer) {
      const Eigen::Vector3f back = own.middle - extents[nearer].middle;
      const Eigen::Vector3f on = extents[other].middle - extents[nearer].middle;
      const float dot = back.dot(on);
      return dot < 0 && square(dot) > square(kBehind) * back.squaredNorm() * on.squaredNorm() &&
             count(tree.usable[nearer]) >= CellTree::kFewestPoints;
    };
    if (other != cell && are_close(own, extents[other], squares[k]) && std::ranges::none_of(links.first(kept), hides))
      links[kept++] = other;
  }
}

}  // namespace

CellGraph::CellGraph(const CellTree& tree, int threads)
    : links(tree.cells.size() * kDegree, static_cast<int>(tree.cells.size()) - 1), spacing(tree.cells.size(), 0) {
  const int size = tree.nodes[0].size();
  const auto links_of = [&](int cell) { return std::span(links).subspan(std::size_t{kDegree} * cell, kDegree); };
  Middles middles{std::vector<Extent>(size)};
  parallel_chunks(threads, size, kChunk, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) middles.extents[cell] = extent_of(tree.cells[cell], tree.usable[cell]);
  });
  const MiddleTree search(3, middles);
  parallel_chunks(threads, size, kChunk, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      link(tree, middles, search, cell, links_of(cell));
      std::array<float, kDegree + 1> spacings;
      std::size_t known = 0;
      const auto add = [&](int other) {
        // A square of side a has a radius of a / sqrt(6).
        const int points = count(tree.usable[other]);
        if (points >= CellTree::kFewestPoints)
          spacings[known++] = middles.extents[other].radius * std::sqrt(6.0F / points);
      };
      add(cell);
      std::ranges::for_each(links_of(cell), add);
      if (known > 0) spacing[cell] = quantile(std::span(spacings).first(known), 0.4);
    }
  });
  // A sparse cell sees its dense neighbours, which see only one another.
  for (int cell = 0; cell < size; ++cell) {
    for (const int other : links_of(cell)) {
      if (other == size) break;
      const std::span<int> theirs = links_of(other);
      const auto place = std::ranges::find_if(theirs, [&](int linked) { return linked == cell || linked == size; });
      if (place != theirs.end()) *place = cell;
    }
  }
  // A lone point takes the spacing of the cell before it.
  const auto known = std::ranges::find_if(spacing, [](float value) { return value > 0; });
  float last = known == spacing.end() ? 1 : *known;
  for (float& value : spacing) last = value = value > 0 ? value : last;
}

}  // namespace rangeseg
