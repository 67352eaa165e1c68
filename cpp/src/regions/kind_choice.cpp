#include "regions/kind_choice.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/statistics.hpp"
#include "regions/torus_fit.hpp"
#include "shapes/parameters.hpp"
#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

/// Whether a quadric's normals differ by far more than its curvature accounts for, as those of two planes do. With no
/// sensor, nothing else tells the two sides of a wall from one face.
bool is_folded(const CellSource& cells, const Model& model, const Region& region) {
  constexpr std::size_t kChecked = 16;
  constexpr double kLeastShare = 0.5;  // A sphere has 1.4, and a cylinder at least 1.
  Vector3 normals = Vector3::Zero();
  std::vector<double> curvatures;
  for (const CellResidual& member : sample_of(region.members, kChecked)) {
    const Vector3 gradient = model.gradient(cells.point(member));
    if (!std::isnormal(gradient.squaredNorm())) return true;
    const Matrix<3> along = unit_form(gradient.normalized());
    normals += gradient.normalized();
    curvatures.push_back(2 * (along * model.form * along).norm() / gradient.norm());
  }
  const double spread = 1 - (normals / static_cast<double>(curvatures.size())).squaredNorm();
  return square(quantile<double>(curvatures, 0.5) * region.radius()) < square(kLeastShare) * spread;
}

Model polished(const TestLimits& tests, const Region& region, const Model& model) {
  if (model.kind == Kind::plane) return model;
  if (model.kind == Kind::torus) return refit_torus(tests, region, model);
  Regression regression{model};
  tests.cells().add_feet(region.members, stride_for(region.members.size(), kEnoughCells), regression);
  const std::optional<Estimate> estimate = regression.solve();
  // The two measures differ only in their weights, so a step that doubles the other has diverged.
  return estimate && region.fitter.misfit(estimate->model) < 2 * region.fitter.misfit(model) ? estimate->model : model;
}

/// A surface for a region. What the points say of it is worked out when it is first asked for.
class Entrant {
 public:
  /// A torus has no misfit.
  Entrant(const TestLimits& tests, const Region& region, const Model& surface, double own_misfit = 0)
      : model(surface), misfit(own_misfit), tests_(&tests), region_(&region) {}

  /// Of a sample of the members.
  std::span<const CellResidual> residuals() {
    if (residuals_.empty()) {
      residuals_ = sample_of(region_->members, kEnoughCells);
      tests_->cells().measure(model, residuals_, kNoLimit);
    }
    return residuals_;
  }
  Unevenness unevenness() {
    if (!unevenness_) unevenness_ = tests_->unevenness(*region_, residuals());
    return *unevenness_;
  }

  Model model;
  double misfit;

 private:
  const TestLimits* tests_;
  const Region* region_;
  std::vector<CellResidual> residuals_;
  std::optional<Unevenness> unevenness_;
};

/// The kinds compete on chi-square plus price, from the region's sums. One that would take the lead from a simpler kind
/// must then bear that out on the points.
class Competition {
 public:
  Competition(const TestLimits& tests, const Region& region, KindSet barred, bool is_grown)
      : tests_(tests),
        region_(region),
        barred_(barred),
        is_grown_(is_grown),
        chance_(tests.chance(region)),
        unit_(chance_ / region.mean_weight()) {}

