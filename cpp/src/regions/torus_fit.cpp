#include "regions/torus_fit.hpp"

#include <algorithm>
#include <cmath>

#include "fit/normal_equations.hpp"

namespace rangeseg {
namespace {

/// The tests take a model's own point for typical of its region, and the middle of a ring is not on it.
Model held_within(const CellSource& cells, const Region& region, const Model& torus) {
  constexpr std::size_t kPlaces = 8;
  std::vector<std::pair<double, Vector3>> places;
  for (const CellResidual& member : sample_of(region.members, kPlaces)) {
    const Vector3 point = cells.point(member);
    const Vector3 way = cells.facts.sensor ? toward(*cells.facts.sensor, point) : region.model.gradient(point);
    places.emplace_back(torus.gradient(point).normalized().dot(way.normalized()), point);
  }
  const auto median = places.begin() + std::ssize(places) / 2;
  std::ranges::nth_element(places, median, {}, &std::pair<double, Vector3>::first);
  const Model held = torus.held_near(median->second).value_or(torus);
  return median->first < 0 ? held.flipped() : held;
}

/// Levenberg and Marquardt's method: a small face of a torus is nearly a sphere, which leaves the axis loose.
class Descent {
 public:
  Descent(const TestLimits& tests, const Region& region)
      : cells_(tests.cells()),
        sample_(sample_of(region.members, kEnoughCells / 2)),
        pixels_(pixels_of(sample_)),
        scale_(square(tests.thresholds().deviations) * (tests.errors().total() + tests.stray(region))),
        negligible_(kNegligible * tests.chance(region)) {}

  struct Fit {
    Model model;
    double cost;
  };

  /// It stops once the cost is not heading below `wanted`.
  Fit from(const Model& start, int steps, double wanted = kNoLimit) {
    // A step that fails is tried again with so much more damping, from just above the rounding of the sums.
    constexpr int kTries = 3;
    constexpr double kStiffer = 30;
    constexpr double kFirstDamping = 1e-6;
    // A descent may in the end gain this many times what its next step promises.
    constexpr double kOptimism = 2;
    double damping = kFirstDamping;
    Fit best = scored(start);
    for (int step = 0; step < steps; ++step) {
      Regression regression{best.model};
      cells_.add_feet(sample_, 1, regression);
      const Step diagonal = regression.products.diagonal();
      const Step pull = regression.pull.head<kMaxFreedom>();
      const double before = best.cost;
      for (int k = 0; k < kTries && best.cost == before; ++k, damping *= kStiffer) {
        regression.products.diagonal() = (1 + damping) * diagonal;
        const std::optional<Step> change = solve(regression.products, -pull, freedom(Kind::torus));
        if (!change) continue;
        const double promise = -change->dot(pull) / regression.count;
        if (promise < negligible_ || best.cost - kOptimism * promise > wanted) return best;
        if (const Fit next = scored(best.model.stepped(*change)); next.cost < before) best = next;
      }
      if (!(before - best.cost > negligible_)) break;
      damping /= square(kStiffer);
    }
    return best;
  }

  /// The cost is the mean square, but for cells that lie on something else, which count by their logarithm.
  Fit scored(const Model& model) {
    cells_.measure(model, sample_, kNoLimit);
    double sum = 0;
    for (const CellResidual& member : sample_) {
      const auto usual = static_cast<float>(scale_ * count(member.mask));
      sum += usual * std::log(1 + member.sum_of_squares() / usual);
    }
    return {model, sum / pixels_};
  }

 private:
  /// A gain in chi-square that is not worth another step.
  static constexpr double kNegligible = 2;

  const CellSource& cells_;
  std::vector<CellResidual> sample_;
  double pixels_;
  double scale_;
  double negligible_;
};

}  // namespace

Model refit_torus(const TestLimits& tests, const Region& region, const Model& start) {
  constexpr int kSteps = 4;
  return Descent(tests, region).from(held_within(tests.cells(), region, start), kSteps).model;
}

std::optional<Model> bend_into_torus(const TestLimits& tests, const Region& region, const Model& curved, double gain) {
  constexpr int kSteps = 8;
  Descent descent(tests, region);
  const double wanted = descent.scored(curved).cost - gain;
  const Descent::Fit fit = descent.from(held_within(tests.cells(), region, curved.as(Kind::torus)), kSteps, wanted);
  return fit.cost < wanted ? std::optional(fit.model) : std::nullopt;
}

}  // namespace rangeseg
