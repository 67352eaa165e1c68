#include "faces/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "regions/kinds.hpp"
#include "sources/image/labels/erosion.hpp"

namespace rangeseg {
namespace {

Regression regress(const TestLimits& tests, const Region& region, int stride) {
  Regression regression{region.model};
  add_feet(tests.cells(), region.members, stride, regression);
  return regression;
}

/// A face as a region with its final kind. Nothing if no kind can be fitted.
std::optional<Region> settle_face(const TestLimits& tests, const Region& grown, std::span<const CellResidual> members) {
  // The border pixels cannot change the kind of a plane this large.
  constexpr std::size_t kPlainCells = 60;
  constexpr double kMostOfIt = 0.8;
  const int pixels = pixels_of(members);
  if (grown.model.kind == Kind::plane && members.size() > kPlainCells && pixels > kMostOfIt * grown.pixels) {
    Region face = grown.outline(1);
    face.members.assign(members.begin(), members.end());
    face.pixels = pixels;
    return face;
  }
  Region face(tests.cells(), {members.begin(), members.end()});
  face.model = grown.model;
  face.bulge = grown.bulge;
  face.excess = grown.excess;
  std::optional<Model> chosen = choose_kind(tests, face);
  if (!chosen) return std::nullopt;
  if (chosen->kind != Kind::plane) chosen = simplified(tests, face, *chosen, eroded(tests.grid(), members, 2));
  if (chosen->kind != grown.model.kind || chosen->kind == Kind::plane) {
    face.model = *chosen;
    polish(tests, face);
  }
  return face;
}

/// Leaves out the rim of a plane whose edges the sensor has rounded off, which would tilt it.
void trim_rounded_edges(const TestLimits& tests, Region& face) {
  constexpr int kRoundedPixels = 4;
  constexpr double kLeastLeft = 0.2;
  constexpr std::size_t kRimNegligible = 600;  // Cells.
  const Spectrum& spectrum = tests.spectrum();
  const int depth = kRoundedPixels / tests.grid().step;
  if (face.model.kind != Kind::plane || !spectrum.is_warped() || !spectrum.is_blurred()) return;
  if (depth == 0 || face.members.size() > kRimNegligible) return;
  std::vector<CellResidual> inner = eroded(tests.grid(), face.members, depth);
  if (const int pixels = pixels_of(inner); pixels > kLeastLeft * face.pixels) {
    face.members = std::move(inner);
    face.pixels = pixels;
  }
}

/// Holds a model in the middle of its region; a cylinder halfway between its ends.
Model centred(const Grid& grid, const Region& region) {
  Vector3 middle = region.fitter.centroid();
  if (region.model.kind == Kind::cylinder) {
    const Vector3 axis = region.model.frame.col(0);
    double low = std::numeric_limits<double>::infinity();
    double high = -low;
    for (const CellResidual& member : every(stride_for(region.members.size(), 4 * kEnoughCells), region.members)) {
      const double along = axis.dot(grid.point(member) - middle);
      low = std::min(low, along);
      high = std::max(high, along);
    }
    middle += axis * (low + high) / 2;
  }
  return region.model.held_near(middle).value_or(region.model);
}

/// Where slow error outweighs the noise, a share of the cells says all that there is to know.
int final_stride(const TestLimits& tests, const Region& face, double slow) {
  constexpr double kFewestCells = 120;
  constexpr double kOutweighs = 20;
  const double needed = std::max(kFewestCells, kOutweighs * tests.spectrum().between / slow);
  return needed < static_cast<double>(face.members.size())
             ? stride_for(face.members.size(), static_cast<std::size_t>(needed))
             : 1;
}

/// The mean square that noise puts into each parameter, at the level that the face's own residuals show.
double noise_variance(const TestLimits& tests, const Region& face, double mean_square) {
  // The level from the face's cells counts as so many independent pixels.
  constexpr double kPriorPixels = 30;
  // Correlated noise has more power at a plane's long wavelengths than at those that were measured. A curved face has
  // shorter ones, but its border was drawn from the same pixels. Both margins come from simulated scans.
  constexpr double kLongWaves = 0.7;
  constexpr double kBorder = 0.3;
  const Spectrum& spectrum = tests.spectrum();
  const double independent = face.pixels * spectrum.total() / spectrum.power;
  const double own = std::max(0.0, mean_square - face.excess - tests.form(face)) / spectrum.total();
  const double level = (own * independent + kPriorPixels * face.level()) / (independent + kPriorPixels);
  const double correlated = std::max(0.0, 1 - 3 / spectrum.power);
  const double margin = 1 + (face.model.kind == Kind::plane ? kLongWaves * correlated : kBorder * (1 - correlated / 2));
  // With slow error about, the residuals cannot show that the noise is lower than usual.
  return margin * (spectrum.is_warped() ? std::max(1.0, level) : level) * spectrum.power / face.pixels;
}

/// Mixed pixels at a depth jump line up along the rays, and foliage fits any shape if called noisy enough.
bool is_spurious(const TestLimits& tests, const Region& face, double mean_square) {
  constexpr double kGrazing = 0.08;   // The cosine of 85 degrees.
  constexpr double kJumpWidth = 8;    // Pixels.
  constexpr double kShapeless = 0.3;  // Residuals, as a share of the radius.
  constexpr double kShapelessIfNoisy = 0.05;
  constexpr double kNoisy = 9;  // Times the variance of the rest of the image.
  const Vector3 way = toward(tests.grid().sensor(), face.model.point).normalized();
  const double cosine = std::abs(way.dot(face.model.normal()));
  if (cosine < kGrazing && face.width(tests.grid()) * tests.grid().step < kJumpWidth) return true;
  const double in_samples =
      face.across() * std::sqrt(mean_square / face.mean_weight()) / tests.grid().footprint(face.model.point);
  const bool is_noisy =
      mean_square > kNoisy * tests.spectrum().total() || in_samples * tests.grid().step > kCoarsestNoise;
  // Along grazing rays a plane's residuals are long, but across it they are not.
  const double foreshortened = face.model.kind == Kind::plane ? std::min(1.0, 3 * cosine) : 1;
  return foreshortened * face.relative(mean_square) > (is_noisy ? kShapelessIfNoisy : kShapeless);
}

}  // namespace

void polish(const TestLimits& tests, Region& region) {
  if (region.members.empty() || region.model.kind == Kind::plane) return;
  const auto estimate = regress(tests, region, stride_for(region.members.size(), kEnoughCells)).solve();
  if (estimate) region.model = estimate->model;
}

std::optional<Surface> estimate_surface(const TestLimits& tests, const Region& grown,
                                        std::span<const CellResidual> members, bool is_given) {
  std::optional<Region> face = settle_face(tests, grown, members);
  if (!face) return std::nullopt;
  trim_rounded_edges(tests, *face);
  face->model = centred(tests.grid(), *face);

  const double slow = tests.form(*face) / Spectrum::kSlowModes + tests.spectrum().bias;
  const Regression regression = regress(tests, *face, final_stride(tests, *face, slow));
  std::optional<Estimate> estimate = regression.solve();
  if (!estimate) return std::nullopt;
  face->model = estimate->model;
  const double mean_square = regression.chi_square / regression.count;
  if (!is_given && is_spurious(tests, *face, mean_square)) return std::nullopt;

  // On a large face even a slight excess outweighs the noise, so it must be beyond doubt.
  tests.review(*face, stride_for(face->members.size(), kEnoughCells), tests.thresholds().deviations);
  // The regression took each of its pixels for independent, with a variance of 1.
  estimate->covariance *=
      regression.count * (noise_variance(tests, *face, mean_square) + slow + face->excess / Spectrum::kSlowModes);
  const Placement& placement = tests.grid().placement;
  Surface surface = {.shape = shape_of(*estimate, placement),
                     .rms = std::sqrt(regression.distances / regression.count) * placement.scale};
  const auto is_finite = [](double value) { return std::isfinite(value); };
  if (!std::ranges::all_of(covariance(surface.shape), is_finite)) return std::nullopt;
  // No plane fits such a scrap, and yet not one of its curvatures is certain.
  const auto* quadric = std::get_if<Quadric>(&surface.shape);
  if (!is_given && tests.allows(Kind::plane) && quadric != nullptr && geometry(*quadric).type == "plane")
    return std::nullopt;
  return surface;
}

}  // namespace rangeseg
