#include "sources/image/seeds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "fit/merge_queue.hpp"
#include "regions/growth.hpp"
#include "regions/kinds.hpp"

namespace rangeseg {
namespace {

/// The variance of a block's samples about their plane: three degrees of freedom are its bend, and ten the rest.
float flatness(const Summary& summary, int block) {
  return (10 * summary.roughness[block] + 3 * summary.bend[block]) / 13;
}

/// Sows square patches of cells in rounds. Within a round the patches are of one size, so the measure of uncertainty
/// that orders them is their misfit.
class Seeder {
 public:
  Seeder(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions)
      : tests_(tests),
        cells_(tests.grid().cells),
        variance_(tests.cells().variance),
        owners_(owners),
        regions_(regions),
        grower_(tests, owners),
        first_(static_cast<int>(regions.size())),
        spent_(owners.open.size(), 0) {}

  void sow_flat_blocks() {
    const Summary& blocks = tests_.cells().noise.blocks;
    for (int row = 0; row < blocks.lattice.rows; ++row) {
      for (int column = 0; column < blocks.lattice.columns; ++column) {
        const int corner = cells_.lattice.at(row * kCellSide, column * kCellSide);
        const double misfit = flatness(blocks, blocks.lattice.at(row, column)) / variance_[corner];
        if (misfit < tests_.spectrum().between) queue_.push({misfit, corner, corner});
      }
    }
    sow_queue(kCellSide, square(kCellSide) - 2, [&](int cell) { return is_smooth(cell); });
  }

  void sow_smooth_patches(int side) {
    each_free_cell([&](int middle, int corner) {
      if (!is_smooth(middle)) return;
      int usable = 0;
      float misfit = 0;
      each_cell(corner, side, [&](int cell) {
        if (!is_free(cell) || !is_smooth(cell) || !is_level_with(middle, cell)) return;
        ++usable;
        misfit += flatness(cells_, cell) / variance_[cell];
      });
      if (usable >= square(side) - 1 && misfit >= 0)
        queue_.push({misfit / static_cast<float>(square(usable)), corner, corner});
    });
    sow_queue(side, square(side) - 1, [&](int cell) { return is_smooth(cell); });
  }

  /// Where the noise is well above the law no cell counts as smooth, but unlike at an edge all are about as rough.
  void sow_noisy_patches() {
    constexpr float kAlike = 12;
    constexpr float kNoisiest = 1000;
    each_free_cell([&](int middle, int corner) {
      if (is_smooth(middle) || !(cells_.roughness[middle] < kNoisiest * variance_[middle])) return;
      float least = std::numeric_limits<float>::infinity();
      float most = 0;
      each_cell(corner, kPatch, [&](int cell) {
        const float ratio = cells_.roughness[cell] / variance_[cell];
        least = std::min(least, ratio);
        most = std::max(most, is_free(cell) && ratio >= 0 ? ratio : kNoisiest);
      });
      if (most < std::min(kAlike * least, kNoisiest)) queue_.push({most, corner, corner});
    });
    sow_queue(kPatch, square(kPatch), [](int /*cell*/) { return true; });
  }

  void sow_leftovers() {
    // A strip under two pixels wide has this many in a cell, and in a patch. A warped sensor shows no face that thin.
    constexpr int kFewestInCell = 5;
    constexpr double kFewestInPatch = 16;
    const double fewest =
        tests_.spectrum().is_warped() ? std::min(tests_.min_pixels(), 6 * kFewestInPatch) : kFewestInPatch;
    each_free_cell([&](int middle, int corner) {
      // A smooth cell that is open all over has had its turn, unless the samples are so sparse that few faces hold
      // four.
      const bool is_tried = is_smooth(middle) && owners_.open[middle] == kWholeCell && tests_.grid().step < kCellSide;
      if (is_tried || count(owners_.open[middle]) < kFewestInCell) return;
      int pixels = 0;
      each_cell(corner, kPatch, [&](int cell) { pixels += count(owners_.open[cell]); });
      if (pixels >= fewest) queue_.push({1.0 / pixels, corner, corner});
    });
    sow_queue(kPatch, kPatch, [&](int cell) { return count(owners_.open[cell]) > 1; });
  }

  /// At a coarse step a large face may hold only one whole cell.
  void sow_single_cells() {
    each_free_cell([&](int cell, int /*corner*/) {
      if (count(owners_.open[cell]) >= kCellPixels - 2 && is_smooth(cell))
        queue_.push({flatness(cells_, cell) / variance_[cell], cell, cell});
    });
    sow_queue(1, 1, [](int /*cell*/) { return true; });
  }

