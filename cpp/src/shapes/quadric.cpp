#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

/// The shortest d with f + h'd + d' diag(lambda) d = 0, for f >= 0.
///
/// Lagrange gives d = -t h / (1 + 2 t lambda). The nearest of all such places has every denominator positive, and
/// there the left side falls steadily with t, so Newton's method inside a shrinking bracket finds it.
Vector3 shortest_step(double f, const Eigen::Array3d& h, const Eigen::Array3d& lambda) {
  constexpr int kMostSteps = 100;       // bisection alone exhausts a double sooner
  constexpr double kConverged = 1e-14;  // of t
  constexpr double kNearPole = 1e-6;    // a denominator that has lost too many digits
  int softest = 0;
  const double least = lambda.minCoeff(&softest);
  double low = 0;
  double high = least < 0 ? -0.5 / least : kInfinity;
  double t = 0;
  Eigen::Array3d d = Eigen::Array3d::Zero();
  for (int step = 0; step < kMostSteps; ++step) {
    const Eigen::Array3d give = (1 + 2 * t * lambda).inverse();
    d = -t * h * give;
    const double left = f + (d * (h + lambda * d)).sum();
    (left > 0 ? low : high) = t;
    double next = t + left / (h.square() * give.cube()).sum();
    if (left == 0 || std::abs(next - t) <= kConverged * t) break;
    if (!(next > low && next < high)) next = (low + high) / 2;
    if (high - low <= kConverged * low) break;
    t = next;
  }
  if (1 + 2 * t * least < kNearPole) {
    // On a plane of symmetry, as at an ellipsoid's center, the step along the softest axis is 0 / 0: solve for it.
    d[softest] = 0;
    const double left = std::max(f + (d * (h + lambda * d)).sum(), 0.0);
    const double root = std::sqrt(square(h[softest]) - 4 * least * left);
    d[softest] = (std::copysign(root, h[softest]) - h[softest]) / (2 * least);
  }
  return d;
}

class QuadricRules final : public Rules {
 public:
  constexpr QuadricRules()
      : Rules({.name = "quadric", .contains = {Kind::plane, Kind::sphere, Kind::cylinder, Kind::cone}}) {}

  [[nodiscard]] Model start_from(const Model& other) const override {
    return {.kind = Kind::quadric, .point = other.point, .frame = other.frame, .form = other.form};
  }

  [[nodiscard]] Jacobian jacobian(const Model& model, const Vector3& at) const override {
    const auto by = [&](int i, int j) { return form_rate(product_form(model.frame.col(i), model.frame.col(j)), at); };
    Jacobian jacobian = flat_jacobian(model, at);
    jacobian.rightCols<6>() << by(0, 0), by(1, 1), by(2, 2), by(0, 1), by(0, 2), by(1, 2);
    return jacobian;
  }

  [[nodiscard]] Model stepped(const Model& model, const Step& step) const override {
    const Terms moved = model.coefficients(model.point) + model.jacobian(model.point).lazyProduct(step);
    return Model::quadric(moved, model.point, model.point).value_or(model);
  }

  [[nodiscard]] Shape shape_of(PlacedModel& p) const override {
    const Model placed{.kind = Kind::quadric, .frame = p.frame, .form = p.form};
    Matrix<9, kMaxFreedom> jacobian;
    jacobian << placed.jacobian(Vector3::Zero()).topRows<6>() / p.scale, tilts_of(p.n, p.d_normal), p.d_shift;
    const Terms t = placed.coefficients(Vector3::Zero());
    return Quadric{to_array(p.point), to_array(p.n), {t[0], t[1], t[2], t[3], t[4], t[5]}, p.propagate(jacobian)};
  }

  [[nodiscard]] Model model_of(const Shape& shape, const Vector3& /*near*/) const override {
    const auto& quadric = std::get<Quadric>(shape);
    Terms t;
    t << Eigen::Map<const Vector<6>>(quadric.form.data()), to_vector(quadric.normal), 0;
    const Vector3 point = to_vector(quadric.point);
    return Model::quadric(t, point, point).value_or(Model{});
  }

  [[nodiscard]] UncertainVector anchor(const Shape& shape) const override {
    const auto& quadric = std::get<Quadric>(shape);
    return moving_point<1>(quadric.point, to_vector(quadric.normal), 8);
  }

  [[nodiscard]] UncertainVector direction(const Shape& shape) const override {
    return tilting_unit(std::get<Quadric>(shape).normal, 6);
  }

  [[nodiscard]] std::vector<Quantity> quantities(const Shape& shape) const override {
    return {
        {"point", anchor(shape).rates}, {"normal", direction(shape).rates}, {"form", Rates<6>(Rates<6>::Identity())}};
  }

  [[nodiscard]] Equation equation(const Shape& shape) const override {
    const auto& quadric = std::get<Quadric>(shape);
    Equation e;
    e.polynomial.a = form_of(quadric.form);
    for (int i = 0; i < 6; ++i) e.rates[i].a = form_of(Vector<6>::Unit(i));
    e.set_normal(quadric.normal, 6);
    return e;
  }

  [[nodiscard]] Projector::Function projection(const Shape& shape) const override {
    const Polynomial f = equation(shape).polynomial;
    return [f, axes = principal_axes(f.a)](const Vector3& x) {
      const auto& [eigenvalues, eigenvectors] = axes;
      const double value = f(x);
      const double sign = value < 0 ? -1 : 1;
      const Vector3 slope = eigenvectors.transpose() * f.gradient(x);
      const Vector3 step = eigenvectors * shortest_step(sign * value, sign * slope, sign * eigenvalues);
      return Projection{x + step, f.gradient(x + step).normalized(), sign * step.norm()};
    };
  }

  void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const override {
    auto& quadric = std::get<Quadric>(shape);
    const auto turned = [&](const Matrix<3>& a) {
      return form_terms(motion.rotation * a * motion.rotation.transpose());
    };
    const Equation before = equation(shape);
    for (int j = 0; j < 6; ++j) change.block<6, 1>(0, j) = Vector<6>(turned(before.rates[j].a).data());
    quadric.form = turned(before.polynomial.a);
    quadric.point = motion.point(quadric.point);
    change.block<2, 2>(6, 6) = motion.turn(quadric.normal);
  }
};

}  // namespace

const Rules& quadric_rules() {
  static constexpr QuadricRules kRules;
  return kRules;
}

}  // namespace rangeseg
