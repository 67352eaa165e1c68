#include "sources/image/noise/slow_error.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/cholesky.hpp"
#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// An area shows the warp once it is a few times Spectrum::kWarpPixels.
constexpr double kFewestPixels = 1.5 * Spectrum::kWarpPixels;
constexpr std::size_t kFewestBlocks = 16;
/// Neighbouring blocks of one area differ by less than this many deviations, so an edge or a ledge ends it.
constexpr double kStep = 4;
/// Warp is of the order of a pixel's noise. What strays by more than this many times that is shape.
constexpr double kStray = 5;

/// Weighted least squares of the blocks' w on some terms.
template <int Size>
struct Trend {
  void add(const Vector<Size>& terms, double w, double weight) {
    normal += weight * terms * terms.transpose();
    pull += weight * w * terms;
  }
  [[nodiscard]] Vector<Size> solve() const {
    const Cholesky<Size> factors(normal);
    return factors.succeeded() ? factors.solve(pull) : Vector<Size>::Zero();
  }

  Matrix<Size> normal = Matrix<Size>::Zero();
  Vector<Size> pull = Vector<Size>::Zero();
};

class Survey {
 public:
  Survey(const Grid& grid, const Summary& blocks, int side, std::span<const float> variance, const Spectrum& spectrum)
      : blocks_(blocks),
        variance_(variance),
        z_is_one_(grid.z_is_one),
        noise_(side == kCellSide ? spectrum.between : spectrum.power / square(side)),
        step_(square(kStep) * std::max(noise_, spectrum.between / (side == kCellSide ? 1 : 3))),
        stray_(square(kStray) * (spectrum.within + spectrum.between)),
        taken_(blocks.lattice.size(), 0) {}

  /// The blocks that follow a plane from the one at `seed` and its neighbours; none if those are not flat.
  std::vector<int> flat_area(int seed) {
    const int stride = blocks_.lattice.stride();
    std::vector<int> area;
    for (const int row : {-stride, 0, stride}) {
      for (const int block : {seed + row - 1, seed + row, seed + row + 1}) {
        if (!is_open(block)) return {};
        area.push_back(block);
      }
    }
    Trend<3> trend;
    for (const int block : area) trend.add(ray(block), blocks_.w[block], 1 / variance_[block]);
    plane_ = trend.solve();
    const auto is_off = [&](int block) { return square(residual(block)) > step_ * variance_[block]; };
    if (std::ranges::any_of(area, is_off)) return {};
    for (const int block : area) taken_[block] = 1;
    for (std::size_t next = 0, fitted = area.size(); next < area.size(); ++next) {
      const double here = residual(area[next]);
      for (const int side : blocks_.lattice.sides()) {
        const int block = area[next] + side;
        if (!is_open(block)) continue;
        const double there = residual(block);
        const double unit = variance_[block];
        if (square(there - here) > 2 * step_ * unit || square(there) > stray_ * unit) continue;
        taken_[block] = 1;
        area.push_back(block);
        trend.add(ray(block), blocks_.w[block], 1 / unit);
      }
      if (area.size() * 2 > fitted * 3 || next + 1 == area.size()) {
        plane_ = trend.solve();
        fitted = area.size();
      }
    }
    return area;
  }

  /// The variance of the last area about its plane, beyond the noise.
  [[nodiscard]] double slow_variance(const std::vector<int>& area) const {
    // A quadratic would take up a true gentle curve whole, but of a warp only a part.
    constexpr double kMostQuadratic = 6;
    constexpr std::size_t kEnough = 96;
    const Vector3 ahead = ray(area.front());
    const Vector3 right = z_is_one_ ? Vector3::UnitX() : ahead.unitOrthogonal();
    const Vector3 down = z_is_one_ ? Vector3::UnitY() : ahead.cross(right);
    const auto terms = [&](int block) {
      const double x = right.dot(ray(block) - ahead), y = down.dot(ray(block) - ahead);
      return Vector<6>(x * x, x * y, y * y, x, y, 1);
    };
    const std::size_t stride = area.size() / kEnough | 1U;
    Trend<6> trend;
    for (std::size_t k = 0; k < area.size(); k += stride)
      trend.add(terms(area[k]), residual(area[k]), 1 / variance_[area[k]]);
    const Vector<6> bowl = trend.solve();
    std::vector<float> about_plane, about_bowl;
    for (std::size_t k = 0; k < area.size(); k += stride) {
      const int block = area[k];
      about_plane.push_back(static_cast<float>(square(residual(block)) / variance_[block]));
      about_bowl.push_back(static_cast<float>(square(residual(block) - bowl.dot(terms(block))) / variance_[block]));
    }
    // Two thirds of normal squares are below their mean. Chance may double an estimate from so few.
    const auto beyond_noise = [&](std::vector<float>& squares) { return quantile<float>(squares, 0.68) - 2 * noise_; };
    return std::max(0.0, std::min(beyond_noise(about_plane), kMostQuadratic * beyond_noise(about_bowl)));
  }

 private:
  [[nodiscard]] bool is_open(int block) const { return taken_[block] == 0 && !std::isnan(blocks_.w[block]); }
  [[nodiscard]] Vector3 ray(int block) const {
    return {blocks_.x[block], blocks_.y[block], z_is_one_ ? 1 : blocks_.z[block]};
  }
  [[nodiscard]] double residual(int block) const { return blocks_.w[block] - plane_.dot(ray(block)); }

  const Summary& blocks_;
  std::span<const float> variance_;
  bool z_is_one_;
  /// The variance of a block's mean.
  double noise_;
  double step_;
  double stray_;
  std::vector<std::uint8_t> taken_;
  Vector3 plane_ = Vector3::Zero();
};

}  // namespace

std::optional<double> measure_warp(const Grid& grid, const Summary& blocks, int side, std::span<const float> variance,
                                   const Spectrum& spectrum) {
  struct Reading {
    double warp;
    double pixels;
  };
  std::vector<Reading> readings;
  double total = 0;
  Survey survey(grid, blocks, side, variance, spectrum);
  for (int row = 1; row + 1 < blocks.lattice.rows; ++row) {
    for (int column = 1; column + 1 < blocks.lattice.columns; ++column) {
      const std::vector<int> area = survey.flat_area(blocks.lattice.at(row, column));
      const double pixels = static_cast<double>(area.size()) * square(side * grid.step);
      if (area.size() < kFewestBlocks || pixels < kFewestPixels) continue;
      readings.push_back({survey.slow_variance(area) / Spectrum{.warp = 1}.form(pixels), pixels});
      total += pixels;
    }
  }
  // The median over the pixels.
  std::ranges::sort(readings, {}, &Reading::warp);
  double below = 0;
  for (const Reading& reading : readings) {
    below += reading.pixels;
    if (2 * below >= total) return reading.warp;
  }
  return std::nullopt;
}

}  // namespace rangeseg
