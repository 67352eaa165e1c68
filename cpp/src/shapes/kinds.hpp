#pragma once

// What the rest of the library may ask about a kind. The order of Kind's values means nothing.

#include <algorithm>
#include <array>
#include <utility>
#include <variant>

#include "rangeseg/surface.hpp"

namespace rangeseg {

inline constexpr std::size_t kKindCount = std::variant_size_v<Shape>;
inline constexpr int kMaxFreedom = 9;

/// By the value of Kind: the side of each shape's covariance.
inline constexpr auto kFreedoms = []<std::size_t... Index>(std::index_sequence<Index...>) {
  const auto side = [](std::size_t entries) {
    int root = 0;
    while (std::cmp_less(root * root, entries)) ++root;
    return root;
  };
  return std::array{side(std::variant_alternative_t<Index, Shape>{}.covariance.size())...};
}(std::make_index_sequence<kKindCount>());

/// The number of free parameters of a kind.
constexpr int freedom(Kind kind) { return kFreedoms[static_cast<std::size_t>(kind)]; }

/// All kinds, by rising freedom.
inline constexpr auto kKinds = [] {
  std::array<Kind, kKindCount> kinds = {};
  for (std::size_t k = 0; k < kKindCount; ++k) kinds[k] = static_cast<Kind>(k);
  std::ranges::sort(kinds, {}, [](Kind kind) { return std::pair(freedom(kind), kind); });
  return kinds;
}();

constexpr Kind kind_of(const Shape& shape) { return static_cast<Kind>(shape.index()); }

/// Whether ten coefficients describe it, so that the moments of points are enough to fit it.
constexpr bool is_quadric(Kind kind) { return kind != Kind::torus; }

/// Whether every surface of the kind `simpler` is a special case or a limit of `kind`. No kind contains itself.
[[nodiscard]] bool contains(Kind kind, Kind simpler);

/// Whether its surfaces turn about one axis of their own. A plane's or sphere's axis could be anywhere.
[[nodiscard]] bool has_axis(Kind kind);

/// Whether it has an axis and a straight profile.
[[nodiscard]] inline bool is_ruled(Kind kind) { return has_axis(kind) && is_quadric(kind); }

/// Whether one radius, the inverse of Model::curvature, gives its size.
[[nodiscard]] bool has_radius(Kind kind);

/// Whether its equation also holds on a second sheet that is no part of the surface.
[[nodiscard]] bool has_mirror_image(Kind kind);

}  // namespace rangeseg
