#include "segment/seeds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "fit/merge_queue.hpp"
#include "segment/tune.hpp"

namespace rangeseg {
namespace {

class Seeder {
 public:
  Seeder(const Judge& judge, Territory& territory, std::vector<Region>& regions)
      : judge_(judge),
        grid_(judge.grid()),
        territory_(territory),
        regions_(regions),
        grower_(judge, territory),
        first_(regions.size()),
        spent_(territory.open.size(), 0) {}

  [[nodiscard]] bool is_free(int cell) const { return territory_.owner[cell] == kNobody && spent_[cell] == 0; }

  /// The free cells that `usable` accepts in the square whose top left cell is `corner`.
  template <class Usable>
  [[nodiscard]] std::vector<Member> patch(int corner, int side, const Usable& usable) const {
    std::vector<Member> members;
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) {
        const int cell = corner + row * grid_.lattice().stride() + column;
        if (is_free(cell) && usable(cell)) members.push_back({{cell, territory_.open[cell]}});
      }
    }
    return members;
  }

  /// Grows a region from a patch. With `flat_only`, returns false and does nothing if the patch is not a plane.
  bool sow(std::vector<Member> members, bool flat_only) {
    Region seed(judge_.cells(), std::move(members));
    // Most seeds are plainly flat, and need no other kind tried.
    std::optional<Model> model = judge_.choose(seed, Kind::plane);
    if (!model || seed.mean_square(*model) > TUNE(SEEDFLAT, 1.2) * (judge_.noise(seed) + judge_.form(seed))) {
      if (flat_only) return false;
      model = judge_.choose(seed);
    }
    for (const Member& member : seed.members) spent_[member.cell] = 1;
    if (!model) return true;
    seed.model = *model;
    const int cell = seed.members[0].cell;
    std::optional<Region> region = grower_.grow(std::move(seed));
    DEBUG("seed at %d %d kind %d -> #%zu kind %d px %g\n", grid_.lattice().column(cell) * 4, grid_.lattice().row(cell) * 4, int(model->kind), regions_.size(), region ? int(region->model.kind) : -1, region ? region->pixels : 0);
    // The border cells, which are not yet counted, may double a small region.
    if (!region || 2 * region->pixels < judge_.min_pixels()) return true;
    grower_.claim(*region, static_cast<int>(regions_.size()));
    regions_.push_back(std::move(*region));
    return true;
  }

  /// Sows each queued square that is still free, but for `spare` cells. Flat ones go first.
  template <class Usable>
  void sow_all(MergeQueue& queue, int side, int spare, const Usable& usable) {
    std::vector<int> curved;
    const auto attempt = [&](int corner, bool flat_only) {
      if (!is_free(corner + side / 2 * (grid_.lattice().stride() + 1))) return true;
      std::vector<Member> members = patch(corner, side, usable);
      return std::ssize(members) < side * side - spare || sow(std::move(members), flat_only);
    };
    while (const auto entry = queue.pop()) {
      if (!attempt(entry->first, TUNE(FLATFIRST, 1))) curved.push_back(entry->first);
    }
    for (const int corner : curved) attempt(corner, false);
  }

  void finish() { grower_.settle(regions_, first_); }

 private:
  const Judge& judge_;
  const Grid& grid_;
  Territory& territory_;
  std::vector<Region>& regions_;
  Grower grower_;
  std::size_t first_;
  /// Cells that have been in a seed: trying them again would give the same.
  std::vector<std::uint8_t> spent_;
};

}  // namespace

