#pragma once

#include <optional>
#include <span>

#include "segment/published/sels.hpp"

namespace rangeseg {

/// A plane or quadric with its covariance: the optimal description of Wang et al. 2002, Section 2.
///
/// Its coordinates start at a point of the pixels that it was first fitted to, with z across them, and the coefficient
/// of z is 1. The parameters theta are the coefficients of x, y, 1 and then the six of degree 2. For a plane that is
/// Eq. 4. For a quadric it replaces k = 1, which fails if the surface comes near the origin.
class Primitive {
 public:
  /// A plane if the members pass the planarity test, and otherwise a quadric. `noise` is the mean local noise of their
  /// sels. Nothing if they fix no surface.
  [[nodiscard]] static std::optional<Primitive> fit(const Grid& grid, const PublishedMethod& method,
                                                    std::span<const CellResidual> members, double noise);
  [[nodiscard]] static std::optional<Primitive> fit(const Grid& grid, Kind kind, std::span<const CellResidual> members);

  /// The estimate after merging a sel, whose gradient weights come from this one.
  [[nodiscard]] std::optional<Primitive> merged(const Piece& sel) const;
  /// The estimate from all its members again, with gradient weights from this one.
  [[nodiscard]] std::optional<Primitive> reweighted(std::span<const CellResidual> members) const;

  /// d^2 of Eq. 15, to a primitive that was merged from this one. Planes compare their normals only.
  [[nodiscard]] std::optional<double> distance(const Primitive& other) const;
  /// How many parameters distance() compares.
  [[nodiscard]] int compared() const { return local_.kind == Kind::plane ? 2 : kMaxFreedom; }
  /// M_unct of Eq. 12.
  [[nodiscard]] double uncertainty() const;
  /// The same as it would be with a sel merged, but with the estimate held (Section 3.2.1).
  [[nodiscard]] double uncertainty_with(const Piece& sel) const;

  /// The variance of the points about the surface.
  [[nodiscard]] double noise() const { return noise_; }
  /// In working coordinates, facing either way.
  [[nodiscard]] Model model() const;

 private:
  /// Has the members' moments, unweighted, and no estimate yet.
  Primitive(const Grid& grid, std::span<const CellResidual> members);

  void add(std::span<const CellResidual> members, Moments& moments) const;
  /// Whether lambda_7 / n of Eq. 19 is under a limit, which is a squared working length.
  [[nodiscard]] bool is_thinner_than(double limit) const;
  [[nodiscard]] std::optional<Primitive> settled(Kind kind, std::span<const CellResidual> members) const;
  /// The surface from the moments, and then its covariance. Each returns whether the moments fix it.
  bool solve();
  bool estimate_covariance();
  /// Sums the moments again, with gradient weights from the surface.
  void reweigh(std::span<const CellResidual> members);
  [[nodiscard]] std::optional<StepMatrix> covariance(const Moments& moments) const;

  const Grid* grid_;
  /// From its own coordinates to working ones.
  Placement frame_;
  /// With no sensor: the paper's noise is the same in all directions.
  MomentFitter fitter_{Vector3::Zero(), std::nullopt};
  int points_ = 0;
  Model local_;
  /// The coefficient of z in local_'s own equation.
  double scale_ = 1;
  Step theta_ = Step::Zero();
  StepMatrix covariance_ = StepMatrix::Zero();
  double noise_ = 0;
};

/// f^2 / |grad f|^2, which is the squared distance from a surface for points near it (Section 3.3).
[[nodiscard]] inline double squared_distance(const Model& model, const Vector3& point) {
  return square(model.value(point)) / model.gradient(point).squaredNorm();
}

}  // namespace rangeseg
