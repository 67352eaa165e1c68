#include "regions/common_surface.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "regions/kind_choice.hpp"
#include "regions/torus_fit.hpp"

namespace rangeseg {
namespace {

class Pair {
 public:
  Pair(const TestLimits& tests, const Region& large, const Region& small, const std::vector<Link>& border)
      : tests_(tests), large_(large), small_(small), border_(border), joint_(large.outline(share_of(large))) {
    joint_.join(small.outline(share_of(small)));
  }

  [[nodiscard]] std::optional<Model> common_surface() const {
    if (const std::optional<Model> same = refit(tests_, joint_); same && serves(*same, same->kind)) return same;
    if (small_.model.kind == Kind::torus && large_.model.kind != Kind::torus && large_.model.kind != Kind::plane) {
      if (const Model torus = refit_torus(tests_, joint_, small_.model); serves(torus, Kind::torus)) return torus;
    }
    // No other kind fits much better than the general quadric.
    const std::optional<Model> general = joint_.fitter.guide(joint_.sampled);
    if (!general || !serves(*general, Kind::plane)) return std::nullopt;
    const std::optional<Model> chosen = choose_kind(tests_, joint_);
    return chosen && serves(*chosen, chosen->kind) ? chosen : std::nullopt;
  }

 private:
  /// How many of a part's members stand for it, so that those of both together are an even sample.
  [[nodiscard]] std::size_t share_of(const Region& part) const {
    return 1 + static_cast<std::size_t>(kEnoughCells / 2.0 * part.pixels / (large_.pixels + small_.pixels));
  }

  /// Whether one surface, of the kind `paid` for, may serve for both.
  [[nodiscard]] bool serves(const Model& model, Kind paid) const {
    // Each part is judged by its own rise, or a warped table's gain would pay for swallowing a lid.
    const auto rise = [&](const Region& part) { return part.rise(tests_.cells(), model); };
    const double large_rise = std::max(0.0, rise(large_));
    const double small_rise = rise(small_);
    if (is_homogeneous(large_rise, small_rise, paid)) return true;
    // Two faces at a crease would pass for one uneven face of a richer kind.
    if (freedom(paid) > std::max(freedom(large_.model.kind), freedom(small_.model.kind))) return false;
    return is_homogeneous(unexcused(large_, model, large_rise), unexcused(small_, model, small_rise), paid) &&
           !has_ledge(model);
  }

  /// What is left of a part's rise if the two are one uneven face. Their unevenness is measured afresh about their own
  /// surfaces, and the allowance fades as the normals turn, so one merge cannot excuse the next without end.
  [[nodiscard]] double unexcused(const Region& part, const Model& model, double rise) const {
    // A face of twice the area has about twice the unevenness, and its longest waves twice what a curve may gain.
    constexpr double kWider = 2.15;
    constexpr double kLongest = 2;
    // The worn or bevelled rim of a face is some twice this many spacings wide. What lies more deviations off
    // than the second number is a face of its own.
    constexpr double kRim = 11;
    constexpr double kDeepestRim = 18;
    const double angle = part.angle_between(tests_.cells(), model, part.model);
    // A scrap that fits nothing says little of how uneven the larger part is.
    const double most = &part == &small_ ? kNoLimit : large_.unevenness.variance + tests_.errors().total();
    const double uneven = large_.unevenness.variance + std::min(small_.unevenness.variance, most) + tests_.slow(joint_);
    const double deepest = square(kDeepestRim) * (tests_.errors().total() + uneven);
    // A torus would take the flat and the next fillet of a rounded lip for its rim.
    const bool is_rim =
        &part == &small_ && angle < kLeastShape && tests_.cells().facts.sensor && is_quadric(model.kind);
    const double rim = is_rim ? std::min(leaning(angle, kRim), deepest) : 0;
    double waves = kLongest * long_waves(angle) * uneven;
    // A wave that turns no normal moves no point. In a cloud, what is left may be the two sides of a wall.
    if (!tests_.cells().facts.sensor) waves = std::min(waves, part.mean_square_of(angle * joint_.radius()));
    return std::min(rise, std::max(0.0, rise - kWider * uneven - waves - rim));
  }

  /// The mean square by which the smaller part rises over so many spacings, if it leans by an angle.
  [[nodiscard]] double leaning(double angle, double spacings) const {
    return small_.mean_square_of(angle * spacings * tests_.cells().spacing(small_.model.point));
  }

  /// For two independent fits, twice the d^2 of Wang et al. 2002, Eq. 11, is the rise in chi-square.
  [[nodiscard]] bool is_homogeneous(double large_rise, double small_rise, Kind paid) const {
    const Thresholds& thresholds = tests_.thresholds();
    const double loss = large_rise / tests_.chance(large_) + small_rise / tests_.chance(small_);
    const double saved =
        thresholds.price(large_.model.kind) + thresholds.price(small_.model.kind) - thresholds.price(paid);
    return thresholds.homogeneity.accepts((loss - saved) / 2, freedom(Kind::plane));
  }

  /// Whether the residuals from a common surface step from one part to the other along most of the border.
  [[nodiscard]] bool has_ledge(const Model& model) const {
    constexpr std::size_t kPlaces = 16;
    std::vector<CellResidual> sides;
    for (const Link& link : sample_of(border_, kPlaces)) sides.insert(sides.end(), {{link.first}, {link.second}});
    tests_.cells().measure(model, sides, kNoLimit);
    const ErrorModel& errors = tests_.errors();
    // From one cell to the next, unevenness changes by less than half its variance, and a part that leans rises too.
    constexpr double kShortWaves = 0.4;
    const double ripple = kShortWaves * (large_.unevenness.variance + small_.unevenness.variance) +
                          leaning(small_.angle_between(tests_.cells(), model, small_.model), 1);
    std::vector<double> steps;
    for (std::size_t k = 0; k < sides.size(); k += 2) {
      const double variance = errors.mean_of(count(sides[k].mask)) + errors.mean_of(count(sides[k + 1].mask)) + ripple;
      steps.push_back((sides[k].mean - sides[k + 1].mean) / std::sqrt(variance));
    }
    return !(std::abs(quantile<double>(steps, 0.5)) < tests_.thresholds().deviations);
  }

  const TestLimits& tests_;
  const Region& large_;
  const Region& small_;
  const std::vector<Link>& border_;
  Region joint_;
};

}  // namespace

std::optional<Model> common_surface(const TestLimits& tests, const Region& large, const Region& small,
                                    const std::vector<Link>& border) {
  return Pair(tests, large, small, border).common_surface();
}

}  // namespace rangeseg
