#include "frame.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const fuzz::Frame frame(source);
    if (source.flag()) {
      const CurvatureSampler sampler(frame.image(), frame.mask(), 1);
      const CurvatureSamples samples = sampler.sample(source.about(0.1), 1);
      fuzz::require(samples.k1.size() == samples.points.size(), "a curvature for each sample");
      (void)sampler.quadric(sampler.roughness(1));
      return;
    }
    CurvatureOptions options{.mask = frame.mask(), .threads = 1};
    if (source.flag()) options.scale = source.about(0.1);
    const CurvatureMap map = curvature(frame.image(), options);
    for (std::size_t k = 0; k < frame.image().size(); ++k) fuzz::require(!(map.k1.at(k) < map.k2.at(k)), "k1 >= k2");
  });
}
