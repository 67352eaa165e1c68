#include "segment/published/dominant.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// The neighbours are ranked again each time a region has grown by this share: after every merge while it is small, and
/// so seldom later that the time stays in proportion to its size.
constexpr double kRankingGrowth = 0.1;
/// A region that has refused all its neighbours tries them again if it has grown by this share since it last did.
constexpr double kRetryGrowth = 0.01;
/// A region repeats the planarity test up to this size, about 30 x 30 pixels. The paper's patches spanned that much, in
/// images that it thinned first. On 12 x 12 pixels most curved surfaces look planar.
constexpr std::size_t kYoungSels = 48;

class Growth {
 public:
  Growth(Sels& sels, const HomogeneityTest& test) : sels_(sels), test_(test), met_by_(sels.free.size(), -1) {}

  void grow(Cluster& region, int number) {
    number_ = number;
    neighbours_.clear();
    for (const CellResidual& member : region.members) sels_.free[member.cell] = 0;
    for (const CellResidual& member : region.members) meet_neighbours(member.cell);
    for (double size = 0; static_cast<double>(region.members.size()) > (1 + kRetryGrowth) * size;) {
      size = static_cast<double>(region.members.size());
      merge_up_to(region, (1 + kRankingGrowth) * size);
      const bool is_young = region.members.size() <= kYoungSels;
      const auto again = is_young ? fit_sels(sels_, region.members) : region.primitive.reweighted(region.members);
      if (again) region.primitive = *again;
    }
  }

 private:
  void meet_neighbours(int cell) {
    for (const int side : sels_.grid.lattice().sides()) {
      if (sels_.is_free(cell + side) && std::exchange(met_by_[cell + side], number_) != number_) {
        neighbours_.push_back(cell + side);
      }
    }
  }

  /// Tries the neighbours, first the one that leaves the least uncertainty, until the region has `size` sels.
  void merge_up_to(Cluster& region, double size) {
    std::erase_if(neighbours_, [&](int cell) { return !sels_.is_free(cell); });
    // Measured from one estimate, sels that become neighbours on the way compete fairly with the others.
    const Primitive start = region.primitive;
    MergeQueue queue;
    for (std::size_t ranked = 0; static_cast<double>(region.members.size()) < size;) {
      InterruptScope::check();
      for (; ranked < neighbours_.size(); ++ranked) {
        queue.push({start.uncertainty_with(sels_.at(neighbours_[ranked])), neighbours_[ranked], neighbours_[ranked]});
      }
      const std::optional<MergeQueue::Entry> best = queue.pop();
      if (!best) return;
      try_merge(region, sels_.at(best->first));
    }
  }

  void try_merge(Cluster& region, const CellResidual& sel) {
    if (has_non_fitted_points(region.primitive, sel)) return;
    const std::optional<Primitive> merged = region.primitive.merged(sel);
    const std::optional<double> distance = merged ? region.primitive.distance(*merged) : std::nullopt;
    if (!merged || !distance || !test_.accepts(*distance, merged->compared())) return;
    region.primitive = *merged;
    region.members.push_back(sel);
    sels_.free[sel.cell] = 0;
    meet_neighbours(sel.cell);
  }

  /// The second criterion of Section 5.
  [[nodiscard]] bool has_non_fitted_points(const Primitive& primitive, const Piece& sel) const {
    const Model model = primitive.model();
    std::array<double, kCellPixels> all = {};
    std::size_t size = 0;
    each_point(sels_.grid, sel, [&](int /*pixel*/, const Vector3& p) { all[size++] = squared_distance(model, p); });
    const std::span<double> squares(all.data(), size);
    if (!std::ranges::all_of(squares, [](double value) { return std::isfinite(value); })) return true;
    // A sel that lies wholly off the surface has a large median and would pass, so the noise bounds the median.
    const double limit = sels_.method.misfit_ratio * std::min(quantile(squares, 0.5), sels_.noise[sel.cell]);
    const auto non_fitted = std::ranges::count_if(squares, [&](double value) { return value > limit; });
    return static_cast<double>(non_fitted) > sels_.method.misfit_share * static_cast<double>(size);
  }

  Sels& sels_;
  const HomogeneityTest& test_;
  /// The last region that had each sel for a neighbour.
  std::vector<int> met_by_;
  int number_ = 0;
  std::vector<int> neighbours_;
};

}  // namespace

std::vector<Cluster> grow_dominant_regions(Sels& sels, std::span<const PatchSeed> seeds, const HomogeneityTest& test) {
  std::vector<Cluster> regions;
  Growth growth(sels, test);
  SeedQueue queue(sels, seeds);
  while (std::optional<Cluster> region = queue.next()) {
    growth.grow(*region, static_cast<int>(regions.size()));
    regions.push_back(std::move(*region));
  }
  return regions;
}

}  // namespace rangeseg
