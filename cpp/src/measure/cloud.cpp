#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/groups.hpp"
#include "base/kd_tree.hpp"
#include "base/numbers.hpp"
#include "base/threads.hpp"
#include "measure/loose/cover.hpp"
#include "measure/loose/patch.hpp"
#include "rangeseg/interrupt.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

constexpr int kChunk = 1 << 14;

/// A share of each face's points, to find what lies near a place.
class Neighbourhood {
 public:
  Neighbourhood(const Cloud& cloud, const Groups<>& members) : tree_(sample(cloud, members)) {}

  [[nodiscard]] const KdTree& tree() const { return tree_; }
  [[nodiscard]] int label(std::uint32_t index) const { return labels_[index]; }

 private:
  std::vector<Vector3> sample(const Cloud& cloud, const Groups<>& members) {
    constexpr std::size_t kEnough = 60'000;
    constexpr std::size_t kEnoughOfFace = 200;
    std::vector<Vector3> points;
    for (int label = 1; label < members.size(); ++label) {
      const std::span<const int> own = members[label];
      const std::size_t step = 1 + std::min(cloud.size() / kEnough, own.size() / kEnoughOfFace);
      for (std::size_t k = 0; k + step <= own.size(); k += step) {
        // A fixed step could keep to some lines of a scan.
        const auto shift = static_cast<std::size_t>(
            std::fmod(static_cast<double>(points.size()) * std::numbers::phi, 1) * static_cast<double>(step));
        const Vector3 point = to_vector(cloud.point(own[k + shift]));
        if (!point.allFinite()) continue;
        points.push_back(point);
        labels_.push_back(label);
      }
    }
    return points;
  }

  std::vector<int> labels_;
  KdTree tree_;
};

/// Under each label, the unlabelled points that are nearest to its face. They may be a dent in it.
Groups<> strays_of(const Cloud& cloud, const Groups<>& members, const Neighbourhood& near) {
  const std::span<const int> strays = members[0];
  std::vector<int> labels(strays.size());
  parallel_chunks(0, static_cast<int>(strays.size()), kChunk, [&](int begin, int end) {
    InterruptScope::check();
    for (int k = begin; k < end; ++k) {
      const Vector3 point = to_vector(cloud.point(strays[k]));
      if (!point.allFinite()) continue;
      const auto nearest = near.tree().nearest<1>(point);
      if (!nearest.found().empty()) labels[k] = near.label(nearest.found()[0].index);
    }
  });
  return {static_cast<std::size_t>(members.size()), [&](const auto& add) {
            for (std::size_t k = 0; k < strays.size(); ++k) add(labels[k], strays[k]);
          }};
}

/// The circle through the innermost point of each sector round an opening, if it is round.
std::optional<Circle> edge_of(const Cover::Opening& opening, std::span<const Vector2> points, double pitch) {
  constexpr double kArc = 4;  // of a sector, in pitches
  constexpr double kFewestSectors = 16;
  // Scattered points make an edge this much more ragged than a grid does.
  constexpr double kRagged = 1.3;
  const auto sectors = static_cast<int>(std::max(kFewestSectors, kTurn * opening.radius / (kArc * pitch)));
  const double farthest = 2 * opening.radius;
  std::vector<Vector2> edge(sectors, Vector2(farthest, 0));
  for (const Vector2& point : points) {
    const Vector2 out = point - opening.center;
    if (out.squaredNorm() >= square(farthest)) continue;
    Vector2& innermost = edge[static_cast<int>((std::atan2(out.y(), out.x()) / kTurn + 1) * sectors) % sectors];
    if (out.squaredNorm() < innermost.squaredNorm()) innermost = out;
  }
  std::optional<Circle> circle = fit_circle(edge, pitch);
  if (!circle || !is_round(*circle, kRagged * pitch)) return std::nullopt;
  circle->center += opening.center;
  // The innermost point lies outside the edge by the depth of a sector that holds one point.
  circle->radius -= square(pitch) * sectors / (kTurn * circle->radius);
  return circle;
}

/// Whether more of what is seen within an edge stands above the plane than lies below it.
bool is_boss(const Surface& surface, const Circle& edge, double pitch, const Neighbourhood& near) {
  const auto& plane = std::get<Plane>(surface.shape);
  const Vector3 normal = to_vector(plane.normal);
  const Vector3 center = to_vector(plane.center) + tangents(normal) * edge.center;
  int votes = 0;
  for (const KdTree::Node& node : near.tree().nodes()) {
    const double height = normal.dot(node.point - center);
    if (std::abs(height) > edge.radius || std::abs(height) < kOffFace * surface.rms) continue;
    if (normal.cross(node.point - center).norm() < edge.radius + pitch) votes += height > 0 ? 1 : -1;
  }
  return votes > 2;  // A spike or two are no boss.
}

