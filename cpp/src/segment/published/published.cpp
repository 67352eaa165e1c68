#include "segment/published/published.hpp"

#include <cmath>
#include <stdexcept>
#include <utility>

#include "fit/batched_regression.hpp"
#include "segment/published/dominant.hpp"
#include "segment/published/histogram.hpp"
#include "segment/published/refinement.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

bool allows(const Options& options, Kind kind) { return options.kinds.at(static_cast<int>(kind)); }

const PublishedMethod& method_of(const Options& options) {
  if (!options.published) throw std::logic_error("The published method was not asked for.");
  validate(*options.published);
  if (!options.noise.empty() || options.form_tolerance > 0) {
    throw std::invalid_argument(
        "The published method estimates each region's noise, and takes no noise or form_tolerance. Set its own "
        "thresholds instead.");
  }
  if (!allows(options, Kind::plane) && !allows(options, Kind::quadric)) {
    throw std::invalid_argument("The published method finds planes and quadrics, so kinds must allow one of those.");
  }
  return *options.published;
}

/// A planar region stays planar. A quadric one takes the planarity test again, since a flat face fixes no quadric.
std::optional<Primitive> refit(const Grid& grid, const PublishedMethod& method, Kind kind,
                               std::span<const CellResidual> members) {
  double noise = 0;
  int sels = 0;
  for (const CellResidual& member : members) {
    if (kind == Kind::plane || count(member.mask) < kFewestInSel) continue;
    noise += local_noise(grid, member);
    ++sels;
  }
  return sels > 0 ? Primitive::fit(grid, method, members, noise / sels) : Primitive::fit(grid, kind, members);
}

}  // namespace

PublishedRegions find_published_regions(const Grid& grid, const Options& options) {
  const PublishedMethod& method = method_of(options);
  PublishedRegions found;
  found.outliers = find_outliers(grid, method, options.threads);
  Sels sels(grid, method, found.outliers);
  const std::vector<PatchSeed> seeds = find_seeds(sels, options.threads);
  found.histogram = distance_histogram(sels, seeds, options.threads);
  const auto test = HomogeneityTest::at_threshold(found.histogram.threshold);
  std::vector<Cluster> regions = grow_dominant_regions(sels, seeds, test);
  found.refined = refine_points(grid, method, regions);
  for (Cluster& region : regions) {
    found.models.push_back(region.primitive.model());
    found.dominant.push_back(std::move(region.members));
  }
  return found;
}

std::optional<Surface> refit_published(const Grid& grid, const Options& options, const Model& model,
                                       std::span<const CellResidual> members) {
  const std::optional<Primitive> primitive = refit(grid, method_of(options), model.kind, members);
  if (!primitive) return std::nullopt;
  Model fitted = primitive->model();
  if (!allows(options, fitted.kind)) return std::nullopt;
  const Vector3 to_sensor = grid.central ? Vector3(-fitted.point) : Vector3::UnitZ();
  if (fitted.normal().dot(to_sensor) < 0) fitted = fitted.flipped();

  // Eq. 2 and 6 once more, now in the parameters that a shape reports. The regression's own step is not taken.
  BatchedRegression batches(fitted);
  for (const CellResidual& member : members) {
    each_point(grid, member, [&](int /*pixel*/, const Vector3& point) {
      if (const std::optional<Foot> foot = foot_on(fitted, std::nullopt, point)) batches.add(*foot, 1);
    });
  }
  const Regression regression = batches.finished();
  const std::optional<Estimate> estimate = regression.solve();
  if (!estimate) return std::nullopt;
  const Surface surface = {.shape = shape_of({fitted, primitive->noise() * estimate->covariance}, grid.placement),
                           .rms = std::sqrt(regression.chi_square / regression.count) * grid.placement.scale};
  return has_finite_covariance(surface.shape) ? std::optional(surface) : std::nullopt;
}

}  // namespace rangeseg
