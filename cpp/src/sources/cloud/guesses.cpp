#include "sources/cloud/guesses.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "fit/torus_start.hpp"
#include "robust/cloud.hpp"
#include "shapes/rules.hpp"

namespace rangeseg {
namespace {

constexpr int kNearest = 32;
/// A seed has at least so many points more than it took to fix it.
constexpr float kLeastSupport = 5;

using Values = Eigen::Array<float, kNearest, 1>;
using Vector3f = Eigen::Vector3f;

/// Three coordinates of each point, in which a family of surfaces through the center is linear.
struct Coordinates3 {
  Values a, b, c;

  [[nodiscard]] Vector3f operator[](int k) const { return {a[k], b[k], c[k]}; }
  [[nodiscard]] Values dot(const Vector3f& v) const { return a * v.x() + b * v.y() + c * v.z(); }
};

/// The points round a center, nearest first and in spacings from it.
struct Neighbourhood {
  /// The free points, and where points are sharp the others too: a narrow face shares most of its own.
  Neighbourhood(const CloudCells& cells, const std::vector<Shares>& shares, const Piece& middle)
      : center(cells.point(middle)), spacing(cells.samples().graph.spacing[middle.cell]) {
    constexpr float kOwnedWeight = 0.5F;
    struct Entry {
      float order;
      std::uint16_t slot;
      bool is_free;
    };
    const bool is_sharp = cells.samples().is_sharp(middle.cell);
    places[0] = middle.cell;
    std::ranges::copy(cells.neighbours(middle.cell), places.begin() + 1);
    const Vector3f origin = center.cast<float>();
    const auto offset = [&](int slot) -> Vector3f {
      return cells.tree().cells[places[slot / kCellPixels]][slot % kCellPixels] - origin;
    };
    std::array<Entry, (CellGraph::kDegree + 1) * kCellPixels> entries;
    int found = 0;
    for (int place = 0; place < std::ssize(places); ++place) {
      const Mask usable = cells.facts.usable[places[place]];
      const Mask free = usable & ~shares[places[place]].held();
      each_lane(is_sharp ? usable : free, [&](int lane) {
        const int slot = place * kCellPixels + lane;
        const bool is_free = (free >> lane & 1) != 0;
        entries[found++] = {offset(slot).squaredNorm() / (is_free ? 1 : kOwnedWeight), static_cast<std::uint16_t>(slot),
                            is_free};
      });
    }
    size = std::min(found, kNearest);
    std::ranges::sort(entries.begin(), entries.begin() + found, {}, &Entry::order);
    for (int k = 0; k < size; ++k) {
      const Vector3f d = offset(entries[k].slot) / spacing;
      offsets.a[k] = d.x();
      offsets.b[k] = d.y();
      offsets.c[k] = d.z();
      weights[k] = entries[k].is_free ? 1 : kOwnedWeight;
      slots[k] = entries[k].slot;
    }
  }

  [[nodiscard]] std::vector<CellResidual> pieces(const Eigen::Array<bool, kNearest, 1>& kept) const {
    std::array<Mask, CellGraph::kDegree + 1> masks = {};
    for (int k = 0; k < size; ++k) masks[slots[k] / kCellPixels] |= kept[k] ? 1U << slots[k] % kCellPixels : 0;
    std::vector<CellResidual> found;
    for (std::size_t place = 0; place < masks.size(); ++place) {
      if (masks[place] != 0) found.push_back({{places[place], masks[place]}});
    }
    return found;
  }

  Vector3 center;
  float spacing;
  int size = 0;
  Coordinates3 offsets = {Values::Zero(), Values::Zero(), Values::Zero()};
  Values weights = Values::Zero();
  /// The cell and its neighbours, and each point's lane among theirs.
  std::array<int, CellGraph::kDegree + 1> places;
  std::array<int, kNearest> slots = {};
};

class Search {
 public:
  Search(const TestLimits& tests, const Neighbourhood& near, float tolerance, int tries)
      : tests_(tests), near_(near), tolerance_(tolerance), tries_(tries) {}

  void try_planes() {
    if (const auto normal = beat(Kind::plane, near_.offsets, Profile::space, 0))
      model_ = Model::plane(near_.center, normal->cast<double>());
  }

