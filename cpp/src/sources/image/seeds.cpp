#include "sources/image/seeds.hpp"

#include <algorithm>
#include <cmath>

#include "base/threads.hpp"

namespace rangeseg {
namespace {

/// Enough to outweigh handing the task out.
constexpr int kCellsPerSearch = 1024;

/// The variance of a block's samples about their plane: three degrees of freedom are its bend, and ten the rest.
float flatness(const Summary& summary, int block) {
  return (10 * summary.roughness[block] + 3 * summary.bend[block]) / 13;
}

/// Square patches, each named by the cell at or just past its middle. They are of one size, so the measure of
/// uncertainty that orders them is their misfit.
class Squares : public SeedRound {
 public:
  /// A patch needs `fewest` cells that are usable.
  Squares(const Samples& samples, int side, int fewest)
      : grid_(samples.grid), noise_(samples.noise), side_(side), fewest_(fewest) {}

  bool gather(int middle, std::span<const Mask> free, std::vector<CellResidual>& patch) const final {
    if (free[middle] == 0) return false;
    each_cell(middle, [&](int cell) {
      if (is_usable(cell, free[cell])) patch.push_back({{cell, free[cell]}});
    });
    return std::ssize(patch) >= fewest_;
  }

 protected:
  [[nodiscard]] virtual bool is_usable(int cell, Mask free) const { return free != 0 && noise_.is_smooth(cell); }

  template <class Visit>
  void each_cell(int middle, const Visit& visit) const {
    const int stride = grid_.lattice().stride();
    const int corner = middle - side_ / 2 * (stride + 1);
    for (int row = 0; row < side_; ++row) {
      for (int column = 0; column < side_; ++column) visit(corner + row * stride + column);
    }
  }

  const Grid& grid_;
  const ImageNoise& noise_;
  int side_;
  int fewest_;
};

/// The blocks of 4 x 4 cells whose means are flat.
class FlatBlocks final : public Squares {
 public:
  explicit FlatBlocks(const Samples& samples) : Squares(samples, kCellSide, kCellPixels - 2) {}

  [[nodiscard]] std::vector<Seed> find(std::span<const Mask> /*free*/, int /*threads*/) const override {
    std::vector<Seed> seeds;
    const Summary& blocks = noise_.blocks;
    for (int row = 0; row < blocks.lattice.rows; ++row) {
      for (int column = 0; column < blocks.lattice.columns; ++column) {
        const int middle = grid_.middle_of_block(row, column);
        const double misfit = flatness(blocks, blocks.lattice.at(row, column)) / noise_.variance[middle];
        if (misfit < noise_.errors.between) seeds.push_back({misfit, middle});
      }
    }
    return seeds;
  }
};

/// Smooth cells with no jump between them, of which one may be missing.
class SmoothPatches final : public Squares {
 public:
  SmoothPatches(const Samples& samples, int side) : Squares(samples, side, std::max(1, square(side) - 1)) {}

  [[nodiscard]] std::vector<Seed> find(std::span<const Mask> free, int threads) const override {
    return parallel_collect<Seed>(threads, static_cast<int>(free.size()), kCellsPerSearch,
                                  [&](int middle, std::vector<Seed>& seeds) {
                                    if (!is_usable(middle, free[middle])) return;
                                    int usable = 0;
                                    int pixels = 0;
                                    float misfit = 0;
                                    each_cell(middle, [&](int cell) {
                                      if (!is_usable(cell, free[cell]) || !is_level_with(middle, cell)) return;
                                      ++usable;
                                      pixels += count(free[cell]);
                                      misfit += flatness(grid_.cells, cell) / noise_.variance[cell];
                                    });
                                    if (usable >= fewest_ && pixels >= kCellPixels - 2 && misfit >= 0)
                                      seeds.push_back({misfit / static_cast<float>(square(usable)), middle});
                                  });
  }

 private:
  /// Whether the slopes of two cells, side by side or corner to corner, can account for the difference of their means.
  [[nodiscard]] bool is_level_with(int cell, int other) const {
    constexpr double kGenerous = 8;
    const Summary& cells = grid_.cells;
    const double rise = (cells.slope[cell] + cells.slope[other]) * square(kCellSide * grid_.pitch);
    return square(cells.w[cell] - cells.w[other]) <
           kGenerous * (rise + kGenerous * noise_.variance[cell] * noise_.errors.total());
  }
};

/// Whatever is free in 3 x 3 cells, the most first.
class Leftovers final : public Squares {
 public:
  explicit Leftovers(const Samples& samples) : Squares(samples, 3, 3) {}

  [[nodiscard]] std::vector<Seed> find(std::span<const Mask> free, int threads) const override {
    // A strip under two pixels wide has this many in a cell, and in a patch.
    constexpr int kFewestInCell = 5;
    constexpr int kFewestInPatch = 24;
    return parallel_collect<Seed>(threads, static_cast<int>(free.size()), kCellsPerSearch,
                                  [&](int middle, std::vector<Seed>& seeds) {
                                    if (count(free[middle]) < kFewestInCell) return;
                                    int pixels = 0;
                                    each_cell(middle, [&](int cell) { pixels += count(free[cell]); });
                                    if (pixels >= kFewestInPatch) seeds.push_back({1.0 / pixels, middle});
                                  });
  }

 private:
  [[nodiscard]] bool is_usable(int /*cell*/, Mask free) const override { return count(free) > 1; }
};

}  // namespace

SeedRounds cell_seeds(const Samples& samples) {
  SeedRounds rounds;
  rounds.push_back(std::make_unique<FlatBlocks>(samples));
  rounds.push_back(std::make_unique<SmoothPatches>(samples, 3));
  // Where even every second pixel is blurred into the next, a smaller patch would fit on a rounded edge.
  if (samples.grid.step != 2 || !samples.noise.errors.is_blurred())
    rounds.push_back(std::make_unique<SmoothPatches>(samples, 2));
  // Among sparse samples a large face may hold only one whole cell, and on a lidar's 16 rings only one row of them.
  const Lattice& lattice = samples.grid.lattice();
  if (samples.grid.step >= kCellSide || std::min(lattice.rows, lattice.columns) <= kCellSide)
    rounds.push_back(std::make_unique<SmoothPatches>(samples, 1));
  return rounds;
}

SeedRounds leftover_seeds(const Samples& samples) {
  SeedRounds rounds;
  rounds.push_back(std::make_unique<Leftovers>(samples));
  return rounds;
}

}  // namespace rangeseg
