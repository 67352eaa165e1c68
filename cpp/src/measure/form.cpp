// Form is what a Gaussian low-pass filter leaves of a face (ISO 12781-2), and any flaw that the filter would flatten.

#include "measure/form.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "base/statistics.hpp"

namespace rangeseg {
namespace {

/// In samples. A slit in the face that is up to twice this wide may be a scratch, and so belongs to it.
constexpr int kClosing = 4;
static_assert(kClosing < FaceMap::kMargin);
/// In samples. At some edges the rim is this wide, and shows by standing out from the face.
constexpr int kWidestRim = 8;
/// In deviations of the noise: what the filter leaves out, and what is surely no noise.
constexpr float kOutlying = 3;
constexpr float kBeyondNoise = 5;
/// The median and the ninth decile of the size of a standard normal variable.
constexpr float kMedianSize = 0.6745F;
constexpr float kNinthDecile = 1.645F;

/// How many samples each lies within the face, counting its outermost as 1. Slits and dents are within it.
Raster<std::uint8_t> depths_of(const Raster<std::uint8_t>& distances, std::span<const Gap> gaps,
                               std::span<const Gap> holes) {
  constexpr std::uint8_t kReach = kClosing * kPerPixel;
  Raster<std::uint8_t> depths = (distances <= kReach).cast<std::uint8_t>() * kFar;
  const auto leave_out = [&](const Gap& gap) {
    for (const Pixel p : gap.pixels) at(depths, p) = std::min(at(depths, p), kReach);
  };
  std::ranges::for_each(holes, leave_out);
  for (const Gap& gap : gaps) {
    if (gap.is_wide && gap.has_edge) {
      leave_out(gap);
    } else {
      for (const Pixel p : gap.pixels) at(depths, p) = kFar;
    }
  }
  spread_distances(depths);
  return depths.unaryExpr([](std::uint8_t value) -> std::uint8_t {
    return (std::max<int>(value - kReach, 0) + kPerPixel - 1) / kPerPixel;
  });
}

/// The weighted mean of the samples near each place, on a grid of bins.
class LowPass {
 public:
  /// `value` gives a sample's height, or NaN to leave it out.
  template <class Value>
  LowPass(const FaceMap& map, double cutoff, const Value& value)
      : shift_(cutoff > kCutoff / 2.0 ? 1 : 0),
        means_(Raster<float>::Zero((map.roles.rows() >> shift_) + 1, (map.roles.cols() >> shift_) + 1)),
        counts_(means_) {
    // At the cut-off wavelength, half of a wave passes: sqrt(ln 2 / 2) / pi.
    constexpr double kDeviationPerCutoff = 0.1874;
    for (int row = 0; row < map.roles.rows(); ++row) {
      for (int column = 0; column < map.roles.cols(); ++column) {
        const float height = value(Pixel{row, column});
        if (std::isnan(height)) continue;
        means_(row >> shift_, column >> shift_) += height;
        counts_(row >> shift_, column >> shift_) += 1;
      }
    }
    // A bin of two samples has a variance of its own.
    const double deviation = std::sqrt(square(kDeviationPerCutoff * cutoff) - shift_ / 4.0) / (1 << shift_);
    weights_ = counts_;
    blur(means_, deviation);
    blur(weights_, deviation);
    means_ /= weights_.max(std::numeric_limits<float>::min());
  }

  /// 0 far from any sample.
  [[nodiscard]] float operator()(Pixel p) const { return means_(p.row >> shift_, p.column >> shift_); }

  /// Calls visit(first pixel, mean) for each bin that has samples, and enough round it to be as certain as the rest.
  template <class Visit>
  void each_mean(const Visit& visit) const {
    constexpr float kEnough = 0.5;
    const float least = kEnough * (weights_ * counts_).sum() / counts_.sum();
    for (int row = 0; row < means_.rows(); ++row) {
      for (int column = 0; column < means_.cols(); ++column) {
        if (counts_(row, column) > 0 && weights_(row, column) >= least)
          visit(Pixel{row << shift_, column << shift_}, means_(row, column));
      }
    }
  }

