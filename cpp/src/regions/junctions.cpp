#include "regions/junctions.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "regions/contacts.hpp"
#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

/// Surfaces touch if their normals are within this many radians.
constexpr double kAligned = 0.25;

/// Two surfaces near a point, each scaled to measure length.
struct Meeting {
  Meeting(const Model& first, const Model& second, const Vector3& point)
      : a(first.held_near(point).value_or(first)), b(second.held_near(point).value_or(second)) {}

  /// How far the first surface lies behind the second, how that changes along them, and how it bends.
  [[nodiscard]] double gap() const { return (b.point - a.point).dot(a.normal() + b.normal()) / 2; }
  [[nodiscard]] Vector3 opening() const { return a.normal() - b.normal(); }
  [[nodiscard]] Model::Bending parting() const {
    return Model{.kind = Kind::quadric, .frame = a.frame, .form = a.form - b.form}.bending();
  }

  Model a;
  Model b;
};

/// A torus runs into a cylinder, as an elbow or a fillet, in the plane through its center that lies across the
/// cylinder. It runs into a plane at its major radius.
std::optional<Junction> torus_junction(const Contact& contact, const Region& first, const Region& second,
                                       const Vector3& near, double band) {
  const bool is_first = first.model.kind == Kind::torus;
  const Region& bent = is_first ? first : second;
  const Model& other = (is_first ? second : first).model;
  const auto torus = std::get<Torus>(shape_of({bent.model, StepMatrix::Zero()}));
  const Vector3 center = to_vector(torus.center);
  const Vector3 axis = other.direction();
  const Vector3 along = axis * axis.dot(near - center);
  Junction junction{contact.first, contact.second, axis, near - along};
  if (other.kind == Kind::plane) {
    junction.normal = away_from_axis(near - center, axis);
    junction.point = center + along + torus.major_radius * junction.normal;
    junction.form = unit_form(axis) / (2 * torus.major_radius);
  } else if (other.kind != Kind::cylinder) {
    return std::nullopt;
  }
  const Meeting there(first.model, second.model, junction.point);
  if (!(std::abs(there.gap()) < band && there.opening().norm() < kAligned)) return std::nullopt;
  const Vector3 d = bent.model.point - junction.point;
  if ((d.dot(junction.normal + junction.form * d) > 0) != is_first) {
    junction.normal = -junction.normal;
    junction.form = -junction.form;
  }
  return junction;
}

/// The difference of two surfaces that touch is a quadratic, so the bottom of its trough is a plane.
std::optional<Junction> junction_of(const TestLimits& tests, const Contact& contact, const Regions& regions) {
  const CellSource& cells = tests.cells();
  const Region& first = regions[contact.first];
  const Region& second = regions[contact.second];
  const Meeting here(first.model, second.model, cells.point(contact.middle()));
  const Vector3 way = cells.facts.sensor ? toward(*cells.facts.sensor, here.a.point) : here.a.normal();
  // The gap up to which both fit the points. Where that is under a spacing, the points draw the border well enough.
  const double band = tests.limits(first).pixel * cells.noise_at(contact.middle().cell) *
                      std::max(std::abs(way.dot(here.a.normal())), way.norm() / 2);
  // A torus parts from its neighbour so slowly that the points are never enough.
  if (!is_quadric(first.model.kind) || !is_quadric(second.model.kind))
    return torus_junction(contact, first, second, here.a.point, band);
  if (band < cells.spacing(here.a.point) || here.opening().norm() > 1) return std::nullopt;

  const Model::Bending rough = here.parting();
  const Vector3 sideways = here.a.normal().cross(rough.ruling);
  const double reach = -sideways.dot(here.opening()) / rough.most;
  const Meeting there(first.model, second.model, here.a.point + reach * sideways);
  if (!(std::abs(there.gap()) < band && there.opening().norm() < kAligned)) return std::nullopt;
  const Model::Bending bending = there.parting();
  const Vector3 across = there.a.normal().cross(bending.ruling);
  Vector3 normal = (there.a.form - there.b.form) * across;
  const Vector3 point = there.a.point - across * across.dot(there.opening()) / bending.most;
  if (normal.dot(first.fitter.centroid() - second.fitter.centroid()) < 0) normal = -normal;
  if (!(normal.dot(first.fitter.centroid() - point) > 0 && normal.dot(second.fitter.centroid() - point) < 0))
    return std::nullopt;
  return Junction{contact.first, contact.second, normal, point};
}

}  // namespace

std::vector<Junction> find_junctions(const TestLimits& tests, const Regions& regions) {
  // Where the sensor rounds a junction off, the surfaces do not place it either.
  if (tests.rounds_edges()) return {};
  // A surface that strays by more than this share of the noise's variance places a junction worse than the points do.
  constexpr double kExact = 0.3;
  const auto is_exact = [&](const Region& region) { return tests.stray(region) < kExact * tests.errors().total(); };
  const auto is_curved = [](const Region& region) { return region.model.kind != Kind::plane; };
  if (std::ranges::none_of(regions, [&](const Region& r) { return is_curved(r) && is_exact(r); })) return {};
  std::vector<Junction> junctions;
  for (const Contact& contact : find_contacts(tests.cells(), regions, tests.threads())) {
    const Region& first = regions[contact.first];
    const Region& second = regions[contact.second];
    if (!(is_curved(first) || is_curved(second)) || !is_exact(first) || !is_exact(second)) continue;
    if (const std::optional<Junction> junction = junction_of(tests, contact, regions)) junctions.push_back(*junction);
  }
  return junctions;
}

}  // namespace rangeseg
