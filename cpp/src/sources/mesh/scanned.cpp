#include "sources/mesh/scanned.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/threads.hpp"
#include "shapes/projector.hpp"

namespace rangeseg::meshes {

Vertices::Vertices(const Topology& mesh, std::span<const std::int32_t> skipped)
    : points_(3 * mesh.points.size(), std::numeric_limits<double>::quiet_NaN()), normals_(points_.size()) {
  for (int t = 0; t < mesh.size(); ++t) {
    if (skipped[t] != 0 || mesh.is_collapsed(t)) continue;
    const Eigen::Vector3f cross = mesh.cross(t).cast<float>();
    for (const std::size_t vertex : mesh.triangles[t]) {
      Vector3::Map(&points_[3 * vertex]) = mesh.placement.apply(mesh.points[vertex]);
      Eigen::Vector3f::Map(&normals_[3 * vertex]) += cross;
    }
  }
}

void add_scanned_faces(const Topology& mesh, Options options, Scene& scene) {
  // In root mean square residuals. A vertex at an edge has one label, and may lie on both faces.
  constexpr double kReach = 4;
  constexpr int kChunk = 1 << 14;
  options.mask = {};
  options.min_pixels = std::nullopt;
  options.keep_stages = false;
  const Vertices vertices(mesh, scene.labels);
  const Cloud cloud = vertices.cloud();
  const Scene found = segment(cloud, options);
  std::vector<Projector> projectors;
  projectors.reserve(found.surfaces.size());
  for (const Surface& surface : found.surfaces) projectors.emplace_back(surface.shape);

  const auto before = static_cast<int>(scene.surfaces.size());
  const auto settle = [&](int t) {
    const Triangle& corners = mesh.triangles[t];
    Reason& reason = scene.gaps.squares[t];
    double best = kReach;
    reason = Reason::edge;
    for (const int corner : corners) {
      const int label = found.labels[corner];
      if (label == 0) reason = std::max(reason, found.gaps.squares[corner]);
      if (label == 0 || before + label == scene.labels[t]) continue;
      double worst = 0;
      for (const int other : corners) {
        if (found.labels[other] == label) continue;
        const Projector& projector = projectors[label - 1];
        worst = std::max(worst, std::abs(projector.foot(projector.local(cloud.point(other))).distance) /
                                    found.surfaces[label - 1].rms);
      }
      if (worst < best) std::tie(best, scene.labels[t]) = std::pair(worst, before + label);
    }
  };
  parallel_chunks(options.threads, mesh.size(), kChunk, [&](int begin, int end) {
    for (int t = begin; t < end; ++t) {
      if (scene.labels[t] == 0 && !mesh.is_collapsed(t)) settle(t);
    }
  });
  scene.surfaces.insert(scene.surfaces.end(), found.surfaces.begin(), found.surfaces.end());
  scene.noise = found.noise;
}

}  // namespace rangeseg::meshes
