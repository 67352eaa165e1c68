#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "shapes/simple.hpp"

namespace rangeseg {
namespace {

using enum Model::Parameter;

/// The parameters lose their meaning on the axis, so a torus is held no nearer to it than this share of a known place.
constexpr double kNearestToAxis = 0.1;

/// A point as the torus sees it. With d from the model's point, K its `bend` and u its ruling:
///
///   a = 1 - K . d,   w = hypot(a, |K| u . d),   h = (w - a) / K^2,   place = d - (u . d) u - h K
///
/// `place` is where the point comes when it is turned about the axis into the plane of v and n; f is the cylinder's
/// there. w is its distance from the axis over that of the model's point. All stay finite as K goes to zero.
struct Unbent {
  Unbent(const Model& torus, const Vector3& at) : offset(at - torus.point) {
    constexpr double kOffAxis = 1e-100;  // keeps a point on the axis from dividing by zero
    const Vector3 u = torus.frame.col(0);
    const double along = u.dot(offset);
    const double squared_bend = torus.bend.squaredNorm();
    const double a = 1 - torus.bend.dot(offset);
    per_w = 1 / std::sqrt(square(a) + squared_bend * square(along) + kOffAxis);
    h = a > 0 ? square(along) / (1 / per_w + a) : (1 / per_w - a) / squared_bend;
    place = offset - along * u - h * torus.bend;
    value = place.dot(torus.normal() + torus.curvature / 2 * place);
    slope = torus.normal() + torus.curvature * place;
    inward = slope.dot(torus.bend) * per_w;
    gradient = slope - inward * (along * u + h * torus.bend);
    ruling = (a * u + along * torus.bend) * per_w;
    bend = (a * torus.bend - squared_bend * along * u) * square(per_w);
  }

  /// d.
  Vector3 offset;
  Vector3 place;
  double per_w;
  double h;
  double value;
  /// The gradient of f at `place`, and at the point itself.
  Vector3 slope;
  Vector3 gradient;
  /// Of the circle that the point describes about the axis: its unit tangent, and its curvature toward the axis.
  Vector3 ruling;
  Vector3 bend;
  /// gradient . bend.
  double inward;
};

/// The nearest place on the tube's circle, which may lie across the axis. `x` is taken from the center.
struct Meridian {
  Meridian(const Torus& torus, const Vector3& x) : out(away_from_axis(x, to_vector(torus.axis))) {
    const Vector3 from_ring = x - torus.major_radius * out;
    normal = from_ring.squaredNorm() > 0 ? from_ring.normalized() : out;
    place = torus.major_radius * out + torus.minor_radius * normal;
  }

  /// Unit: from the axis toward x, and out of the tube.
  Vector3 out;
  Vector3 normal;
  Vector3 place;
};

class TorusRules final : public Rules {
 public:
  constexpr TorusRules()
      : Rules(
            {.name = "torus", .contains = {Kind::plane, Kind::sphere, Kind::cylinder, Kind::cone}, .has_axis = true}) {}

  [[nodiscard]] Model start_from(const Model& other) const override {
    const auto [least, most, ruling] = other.bending();
    if (other.kind == Kind::cone) {
      // Its rulings become the profile.
      const Vector3 bend = -other.curvature * (other.normal() + other.slope * other.frame.col(0));
      return Model::torus(other.point, other.normal(), other.frame.col(1), 0, bend);
    }
    return Model::torus(other.point, other.normal(), ruling, most, -least * other.normal());
  }

  [[nodiscard]] Jacobian jacobian(const Model& /*model*/, const Vector3& /*at*/) const override {
    return Jacobian::Identity();
  }

  [[nodiscard]] Model stepped(const Model& model, const Step& step) const override {
    const Vector3 point = model.point + step[kShift] * model.normal();
    const Vector3 tilted = model.frame * Vector3(step[kTiltU], step[kTiltV], 1);
    const Vector3 spun = model.frame * Vector3(1, step[kSpin], -step[kTiltU]);
    const Matrix<3> frame = Model::simple(Kind::cylinder, point, tilted, spun, 0).frame;
    const Vector3 bend = model.frame.transpose() * model.bend + Vector3(0, step[kBendV], step[kBendN]);
    return Model::torus(point, tilted, spun, model.curvature + step[kCurvature], frame * bend);
  }

