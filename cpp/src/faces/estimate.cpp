#include "faces/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "faces/covariance.hpp"
#include "regions/kind_choice.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// A face without its rim, which may run on to the next face and which the sensor may have rounded off. Nothing if too
/// little would be left, or its rim is too little of it to matter.
std::optional<Region> core_of(const TestLimits& tests, const Region& face, int depth) {
  constexpr std::size_t kRimNegligible = 600;  // Cells.
  if (depth == 0 || face.members.size() > kRimNegligible) return std::nullopt;
  return face.part(tests.cells(), tests.cells().core(face.members, depth));
}

/// Holds a model in the middle of its region; a cylinder halfway between its ends.
Model centred(const CellSource& cells, const Region& region, const Model& model) {
  // A torus has its middle off its surface, and its fit holds it at a typical place.
  if (model.kind == Kind::torus) return model;
  Vector3 middle = region.fitter.centroid();
  if (model.kind == Kind::cylinder) {
    const Vector3 axis = model.frame.col(0);
    double low = kInfinity;
    double high = -low;
    for (const CellResidual& member : sample_of(region.members, 4 * kEnoughCells)) {
      const double along = axis.dot(cells.point(member) - middle);
      low = std::min(low, along);
      high = std::max(high, along);
    }
    middle += axis * (low + high) / 2;
  }
  return model.held_near(middle).value_or(model);
}

/// Where slow error outweighs the noise, a share of the cells says all that there is to know.
int final_stride(const TestLimits& tests, const Region& face) {
  constexpr double kOutweighs = 20;
  const double slow = tests.stray(face) / kSlowModes;
  const double needed = std::max<double>(2 * kEnoughCells, kOutweighs * tests.errors().between / slow);
  return needed < static_cast<double>(face.members.size())
             ? stride_for(face.members.size(), static_cast<std::size_t>(needed))
             : 1;
}

/// Whether a shape's size, and so its kind, stands clear of its uncertainty.
bool is_determined(const Shape& shape, bool may_be_flat) {
  if (!has_finite_covariance(shape)) return false;
  if (!may_be_flat) return true;
  return std::visit(
      [](const auto& s) {
        if constexpr (requires { s.radius; }) return square(s.radius / kSignificant) > s.covariance.back();
        if constexpr (requires { s.half_angle; }) return square(s.half_angle / kSignificant) > s.covariance.back();
        if constexpr (requires { s.minor_radius; }) {
          constexpr int kMajor = 5 * freedom(Kind::torus) + 5;
          return square(s.minor_radius / kSignificant) > s.covariance.back() &&
                 square((std::abs(s.major_radius) + s.minor_radius) / kSignificant) > s.covariance[kMajor];
        }
        if constexpr (requires { geometry(s); }) return geometry(s).type != "plane";
        return true;
      },
      shape);
}

std::optional<Surface> fit_as(const TestLimits& tests, const Region& whole, const Model& start) {
  const CellSource& cells = tests.cells();
  // Rounded edges, two widths of the blur deep, would tilt a plane. A curved face has most of its information there.
  const bool is_trimmed = start.kind == Kind::plane && tests.rounds_edges();
  Region face =
      core_of(tests, whole, is_trimmed ? static_cast<int>(std::lround(2 * tests.errors().blur)) : 0).value_or(whole);
  face.model = start;
  if (start.kind != whole.model.kind) face.model = refit(tests, face).value_or(start);
  polish(tests, face);
  face.model = centred(cells, whole, face.model);

  Regression regression{face.model};
  cells.add_feet(face.members, final_stride(tests, face), regression);
  std::optional<Estimate> estimate = regression.solve();
  if (!estimate) return std::nullopt;
  // Weights differ between the two measures by far less than a step that has diverged.
  if (!(face.mean_square(cells, estimate->model) < 2 * face.mean_square(cells, face.model) + tests.errors().total()))
    estimate->model = face.model;
  face.model = estimate->model;
  estimate->covariance = covariance_of(tests, face, regression, estimate->covariance);
  const Surface surface = {.shape = shape_of(*estimate, cells.facts.placement)};
  return is_determined(surface.shape, tests.allows(Kind::plane)) ? std::optional(surface) : std::nullopt;
}

}  // namespace

std::optional<Surface> estimate_surface(const TestLimits& tests, const Region& face, KindSet barred) {
  // The choice of kind allows for a rim that is rounded, but not for one that is sharp and runs on.
  const std::optional<Region> core = core_of(tests, face, tests.rounds_edges() ? 0 : 1);
  if (face.is_settled && !core && !barred.has(face.model.kind)) {
    if (auto surface = fit_as(tests, face, face.model)) return surface;
  }
  while (const std::optional<Model> chosen = choose_kind(tests, core ? *core : face, barred)) {
    if (auto surface = fit_as(tests, face, chosen->kind == face.model.kind ? face.model : *chosen)) return surface;
    for (const Kind kind : kKinds) {
      if (kind == chosen->kind || contains(kind, chosen->kind)) barred.add(kind);
    }
  }
  return std::nullopt;
}

double rms_of(const CellSource& cells, const Region& face, const Shape& shape) {
  const Placement& placement = cells.facts.placement;
  return cells.rms(model_of(shape, face.model.point, placement), face.members) * placement.scale;
}

}  // namespace rangeseg
