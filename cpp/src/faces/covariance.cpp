#include "faces/covariance.hpp"

#include <algorithm>
#include <cmath>

namespace rangeseg {
namespace {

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

/// The change of the parameters when every point moves along the noise by one deviation.
Step unit_offset(const Sensor& sensor, const Region& face, const Regression& regression,
                 const StepMatrix& independent) {
  const Model& model = regression.model;
  const Vector3 shift = (sensor ? toward(*sensor, model.point) : model.normal()) / std::sqrt(face.mean_weight());
  if (!is_quadric(model.kind)) return shifted_torus(model, shift);
  const Terms change =
      expanded_terms(Matrix<3>::Zero(), 2 * model.form * shift, model.normal().dot(shift), Vector3::Zero());
  const Terms pull = regression.feet.matrix().lazyProduct(change);
  return independent.lazyProduct(model.jacobian(model.point).transpose().lazyProduct(pull).eval());
}

}  // namespace

StepMatrix covariance_of(const TestLimits& tests, const Region& face, const Regression& regression,
                         const StepMatrix& independent) {
  // A face's border was drawn from the same points, which counts for this much more noise in simulated scans.
  const double kBorder = face.model.kind == Kind::plane ? 1.1 : 1.3;
  const ErrorModel& errors = tests.errors();
  // On a large face even a slight unevenness outweighs the noise, so it must be beyond doubt.
  const double uneven = tests.slow(face) + tests.unevenness(face, tests.thresholds().deviations).variance;
  const double unread = std::max(0.0, 1 / regression.count - 1 / face.pixels);
  const double noise = errors.power / face.pixels + kCellPixels * errors.between * unread;
  const double lines = errors.lines[0] / face.lines(0) + errors.lines[1] / face.lines(1);
  const double each =
      kBorder * noise_level(errors, regression, uneven) * noise + lines + uneven / kSlowModes + errors.rounding;
  const Step offset = unit_offset(tests.cells().facts.sensor, face, regression, independent);
  return regression.count * each * independent + errors.offset_of(face.pixels) * offset * offset.transpose();
}

}  // namespace rangeseg