  std::optional<Entrant> run() {
    if (const std::optional<Model> plane = region_.fitter.fit(Kind::plane))
      consider(*plane, region_.fitter.misfit(*plane));
    const std::optional<Model> general = region_.fitter.guide(region_.sampled);
    const double general_misfit = general ? region_.fitter.misfit(*general) : 0;
    // No kind fits much better than the general quadric, so most need not be tried.
    if (best_ && general && region_.model.kind == Kind::plane &&
        is_hopeless(*best_, *general, general_misfit, price(Kind::cylinder)))
      return std::move(best_);
    constexpr double kMuch = 5;
    for (const Kind kind : {Kind::cylinder, Kind::sphere, Kind::cone}) {
      // A start from the region's own surface does not depend on the general fit, which can fail on a long thin face.
      floor_ = 0;
      if (kind == region_.model.kind || region_.model.kind == Kind::torus) attempt(kind, region_.model);
      if (!general) continue;
      floor_ = general_misfit / unit_ - kMuch;
      if (best_ && !leads(Kind::plane) && contains(kind, best_->model.kind)) attempt(kind, best_->model);
      attempt(kind, *general);
    }
    if (general && may_win(Kind::quadric) && !is_fillet(*general, general_misfit) &&
        is_one_sheet(tests_.cells(), *general, region_)) {
      const MomentFitter::Fit unbiased = region_.fitter.descend(*general, {.steps = 2, .negligible = unit_});
      consider(unbiased.model, unbiased.misfit);
      if (!leads(Kind::quadric)) consider(*general, general_misfit);
    }
    // A growing torus would follow the edges that the sensor has rounded.
    if (is_allowed(Kind::torus) && (is_grown_ || !tests_.rounds_edges())) attempt_torus(general, general_misfit);
    return std::move(best_);
  }

 private:
  /// Whether the face is a narrow cylinder. A general quadric would follow it on to the faces that it touches.
  [[nodiscard]] bool is_fillet(const Model& general, double general_misfit) const {
    // A strip some 10 points wide holds this share of the cells that it crosses.
    constexpr double kNarrow = 0.78;
    // A quadric that leaves more than this many times the noise lies on a free form.
    constexpr double kExact = 2.5;
    if (!leads(Kind::cylinder)) return false;
    // A strip that bows along its length is part of a torus.
    const double bow = region_.mean_square_of(general.bending().least * square(region_.radius()) / 2);
    return general_misfit * region_.mean_weight() + bow < kExact * tests_.errors().total() &&
           pixels_of(region_.members) < kNarrow * kCellPixels * static_cast<double>(region_.members.size());
  }

  /// A torus has no misfit from the sums, so it meets the leader on the points alone.
  void attempt_torus(const std::optional<Model>& general, double general_misfit) {
    const bool is_own = region_.model.kind == Kind::torus;
    std::optional<Model> model;
    if (is_own) {
      model = refit_torus(tests_, region_, region_.model);
    } else if (!best_ && general) {
      model = bend_into_torus(tests_, region_, *general, -kNoLimit);
    } else if (best_ && may_hide_torus(*best_, general_misfit)) {
      model = bend_into_torus(tests_, region_, best_->model, least_gain_of_torus(best_->model));
    }
    if (!model) return;
    Entrant torus(tests_, region_, *model);
    if (!best_ || prevails(torus, *best_, is_own)) best_ = std::move(torus);
  }

  /// The mean square by which a torus must beat a leader, however even the face is.
  [[nodiscard]] double least_gain_of_torus(const Model& leader) const {
    const double rounded = leader.kind == Kind::quadric ? 0 : tests_.rounded_edges(region_);
    return (price(Kind::torus) - price(leader.kind)) * chance_ + rounded;
  }

  /// Whether a leader is a general quadric, which fits any small part of a torus. Or else whether it leaves more than
  /// noise, of which the general quadric would gain as much as a torus must.
  [[nodiscard]] bool may_hide_torus(Entrant& leader, double general_misfit) const {
    const Kind kind = leader.model.kind;
    if (kind == Kind::plane || kind == Kind::quadric) return kind == Kind::quadric;
    if ((leader.misfit - general_misfit) * region_.mean_weight() < least_gain_of_torus(leader.model)) return false;
    return leader.misfit * region_.mean_weight() > kPlainly * (tests_.errors().total() + tests_.slow(region_)) ||
           leader.unevenness().variance > 0;
  }

  /// Of a torus and a general quadric neither contains the other, so the region's own stays unless it is beaten.
  [[nodiscard]] bool prevails(Entrant& torus, const Entrant& leader, bool is_own) const {
    // Where rays graze, a fit from the sums is looser than one by regression.
    Entrant rival(tests_, region_, polished(tests_, region_, leader.model));
    if (is_own && rival.model.kind == Kind::quadric) return !beats(torus, rival, leader.misfit);
    return beats(rival, torus, leader.misfit);
  }

