// Form is what a Gaussian low-pass filter leaves of a face (ISO 12781-2), and any flaw that the filter would flatten.

#include "measure/form/form.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>

#include "base/statistics.hpp"
#include "measure/form/binning.hpp"

namespace rangeseg {
namespace {

/// In samples. A slit in the face that is up to twice this wide may be a scratch, and so belongs to it.
constexpr int kClosing = 4;
static_assert(kClosing < FaceMap::kMargin);
/// In samples. At some edges the rim is this wide, and shows by standing out from the face.
constexpr int kWidestRim = 8;
/// The ninth decile of the size of a standard normal variable.
constexpr float kNinthDecile = 1.645F;

/// The depth of the samples in the nth layer of the face, counting its outermost as 1.
constexpr std::uint8_t layer(int n) { return (kClosing + n) * kPerPixel; }

/// How deep each sample lies within the face, as layer() counts. Slits and dents are within it.
Raster<std::uint8_t> depths_of(const Raster<std::uint8_t>& distances, std::span<const Gap> gaps,
                               std::span<const Gap> holes) {
  Raster<std::uint8_t> depths = (distances <= layer(0)).cast<std::uint8_t>() * kFar;
  const auto settle = [&](const Gap& gap, bool is_left_out) {
    for (const Run& run : gap.runs) {
      for (std::uint8_t& depth : std::span(&depths(run.row, run.begin), run.end - run.begin))
        depth = is_left_out ? std::min(depth, layer(0)) : kFar;
    }
  };
  for (const Gap& hole : holes) settle(hole, true);
  for (const Gap& gap : gaps) settle(gap, gap.has_edge);
  spread_distances(depths);
  return depths;
}

/// The weighted mean of the samples near each bin.
class LowPass {
 public:
  LowPass(Bins bins, double cutoff)
      : shift_(bins.shift), means_(std::move(bins.sums)), weights_(std::move(bins.counts)) {
    // At the cut-off wavelength, half of a wave passes: sqrt(ln 2 / 2) / pi.
    constexpr double kDeviationPerCutoff = 0.1874;
    // A bin of two samples has a variance of its own.
    const double deviation = std::sqrt(square(kDeviationPerCutoff * cutoff) - shift_ / 4.0) / (1 << shift_);
    blur(means_, deviation);
    blur(weights_, deviation);
    means_ /= weights_.max(std::numeric_limits<float>::min());
  }

  /// 0 far from any sample.
  [[nodiscard]] float operator()(Pixel p) const { return means_(p.row >> shift_, p.column >> shift_); }
  [[nodiscard]] const Raster<float>& means() const { return means_; }

  /// The first pixels of the lowest and the highest of the bins that have samples, and enough round them to be as
  /// certain as the rest. `counts` are the bins'.
  [[nodiscard]] std::optional<Form> extremes(const Raster<float>& counts) const {
    constexpr float kEnough = 0.5;
    const float least = kEnough * (weights_ * counts).sum() / counts.sum();
    constexpr float kHuge = std::numeric_limits<float>::max();
    Form form = {{{0, 0}, kHuge}, {{0, 0}, -kHuge}};
    for (int row = 0; row < means_.rows(); ++row) {
      // Few rows hold a new extreme.
      if (means_.row(row).minCoeff() >= form.valley.height && means_.row(row).maxCoeff() <= form.peak.height) continue;
      for (int column = 0; column < means_.cols(); ++column) {
        const Extreme here = {{row << shift_, column << shift_}, means_(row, column)};
        const bool is_new = here.height < form.valley.height || here.height > form.peak.height;
        if (!is_new || !(counts(row, column) > 0 && weights_(row, column) >= least)) continue;
        if (here.height < form.valley.height) form.valley = here;
        if (here.height > form.peak.height) form.peak = here;
      }
    }
    return form.valley.height <= form.peak.height ? std::optional(form) : std::nullopt;
  }

