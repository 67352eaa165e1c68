#include "surface/quadric.hpp"

#include <algorithm>
#include <cmath>

#include "base/numbers.hpp"
#include "base/statistics.hpp"
#include "shapes/equation.hpp"

namespace rangeseg {
namespace {

class Analyser {
 public:
  explicit Analyser(const Quadric& quadric)
      : origin_(to_vector(quadric.point)), equation_(equation_of(quadric)), uncertainty_(quadric) {
    const auto [values, vectors] = principal_axes(equation_.polynomial.a);
    std::array order = {0, 1, 2};
    std::ranges::stable_sort(order, std::greater(), [&values = values](int i) { return std::abs(values[i]); });
    for (int i = 0; i < 3; ++i) {
      lambda_[i] = values[order[i]];
      axes_.col(i) = vectors.col(order[i]);
    }
    axes_.col(2) = axes_.col(0).cross(axes_.col(1));
    while (rank_ > 0 && !counts(lambda_[rank_ - 1], eigenvalue_rates(rank_ - 1), lambda_[0])) --rank_;
  }

  [[nodiscard]] QuadricAnalysis run() const {
    QuadricAnalysis out;
    QuadricGeometry& g = out.geometry;
    for (int i = 0; i < 3; ++i) g.axes[i] = to_array(axes_.col(i));
    g.convex = convex();
    if (rank_ < 2) {
      g.type = rank_ == 0 ? "plane" : "parabolic cylinder";
    } else if (rank_ == 2 && slopes_along_last_axis()) {
      g.type = lambda_[0] * lambda_[1] > 0 ? "elliptic paraboloid" : "hyperbolic paraboloid";
    } else {
      describe_central(out);
    }
    return out;
  }

 private:
  [[nodiscard]] bool counts(double value, const Rates<1>& rates, double peer) const {
    return is_significant(value, uncertainty_.deviation(rates), peer);
  }

  /// Of u'Av.
  [[nodiscard]] Rates<1> form_rates(const Vector3& u, const Vector3& v) const {
    Rates<1> out;
    for (int k = 0; k < kMaxFreedom; ++k) out[k] = u.dot(equation_.rates[k].a * v);
    return out;
  }

  [[nodiscard]] Rates<1> eigenvalue_rates(int i) const { return form_rates(axes_.col(i), axes_.col(i)); }

  /// Where the gradient vanishes along the axes that count.
  [[nodiscard]] UncertainVector center() const {
    Matrix<3> inverse = Matrix<3>::Zero();
    for (int i = 0; i < rank_; ++i) inverse += axes_.col(i) * axes_.col(i).transpose() / (2 * lambda_[i]);
    UncertainVector out{-inverse * equation_.polynomial.b};
    for (int k = 0; k < kMaxFreedom; ++k) out.rates.col(k) = -inverse * equation_.rates[k].gradient(out.value);
    return out;
  }

  /// The axis along which the form vanishes.
  [[nodiscard]] UncertainVector ruling() const {
    UncertainVector out{axes_.col(2)};
    for (int i = 0; i < 2; ++i) out.rates -= axes_.col(i) * form_rates(axes_.col(i), out.value) / lambda_[i];
    return out;
  }

  /// What tells a paraboloid from a cylinder.
  [[nodiscard]] bool slopes_along_last_axis() const {
    const Vector3 middle = center().value;
    Rates<1> rates;
    for (int k = 0; k < kMaxFreedom; ++k) rates[k] = axes_.col(2).dot(equation_.rates[k].gradient(middle));
    return counts(axes_.col(2).dot(equation_.polynomial.b), rates, 1);
  }

  void describe_central(QuadricAnalysis& out) const {
    const UncertainVector middle = center();
    out.geometry.center = to_array(origin_ + middle.value);
    out.center_rates = middle.rates;

    // About the center, the equation is the sum of lambda x^2 = level.
    const double level = -equation_.polynomial(middle.value);
    const Rates<1> level_rates = -equation_.rates_at(middle.value);
    const auto crossed = (lambda_.head(rank_).array() * level > 0).count();
    if (rank_ == 3 && crossed < 3 && !counts(level, level_rates, middle.value.norm())) {
      out.geometry.type = "elliptic cone";
      return;
    }
    if (rank_ == 2) {
      out.axis = ruling();
      out.geometry.type = crossed == 2 ? "elliptic cylinder" : "hyperbolic cylinder";
    } else {
      out.geometry.type =
          crossed == 3 ? "ellipsoid" : (crossed == 2 ? "hyperboloid of one sheet" : "hyperboloid of two sheets");
    }
    if (level == 0) return;
    Vec3 semi_axes = {0, 0, kInfinity};
    for (int i = 0; i < rank_; ++i) {
      semi_axes[i] = std::sqrt(std::abs(level / lambda_[i]));
      out.semi_axes_rates.row(i) = semi_axes[i] / 2 * (level_rates / level - eigenvalue_rates(i) / lambda_[i]);
    }
    out.geometry.semi_axes = semi_axes;
  }

  /// By the signs of the principal curvatures that count.
  [[nodiscard]] std::optional<bool> convex() const {
    const Vector3& normal = equation_.polynomial.b;
    const Matrix<3> flatten = Matrix<3>::Identity() - normal * normal.transpose();
    const auto [bends, ways] = principal_axes(flatten * equation_.polynomial.a * flatten);
    const auto bent = [&, &bends = bends, &ways = ways](int i) {
      return counts(bends[i], form_rates(ways.col(i), ways.col(i)), lambda_[0]);
    };
    const bool hollow = bent(0);
    const bool bulging = bent(2);
    return hollow == bulging ? std::nullopt : std::optional(bulging);
  }

  Vector3 origin_;
  Equation equation_;
  Uncertainty uncertainty_;
  Vector3 lambda_;
  Matrix<3> axes_;
  int rank_ = 3;
};

}  // namespace

QuadricAnalysis analyse(const Quadric& quadric) { return Analyser(quadric).run(); }

QuadricGeometry geometry(const Quadric& quadric) { return analyse(quadric).geometry; }

}  // namespace rangeseg