  void attempt(Kind kind, const Model& start) {
    constexpr int kSteps = 6;
    if (!may_win(kind) || leads(kind)) return;
    const MomentFitter::Fit fit =
        region_.fitter.descend(start.as(kind), {kSteps, unit_, (score_ - price(kind)) * unit_});
    consider(fit.model, fit.misfit);
  }

  void consider(const Model& model, double misfit) {
    const double score = misfit / unit_ + price(model.kind);
    if (!is_allowed(model.kind) || !(score < score_) || !is_one_sheet(tests_.cells(), model, region_)) return;
    Entrant entrant(tests_, region_, model, misfit);
    if (best_ && (is_grown_ || !has_radius(model.kind)) &&
        (is_hopeless(*best_, model, misfit, price(model.kind) - price(best_->model.kind)) ||
         !beats(*best_, entrant, best_->misfit)))
      return;
    best_ = std::move(entrant);
    score_ = score;
  }

  /// Whether the sums show a gain so far short of what even a face with no unevenness needs, that the points need not
  /// be asked.
  [[nodiscard]] bool is_hopeless(const Entrant& leader, const Model& richer, double misfit, double added_price) const {
    constexpr double kFarShort = 2;
    if (!is_grown_) return false;
    const double owed = owed_to_unevenness(leader.model, region_.rough_angle(leader.model, richer), added_price, {});
    return kFarShort * (leader.misfit - misfit) * region_.mean_weight() < added_price * chance_ + owed;
  }

  /// The sums weigh a point by the gradient, which a cone or quadric can shift to the quieter points. The points' own
  /// residuals do not, and they also show how uneven the face is. `misfit` is that of the best quadric so far.
  [[nodiscard]] bool beats(Entrant& leader, Entrant& richer, double misfit) const {
    const double added = price(richer.model.kind) - price(leader.model.kind);
    const bool is_uneven = is_grown_ && leader.model.kind != Kind::quadric;
    double needed = added * chance_;
    if (is_uneven) {
      const double angle = region_.angle_between(tests_.cells(), leader.model, richer.model);
      needed += owed_to_unevenness(leader.model, angle, added, richer.unevenness());
    }
    // No cell where the rays graze may decide alone.
    const auto cap = static_cast<float>(
        4 * kCellPixels * std::max({3 * tests_.errors().total(), needed, misfit * region_.mean_weight()}));
    const std::span<const CellResidual> before = leader.residuals();
    const std::span<const CellResidual> after = richer.residuals();
    double gain = 0;
    for (std::size_t k = 0; k < after.size(); ++k)
      gain += std::min(std::max(before[k].sum_of_squares() - after[k].sum_of_squares(), -cap), cap);
    return gain > needed * pixels_of(after);
  }

  /// How much of a richer kind's gain the face's unevenness about that, and its rounded edges, may account for. It
  /// turns the normals by `angle`.
  [[nodiscard]] double owed_to_unevenness(const Model& leader, double angle, double added_price,
                                          const Unevenness& own) const {
    // A sphere costs no more than a cylinder, but on a strip that could be either, a cylinder is the likelier.
    constexpr double kLeastPrice = 5;
    // A clear bend is likelier shape than the step from one curved kind to the next, so unevenness counts for less.
    constexpr double kFromPlane = 0.7;
    const double stray = own.variance + own.doubt + tests_.slow(region_);
    const double waves = (leader.kind == Kind::plane ? kFromPlane : 1) * own.variance + long_waves(angle) * stray;
    // Rounded edges turn few of a face's normals.
    const double rounded = tests_.rounded_edges(region_) * std::min(1.0, square(kLeastShape / angle));
    return std::max(added_price, kLeastPrice) * waves / kWaves + rounded;
  }

  [[nodiscard]] double price(Kind kind) const { return tests_.thresholds().price(kind); }
  [[nodiscard]] bool leads(Kind kind) const { return best_ && best_->model.kind == kind; }
  [[nodiscard]] bool is_allowed(Kind kind) const { return tests_.allows(kind) && !barred_.has(kind); }
  [[nodiscard]] bool may_win(Kind kind) const { return is_allowed(kind) && floor_ + price(kind) < score_; }

