#pragma once

#include <optional>

#include "shapes/kinds.hpp"
#include "shapes/terms.hpp"

namespace rangeseg {

/// A change of a model's parameters, and a matrix over them. Entries past the kind's freedom are zero.
using Step = Vector<kMaxFreedom>;
using StepMatrix = Matrix<kMaxFreedom>;
/// The derivatives of a model's coefficients by its parameters.
using Jacobian = Matrix<kTerms, kMaxFreedom>;

/// What a fit must leave as it is.
struct Held {
  /// Of a sphere or cylinder.
  bool curvature = false;
  /// The direction of a plane's normal, or of an axis.
  bool axis = false;
};

/// A surface as the fitters see it: f(d) = n . d + d' A d = 0, where d is measured from a point on the surface and n is
/// the unit normal there, toward the sensor.
///
/// With d = (u, v, n) in `frame`, curvature k (positive if convex) and slope t, d' A d is k/2 times
///   plane     0
///   sphere    u^2 + v^2 + n^2
///   cylinder  v^2 + n^2
///   cone      v^2 + (1 - t^2) n^2 + 2 t u n       t is the tangent of the half angle
/// Each kind passes smoothly into a simpler one, so a short arc or a slim cone is no harder to fit than any other.
///
/// The parameters are: the shift of `point` along n; the tilts of n toward u and v; k; the spin about n; t. A general
/// quadric has instead, after the first three, the coefficients of uu, vv, nn, uv, un and vn.
///
/// A torus is the cylinder with its rulings bent into circles, and A holds only near `point`. In place of t it has the
/// parts of `bend` along v and n. It passes smoothly into a cylinder, a cone and a sphere.
struct Model {
  /// Where each parameter stands in a Step.
  enum Parameter : std::uint8_t { kShift, kTiltU, kTiltV, kCurvature, kSpin, kSlope, kBendV = kSlope, kBendN };

  Kind kind = Kind::plane;
  Vector3 point = Vector3::Zero();
  /// The columns u, v, n of a rotation.
  Matrix<3> frame = Matrix<3>::Identity();
  /// A, in the coordinates of `point`.
  Matrix<3> form = Matrix<3>::Zero();
  double curvature = 0;
  double slope = 0;
  /// Of a torus: from `point` toward the axis, over the square of the distance.
  Vector3 bend = Vector3::Zero();

  [[nodiscard]] static Model plane(const Vector3& point, const Vector3& normal);
  /// A plane, sphere, cylinder or cone through `point`. `ruling` need not be exactly across `normal`.
  [[nodiscard]] static Model simple(Kind kind, const Vector3& point, const Vector3& normal, const Vector3& ruling,
                                    double curvature, double slope = 0);
  [[nodiscard]] static Model torus(const Vector3& point, const Vector3& normal, const Vector3& ruling, double curvature,
                                   const Vector3& bend);
  /// The quadric with these coefficients about `origin`, held at its point next to `near`. Nothing if it has none.
  [[nodiscard]] static std::optional<Model> quadric(const Terms& coefficients, const Vector3& origin,
                                                    const Vector3& near);

  [[nodiscard]] Vector3 normal() const { return frame.col(2); }
  [[nodiscard]] double value(const Vector3& at) const {
    return is_quadric(kind) ? (at - point).dot(normal() + form * (at - point)) : bent_expansion(at).value;
  }
  [[nodiscard]] Vector3 gradient(const Vector3& at) const {
    return is_quadric(kind) ? normal() + 2 * form * (at - point) : bent_expansion(at).gradient;
  }
  /// f(at + d) = value + gradient . d + d' form d, to second order.
  struct Expansion {
    double value;
    Vector3 gradient;
    Matrix<3> form;
  };
  [[nodiscard]] Expansion expansion(const Vector3& at) const {
    return is_quadric(kind) ? Expansion{value(at), gradient(at), form} : bent_expansion(at);
  }
  /// Unit: a plane's normal, or the axis.
  [[nodiscard]] Vector3 direction() const;
  /// The principal curvatures at `point`, the smaller in size first, and the direction of the first.
  struct Bending {
    double least;
    double most;
    Vector3 ruling;
  };
  [[nodiscard]] Bending bending() const;

  /// The coefficients of f in coordinates measured from `origin`. For a torus, they hold only near `point`.
  [[nodiscard]] Terms coefficients(const Vector3& origin) const;
  /// Their derivatives by the parameters.
  [[nodiscard]] Jacobian jacobian(const Vector3& origin) const;
  /// jacobian(point)' terms(at) are the derivatives of f(at) by the parameters. A torus has no fixed terms, so its own
  /// are those derivatives, and its jacobian is the identity.
  [[nodiscard]] Terms terms(const Vector3& at) const {
    return is_quadric(kind) ? terms_of(at - point) : bent_terms(at);
  }
  [[nodiscard]] Model stepped(const Step& step) const;
  /// The steps that keep what is held, as columns. Each parameter that is no longer free has a column of zeros.
  [[nodiscard]] StepMatrix free_steps(const Held& held) const;

  /// Whether a point is nearer to the surface than to its mirror image, such as a cone has beyond its apex.
  [[nodiscard]] bool is_on_own_sheet(const Vector3& at) const;
  /// For a point that is not: the nearest place on the surface itself.
  [[nodiscard]] Vector3 nearest_on_own_sheet(const Vector3& at) const;

  /// The surface of another kind that is most like this one near `point`.
  [[nodiscard]] Model as(Kind other) const;
  /// The surface most like this one whose normal or axis lies along a unit vector, either way.
  [[nodiscard]] Model aligned(const Vector3& axis) const;
  /// The same surface held at its point next to `near`, if there is one.
  [[nodiscard]] std::optional<Model> held_near(const Vector3& near) const;
  /// The same surface with its sides swapped.
  [[nodiscard]] Model flipped() const;

 private:
  [[nodiscard]] Expansion bent_expansion(const Vector3& at) const;
  [[nodiscard]] Terms bent_terms(const Vector3& at) const;
};

/// A model with the covariance of its parameters.
struct Estimate {
  Model model;
  StepMatrix covariance;
};

}  // namespace rangeseg
