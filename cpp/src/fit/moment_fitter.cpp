#include "fit/moment_fitter.hpp"

#include <cmath>

#include "base/cholesky.hpp"
#include "fit/normal_equations.hpp"
#include "fit/renormalization.hpp"

namespace rangeseg {
namespace {

/// Exact points leave the moments singular. This share of each term's size, just above rounding, makes them solvable.
constexpr double kRidge = 1e-13;
/// A step that lowers the misfit by less than this share is the last.
constexpr double kConverged = 1e-4;
/// A step that fails is halved this many times.
constexpr int kHalvings = 2;
/// A descent may in the end gain this many times what its next step promises.
constexpr double kOptimism = 2;

/// For f with these coefficients, g = 2 O' Q X is linear in the point X: its four coefficients.
EIGEN_ALWAYS_INLINE Vector<4> rate(const Terms& t, const Vector<4>& o) {
  return {2 * t[0] * o[0] + t[3] * o[1] + t[4] * o[2] + t[6] * o[3],
          t[3] * o[0] + 2 * t[1] * o[1] + t[5] * o[2] + t[7] * o[3],
          t[4] * o[0] + t[5] * o[1] + 2 * t[2] * o[2] + t[8] * o[3],
          t[6] * o[0] + t[7] * o[1] + t[8] * o[2] + 2 * t[9] * o[3]};
}

/// The transpose of rate(): how the terms of X change along O.
EIGEN_ALWAYS_INLINE Terms term_rate(const Vector<4>& x, const Vector<4>& o) {
  const auto pair = [&](int i, int j) { return x[i] * o[j] + x[j] * o[i]; };
  return make_terms({pair(0, 0), pair(1, 1), pair(2, 2), pair(0, 1), pair(0, 2), pair(1, 2), pair(0, 3), pair(1, 3),
                     pair(2, 3), pair(3, 3)});
}

Vector<4> seen_from(const Vector<4>& sensor, const Vector3& origin) {
  Vector<4> local = sensor;
  local.head<3>() = toward(sensor, origin);
  return local;
}

/// The typical square of each term, times the total weight.
Terms term_sizes(const Moments& moments) {
  const double area = moments.sums.head<3>().sum() / moments.weight();
  Terms sizes;
  sizes << Vector<6>::Constant(area * area), Vector3::Constant(area), 1;
  return sizes * moments.weight();
}

template <int Size>
std::optional<Vector<Size>> least_under(Matrix<Size> moments, const Vector<Size>& sizes, const Vector<Size>& held) {
  moments.diagonal() += kRidge * sizes;
  const Cholesky<Size> factors(moments);
  if (!factors.succeeded()) return std::nullopt;
  return factors.solve(held);
}

}  // namespace

Terms MomentFitter::gain(const Terms& coefficients) const {
  const Matrix<4> flat = moments_.flat_matrix();
  const auto along = [&](const Vector<4>& o) { return term_rate(flat * rate(coefficients, o), o); };
  if (sensor_) return along(seen_from(*sensor_, origin_));
  return along(Vector<4>::UnitX()) + along(Vector<4>::UnitY()) + along(Vector<4>::UnitZ());
}

Terms MomentFitter::total_gain() const {
  return sensor_ ? term_rate(moments_.sums.segment<4>(6), seen_from(*sensor_, origin_)) : Terms::Zero();
}

double MomentFitter::misfit(const Model& model) const {
  const Terms t = model.coefficients(origin_);
  const double residual = model.kind == Kind::plane ? t.tail<4>().dot(moments_.flat_matrix() * t.tail<4>())
                                                    : t.dot(moments_.matrix().lazyProduct(t));
  return std::max(residual, 0.0) / t.dot(gain(t));
}

std::optional<Model> MomentFitter::model_of(const Terms& coefficients) const {
  // The middle of the points is the best place to hold a surface, unless they wrap round it.
  const Terms facing = total_gain().dot(coefficients) < 0 ? -coefficients : coefficients;
  std::optional<Model> model = Model::quadric(facing, origin_, centroid());
  if (model && (model->point - centroid()).squaredNorm() < moments_.scatter().trace() / 2) return model;
  return Model::quadric(facing, origin_, origin_);
}

std::optional<Model> MomentFitter::fit_plane() const {
  const Matrix<3> scatter = moments_.scatter();
  if (!sensor_) {
    const auto [variances, axes] = principal_axes(scatter);
    if (!(variances[1] > kRidge * scatter.trace())) return std::nullopt;
    return Model::plane(centroid(), axes.col(0));
  }
  const auto plane =
      least_under<4>(moments_.flat_matrix(), term_sizes(moments_).tail<4>(), seen_from(*sensor_, origin_));
  if (!plane || !std::isnormal(plane->head<3>().squaredNorm())) return std::nullopt;
  const Vector3 normal = plane->head<3>();
  return Model::plane(centroid() - normal * plane->dot(moments_.mean().homogeneous()) / normal.squaredNorm(), normal);
}

std::optional<Model> MomentFitter::fit_sphere() const {
  // Spheres are the quadrics in the span of x^2 + y^2 + z^2, x, y, z and 1.
  Matrix<kTerms, 5> span = Matrix<kTerms, 5>::Zero();
  span.col(0).head<3>().setOnes();
  span.bottomRightCorner<4, 4>().setIdentity();
  const Matrix<5> moments = span.transpose().lazyProduct(moments_.matrix().lazyProduct(span).eval());
  const Vector<5> held = sensor_ ? Vector<5>(span.transpose().lazyProduct(total_gain())) : Vector<5>::Unit(0);
  const auto sphere = least_under<5>(moments, term_sizes(moments_).tail<5>(), held);
  if (!sphere) return std::nullopt;
  const std::optional<Model> model = model_of(span.lazyProduct(*sphere));
  return model ? std::optional(refine(model->as(Kind::sphere))) : std::nullopt;
}

std::optional<Model> MomentFitter::fit_general() const {
  if (!sensor_) {
    const std::optional<Renormalized> quadric = renormalize();
    return quadric ? model_of(quadric->coefficients) : std::nullopt;
  }
  const auto quadric = least_under<kTerms>(moments_.matrix(), term_sizes(moments_), total_gain());
  return quadric ? model_of(*quadric) : std::nullopt;
}

std::optional<Model> MomentFitter::guide(double points) const {
  if (sensor_ || !(moments_.weight() > 0)) return fit(Kind::quadric);
  // A doubled plane leaves half of the misfit of a flat patch, or a fifth if that is rounding. Few points give it more.
  constexpr double kDoubled = 6;
  constexpr double kByChance = 80;
  constexpr int kIterations = 4;
  Matrix<kTerms> m = moments_.matrix();
  m.diagonal() += kRidge * term_sizes(moments_);
  const Cholesky<kTerms> factors(m);
  if (!factors.succeeded()) return std::nullopt;
  const auto misfit_of = [&](const Terms& t) { return t.dot(m.lazyProduct(t)) / t.dot(gain(t)); };
  // As if a sensor looked straight at the points.
  Vector<4> way = Vector<4>::Zero();
  way.head<3>() = quick_principal_axes(moments_.scatter()).second.col(0);
  const Terms open = factors.solve(term_rate(moments_.sums.segment<4>(6), way));
  // Points that wrap round need Taubin's fit, by inverse iteration.
  Terms closed = open;
  for (int k = 0; k < kIterations; ++k) closed = factors.solve(gain(closed.normalized()));
  return model_of((kDoubled + kByChance / points) * misfit_of(closed) < misfit_of(open) ? closed : open);
}

std::optional<Model> MomentFitter::fit(Kind kind) const {
  if (!(moments_.weight() > 0)) return std::nullopt;
  if (kind == Kind::plane) return fit_plane();
  if (kind == Kind::sphere) return fit_sphere();
  std::optional<Model> general = fit_general();
  if (!general || kind == Kind::quadric) return general;
  return refine(general->as(kind));
}

MomentFitter::Fit MomentFitter::descend(const Model& start, const Effort& effort) const {
  const Matrix<kTerms> m = moments_.matrix();
  const int size = freedom(start.kind);
  struct Point {
    Model model;
    Terms t, pulled, gains;
    double total_gain, misfit;
  };
  const auto evaluate = [&](const Model& model) {
    const Terms t = model.coefficients(origin_);
    Point point = {model, t, m.lazyProduct(t), gain(t), 0, 0};
    point.total_gain = t.dot(point.gains);
    point.misfit = std::max(0.0, t.dot(point.pulled)) / point.total_gain;
    return point;
  };
  Point here = evaluate(start);
  for (int k = 0; k < effort.steps; ++k) {
    // The misfit does not see the scale of the coefficients, so that part of each derivative is taken out.
    Jacobian jacobian = here.model.jacobian(origin_);
    Step downhill = Step::Zero();
    for (int i = 0; i < size; ++i) {
      jacobian.col(i) -= here.t * (here.gains.dot(jacobian.col(i)) / here.total_gain);
      downhill[i] = -here.pulled.dot(jacobian.col(i));
    }
    std::optional<Step> step = solve(project(m, jacobian, size), downhill, size);
    if (!step) break;
    const double promise = step->dot(downhill) / here.total_gain;
    if (here.misfit - kOptimism * promise > effort.hopeless) break;

    const double before = here.misfit;
    for (int halving = 0; halving <= kHalvings && here.misfit == before; ++halving, *step /= 2) {
      if (const Point trial = evaluate(here.model.stepped(*step)); trial.misfit < before) here = trial;
    }
    // A step that kept its promise has reached the bottom.
    const double gained = before - here.misfit;
    const double negligible = std::max(effort.negligible, kConverged * before);
    if (!(gained > negligible) || std::abs(promise - gained) < effort.negligible) break;
  }
  return {here.model, here.misfit};
}

std::optional<MomentFitter::Renormalized> MomentFitter::renormalize() const {
  // Gaussian noise of variance c turns the moments into exp(c L / 2) of them, L being this second derivative.
  const auto diffuse = [&](const Moments& moments) {
    return sensor_ ? moments.second_derivative(seen_from(*sensor_, origin_)) : laplacian(moments);
  };
  const Terms scales = term_sizes(moments_).cwiseSqrt().cwiseInverse();
  if (!scales.allFinite()) return std::nullopt;
  const auto scaled = [&](const Moments& moments) -> Matrix<kTerms> {
    return scales.asDiagonal() * moments.matrix() * scales.asDiagonal();
  };
  const Moments first_order = diffuse(moments_);
  const CorrectedMoments corrected = {scaled(moments_), scaled(first_order) / 2, scaled(diffuse(first_order)) / 8};
  const std::optional<CorrectedMoments::Root> root = corrected.first_root();
  return root ? std::optional(Renormalized{scales.cwiseProduct(root->null), root->variance}) : std::nullopt;
}

}  // namespace rangeseg