  const TestLimits& tests_;
  const Region& region_;
  KindSet barred_;
  bool is_grown_;
  double chance_;
  /// A misfit over this is chi-square.
  double unit_;
  std::optional<Entrant> best_;
  double score_ = kNoLimit;
  double floor_ = 0;
};

/// A winner's surface, with the side that the region had.
std::optional<Model> surface_of(const TestLimits& tests, const Region& region, const std::optional<Entrant>& winner) {
  if (!winner) return std::nullopt;
  return facing_as(tests.cells(), winner->model, region.model, region.fitter.origin());
}

}  // namespace

bool is_one_sheet(const CellSource& cells, const Model& model, const Region& region) {
  const auto faces_sensor = [&](const Vector3& gradient, const Vector3& point) {
    return !cells.facts.sensor || gradient.dot(toward(*cells.facts.sensor, point)) > 0;
  };
  // Kinds with one radius have one sheet by nature, and noise at their limbs must not count against them.
  if (model.kind == Kind::plane || has_radius(model.kind)) return faces_sensor(model.normal(), model.point);
  if (!cells.facts.sensor && is_quadric(model.kind) && is_folded(cells, model, region)) return false;
  constexpr std::size_t kChecked = 16;
  constexpr double kFlattest = 0.2;  // Of the steepest gradient: an ellipsoid five times as long as it is wide.
  double least = kNoLimit;
  double most = 0;
  int astray = 0;
  for (const CellResidual& member : sample_of(region.members, kChecked)) {
    const Vector3 point = cells.point(member);
    const Vector3 gradient = model.gradient(point);
    least = std::min(least, gradient.squaredNorm());
    most = std::max(most, gradient.squaredNorm());
    astray += faces_sensor(gradient, point) && model.is_on_own_sheet(point) ? 0 : 1;
  }
  return astray <= 1 && (model.kind != Kind::quadric || least > square(kFlattest) * most);
}

Model tangent_cone(const Model& ball, const Region& region) {
  const Model sphere = ball.held_near(region.fitter.origin()).value_or(ball);
  const Vector3 axis = principal_axes(region.fitter.moments().scatter()).second.col(0);
  const Vector3 ruling = away_from_axis(axis, sphere.normal());
  return Model::simple(Kind::cone, sphere.point, sphere.normal(), ruling, sphere.curvature,
                       -axis.dot(sphere.normal()) / axis.dot(ruling));
}

std::optional<Model> choose_kind(const TestLimits& tests, const Region& region, KindSet barred) {
  return surface_of(tests, region, Competition(tests, region, barred, true).run());
}

std::optional<Model> propose_kind(const TestLimits& tests, const Region& region) {
  return surface_of(tests, region, Competition(tests, region, {}, false).run());
}

void reconsider(const TestLimits& tests, Region& region) {
  std::optional<Entrant> winner = Competition(tests, region, {}, true).run();
  region.unevenness = winner ? winner->unevenness() : Entrant(tests, region, region.model).unevenness();
  region.model = surface_of(tests, region, winner).value_or(region.model);
  region.chosen_at = pixels_of(region.members);
}

std::optional<Model> refit(const TestLimits& tests, const Region& region) {
  // The model is near already, and need only predict the next cells.
  constexpr int kSteps = 3;
  constexpr double kNegligible = 4;  // Chi-square.
  const Kind kind = region.model.kind;
  const auto facing_as_before = [&](const std::optional<Model>& fresh) {
    return fresh ? std::optional(facing_as(tests.cells(), *fresh, region.model, fresh->point)) : fresh;
  };
  if (kind == Kind::plane) return facing_as_before(region.fitter.fit(kind));
  if (kind == Kind::torus) return refit_torus(tests, region, region.model);
  if (kind != Kind::quadric) {
    const double negligible = kNegligible * tests.chance(region) / region.mean_weight();
    return region.fitter.descend(region.model, {.steps = kSteps, .negligible = negligible}).model;
  }
  const std::optional<Model> quadric = region.fitter.guide(region.sampled);
  return quadric && is_one_sheet(tests.cells(), *quadric, region) ? facing_as_before(quadric) : std::nullopt;
}

void polish(const TestLimits& tests, Region& region) { region.model = polished(tests, region, region.model); }

}  // namespace rangeseg
