#include "align/skin.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/threads.hpp"

namespace rangeseg::align {
namespace {

constexpr int kViews = 64;
/// Pixels across a picture: enough for each view to meet each of the finest samples that it faces.
constexpr int kSide = 160;
/// Sensors get no return at a flatter angle.
constexpr float kLeastFacing = 0.2F;

/// A Fibonacci lattice.
const std::array<Vector3f, kViews>& directions() {
  static const auto all = [] {
    std::array<Vector3f, kViews> out;
    for (int k = 0; k < kViews; ++k) {
      const float z = 1 - static_cast<float>(2 * k + 1) / kViews;
      const float azimuth = static_cast<float>(k) * 2 * std::numbers::pi_v<float> / std::numbers::phi_v<float>;
      out[k] = {std::sqrt(1 - z * z) * std::cos(azimuth), std::sqrt(1 - z * z) * std::sin(azimuth), z};
    }
    return out;
  }();
  return all;
}

struct Hit {
  /// Toward the eye.
  float height = -std::numeric_limits<float>::infinity();
  int triangle = -1;
};

/// Corners are (height, column, row).
void draw(const Vector3f& a, const Vector3f& b, const Vector3f& c, int triangle, std::span<Hit> picture) {
  const Vector3f low = a.cwiseMin(b).cwiseMin(c), high = a.cwiseMax(b).cwiseMax(c);
  const auto twice_area = [](const Vector3f& p, const Vector3f& q, float column, float row) {
    return (p.y() - column) * (q.z() - row) - (p.z() - row) * (q.y() - column);
  };
  const float whole = twice_area(a, b, c.y(), c.z());
  if (whole == 0) return;
  const int left = static_cast<int>(std::ceil(low.y())), right = std::min(static_cast<int>(high.y()), kSide - 1);
  for (int row = static_cast<int>(std::ceil(low.z())); row <= std::min(static_cast<int>(high.z()), kSide - 1); ++row) {
    for (int column = left; column <= right; ++column) {
      const auto u = static_cast<float>(column), v = static_cast<float>(row);
      const Vector3f shares(twice_area(b, c, u, v), twice_area(c, a, u, v), twice_area(a, b, u, v));
      if ((shares * whole).minCoeff() < 0) continue;
      const float height = shares.dot(Vector3f(a.x(), b.x(), c.x())) / shares.sum();
      if (Hit& hit = picture[row * kSide + column]; height > hit.height) hit = {height, triangle};
    }
  }
}

}  // namespace

std::uint64_t view_bit(const Vector3f& toward_eye) {
  std::array<float, kViews> cosines = {};
  std::ranges::transform(directions(), cosines.begin(), [&](const Vector3f& d) { return d.dot(toward_eye); });
  return std::uint64_t{1} << (std::ranges::max_element(cosines) - cosines.begin());
}

Oriented skin_of(std::span<const Vector3f> vertices, std::span<const Triangle> triangles, const Ball& ball,
                 int threads) {
  const float pixel = 2 * ball.radius / (kSide - 2);
  const Vector3f middle(0, kSide / 2.0F - 0.5F, kSide / 2.0F - 0.5F);
  std::vector<Samples> views(kViews);
  parallel_for(threads, kViews, [&](int view) {
    const Vector3f& toward_eye = directions()[view];
    const Matrix3f frame = frame_about(toward_eye);
    std::vector<Vector3f> seen(vertices.size());
    std::ranges::transform(vertices, seen.begin(),
                           [&](const Vector3f& x) -> Vector3f { return frame * (x - ball.center) / pixel + middle; });
    std::vector<Hit> picture(std::size_t{kSide} * kSide);
    for (int k = 0; k < std::ssize(triangles); ++k)
      draw(seen[triangles[k][0]], seen[triangles[k][1]], seen[triangles[k][2]], k, picture);
    for (int k = 0; k < std::ssize(picture); ++k) {
      if (picture[k].triangle < 0) continue;
      const auto [a, b, c] = triangles[picture[k].triangle];
      Vector3f normal = (seen[b] - seen[a]).cross(seen[c] - seen[a]).normalized();
      if (normal.x() < 0) normal = -normal;
      if (!(normal.x() > kLeastFacing)) continue;
      const int row = k / kSide;
      const Vector3f place(picture[k].height, static_cast<float>(k % kSide), static_cast<float>(row));
      views[view].push_back({.place = ball.center + frame.transpose() * (place - middle) * pixel,
                             .normal = frame.transpose() * normal,
                             .views = std::uint64_t{1} << view});
    }
  });
  Oriented skin;
  for (const Samples& view : views) skin.samples.insert(skin.samples.end(), view.begin(), view.end());
  return skin;
}

}  // namespace rangeseg::align
