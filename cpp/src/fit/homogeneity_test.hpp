#pragma once

#include <array>
#include <optional>

#include "fit/regression.hpp"

namespace rangeseg {

/// Decides whether two estimates are of one surface.
///
///   d^2 = (a - b)' (Va + Vb)^-1 (a - b) / 2      the optimal distance of Wang et al. 2002, Eq. 11
///
/// If the estimates share no pixels, 2 d^2 is chi-square, with as many degrees of freedom as they have parameters. It
/// is also the rise in the sum of squared residuals when one surface must serve for both.
class HomogeneityTest {
 public:
  /// Rejects this share of the pairs that are truly one surface.
  [[nodiscard]] static HomogeneityTest at_level(double significance);
  /// Rejects at d^2 >= T_d, whatever the kind, as the paper does.
  [[nodiscard]] static HomogeneityTest at_threshold(double threshold);

  /// d^2 over the first `freedom` parameters. Nothing if Va + Vb is singular.
  [[nodiscard]] static std::optional<double> distance(const Step& difference, const StepMatrix& covariance_sum,
                                                      int freedom);
  /// d^2 between two estimates of one kind, which may be held at different points.
  [[nodiscard]] static std::optional<double> distance(const Estimate& a, const Estimate& b);

  /// T_d, for 1 to kMaxFreedom degrees of freedom.
  [[nodiscard]] double threshold(int freedom) const { return thresholds_.at(freedom - 1); }
  [[nodiscard]] bool accepts(double distance, int freedom) const { return distance < threshold(freedom); }

 private:
  std::array<double, kMaxFreedom> thresholds_ = {};
};

}  // namespace rangeseg
