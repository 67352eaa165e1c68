#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <stdexcept>

#include "base/threads.hpp"
#include "measure/form.hpp"
#include "measure/holes.hpp"
#include "measure/loose.hpp"
#include "measure/outline.hpp"
#include "rangeseg/interrupt.hpp"
#include "rangeseg/measure.hpp"
#include "shapes/motion.hpp"

namespace rangeseg {
namespace {

struct Interval {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  void add(double value) {
    low = std::min(low, value);
    high = std::max(high, value);
  }
  [[nodiscard]] double length() const { return std::max(high - low, 0.0); }
};

/// What a pass over a face's points gathers.
struct Survey {
  /// On the shape, from its anchor: enough of them to bound the face.
  std::vector<Vector3> places;
  std::vector<Pixel> border;
  Interval residuals;
  /// Its sign is that of the grid's handedness. Noise cancels in the sum, as it would not in a sum of sizes.
  double signed_area = 0;
};

Vector3 thinnest_direction(const std::vector<Vector3>& places) {
  Vector3 mean = Vector3::Zero();
  for (const Vector3& place : places) mean += place / static_cast<double>(places.size());
  Matrix<3> scatter = Matrix<3>::Zero();
  for (const Vector3& place : places) scatter += (place - mean) * (place - mean).transpose();
  return principal_axes(scatter).second.col(0);
}

/// The angles that points span as seen from the origin: a full turn, less the widest gap between them.
Interval arc_of(const std::vector<Vector2>& points) {
  constexpr double kTurn = 2 * std::numbers::pi;
  std::vector<double> angles(points.size());
  std::ranges::transform(points, angles.begin(), [](const Vector2& p) { return std::atan2(p.y(), p.x()); });
  std::ranges::sort(angles);
  Interval arc{angles.front(), angles.back()};
  for (std::size_t i = 1; i < angles.size(); ++i) {
    if (const Interval other{angles[i], angles[i - 1] + kTurn}; other.length() < arc.length()) arc = other;
  }
  return arc;
}

/// `outline` is empty where the convex hull must serve.
Patch describe(const Shape& shape, const Survey& survey, const Polygon& outline) {
  Patch out;
  if (survey.places.empty()) return out;
  const bool flat = std::holds_alternative<Plane>(shape);
  const bool axial = has_axis(kind_of(shape));
  const Vector3 origin = anchor(shape).value;
  const Vector3 way = flat || axial ? direction(shape).value : thinnest_direction(survey.places);
  const Matrix<3, 2> basis = tangents(way);

  Interval along;
  std::vector<Vector2> across;
  across.reserve(survey.places.size());
  for (const Vector3& place : survey.places) {
    along.add(way.dot(place));
    across.emplace_back(basis.transpose() * place);
  }
  if (axial) {
    const Interval arc = arc_of(across);
    out.arc = arc.length();
    out.ends = {to_array(origin + along.low * way), to_array(origin + along.high * way)};
    if (const auto* torus = std::get_if<Torus>(&shape)) {
      const auto on_ring = [&](double angle) {
        return to_array(origin + torus->major_radius * basis * Vector2(std::cos(angle), std::sin(angle)));
      };
      out.ends = {on_ring(arc.low), on_ring(arc.high)};
    }
  }
  const Polygon hull = convex_hull(std::move(across));
  const Vector2 sides = tightest_rectangle(hull);
  out.extent = {sides.x(), sides.y(), flat ? 0 : along.length()};
  std::ranges::sort(out.extent, std::greater());
  out.peak_to_valley = survey.residuals.length();
  // This stands for a face that is too small to filter.
  if (kind_of(shape) != Kind::quadric) out.form = out.peak_to_valley;
  if (flat) {
    for (const Vector2& corner : outline.size() < 3 ? hull : outline)
      out.outline.push_back(to_array(origin + basis * corner));
  }
  return out;
}

/// `place` gives the place on the shape of a sample of the map, from the shape's anchor.
template <class Place>
void set_form(Patch& patch, const Projector& projector, const std::optional<Form>& form, const Place& place) {
  if (!form) return;
  const auto point = [&](const Extreme& extreme) {
    const Projection foot = projector.foot(place(extreme.pixel));
    return to_array(projector.origin() + foot.place + static_cast<double>(extreme.height) * foot.normal);
  };
  patch.form = static_cast<double>(form->peak.height) - form->valley.height;
  patch.extremes = {point(form->valley), point(form->peak)};
}

/// Adds what is measured on the face's map: its form and its holes.
void inspect(Patch& patch, const LabelledImage& scene, int label, const FaceMap& map) {
  const Raster<std::uint8_t> distances = distances_from_face(map);
  std::vector<Gap> gaps;
  std::vector<Gap> holes;
  for (Gap& gap : gaps_of(map, distances)) {
    const std::optional<Hole> hole = patch.holes ? hole_of(scene, label, map, gap) : std::nullopt;
    if (hole && patch.holes) patch.holes->push_back(*hole);
    (hole ? holes : gaps).push_back(std::move(gap));
  }
  if (patch.holes) std::ranges::stable_sort(*patch.holes, std::greater(), &Hole::radius);
  const Projector& projector = scene.projector(label);
  set_form(patch, projector, filtered_form(map, distances, gaps, holes),
           [&](Pixel p) { return projector.local(scene.point(p + map.corner)); });
}

/// Surveys every face in one pass, with three rows of points in hand.
class Surveyor {
 public:
  Surveyor(const LabelledImage& scene, std::span<const Surface> surfaces)
      : scene_(scene), surfaces_(surfaces), residuals_(scene.image().size(), std::numeric_limits<float>::quiet_NaN()) {
    rows_.fill(std::vector<Vec3>(scene.image().columns()));
  }

