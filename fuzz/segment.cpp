#include "frame.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const fuzz::Frame frame(source);
    Options options{.detail = source.rarely() ? Detail::coarse : Detail::fine, .threads = 1, .mask = frame.mask()};
    std::vector<float> noise;
    if (source.flag()) {
      for (bool& is_allowed : options.kinds) is_allowed = !source.flag();
      options.min_pixels = source.up_to(200);
      options.significance = source.about(1e-4);
      options.form_tolerance = source.flag() ? source.about(1e-3) : 0;
      options.keep_stages = source.flag();
      const std::array<std::size_t, 3> counts = {0, 1, frame.image().size()};
      noise.resize(counts.at(source.up_to(2)));
      for (float& sigma : noise) sigma = static_cast<float>(source.about(1e-3));
      options.noise = noise;
    }
    const Scene scene = segment(frame.image(), options);
    fuzz::check_scene(frame.image(), scene);
    for (const auto& group : same_surface(scene.surfaces, options.significance))
      fuzz::require(group.size() > 1, "groups");
    if (scene.surfaces.size() > 1) (void)join(frame.image(), scene.labels, scene.surfaces, options);
  });
}
