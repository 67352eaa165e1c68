#include "rangeseg/histogram.hpp"

#include "source.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    HistogramOptions options{.bins = source.up_to(255), .interpolate = source.flag(), .layers = source.up_to(4)};
    if (source.flag()) options.period = source.about(30);
    CurvatureHistogram histogram(source.about(10), options);
    const int count = source.up_to(40);
    std::array<std::vector<float>, 3> columns;
    for (auto& column : columns) {
      for (int k = count + (source.rarely() ? 1 : 0); k > 0; --k)
        column.push_back(static_cast<float>(source.about(source.normal())));
    }
    std::vector<std::int32_t> layers(source.flag() ? count : 0);
    for (std::int32_t& layer : layers) layer = source.rarely() ? -1 : source.up_to(4);
    histogram.add(columns[0], columns[1], columns[2], layers);
    fuzz::require(std::isfinite(histogram.volume()), "a finite volume");
  });
}
