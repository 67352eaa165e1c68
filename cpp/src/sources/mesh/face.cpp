#include "sources/mesh/face.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::meshes {
namespace {

/// How well some angles show a circle of this radius.
Evidence evidence_of(std::vector<double> angles, double radius, double tolerance) {
  constexpr std::size_t kAmple = 4;  // steps
  constexpr double kUneven = 1e-3;
  // In tolerances: the vertices of one ruling or ring, with the error of the fit.
  constexpr double kOnePlace = 10;
  std::ranges::sort(angles);
  angles.push_back(angles.front() + kTurn);
  std::vector<double> steps;
  for (std::size_t k = 1; k < angles.size(); ++k) steps.push_back(angles[k] - angles[k - 1]);
  std::ranges::sort(steps);
  steps.pop_back();  // The gap from the last round to the first.
  if (steps.empty()) return Evidence::none;
  const double least = std::max(std::min(kOnePlace * tolerance / radius, steps.back() / 4), steps.back() / 100);
  std::erase_if(steps, [&](double step) { return step < least; });
  if (steps.size() >= kAmple) return Evidence::ample;
  if (steps.size() < 2 || steps.back() - steps.front() > kUneven * steps.back() + kOnePlace * tolerance / radius)
    return Evidence::none;
  // Two equal steps are also a roof.
  return steps.size() > 2 || radius * square(steps.back()) / 8 < kCoarsestChord ? Evidence::even : Evidence::none;
}

}  // namespace

Evidence evidence_for(const Facets& facets, const Face& face) {
  constexpr std::size_t kBeyondDoubt = 4096;  // facets, of which the first tell as much as all
  const std::span some = std::span(face.facets).first(std::min(face.facets.size(), kBeyondDoubt));
  const std::vector<Vector3> points = facets.points(some);
  const Kind kind = face.model.kind;
  const bool has_spare = std::ssize(points) >= 2 * freedom(kind);
  // Any three rings lie on a quadric, as do any four that are symmetric.
  if (kind == Kind::quadric && !is_mostly_inner(facets.triangle_count(some), points.size())) return Evidence::none;
  if (!has_axis(kind)) return has_spare ? Evidence::ample : Evidence::none;

  const Shape shape = shape_of({face.model, StepMatrix::Zero()});
  const Vector3 origin = anchor(shape).value;
  const Vector3 axis = direction(shape).value;
  if (!origin.allFinite() || !axis.allFinite()) return Evidence::none;
  const Matrix<3, 2> across = tangents(axis);
  const auto* torus = std::get_if<Torus>(&shape);
  std::vector<double> round_axis;
  std::vector<double> round_tube;
  double widest = 0;
  for (const Vector3& point : points) {
    const Vector<2> out = across.transpose() * (point - origin);
    widest = std::max(widest, out.norm());
    if (out.norm() > facets.tolerance) round_axis.push_back(std::atan2(out.y(), out.x()));
    if (torus != nullptr) round_tube.push_back(std::atan2(axis.dot(point - origin), out.norm() - torus->major_radius));
  }
  if (round_axis.empty()) return Evidence::none;
  const Evidence evidence = evidence_of(round_axis, widest, facets.tolerance);
  if (!has_spare && (torus != nullptr || evidence == Evidence::ample)) return Evidence::none;
  return torus == nullptr ? evidence
                          : std::min(evidence, evidence_of(round_tube, torus->minor_radius, facets.tolerance));
}

std::optional<Face> face_through(const Facets& facets, std::span<const int> members, std::span<const Kind> kinds,
                                 double reach, const std::optional<Model>& hint) {
  if (kinds.empty()) return std::nullopt;
  const Sample sample = facets.sample(members, kEnoughFacets);
  for (const Kind kind : kinds) {
    std::optional<ExactFit> fit = sample.fit(kind, reach, hint);
    if (fit && fit->worst <= reach && members.size() >= kEnoughFacets)
      fit = polished(fit->model(), facets.points(members), reach);
    if (!fit || fit->worst > reach) continue;
    Face face = {fit->model(), {members.begin(), members.end()}};
    std::vector<double> sags(members.size());
    std::ranges::transform(members, sags.begin(), [&](int facet) { return facets.sag(face.model, facet); });
    std::ranges::sort(sags);
    face.sag = sags.back();
    const auto is_jump = [&](double sag, double next) { return next > kMostSag * sag + reach; };
    const bool has_flat = std::adjacent_find(sags.begin() + std::ssize(sags) / 2, sags.end(), is_jump) != sags.end();
    const auto faces_alike = [&](int facet) { return facets.faces_like(face.model, facet); };
    if (!has_flat && std::ranges::all_of(members, faces_alike) && evidence_for(facets, face) != Evidence::none)
      return face;
  }
  return std::nullopt;
}

}  // namespace rangeseg::meshes
