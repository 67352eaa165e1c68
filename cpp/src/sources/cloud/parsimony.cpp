#include "sources/cloud/parsimony.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/threads.hpp"
#include "regions/kind_choice.hpp"
#include "sources/cloud/rival.hpp"
#include "sources/cloud/shares.hpp"

namespace rangeseg {
namespace {

/// A sample of a region's points, with the chi-square that each would have on a neighbour.
class Alternatives {
 public:
  Alternatives(const TestLimits& tests, const CloudCells& cells, const Regions& regions,
               const std::vector<Rival>& rivals, const std::vector<Shares>& shares, int number)
      : tests_(tests),
        cells_(cells),
        region_(regions[number]),
        own_(rivals[number]),
        sample_(sample_of(region_.members, kEnoughCells / 2)),
        scale_(region_.pixels / pixels_of(sample_)) {
    for (const CellResidual& member : sample_) {
      Costs larger = Costs::Constant(own_.limit / own_.variance);
      Costs any = larger;
      for (const int other : regions_round(cells, shares, member.cell)) {
        if (other == number) continue;
        any = any.min(costs(rivals[other], member.cell));
        if (other < number) larger = larger.min(costs(rivals[other], member.cell));
      }
      on_larger_.push_back(larger);
      // Sharp points that a neighbour fits too lie on the edge, and the surface must pass through them.
      on_any_.push_back(cells.samples().is_sharp(member.cell) ? Costs::Constant(own_.limit / own_.variance) : any);
    }
  }

  [[nodiscard]] bool is_redundant() const {
    // A region that took only the points which it fits best gains this much a point over the true surface.
    constexpr double kByChoice = 0.7;
    const double gain = sum([&](std::size_t k) -> Costs { return on_larger_[k] - costs(own_, sample_[k].cell); });
    const Thresholds& thresholds = tests_.thresholds();
    return gain - kByChoice * region_.pixels <
           thresholds.limit(freedom(Kind::plane)) + thresholds.price(region_.model.kind);
  }

  /// The simplest kind that serves about as well as the region's own.
  [[nodiscard]] Model simplest() const {
    // What a richer kind gains a point by taking the noise of a border for shape.
    constexpr double kAtBorders = 0.06;
    const Thresholds& thresholds = tests_.thresholds();
    Model best = region_.model;
    const double at_borders = kAtBorders * region_.pixels * contested_share();
    double least = cost(own_) + at_borders + thresholds.price(best.kind);
    for (const Kind kind : {Kind::plane, Kind::cylinder, Kind::cone}) {
      // A narrow ring is likelier a chamfer than a slice of a ball, so here a cone need only pay its price.
      const bool is_simpler = freedom(kind) < freedom(region_.model.kind);
      const bool is_rival = is_simpler || (kind == Kind::cone && region_.model.kind == Kind::sphere);
      if (!is_rival || !tests_.allows(kind)) continue;
      std::optional<Model> model = is_simpler ? fitted(region_.model.as(kind)) : std::nullopt;
      if (!model && kind == Kind::cone) {
        if (const std::optional<Model> ball = region_.fitter.fit(Kind::sphere))
          model = fitted(tangent_cone(*ball, region_));
      }
      if (!model) continue;
      if (const double score = cost(as_own(*model)) + thresholds.price(kind) + (is_simpler ? 0 : at_borders);
          score < least) {
        best = facing_as(cells_, *model, region_.model, model->point);
        least = score;
      }
    }
    return best;
  }

 private:
  /// The chi-square from which a point is clearly off a surface.
  static constexpr float kClearlyOff = 6;
  /// The most that one point counts, so that two strays do not pay for a richer kind.
  static constexpr float kStray = 9;

  [[nodiscard]] Costs costs(const Rival& rival, int cell) const {
    Tile squares;
    cells_.squares(rival.model, cell, 0, 0, squares);
    return lanes(squares).min(rival.limit) / rival.variance;
  }

  [[nodiscard]] Rival as_own(const Model& model) const {
    Rival rival = own_;
    rival.model = FloatModel(model);
    return rival;
  }

  /// Over the whole region.
  template <class Values>
  [[nodiscard]] double sum(const Values& values_at) const {
    double total = 0;
    for (std::size_t k = 0; k < sample_.size(); ++k) {
      const Costs values = values_at(k);
      each_lane(sample_[k].mask, [&](int lane) { total += values[lane]; });
    }
    return total * scale_;
  }

  [[nodiscard]] double cost(const Rival& rival) const {
    return sum([&](std::size_t k) -> Costs { return on_any_[k].min(costs(rival, sample_[k].cell)).min(kStray); });
  }

  [[nodiscard]] double contested_share() const {
    return 3 * sum([&](std::size_t k) -> Costs { return (on_any_[k] < kClearlyOff).cast<float>(); }) / region_.pixels;
  }

  /// Fitted to the points that no neighbour could have, and then to those that it wins.
  [[nodiscard]] std::optional<Model> fitted(const Model& start) const {
    constexpr int kRounds = 3;
    constexpr int kSteps = 5;
    constexpr double kHopeless = 3;  // Times the region's own variance.
    const Kind kind = start.kind;
    std::optional<Model> model;
    for (int round = 0; round < kRounds; ++round) {
      std::vector<CellResidual> won;
      for (std::size_t k = 0; k < sample_.size(); ++k) {
        const Costs bid = model ? costs(as_own(*model), sample_[k].cell) : Costs::Constant(kClearlyOff);
        Mask mask = 0;
        each_lane(sample_[k].mask, [&](int lane) { mask |= bid[lane] < on_any_[k][lane] ? 1U << lane : 0; });
        if (mask != 0) won.push_back({{sample_[k].cell, mask}});
      }
      if (pixels_of(won) <= freedom(kind)) return std::nullopt;
      const Region part(cells_, std::move(won));
      model = kind == Kind::plane ? part.fitter.fit(kind) : part.fitter.refine(model.value_or(start), kSteps);
      if (!model || !(part.mean_square(*model) < kHopeless * own_.variance) || !is_one_sheet(cells_, *model, part))
        return std::nullopt;
    }
    return model;
  }

  const TestLimits& tests_;
  const CloudCells& cells_;
  const Region& region_;
  const Rival& own_;
  std::vector<CellResidual> sample_;
  double scale_;
  std::vector<Costs> on_larger_;
  std::vector<Costs> on_any_;
};

}  // namespace

Regions simplified(const TestLimits& tests, const CloudCells& cells, Regions regions) {
  const std::vector<Rival> rivals = rivals_of(tests, regions);
  const std::vector<Shares> shares = shares_of(cells, regions);
  parallel_for(tests.threads(), static_cast<int>(regions.size()), [&](int number) {
    const Alternatives alternatives(tests, cells, regions, rivals, shares, number);
    if (alternatives.is_redundant()) {
      regions[number].members.clear();
    } else if (regions[number].model.kind != Kind::plane) {
      regions[number].model = alternatives.simplest();
    }
  });
  return tidied(std::move(regions));
}

}  // namespace rangeseg