  [[nodiscard]] std::optional<Model> held_near(const Model& model, const Vector3& near) const override {
    const Unbent x(model, near);
    const double steepness = x.gradient.norm();
    const Vector3 normal = x.gradient / steepness;
    const Vector3 point = near - 2 * x.value / (1 + steepness) * normal;
    const Unbent foot(model, point);
    if (!(foot.ruling.dot(x.ruling) > 0 && foot.per_w * kNearestToAxis < 1)) return std::nullopt;
    return Model::torus(point, normal, foot.ruling, model.curvature, foot.bend);
  }

  [[nodiscard]] Model aligned(const Model& model, const Vector3& axis) const override {
    const Vector3 inward = away_from_axis(model.bend, axis);
    const Vector3 ruling = axis.cross(inward);
    const Vector3 normal = away_from_axis(model.normal(), ruling);
    return Model::torus(model.point, normal, std::copysign(1, ruling.dot(model.frame.col(0))) * ruling, model.curvature,
                        model.bend.norm() * inward);
  }

  void hold_axis(const Model& model, StepMatrix& steps) const override {
    // The frame may turn about the axis, the bend may grow, and a tilt toward v must leave the bend where it points.
    const Vector3 bend = model.frame.transpose() * model.bend;
    const bool by_v = std::abs(bend.y()) > std::abs(bend.z());
    const Step turn = bend.y() * Step::Unit(kSpin) - bend.z() * Step::Unit(kTiltU);
    const Step growth = bend.y() * Step::Unit(kBendV) + bend.z() * Step::Unit(kBendN);
    const Step tilt = Step::Unit(kTiltV) - bend.z() * Step::Unit(kBendV) + bend.y() * Step::Unit(kBendN);
    const int turning = by_v ? kSpin : kTiltU;
    const int growing = by_v ? kBendV : kBendN;
    for (const int parameter : {kTiltU, kSpin, kBendV, kBendN}) steps.col(parameter).setZero();
    steps.col(turning) = turn / turn[turning];
    steps.col(growing) = growth / growth[growing];
    steps.col(kTiltV) = tilt - tilt[growing] * steps.col(growing);
  }

  [[nodiscard]] Shape shape_of(PlacedModel& p) const override {
    using Row = PlacedModel::Row;
    using Change = PlacedModel::Change;
    const Vector3 v = p.frame.col(1);
    const Change d_v = -p.u * Row::Unit(kSpin) - p.n * Row::Unit(kTiltV);
    const Change d_bend = p.bend.dot(v) * d_v + p.bend.dot(p.n) * p.d_normal +
                          (v * Row::Unit(kBendV) + p.n * Row::Unit(kBendN)) / p.scale;
    const double reach = 1 / p.bend.norm();
    const Vector3 inward = reach * p.bend;
    const Change d_inward = reach * unit_form(inward).lazyProduct(d_bend);
    const double lean = p.n.dot(inward) / p.curvature;
    const double major = reach + lean;
    const Row d_major =
        -square(reach) * inward.transpose() * d_bend +
        (inward.transpose() * p.d_normal + p.n.transpose() * d_inward - lean * p.d_curvature) / p.curvature;
    const Vector3 across = p.u.cross(inward);
    const double sense = sense_of(across);
    const Vector3 axis = sense * across;
    const Change d_axis = sense * (p.d_ruling.colwise().cross(inward) - d_inward.colwise().cross(p.u));
    Matrix<7, kMaxFreedom> jacobian;
    jacobian << p.d_center() + major * d_inward + inward * d_major, tilts_of(axis, d_axis), d_major, p.d_radius();
    return Torus{to_array(p.center() + major * inward),
                 to_array(axis),
                 major,
                 1 / std::abs(p.curvature),
                 p.curvature > 0,
                 p.propagate(jacobian)};
  }