  std::vector<Survey> run() {
    const Image& image = scene_.image();
    std::vector<Survey> surveys(surfaces_.size());
    if (image.rows() > 0) image.row_points(0, rows_[0]);
    for (int row = 0; row < image.rows(); ++row) {
      InterruptScope::check();
      if (row + 1 < image.rows()) image.row_points(row + 1, rows_[(row + 1) % kRows]);
      for (int column = 0; column < image.columns(); ++column) {
        if (const int label = scene_.label({row, column})) add({row, column}, label, surveys[label - 1]);
      }
    }
    return surveys;
  }

  /// Of each labelled pixel, after run().
  [[nodiscard]] std::span<const float> residuals() const { return residuals_; }

 private:
  static constexpr int kRows = 3;

  /// NaN unless the pixel has this label.
  [[nodiscard]] Vector3 point(Pixel p, int label) const {
    if (scene_.label(p) != label) return Vector3::Constant(std::numeric_limits<double>::quiet_NaN());
    return to_vector(scene_.contains(p) ? rows_[p.row % kRows][p.column] : scene_.point(p));
  }

  void add(Pixel pixel, int label, Survey& survey) {
    const Vec3& here = rows_[pixel.row % kRows][pixel.column];
    if (std::isnan(here[0])) return;
    const Projector& projector = scene_.projector(label);
    const Projection foot = projector.foot(projector.local(here));
    survey.residuals.add(foot.distance);
    residuals_[scene_.index(pixel)] = static_cast<float>(foot.distance);

    // The footprint's sides, from central differences where both neighbours belong to the face.
    std::array<Vector3, 2> sides;
    int neighbours = 0;
    for (int k = 0; k < 2; ++k) {
      const Vector3 after = point(pixel + kSteps[k], label) - to_vector(here);
      const Vector3 before = to_vector(here) - point(pixel + kSteps[k + 2], label);
      const int count = static_cast<int>(!std::isnan(after[0])) + static_cast<int>(!std::isnan(before[0]));
      sides[k].setZero();
      if (count == 1) sides[k] = std::isnan(after[0]) ? before : after;
      if (count == 2) sides[k] = (after + before) / 2;
      neighbours += count;
    }
    survey.signed_area += sides[0].cross(sides[1]).dot(foot.normal);

    // A plane is bounded by its border. A curved face bulges beyond it, but smoothly.
    const bool flat = surfaces_[label - 1].kind() == Kind::plane;
    const bool on_border = neighbours < 4;
    if (on_border) survey.border.push_back(pixel);
    if (on_border || (!flat && pixel.row % 2 == 0 && pixel.column % 2 == 0)) {
      survey.places.push_back(scene_.along_ray(here, foot));
    }
  }

