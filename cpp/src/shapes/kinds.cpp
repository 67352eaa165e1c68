#include "shapes/kinds.hpp"

#include "shapes/rules.hpp"

namespace rangeseg {

const Rules& plane_rules();
const Rules& sphere_rules();
const Rules& cylinder_rules();
const Rules& cone_rules();
const Rules& quadric_rules();
const Rules& torus_rules();

const Rules& rules(Kind kind) {
  static constexpr std::array kByKind = {plane_rules, sphere_rules,  cylinder_rules,
                                         cone_rules,  quadric_rules, torus_rules};
  static_assert(kByKind.size() == kKindCount);
  return kByKind.at(static_cast<std::size_t>(kind))();
}

std::optional<Model> Rules::held_near(const Model& model, const Vector3& near) const {
  const std::optional<Model> general = Model::quadric(model.coefficients(near), near, near);
  if (!general) return std::nullopt;
  return general->as(model.kind);
}

Rules::DistanceRates Rules::distance_rates(const Shape& shape) const {
  return [e = equation(shape)](const Vector3& place) -> Rates<1> {
    return e.rates_at(place) / e.polynomial.gradient(place).norm();
  };
}

std::string_view name(Kind kind) { return rules(kind).facts.name; }
bool contains(Kind kind, Kind simpler) { return rules(kind).facts.contains.has(simpler); }
bool has_axis(Kind kind) { return rules(kind).facts.has_axis; }
bool has_radius(Kind kind) { return rules(kind).facts.has_radius; }
bool has_mirror_image(Kind kind) { return rules(kind).facts.has_mirror_image; }

UncertainVector anchor(const Shape& shape) { return rules(shape).anchor(shape); }
UncertainVector direction(const Shape& shape) { return rules(shape).direction(shape); }
Equation equation_of(const Shape& shape) { return rules(shape).equation(shape); }

Projector::Projector(const Shape& shape) : origin_(anchor(shape).value), project_(rules(shape).projection(shape)) {}

}  // namespace rangeseg
