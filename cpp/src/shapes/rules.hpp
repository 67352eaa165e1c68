#pragma once

// All that differs between kinds. A new kind needs its struct, its place in Kind and Shape, a file that implements
// Rules, and a line in kinds.cpp.

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "shapes/equation.hpp"
#include "shapes/motion.hpp"
#include "shapes/placed_model.hpp"
#include "shapes/projector.hpp"

namespace rangeseg {

/// A set of kinds.
class KindSet {
 public:
  constexpr KindSet(std::initializer_list<Kind> kinds = {}) {
    for (const Kind kind : kinds) add(kind);
  }
  constexpr void add(Kind kind) { bits_ |= bit(kind); }
  [[nodiscard]] constexpr bool has(Kind kind) const { return (bits_ & bit(kind)) != 0; }

 private:
  static constexpr std::uint32_t bit(Kind kind) { return 1U << static_cast<unsigned>(kind); }

  std::uint32_t bits_ = 0;
};

/// kinds.hpp tells what each means.
struct KindFacts {
  std::string_view name;
  KindSet contains;
  bool has_axis = false;
  bool has_radius = false;
  bool has_mirror_image = false;
};

/// A named value of a shape, by the derivatives of each of its components.
struct Quantity {
  template <int Rows>
  Quantity(std::string_view name, const Rates<Rows>& rates) : name(name) {
    for (int row = 0; row < Rows; ++row) components.emplace_back(rates.row(row));
  }
  /// One of the free parameters itself.
  Quantity(std::string_view name, int parameter) : name(name), components{Rates<1>::Unit(parameter)} {}

  std::string_view name;
  std::vector<Rates<1>> components;
};

/// Each Model or Shape that is passed in is of the rules' own kind, but for that of start_from().
class Rules {
 public:
  constexpr explicit Rules(const KindFacts& facts) : facts(facts) {}

  KindFacts facts;

  // The fitters' model. Model's members of the same names tell what they do.

  /// The surface of this kind that is most like another near its point.
  [[nodiscard]] virtual Model start_from(const Model& other) const = 0;
  /// `at` is the model's point, from the origin of the coefficients.
  [[nodiscard]] virtual Jacobian jacobian(const Model& model, const Vector3& at) const = 0;
  [[nodiscard]] virtual Model stepped(const Model& model, const Step& step) const = 0;
  [[nodiscard]] virtual std::optional<Model> held_near(const Model& model, const Vector3& near) const;
  [[nodiscard]] virtual Model aligned(const Model& model, const Vector3& /*axis*/) const { return model; }
  /// Changes free steps so that they keep the axis's direction.
  virtual void hold_axis(const Model& /*model*/, StepMatrix& /*steps*/) const {}
  [[nodiscard]] virtual bool is_on_own_sheet(const Model& /*model*/, const Vector3& /*at*/) const { return true; }
  [[nodiscard]] virtual Vector3 nearest_on_own_sheet(const Model& /*model*/, const Vector3& at) const { return at; }

  // Between the two, in the user's coordinates.

  [[nodiscard]] virtual Shape shape_of(PlacedModel& placed) const = 0;
  /// Held next to `near` if it can be.
  [[nodiscard]] virtual Model model_of(const Shape& shape, const Vector3& near) const = 0;
  /// A point that is level with the part that was measured.
  [[nodiscard]] virtual Vector3 middle(const Shape& shape) const { return anchor(shape).value; }

  // The user's shape.

  [[nodiscard]] virtual UncertainVector anchor(const Shape& shape) const = 0;
  [[nodiscard]] virtual UncertainVector direction(const Shape& shape) const = 0;
  /// Those that have a standard deviation.
  [[nodiscard]] virtual std::vector<Quantity> quantities(const Shape& shape) const = 0;
  /// Throws std::invalid_argument unless the kind is a quadric.
  [[nodiscard]] virtual Equation equation(const Shape& shape) const = 0;
  [[nodiscard]] virtual Projector::Function projection(const Shape& shape) const = 0;
  /// For a place on the shape, from its anchor: the derivatives of its signed distance by the shape's parameters.
  using DistanceRates = std::function<Rates<1>(const Vector3&)>;
  [[nodiscard]] virtual DistanceRates distance_rates(const Shape& shape) const;
  /// Moves all but the covariance. `change` starts as the identity, and becomes the derivatives of the new parameters
  /// by the old.
  virtual void move(Shape& shape, const Motion& motion, Rates<kMaxFreedom>& change) const = 0;

 protected:
  ~Rules() = default;
};

[[nodiscard]] const Rules& rules(Kind kind);
[[nodiscard]] inline const Rules& rules(const Shape& shape) { return rules(kind_of(shape)); }

}  // namespace rangeseg