 private:
  int shift_;
  Raster<float> means_;
  Raster<float> weights_;
};

/// The first 16 bits of a size, which hold it to a part in 200 and sort as it does.
std::int16_t shortened(float size) { return static_cast<std::int16_t>(std::bit_cast<std::uint32_t>(size) >> 16U); }

/// As quantile(), of shortened sizes. Counting runs in vectors and has no branches to mispredict.
float quantile_of(std::span<const std::int16_t> sizes, double share) {
  const auto rank = static_cast<int>(std::lround(share * static_cast<double>(sizes.size() - 1)));
  std::int16_t found = 0;
  for (int bit = 1 << 14; bit > 0; bit /= 2) {
    const auto trial = static_cast<std::int16_t>(found | bit);
    int below = 0;
    for (const std::int16_t size : sizes) below += static_cast<int>(size < trial);
    found = below <= rank ? trial : found;
  }
  return std::bit_cast<float>(static_cast<std::uint32_t>(found) << 16U);
}

/// For each tile: the standard deviation of the face's samples about a filter, over the whole face, or in the tile if
/// that is noisier. Empty if there are no inner samples.
Raster<float> noise_of(const Interior& interior, const LowPass& filter, std::size_t samples) {
  constexpr std::size_t kLarge = 4096;  // samples, of which a share is enough
  constexpr std::size_t kFewestInTile = 16;
  constexpr double kRounding = 1e-5;  // of the pitch
  const FaceMap& map = interior.map;
  const int step = samples > kLarge ? 4 : samples > kLarge / 4 ? 2 : 1;
  const auto rows = static_cast<int>(map.roles.rows());
  Raster<float> tiles = Raster<float>::Zero(rows / kNoiseTile + 1, map.roles.cols() / kNoiseTile);
  std::vector<std::int16_t> all;
  std::array<std::int16_t, kNoiseTile * kNoiseTile> own;
  for (int top = 0; top < rows; top += kNoiseTile) {
    for (int left = 0; left < map.roles.cols(); left += kNoiseTile) {
      std::size_t count = 0;
      for (int row = top; row < std::min(top + kNoiseTile, rows); row += step) {
        // Staggered, so that no column goes unseen.
        for (Pixel p = {row, left + row / step % step}; p.column < left + kNoiseTile; p.column += step) {
          own[count] = shortened(std::abs(at(map.heights, p) - filter(p)));
          count += static_cast<int>(at(map.roles, p) == FaceMap::kOwn) &
                   static_cast<int>(at(interior.depths, p) > interior.rim);
        }
      }
      if (count >= kFewestInTile)
        tiles(top / kNoiseTile, left / kNoiseTile) =
            quantile_of({own.data(), count}, 0.5) / static_cast<float>(kMedianSize);
      all.insert(all.end(), own.begin(), own.begin() + count);
    }
  }
  if (all.empty()) return {};
  // Most rounded heights may be equal, so the whole face is judged by a high quantile.
  return tiles.max(std::max(quantile_of(all, 0.9) / kNinthDecile, static_cast<float>(kRounding * map.pitch)));
}

class FormFilter {
 public:
  FormFilter(const FaceMap& map, Raster<std::uint8_t> depths)
      : map_(map), depths_(std::move(depths)), count_(count_own({map, depths_, 0})) {
    // A thin face keeps at least its inner half.
    while (rim_ > 0 && 2 * count_own({map, depths_, layer(rim_)}) <= count_) --rim_;
  }

