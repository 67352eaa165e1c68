#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

class PlaneRules final : public SimpleRules {
 public:
  constexpr PlaneRules() : SimpleRules({.name = "plane", .contains = {}}) {}

  [[nodiscard]] Model start_from(const Model& other) const override {
    return {.point = other.point, .frame = other.frame};
  }

  [[nodiscard]] Jacobian jacobian(const Model& model, const Vector3& at) const override {
    return flat_jacobian(model, at);
  }

  [[nodiscard]] Model aligned(const Model& model, const Vector3& axis) const override {
    return Model::plane(model.point, std::copysign(1, axis.dot(model.normal())) * axis);
  }

  void hold_axis(const Model& /*model*/, StepMatrix& steps) const override {
    steps.col(Model::kTiltU).setZero();
    steps.col(Model::kTiltV).setZero();
  }

  [[nodiscard]] Shape shape_of(PlacedModel& p) const override {
    Matrix<3, kMaxFreedom> jacobian;
    jacobian << tilts_of(p.n, p.d_normal), p.d_shift;
    return Plane{to_array(p.point), to_array(p.n), p.propagate(jacobian)};
  }

  [[nodiscard]] Model model_of(const Shape& shape, const Vector3& near) const override {
    const auto& plane = std::get<Plane>(shape);
    const Vector3 normal = to_vector(plane.normal);
    return Model::plane(near - normal * normal.dot(near - to_vector(plane.center)), normal);
  }

  [[nodiscard]] UncertainVector anchor(const Shape& shape) const override {
    const auto& plane = std::get<Plane>(shape);
    return moving_point<1>(plane.center, to_vector(plane.normal), 2);
  }

  [[nodiscard]] UncertainVector direction(const Shape& shape) const override {
    return tilting_unit(std::get<Plane>(shape).normal, 0);
  }

  [[nodiscard]] std::vector<Quantity> quantities(const Shape& shape) const override {
    return {{"center", anchor(shape).rates},
            {"normal", direction(shape).rates},
            {"offset", offset_rates(std::get<Plane>(shape))}};
  }

  [[nodiscard]] Equation equation(const Shape& shape) const override {
    const auto& plane = std::get<Plane>(shape);
    Equation e;
    e.set_normal(plane.normal, 0);
    return e;
  }

  [[nodiscard]] Projector::Function projection(const Shape& shape) const override {
    return [normal = to_vector(std::get<Plane>(shape).normal)](const Vector3& x) {
      const double distance = normal.dot(x);
      return Projection{x - distance * normal, normal, distance};
    };
  }

  void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const override {
    auto& plane = std::get<Plane>(shape);
    plane.center = motion.point(plane.center);
    change.block<2, 2>(0, 0) = motion.turn(plane.normal);
  }
};

}  // namespace

const Rules& plane_rules() {
  static constexpr PlaneRules kRules;
  return kRules;
}

Rates<1> offset_rates(const Plane& plane) {
  const UncertainVector center = anchor(plane);
  const UncertainVector normal = direction(plane);
  return -(center.value.transpose() * normal.rates + normal.value.transpose() * center.rates);
}

}  // namespace rangeseg