  void try_along(const Vector3& axis) {
    const Vector3 u = axis.unitOrthogonal();
    const Vector3 v = axis.cross(u);
    const auto circle =
        beat(Kind::cylinder, lifted(near_.offsets.dot(u.cast<float>()), near_.offsets.dot(v.cast<float>())),
             Profile::circle, 1);
    if (circle)
      model_ =
          Model::simple(Kind::cylinder, near_.center, circle->x() * u + circle->y() * v, axis, curvature_of(*circle));
  }

  void try_about(const Vector3& on_axis, const Vector3& axis) {
    const Vector3 around = axis.cross(near_.center - on_axis);
    const double radius = around.norm();
    if (!(radius > 0)) return;
    const Vector3 ruling = around / radius;
    const Vector3 out = ruling.cross(axis);
    const auto rho = static_cast<float>(radius / near_.spacing);
    const Values outward = near_.offsets.dot(out.cast<float>());
    const Values gain = outward * (outward + 2 * rho) + near_.offsets.dot(ruling.cast<float>()).square();
    const Coordinates3 profile =
        lifted(gain / (rho + (square(rho) + gain).max(0).sqrt()), near_.offsets.dot(axis.cast<float>()));
    if (const auto line = beat(Kind::cone, profile, Profile::line, 0.5F)) {
      const Vector3 normal = line->x() * out + line->y() * axis;
      const Vector3 along = normal.cross(ruling);
      // Across its axis, a line is a plane.
      constexpr float kLeastLean = 0.02F;
      model_ = std::abs(line->x()) < kLeastLean ? Model::plane(near_.center, normal)
                                                : Model::simple(Kind::cone, near_.center, normal, along,
                                                                line->x() / radius, out.dot(along) / line->x());
    }
    if (const auto circle = beat(Kind::torus, profile, Profile::circle, 2))
      model_ = Model::torus(near_.center, circle->x() * out + circle->y() * axis, ruling, curvature_of(*circle),
                            -out / radius);
  }

  /// A tight tube has no patch that a quadric fits within so little noise, and may have no neighbour to lend it an
  /// axis.
  void try_torus() {
    constexpr float kNearlyAll = 0.85F * kNearest;
    if (!tests_.allows(Kind::torus) || near_.weights.sum() < kNearlyAll || 2 * support_ > kNearest) return;
    std::vector<Vector3> points;
    points.reserve(near_.size);
    for (int k = 0; k < near_.size; ++k)
      points.emplace_back(near_.center + (near_.spacing * near_.offsets[k]).cast<double>());
    for (const Model& start : torus_starts(points)) {
      Values misses = Values::Zero();
      for (int k = 0; k < near_.size; ++k) misses[k] = static_cast<float>(start.value(points[k]) / near_.spacing);
      if (takes_lead(misses, freedom(Kind::torus))) model_ = start;
    }
  }

  [[nodiscard]] std::optional<Guess> best(const Piece& center) const {
    if (!model_ || !is_wide()) return std::nullopt;
    return Guess{support_, center, *model_, near_.pieces(inliers_)};
  }

 private:
  enum class Profile : std::uint8_t { space, line, circle };

  /// A circle through the origin is linear in these.
  static Coordinates3 lifted(const Values& a, const Values& b) { return {a, b, a.square() + b.square()}; }
  [[nodiscard]] double curvature_of(const Vector3f& circle) const { return 2 * circle.z() / near_.spacing; }

  /// The coefficients of a surface of the family that has more support than the best so far, after a `handicap`.
  std::optional<Vector3f> beat(Kind kind, const Coordinates3& points, Profile profile, float handicap) {
    // A tighter curve could not be told from an edge.
    constexpr float kMostCurvature = 1.5F;
    const float fixed = 3 + handicap;
    if (!tests_.allows(kind) || near_.weights.sum() - fixed <= support_) return std::nullopt;
    std::optional<Vector3f> found;
    robust::Random random;
    for (int k = 0; k < tries_; ++k) {
      // The nearest points are the likeliest to be of one face, and the further ones fix it better.
      const auto pick = [&] {
        return points[1 + static_cast<int>(random.below(std::min(near_.size - 1, kNearest / 4 + k)))];
      };
      const Vector3f first = pick();
      Vector3f form = first.cross(profile == Profile::line ? Vector3f::UnitZ() : pick());
      form /= profile == Profile::space ? form.norm() : form.head<2>().norm();
      if (!form.allFinite() || (profile == Profile::circle && 2 * std::abs(form.z()) > kMostCurvature)) continue;
      if (takes_lead(points.dot(form), fixed)) found = form;
    }
    return found;
  }

