#include <vector>

#include "frame.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const fuzz::Frame frame(source);
    const std::vector<double> points = frame.loose_points(source);
    std::vector<double> ways(points.size(), source.about(1));
    fuzz::spoil(ways, source);
    Sides sides;
    if (source.rarely()) sides.normals = std::span<const double>(ways);
    if (source.rarely()) {
      sides.origins = std::span<const double>(ways);
    } else if (source.flag()) {
      sides.viewpoint = frame.image().viewpoint();
    }
    const Cloud cloud(std::span<const double>(points), sides);
    Options options = {.detail = source.rarely() ? Detail::coarse : Detail::fine, .threads = 1};
    const auto noise = static_cast<float>(source.about(1e-3));
    if (source.rarely()) options.noise = {&noise, 1};
    for (bool& is_allowed : options.kinds) is_allowed = !source.rarely();
    const Scene scene = segment(cloud, options);
    fuzz::check_scene(cloud, scene);
    if (scene.surfaces.size() > 1) (void)Joiner(cloud, scene.labels, options).join(scene.surfaces);
  });
}
