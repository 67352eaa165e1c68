#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

class SphereRules final : public SimpleRules {
 public:
  constexpr SphereRules() : SimpleRules({.name = "sphere", .contains = {Kind::plane}, .has_radius = true}) {}

  [[nodiscard]] Model start_from(const Model& other) const override {
    const auto [least, most, ruling] = other.bending();
    return Model::simple(Kind::sphere, other.point, other.normal(), ruling, (least + most) / 2);
  }

  [[nodiscard]] Jacobian jacobian(const Model& model, const Vector3& at) const override {
    return curved_jacobian(model, at);
  }

  [[nodiscard]] Shape shape_of(PlacedModel& p) const override {
    Matrix<4, kMaxFreedom> jacobian;
    jacobian << p.d_center(), p.d_radius();
    return Sphere{to_array(p.center()), 1 / std::abs(p.curvature), p.curvature > 0, p.propagate(jacobian)};
  }

  [[nodiscard]] Model model_of(const Shape& shape, const Vector3& near) const override {
    const auto& sphere = std::get<Sphere>(shape);
    const Vector3 offset = near - to_vector(sphere.center);
    const Vector3 out = offset.squaredNorm() > 0 ? offset.normalized() : Vector3::UnitZ();
    const Vector3 point = to_vector(sphere.center) + sphere.radius * out;
    return seen(Model::simple(Kind::sphere, point, out, out.unitOrthogonal(), 1 / sphere.radius), sphere.convex);
  }

  [[nodiscard]] UncertainVector anchor(const Shape& shape) const override {
    return moving_point<3>(std::get<Sphere>(shape).center, Matrix<3>::Identity(), 0);
  }

  [[nodiscard]] UncertainVector direction(const Shape& /*shape*/) const override { return {Vector3::Zero()}; }

  [[nodiscard]] std::vector<Quantity> quantities(const Shape& shape) const override {
    return {{"center", anchor(shape).rates}, {"radius", 3}};
  }

  [[nodiscard]] Equation equation(const Shape& shape) const override {
    const auto& sphere = std::get<Sphere>(shape);
    Equation e;
    e.polynomial.a = side(sphere.convex) / (2 * sphere.radius) * Matrix<3>::Identity();
    e.polynomial.c = -side(sphere.convex) * sphere.radius / 2;
    e.set_shifts(anchor(shape), 3);
    e.rates[3].c = -side(sphere.convex);
    return e;
  }

  [[nodiscard]] Projector::Function projection(const Shape& shape) const override {
    return [sphere = std::get<Sphere>(shape)](const Vector3& x) {
      return project_on_round(x, x, Vector3::UnitZ(), sphere.radius, sphere.convex);
    };
  }

  void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const override {
    auto& sphere = std::get<Sphere>(shape);
    sphere.center = motion.point(sphere.center);
    change.block<3, 3>(0, 0) = motion.rotation;
  }
};

}  // namespace

const Rules& sphere_rules() {
  static constexpr SphereRules kRules;
  return kRules;
}

}  // namespace rangeseg
