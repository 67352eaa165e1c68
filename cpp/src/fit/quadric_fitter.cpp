#include "rangeseg/quadric_fitter.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>

#include "fit/final_fit.hpp"
#include "inputs/viewpoint.hpp"

namespace rangeseg {
namespace {

Vec3 point_amid(std::span<const Vec3> points) {
  Vector3 mean = Vector3::Zero();
  for (const Vec3& point : points) mean += to_vector(point) / static_cast<double>(points.size());
  return *std::ranges::min_element(points, {}, [&](const Vec3& p) { return (to_vector(p) - mean).squaredNorm(); });
}

}  // namespace

/// The public header holds no Eigen, so it keeps the sums as plain numbers.
class QuadricFitter::Sums : public MomentFitter {
 public:
  explicit Sums(const QuadricFitter& owner)
      : MomentFitter(to_vector(owner.origin_), owner.sensor_ ? Sensor(Vector<4>(owner.sensor_->data())) : Sensor()) {
    std::ranges::copy(owner.sums_, moments().sums.data());
  }

  void store(QuadricFitter& owner) const { std::copy_n(moments().sums.data(), kMonomials, owner.sums_.data()); }
};

QuadricFitter::QuadricFitter(const std::optional<Viewpoint>& viewpoint) {
  if (const Sensor sensor = viewpoint ? sensor_of(checked(*viewpoint)) : Sensor())
    sensor_ = {sensor->x(), sensor->y(), sensor->z(), sensor->w()};
}

void QuadricFitter::add(std::span<const Vec3> points, std::span<const double> weights) {
  if (!weights.empty() && weights.size() != points.size())
    throw std::invalid_argument("weights need one value for each point.");
  QuadricFitter part;
  part.sensor_ = sensor_;
  for (std::size_t k = 0; k < points.size(); ++k) {
    const double weight = weights.empty() ? 1 : weights[k];
    if (!is_finite(points[k]) || weight == 0) continue;
    if (!(weight > 0 && std::isfinite(weight))) throw std::invalid_argument("weights must be finite and not negative.");
    part.points_.push_back(points[k]);
    part.weights_.push_back(weight);
  }
  if (part.size() == 0) return;
  part.origin_ = size() == 0 ? point_amid(part.points_) : origin_;
  Sums sums(part);
  for (std::size_t k = 0; k < part.size(); ++k) sums.add(to_vector(part.points_[k]), part.weights_[k]);
  sums.store(part);
  merge(part);
}

void QuadricFitter::merge(const QuadricFitter& other) {
  if (other.sensor_ != sensor_)
    throw std::invalid_argument("merge needs another QuadricFitter with the same origin or direction.");
  if (&other == this) return merge(QuadricFitter(other));
  if (size() == 0) origin_ = other.origin_;
  Sums sums(*this);
  sums.add(Sums(other));
  sums.store(*this);
  points_.insert(points_.end(), other.points_.begin(), other.points_.end());
  weights_.insert(weights_.end(), other.weights_.begin(), other.weights_.end());
}

std::array<double, 100> QuadricFitter::moments() const {
  std::array<double, 100> values;
  Matrix<kTerms>::Map(values.data()) = Sums(*this).moments().moved(to_vector(origin_)).matrix();
  return values;
}

QuadricFitter::Renormalized QuadricFitter::renormalize() const {
  const Vector3 origin = to_vector(origin_);
  const auto found = size() < freedom(Kind::quadric) ? std::nullopt : Sums(*this).renormalize();
  const auto model = found ? Model::quadric(found->coefficients, origin, origin) : std::nullopt;
  if (!found || !model)
    throw std::invalid_argument("These " + std::to_string(size()) +
                                " points fix no quadric. Add 9 or more that differ.");
  Renormalized result = {{}, found->noise_variance};
  Terms::Map(result.coefficients.data()) = model->coefficients(Vector3::Zero()).normalized();
  return result;
}

Surface QuadricFitter::fit(Kind kind) const {
  if (size() == 0) throw std::invalid_argument("The fitter has no points. Call add first.");
  return final_fit(Sums(*this), kind, points_, weights_);
}

}  // namespace rangeseg
