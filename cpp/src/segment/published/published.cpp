#include "segment/published/published.hpp"

#include <stdexcept>

namespace rangeseg {

PublishedRegions find_published_regions(const Grid& /*grid*/, const Options& /*options*/) {
  throw std::logic_error("The published method's growth is not written yet.");
}

std::optional<Surface> refit_published(const Grid& /*grid*/, const Options& /*options*/, const Model& /*model*/,
                                       std::span<const Member> /*members*/) {
  return std::nullopt;
}

}  // namespace rangeseg
