#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shapes/conversion.hpp"

namespace rangeseg::robust {

using Points = std::vector<Vector3>;
using Indices = std::vector<std::uint32_t>;

/// In working units. Points beyond this are stand-ins for no value, such as 1e30, and would swamp every sum.
inline constexpr double kFarthest = 1e7;

/// The distinct, usable points, in working coordinates: about their median, with a third of them within 1 of it. So no
/// constant of the fit depends on the user's unit, and site coordinates lose no digits.
struct WorkingPoints {
  explicit WorkingPoints(std::span<const Vec3> input);

  static constexpr std::uint32_t kMissing = UINT32_MAX;

  Points points;
  /// Where each point of the input stands in `points`, or kMissing.
  Indices index;
  Placement placement;
};

/// SplitMix64. Unlike the standard library's distributions, it gives the same numbers on every platform.
class Random {
 public:
  static constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31U);
  }

  std::size_t below(std::size_t limit) { return mix(state_ += 0x9E3779B97F4A7C15U) % limit; }

 private:
  std::uint64_t state_ = 0;
};

/// Those of 0 ... count - 1 that pass a test. It takes no branch, which half outliers would make unpredictable.
template <class Test>
[[nodiscard]] Indices indices_where(std::size_t count, const Test& test) {
  Indices out(count);
  std::size_t size = 0;
  for (std::size_t i = 0; i < count; ++i) {
    out[size] = static_cast<std::uint32_t>(i);
    size += static_cast<std::size_t>(test(i));
  }
  out.resize(size);
  return out;
}

[[nodiscard]] Points select(const Points& points, const Indices& indices);

[[nodiscard]] Vector3 centroid(const Points& points);

/// The covariance of at least one point.
[[nodiscard]] Matrix<3> scatter(std::span<const Vector3> points);

/// The `count` points that are nearest to `center`, and any that tie with them.
[[nodiscard]] Points nearest(const Points& points, const Vector3& center, std::size_t count);

/// At most `count` of the points: a random one from each stretch, so that no period in their order matters.
template <class T>
[[nodiscard]] std::vector<T> thinned(const std::vector<T>& points, std::size_t count) {
  if (points.size() <= count) return points;
  Random random;
  std::vector<T> out(count);
  for (std::size_t k = 0; k < count; ++k) {
    const std::size_t first = k * points.size() / count;
    out[k] = points[first + random.below((k + 1) * points.size() / count - first)];
  }
  return out;
}

/// One point from each cube of side `step`.
[[nodiscard]] Points spaced(const Points& points, double step);

/// The points where a good share of the cloud is packed into a small part of it, if there are any, and the rest.
struct Crowd {
  Points members;
  Points rest;
};

[[nodiscard]] Crowd crowd_of(const Points& points);

/// The value that would stand at `rank` if the values were sorted.
[[nodiscard]] double ranked(std::vector<double> values, std::size_t rank);

}  // namespace rangeseg::robust
