#include "sources/cloud/facing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using Given = Vec3 (Cloud::*)(std::size_t) const;

/// The cosines between a face's normals and what the cloud gives, at a sample of the points where it gives something.
std::vector<double> cosines(const Cloud& cloud, Given given, const CloudCells& cells, const Region& face) {
  std::vector<double> found;
  for (const CellResidual& member : sample_of(face.members, kEnoughCells / 2)) {
    const Vector3 way = to_vector((cloud.*given)(cells.tree().indices[member.cell][std::countr_zero(member.mask)]));
    const double cosine = way.stableNormalized().dot(face.model.gradient(cells.point(member)).normalized());
    if (!way.isZero(0) && std::isfinite(cosine)) found.push_back(cosine);
  }
  return found;
}

/// A ray from a point of a surface, as wide as the gaps between points.
struct Ray {
  /// Shortens `length` to the first point within a node that stops it.
  void trace(const CloudCells& cells, const CellTree::Node& node) {
    const Eigen::Array3f low = (node.box.min().array() - width - start.array()) / way.array();
    const Eigen::Array3f high = (node.box.max().array() + width - start.array()) / way.array();
    if (std::max(0.0F, low.min(high).maxCoeff()) > std::min(length, low.max(high).minCoeff())) return;
    if (!node.is_leaf()) {
      for (const int child : node.children) trace(cells, cells.tree().nodes[child]);
      return;
    }
    each_lane(cells.facts.usable[node.first_cell], [&](int lane) {
      const Eigen::Vector3f d = cells.tree().cells[node.first_cell][lane] - start;
      if (!(d.dot(up) > clearance && d.cross(way).squaredNorm() < square(width))) return;
      // A hollow face rises round the start itself.
      const bool is_own = d.squaredNorm() < square(2 * width) && std::abs(surface->value((start + d).cast<double>())) < clearance;
      if (!is_own) length = std::min(length, d.norm());
    });
  }

  const Model* surface;
  Eigen::Vector3f start;
  Eigen::Vector3f way;
  /// Points that are not this far above the surface are its own.
  Eigen::Vector3f up;
  float clearance;
  float width;
  float length;
};

/// From -1 to 1: how much further rays go on a face's positive side than on the other.
double openness(const CloudCells& cells, const Region& face) {
  constexpr int kRays = 12;
  constexpr double kGoldenAngle = 2.39996;
  constexpr float kWidth = 1.2F;    // Spacings: one ray in a hundred slips between random points.
  constexpr double kClearance = 4;  // Deviations.
  const CellTree::Node& root = cells.tree().nodes[0];
  const float furthest = root.box.diagonal().norm();
  double balance = 0;
  for (int k = 0; k < kRays; ++k) {
    const CellResidual& member = face.members[(2 * k + 1) * face.members.size() / (2 * std::size_t{kRays})];
    const Vector3 point = cells.point(member);
    const Vector3 gradient = face.model.gradient(point);
    if (!std::isnormal(gradient.squaredNorm())) continue;
    const Vector3 normal = gradient.normalized();
    const Vector3 start = point - normal * face.model.value(point) / gradient.norm();
    // Up to 45 degrees from the normal.
    const Vector3 aside =
        Eigen::AngleAxisd(kGoldenAngle * k, normal) * normal.unitOrthogonal() * (k * 5 % kRays) / kRays;
    const double noise = cells.noise_at(member.cell) * std::sqrt(cells.facts.errors.total() + face.unevenness.variance);
    for (const double side : {1.0, -1.0}) {
      Ray ray = {&face.model, start.cast<float>(),
                 (side * normal + aside).normalized().cast<float>(),
                 (side * normal).cast<float>(),
                 static_cast<float>(kClearance * noise),
                 kWidth * cells.samples().graph.spacing[member.cell],
                 furthest};
      ray.trace(cells, root);
      // The ratio of two lengths counts, so that a narrow gap is more open than a thinner wall.
      balance += side * std::log(ray.length / furthest);
    }
  }
  return balance / kRays;
}

/// Positive if a face's positive side is its outside.
double outwardness(const Cloud& cloud, const CloudCells& cells, const Region& face) {
  for (const Given given : {&Cloud::normal, &Cloud::toward_sensor}) {
    const std::vector<double> found = cosines(cloud, given, cells, face);
    if (!found.empty()) return std::accumulate(found.begin(), found.end(), 0.0);
  }
  if (const double balance = openness(cells, face); balance != 0) return balance;
  // With nothing on either side, a curved face bulges outward, and a plane faces up.
  if (face.model.kind != Kind::plane) return face.model.bending().most;
  return face.model.normal().z();
}

}  // namespace

Regions facing_outward(const Cloud& cloud, const CloudCells& cells, Regions faces, int threads) {
  parallel_for(threads, static_cast<int>(faces.size()), [&](int k) {
    if (outwardness(cloud, cells, faces[k]) < 0) faces[k].model = faces[k].model.flipped();
  });
  return faces;
}

bool is_seen_edge_on(const Cloud& cloud, const CloudCells& cells, const Region& face) {
  constexpr double kGrazing = 0.03;  // A road is seen more steeply out to 30 times the sensor's height.
  const auto size = [](double cosine) { return std::abs(cosine); };
  return median_of(cosines(cloud, &Cloud::toward_sensor, cells, face), size).value_or(1) < kGrazing;
}

}  // namespace rangeseg
