#include "sources/mesh/scanned.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "shapes/projector.hpp"

namespace rangeseg::meshes {
namespace {

/// The faces of the vertices, with a label and a reason for each triangle.
Scene from_vertices(const Topology& mesh, std::span<const std::int32_t> skipped, const Options& options) {
  // In root mean square residuals. A vertex at an edge has one label, and may lie on both faces.
  constexpr double kReach = 4;
  constexpr int kChunk = 1 << 14;
  const MeshPoints points = MeshPoints::at_vertices(mesh, skipped);
  const Cloud cloud = points.cloud();
  Scene scene = segment(cloud, options);
  const std::vector<std::int32_t> labels = std::exchange(scene.labels, std::vector<std::int32_t>(mesh.size()));
  const std::vector<Reason> reasons = std::exchange(scene.gaps.squares, std::vector(mesh.size(), Reason::edge));
  std::vector<Projector> projectors;
  projectors.reserve(scene.surfaces.size());
  for (const Surface& surface : scene.surfaces) projectors.emplace_back(surface.shape);
  const auto miss = [&](int vertex, int label) {
    if (labels[vertex] == label) return 0.0;
    const Projector& projector = projectors[label - 1];
    return std::abs(projector.foot(projector.local(cloud.point(vertex))).distance) / scene.surfaces[label - 1].rms;
  };
  parallel_chunks(options.threads, mesh.size(), kChunk, [&](int begin, int end) {
    for (int t = begin; t < end; ++t) {
      if (skipped[t] != 0 || mesh.is_collapsed(t)) continue;
      const Triangle& corners = mesh.triangles[t];
      double best = kReach;
      for (const int corner : corners) {
        const int label = labels[corner];
        if (label == 0) scene.gaps.squares[t] = std::max(scene.gaps.squares[t], reasons[corner]);
        if (label == 0 || label == scene.labels[t]) continue;
        const double worst = std::max({miss(corners[0], label), miss(corners[1], label), miss(corners[2], label)});
        if (worst < best) std::tie(best, scene.labels[t]) = std::pair(worst, label);
      }
    }
  });
  return scene;
}

/// The same from points on the triangles. Each takes the label of most of its points.
Scene from_triangles(const Topology& mesh, std::span<const std::int32_t> skipped, const Options& options) {
  const MeshPoints points = MeshPoints::on_triangles(mesh, skipped);
  Scene scene = segment(points.cloud(), options);
  std::vector<std::int32_t> labels = std::exchange(scene.labels, std::vector<std::int32_t>(mesh.size()));
  const std::vector<Reason> reasons = std::exchange(scene.gaps.squares, std::vector(mesh.size(), Reason::edge));
  for (std::size_t first = 0, end = 0; first < labels.size(); first = end) {
    const int t = points.triangles[first];
    for (; end < labels.size() && points.triangles[end] == t; ++end)
      scene.gaps.squares[t] = std::max(scene.gaps.squares[t], reasons[end]);
    // A label that most have is their median.
    const std::span own = std::span(labels).subspan(first, end - first);
    std::ranges::sort(own);
    if (2 * std::ranges::count(own, own[own.size() / 2]) > std::ssize(own)) scene.labels[t] = own[own.size() / 2];
  }
  return scene;
}

double labelled_area(const Topology& mesh, const Scene& scene) {
  double area = 0;
  for (int t = 0; t < mesh.size(); ++t) area += scene.labels[t] == 0 ? 0 : mesh.cross(t).norm();
  return area;
}

}  // namespace

MeshPoints MeshPoints::at_vertices(const Topology& mesh, std::span<const std::int32_t> skipped) {
  MeshPoints out;
  out.points_.resize(3 * mesh.points.size(), kNaN);
  out.normals_.resize(out.points_.size());
  for (int t = 0; t < mesh.size(); ++t) {
    if (skipped[t] != 0 || mesh.is_collapsed(t)) continue;
    const Eigen::Vector3f cross = mesh.cross(t).cast<float>();
    for (const std::size_t vertex : mesh.triangles[t]) {
      Vector3::Map(&out.points_[3 * vertex]) = mesh.placement.apply(mesh.points[vertex]);
      Eigen::Vector3f::Map(&out.normals_[3 * vertex]) += cross;
    }
  }
  return out;
}

MeshPoints MeshPoints::on_triangles(const Topology& mesh, std::span<const std::int32_t> skipped) {
  // With many more, each triangle would pass for a plane of its own.
  constexpr double kPerTriangle = 3;
  std::vector<int> kept;
  double area = 0;
  for (int t = 0; t < mesh.size(); ++t) {
    if (skipped[t] != 0 || !(mesh.cross(t).norm() > 0)) continue;
    kept.push_back(t);
    area += mesh.cross(t).norm();
  }
  MeshPoints out;
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): results must repeat.
  const auto share = [&] { return static_cast<double>(random()) / std::minstd_rand::modulus; };
  for (const int t : kept) {
    const Eigen::Vector3f normal = mesh.cross(t).normalized().cast<float>();
    const auto count =
        std::max(1L, std::lround(kPerTriangle * static_cast<double>(kept.size()) * mesh.cross(t).norm() / area));
    for (long k = 0; k < count; ++k) {
      const double down = std::sqrt(share());
      const Vector3 point = mesh.placement.apply(mesh.points[mesh.start(3 * t)] +
                                                 down * (mesh.along(3 * t) + share() * mesh.along(3 * t + 1)));
      out.points_.insert(out.points_.end(), point.begin(), point.end());
      out.normals_.insert(out.normals_.end(), normal.begin(), normal.end());
      out.triangles.push_back(t);
    }
  }
  return out;
}

bool is_decimated(const Topology& mesh) {
  // The median triangle by area, over that by count. Marching cubes and smoothing leave up to 1.2.
  constexpr double kUneven = 1.35;
  // A finer mesh has vertices enough on every face.
  constexpr int kMostTriangles = 1'000'000;
  if (mesh.size() > kMostTriangles) return false;
  std::vector<double> areas;
  for (int t = 0; t < mesh.size(); ++t) {
    if (!mesh.is_collapsed(t)) areas.push_back(mesh.cross(t).norm());
  }
  if (areas.empty()) return false;
  const auto usual = quantile<double>(areas, 0.5);
  double excess = 0;
  for (const double area : areas) excess += area > kUneven * usual ? area : -area;
  return excess > 0;
}

void add_scanned_faces(const Topology& mesh, Options options, Scene& scene) {
  // Vertices are nearer to what was measured, so points on the triangles must label clearly more.
  constexpr double kClearly = 1.05;
  options.mask = {};
  options.min_pixels = std::nullopt;
  options.keep_stages = false;
  Scene found = from_vertices(mesh, scene.labels, options);
  if (is_decimated(mesh)) {
    Scene other = from_triangles(mesh, scene.labels, options);
    if (labelled_area(mesh, other) > kClearly * labelled_area(mesh, found)) found = std::move(other);
  }
  const auto before = static_cast<int>(scene.surfaces.size());
  for (int t = 0; t < mesh.size(); ++t) {
    if (scene.labels[t] != 0) continue;
    scene.labels[t] = found.labels[t] == 0 ? 0 : before + found.labels[t];
    scene.gaps.squares[t] = found.gaps.squares[t];
  }
  scene.surfaces.insert(scene.surfaces.end(), found.surfaces.begin(), found.surfaces.end());
  scene.noise = found.noise;
}

}  // namespace rangeseg::meshes
