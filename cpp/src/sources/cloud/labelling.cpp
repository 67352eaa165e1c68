#include "sources/cloud/labelling.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/threads.hpp"
#include "sources/cloud/rival.hpp"

namespace rangeseg {
namespace {

/// One round of labelling. Each cell reads only the round before, so cells may go in any order.
class Round {
 public:
  Round(const TestLimits& tests, const CloudCells& cells, const std::vector<Rival>& rivals,
        const std::vector<Shares>& before, bool votes)
      : cells_(cells),
        rivals_(rivals),
        before_(before),
        votes_(votes),
        variance_(static_cast<float>(tests.errors().total())),
        limit_(static_cast<float>(square(tests.thresholds().deviations)) * variance_) {}

  [[nodiscard]] Shares label(int cell) const {
    const FewRegions regions = contenders(cell);
    const Shares& own = before_[cell];
    if (regions.size() == 0 || (regions.size() == 1 && own.held() == cells_.facts.usable[cell])) return own;

    std::array<Tile, FewRegions::kMost> costs;
    std::array<Mask, FewRegions::kMost> fitting;
    Mask once = 0;
    Mask twice = 0;
    for (std::size_t k = 0; k < regions.size(); ++k) {
      fitting[k] = cells_.squares(rivals_[regions[k]].model, cell, offset(regions[k], cell), limit_, costs[k]);
      twice |= once & fitting[k];
      once |= fitting[k];
    }
    if (twice != 0) {
      for (std::size_t k = 0; k < regions.size(); ++k) {
        const Rival& rival = rivals_[regions[k]];
        lanes(costs[k]) = lanes(costs[k]) / (2 * variance_);
        // A point on the edge between two faces goes to the smaller, which needs it more.
        if (cells_.samples().is_sharp(cell)) lanes(costs[k]) += rival.log_size;
      }
      if (votes_) add_votes(cell, regions, twice, fitting, costs);
      each_lane(twice, [&](int lane) { settle(lane, regions.size(), costs, fitting); });
    }
    Shares shares;
    shares.contested = twice;
    for (std::size_t k = 0; k < regions.size(); ++k) shares.add(regions[k], fitting[k]);
    return shares;
  }

 private:
  /// Any surface fits a thread of points where it cuts another, so a region spreads only from a good share of a cell.
  [[nodiscard]] FewRegions contenders(int cell) const {
    if (cells_.samples().is_sharp(cell)) return regions_round(cells_, before_, cell);
    FewRegions regions;
    for (int k = 0; k < before_[cell].size; ++k) regions.add(before_[cell].regions[k]);
    for (const int other : cells_.neighbours(cell)) {
      const Shares& shares = before_[other];
      for (int k = 0; k < shares.size; ++k) {
        if (shares.masks[k] == cells_.facts.usable[other] ||
            3 * count(shares.masks[k]) > count(cells_.facts.usable[other]))
          regions.add(shares.regions[k]);
      }
    }
    return regions;
  }

  /// How far an uneven region lies from its surface at a cell, by its fullest piece there. Were the limits widened
  /// instead, it would take what lies beside it, and grow more uneven still.
  [[nodiscard]] float offset(int region, int cell) const {
    constexpr float kSlight = 0.1F;  // Of the noise's variance.
    constexpr float kFurthest = 3;   // Deviations of its unevenness.
    const Rival& rival = rivals_[region];
    if (rival.stray < kSlight * variance_) return 0;
    CellResidual fullest = {{cell, 0}};
    const auto look = [&](int place) {
      if (const Mask mask = before_[place].held_by(region); count(mask) > count(fullest.mask))
        fullest = {{place, mask}};
    };
    look(cell);
    if (2 * count(fullest.mask) < kCellPixels) std::ranges::for_each(cells_.neighbours(cell), look);
    cells_.measure(*rival.source, {&fullest, 1}, kNoLimit);
    const auto followed =
        static_cast<float>(rival.stray / (rival.stray + cells_.facts.errors.mean_of(count(fullest.mask))));
    const float most = kFurthest * std::sqrt(rival.stray);
    const std::vector<float>& sigma = cells_.samples().sigma;
    return std::clamp(followed * fullest.mean, -most, most) * sigma[fullest.cell] / sigma[cell];
  }

  /// Lowers the cost of each region that contests a point by its share of the points round that.
  void add_votes(int cell, const FewRegions& regions, Mask contested, std::span<const Mask> fitting,
                 std::span<Tile> costs) const {
    // A point follows all of its neighbours unless it lies 2.8 deviations nearer to another surface.
    constexpr float kWeight = 4;
    constexpr float kReach = 2.8F;  // Spacings.
    const std::vector<Cell>& points = cells_.tree().cells;
    // Sharp points go to any face that has a point of its own beside them, so that none runs on along an edge.
    constexpr float kBeside = 1.6F;
    constexpr float kOutOfReach = 20;
    const bool is_sharp = cells_.samples().is_sharp(cell);
    const float reach = (is_sharp ? kBeside : kReach) * cells_.samples().graph.spacing[cell];
    std::array<Tile, FewRegions::kMost> support;
    Costs total = Costs::Constant(1);
    for (std::size_t k = 0; k < regions.size(); ++k) {
      support[k] = {};
      if ((fitting[k] & contested) == 0) continue;
      const auto add = [&](int other) {
        const Mask voters = before_[other].held_by(regions[k]) & ~(is_sharp ? before_[other].contested : 0);
        if (voters != 0) add_nearness(points[cell], points[other], voters, reach, support[k]);
      };
      add(cell);
      std::ranges::for_each(cells_.neighbours(cell), add);
      total += lanes(support[k]);
    }
    for (std::size_t k = 0; k < regions.size(); ++k) {
      lanes(costs[k]) -= is_sharp ? Costs(kOutOfReach * (lanes(support[k]) > 0).cast<float>())
                                  : Costs(kWeight * lanes(support[k]) / total);
    }
  }

  /// Leaves a point to the cheapest region that fits it.
  static void settle(int lane, std::size_t regions, std::span<const Tile> costs, std::span<Mask> fitting) {
    const auto bit = static_cast<Mask>(1U << lane);
    std::size_t best = 0;
    float least = kNoLimit;
    for (std::size_t k = 0; k < regions; ++k) {
      const float cost = (fitting[k] & bit) != 0 ? costs[k].values[lane] : kNoLimit;
      best = cost < least ? k : best;
      least = std::min(least, cost);
      fitting[k] &= ~bit;
    }
    fitting[best] |= bit;
  }

  const CloudCells& cells_;
  const std::vector<Rival>& rivals_;
  const std::vector<Shares>& before_;
  bool votes_;
  float variance_;
  float limit_;
};

}  // namespace

std::vector<Shares> label_points(const TestLimits& tests, const CloudCells& cells, const Regions& regions) {
  const std::vector<Rival> rivals = rivals_of(tests, regions);
  std::vector<Shares> before = shares_of(cells, regions);
  std::vector<Shares> after(before.size());
  // The votes start from what the residuals alone say, so that no region keeps a border for having come first.
  for (const bool votes : {false, true, true}) {
    const Round round(tests, cells, rivals, before, votes);
    parallel_chunks(tests.threads(), cells.size(), CellGraph::kChunk, [&](int begin, int end) {
      for (int cell = begin; cell < end; ++cell) after[cell] = round.label(cell);
    });
    std::swap(before, after);
  }
  return before;
}

}  // namespace rangeseg
