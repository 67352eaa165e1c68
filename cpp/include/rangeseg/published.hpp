#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace rangeseg {

/// The thresholds of Wang, Houkes, Ji, Zheng and Li, "An estimation-based approach for range image segmentation: on the
/// reliability of primitive extraction". The method finds planes and general quadrics.
///
/// Ratios and shares default to the paper's. A threshold that it gives in millimetres follows the image unless set.
struct PublishedMethod {
  /// T_d of Eq. 15: a sel is refused at this optimal distance. By default it is read from the histogram of Fig. 7.
  std::optional<double> threshold = {};
  /// r_win of Eq. 14: a pixel is an outlier if its window's variance about a plane is this many times the median.
  double window_ratio = 25;
  /// T_depth, a length: a pixel is an outlier if its depth differs from a neighbour's by more.
  std::optional<double> depth_jump = {};
  /// A sel is ambiguous if more than this share of its points are outliers.
  double outlier_share = 0.2;
  /// r_d: a point is non-fitted if its squared distance is this many times the median of its sel.
  double misfit_ratio = 25;
  /// T_n: a sel is refused if more than this share of its points are non-fitted.
  double misfit_share = 0.2;
  /// T_plane of Eq. 19, a squared length: about the variance off a plane up to which points are planar.
  std::optional<double> planarity = {};
  /// T_pointdist, a length: the refinement gives a point to no surface that is further away.
  std::optional<double> point_distance = {};
};

/// Throws std::invalid_argument if a threshold is out of range.
void validate(const PublishedMethod& method);

/// The optimal distances d^2 between seed patches and the sels beside them: Fig. 7 of the paper.
struct DistanceHistogram {
  /// One more than `counts`, evenly spaced in the logarithm. The end bins also count what lies beyond them.
  std::vector<double> edges;
  std::vector<std::int32_t> counts;
  /// The T_d that was used, whether given or read from the counts.
  double threshold = 0;
};

}  // namespace rangeseg