 private:
  int shift_;
  Raster<float> means_;
  Raster<float> counts_;
  Raster<float> weights_;
};

/// The standard deviation of the face's samples about a filter: that of the whole face, or of a tile that is noisier.
class Noise {
 public:
  Noise(const FaceMap& map, const LowPass& filter, std::span<const Pixel> probes)
      : tiles_(Raster<float>::Zero(map.roles.rows() / kTile + 1, map.roles.cols() / kTile + 1)) {
    constexpr std::size_t kFewestInTile = 16;
    constexpr double kRounding = 1e-5;  // of the pitch
    std::vector<std::vector<float>> by_tile(tiles_.size());
    std::vector<float> all;
    for (const Pixel p : probes) {
      all.push_back(std::abs(at(map.heights, p) - filter(p)));
      by_tile[p.row / kTile * tiles_.cols() + p.column / kTile].push_back(all.back());
    }
    // Most rounded heights may be equal, so the whole face is judged by a high quantile.
    tiles_ = std::max(quantile<float>(all, 0.9) / kNinthDecile, static_cast<float>(kRounding * map.pitch));
    for (Eigen::Index k = 0; k < tiles_.size(); ++k) {
      if (by_tile[k].size() >= kFewestInTile)
        tiles_(k) = std::max(tiles_(k), quantile<float>(by_tile[k], 0.5) / kMedianSize);
    }
  }

  [[nodiscard]] float operator()(Pixel p) const { return tiles_(p.row / kTile, p.column / kTile); }

 private:
  static constexpr int kTile = 2 * kCutoff;

  Raster<float> tiles_;
};

class FormFilter {
 public:
  FormFilter(const FaceMap& map, Raster<std::uint8_t> depths) : map_(map), depths_(std::move(depths)) {
    // A thin face keeps at least its inner half.
    std::array<double, kWidestRim + 1> layers = {};
    for (Eigen::Index k = 0; k < depths_.size(); ++k) {
      if (map.roles(k) == FaceMap::kOwn) ++layers[std::min<int>(depths_(k), kWidestRim)];
    }
    for (const double layer : layers) count_ += layer;
    double lost = layers[0] + layers[1];
    while (rim_ < kRim && lost < count_ / 2) lost += layers[++rim_ + 1];
  }

