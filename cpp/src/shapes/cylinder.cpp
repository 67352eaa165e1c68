#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

class CylinderRules final : public SimpleRules {
 public:
  constexpr CylinderRules()
      : SimpleRules({.name = "cylinder", .contains = {Kind::plane}, .has_axis = true, .has_radius = true}) {}

  [[nodiscard]] Model start_from(const Model& other) const override {
    const Model::Bending bending = other.bending();
    return Model::simple(Kind::cylinder, other.point, other.normal(), bending.ruling, bending.most);
  }

  [[nodiscard]] Jacobian jacobian(const Model& model, const Vector3& at) const override {
    Jacobian jacobian = curved_jacobian(model, at);
    jacobian.col(Model::kSpin) = form_rate(swung_form(model, model.frame.col(1)), at);
    return jacobian;
  }

  [[nodiscard]] Model aligned(const Model& model, const Vector3& axis) const override {
    return Model::simple(Kind::cylinder, model.point, away_from_axis(model.normal(), axis), axis, model.curvature);
  }

  void hold_axis(const Model& /*model*/, StepMatrix& steps) const override {
    steps.col(Model::kTiltU).setZero();
    steps.col(Model::kSpin).setZero();
  }

  [[nodiscard]] Shape shape_of(PlacedModel& p) const override {
    const double sense = sense_of(p.u);
    const Vector3 axis = sense * p.u;
    Matrix<5, kMaxFreedom> jacobian;
    jacobian << tilts_of(axis, p.d_center()), tilts_of(axis, sense * p.d_ruling), p.d_radius();
    return Cylinder{to_array(p.center()), to_array(axis), 1 / std::abs(p.curvature), p.curvature > 0,
                    p.propagate(jacobian)};
  }

  [[nodiscard]] Model model_of(const Shape& shape, const Vector3& near) const override {
    const auto& cylinder = std::get<Cylinder>(shape);
    const Vector3 axis = to_vector(cylinder.axis);
    const Vector3 offset = near - to_vector(cylinder.center);
    const Vector3 out = away_from_axis(offset, axis);
    const Vector3 point = to_vector(cylinder.center) + axis * axis.dot(offset) + cylinder.radius * out;
    return seen(Model::simple(Kind::cylinder, point, out, axis, 1 / cylinder.radius), cylinder.convex);
  }

  [[nodiscard]] UncertainVector anchor(const Shape& shape) const override {
    const auto& cylinder = std::get<Cylinder>(shape);
    return moving_point<2>(cylinder.center, tangents(to_vector(cylinder.axis)), 0);
  }

  [[nodiscard]] UncertainVector direction(const Shape& shape) const override {
    return tilting_unit(std::get<Cylinder>(shape).axis, 2);
  }

  [[nodiscard]] std::vector<Quantity> quantities(const Shape& shape) const override {
    return {{"center", anchor(shape).rates}, {"axis", direction(shape).rates}, {"radius", 4}};
  }

  [[nodiscard]] Equation equation(const Shape& shape) const override {
    const auto& cylinder = std::get<Cylinder>(shape);
    Equation e;
    e.set_axis(to_vector(cylinder.axis), 1, side(cylinder.convex) / (2 * cylinder.radius), 2);
    e.polynomial.c = -side(cylinder.convex) * cylinder.radius / 2;
    e.set_shifts(anchor(shape), 2);
    e.rates[4].c = -side(cylinder.convex);
    return e;
  }

  [[nodiscard]] Projector::Function projection(const Shape& shape) const override {
    return [cylinder = std::get<Cylinder>(shape)](const Vector3& x) {
      const Vector3 axis = to_vector(cylinder.axis);
      return project_on_round(x, x - axis.dot(x) * axis, axis, cylinder.radius, cylinder.convex);
    };
  }

  void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const override {
    auto& cylinder = std::get<Cylinder>(shape);
    cylinder.center = motion.point(cylinder.center);
    change.block<2, 2>(0, 0) = change.block<2, 2>(2, 2) = motion.turn(cylinder.axis);
  }
};

}  // namespace

const Rules& cylinder_rules() {
  static constexpr CylinderRules kRules;
  return kRules;
}

}  // namespace rangeseg
