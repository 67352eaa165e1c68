#include "frame.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const fuzz::Frame frame(source);
    const Image image = frame.image();
    const std::size_t step = 1 + image.size() / (1 + source.up_to(255));
    std::vector<Vec3> points;
    for (std::size_t k = 0; k < image.size(); k += step)
      points.push_back(image.point(k / image.columns(), k % image.columns()));
    if (!points.empty()) fuzz::spoil(points[source.up_to(255) % points.size()], source);
    FitOptions options;
    if (source.flag()) options.kind = static_cast<Kind>(source.up_to(std::variant_size_v<Shape> - 1));
    if (source.flag()) options.origin = Vec3{source.about(0), 0, source.about(0.1)};
    if (source.rarely()) options.radius = source.about(0.5);
    if (source.rarely()) options.noise = source.about(1e-3);
    if (source.rarely()) options.outliers = false;
    if (source.rarely()) options.axis = Vec3{source.about(0), source.about(0.1), source.about(1)};
    const Fit found = fit(points, options);
    fuzz::require(found.inliers.size() == points.size(), "a verdict for each point");
    fuzz::require(std::isfinite(found.surface.rms), "a finite residual");
    fuzz::require(signed_distance(found.surface.shape, points).size() == points.size(), "a distance for each point");
    fuzz::require(!deviations(found.surface.shape).empty(), "deviations");
    fuzz::require(!(patch(found.surface.shape, points, found.inliers).form.value_or(0) < 0),
                  "a form that is not negative");
  });
}
