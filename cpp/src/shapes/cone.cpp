#include <algorithm>
#include <cmath>

#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

class ConeRules final : public SimpleRules {
 public:
  constexpr ConeRules()
      : SimpleRules(
            {.name = "cone", .contains = {Kind::plane, Kind::cylinder}, .has_axis = true, .has_mirror_image = true}) {}

  [[nodiscard]] Model start_from(const Model& other) const override {
    const auto [least, most, ruling] = other.bending();
    const double slope = most == 0 ? 0 : 2 * ruling.dot(other.form * other.normal()) / most;
    return Model::simple(Kind::cone, other.point, other.normal(), ruling, most, slope);
  }

  [[nodiscard]] Jacobian jacobian(const Model& model, const Vector3& at) const override {
    Jacobian jacobian = curved_jacobian(model, at);
    jacobian.col(Model::kSpin) = form_rate(swung_form(model, model.frame.col(1)), at);
    jacobian.col(Model::kSlope) = form_rate(swung_form(model, -model.normal()), at);
    return jacobian;
  }

  [[nodiscard]] bool is_on_own_sheet(const Model& model, const Vector3& at) const override {
    return !(model.curvature * model.slope * lengthwise(model).dot(at - model.point) < -1);
  }

  [[nodiscard]] Vector3 nearest_on_own_sheet(const Model& model, const Vector3& at) const override {
    const double slant = 1 / (model.curvature * model.slope);
    const Vector3 apex = model.point - slant * model.frame.col(0);
    const Vector3 axis = (slant * lengthwise(model)).normalized();
    const Vector3 offset = at - apex;
    const Vector3 ruling = (axis + std::abs(model.slope) * away_from_axis(offset, axis)).normalized();
    return apex + std::max(ruling.dot(offset), 0.0) * ruling;
  }

  [[nodiscard]] Model aligned(const Model& model, const Vector3& axis) const override {
    const Vector3 ruling = away_from_axis(axis, model.normal());
    const double slope = -axis.dot(model.normal()) / axis.dot(ruling);
    return Model::simple(Kind::cone, model.point, model.normal(), ruling, model.curvature, slope);
  }

  void hold_axis(const Model& model, StepMatrix& steps) const override {
    // The axis is along u - t n, so the spin and the slope must undo what each tilt does to it.
    steps.col(Model::kSpin).setZero();
    steps.col(Model::kSlope).setZero();
    steps(Model::kSpin, Model::kTiltV) = model.slope;
    steps(Model::kSlope, Model::kTiltU) = -(1 + square(model.slope));
  }

  [[nodiscard]] Shape shape_of(PlacedModel& p) const override {
    using Row = PlacedModel::Row;
    const Row d_slope = Row::Unit(Model::kSlope);
    const double slant = 1 / (p.curvature * p.slope);
    const Row d_slant = -slant * (p.d_curvature / p.curvature + d_slope / p.slope);
    const double to_unit = std::copysign(1 / std::sqrt(1 + square(p.slope)), slant);
    const Vector3 axis = to_unit * (p.u - p.slope * p.n);
    Matrix<6, kMaxFreedom> jacobian;
    jacobian << p.n * p.d_shift - slant * p.d_ruling - p.u * d_slant,
        tilts_of(axis, to_unit * (p.d_ruling - p.slope * p.d_normal - p.n * d_slope)),
        std::copysign(square(to_unit), p.slope) * d_slope;
    return Cone{to_array(p.point - slant * p.u), to_array(axis), std::atan(std::abs(p.slope)), p.curvature > 0,
                p.propagate(jacobian)};
  }

  [[nodiscard]] Model model_of(const Shape& shape, const Vector3& near) const override {
    const auto& cone = std::get<Cone>(shape);
    const Vector3 axis = to_vector(cone.axis);
    const Vector3 offset = near - to_vector(cone.apex);
    const Vector3 out = away_from_axis(offset, axis);
    const Vector3 ruling = std::cos(cone.half_angle) * axis + std::sin(cone.half_angle) * out;
    const Vector3 normal = std::cos(cone.half_angle) * out - std::sin(cone.half_angle) * axis;
    const double slant = offset.norm();
    const double slope = std::tan(cone.half_angle);
    return seen(
        Model::simple(Kind::cone, to_vector(cone.apex) + slant * ruling, normal, ruling, 1 / (slant * slope), slope),
        cone.convex);
  }

  [[nodiscard]] Vector3 middle(const Shape& shape) const override {
    const auto& cone = std::get<Cone>(shape);
    // The apex errs by the tilt of the axis times its distance from the points.
    const Eigen::Map<const Matrix<6>> covariance(cone.covariance.data());
    const double reach = std::sqrt(covariance.diagonal().head<3>().sum() / covariance.diagonal().tail<3>().sum());
    return to_vector(cone.apex) + reach * to_vector(cone.axis);
  }

  [[nodiscard]] UncertainVector anchor(const Shape& shape) const override {
    return moving_point<3>(std::get<Cone>(shape).apex, Matrix<3>::Identity(), 0);
  }

  [[nodiscard]] UncertainVector direction(const Shape& shape) const override {
    return tilting_unit(std::get<Cone>(shape).axis, 3);
  }

  [[nodiscard]] std::vector<Quantity> quantities(const Shape& shape) const override {
    return {{"apex", anchor(shape).rates}, {"axis", direction(shape).rates}, {"half_angle", 5}};
  }

  [[nodiscard]] Equation equation(const Shape& shape) const override {
    const auto& cone = std::get<Cone>(shape);
    Equation e;
    e.set_axis(to_vector(cone.axis), square(std::cos(cone.half_angle)), side(cone.convex), 3);
    e.set_shifts(anchor(shape), 3);
    e.rates[5].a = -side(cone.convex) * std::sin(2 * cone.half_angle) * Matrix<3>::Identity();
    return e;
  }

  [[nodiscard]] Projector::Function projection(const Shape& shape) const override {
    const auto& cone = std::get<Cone>(shape);
    return [axis = to_vector(cone.axis), sign = side(cone.convex), sin = std::sin(cone.half_angle),
            cos = std::cos(cone.half_angle)](const Vector3& x) {
      // The apex has no normal, so a foot stays this far down a ruling: nothing in any unit, yet safe to square.
      constexpr double kOffApex = 1e-100;
      const Vector3 out = away_from_axis(x, axis);
      const Vector3 ruling = cos * axis + sin * out;
      const Vector3 normal = cos * out - sin * axis;
      const double along = ruling.dot(x);
      return Projection{std::max(along, kOffApex) * ruling, sign * normal,
                        sign * (along > 0 ? normal.dot(x) : x.norm())};
    };
  }

  void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const override {
    auto& cone = std::get<Cone>(shape);
    cone.apex = motion.point(cone.apex);
    change.block<3, 3>(0, 0) = motion.rotation;
    change.block<2, 2>(3, 3) = motion.turn(cone.axis);
  }
};

}  // namespace

const Rules& cone_rules() {
  static constexpr ConeRules kRules;
  return kRules;
}

}  // namespace rangeseg