  [[nodiscard]] std::optional<Form> run() {
    constexpr float kNone = std::numeric_limits<float>::quiet_NaN();
    const std::vector<Pixel> probes = this->probes();
    if (probes.empty()) return std::nullopt;
    // A face must be some wavelengths wide for the filter to leave any form.
    const double cutoff = std::min<double>(kCutoff, std::sqrt(count_) / 4);

    // The first pass only finds the spikes and flaws, so that the second can leave them out.
    const LowPass rough(map_, cutoff, [&](Pixel p) { return is_inner(p) ? despiked(p) : kNone; });
    const Noise noise(map_, rough, probes);
    const LowPass smooth(map_, cutoff, [&](Pixel p) {
      const float height = at(map_.heights, p);
      // The first pass did not see a shallow dent that is unlabelled, so that lies further from it.
      const float reach = at(map_.roles, p) == FaceMap::kOwn ? kOutlying : kBeyondNoise;
      return at(depths_, p) > rim_ && std::abs(height - rough(p)) <= reach * noise(p) ? height : kNone;
    });
    smooth.each_mean([&](Pixel first, float mean) {
      // Its bin has a sample, which tells where it is.
      for (const Pixel step : {Pixel{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
        if (std::isfinite(at(map_.heights, first + step))) return add({first + step, mean});
      }
    });

    // An unlabelled flaw is in the second pass alone, and so may stand further from the first.
    const auto detail_at = [&](Pixel p) {
      const float first = at(map_.heights, p) - rough(p);
      const float second = at(map_.heights, p) - smooth(p);
      return at(map_.roles, p) != FaceMap::kOwn && std::abs(first) > std::abs(second) ? first : second;
    };
    Raster<std::uint8_t> outlying(depths_.rows(), depths_.cols());
    std::vector<Pixel> marked;
    for (int row = 0; row < depths_.rows(); ++row) {
      for (int column = 0; column < depths_.cols(); ++column) {
        const Pixel p = {row, column};
        const float detail = detail_at(p);
        const bool stands_out = at(depths_, p) > 0 && std::abs(detail) > kOutlying * noise(p);
        at(outlying, p) = stands_out ? (detail > 0 ? kRaised : kSunk) : 0;
        if (stands_out) marked.push_back(p);
      }
    }
    std::vector<Pixel> piece;
    for (const Pixel start : marked) {
      if (at(outlying, start) == 0) continue;
      const float sign = at(outlying, start) == kRaised ? 1 : -1;
      take_piece(outlying, start, true, piece);
      add_flaw(piece, sign, detail_at, noise);
    }
    return form_;
  }

 private:
  static constexpr std::uint8_t kRaised = 1;
  static constexpr std::uint8_t kSunk = 2;

  [[nodiscard]] bool is_inner(Pixel p) const { return at(map_.roles, p) == FaceMap::kOwn && at(depths_, p) > rim_; }

  /// A median of three along the row, then one along the column.
  [[nodiscard]] float despiked(Pixel p) const {
    float height = at(map_.heights, p);
    for (int side = 0; side < 2; ++side) {
      const float a = at(map_.heights, p + kSteps[side]);
      const float b = at(map_.heights, p + kSteps[side + 2]);
      if (!std::isnan(a + b)) height = std::min(std::max(height, std::min(a, b)), std::max(a, b));
    }
    return height;
  }

  /// Enough inner samples to measure the noise of each tile.
  [[nodiscard]] std::vector<Pixel> probes() const {
    constexpr double kLarge = 4096;  // samples
    const int step = count_ > kLarge ? 3 : 1;
    std::vector<Pixel> out;
    for (int row = 0; row < depths_.rows(); row += step) {
      for (int column = 0; column < depths_.cols(); column += step) {
        if (is_inner({row, column})) out.push_back({row, column});
      }
    }
    return out;
  }

  void add(const Extreme& extreme) {
    if (!form_) form_ = {extreme, extreme};
    if (extreme.height < form_->valley.height) form_->valley = extreme;
    if (extreme.height > form_->peak.height) form_->peak = extreme;
  }

  /// Counts connected samples that stand out on one side, if they are a dent, burr or scratch.
  template <class Detail>
  void add_flaw(std::vector<Pixel>& piece, float sign, const Detail& detail_at, const Noise& noise) {
    constexpr std::size_t kFewest = 4;  // up to three spikes may meet by chance
    if (piece.size() < kFewest) return;
    const bool is_on_rim = std::ranges::any_of(piece, [&](Pixel p) { return at(depths_, p) <= rim_; });
    std::erase_if(piece, [&](Pixel p) { return is_on_rim && at(depths_, p) <= kWidestRim; });
    if (piece.size() < kFewest) return;
    // Its height is the mean of the samples that noise cannot tell from the third highest: two may be spikes.
    const auto third = piece.begin() + 2;
    std::ranges::nth_element(piece, third, std::greater(), [&](Pixel p) { return sign * at(map_.heights, p); });
    const Pixel top = *third;
    const float highest = at(map_.heights, top);
    if (std::abs(detail_at(top)) < kBeyondNoise * noise(top) || std::abs(highest) > highest_flaw(count_, map_.pitch))
      return;
    std::erase_if(piece, [&](Pixel p) { return std::abs(at(map_.heights, p) - highest) > kOutlying * noise(top); });
    double sum = 0;
    for (const Pixel p : piece) sum += at(map_.heights, p);
    add({top, static_cast<float>(sum / static_cast<double>(piece.size()))});
  }

  const FaceMap& map_;
  Raster<std::uint8_t> depths_;
  /// Of the face's own samples.
  double count_ = 0;
  std::uint8_t rim_ = 0;
  std::optional<Form> form_;
};

}  // namespace

double highest_flaw(double samples, double pitch) { return std::sqrt(samples) * pitch / 4; }

std::optional<Form> filtered_form(const FaceMap& map, const Raster<std::uint8_t>& distances, std::span<const Gap> gaps,
                                  std::span<const Gap> holes) {
  return FormFilter(map, depths_of(distances, gaps, holes)).run();
}

}  // namespace rangeseg
