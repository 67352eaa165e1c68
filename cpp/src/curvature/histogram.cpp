#include "rangeseg/histogram.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <numeric>
#include <stdexcept>
#include <string>

namespace rangeseg {
namespace {

constexpr int kFewestBins = 3;
constexpr int kMostCells = 125'000'000;  // a gigabyte
// Eq. 28: 2 pi cos(t) / (1 + cos^2(t))^1.5 at t = 64.285 degrees, where a sine's curvature changes fastest.
constexpr double kSineStep = 2.1;

bool is_positive(double value) { return std::isnormal(value) && value > 0; }

}  // namespace

CurvatureHistogram::CurvatureHistogram(double limit, const HistogramOptions& options)
    : limit_(limit), options_(options) {
  if (!is_positive(limit)) throw std::invalid_argument("limit must be a positive number: the largest curvature.");
  if (options.bins < kFewestBins || options.bins % 2 == 0) {
    throw std::invalid_argument("bins must be odd and at least 3, got " + std::to_string(options.bins) + ".");
  }
  if (options.period) {
    const double allowed = std::min<double>(options.bins, 2 * limit / finest_bin(limit, *options.period));
    options_.bins = std::max(kFewestBins, (static_cast<int>(allowed) - 1) / 2 * 2 + 1);
  }
  if (layers() < 1 || static_cast<double>(layers()) * rows() * columns() > kMostCells) {
    throw std::invalid_argument("A histogram needs at least one layer, and may have at most " +
                                std::to_string(kMostCells) + " bins in all.");
  }
  areas_.resize(static_cast<std::size_t>(layers()) * rows() * columns());
}

double CurvatureHistogram::finest_bin(double limit, double period) {
  if (!is_positive(period)) throw std::invalid_argument("period must be a positive number of pixels.");
  return kSineStep * limit / period;
}

void CurvatureHistogram::add(std::span<const float> k1, std::span<const float> k2, std::span<const float> area,
                             std::span<const std::int32_t> layer) {
  if (k2.size() != k1.size() || area.size() != k1.size() || (!layer.empty() && layer.size() != k1.size())) {
    throw std::invalid_argument("k1, k2, area and layer need one value for each sample.");
  }
  if (std::ranges::any_of(layer, [&](int index) { return index < 0 || index >= layers(); })) {
    throw std::invalid_argument("layer must lie between 0 and " + std::to_string(layers() - 1) + ".");
  }
  const int height = rows(), width = columns();
  const double middle = height - 1, per_bin = 0.5 / bin_width();
  for (std::size_t i = 0; i < k1.size(); ++i) {
    const double first = k1[i], second = k2[i];
    if (!std::isfinite(first + second + area[i])) continue;
    const double x = std::clamp((first + second) * per_bin + middle, 0.0, 2 * middle);
    const double y = std::min(std::abs(first - second) * per_bin, middle);
    const int column = std::min(static_cast<int>(x), width - 2), row = std::min(static_cast<int>(y), height - 2);
    const auto share = [&](double part) { return options_.interpolate ? part : static_cast<double>(part >= 0.5); };
    const double right = share(x - column), upper = area[i] * share(y - row), lower = area[i] - upper;
    double* cell = &areas_[(static_cast<std::size_t>(layer.empty() ? 0 : layer[i]) * height + row) * width + column];
    cell[0] += lower * (1 - right);
    cell[1] += lower * right;
    cell[width] += upper * (1 - right);
    cell[width + 1] += upper * right;
  }
}

double CurvatureHistogram::volume() const { return std::accumulate(areas_.begin(), areas_.end(), 0.0); }

}  // namespace rangeseg
