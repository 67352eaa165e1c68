#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <variant>

#include "rangeseg/image.hpp"
#include "rangeseg/segment.hpp"

namespace rangeseg {

/// The most points that a cloud may have.
inline constexpr std::size_t kMaxPoints = 1'000'000'000;

/// x, y and z of each point in turn.
using Coordinates = std::variant<std::span<const float>, std::span<const double>>;

/// What is known of the side from which a cloud's surfaces were seen. Any of it may be left empty.
struct Sides {
  /// One a point, of any length. One that is zero or not finite is unknown.
  Coordinates normals = {};
  /// The sensor's position for each point. One that is not finite is unknown.
  Coordinates origins = {};
  /// In place of `origins`, for a single scan.
  std::optional<Viewpoint> viewpoint = {};
};

/// Points in any order, from any number of viewpoints: a view of the caller's values, which must outlive it.
class Cloud {
 public:
  /// Throws std::invalid_argument if the sizes disagree, there are over kMaxPoints or the viewpoint is not usable.
  explicit Cloud(Coordinates points, const Sides& sides = {});

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Coordinates& coordinates() const { return points_; }
  [[nodiscard]] const Sides& sides() const { return sides_; }
  [[nodiscard]] bool has_normals() const;
  [[nodiscard]] bool has_origins() const;

  /// NaN where there is no return: the point is not finite, or lies at its sensor's position.
  [[nodiscard]] Vec3 point(std::size_t index) const;
  /// As given; zero where it is unknown.
  [[nodiscard]] Vec3 normal(std::size_t index) const;
  /// From a point to its sensor, or the unit vector against parallel rays; zero where that is unknown.
  [[nodiscard]] Vec3 toward_sensor(std::size_t index) const;

 private:
  Coordinates points_;
  Sides sides_;
  std::size_t size_;
};

/// Finds the planes, spheres, cylinders, cones, tori and quadrics of a cloud. Any thread may call it at any time.
///
/// The scene has a label for each point, and `gaps.squares` a reason. Where an option speaks of pixels, it means
/// points, and noise runs across the surface. Detail::coarse leaves out the faces that are narrower than a patch of
/// points. Throws std::invalid_argument if an option is out of range, or asks for the published method.
[[nodiscard]] Scene segment(const Cloud& cloud, const Options& options = {});

}  // namespace rangeseg
