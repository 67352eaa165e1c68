#include <vector>

#include "base/simd.hpp"
#include "fit/moments.hpp"
#include "testing.hpp"

namespace rangeseg::testing {
namespace {

template <class T>
struct Columns {
  explicit Columns(std::size_t size) {
    Gaussian random;
    for (std::size_t k = 0; k < size; ++k) {
      for (std::vector<T>* column : {&x, &y, &z}) column->push_back(static_cast<T>(random()));
      weight.push_back(static_cast<T>(std::abs(random())));
    }
  }

  [[nodiscard]] Moments moments(bool flat = false) const {
    Moments sums;
    sums.add(PointColumns<T>{x.data(), y.data(), z.data(), weight.data(), x.size()}, flat);
    return sums;
  }

  /// The sums by their definition, after each point (x, y, z, 1) has moved by `shift`.
  [[nodiscard]] Vector<kMonomials> brute_force(const Vector<4>& shift = Vector<4>::Zero()) const {
    Vector<kMonomials> sums = Vector<kMonomials>::Zero();
    for (std::size_t k = 0; k < x.size(); ++k) {
      for (int m = 0; m < kMonomials; ++m) {
        const auto [a, b, c] = kPowers[m];
        sums[m] += weight[k] * std::pow(x[k] + shift[0], a) * std::pow(y[k] + shift[1], b) *
                   std::pow(z[k] + shift[2], c) * std::pow(1 + shift[3], 4 - a - b - c);
      }
    }
    return sums;
  }

  std::vector<T> x, y, z, weight;
};

template <class T>
void check_every_target(std::size_t size) {
  const Columns<T> cloud(size);
  const std::vector<std::string> targets = simd_targets();
  use_simd_target(targets.back());
  const Moments scalar = cloud.moments();
  const double rounding = 1e-13 * scalar.sums.norm();
  CHECK_NEAR((scalar.sums - cloud.brute_force()).norm(), 0, rounding);
  for (const std::string& target : targets) {
    use_simd_target(target);
    CHECK_NEAR((cloud.moments().sums - scalar.sums).norm(), 0, rounding);
    CHECK_NEAR((cloud.moments(true).sums - scalar.sums).template head<kTerms>().norm(), 0, rounding);
  }
  use_simd_target(targets.front());
}

TEST_CASE("every simd target gives the scalar power sums") {
  for (const std::size_t size : {0, 1, 3, 8, 15, 16, 17, 100}) {
    check_every_target<float>(size);
    check_every_target<double>(size);
  }
}

TEST_CASE("the moment matrix is the sum of outer products") {
  const Columns<double> cloud(30);
  Moments one_by_one;
  Matrix<kTerms> outer = Matrix<kTerms>::Zero();
  for (std::size_t k = 0; k < cloud.x.size(); ++k) {
    const Vector3 point(cloud.x[k], cloud.y[k], cloud.z[k]);
    one_by_one.add(point, cloud.weight[k]);
    outer += cloud.weight[k] * terms_of(point).lazyProduct(terms_of(point).transpose());
  }
  CHECK_NEAR((one_by_one.matrix() - outer).norm(), 0, 1e-10);
}

TEST_CASE("moved moments are those of the moved points") {
  const Columns<double> cloud(30);
  CHECK_NEAR((cloud.moments().moved({1, -2, 0.5}).sums - cloud.brute_force({1, -2, 0.5, 0})).norm(), 0, 1e-9);
}

TEST_CASE("the second derivative of moments matches finite differences") {
  constexpr double kStep = 1e-4;
  const Columns<double> cloud(30);
  const Vector<4> way(0.3, -1, 0.7, 0.5);
  const Vector<kMonomials> differences =
      (cloud.brute_force(kStep * way) - 2 * cloud.brute_force() + cloud.brute_force(-kStep * way)) / square(kStep);
  CHECK_NEAR((cloud.moments().second_derivative(way).sums - differences).norm() / differences.norm(), 0, 1e-6);
}

}  // namespace
}  // namespace rangeseg::testing
