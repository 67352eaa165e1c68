#include "measure/raster.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace rangeseg {

void spread_distances(Raster<std::uint8_t>& distances) {
  constexpr std::uint8_t kDiagonal = 7;
  const Eigen::Index rows = distances.rows();
  const Eigen::Index columns = distances.cols();
  const auto from_row = [&](Eigen::Index to, Eigen::Index from) {
    distances.row(to) = distances.row(to).min(distances.row(from) + std::uint8_t{kPerPixel});
    distances.row(to).head(columns - 1) =
        distances.row(to).head(columns - 1).min(distances.row(from).tail(columns - 1) + kDiagonal);
    distances.row(to).tail(columns - 1) =
        distances.row(to).tail(columns - 1).min(distances.row(from).head(columns - 1) + kDiagonal);
  };
  for (Eigen::Index row = 0; row < rows; ++row) {
    if (row > 0) from_row(row, row - 1);
    int reach = kFar;
    for (std::uint8_t& value : distances.row(row)) value = reach = std::min<int>(value, reach + kPerPixel);
  }
  for (Eigen::Index row = rows - 1; row >= 0; --row) {
    if (row + 1 < rows) from_row(row, row + 1);
    int reach = kFar;
    for (std::uint8_t& value : distances.row(row).reverse()) value = reach = std::min<int>(value, reach + kPerPixel);
  }
}

void blur(Raster<float>& values, double deviation) {
  constexpr double kReach = 3;  // deviations
  const auto taps = static_cast<Eigen::Index>(kReach * deviation);
  const auto weight = [&](Eigen::Index k) { return static_cast<float>(std::exp(-square(k / deviation) / 2)); };
  Raster<float> across = values;
  for (Eigen::Index k = 1; k <= std::min(taps, values.cols() - 1); ++k) {
    across.leftCols(values.cols() - k) += weight(k) * values.rightCols(values.cols() - k);
    across.rightCols(values.cols() - k) += weight(k) * values.leftCols(values.cols() - k);
  }
  values = across;
  for (Eigen::Index k = 1; k <= std::min(taps, values.rows() - 1); ++k) {
    values.topRows(values.rows() - k) += weight(k) * across.bottomRows(values.rows() - k);
    values.bottomRows(values.rows() - k) += weight(k) * across.topRows(values.rows() - k);
  }
}

void take_piece(Raster<std::uint8_t>& mask, Pixel start, bool diagonal, std::vector<Pixel>& piece) {
  static constexpr std::array<Pixel, 8> kAround = {
      {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};
  const std::uint8_t value = at(mask, start);
  at(mask, start) = 0;
  piece.assign(1, start);
  for (std::size_t next = 0; next < piece.size(); ++next) {
    for (const Pixel step : std::span(kAround).first(diagonal ? 8 : 4)) {
      const Pixel p = piece[next] + step;
      if (at(mask, p) != value) continue;
      at(mask, p) = 0;
      piece.push_back(p);
    }
  }
}

}  // namespace rangeseg