  [[nodiscard]] std::optional<Form> run() {
    if (count_ == 0) return std::nullopt;
    const Interior interior = {map_, depths_, layer(rim_)};
    // A face must be some wavelengths wide for the filter to leave any form.
    const double cutoff = std::min<double>(kCutoff, std::sqrt(count_) / 4);
    const int shift = cutoff > kCutoff / 2.0 ? 1 : 0;

    // The first pass only finds the spikes and flaws, so that the second can leave them out.
    Bins despiked(map_, shift);
    bin_despiked(interior, despiked);
    const LowPass rough(std::move(despiked), cutoff);
    noise_ = noise_of(interior, rough, count_);
    if (noise_.size() == 0) return std::nullopt;
    Bins kept(map_, shift);
    const std::vector<Pixel> strays = bin_near(interior, rough.means(), noise_, kept);
    const Raster<float> counts = kept.counts;
    const LowPass smooth(std::move(kept), cutoff);
    if (const std::optional<Form> form = smooth.extremes(counts)) {
      add_bin(form->valley);
      add_bin(form->peak);
    }

    // An unlabelled flaw is in the second pass alone, and so may stand further from the first.
    const auto detail_at = [&](Pixel p) {
      const float first = at(map_.heights, p) - rough(p);
      const float second = at(map_.heights, p) - smooth(p);
      return at(map_.roles, p) != FaceMap::kOwn && std::abs(first) > std::abs(second) ? first : second;
    };
    Raster<std::uint8_t> is_taken = Raster<std::uint8_t>::Zero(depths_.rows(), depths_.cols());
    std::vector<Pixel> piece;
    for (const Pixel start : strays) {
      if (at(is_taken, start) != 0 || !(std::abs(detail_at(start)) >= kBeyondNoise * noise(start))) continue;
      const float sign = std::copysign(1.0F, detail_at(start));
      piece.assign(1, start);
      at(is_taken, start) = 1;
      for (std::size_t next = 0; next < piece.size(); ++next) {
        for (const Pixel step : kAround) {
          const Pixel p = piece[next] + step;
          if (at(is_taken, p) != 0 || at(depths_, p) <= layer(0) || !(sign * detail_at(p) > kOutlying * noise(p)))
            continue;
          at(is_taken, p) = 1;
          piece.push_back(p);
        }
      }
      add_flaw(piece, sign, detail_at);
    }
    return form_;
  }

 private:
  static constexpr std::array<Pixel, 8> kAround = {
      {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

  [[nodiscard]] float noise(Pixel p) const { return noise_(p.row / kNoiseTile, p.column / kNoiseTile); }

  /// The bin has a sample, which tells where it is.
  void add_bin(const Extreme& bin) {
    for (const Pixel step : {Pixel{0, 0}, {0, 1}, {1, 0}, {1, 1}}) {
      if (std::isfinite(at(map_.heights, bin.pixel + step))) return add({bin.pixel + step, bin.height});
    }
  }

  void add(const Extreme& extreme) {
    if (!form_) form_ = {extreme, extreme};
    if (extreme.height < form_->valley.height) form_->valley = extreme;
    if (extreme.height > form_->peak.height) form_->peak = extreme;
  }

  /// Counts connected samples that stand out on one side, if they are a dent, burr or scratch.
  template <class Detail>
  void add_flaw(std::vector<Pixel>& piece, float sign, const Detail& detail_at) {
    constexpr std::size_t kFewest = 4;  // up to three spikes may meet by chance
    if (piece.size() < kFewest) return;
    const bool is_on_rim = std::ranges::any_of(piece, [&](Pixel p) { return at(depths_, p) <= layer(rim_); });
    std::erase_if(piece, [&](Pixel p) { return is_on_rim && at(depths_, p) <= layer(kWidestRim); });
    if (piece.size() < kFewest) return;
    // Its height is the mean of the samples that noise cannot tell from the third highest: two may be spikes.
    const auto third = piece.begin() + 2;
    std::ranges::nth_element(piece, third, std::greater(), [&](Pixel p) { return sign * at(map_.heights, p); });
    const Pixel top = *third;
    const float highest = at(map_.heights, top);
    if (std::abs(detail_at(top)) < kBeyondNoise * noise(top) ||
        std::abs(highest) > highest_flaw(static_cast<double>(count_), map_.pitch))
      return;
    std::erase_if(piece, [&](Pixel p) { return std::abs(at(map_.heights, p) - highest) > kOutlying * noise(top); });
    double sum = 0;
    for (const Pixel p : piece) sum += at(map_.heights, p);
    add({top, static_cast<float>(sum / static_cast<double>(piece.size()))});
  }

  const FaceMap& map_;
  Raster<std::uint8_t> depths_;
  /// Of the face's own samples.
  std::size_t count_;
  int rim_ = kRim;
  Raster<float> noise_;
  std::optional<Form> form_;
};

}  // namespace

double highest_flaw(double samples, double pitch) { return std::sqrt(samples) * pitch / 4; }

std::optional<Form> filtered_form(const FaceMap& map, const Raster<std::uint8_t>& distances, std::span<const Gap> gaps,
                                  std::span<const Gap> holes) {
  return FormFilter(map, depths_of(distances, gaps, holes)).run();
}

}  // namespace rangeseg
