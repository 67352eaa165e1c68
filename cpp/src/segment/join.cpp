#include "rangeseg/segment.hpp"
namespace rangeseg {
Surface join(const Image&, std::span<const std::int32_t>, std::span<const Surface> faces, const Options&) { return faces[0]; }
std::vector<std::vector<int>> same_surface(std::span<const Surface>, double) { return {}; }
}
