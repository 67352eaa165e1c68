#include "frame.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const fuzz::Frame frame(source);
    PublishedMethod method;
    if (source.flag()) {
      for (double* ratio : {&method.window_ratio, &method.misfit_ratio}) *ratio = source.about(*ratio);
      for (double* share : {&method.outlier_share, &method.misfit_share}) *share = source.up_to(10) / 10.0;
      if (source.flag()) method.threshold = source.about(20);
      if (source.flag()) method.depth_jump = source.about(0.1);
      if (source.flag()) method.planarity = source.about(1e-6);
      if (source.flag()) method.point_distance = source.about(0.01);
    }
    const Detail detail = source.rarely() ? Detail::coarse : Detail::fine;
    const Options options{
        .detail = detail, .threads = 1, .mask = frame.mask(), .keep_stages = source.flag(), .published = method};
    fuzz::check_scene(frame.image(), segment(frame.image(), options));
  });
}
