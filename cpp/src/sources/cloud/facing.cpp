#include "sources/cloud/facing.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "regions/contacts.hpp"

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
      const bool is_own =
          d.squaredNorm() < square(2 * width) && std::abs(surface->value((start + d).cast<double>())) < clearance;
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

/// A point's foot on its face, from which rays start.
class Place {
 public:
  /// The k-th of `places` that are spread evenly over the face.
  Place(const CloudCells& cells, const Region& face, std::size_t k, std::size_t places)
      : cells_(cells), face_(face), member_(face.members[(2 * k + 1) * face.members.size() / (2 * places)]) {
    const Vector3 point = cells.point(member_);
    const Vector3 gradient = face.model.gradient(point);
    const bool is_regular = std::isnormal(gradient.squaredNorm());
    normal = is_regular ? gradient.normalized() : face.model.normal();
    start_ = point - normal * (is_regular ? face.model.value(point) / gradient.norm() : 0);
  }

  /// How far a ray goes, as a share of the cloud's size; 1 if it leaves the cloud.
  [[nodiscard]] double reach(const Vector3& way) const {
    constexpr float kWidth = 1.2F;    // Spacings: one ray in a hundred slips between random points.
    constexpr double kClearance = 4;  // Deviations.
    const CellTree::Node& root = cells_.tree().nodes[0];
    const float furthest = root.box.diagonal().norm();
    const double noise =
        cells_.noise_at(member_.cell) * std::sqrt(cells_.facts.errors.total() + face_.unevenness.variance);
    Ray ray = {&face_.model,
               start_.cast<float>(),
               way.normalized().cast<float>(),
               (normal * std::copysign(1, normal.dot(way))).cast<float>(),
               static_cast<float>(kClearance * noise),
               kWidth * cells_.samples().graph.spacing[member_.cell],
               furthest};
    ray.trace(cells_, root);
    return ray.length / furthest;
  }

  Vector3 normal;

 private:
  const CloudCells& cells_;
  const Region& face_;
  Piece member_;
  Vector3 start_;
};

constexpr int kPlaces = 12;

/// How much further rays go on a face's positive side than on the other: the mean logarithm of the ratio, so that a
/// narrow gap is still more open than a thinner wall.
double openness(const CloudCells& cells, const Region& face) {
  constexpr double kGoldenAngle = 2.39996;
  double balance = 0;
  for (int k = 0; k < kPlaces; ++k) {
    const Place place(cells, face, k, kPlaces);
    const Vector3& normal = place.normal;
    // Up to 45 degrees from the normal.
    const Vector3 aside =
        Eigen::AngleAxisd(kGoldenAngle * k, normal) * normal.unitOrthogonal() * (k * 5 % kPlaces) / kPlaces;
    balance += std::log(place.reach(aside + normal) / place.reach(aside - normal));
  }
  return balance / kPlaces;
}

Vector3 mean_normal(const CloudCells& cells, const Region& face) {
  Vector3 sum = Vector3::Zero();
  for (int k = 0; k < kPlaces; ++k) sum += Place(cells, face, k, kPlaces).normal;
  return sum / kPlaces;
}

/// The way that most faces look, if the cloud is one layer along it, as a single view is. Otherwise zero.
Vector3 way_to_viewer(const CloudCells& cells, const Regions& faces, std::span<const double> outward) {
  constexpr double kRays = 40;
  constexpr double kMostCovered = 0.4;  // In a closed solid, every point has another before or behind it.
  Vector3 way = Vector3::Zero();
  double points = 0;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    way += std::tanh(outward[k]) * mean_normal(cells, faces[k]);
    points += faces[k].pixels;
  }
  if (!std::isnormal(way.squaredNorm())) return Vector3::Zero();
  double covered = 0;
  for (const Region& face : faces) {
    const auto places = static_cast<std::size_t>(std::ceil(kRays * face.pixels / points));
    for (std::size_t k = 0; k < places; ++k) {
      const Place place(cells, face, k, places);
      if (place.reach(way) < 1 || place.reach(-way) < 1) covered += face.pixels / static_cast<double>(places);
    }
  }
  return covered < kMostCovered * points ? way.normalized() : Vector3::Zero();
}

