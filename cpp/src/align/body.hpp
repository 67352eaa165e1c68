#pragma once

#include <memory>
#include <mutex>

#include "align/pairs.hpp"
#include "align/pyramid.hpp"

namespace rangeseg::align {

/// The thing whose pose is sought: a known shape, or one of two scans.
class Body {
 public:
  /// Spacings in the longest pair that votes: a known shape's diameter.
  static constexpr float kSpacingsAcross = 20;
  /// The finest level's spacing is this share of the one that votes.
  static constexpr float kFinest = 0.25F;

  Body(Pyramid pyramid, float spacing, const Ball& ball, const Vector3& anchor, const TableSize& size)
      : pyramid(std::move(pyramid)), spacing(spacing), ball(ball), anchor(anchor), size_(size) {}

  [[nodiscard]] float reach() const { return kSpacingsAcross * spacing; }
  /// Made at the first call, from any thread.
  [[nodiscard]] const PairTable& table() const {
    std::call_once(made_, [&] { table_ = std::make_unique<PairTable>(pyramid.at(spacing), reach(), size_); });
    return *table_;
  }

  Pyramid pyramid;
  float spacing;
  Ball ball;
  Vector3 anchor;

 private:
  TableSize size_;
  mutable std::once_flag made_;
  mutable std::unique_ptr<PairTable> table_;
};

}  // namespace rangeseg::align
