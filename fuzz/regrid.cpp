#include "rangeseg/regrid.hpp"

#include <algorithm>
#include <numbers>
#include <vector>

#include "source.hpp"

using namespace rangeseg;

namespace {

/// A lidar's, a camera's or a profiler's points, with any field of view, jitter and noise.
std::vector<double> scan(fuzz::Source& source) {
  const int rows = source.up_to(40), columns = source.up_to(90), sensor = source.up_to(2);
  const auto share = [&] { return std::pow(10.0, -source.up_to(9)); };
  const double jitter = share(), noise = share(), height = share(), width = share();
  std::vector<double> xyz;
  for (int k = 0; k < rows * columns; ++k) {
    const int row = k / columns;
    const double v = std::numbers::pi * height * ((row + jitter * source.normal()) / rows - 0.5);
    const double u = 2 * std::numbers::pi * width * ((k % columns + jitter * source.normal()) / columns - 0.5);
    const double depth = 2 + noise * source.normal();
    const std::array<Vec3, 3> points = {
        {{std::cos(v) * std::cos(u) * depth, std::cos(v) * std::sin(u) * depth, std::sin(v) * depth},
         {u * depth, v * depth, depth},
         {u, v, depth}}};
    xyz.insert(xyz.end(), points.at(sensor).begin(), points.at(sensor).end());
  }
  return xyz;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    Viewpoint view;
    if (source.flag()) view.direction = source.flag() ? Vec3{0, 0, 1} : Vec3{1, 0, 0};
    if (source.rarely()) view.origin = {source.about(1), 0, source.about(0.1)};
    std::vector<double> xyz = fuzz::repeated(scan(source), source);
    fuzz::spoil(xyz, source);
    const std::vector<float> floats(xyz.begin(), xyz.end());
    const auto result = regrid(source.flag() ? Coordinates(floats) : Coordinates(xyz), view);
    const auto* grid = std::get_if<Regridded>(&result);
    if (grid == nullptr) return;
    const Image image = grid->image();
    fuzz::require(3 * grid->pixels.size() == xyz.size(), "a pixel for each point");
    fuzz::require(std::ranges::max(grid->pixels) < std::ssize(image), "pixels within the grid");
    (void)is_staggered(image);
  });
}
