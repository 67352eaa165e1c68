#include <algorithm>
#include <cmath>
#include <vector>

#include "frame.hpp"

using namespace rangeseg;

namespace {

Scan scan_of(const fuzz::Frame& frame, fuzz::Source& source) {
  if (!source.rarely()) return {frame.image(), segment(frame.image(), {.threads = 1}), frame.mask(), 1};
  const std::vector<double> points = frame.loose_points(source);
  const Cloud cloud{std::span<const double>(points)};
  return {cloud, segment(cloud, {.threads = 1}), {}, 1};
}

template <class Values>
bool are_finite(const Values& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const int call = source.up_to(2);
    const bool is_other = source.flag();
    const Scan first = scan_of(fuzz::Frame(source), source);
    const Scan second = is_other ? scan_of(fuzz::Frame(source), source) : first;
    if (call == 0) {
      const Registration motion = register_scans(first, second, {}, 1);
      return fuzz::require(are_finite(motion.pose) && are_finite(motion.covariance), "a finite motion");
    }
    const KnownShape shape(first, 1);
    if (call == 1) return fuzz::require(!std::isnan(compare({&shape, 1}, KnownShape(second, 1), 1).at(0).fit), "a fit");
    for (const Find& find : locate({&shape, 1}, second, 1))
      fuzz::require(are_finite(find.pose) && !find.members.empty(), "a pose and its points");
  });
}
