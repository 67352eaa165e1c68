#include "faces/covariance.hpp"

#include <algorithm>
#include <cmath>

#include "faces/shared_error.hpp"

namespace rangeseg {
namespace {

// Both were fitted to repeated simulated scans. Neither matters for a plane.
/// A curved face's border was drawn from the same points, which counts as this much more white noise.
constexpr double kBorder = 0.3;
/// Blur shares less of a point's error within a face the narrower that is, and least along its rim, where the
/// parameters of a curve are decided. The power halves in a curved face so many blurs wide.
constexpr double kRim = 36;

/// On a large face even a slight unevenness outweighs the noise, so it must be beyond doubt. It must also be shared by
/// cells some way apart, or it is only noise that the model has underrated.
double unevenness_of(const TestLimits& tests, const Region& face) {
  std::vector<CellResidual> sample = sample_of(face.members, kEnoughCells);
  tests.cells().measure(face.model, sample, kNoLimit);
  const double seen = tests.unevenness(face, sample, tests.thresholds().deviations).variance;
  if (seen == 0 || face.members.size() < 2 * kEnoughCells) return seen;
  const SharedVariance shared = shared_variance(tests, face, kEnoughCells);
  return shared.value > 2 * shared.doubt ? seen : 0;
}

/// The face's noise over the model's, from its residuals.
double noise_level(const ErrorModel& errors, const Regression& regression, double uneven) {
  // The model counts as so many independent points.
  constexpr double kPriorPoints = 30;
  const double independent = regression.count / errors.correlation();
  const double own = std::max(0.0, regression.chi_square / regression.count - uneven) / errors.total();
  const double level = (own * independent + kPriorPoints) / (independent + kPriorPoints);
  // A fit takes up most of the error that neighbours share, so residuals cannot show that to be lower than usual.
  return std::max(level, 1 - 1 / errors.correlation());
}

/// What rounding leaves in each parameter. It averages out over the steps that a face crosses.
double rounding_of(const CellSource& cells, const Region& face) {
  constexpr double kHalfway = 3;
  const ErrorModel& errors = cells.facts.errors;
  if (errors.rounded == 0) return errors.precision;
  const double shape = std::max(0.0, cells.spread(face.members) - kHalfway * errors.total());
  const double steps = std::sqrt((shape + errors.total()) / errors.rounded);
  return errors.undithered(kHalfway) / (1 + shape / errors.rounded) + errors.stored / steps + errors.precision;
}

/// The step that moves a torus by a small `shift`.
Step shifted_torus(const Model& torus, const Vector3& shift) {
  Model moved = torus;
  moved.point += shift;
  moved = moved.held_near(torus.point).value_or(moved);
  const Matrix<3> turn = torus.frame.transpose() * moved.frame;
  const Vector3 bend = moved.frame.transpose() * moved.bend - torus.frame.transpose() * torus.bend;
  Step step;
  step << torus.normal().dot(moved.point - torus.point), turn(0, 2), turn(1, 2), 0, turn(1, 0), bend.tail<2>(), 0, 0;
  return step;
}

/// The change of the parameters when every point moves by a small `shift`.
Step shifted(const Vector3& shift, const Regression& regression, const StepMatrix& independent) {
  const Model& model = regression.model;
  if (!is_quadric(model.kind)) return shifted_torus(model, shift);
  const Terms change =
      expanded_terms(Matrix<3>::Zero(), 2 * model.form * shift, model.normal().dot(shift), Vector3::Zero());
  const Terms pull = regression.feet.matrix().lazyProduct(change);
  return independent.lazyProduct(model.jacobian(model.point).transpose().lazyProduct(pull).eval());
}

/// What a unit of the error that moves a face as a whole adds to its covariance.
StepMatrix unit_drift(const CellSource& cells, const Region& face, const Regression& regression,
                      const StepMatrix& independent) {
  const Model& model = regression.model;
  const double unit = 1 / std::sqrt(face.mean_weight());
  const auto along = [&](const Vector3& way) -> StepMatrix {
    const Step step = shifted(unit * way, regression, independent);
    return step * step.transpose();
  };
  if (cells.facts.sensor) return along(toward(*cells.facts.sensor, model.point));
  // Several views move a face every way and swell it. They bend it the more, the more of the scan it is.
  Step swelling = unit * Step::Unit(Model::kShift);
  if (model.kind != Kind::plane && model.kind != Kind::quadric)
    swelling[Model::kCurvature] = -unit * square(model.curvature);
  const double share = std::sqrt(face.pixels / kCellPixels / cells.size());
  return (along(Vector3::UnitX()) + along(Vector3::UnitY()) + along(Vector3::UnitZ()) +
          swelling * swelling.transpose()) /
             2 +
         share * regression.count * independent;
}

}  // namespace

StepMatrix covariance_of(const TestLimits& tests, const Region& face, const Regression& regression,
                         const StepMatrix& independent) {
  const bool is_flat = face.model.kind == Kind::plane;
  const double border = is_flat ? 0 : kBorder;
  const ErrorModel& errors = tests.errors();
  const double uneven = tests.slow(face) + unevenness_of(tests, face);
  const double unread = std::max(0.0, 1 / regression.count - 1 / face.pixels);
  const double narrow = is_flat ? 0 : kRim * errors.blur / std::sqrt(face.pixels);
  const double power = std::max(1.0, errors.power / (1 + narrow));
  const double noise = power / face.pixels + kCellPixels * errors.between * unread;
  const double lines = errors.lines[0] / face.lines(0) + errors.lines[1] / face.lines(1);
  const double each = (1 + border / errors.correlation()) * noise_level(errors, regression, uneven) * noise + lines +
                      uneven / kSlowModes + rounding_of(tests.cells(), face);
  // What the rim spares the other parameters stays in the face's mean.
  const double whole = errors.offset_of(face.pixels) + (errors.power - power) / face.pixels;
  return regression.count * each * independent + whole * unit_drift(tests.cells(), face, regression, independent);
}

}  // namespace rangeseg
