#include <vector>

#include "fit/optimal_distance.hpp"
#include "shapes/conversion.hpp"
#include "testing.hpp"

namespace rangeseg::testing {
namespace {

constexpr double kStep = 1e-5;

/// Each kind of quadric in a general position, convex and hollow.
std::vector<Model> quadrics() {
  const Vector3 point(0.3, -0.2, 1.1);
  const Vector3 normal = Vector3(0.2, 0.5, -1).normalized();
  std::vector<Model> all;
  for (const double curvature : {1.7, -0.8}) {
    for (const Kind kind : {Kind::plane, Kind::sphere, Kind::cylinder, Kind::cone}) {
      all.push_back(Model::simple(kind, point, normal, {1, 0.3, 0.1}, curvature, 0.4));
    }
    Model general = all.back().as(Kind::quadric);
    general.form += Vector3(0.2, 0.1, 0.3).asDiagonal();
    all.push_back(general);
  }
  return all;
}

/// A ring, one that is narrower than its tube, and a barrel, convex and hollow.
std::vector<Model> tori() {
  std::vector<Model> all;
  for (const double major : {2.0, 0.4, -0.2}) {
    for (const bool convex : {true, false}) {
      const Torus torus = {{0.3, -0.2, 1.1}, to_array(Vector3(2, 3, 6) / 7), major, 0.8, convex, {}};
      all.push_back(model_of(torus, {3, -1, 1.5}));
    }
  }
  return all;
}

std::vector<Model> models() {
  std::vector<Model> all = quadrics();
  for (const Model& torus : tori()) all.push_back(torus);
  return all;
}

TEST_CASE("a toruss derivatives match finite differences all round it") {
  Gaussian random;
  for (const Model& model : tori()) {
    for (int trial = 0; trial < 20; ++trial) {
      const Vector3 at = model.point + 2 * Vector3(random(), random(), random());
      for (int k = 0; k < freedom(model.kind); ++k) {
        const Step step = kStep * Step::Unit(k);
        const double rate = (model.stepped(step).value(at) - model.stepped(-step).value(at)) / (2 * kStep);
        CHECK_NEAR(model.terms(at)[k], rate, 1e-5);
      }
      // Near the axis the higher derivatives are large, so the step is shorter.
      const Vector3 way = kStep / 10 * Vector3(random(), random(), random());
      const Model::Expansion f = model.expansion(at);
      CHECK_NEAR(model.value(at + way) - model.value(at - way), 2 * f.gradient.dot(way), 1e-12);
      CHECK_NEAR((model.gradient(at + way) - model.gradient(at - way) - 4 * f.form * way).norm(), 0, 1e-11);
    }
  }
}

TEST_CASE("a toruss free steps keep a held axis") {
  for (const Model& model : tori()) {
    const StepMatrix steps = model.free_steps({.axis = true});
    CHECK_NEAR(steps.trace(), 5 + kMaxFreedom - freedom(Kind::torus), 1e-12);
    for (const Step step : steps.colwise()) {
      CHECK_NEAR((model.stepped(kStep * step).direction() - model.direction()).norm(), 0, 1e-8);
    }
  }
}

TEST_CASE("a quadrics jacobian matches finite differences") {
  const Vector3 origin(0.1, 0.4, 0.9);
  for (const Model& model : quadrics()) {
    const Terms unit = model.coefficients(origin).normalized();
    for (int k = 0; k < freedom(model.kind); ++k) {
      const Terms ahead = model.stepped(kStep * Step::Unit(k)).coefficients(origin);
      const Terms behind = model.stepped(-kStep * Step::Unit(k)).coefficients(origin);
      // A change of scale is no change of the surface.
      const Terms error = (ahead - behind) / (2 * kStep) - model.jacobian(origin).col(k);
      CHECK_NEAR((error - unit * unit.dot(error)).norm(), 0, 1e-7);
    }
  }
}

TEST_CASE("a kind can take the place of just those that it contains") {
  for (const Model& model : models()) {
    for (const Kind kind : kKinds) {
      double change = 0;
      for (const Vector3& way : {Vector3(0.2, 0.1, 0), Vector3(-0.1, 0.2, 0), Vector3(0.1, -0.3, 0)}) {
        change += std::abs(model.as(kind).value(present(model.held_near(model.point + model.frame * way)).point));
      }
      CHECK(((change < 1e-12) == (kind == model.kind || contains(kind, model.kind))));
    }
  }
}

TEST_CASE("a cones mirror image is not its own sheet") {
  const Model cone = model_of(Cone{{0, 0, 0}, {0, 0, 1}, std::atan(2.0), true, {}}, {2, 0, 1});
  CHECK((cone.is_on_own_sheet({0, 4, 2}) && !cone.is_on_own_sheet({0, 4, -2})));
  CHECK_NEAR((cone.nearest_on_own_sheet({0, 3, -1}) - Vector3(0, 2, 1)).norm(), 0, 1e-12);
}

TEST_CASE("a shapes covariance matches finite differences of its distances") {
  const Placement placement = {{5, -3, 2}, Eigen::AngleAxisd(0.7, Vector3(1, 2, 3).normalized()).matrix(), 2.5};
  Gaussian random;
  for (const Model& model : models()) {
    for (int trial = 0; trial < 20; ++trial) {
      // All the uncertainty lies along one step, so a point's deviation is the rate at which its distance changes.
      Step step = Step::Zero();
      for (int k = 0; k < freedom(model.kind); ++k) step[k] = random();
      const StepMatrix covariance = step.lazyProduct(step.transpose());
      const Vector3 near = model.point + 0.1 * Vector3(random(), random(), random());
      const std::array<Vec3, 1> probe = {to_array(placement.apply(present(model.held_near(near)).point))};
      const auto distance_after = [&](double size) {
        return signed_distance(shape_of({model.stepped(size * step), covariance}, placement), probe)[0];
      };
      const double rate = (distance_after(kStep) - distance_after(-kStep)) / (2 * kStep);
      CHECK_NEAR(distance_std(shape_of({model, covariance}, placement), probe)[0], std::abs(rate), 1e-5);
    }
  }
}

TEST_CASE("a model survives the round trip through its shape") {
  for (const Model& model : models()) {
    const Model back = model_of(shape_of({model, StepMatrix::Identity()}), model.point);
    CHECK_NEAR((back.coefficients(model.point) - model.coefficients(model.point)).norm(), 0, 1e-9);
  }
}

TEST_CASE("the distance between estimates is that between their parameters") {
  // Variances that sum to step^2 / 2 put estimates that are one step apart at a distance of 1.
  const StepMatrix covariance = square(kStep) / 2 * StepMatrix::Identity();
  for (const Model& model : models()) {
    for (int k = 0; k < freedom(model.kind); ++k) {
      const Estimate other = {model.stepped(kStep * Step::Unit(k)), StepMatrix::Zero()};
      CHECK_NEAR(present(optimal_distance({model, covariance}, other)), 1, 1e-3);
    }
  }
}

}  // namespace
}  // namespace rangeseg::testing