void grow_from_cells(const Judge& judge, const Noise& noise, Territory& territory, std::vector<Region>& regions) {
  const Summary& cells = judge.grid().cells;
  const Lattice& lattice = cells.lattice;
  const auto is_smooth = [&](int cell) { return !std::isnan(cells.w[cell]); };
  Seeder seeder(judge, territory, regions);
  MergeQueue queue;

  // A patch's measure of uncertainty is the variance of its plane: its misfit, over a size that a round keeps fixed.
  const Summary& blocks = noise.blocks;
  for (int row = 0; row < blocks.lattice.rows; ++row) {
    for (int column = 0; column < blocks.lattice.columns; ++column) {
      const int block = blocks.lattice.at(row, column);
      const int corner = lattice.at(row * kCellSide, column * kCellSide);
      const double misfit = (10 * blocks.roughness[block] + 3 * blocks.bend[block]) / (13 * noise.variance[corner]);
      if (misfit < TUNE(BLOCKFLAT, 1) * noise.spectrum.between) queue.push({misfit, corner, corner});
    }
  }
  seeder.sow_all(queue, kCellSide, 2, is_smooth);

  // The later rounds look only at what is left. Each square is named by its top left cell, and must hold its middle one.
  std::vector<int> left;
  for (int cell = 0; cell < lattice.size(); ++cell) {
    if (territory.owner[cell] == kNobody && !std::isnan(cells.roughness[cell])) left.push_back(cell);
  }
  const auto each_cell = [&](int corner, int side, const auto& visit) {
    for (int row = 0; row < side; ++row) {
      for (int column = 0; column < side; ++column) visit(corner + row * lattice.stride() + column);
    }
  };
  for (const int side : {3, 2}) {
    std::erase_if(left, [&](int cell) { return !seeder.is_free(cell); });
    for (const int middle : left) {
      if (!is_smooth(middle)) continue;
      const int corner = middle - lattice.stride() - 1;
      int usable = 0;
      float misfit = 0;
      each_cell(corner, side, [&](int cell) {
        if (!seeder.is_free(cell) || !is_smooth(cell)) return;
        ++usable;
        misfit += (10 * cells.roughness[cell] + 3 * cells.bend[cell]) / noise.variance[cell];
      });
      if (usable >= side * side - 1 && misfit >= 0) queue.push({misfit / static_cast<float>(square(usable)), corner, corner});
    }
    seeder.sow_all(queue, side, 1, is_smooth);
  }

  // Where the noise is well above the law no cell counts as smooth, but unlike at an edge all are about as rough.
  constexpr int kSide = 3;
  constexpr float kAlike = 12;
  constexpr float kNoisiest = 1000;
  for (const int middle : left) {
    if (!seeder.is_free(middle) || is_smooth(middle) || middle % 2 != 0) continue;
    const int corner = middle - lattice.stride() - 1;
    float least = std::numeric_limits<float>::infinity();
    float most = 0;
    each_cell(corner, kSide, [&](int cell) {
      const float ratio = cells.roughness[cell] / noise.variance[cell];
      least = std::min(least, ratio);
      most = std::max(most, seeder.is_free(cell) && ratio >= 0 ? ratio : kNoisiest);
    });
    if (most < std::min(kAlike * least, kNoisiest)) queue.push({most, corner, corner});
  }
  seeder.sow_all(queue, kSide, 0, [](int /*cell*/) { return true; });
  seeder.finish();
}

void grow_from_leftovers(const Judge& judge, Territory& territory, std::vector<Region>& regions) {
  constexpr int kSide = 3;
  const int kFewestInSeed = TUNE(LSEED, 16);
  const Lattice& lattice = judge.grid().lattice();
  const auto is_usable = [&](int cell) { return count(territory.open[cell]) >= TUNE(FEWEST, 2); };
  Seeder seeder(judge, territory, regions);
  MergeQueue queue;
  for (int cell = lattice.at(0, 0); cell <= lattice.at(lattice.rows - 1, lattice.columns - 1); ++cell) {
    if (territory.open[cell] == 0 || count(territory.open[cell]) < TUNE(LCELL, 5)) continue;
    const int corner = cell - lattice.stride() - 1;
    int pixels = 0;
    for (int k = 0; k < kSide * kSide; ++k) pixels += count(territory.open[corner + k / kSide * lattice.stride() + k % kSide]);
    if (pixels >= std::clamp<double>(judge.min_pixels() * judge.spectrum().is_warped(), kFewestInSeed, 96)) queue.push({1.0 / pixels, corner, corner});
  }
  seeder.sow_all(queue, kSide, 6, is_usable);
  seeder.finish();
}

}  // namespace rangeseg
