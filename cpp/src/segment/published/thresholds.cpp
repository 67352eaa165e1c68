#include <cmath>
#include <stdexcept>
#include <string>

#include "rangeseg/published.hpp"

namespace rangeseg {

void validate(const PublishedMethod& method) {
  const auto require_positive = [](const std::string& name, std::optional<double> value) {
    if (value && !(*value > 0 && std::isfinite(*value))) {
      throw std::invalid_argument(name + " must be a positive, finite number.");
    }
  };
  const auto require_share = [](const std::string& name, double value) {
    if (!(value >= 0 && value <= 1)) throw std::invalid_argument(name + " must be a share from 0 to 1, such as 0.2.");
  };
  require_positive("threshold", method.threshold);
  require_positive("window_ratio", method.window_ratio);
  require_positive("depth_jump", method.depth_jump);
  require_share("outlier_share", method.outlier_share);
  require_positive("misfit_ratio", method.misfit_ratio);
  require_share("misfit_share", method.misfit_share);
  require_positive("planarity", method.planarity);
  require_positive("point_distance", method.point_distance);
}

}  // namespace rangeseg
