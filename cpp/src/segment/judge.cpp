#include "segment/judge.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/chi_square.hpp"
#include "segment/tune.hpp"

namespace rangeseg {
namespace {

/// Samples that a surface needs at the least: two cells, or four pixels for each parameter of a quadric.
constexpr double kFewestSamples = 2 * kCellPixels;

}  // namespace

Thresholds::Thresholds(double level) : significance(level), homogeneity(HomogeneityTest::at_level(level)) {
  const auto limit = [&](int freedom) { return 2 * homogeneity.threshold(freedom) * TUNE(PRICE, 1); };
  deviations = std::sqrt(2 * homogeneity.threshold(1));
  // Each kind is tested against the one that it contains.
  price = {0, limit(1), limit(2), limit(2) + limit(1), limit(2) + limit(1) + limit(3)};
}

Judge::Judge(const Cells& cells, const Spectrum& spectrum, const Thresholds& thresholds, const Options& options)
    : cells_(cells),
      spectrum_(spectrum),
      thresholds_(thresholds),
      kinds_(options.kinds),
      min_pixels_(std::max({kFewestSamples, static_cast<double>(options.min_pixels) / square(cells.grid.step), spectrum.is_warped() ? TUNE(MININD, 12) * spectrum.power / spectrum.total() : 0})),
      tolerance_(options.form_tolerance / cells.grid.placement.scale),
      scatter_limit_((kCellPixels - 1) * spectrum.within *
                     variance_ratio_limit(thresholds.deviations, spectrum.within_freedom)) {}

double Judge::form(const Region& region) const {
  double form = spectrum_.form(region.pixels * square(grid().step)) + region.bulge;
  if (tolerance_ > 0) {
    // The tolerance is across the surface, and residuals are along the ray.
    const Vector3 way = toward(*region.fitter.sensor(), region.model.point);
    const double along = tolerance_ / std::max(std::abs(way.dot(region.model.normal())), way.norm() / 4);
    form += square(along / 2) * region.fitter.moments().weight() / region.pixels;
  }
  return form;
}

Limits Judge::limits(const Region& region) const {
  const double level = region.level();
  const double between = level * spectrum_.between;
  const double slow = form(region);
  // A young region predicts the next cell less well than it knows its own.
  const double doubt = 1 + TUNE(YOUNG, 2) * freedom(region.model.kind) * kCellPixels / region.pixels;
  const double k = thresholds_.deviations;
  const double pixel = level * spectrum_.within + between;
  return {.scatter = static_cast<float>(scatter_limit_ * level * TUNE(SCAT, 0.9)),
          .mean = static_cast<float>(k * TUNE(MEAN, 1) * std::sqrt(between * doubt + TUNE(FORMK, 3) * slow)),
          .step = static_cast<float>(k * TUNE(STEP, 1) * std::sqrt(between * (doubt + 1) + (tolerance_ > 0 ? slow / 4 : 0))),
          .pixel = static_cast<float>(k * (spectrum_.is_warped() ? TUNE(PIXELW, 1.5) : 1) * std::sqrt(pixel + (tolerance_ > 0 ? slow / 4 : 0))),
          .shared = static_cast<float>(slow / (slow + between))};
}

double Judge::mode_variance(const Region& region) const {
  const double unread = std::max(0.0, 1 / region.sampled - 1 / region.pixels);
  const double noise = spectrum_.power / region.pixels + kCellPixels * spectrum_.between * unread;
  return region.level() * noise + form(region) * TUNE(FORMV, 0.25) + region.excess * TUNE(EXCV, 0.1) + spectrum_.bias;
}

double Judge::strictness(const Region& region) const {
  const double resolution = square(grid().pitch) * region.fitter.moments().weight() / mode_variance(region);
  return std::clamp((std::log(resolution) - TUNE(OCC0, 7.3)) / TUNE(OCC1, 5.5), double(TUNE(OCCMIN, 0.4)), 2.0);
}

void Judge::review(Region& region, int stride) const {
  std::vector<Member> sample;
  for (std::size_t k = 0; stride > 1 && k < region.members.size(); k += stride) sample.push_back(region.members[k]);
  const std::span<Member> members = stride > 1 ? sample : region.members;
  measure(cells_, Probe(region.model, grid()), members, std::numeric_limits<float>::infinity());
  const double level = region.level();
  const double cap = square(limits(region).mean);
  double seen = 0;
  double expected = 0;
  double pixels = 0;
  for (const Member& member : members) {
    const int n = count(member.mask);
    seen += n * std::min<double>(square(member.mean), cap * kCellPixels / n);
    expected += level * (n * spectrum_.between + spectrum_.within * (kCellPixels - n) / kCellPixels);
    pixels += n;
  }
  // Only what stands clear of chance counts.
  const double independent = std::min(static_cast<double>(members.size()), region.pixels * spectrum_.between / spectrum_.power);
  region.excess = std::max(0.0, (seen - expected * (1 + 2 * std::sqrt(2 / independent))) / pixels - form(region));
}

bool Judge::is_one_sheet(const Model& model, const Region& region) const {
  constexpr std::size_t kChecked = 24;
  constexpr double kFlattest = 0.2;  // Of the steepest gradient: an ellipsoid five times as long as it is wide.
  double least = std::numeric_limits<double>::infinity();
  double most = 0;
  int backward = 0;
  const int stride = stride_for(region.members.size(), kChecked);
  for (std::size_t k = 0; k < region.members.size(); k += stride) {
    const Vector3 point = grid().point(region.members[k]);
    const Vector3 gradient = model.gradient(point);
    least = std::min(least, gradient.squaredNorm());
    most = std::max(most, gradient.squaredNorm());
    backward += gradient.dot(toward(*region.fitter.sensor(), point)) < 0 ? 1 : 0;
  }
  return backward <= 1 && (model.kind != Kind::quadric || least > square(kFlattest) * most);
}

double Judge::gain(const Model& from, const Model& to, const Region& region) const {
  const int stride = stride_for(region.members.size(), kEnoughCells);
  std::vector<Member> before;
  for (std::size_t k = 0; k < region.members.size(); k += stride) before.push_back(region.members[k]);
  std::vector<Member> after = before;
  measure(cells_, Probe(from, grid()), before, std::numeric_limits<float>::infinity());
  measure(cells_, Probe(to, grid()), after, std::numeric_limits<float>::infinity());
  const float cap = TUNE(GAINCAP, 4) * limits(region).scatter;
  double sum = 0;
  double pixels = 0;
  for (std::size_t k = 0; k < before.size(); ++k) {
    const auto n = static_cast<float>(count(before[k].mask));
    const auto cost = [&](const Member& member) { return n * square(member.mean) + member.scatter; };
    sum += std::clamp(cost(before[k]) - cost(after[k]), -cap, cap);
    pixels += n;
  }
  return sum / pixels;
}

std::optional<Model> Judge::refit(const Region& region) const {
  constexpr int kSteps = 3;  // The model is near already.
  const Kind kind = region.model.kind;
  if (kind == Kind::plane) return region.fitter.fit(kind);
  if (kind != Kind::quadric) return region.fitter.descend(region.model, {kSteps, TUNE(NEGL1, 4) * mode_variance(region) / region.mean_weight()}).model;
  const std::optional<Model> quadric = region.fitter.fit(kind);
  return quadric && is_one_sheet(*quadric, region) ? quadric : std::nullopt;
}

std::optional<Model> Judge::choose(const Region& region, Kind most) const {
  // Misfits in this unit are chi-square.
  const double unit = mode_variance(region) / region.mean_weight();
  const double strict = strictness(region);
  const auto price = [&](Kind kind) { return strict * thresholds_.price[static_cast<int>(kind)]; };
  std::optional<Model> best;
  double best_score = std::numeric_limits<double>::infinity();
  // A warped sensor bends a plane by a few degrees, and rounds its edges off by a pixel or so.
  const auto passes_for_flat = [&](const Model& curved, double misfit) {
    if (!spectrum_.is_warped()) return false;
    const Vector3 way = toward(*grid().sensor(), best->point);
    const double sag = std::sqrt(std::max(0.0, best_score * unit - misfit)) * std::abs(way.dot(best->normal()));
    const double pixel = grid().pitch / grid().step * (grid().central ? way.norm() : 1);
    return region.turning(curved) < TUNE(TURN, 0.1) || (spectrum_.is_blurred() && sag < TUNE(SAG, 1.3) * pixel);
  };
  const auto consider = [&](const Model& model, double misfit) {
    const double score = misfit / unit + price(model.kind);
    if (!allows(model.kind) || !(score < best_score)) return;
    if (model.kind != Kind::plane && !is_one_sheet(model, region)) return;
    if (best && best->kind == Kind::plane && passes_for_flat(model, misfit)) return;
    // Moments weigh a point by g, which these kinds can shift to the quieter points. The pixels must bear them out.
    const bool may_cheat = best && best->kind < model.kind && model.kind >= Kind::cone;
    if (may_cheat && gain(*best, model, region) / mode_variance(region) < TUNE(CONFIRM, 0.8) * (price(model.kind) - price(best->kind))) return;
    best = model;
    best_score = score;
  };
  if (const std::optional<Model> plane = region.fitter.fit(Kind::plane)) consider(*plane, region.fitter.misfit(*plane));
  if (most == Kind::plane) return best;
  const std::optional<Model> general = region.fitter.fit(Kind::quadric);
  if (!general) return best;

  // No kind fits much better than the general quadric, so most need not be tried.
  const double general_misfit = region.fitter.misfit(*general);
  if (best && passes_for_flat(*general, general_misfit)) return best;
  const double floor = general_misfit / unit - TUNE(SLACK, 5);
  const auto may_win = [&](Kind kind) { return kind <= most && allows(kind) && floor + price(kind) < best_score; };
  const auto attempt = [&](Kind kind, const Model& start) {
    if (!may_win(kind) || (best && best->kind == kind)) return;
    const auto [model, misfit] = region.fitter.descend(start.as(kind), {static_cast<int>(TUNE(STEPS, 6)), TUNE(NEGL, 1) * unit, (best_score - price(kind)) * unit});
    consider(model, misfit);
  };
  if (region.model.kind != Kind::plane && region.model.kind != Kind::quadric) attempt(region.model.kind, region.model);
  if (!may_win(Kind::sphere) && !may_win(Kind::cylinder) && !may_win(Kind::cone) && !may_win(Kind::quadric)) return best;
  const auto [least, greatest, ruling] = general->bending();
  const bool is_round = least * greatest > square(greatest) / 2;
  attempt(is_round ? Kind::sphere : Kind::cylinder, *general);
  attempt(is_round ? Kind::cylinder : Kind::sphere, *general);
  if (best && best->kind == Kind::cylinder) attempt(Kind::cone, *best);
  attempt(Kind::cone, *general);
  if (may_win(Kind::quadric) && is_one_sheet(*general, region)) {
    const auto [model, misfit] = region.fitter.descend(*general, {2, unit});
    consider(model, misfit);
    if (!best || best->kind != Kind::quadric) consider(*general, general_misfit);
  }
  return best;
}

std::optional<Model> Judge::simplify(const Model& model, const Region& core) const {
  const std::optional<Model> simpler = choose(core, model.kind);
  if (!simpler || simpler->kind == model.kind) return std::nullopt;
  // Were the model right, it would suit the core about as well as any that is fitted to it.
  const double loss = (core.mean_square(model) - core.mean_square(*simpler)) / mode_variance(core);
  return loss > TUNE(CORE, 3) * strictness(core) ? simpler : std::nullopt;
}

}  // namespace rangeseg
