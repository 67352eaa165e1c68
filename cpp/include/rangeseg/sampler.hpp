#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/image.hpp"

namespace rangeseg {

/// Curvatures at points spread evenly over a surface.
struct CurvatureSamples {
  /// Relative to one point amid the patch.
  std::vector<std::array<float, 3>> points;
  /// Times the radius, so without unit: k1 >= k2, positive where convex toward the sensor.
  std::vector<float> k1;
  std::vector<float> k2;
  /// The share of CurvatureSampler::area() that each sample stands for.
  std::vector<float> share;
};

/// What tells one quadric from another, in 1 / length.
///
/// A point's signature is M = Hessian / |gradient| in its tangent frame, as ((M11 + M22) / 2, (M11 - M22) / 2, M12,
/// M13, M23, M33): the curvatures there and how they change. It fixes the quadric, up to a turn about the normal.
struct QuadricSignatures {
  /// In the middle of the surface.
  std::array<double, 6> middle = {};
  std::array<double, 36> covariance = {};
  /// At several hundred points all over it, and the area that each stands for.
  std::vector<std::array<double, 6>> spread;
  std::vector<double> area;
};

/// The surface that an image shows, prepared for recognition. It keeps no reference to the image.
class CurvatureSampler {
 public:
  /// Bits of links(): the pixel is joined to its right, or lower, neighbour with no jump between them.
  static constexpr std::uint8_t kRight = 1;
  static constexpr std::uint8_t kDown = 2;
  /// White noise gives the (k1 + k2) / 2 of sample() a standard deviation of kNoiseGain noise pitch / radius^2.
  static constexpr double kNoiseGain = 5.5;

  /// `mask` is row-major, and zero leaves a pixel out. Empty keeps them all.
  explicit CurvatureSampler(const Image& image, std::span<const std::uint8_t> mask = {}, int threads = 0);

  /// The median sideways step between columns, and between rows. Zero if too few pixels have neighbours.
  [[nodiscard]] std::array<double, 2> pitch() const;
  /// The standard deviation of the noise along the rays, at the median range.
  [[nodiscard]] double noise() const;
  /// The white noise that would disturb curvatures as much as the surface's roughness does. It exceeds noise() where
  /// neighbours share their errors, as in stereo depth, but also on a finely textured surface. Zero if none shows.
  [[nodiscard]] double roughness(int threads = 0) const;
  [[nodiscard]] double area() const;
  /// Row-major, one value a pixel.
  [[nodiscard]] std::vector<std::uint8_t> links() const;

  /// Fits a quadratic to the ball of this radius round each sample, and keeps those whose ball is well filled.
  ///
  /// Unlike the rows and columns of curvature(), a ball holds the same surface from every viewpoint.
  [[nodiscard]] CurvatureSamples sample(double radius, int threads = 0) const;

  /// Fits one quadric to the whole surface. Nothing if that leaves more than the noise or, if one is given, more than
  /// that roughness in the means of blocks of pixels, or if the quadric has a crease or an apex in view.
  [[nodiscard]] std::optional<QuadricSignatures> quadric(std::optional<double> roughness = {}) const;
  /// Row-major: each pixel's point, moved along its ray to that quadric, however well it fits. NaN if there is none.
  [[nodiscard]] std::vector<Vec3> points_on_quadric() const;

 private:
  struct Data;
  std::shared_ptr<const Data> data_;
};

}  // namespace rangeseg
