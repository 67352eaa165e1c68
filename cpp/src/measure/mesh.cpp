#include <algorithm>
#include <cmath>

#include "base/groups.hpp"
#include "base/numbers.hpp"
#include "base/threads.hpp"
#include "measure/loose/patch.hpp"
#include "rangeseg/interrupt.hpp"
#include "shapes/parameters.hpp"
#include "sources/mesh/precision.hpp"
#include "sources/mesh/topology.hpp"

namespace rangeseg {
namespace {

using meshes::Topology;

/// A mesh, its labels and their surfaces, checked to agree.
class LabelledMesh {
 public:
  LabelledMesh(const Mesh& source, std::span<const std::int32_t> labels, std::span<const Surface> surfaces)
      : mesh(source), labels(labels), surfaces(surfaces), is_scanned_(surfaces.size() + 1) {
    check_labels(labels, source.size(), surfaces);
    members = places_of(labels, surfaces.size() + 1);
    for (int label = 1; label < members.size(); ++label) {
      double area = 0;
      for (const int t : members[label]) area += mesh.cross(t).norm();
      const double spacing = mesh.placement.scale * std::sqrt(area / static_cast<double>(members[label].size()));
      is_scanned_[label] = surfaces[label - 1].rms > meshes::kLeastScanNoise * spacing;
    }
  }

  /// Whether a face's vertices are noisy samples of it. Otherwise they are its exact corners.
  [[nodiscard]] bool is_scanned(int label) const { return is_scanned_[label]; }
  [[nodiscard]] Vec3 point(int vertex) const { return to_array(mesh.placement.apply(mesh.points[vertex])); }

  /// A border of a face, less the vertices along its straight sides.
  [[nodiscard]] Polygon straightened(int label, const Polygon& loop) const {
    constexpr double kRoundings = 10;
    if (loop.empty()) return {};
    if (is_scanned(label)) return simplified(loop, perimeter(loop) / static_cast<double>(loop.size()));
    const double tolerance = kRoundings * std::max(surfaces[label - 1].rms, mesh.rounding * mesh.placement.scale);
    // Of a side that is parallel to a chord, that keeps any vertex, not only an end.
    const Polygon most = simplified(loop, tolerance);
    Polygon corners;
    for (std::size_t k = 0; k < most.size(); ++k) {
      const Polygon turn = {most[(k + most.size() - 1) % most.size()], most[k], most[(k + 1) % most.size()]};
      if (2 * std::abs(signed_area(turn)) > tolerance / 2 * (turn[2] - turn[0]).norm()) corners.push_back(most[k]);
    }
    return corners;
  }

  /// The labels after the scanned faces have taken so many rings of the unlabelled triangles round them.
  [[nodiscard]] std::vector<int> spread(int rings) const {
    std::vector<int> wider(labels.begin(), labels.end());
    std::vector<int> ring(members[0].begin(), members[0].end());
    std::vector<std::pair<int, int>> taken;
    for (int k = 0; k < rings && !ring.empty(); ++k) {
      taken.clear();
      for (const int t : ring) {
        int label = 0;
        each_neighbour(t, [&](int other) { label = is_scanned(wider[other]) ? wider[other] : label; });
        if (wider[t] == 0 && label != 0) taken.emplace_back(t, label);
      }
      ring.clear();
      for (const auto& [t, label] : taken) wider[t] = label;
      for (const auto& [t, label] : taken) each_neighbour(t, [&](int other) { ring.push_back(other); });
      make_distinct(ring);
    }
    return wider;
  }