  void finish() { grower_.settle(regions_, first_); }

 private:
  static constexpr int kPatch = 3;

  [[nodiscard]] bool is_free(int cell) const { return owners_.owner[cell] == kNobody && spent_[cell] == 0; }
  [[nodiscard]] bool is_smooth(int cell) const { return !std::isnan(cells_.w[cell]); }

  /// Whether the slopes of two cells, side by side or corner to corner, can account for the difference of their means.
  [[nodiscard]] bool is_level_with(int cell, int other) const {
    constexpr double kGenerous = 8;
    const double rise = (cells_.slope[cell] + cells_.slope[other]) * square(kCellSide * tests_.grid().pitch);
    return square(cells_.w[cell] - cells_.w[other]) <
           kGenerous * (rise + kGenerous * variance_[cell] * tests_.spectrum().total());
  }

  /// Calls visit(cell, the cell above and to its left).
  template <class Visit>
  void each_free_cell(const Visit& visit) {
    if (free_.empty()) {
      for (int cell = 0; cell < cells_.lattice.size(); ++cell) {
        if (owners_.open[cell] != 0 && owners_.owner[cell] == kNobody) free_.push_back(cell);
      }
    }
    std::erase_if(free_, [&](int cell) { return !is_free(cell); });
    for (const int cell : free_) visit(cell, cell - cells_.lattice.stride() - 1);
  }

  template <class Visit>
  void each_cell(int corner, int side, const Visit& visit) const {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) visit(corner + row * cells_.lattice.stride() + column);
    }
  }

  /// Sows each queued square that still has `fewest` free cells that are `usable`. The flat ones go first.
  template <class Usable>
  void sow_queue(int side, int fewest, const Usable& usable) {
    const auto attempt = [&](int corner, bool flat_only) {
      if (!is_free(corner + side / 2 * (cells_.lattice.stride() + 1))) return true;
      patch_.clear();
      each_cell(corner, side, [&](int cell) {
        if (is_free(cell) && usable(cell)) patch_.push_back({{cell, owners_.open[cell]}});
      });
      return std::ssize(patch_) < fewest || sow(flat_only);
    };
    std::vector<int> curved;
    while (const auto entry = queue_.pop()) {
      if (!attempt(entry->first, true)) curved.push_back(entry->first);
    }
    for (const int corner : curved) attempt(corner, false);
  }

  /// Grows a region from the patch. With `flat_only`, returns false and does nothing if the patch is not a plane.
  bool sow(bool flat_only) {
    constexpr double kPlainlyFlat = 1.2;  // Times the noise: no other kind need be tried.
    Region seed(tests_.cells(), patch_);
    std::optional<Model> model = choose_kind(tests_, seed, Kind::plane);
    if (model) seed.model = *model;
    if (!model || seed.mean_square(*model) > kPlainlyFlat * (tests_.noise(seed) + tests_.form(seed))) {
      if (flat_only) return false;
      model = propose_kind(tests_, seed);
    }
    for (const CellResidual& member : patch_) spent_[member.cell] = 1;
    if (!model) return true;
    seed.model = *model;
    std::optional<Region> region = grower_.grow(std::move(seed));
    // The border cells, which are not yet counted, may double a small region.
    if (!region || 2 * region->pixels < tests_.min_pixels()) return true;
    grower_.claim(*region, static_cast<int>(regions_.size()));
    regions_.push_back(std::move(*region));
    return true;
  }

  const TestLimits& tests_;
  const Summary& cells_;
  std::span<const float> variance_;
  CellOwners& owners_;
  std::vector<Region>& regions_;
  Grower grower_;
  int first_;
  MergeQueue queue_;
  /// Cells that have been in a seed: trying them again would give the same.
  std::vector<std::uint8_t> spent_;
  std::vector<int> free_;
  std::vector<CellResidual> patch_;
};

}  // namespace

void grow_from_cells(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions) {
  Seeder seeder(tests, owners, regions);
  seeder.sow_flat_blocks();
  seeder.sow_smooth_patches(3);
  seeder.sow_smooth_patches(2);
  if (tests.grid().step >= kCellSide) seeder.sow_single_cells();
  seeder.sow_noisy_patches();
  seeder.finish();
}

void grow_from_leftovers(const TestLimits& tests, CellOwners& owners, std::vector<Region>& regions) {
  Seeder seeder(tests, owners, regions);
  seeder.sow_leftovers();
  seeder.finish();
}

}  // namespace rangeseg
