#include "sources/cloud/patches.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "base/cholesky.hpp"
#include "base/threads.hpp"
#include "fit/moment_fitter.hpp"

namespace rangeseg {
namespace {

/// Three for each parameter of a quadric.
constexpr double kFewestPoints = 27;

/// Whether points cover the plane of two ways, in which they have unit variance. Those of one or two scan lines lie on
/// a conic there, and fit many quadrics exactly.
bool covers(const MomentFitter& fitter, const Vector3& u, const Vector3& v) {
  // The variance of the flattest conic of unit size is 0.67 over a disc, 0.5 over three lines, and 0 over two.
  constexpr double kLeastVariance = 0.15;
  const Vector3 middle = fitter.moments().mean();
  const Vector3 none = Vector3::Zero();
  const Matrix<3> flat = Matrix<3>::Zero();
  Matrix<kTerms, 6> conics;
  conics << expanded_terms(product_form(u, u), none, 0, middle), expanded_terms(product_form(v, v), none, 0, middle),
      expanded_terms(product_form(u, std::numbers::sqrt2 * v), none, 0, middle), expanded_terms(flat, u, 0, middle),
      expanded_terms(flat, v, 0, middle), Terms::Unit(kTerms - 1);
  Matrix<6> sums = conics.transpose().lazyProduct(fitter.moments().matrix().lazyProduct(conics).eval());
  sums.diagonal().head<3>().array() -= kLeastVariance * fitter.moments().weight();
  return Cholesky<6>(sums).succeeded();
}

/// Pearson's measure of the points' heights along a way in which they have unit variance: the kurtosis less the squared
/// skew. It is 1 for two sheets, 1.8 for rounding, 3 for noise, and far more where a few points turn off at an edge.
double peakedness(const MomentFitter& fitter, const Vector3& way) {
  const Vector3 middle = fitter.moments().mean();
  const Terms squared = expanded_terms(product_form(way, way), Vector3::Zero(), 0, middle);
  const Terms pulled = fitter.moments().matrix().lazyProduct(squared) / fitter.moments().weight();
  return pulled.dot(squared) - square(pulled.dot(expanded_terms(Matrix<3>::Zero(), way, 0, middle)));
}

std::optional<CloudPatch> patch_of(const CellTree::Node& node, const MomentFitter& fitter) {
  // One noisy scan line is a ribbon, which is flat but not of the surface.
  constexpr double kLongest = 4;
  const double points = fitter.moments().weight();
  if (points < kFewestPoints) return std::nullopt;
  const auto [variances, axes] = quick_principal_axes(fitter.moments().scatter());
  if (!(square(kLongest) * variances[1] > variances[2])) return std::nullopt;
  const std::optional<Model> quadric = fitter.guide(points);
  if (!quadric) return std::nullopt;
  const double variance = fitter.misfit(*quadric) * points / (points - freedom(Kind::quadric));
  const Matrix<3> ways = axes * variances.cwiseSqrt().cwiseInverse().asDiagonal();
  if (!(square(CloudPatch::kStoutest) * variance < variances[1]) || !covers(fitter, ways.col(1), ways.col(2)))
    return std::nullopt;
  // A quadric takes a part of any slow error, but far more of a bend.
  constexpr double kBent = 3;
  const bool is_flat = variances[0] < kBent * variance;
  constexpr double kTwoSheets = 1.6;
  constexpr double kEdged = 5;
  const double peak = is_flat ? peakedness(fitter, ways.col(0)) : 0;
  return CloudPatch{node.first_cell,
                    node.end_cell,
                    static_cast<float>(points),
                    static_cast<float>(std::sqrt(variance)),
                    static_cast<float>(std::sqrt(variances[1])),
                    quadric->normal().cast<float>(),
                    axes.col(0).cast<float>(),
                    is_flat,
                    peak > kTwoSheets && peak < kEdged};
}

/// The sums over the cells of a node, about its middle.
MomentFitter sums_of(const CellTree& tree, const CellTree::Node& node) {
  constexpr int kAtATime = 4;
  const Eigen::Vector3f origin = node.box.center();
  MomentFitter fitter(origin.cast<double>(), std::nullopt);
  std::array<std::array<float, kAtATime * kCellPixels>, 4> columns;
  for (int first = node.first_cell; first < node.end_cell; first += kAtATime) {
    std::size_t size = 0;
    for (int cell = first; cell < std::min(first + kAtATime, node.end_cell); ++cell) {
      const int points = count(tree.usable[cell]);
      if (points < CellTree::kFewestPoints) continue;
      for (int lane = 0; lane < kCellPixels; ++lane) {
        for (int axis = 0; axis < 3; ++axis) columns[axis][size + lane] = tree.cells[cell][lane][axis] - origin[axis];
      }
      size += points;
    }
    columns[3].fill(1);
    fitter.moments().add(
        PointColumns<float>{columns[0].data(), columns[1].data(), columns[2].data(), columns[3].data(), size});
  }
  return fitter;
}

/// Appends the patches within a node, and returns its sums.
MomentFitter search(const CellTree& tree, int number, std::vector<CloudPatch>& patches) {
  constexpr int kFewCells = 3;
  const CellTree::Node& node = tree.nodes[number];
  const auto of_children = [&] {
    MomentFitter first = search(tree, node.children[0], patches);
    MomentFitter second = search(tree, node.children[1], patches);
    if (second.moments().weight() > first.moments().weight()) std::swap(first, second);
    first.add(second);
    return first;
  };
  MomentFitter sums = node.size() <= kFewCells ? sums_of(tree, node) : of_children();
  if (const std::optional<CloudPatch> patch = patch_of(node, sums)) patches.push_back(*patch);
  return sums;
}

}  // namespace

std::vector<CloudPatch> find_patches(const CellTree& tree, int threads) {
  return parallel_collect<CloudPatch>(
      threads, static_cast<int>(tree.branches.size()), 1,
      [&](int k, std::vector<CloudPatch>& found) { search(tree, tree.branches[k], found); });
}

}  // namespace rangeseg
