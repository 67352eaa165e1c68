#include "regions/kinds.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace rangeseg {
namespace {

constexpr float kNoLimit = std::numeric_limits<float>::infinity();

/// A general quadric fits two planes exactly, crossing or parallel, and a cone has a mirror image beyond its apex.
/// One real face shows no sign of either.
bool is_one_sheet(const Grid& grid, const Model& model, const Region& region) {
  // These have one sheet by nature, and noise at their limbs must not count against them.
  if (model.kind == Kind::sphere || model.kind == Kind::cylinder)
    return model.normal().dot(toward(grid.sensor(), model.point)) > 0;
  constexpr std::size_t kChecked = 16;
  constexpr double kFlattest = 0.2;  // Of the steepest gradient: an ellipsoid five times as long as it is wide.
  const Vector3 widening = model.curvature * model.slope * (model.frame.col(0) - model.slope * model.normal());
  double least = kNoLimit;
  double most = 0;
  int astray = 0;
  const int stride = stride_for(region.members.size(), kChecked);
  for (std::size_t k = 0; k < region.members.size(); k += stride) {
    const Vector3 point = grid.point(representative(region.members, k, stride));
    const Vector3 gradient = model.gradient(point);
    least = std::min(least, gradient.squaredNorm());
    most = std::max(most, gradient.squaredNorm());
    astray += gradient.dot(toward(grid.sensor(), point)) < 0 || widening.dot(point - model.point) < -1 ? 1 : 0;
  }
  return astray <= 1 && (model.kind != Kind::quadric || least > square(kFlattest) * most);
}

/// How much lower a region's mean square is with one surface than with another, from its pixels.
double pixel_gain(const TestLimits& tests, const Model& from, const Model& to, const Region& region) {
  std::vector<CellResidual> before = every(stride_for(region.members.size(), kEnoughCells), region.members);
  std::vector<CellResidual> after = before;
  measure(tests.cells(), Probe(from, tests.grid()), before, kNoLimit);
  measure(tests.cells(), Probe(to, tests.grid()), after, kNoLimit);
  // No cell where the rays graze may decide alone.
  const auto cap =
      static_cast<float>(4 * std::max<double>(tests.limits(region).scatter, kCellPixels * tests.price(to.kind, region) *
                                                                                tests.mode_variance(region)));
  double sum = 0;
  double pixels = 0;
  for (std::size_t k = 0; k < before.size(); ++k) {
    const auto n = static_cast<float>(count(before[k].mask));
    const auto cost = [&](const CellResidual& member) { return n * square(member.mean) + member.scatter; };
    sum += std::clamp(cost(before[k]) - cost(after[k]), -cap, cap);
    pixels += n;
  }
  return sum / pixels;
}

/// The kinds compete on chi-square plus price.
class Competition {
 public:
  Competition(const TestLimits& tests, const Region& region, Kind most, bool is_grown)
      : tests_(tests),
        region_(region),
        most_(most),
        is_grown_(is_grown),
        unit_(tests.mode_variance(region) / region.mean_weight()),
        strictness_(tests.strictness(region)) {}

  std::optional<Model> run() {
    if (const std::optional<Model> plane = region_.fitter.fit(Kind::plane))
      consider(*plane, region_.fitter.misfit(*plane));
    if (most_ == Kind::plane) return best_;
    const std::optional<Model> general = region_.fitter.fit(Kind::quadric);
    // The region's own kind does not depend on the general fit, which can fail on a long thin face.
    if (const Kind own = region_.model.kind; own != Kind::plane && own != Kind::quadric) attempt(own, region_.model);
    if (!general) return best_;
    const double misfit = region_.fitter.misfit(*general);
    if (!passes_for_flat(*general, misfit)) try_curved(*general, misfit);
    return best_;
  }

 private:
  void try_curved(const Model& general, double general_misfit) {
    // No kind fits much better than the general quadric, so most need not be tried.
    constexpr double kMuch = 5;
    floor_ = general_misfit / unit_ - kMuch;

    const Model::Bending bending = general.bending();
    const bool is_round = bending.least * bending.most > square(bending.most) / 2;
    attempt(is_round ? Kind::sphere : Kind::cylinder, general);
    attempt(is_round ? Kind::cylinder : Kind::sphere, general);
    if (best_ && best_->kind == Kind::cylinder) attempt(Kind::cone, *best_);
    attempt(Kind::cone, general);
    if (!may_win(Kind::quadric) || !is_one_sheet(tests_.grid(), general, region_)) return;
    const QuadricFitter::Fit unbiased = region_.fitter.descend(general, {.steps = 2, .negligible = unit_});
    consider(unbiased.model, unbiased.misfit);
    if (!leads(Kind::quadric)) consider(general, general_misfit);
  }

  void attempt(Kind kind, const Model& start) {
    constexpr int kSteps = 6;
    if (!may_win(kind) || leads(kind)) return;
    const QuadricFitter::Fit fit =
        region_.fitter.descend(start.as(kind), {kSteps, unit_, (score_ - price(kind)) * unit_});
    consider(fit.model, fit.misfit);
  }

