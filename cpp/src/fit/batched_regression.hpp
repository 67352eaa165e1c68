#pragma once

#include <array>

#include "fit/regression.hpp"

namespace rangeseg {

/// Regression::add, a batch at a time in the SIMD kernel where moments serve.
class BatchedRegression {
 public:
  explicit BatchedRegression(const Model& model) : regression_{model} {}

  void add(const Foot& foot, double weight) {
    if (!is_quadric(regression_.model.kind)) {
      regression_.add(foot, weight);
      return;
    }
    const Vector3 local = foot.point - regression_.model.point;
    const double per_rate = 1 / foot.rate;
    x_[size_] = local.x();
    y_[size_] = local.y();
    z_[size_] = local.z();
    weights_[size_] = weight * square(per_rate);
    pulls_[size_] = weight * foot.residual * per_rate;
    regression_.chi_square += weight * square(foot.residual);
    if (++size_ == kBatch) flush();
  }

  [[nodiscard]] Regression finished() {
    flush();
    return regression_;
  }

 private:
  static constexpr std::size_t kBatch = 256;

  void flush() {
    const bool flat = regression_.model.kind == Kind::plane;
    regression_.feet.add(PointColumns<double>{x_.data(), y_.data(), z_.data(), weights_.data(), size_}, flat);
    add_power_sums(PointColumns<double>{x_.data(), y_.data(), z_.data(), pulls_.data(), size_},
                   std::span(regression_.pull.data(), kTerms));
    regression_.count += static_cast<double>(size_);
    size_ = 0;
  }

  Regression regression_;
  std::array<double, kBatch> x_, y_, z_, weights_, pulls_;
  std::size_t size_ = 0;
};

}  // namespace rangeseg
