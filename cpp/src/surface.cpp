#include "rangeseg/surface.hpp"

#include "base/linear.hpp"

namespace rangeseg {

std::array<Vec3, 2> tangent_basis(const Vec3& u) {
  const Vector3 unit = to_vector(u);
  const Vector3 size = unit.cwiseAbs();
  const int smallest = size.x() <= size.y() && size.x() <= size.z() ? 0 : (size.y() <= size.z() ? 1 : 2);
  const Vector3 first = unit.cross(Vector3::Unit(smallest)).normalized();
  return {to_array(first), to_array(unit.cross(first))};
}

}  // namespace rangeseg
