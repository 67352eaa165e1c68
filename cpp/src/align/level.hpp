#pragma once

#include <span>
#include <vector>

#include "align/nearby.hpp"

namespace rangeseg::align {

/// A surface's samples at one spacing.
class Level {
 public:
  /// `balanced` weighs the samples by their rarity.
  Level(std::span<const Sample> samples, float spacing, const Averaging& averaging, bool balanced);

  /// In an order in which any first few stand for the weighted whole. Their variances are those of the means.
  [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
  [[nodiscard]] float spacing() const { return spacing_; }
  [[nodiscard]] float usual_variance() const { return usual_variance_; }
  /// The indices of the samples of each face, by label.
  [[nodiscard]] std::span<const std::vector<int>> faces() const { return faces_; }

  /// The nearest sample that is about a spacing away at most, and faces roughly the same way. Or null.
  [[nodiscard]] const Sample* nearest(const Vector3f& place, const Vector3f& normal) const {
    const int index = nearby_.nearest(place, normal);
    return index < 0 ? nullptr : &samples_[index];
  }

 private:
  float spacing_;
  Samples samples_;
  Nearby nearby_;
  float usual_variance_ = 0;
  std::vector<std::vector<int>> faces_;
};

}  // namespace rangeseg::align
