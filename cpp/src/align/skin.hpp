#pragma once

#include <span>

#include "align/returns.hpp"

namespace rangeseg::align {

/// The bit of Sample::views for the direction that is nearest to a unit vector from the mesh toward an eye.
[[nodiscard]] std::uint64_t view_bit(const Vector3f& toward_eye);

/// What can be seen of a mesh from outside: the pixels of its pictures from 64 directions. It lies within `ball`.
[[nodiscard]] Oriented skin_of(std::span<const Vector3f> vertices, std::span<const Triangle> triangles,
                               const Ball& ball, int threads);

}  // namespace rangeseg::align