std::vector<Hole> holes_of(const Surface& surface, const Cover& cover, std::span<const Vector3> places,
                           const Neighbourhood& near, std::span<const Surface> surfaces) {
  const auto& plane = std::get<Plane>(surface.shape);
  std::vector<Hole> holes;
  if (cover.openings.empty()) return holes;
  const std::vector<Vector2> points = flattened(places, to_vector(plane.normal));
  for (const Cover::Opening& opening : cover.openings) {
    const std::optional<Circle> edge = edge_of(opening, points, cover.pitch);
    // Noise moves points across the edge, and those next to it may have gone to the wall.
    if (edge && !is_boss(surface, *edge, cover.pitch, near))
      holes.push_back(hole_at(plane, *edge, cover.pitch / 4 + 2 * surface.rms, surfaces));
  }
  std::ranges::stable_sort(holes, std::greater(), &Hole::radius);
  return holes;
}

/// Whether two surfaces meet within `reach` of a point of the first. The two sides of a thin wall do not.
bool meet_near(const Projector& own, const Projector& other, const Vector3& point, double reach, double noise) {
  const Projection here = own.foot(point - own.origin());
  const Projection there = other.foot(here.place + (own.origin() - other.origin()));
  return std::abs(there.distance) <= reach * here.normal.cross(there.normal).norm() + noise;
}

}  // namespace

std::vector<Patch> patches(const Cloud& cloud, std::span<const std::int32_t> labels,
                           std::span<const Surface> surfaces) {
  check_labels(labels, cloud.size(), surfaces);
  const Groups<> members = places_of(labels, surfaces.size() + 1);
  const Neighbourhood near(cloud, members);
  const Groups<> strays = strays_of(cloud, members, near);
  std::vector<Patch> out(surfaces.size());
  parallel_for(0, static_cast<int>(surfaces.size()), [&](int k) {
    InterruptScope::check();
    const Shape& shape = surfaces[k].shape;
    const Projector projector(shape);
    std::vector<LoosePoint> points;
    points.reserve(members[k + 1].size() + strays[k + 1].size());
    for (const int index : members[k + 1]) add_point(projector, cloud.point(index), true, points);
    for (const int index : strays[k + 1]) add_point(projector, cloud.point(index), false, points);
    Survey survey = survey_of(points);
    const Cover cover = cover_of(shape, survey.places);
    survey.outline = cover.outline;
    Patch& patch = out[k] = describe(shape, survey);
    patch.area = cover.area;
    filter_form(patch, shape, points, survey.places);
    if (kind_of(shape) == Kind::plane) patch.holes = holes_of(surfaces[k], cover, survey.places, near, surfaces);
  });
  return out;
}

std::vector<double> residuals(const Cloud& cloud, std::span<const std::int32_t> labels,
                              std::span<const Surface> surfaces) {
  check_labels(labels, cloud.size(), surfaces);
  const std::vector<Projector> projectors = projectors_of(surfaces);
  std::vector<double> out(cloud.size(), kNaN);
  parallel_chunks(0, static_cast<int>(cloud.size()), kChunk, [&](int begin, int end) {
    InterruptScope::check();
    for (int k = begin; k < end; ++k) {
      const Vec3 point = cloud.point(k);
      if (labels[k] == 0 || std::isnan(point[0])) continue;
      const Projector& projector = projectors[labels[k] - 1];
      out[k] = projector.foot(projector.local(point)).distance;
    }
  });
  return out;
}

std::vector<std::pair<int, int>> touching(const Cloud& cloud, std::span<const std::int32_t> labels,
                                          std::span<const Surface> surfaces) {
  // They reach nearly three pitches, across an edge that has lost its points.
  constexpr std::size_t kNeighbours = 24;
  check_labels(labels, cloud.size(), surfaces);
  const Neighbourhood near(cloud, places_of(labels, surfaces.size() + 1));
  const std::vector<Projector> projectors = projectors_of(surfaces);
  const std::span nodes = near.tree().nodes();
  // The label that each point meets, or 0.
  std::vector<int> met(nodes.size());
  parallel_chunks(0, static_cast<int>(nodes.size()), kChunk / 8, [&](int begin, int end) {
    InterruptScope::check();
    for (int k = begin; k < end; ++k) {
      const int own = near.label(nodes[k].index);
      const auto nearest = near.tree().nearest<kNeighbours>(nodes[k].point);
      for (const Neighbour& neighbour : nearest.found()) {
        const int other = near.label(neighbour.index);
        if (other == own) continue;
        const double noise = contact_allowance(surfaces[own - 1], surfaces[other - 1]);
        if (!meet_near(projectors[own - 1], projectors[other - 1], nodes[k].point,
                       std::sqrt(neighbour.squared_distance), noise))
          continue;
        met[k] = other;
        break;
      }
    }
  });
  std::map<std::pair<int, int>, int> contacts;
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    if (met[k] != 0) ++contacts[{near.label(nodes[k].index), met[k]}];
  }
  std::vector<std::pair<int, int>> out;
  for (const auto& [pair, count] : contacts) {
    const auto back = contacts.find({pair.second, pair.first});
    if (pair.first < pair.second && back != contacts.end() && std::min(count, back->second) >= kFewestContacts)
      out.push_back(pair);
  }
  return out;
}

}  // namespace rangeseg
