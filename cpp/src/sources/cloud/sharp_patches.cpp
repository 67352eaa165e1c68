#include "sources/cloud/sharp_patches.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "robust/cloud.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// Whether wide flat areas are noisy. Then the sharp planes within them are a sensor's rows, columns or steps.
bool is_plainly_noisy(const CellTree& tree, const CellGraph& graph, const Patches& all) {
  constexpr float kWide = 400;
  constexpr double kEnoughCovered = 0.1;
  const Patches noisy = smallest(all, [&](const CloudPatch& patch) {
    return patch.points > kWide && patch.is_slender() && patch.is_noisy && !is_sharp(graph, patch);
  });
  return total(noisy, &CloudPatch::cells) > kEnoughCovered * tree.nodes[0].size();
}

/// Whether sharp patches are true faces. A sensor's steps, and the fans of its scan lines, all face about one way, and
/// that is not the way of the wider patches.
bool are_faces(const Patches& sharp, const Patches& all) {
  constexpr double kVaried = 0.07;   // The squared sine of 15 degrees.
  constexpr double kAlike = 0.9995;  // The cosine of 2 degrees.
  constexpr float kWider = 200;
  Matrix<3> sums = Matrix<3>::Zero();
  for (const CloudPatch& patch : sharp) sums += (patch.normal * patch.normal.transpose()).cast<double>();
  const auto [variances, axes] = principal_axes(sums / static_cast<double>(sharp.size()));
  const auto are_mostly_alike = [way = Eigen::Vector3f(axes.col(2).cast<float>())](const Patches& patches) {
    const auto is_alike = [&](const CloudPatch& patch) {
      return std::max(std::abs(way.dot(patch.normal)), std::abs(way.dot(patch.plane_normal))) > kAlike;
    };
    return 2 * std::ranges::count_if(patches, is_alike) >= std::ssize(patches);
  };
  const auto is_wider = [](const CloudPatch& patch) { return patch.points > kWider && patch.is_slender(); };
  return variances[1] > kVaried || (are_mostly_alike(sharp) && are_mostly_alike(smallest(all, is_wider)));
}

/// The plane that holds a good part of a node's points, and that has none beside it as noise would.
std::optional<CloudPatch> sheet_in(const CellTree& tree, const CellTree::Node& node, float spacing) {
  constexpr int kTries = 120;  // Finds a third of the points 99 times in 100.
  constexpr Eigen::Index kFewestPoints = 11;
  constexpr float kBeside = 5;
  Eigen::MatrixX3f points(node.size() * kCellPixels, 3);
  Eigen::Index size = 0;
  for (int cell = node.first_cell; cell < node.end_cell; ++cell)
    each_lane(tree.usable[cell], [&](int lane) { points.row(size++) = tree.cells[cell][lane] - node.box.center(); });
  points.conservativeResize(size, 3);
  const float band = 2 * kSharp * spacing;
  robust::Random random;
  const auto pick = [&]() -> Eigen::Vector3f { return points.row(static_cast<Eigen::Index>(random.below(size))); };
  Eigen::ArrayXf heights(size);
  Eigen::ArrayXf best = Eigen::ArrayXf::Constant(size, spacing);
  Eigen::Index most = 0;
  for (int k = 0; k < kTries; ++k) {
    const Eigen::Vector3f first = pick();
    const Eigen::Vector3f second = pick();
    const Eigen::Vector3f normal = (second - first).cross(pick() - first);
    if (!(normal.norm() > square(spacing))) continue;
    heights = (points.lazyProduct(normal).array() - first.dot(normal)).abs() / normal.norm();
    if (const Eigen::Index held = (heights < band).count(); held > most) {
      most = held;
      best = heights;
    }
  }
  if (most < kFewestPoints || 4 * (best < kBeside * band).count() > 5 * most) return std::nullopt;
  robust::Points held;
  for (Eigen::Index k = 0; k < size; ++k) {
    if (best[k] < band) held.emplace_back(points.row(k).cast<double>());
  }
  const auto [variances, axes] = principal_axes(robust::scatter(held));
  const Eigen::Vector3f deviations = variances.cwiseMax(0).cwiseSqrt().cast<float>();
  if (deviations[1] < spacing / 2) return std::nullopt;
  const auto freedom = static_cast<float>(most - 3);
  return CloudPatch{node.first_cell,
                    node.end_cell,
                    static_cast<float>(most),
                    deviations[0] * std::sqrt(static_cast<float>(most) / freedom),
                    deviations[1],
                    axes.col(0).cast<float>(),
                    axes.col(0).cast<float>()};
}

/// Sharp planes within a sample of the smallest nodes, if a good share has one. In a thin or sparse part, every node
/// has several faces.
Patches sharp_sheets(const CellTree& tree, const CellGraph& graph, const Patches& slender) {
  constexpr int kCells = 3;
  constexpr std::size_t kEnoughNodes = 30;
  constexpr float kAcross = 0.7F;
  const std::vector<int> numbers = sample_of(tree.smallest_nodes(kCells), kEnoughNodes);
  Patches sheets;
  for (const int number : numbers) {
    const CellTree::Node& node = tree.nodes[number];
    const std::optional<CloudPatch> sheet = sheet_in(tree, node, graph.spacing[node.first_cell]);
    if (!sheet) continue;
    // A scanner's profile is an exact plane too, across the surface.
    const auto round = std::ranges::upper_bound(slender, node.first_cell, {}, &CloudPatch::end_cell);
    if (round == slender.end() || round->first_cell > node.first_cell ||
        std::abs(round->normal.dot(sheet->normal)) > kAcross)
      sheets.push_back(*sheet);
  }
  if (4 * sheets.size() < numbers.size()) sheets.clear();
  std::ranges::sort(sheets, {}, &CloudPatch::first_cell);
  return sheets;
}

}  // namespace

Patches find_sharp_patches(const CellTree& tree, const CellGraph& graph, const Patches& all) {
  constexpr double kGoodShare = 0.12;
  if (is_plainly_noisy(tree, graph, all)) return {};
  const Patches slender = smallest(all, std::mem_fn(&CloudPatch::is_slender));
  Patches sharp = smallest(all, [&](const CloudPatch& patch) { return is_sharp(graph, patch); });
  const auto area = [](const CloudPatch& patch) { return square(patch.width); };
  if (!(static_cast<double>(sharp.size()) > kGoodShare * static_cast<double>(slender.size()) &&
        total(sharp, area) > kGoodShare * total(slender, area)))
    sharp = sharp_sheets(tree, graph, slender);
  if (!sharp.empty() && !are_faces(sharp, all)) sharp.clear();
  for (CloudPatch& patch : sharp) patch.thickness = std::max(patch.thickness, graph.resolution(patch.first_cell));
  return sharp;
}

}  // namespace rangeseg