  void consider(const Model& model, double misfit) {
    const double score = misfit / unit_ + price(model.kind);
    if (!tests_.allows(model.kind) || !(score < score_)) return;
    if (model.kind != Kind::plane && (passes_for_flat(model, misfit) || !is_one_sheet(tests_.grid(), model, region_)))
      return;
    // Moments weigh a point by g, which these kinds can shift to the quieter points. The pixels must bear them out.
    constexpr double kBorneOut = 0.8;
    if (best_ && best_->kind < model.kind && model.kind >= Kind::cone) {
      const double gain = pixel_gain(tests_, *best_, model, region_) / region_.mean_weight() / unit_;
      if (gain < kBorneOut * (price(model.kind) - price(best_->kind))) return;
    }
    best_ = model;
    score_ = score;
  }

  /// Whether a curve is no more than a warped sensor makes of a plane, which leads so far.
  [[nodiscard]] bool passes_for_flat(const Model& curved, double misfit) const {
    constexpr double kRoundedEdges = 1.3;  // Pixels: the root mean square sag that blur gives a narrow face.
    if (!tests_.spectrum().is_warped() || !best_ || best_->kind != Kind::plane) return false;
    const Grid& grid = tests_.grid();
    const double sag = std::sqrt(std::max(0.0, score_ * unit_ - misfit)) *
                       std::abs(toward(grid.sensor(), best_->point).dot(best_->normal()));
    return region_.turning(curved) < kFlatTurning || (is_grown_ && tests_.spectrum().is_blurred() &&
                                                      sag * grid.step < kRoundedEdges * grid.footprint(best_->point));
  }

  [[nodiscard]] double price(Kind kind) const {
    return strictness_ * tests_.thresholds().price[static_cast<int>(kind)];
  }
  [[nodiscard]] bool leads(Kind kind) const { return best_ && best_->kind == kind; }
  [[nodiscard]] bool may_win(Kind kind) const {
    return kind <= most_ && tests_.allows(kind) && floor_ + price(kind) < score_;
  }

  const TestLimits& tests_;
  const Region& region_;
  Kind most_;
  bool is_grown_;
  /// A misfit over this is chi-square.
  double unit_;
  double strictness_;
  std::optional<Model> best_;
  double score_ = kNoLimit;
  double floor_ = 0;
};

}  // namespace

std::optional<Model> choose_kind(const TestLimits& tests, const Region& region, Kind most) {
  return Competition(tests, region, most, true).run();
}

std::optional<Model> propose_kind(const TestLimits& tests, const Region& region) {
  return Competition(tests, region, Kind::quadric, false).run();
}

Model simplified(const TestLimits& tests, const Region& region, const Model& model, std::vector<CellResidual> inner) {
  constexpr int kFewestPixels = 5 * kCellPixels;
  constexpr double kClearLoss = 4;  // Chi-square.
  if (model.kind == Kind::plane || pixels_of(inner) < kFewestPixels) return model;
  Region core(tests.cells(), std::move(inner));
  core.model = model;
  core.bulge = region.bulge;
  const std::optional<Model> simpler = choose_kind(tests, core, model.kind);
  if (!simpler || simpler->kind == model.kind) return model;
  // A border that runs on strays by a few deviations. The sides of a narrow pipe, whose core is flat, stray far more.
  constexpr double kRunOn = 6;
  if (region.mean_square(*simpler) > kRunOn * region.mean_square(model)) return model;
  // A general quadric follows rounded edges too well. With those off, a face that passes for flat is flat.
  if (simpler->kind == Kind::plane && model.kind == Kind::quadric && tests.spectrum().is_warped()) return *simpler;
  // Were the model right, it would suit the core about as well as any that is fitted to it.
  const double loss = (core.mean_square(model) - core.mean_square(*simpler)) / tests.mode_variance(core);
  return loss > kClearLoss * tests.strictness(core) ? *simpler : model;
}

void reconsider(const TestLimits& tests, Region& region, std::span<const int> owner) {
  region.model = choose_kind(tests, region).value_or(region.model);
  region.chosen_at = region.pixels;
  if (region.model.kind == Kind::plane) return;
  std::vector<CellResidual> inner;
  for (const CellResidual& member : region.members) {
    const auto is_own = [&](int cell) { return owner[cell] == owner[member.cell]; };
    if (std::ranges::all_of(tests.grid().neighbours(member.cell), is_own)) inner.push_back(member);
  }
  region.model = simplified(tests, region, region.model, std::move(inner));
}

std::optional<Model> refit(const TestLimits& tests, const Region& region) {
  // The model is near already, and need only predict the next cells.
  constexpr int kSteps = 3;
  constexpr double kNegligible = 4;  // Chi-square.
  const Kind kind = region.model.kind;
  if (kind == Kind::plane) return region.fitter.fit(kind);
  if (kind != Kind::quadric) {
    return region.fitter
        .descend(region.model,
                 {.steps = kSteps, .negligible = kNegligible * tests.mode_variance(region) / region.mean_weight()})
        .model;
  }
  const std::optional<Model> quadric = region.fitter.fit(kind);
  return quadric && is_one_sheet(tests.grid(), *quadric, region) ? quadric : std::nullopt;
}

}  // namespace rangeseg
