#pragma once

#include "rangeseg/segment.hpp"
#include "regions/test_limits.hpp"

namespace rangeseg {

/// The variance that a face's cells share with those some way off: that of the slow error and of its own unevenness.
struct SharedVariance {
  double value = 0;
  /// The standard deviation that noise gives the value.
  double doubt = kNoLimit;
};

/// From about `pairs` pairs of the face's members, which must be in the order of their cells.
[[nodiscard]] SharedVariance shared_variance(const TestLimits& tests, const Region& face, std::size_t pairs);

/// The source's error model. Where no wide flat area showed the slow error, it gets what most of the labelled
/// faces show.
[[nodiscard]] ErrorModel errors_shown_by(const TestLimits& tests, const Regions& faces,
                                         std::span<const Reason> reasons);

}  // namespace rangeseg
