#include "fit/final_fit.hpp"

#include <cmath>
#include <stdexcept>
#include <string>

#include "fit/regression.hpp"
#include "rangeseg/interrupt.hpp"
#include "shapes/conversion.hpp"

namespace rangeseg {
namespace {

/// The fit to the moments is already within a few standard deviations, where Gauss-Newton needs two.
constexpr int kSteps = 4;

/// With no sensor to face, a curved surface is seen from outside and a plane from (0, 0, 0).
Model facing_out(const Model& model) {
  const Model::Bending bending = model.bending();
  const double outward = model.kind == Kind::plane ? -model.normal().dot(model.point) : bending.least + bending.most;
  return outward < 0 ? model.flipped() : model;
}

}  // namespace

Surface final_fit(const QuadricFitter& fitter, Kind kind, std::span<const Vec3> points,
                  std::span<const double> weights) {
  const auto unfixed = [&] {
    return std::invalid_argument("These points do not fix a " + std::string(name(kind)) + ". It needs more than " +
                                 std::to_string(freedom(kind)) + " that lie on no simpler shape.");
  };
  const std::optional<Model> start = fitter.fit(kind);
  if (!start) throw unfixed();
  Estimate estimate = {fitter.sensor() ? *start : facing_out(*start), StepMatrix::Zero()};
  Surface surface;
  for (int step = 0; step < kSteps; ++step) {
    InterruptScope::check();
    Regression regression{estimate.model};
    double squares = 0;
    for (std::size_t k = 0; k < points.size(); ++k) {
      const std::optional<Foot> foot = foot_on(estimate.model, fitter.sensor(), to_vector(points[k]));
      if (!foot || weights[k] == 0) continue;
      regression.add(*foot, weights[k]);
      squares += square(estimate.model.gradient(foot->point).normalized().dot(to_vector(points[k]) - foot->point));
    }
    const std::optional<Estimate> next = regression.solve();
    if (!next || regression.count <= freedom(kind)) throw unfixed();
    estimate = {next->model, next->covariance * regression.chi_square / (regression.count - freedom(kind))};
    surface.pixels = static_cast<std::size_t>(regression.count);
    surface.rms = std::sqrt(squares / regression.count);
  }
  surface.shape = shape_of(estimate);
  return surface;
}

}  // namespace rangeseg
