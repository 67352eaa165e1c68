#include "sources/image/noise/full_size_blur.hpp"

#include <algorithm>
#include <vector>

#include "base/statistics.hpp"
#include "sources/image/grid/summary.hpp"
#include "sources/image/noise/noise_law.hpp"

namespace rangeseg {

bool is_blurred_at_full_size(const Reader& reader) {
  constexpr int kBands = 8;
  // Of the cubic patterns' energy over the finest level. This is two deviations above white noise.
  constexpr double kLeastRatio = 1.1;
  // Terraces that rounding has left have only the error of floats.
  constexpr float kLeastEnergy = 1e-12F;
  const Image& image = reader.image();
  const int cells = image.columns() / kCellSide;
  const std::size_t width = image.columns() + Band::kOverrun;
  std::vector<float> lines(width * (kCellSide * 2 + 4));
  const auto line = [&](int k) { return std::span(lines).subspan(k * width, image.columns()); };
  // Any evenly spaced rays will do: a plane has no part in these patterns.
  Band band = {};
  for (int k = 0; k < image.columns(); ++k) line(0)[k] = static_cast<float>(k % kCellSide);
  for (int k = 0; k < kCellSide; ++k) {
    std::ranges::fill(line(4 + k), static_cast<float>(k));
    band.x[k] = line(0).data();
    band.y[k] = line(4 + k).data();
    band.w[k] = line(4 + kCellSide + k).data();
  }
  Summary summary;
  summary.resize({1, cells});
  struct Cell {
    float finest;
    float cubic;
    float slope;
  };
  std::vector<Cell> sample;
  for (int number = 0; number < kBands; ++number) {
    const auto first = static_cast<int>((number + 0.5) / kBands * (image.rows() - kCellSide));
    for (int k = 0; k < kCellSide; ++k) reader.read(first + k, 1, {line(1), line(2), line(3), line(4 + kCellSide + k)});
    summary.summarize(band, 0);
    for (int cell = summary.lattice.at(0, 0); cell < summary.lattice.at(0, cells); ++cell) {
      // The two are the same in a cell that is not whole.
      if (!(summary.finest[cell] > kLeastEnergy) || summary.finest[cell] == summary.roughness[cell]) continue;
      const float slope = std::max({summary.slope[cell - 1], summary.slope[cell], summary.slope[cell + 1]});
      sample.push_back({summary.finest[cell], summary.cubic[cell], slope});
    }
  }
  if (sample.empty()) return false;
  // Shape has cubic energy too, at limbs and creases, so only the less steep half of the cells counts.
  std::vector<float> values(sample.size());
  std::ranges::transform(sample, values.begin(), &Cell::slope);
  const auto steepest = quantile<float>(values, 0.5);
  std::ranges::transform(sample, values.begin(), &Cell::finest);
  const double roughest = kRough * lowest_level(values);
  double finest = 0;
  double cubic = 0;
  for (const Cell& cell : sample) {
    if (cell.slope > steepest || cell.finest > roughest) continue;
    finest += cell.finest;
    cubic += cell.cubic;
  }
  return cubic > kLeastRatio * finest;
}

}  // namespace rangeseg