  bool takes_lead(const Values& misses, float fixed) {
    const Values closeness = (1 - (misses / tolerance_).square().square()).max(0);
    const float support = (closeness * near_.weights).sum() - fixed;
    if (!(support > support_)) return false;
    support_ = support;
    inliers_ = closeness > 0;
    return true;
  }

  /// Points along one line fit any surface through it, and a scan line is as wide as its noise.
  [[nodiscard]] bool is_wide() const {
    const Values kept = inliers_.cast<float>() * near_.weights;
    Eigen::Matrix<float, kNearest, 3> points;
    points << near_.offsets.a, near_.offsets.b, near_.offsets.c;
    points.rowwise() -= kept.matrix().transpose() * points / kept.sum();
    const Eigen::Matrix3f scatter = points.transpose().lazyProduct(kept.matrix().asDiagonal() * points) / kept.sum();
    // Nearly the second eigenvalue.
    const float across = (square(scatter.trace()) - scatter.squaredNorm()) / (2 * scatter.trace());
    constexpr float kNarrowest = 0.25F;  // Spacings.
    return across > square(std::max(kNarrowest, tolerance_ * 2 / 3));
  }

  const TestLimits& tests_;
  const Neighbourhood& near_;
  float tolerance_;
  int tries_;
  float support_ = kLeastSupport;
  Eigen::Array<bool, kNearest, 1> inliers_;
  std::optional<Model> model_;
};

/// A point on the axis of a surface that has one.
Vector3 point_on_axis(const Model& model) {
  return model.point + (model.kind == Kind::torus ? Vector3(model.bend / model.bend.squaredNorm())
                                                  : Vector3(-model.normal() / model.curvature));
}

}  // namespace

std::optional<Guess> guess_at(const TestLimits& tests, const CloudCells& cells, const Regions& regions,
                              const std::vector<Shares>& shares, const Piece& center) {
  const int cell = center.cell;
  constexpr double kDeviations = 3;
  // Sharp points are few, and share their cells with other faces.
  constexpr int kTries = 8;
  constexpr int kTriesIfSharp = 40;
  const bool is_sharp = cells.samples().is_sharp(cell);
  const Neighbourhood near(cells, shares, center);
  if (near.weights.sum() < kLeastSupport + 3) return std::nullopt;
  const double tolerance = kDeviations * std::sqrt(tests.errors().total()) * cells.noise_at(cell) / near.spacing;
  Search search(tests, near, static_cast<float>(tolerance), is_sharp ? kTriesIfSharp : kTries);
  search.try_planes();

  std::vector<Vector3> directions;
  const auto try_along = [&](const Vector3& way) {
    const auto is_same = [&](const Vector3& other) { return other.cross(way).norm() < tolerance / kNearest * 4; };
    if (std::ranges::any_of(directions, is_same)) return;
    directions.push_back(way);
    search.try_along(way);
  };
  const FewRegions round = regions_round(cells, shares, cell);
  for (const int number : round) {
    const Model& model = regions[number].model;
    if (model.kind == Kind::plane || has_axis(model.kind)) try_along(model.direction());
    if (has_axis(model.kind)) search.try_about(point_on_axis(model), model.direction());
    for (const int other : round) {
      // A fillet runs along the edge between two planes.
      constexpr double kLeastSine = 0.2;
      const Vector3 edge = model.normal().cross(regions[other].model.normal());
      if (other < number && model.kind == Kind::plane && regions[other].model.kind == Kind::plane &&
          edge.norm() > kLeastSine)
        try_along(edge.normalized());
    }
  }
  if (is_sharp) search.try_torus();
  return search.best(center);
}

}  // namespace rangeseg
