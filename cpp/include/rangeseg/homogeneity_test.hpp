#pragma once

#include <array>
#include <optional>
#include <span>

namespace rangeseg {

/// Decides whether two estimates are of one surface.
///
///   d^2 = (a - b)' (Va + Vb)^-1 (a - b) / 2      the optimal distance of Wang et al. 2002, Eq. 11
///
/// If the estimates share no pixels, 2 d^2 is chi-square, with as many degrees of freedom as they have parameters. It
/// is also the rise in the sum of squared residuals when one surface must serve for both.
class HomogeneityTest {
 public:
  /// The parameters of a general quadric.
  static constexpr int kMostParameters = 9;

  /// Rejects this share of the pairs that are truly one surface.
  [[nodiscard]] static HomogeneityTest at_level(double significance);
  /// Rejects at d^2 >= T_d, whatever the kind, as the paper does.
  [[nodiscard]] static HomogeneityTest at_threshold(double threshold);

  /// d^2, from a - b and from Va + Vb row by row. Nothing unless that is positive definite.
  [[nodiscard]] static std::optional<double> distance(std::span<const double> difference,
                                                      std::span<const double> covariance_sum);

  /// T_d, for 1 to kMostParameters degrees of freedom.
  [[nodiscard]] double threshold(int freedom) const { return thresholds_.at(freedom - 1); }
  [[nodiscard]] bool accepts(double distance, int freedom) const { return distance < threshold(freedom); }

 private:
  std::array<double, kMostParameters> thresholds_ = {};
};

}  // namespace rangeseg