/// Positive if a face's positive side is its outside. What the cloud gives is beyond doubt.
double outwardness(const Cloud& cloud, const CloudCells& cells, const Region& face) {
  constexpr double kCertain = kInfinity;
  constexpr double kSlight = 1e-3;
  for (const Given given : {&Cloud::normal, &Cloud::toward_sensor}) {
    const std::vector<double> found = cosines(cloud, given, cells, face);
    if (!found.empty()) return std::copysign(kCertain, std::accumulate(found.begin(), found.end(), 0.0));
  }
  // With nothing on either side, a curved face bulges outward, and a plane faces up.
  const double habit = face.model.kind == Kind::plane ? face.model.normal().z() : face.model.bending().most;
  return openness(cells, face) + std::copysign(kSlight, habit);
}

/// From -1 to 1: whether the positive sides of two faces run on into one another along their border.
double agreement(const CloudCells& cells, const Regions& faces, const Contact& contact) {
  constexpr std::size_t kLinks = 8;
  constexpr double kParallel = 0.9;
  constexpr double kLevel = 6;  // Deviations.
  const Model& first = faces[contact.first].model;
  const Model& second = faces[contact.second].model;
  const std::vector<Link> links = sample_of(contact.links, kLinks);
  double votes = 0;
  for (const Link& link : links) {
    const Vector3 a = cells.point(link.first);
    const Vector3 b = cells.point(link.second);
    const double cosine = first.gradient(a).normalized().dot(second.gradient(b).normalized());
    // At an edge, each face lies behind the other or each before it. Parallel ones apart may be a step or a wall.
    if (std::abs(cosine) < kParallel) {
      votes += std::copysign(1, first.value(b) * second.value(a));
    } else if (std::abs(first.value(b)) < kLevel * cells.noise_at(link.second.cell)) {
      votes += std::copysign(1, cosine);
    }
  }
  return votes / static_cast<double>(std::max(links.size(), kLinks));
}

}  // namespace

Regions facing_outward(const Cloud& cloud, const CloudCells& cells, Regions faces, int threads) {
  // The things on a table close off its top, and nothing its underside. Their own faces, which it meets, know better.
  constexpr double kOfNeighbour = 0.5;
  constexpr double kOfViewer = 4;
  constexpr int kRounds = 4;
  std::vector<double> own(faces.size());
  parallel_for(threads, static_cast<int>(faces.size()), [&](int k) { own[k] = outwardness(cloud, cells, faces[k]); });
  std::vector<double> belief = own;
  if (!std::ranges::all_of(own, [](double value) { return std::isinf(value); })) {
    const Vector3 way = way_to_viewer(cells, faces, own);
    for (std::size_t k = 0; k < faces.size(); ++k) own[k] += kOfViewer * way.dot(mean_normal(cells, faces[k]));
    const std::vector<Contact> contacts = find_contacts(cells, faces, threads);
    std::vector<double> agreements;
    agreements.reserve(contacts.size());
    for (const Contact& contact : contacts) agreements.push_back(kOfNeighbour * agreement(cells, faces, contact));
    for (int round = 0; round < kRounds; ++round) {
      const std::vector<double> before = std::exchange(belief, own);
      for (std::size_t k = 0; k < contacts.size(); ++k) {
        belief[contacts[k].first] += agreements[k] * std::tanh(before[contacts[k].second]);
        belief[contacts[k].second] += agreements[k] * std::tanh(before[contacts[k].first]);
      }
    }
  }
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if (belief[k] < 0) faces[k].model = faces[k].model.flipped();
  }
  return faces;
}

bool is_seen_edge_on(const Cloud& cloud, const CloudCells& cells, const Region& face) {
  constexpr double kGrazing = 0.03;  // A road is seen more steeply out to 30 times the sensor's height.
  const auto size = [](double cosine) { return std::abs(cosine); };
  return median_of(cosines(cloud, &Cloud::toward_sensor, cells, face), size).value_or(1) < kGrazing;
}

}  // namespace rangeseg