  template <class Visit>
  void each_neighbour(int triangle, const Visit& visit) const {
    for (int edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
      mesh.each_twin(edge, [&](int twin) { visit(twin / 3); });
  }

  /// The closed chains of edges round a face's pieces and holes.
  [[nodiscard]] std::vector<std::vector<int>> borders(int label) const {
    std::vector<std::pair<int, int>> by_start;
    for (const int t : members[label]) {
      for (int edge = 3 * t; edge < 3 * t + 3 && !mesh.is_collapsed(t); ++edge) {
        bool is_inner = false;
        mesh.each_twin(
            edge, [&](int twin) { is_inner |= labels[twin / 3] == label && mesh.start(twin) != mesh.start(edge); });
        if (!is_inner) by_start.emplace_back(mesh.start(edge), edge);
      }
    }
    std::ranges::sort(by_start);
    // At the first edge of each vertex: how many of its edges have been followed.
    std::vector<int> followed(by_start.size());
    const auto take_edge_from = [&](int vertex) {
      const auto first = std::ranges::lower_bound(by_start, std::pair(vertex, 0));
      if (first == by_start.end() || first->first != vertex) return -1;
      int& count = followed[first - by_start.begin()];
      return first + count == by_start.end() || first[count].first != vertex ? -1 : first[count++].second;
    };
    std::vector<std::vector<int>> chains;
    for (const auto& [vertex, unused] : by_start) {
      std::vector<int> chain;
      for (int edge = take_edge_from(vertex); edge >= 0; edge = take_edge_from(mesh.end(edge))) chain.push_back(edge);
      if (!chain.empty()) chains.push_back(std::move(chain));
    }
    return chains;
  }

  Topology mesh;
  std::span<const std::int32_t> labels;
  std::span<const Surface> surfaces;
  Groups<> members;

 private:
  std::vector<bool> is_scanned_;
};

/// The hole that an inner border of a plane is, if it is round and the faces beyond it go down.
std::optional<Hole> hole_of(const LabelledMesh& scene, int label, std::span<const int> border, Polygon loop) {
  constexpr std::size_t kFewestSides = 9;  // as for a cylinder
  // In root mean square residuals, and as a share of the radius: how far a CAD vertex may be off its circle.
  constexpr double kOffCircle = 10;
  constexpr double kOffEdge = 1e-3;
  const Surface& surface = scene.surfaces[label - 1];
  if (!scene.is_scanned(label)) loop = scene.straightened(label, loop);
  if (loop.size() < kFewestSides) return std::nullopt;
  const auto& plane = std::get<Plane>(surface.shape);
  double rise = 0;
  for (const int edge : border) {
    scene.mesh.each_twin(edge, [&](int twin) {
      const Vec3 beyond = scene.point(scene.mesh.triangles[twin / 3][(twin + 2) % 3]);
      rise += to_vector(plane.normal).dot(to_vector(beyond) - to_vector(plane.center));
    });
  }
  if (rise > surface.rms * static_cast<double>(border.size())) return std::nullopt;
  const double side = perimeter(loop) / static_cast<double>(loop.size());
  // The fit wants more points than a coarse circle has corners.
  if (const Polygon once = loop; !scene.is_scanned(label)) loop.insert(loop.end(), once.begin(), once.end());
  const std::optional<Circle> circle = fit_circle(loop, side);
  if (!circle) return std::nullopt;
  if (scene.is_scanned(label))
    return is_round(*circle, side) ? std::optional(hole_at(plane, *circle, side / 2, scene.surfaces)) : std::nullopt;
  const auto is_on_circle = [&](const Vector2& corner) {
    return std::abs((corner - circle->center).norm() - circle->radius) <
           kOffCircle * surface.rms + kOffEdge * circle->radius;
  };
  const double rounding = scene.mesh.rounding * scene.mesh.placement.scale;
  if (!std::ranges::all_of(loop, is_on_circle)) return std::nullopt;
  return hole_at(plane, *circle, std::max(circle->rms, 2 * rounding), {});
}

void trace_plane(const LabelledMesh& scene, int label, Survey& survey, std::vector<Hole>& holes) {
  const Surface& surface = scene.surfaces[label - 1];
  const auto& plane = std::get<Plane>(surface.shape);
  const Matrix<2, 3> flatten = tangents(to_vector(plane.normal)).transpose();
  const std::vector<std::vector<int>> borders = scene.borders(label);
  std::vector<Polygon> loops(borders.size());
  for (std::size_t k = 0; k < borders.size(); ++k) {
    for (const int edge : borders[k])
      loops[k].emplace_back(flatten * (to_vector(scene.point(scene.mesh.start(edge))) - to_vector(plane.center)));
    if (signed_area(loops[k]) >= 0) continue;
    if (const std::optional<Hole> hole = hole_of(scene, label, borders[k], loops[k])) holes.push_back(*hole);
  }
  std::ranges::stable_sort(holes, std::greater(), &Hole::radius);
  survey.outline = scene.straightened(label, outer_border(std::move(loops)));
}

/// `near` has the face's triangles and the unlabelled ones that may be a dent in it.
Patch patch_of(const LabelledMesh& scene, int label, std::span<const int> near) {
  const Topology& mesh = scene.mesh;
  const Shape& shape = scene.surfaces[label - 1].shape;
  const Projector projector(shape);
  const Vector3 axis = direction(shape).value;
  // Each vertex, and 0 if it is the face's own.
  std::vector<std::pair<int, int>> vertices;
  double area = 0;
  double least_cosine = 1;
  for (const int t : near) {
    const bool is_own = scene.labels[t] == label;
    for (const int vertex : mesh.triangles[t]) vertices.emplace_back(vertex, is_own ? 0 : 1);
    if (!is_own) continue;
    std::array<Vector3, 3> corners;
    for (int k = 0; k < 3; ++k) corners[k] = projector.local(scene.point(mesh.triangles[t][k]));
    // Noise tilts a triangle, but does not change what it covers of the surface.
    area += mesh.cross(t).dot(projector.foot((corners[0] + corners[1] + corners[2]) / 3).normal) / 2;
    for (int k = 0; k < 3 && has_axis(kind_of(shape)); ++k) {
      const Vector3 from = axis.cross(corners[k]);
      const Vector3 to = axis.cross(corners[(k + 1) % 3]);
      // A corner on the axis has no angle.
      if (const double side = (to - from).squaredNorm(); std::min(from.squaredNorm(), to.squaredNorm()) > side / 4)
        least_cosine = std::min(least_cosine, from.normalized().dot(to.normalized()));
    }
  }
  make_distinct(vertices);
  std::vector<LoosePoint> points;
  for (std::size_t k = 0; k < vertices.size(); ++k) {
    if (k == 0 || vertices[k].first != vertices[k - 1].first)
      add_point(projector, scene.point(vertices[k].first), vertices[k].second == 0, points);
  }
  Survey survey = survey_of(points);
  constexpr double kSlack = 1.01;
  survey.widest_step = kSlack * std::acos(least_cosine);
  std::vector<Hole> holes;
  if (kind_of(shape) == Kind::plane) trace_plane(scene, label, survey, holes);
  Patch patch = describe(shape, survey);
  patch.area = std::abs(area) * square(mesh.placement.scale);
  if (kind_of(shape) == Kind::plane) patch.holes = std::move(holes);
  if (scene.is_scanned(label)) filter_form(patch, shape, points, survey.places);
  return patch;
}

}  // namespace

std::vector<Patch> patches(const Mesh& mesh, std::span<const std::int32_t> labels, std::span<const Surface> surfaces) {
  const LabelledMesh scene(mesh, labels, surfaces);
  // Two rings of triangles are one of samples, so these fill a dent as wide as the filter's cut-off.
  const Groups<> near = places_of(scene.spread(kCutoff), surfaces.size() + 1);
  std::vector<Patch> out(surfaces.size());
  parallel_for(0, static_cast<int>(surfaces.size()), [&](int k) {
    InterruptScope::check();
    out[k] = patch_of(scene, k + 1, near[k + 1]);
  });
  return out;
}

std::vector<double> residuals(const Mesh& mesh, std::span<const std::int32_t> labels,
                              std::span<const Surface> surfaces) {
  check_labels(labels, mesh.size(), surfaces);
  const Groups<> members = places_of(labels, surfaces.size() + 1);
  std::vector<double> out(mesh.size(), kNaN);
  parallel_for(0, static_cast<int>(surfaces.size()), [&](int k) {
    InterruptScope::check();
    const Projector projector(surfaces[k].shape);
    for (const int t : members[k + 1]) {
      for (const Vec3& corner : mesh.corners(t)) {
        const double distance = projector.foot(projector.local(corner)).distance;
        if (!(std::abs(distance) <= std::abs(out[t]))) out[t] = distance;
      }
    }
  });
  return out;
}

std::vector<std::pair<int, int>> touching(const Mesh& mesh, std::span<const std::int32_t> labels,
                                          std::span<const Surface> surfaces) {
  constexpr int kRings = 4;  // A scanner rounds off an edge over two samples on each side.
  const LabelledMesh scene(mesh, labels, surfaces);
  const std::vector<int> wider = scene.spread(kRings);
  std::vector<std::pair<int, int>> contacts;
  for (int t = 0; t < scene.mesh.size(); ++t) {
    scene.each_neighbour(t, [&](int other) {
      if (0 < wider[t] && wider[t] < wider[other]) contacts.emplace_back(wider[t], wider[other]);
    });
  }
  std::ranges::sort(contacts);
  std::vector<std::pair<int, int>> out;
  for (auto first = contacts.begin(); first != contacts.end();) {
    const auto end = std::upper_bound(first, contacts.end(), *first);
    if (end - first >= kFewestContacts || !scene.is_scanned(first->first) || !scene.is_scanned(first->second))
      out.push_back(*first);
    first = end;
  }
  return out;
}

}  // namespace rangeseg
