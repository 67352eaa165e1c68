#include "robust/axial.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "base/cholesky.hpp"
#include "base/numbers.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::robust {
namespace {

/// Over a half sphere, these lie about 20 degrees apart.
constexpr int kDirections = 48;
/// The most promising of them are refined.
constexpr std::size_t kRefined = 6;
/// Makes the moments of exact points solvable.
constexpr double kRidge = 1e-12;

/// The points' principal axes, which a long pipe needs exactly, and a Fibonacci spiral.
std::vector<Vector3> directions(const Moments& moments) {
  const Matrix<3> principal = principal_axes(moments.scatter()).second;
  std::vector<Vector3> out = {principal.col(0), principal.col(1), principal.col(2)};
  for (int k = 0; k < kDirections; ++k) {
    const double z = (k + 0.5) / kDirections;
    const double around = kTurn * std::numbers::phi * k;
    out.emplace_back(principal *
                     Vector3(std::sqrt(1 - z * z) * std::cos(around), std::sqrt(1 - z * z) * std::sin(around), z));
  }
  return out;
}

}  // namespace

std::optional<Model> revolved(const MomentFitter& fitter, const Vector3& axis, bool tapered) {
  constexpr int kMost = 6;
  const Terms once = terms_of(axis);
  Matrix<kTerms, kMost> span = Matrix<kTerms, kMost>::Zero();
  span.col(5).head<6>() << once.head<3>(), 2 * once.segment<3>(3);
  span.col(0).head<3>().setOnes();
  span.col(0) -= span.col(5);
  span.block<3, 2>(6, 1) = tangents(axis);
  span(9, 3) = 1;
  span.col(4).segment<3>(6) = axis;
  Matrix<kMost> moments = span.transpose().lazyProduct(fitter.moments().matrix().lazyProduct(span).eval());
  moments.diagonal() *= 1 + kRidge;
  if (!tapered) {
    // Holds the two terms of the taper at zero.
    moments.rightCols<2>().setZero();
    moments.bottomRows<2>() = Matrix<kMost>::Identity().bottomRows<2>();
  }
  const Cholesky<kMost> factors(moments);
  if (!factors.succeeded()) return std::nullopt;
  const Terms coefficients = span.lazyProduct(factors.solve(Vector<kMost>::Unit(0)));
  return Model::quadric(coefficients, fitter.origin(), fitter.origin());
}

std::optional<Model> fit_from_any_axis(const MomentFitter& fitter, Kind kind) {
  std::vector<std::pair<double, Model>> starts;
  for (const Vector3& axis : directions(fitter.moments())) {
    for (const bool tapered : {false, true}) {
      if (tapered && kind != Kind::cone) continue;
      const std::optional<Model> quadric = revolved(fitter, axis, tapered);
      if (!quadric) continue;
      const Model model = quadric->as(kind);
      if (const double misfit = fitter.misfit(model); std::isfinite(misfit)) starts.emplace_back(misfit, model);
    }
  }
  if (starts.empty()) return std::nullopt;
  std::ranges::stable_sort(starts, {}, &std::pair<double, Model>::first);
  starts.resize(std::min(starts.size(), kRefined));
  for (auto& [misfit, model] : starts) {
    model = fitter.refine(model);
    misfit = fitter.misfit(model);
  }
  return std::ranges::min(starts, {}, &std::pair<double, Model>::first).second;
}

}  // namespace rangeseg::robust
