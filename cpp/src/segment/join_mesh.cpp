#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "base/groups.hpp"
#include "segment/same_surface.hpp"
#include "segment/validation.hpp"
#include "sources/mesh/exact.hpp"
#include "sources/mesh/face.hpp"
#include "sources/mesh/precision.hpp"
#include "sources/mesh/scanned.hpp"

namespace rangeseg {

using meshes::ExactFit;
using meshes::MeshPoints;
using meshes::Sample;
using meshes::Topology;

struct MeshJoiner::Faces {
  Faces(const Mesh& source, std::span<const std::int32_t> labels, const Options& given)
      : options(given),
        mesh(source, given.mask),
        precision(precision_of(mesh, given.noise)),
        members(places_of(labels, 1 + (labels.empty() ? 0 : std::ranges::max(labels)))),
        noise(given.noise.begin(), given.noise.end()) {
    options.mask = {};
    options.noise = noise;
  }

  /// The farthest that the vertex of an exact face lies from it, in the working unit.
  [[nodiscard]] double reach() const {
    return meshes::reach_of(meshes::kTolerance * precision.value_or(0) + options.form_tolerance / mesh.placement.scale);
  }
  [[nodiscard]] bool is_exact(const Surface& face) const {
    return precision && face.rms <= reach() * mesh.placement.scale;
  }

  [[nodiscard]] Sample sample_of(std::span<const Surface> faces) const {
    std::vector<int> triangles;
    std::vector<int> vertices;
    for (const Surface& face : faces) {
      if (face.label <= 0 || face.label >= members.size() || members[face.label].empty())
        throw std::invalid_argument("These surfaces have no triangles in this scene.");
      for (const int t : members[face.label]) {
        triangles.push_back(t);
        vertices.insert(vertices.end(), mesh.triangles[t].begin(), mesh.triangles[t].end());
      }
    }
    make_distinct(vertices);
    std::vector<Vector3> points(vertices.size());
    std::ranges::transform(vertices, points.begin(), [&](int vertex) { return mesh.points[vertex]; });
    return {mesh, triangles, std::move(points)};
  }

  [[nodiscard]] Model start_from(const Surface& face) const {
    return model_of(face.shape, mesh.points[mesh.start(3 * members[face.label][0])], mesh.placement);
  }

  /// Of the mesh as a cloud. It takes as long as a part of the segmentation, so it waits until it is needed.
  [[nodiscard]] const Joiner& scanned() const {
    std::call_once(is_made, [this] {
      std::vector<std::int32_t> of_triangle(mesh.size());
      const MeshPoints points =
          (is_decimated(mesh) ? MeshPoints::on_triangles : MeshPoints::at_vertices)(mesh, of_triangle);
      std::vector<std::int32_t> labels(points.cloud().size());
      for (int label = 1; label < members.size(); ++label) {
        for (const int t : members[label]) {
          of_triangle[t] = label;
          for (int k = 0; k < 3 && points.triangles.empty(); ++k) labels[mesh.triangles[t][k]] = label;
        }
      }
      std::ranges::transform(points.triangles, labels.begin(), [&](int t) { return of_triangle[t]; });
      of_cloud = std::make_unique<Joiner>(points.cloud(), labels, options);
    });
    return *of_cloud;
  }

  Options options;
  Topology mesh;
  std::optional<double> precision;
  Groups<> members;
  std::vector<float> noise;
  mutable std::once_flag is_made;
  mutable std::unique_ptr<Joiner> of_cloud;
};

MeshJoiner::MeshJoiner(const Mesh& mesh, std::span<const std::int32_t> labels, const Options& options) {
  validate(options, mesh.size());
  const auto is_unknown = [&](std::int32_t label) { return label < 0 || label > std::ssize(labels); };
  if (labels.size() != mesh.size() || std::ranges::any_of(labels, is_unknown))
    throw std::invalid_argument("join needs a scene's labels.");
  faces_ = std::make_shared<Faces>(mesh, labels, options);
}

Surface MeshJoiner::join(std::span<const Surface> faces, std::optional<Kind> kind) const {
  if (faces.empty()) throw std::invalid_argument("join needs some of a scene's surfaces.");
  if (!std::ranges::all_of(faces, [&](const Surface& face) { return faces_->is_exact(face); }))
    return faces_->scanned().join(faces, kind);
  const Sample sample = faces_->sample_of(faces);
  const Model start = faces_->start_from(faces[0]);
  // Where none fits exactly, a richer kind must halve the residuals.
  std::optional<ExactFit> best;
  for (const Kind own : {Kind::plane, Kind::cylinder, Kind::cone, Kind::sphere, Kind::torus, Kind::quadric}) {
    const bool is_wanted = kind ? own == *kind : faces_->options.kinds.at(static_cast<std::size_t>(own));
    if (!is_wanted || (best && best->worst <= faces_->reach())) continue;
    const std::optional<ExactFit> fit = sample.fit(own, faces_->reach(), start);
    if (fit && (!best || fit->deviation < best->deviation / 2)) best = fit;
  }
  std::optional<Surface> surface = best ? exact_surface(faces_->mesh, best->model(), sample.middle(), sample.points(),
                                                        sample.points(), faces_->precision.value_or(0))
                                        : std::nullopt;
  if (!surface) throw std::invalid_argument("These faces together fix no surface of an allowed kind.");
  for (const Surface& face : faces) surface->pixels += face.pixels;
  return *surface;
}

std::vector<std::vector<int>> MeshJoiner::same_surface(std::span<const Surface> surfaces) const {
  std::vector<Surface> exact;
  std::vector<Surface> scanned;
  for (const Surface& surface : surfaces) (faces_->is_exact(surface) ? exact : scanned).push_back(surface);
  std::vector<std::vector<int>> groups = group_surfaces(exact, faces_->options.significance, [&](int group, int face) {
    const Sample both = faces_->sample_of(std::array{exact[group], exact[face]});
    const std::optional<ExactFit> fit =
        meshes::polished(faces_->start_from(exact[group]), both.points(), faces_->reach());
    return fit && fit->worst <= faces_->reach();
  });
  if (scanned.size() > 1) std::ranges::move(faces_->scanned().same_surface(scanned), std::back_inserter(groups));
  std::ranges::sort(groups);
  return groups;
}

}  // namespace rangeseg