  const LabelledImage& scene_;
  std::span<const Surface> surfaces_;
  std::array<std::vector<Vec3>, kRows> rows_;
  std::vector<float> residuals_;
};

}  // namespace

std::vector<Patch> patches(const Image& image, std::span<const std::int32_t> labels,
                           std::span<const Surface> surfaces) {
  const LabelledImage scene(image, labels, surfaces);
  Surveyor surveyor(scene, surfaces);
  const std::vector<Survey> surveys = surveyor.run();
  OutlineTracer tracer(scene);
  std::vector<Patch> out(surfaces.size());
  parallel_for(0, static_cast<int>(surfaces.size()), [&](int k) {
    InterruptScope::check();
    const Survey& survey = surveys[k];
    const bool flat = surfaces[k].kind() == Kind::plane;
    const double area = std::abs(survey.signed_area);
    Patch& patch = out[k] = describe(surfaces[k].shape, survey, flat ? tracer.outline(survey.border) : Polygon());
    patch.area = area;
    if (flat) patch.holes.emplace();
    if (patch.form && !survey.border.empty())
      inspect(patch, scene, k + 1, map_of(scene, k + 1, survey.border, surveyor.residuals(), area));
  });
  return out;
}

Patch patch(const Shape& shape, std::span<const Vec3> points) {
  return patch(shape, points, std::vector<std::uint8_t>(points.size(), 1));
}

Patch patch(const Shape& shape, std::span<const Vec3> points, std::span<const std::uint8_t> inliers) {
  if (inliers.size() != points.size()) throw std::invalid_argument("inliers needs one flag for each point.");
  const Projector projector(shape);
  Survey survey;
  std::vector<LoosePoint> loose;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (!to_vector(points[i]).allFinite()) continue;
    const Projection foot = projector.foot(projector.local(points[i]));
    if (!std::isfinite(foot.distance + foot.place.squaredNorm())) continue;
    loose.push_back({foot.place, foot.distance, inliers[i] != 0});
    if (inliers[i] != 0) survey.residuals.add(foot.distance);
  }
  survey.places = places_on_face(loose);
  Patch out = describe(shape, survey, {});
  if (const std::optional<LooseMap> charted = out.form ? map_of(shape, loose, survey.places) : std::nullopt) {
    const Raster<std::uint8_t> distances = distances_from_face(charted->map);
    set_form(out, projector, filtered_form(charted->map, distances, gaps_of(charted->map, distances), {}),
             [&](Pixel p) { return loose[at(charted->sources, p)].place; });
  }
  return out;
}

Patch transformed(Patch patch, const Pose& pose) {
  const Motion motion(pose);
  for (Vec3& corner : patch.outline) corner = motion.point(corner);
  for (auto* pair : {&patch.ends, &patch.extremes}) {
    if (*pair) *pair = {motion.point((**pair)[0]), motion.point((**pair)[1])};
  }
  if (!patch.holes) return patch;
  for (Hole& hole : *patch.holes) {
    const auto moved = std::get<Sphere>(transformed(as_shape(hole), pose));
    hole = {moved.center, moved.radius, moved.covariance};
  }
  return patch;
}

}  // namespace rangeseg
