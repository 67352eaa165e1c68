#pragma once

#include <cstddef>
#include <span>

namespace rangeseg {

/// Weighted points, one array a coordinate. Every value is finite; a weight of zero leaves a point out.
template <class T>
struct PointColumns {
  const T* x;
  const T* y;
  const T* z;
  const T* weight;
  std::size_t size;
};

/// Adds the weighted sum of each monomial to `sums`, which holds the first kTerms of them or all kMonomials.
void add_power_sums(const PointColumns<float>& points, std::span<double> sums);
void add_power_sums(const PointColumns<double>& points, std::span<double> sums);

}  // namespace rangeseg
