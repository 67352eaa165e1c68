#pragma once

#include <memory>
#include <vector>

#include "align/level.hpp"
#include "align/returns.hpp"

namespace rangeseg::align {

/// A surface sampled at spacings that double, and the space that its sensor saw through, if that is known.
class Pyramid {
 public:
  /// From `coarsest` down to `finest`, or to the spacing below which the points are too sparse or too noisy, but
  /// at least to `voting`.
  Pyramid(const Oriented& points, float finest, float voting, float coarsest, std::shared_ptr<const Sight> sight,
          bool balanced, int threads);

  /// The level whose spacing is nearest to this one.
  [[nodiscard]] const Level& at(float spacing) const;
  [[nodiscard]] const Level& finest() const { return *levels_.front(); }
  /// Null for a mesh, or a cloud with no viewpoint.
  [[nodiscard]] const Sight* sight() const { return sight_.get(); }

 private:
  std::vector<std::unique_ptr<Level>> levels_;
  std::shared_ptr<const Sight> sight_;
};

/// A ball round all but the strays of the samples.
[[nodiscard]] Ball ball_round(std::span<const Sample> samples);

}  // namespace rangeseg::align
