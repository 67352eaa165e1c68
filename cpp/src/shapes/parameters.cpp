#include "shapes/parameters.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"

namespace rangeseg {

std::span<const double> covariance(const Shape& shape) {
  return std::visit([](const auto& s) { return std::span<const double>(s.covariance); }, shape);
}

bool has_finite_covariance(const Shape& shape) {
  return std::ranges::all_of(covariance(shape), [](double value) { return std::isfinite(value); });
}

std::array<Vec3, 2> tangent_basis(const Vec3& u) {
  const Vector3 unit = to_vector(u);
  const Vector3 size = unit.cwiseAbs();
  const int smallest = size.x() <= size.y() && size.x() <= size.z() ? 0 : (size.y() <= size.z() ? 1 : 2);
  const Vector3 first = unit.cross(Vector3::Unit(smallest)).normalized();
  return {to_array(first), to_array(unit.cross(first))};
}

Matrix<3, 2> tangents(const Vector3& unit) {
  const auto [first, second] = tangent_basis(to_array(unit));
  Matrix<3, 2> out;
  out << to_vector(first), to_vector(second);
  return out;
}

Uncertainty::Uncertainty(const Shape& shape) : size_(freedom(kind_of(shape))) {
  const auto values = covariance(shape);
  for (int i = 0; i < size_; ++i) {
    for (int j = 0; j < size_; ++j) {
      const double value = values[i * size_ + j];
      if (std::isfinite(value)) finite_(i, j) = value;
    }
    infinite_[i] = std::isfinite(values[i * size_ + i]) ? 0 : 1;
  }
}

double Uncertainty::variance(const Rates<1>& rates) const {
  return unbounded(rates) ? kInfinity : std::max(rates.lazyProduct(finite_).dot(rates), 0.0);
}

void Uncertainty::propagate(const Rates<kMaxFreedom>& rates, std::span<double> out) const {
  const auto size = static_cast<int>(std::lround(std::sqrt(out.size())));
  for (int i = 0; i < size; ++i) {
    const Rates<1> weighted = rates.row(i).lazyProduct(finite_);
    out[i * size + i] = variance(rates.row(i));
    for (int j = 0; j < i; ++j) {
      const bool unknown = unbounded(rates.row(i)) || unbounded(rates.row(j));
      out[i * size + j] = out[j * size + i] = unknown ? 0 : weighted.dot(rates.row(j));
    }
  }
}

}  // namespace rangeseg
