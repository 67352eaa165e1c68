#include "sources/mesh/exact.hpp"

#include <algorithm>
#include <cmath>

#include "base/threads.hpp"
#include "shapes/parameters.hpp"
#include "sources/mesh/face.hpp"
#include "sources/mesh/precision.hpp"

namespace rangeseg::meshes {
namespace {

/// A tip hardly fixes a cone, which can pass through it with its apex elsewhere. The middles of its edges do.
void add_rulings(const Facets& facets, const Face& face, std::vector<Vector3>& points) {
  constexpr double kAtApex = 0.02;  // of an edge's length
  const Vector3 apex = anchor(shape_of({face.model, StepMatrix::Zero()})).value;
  for (const int facet : face.facets) {
    for (const int t : facets.triangles[facet]) {
      for (int edge = 3 * t; edge < 3 * t + 3; ++edge) {
        const Vector3& start = facets.mesh.points[facets.mesh.start(edge)];
        if ((start - apex).norm() < kAtApex * facets.mesh.along(edge).norm())
          points.emplace_back(start + facets.mesh.along(edge) / 2);
      }
    }
  }
}

std::optional<Surface> surface_of(const Facets& facets, const Face& face, double precision) {
  Vector3 middle = Vector3::Zero();
  double area = 0;
  for (const int facet : face.facets) {
    middle += facets[facet].area * facets[facet].centroid;
    area += facets[facet].area;
  }
  const std::vector<Vector3> all = facets.points(face.facets);
  std::vector<Vector3> points = closest_to(face.model, all, facets.tolerance / 2);
  if (face.model.kind == Kind::cone) add_rulings(facets, face, points);
  return exact_surface(facets.mesh, face.model, middle / area, points, all, precision);
}

}  // namespace

std::optional<Surface> exact_surface(const Topology& mesh, Model start, const Vector3& middle,
                                     std::span<const Vector3> trusted, std::span<const Vector3> all, double precision) {
  // A plane's center is where its model is held, and a cylinder's is level with that.
  const Vector3 offset = middle - start.point;
  if (start.kind == Kind::plane) start.point += offset - start.normal() * start.normal().dot(offset);
  if (start.kind == Kind::cylinder) start.point += start.direction() * start.direction().dot(offset);
  if (start.kind == Kind::quadric) start = start.held_near(middle).value_or(start);
  const std::optional<ExactFit> fit = polished(start, trusted, kTolerance * precision);
  if (!fit) return std::nullopt;
  // Rounding may move all the vertices of a face one way, so it does not average out.
  const double variance =
      square(std::max(fit->deviation, precision)) * static_cast<double>(trusted.size()) / freedom(start.kind);
  double squares = 0;
  for (const Vector3& point : all) squares += square(miss(fit->model(), point));
  const Surface surface = {.shape = shape_of({fit->model(), variance * fit->estimate.covariance}, mesh.placement),
                           .rms = mesh.placement.scale * std::sqrt(squares / static_cast<double>(all.size()))};
  // A cone with no taper has no apex, nor a flat cylinder an axis.
  return has_finite_covariance(surface.shape) && std::isfinite(surface.rms) ? std::optional(surface) : std::nullopt;
}

void add_exact_faces(const Topology& mesh, double precision, const Options& options, Scene& scene) {
  constexpr int kChunk = 16;
  const Facets facets(mesh, kTolerance * precision + options.form_tolerance / mesh.placement.scale);
  const std::vector<Face> faces = screen_faces(facets, merge_faces(facets, grow_faces(facets, options.threads)));
  std::vector<std::optional<Surface>> surfaces(faces.size());
  parallel_chunks(options.threads, static_cast<int>(faces.size()), kChunk, [&](int begin, int end) {
    for (int k = begin; k < end; ++k) surfaces[k] = surface_of(facets, faces[k], precision);
  });
  scene.noise.sigma = precision * mesh.placement.scale;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    const std::optional<Surface>& surface = surfaces[k];
    if (!surface) continue;
    scene.surfaces.push_back(*surface);
    for (const int facet : faces[k].facets) {
      for (const int t : facets.triangles[facet]) scene.labels[t] = static_cast<int>(scene.surfaces.size());
    }
  }
}

}  // namespace rangeseg::meshes
