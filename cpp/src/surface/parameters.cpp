#include "surface/parameters.hpp"

#include <cmath>
#include <limits>

namespace rangeseg {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// A point that moves along the columns of `ways`, by the parameters from `first` on.
template <int Count>
UncertainVector moving(const Vec3& value, const Matrix<3, Count>& ways, int first) {
  UncertainVector out{to_vector(value)};
  out.rates.middleCols<Count>(first) = ways;
  return out;
}

UncertainVector tilting(const Vec3& unit, int first) { return moving<2>(unit, tangents(to_vector(unit)), first); }

}  // namespace

std::string_view name(Kind kind) {
  constexpr std::array<std::string_view, 5> kNames = {"plane", "sphere", "cylinder", "cone", "quadric"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::span<const double> covariance(const Shape& shape) {
  return std::visit([](const auto& s) { return std::span<const double>(s.covariance); }, shape);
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

UncertainVector anchor(const Shape& shape) {
  return std::visit(Overloaded{[](const Plane& s) { return moving<1>(s.center, to_vector(s.normal), 2); },
                               [](const Sphere& s) { return moving<3>(s.center, Matrix<3>::Identity(), 0); },
                               [](const Cylinder& s) { return moving<2>(s.center, tangents(to_vector(s.axis)), 0); },
                               [](const Cone& s) { return moving<3>(s.apex, Matrix<3>::Identity(), 0); },
                               [](const Quadric& s) { return moving<1>(s.point, to_vector(s.normal), 8); }},
                    shape);
}

UncertainVector direction(const Shape& shape) {
  return std::visit(
      Overloaded{[](const Plane& s) { return tilting(s.normal, 0); },
                 [](const Sphere&) { return UncertainVector{Vector3::Zero()}; },
                 [](const Cylinder& s) { return tilting(s.axis, 2); }, [](const Cone& s) { return tilting(s.axis, 3); },
                 [](const Quadric& s) { return tilting(s.normal, 6); }},
      shape);
}

Uncertainty::Uncertainty(const Shape& shape) {
  const auto values = covariance(shape);
  size_ = static_cast<int>(std::lround(std::sqrt(values.size())));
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

std::vector<double> Uncertainty::deviations(const Rates<3>& rates) const {
  return {deviation(rates.row(0)), deviation(rates.row(1)), deviation(rates.row(2))};
}

void Uncertainty::propagate(const Rates<kMostParameters>& rates, std::span<double> out) const {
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