  [[nodiscard]] Model model_of(const Shape& shape, const Vector3& near) const override {
    const auto& torus = std::get<Torus>(shape);
    const double widest = torus.major_radius + torus.minor_radius;
    Meridian m(torus, near - to_vector(torus.center));
    if (m.place.dot(m.out) < kNearestToAxis * widest) m = Meridian(torus, widest * m.out);
    return seen(Model::torus(to_vector(torus.center) + m.place, m.normal, to_vector(torus.axis).cross(m.out),
                             1 / torus.minor_radius, -m.out / m.place.dot(m.out)),
                torus.convex);
  }

  [[nodiscard]] UncertainVector anchor(const Shape& shape) const override {
    return moving_point<3>(std::get<Torus>(shape).center, Matrix<3>::Identity(), 0);
  }

  [[nodiscard]] UncertainVector direction(const Shape& shape) const override {
    return tilting_unit(std::get<Torus>(shape).axis, 3);
  }

  [[nodiscard]] std::vector<Quantity> quantities(const Shape& shape) const override {
    return {
        {"center", anchor(shape).rates}, {"axis", direction(shape).rates}, {"major_radius", 5}, {"minor_radius", 6}};
  }

  [[nodiscard]] Equation equation(const Shape& /*shape*/) const override {
    throw std::invalid_argument("a torus is no quadric, and has no coefficients. Use its center, axis and radii.");
  }

  [[nodiscard]] Projector::Function projection(const Shape& shape) const override {
    return [torus = std::get<Torus>(shape)](const Vector3& x) {
      const Meridian m(torus, x);
      const double sign = side(torus.convex);
      const double height = m.normal.dot(x - m.place);
      if (m.place.dot(m.out) >= 0) return Projection{m.place, sign * m.normal, sign * height};
      // A tube that is wider than its ring ends in two points on the axis.
      const Vector3 axis = to_vector(torus.axis);
      const double half = std::sqrt(std::max(square(torus.minor_radius) - square(torus.major_radius), 0.0));
      const Vector3 tip = std::copysign(half, axis.dot(x)) * axis;
      return Projection{tip, sign * (tip - torus.major_radius * m.out) / torus.minor_radius,
                        sign * std::copysign((x - tip).norm(), height)};
    };
  }

  [[nodiscard]] DistanceRates distance_rates(const Shape& shape) const override {
    return [torus = std::get<Torus>(shape), tilts = direction(shape).rates](const Vector3& place) {
      const Meridian m(torus, place);
      const double rise = m.normal.dot(to_vector(torus.axis));
      Rates<1> rates = torus.major_radius * rise * m.out.transpose() * tilts;
      rates.head<3>() = -m.normal;
      rates[5] = -m.normal.dot(m.out);
      rates[6] = -1;
      return Rates<1>(side(torus.convex) * rates);
    };
  }

  void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const override {
    auto& torus = std::get<Torus>(shape);
    torus.center = motion.point(torus.center);
    change.block<3, 3>(0, 0) = motion.rotation;
    change.block<2, 2>(3, 3) = motion.turn(torus.axis);
  }
};

}  // namespace

Model Model::torus(const Vector3& point, const Vector3& normal, const Vector3& ruling, double curvature,
                   const Vector3& bend) {
  Model model = simple(Kind::cylinder, point, normal, ruling, curvature);
  const Vector3 u = model.frame.col(0);
  model.kind = Kind::torus;
  model.bend = bend - u.dot(bend) * u;
  model.form -= bend.dot(model.normal()) / 2 * u * u.transpose();
  return model;
}

Model::Expansion Model::bent_expansion(const Vector3& at) const {
  const Unbent x(*this, at);
  const Matrix<3> along = x.ruling * x.ruling.transpose();
  return {x.value, x.gradient, (curvature * unit_form(x.ruling) - x.inward * along) / 2};
}

Terms Model::bent_terms(const Vector3& at) const {
  const Unbent x(*this, at);
  const Vector3 turn = frame.transpose() * x.gradient.cross(x.offset);
  const Vector3 by_bend = frame.transpose() * (-x.h * (x.slope + x.inward * x.place));
  return make_terms({-x.gradient.dot(normal()), turn.y(), -turn.x(), x.place.squaredNorm() / 2, turn.z(), by_bend.y(),
                     by_bend.z(), 0, 0, 0});
}

const Rules& torus_rules() {
  static constexpr TorusRules kRules;
  return kRules;
}

}  // namespace rangeseg
