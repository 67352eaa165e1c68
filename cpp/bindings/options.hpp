#pragma once

// Options and scenes as Python holds them, for any input.

#include "bindings.hpp"
#include "rangeseg/segment.hpp"

namespace rangeseg::bindings {

/// Options with the array that they view.
struct OwnedOptions {
  [[nodiscard]] Options with(const MaskArray& mask, int threads = 0) const {
    Options all = options;
    all.threads = threads;
    if (mask) all.mask = span_of(*mask);
    return all;
  }

  Options options;
  Array<float> noise;
};

using StageArrays =
    std::optional<std::tuple<py::array_t<std::uint8_t>, py::array_t<std::int32_t>, std::optional<DistanceHistogram>>>;
using NoiseFigures = std::vector<double>;
/// The side of a square, the rows and columns cropped, and the squares.
using GapArrays = std::tuple<int, std::array<int, 2>, Array<std::uint8_t>>;
using Result = std::tuple<py::array_t<std::int32_t>, std::vector<Surface>, NoiseFigures, GapArrays, StageArrays>;

inline Array<std::uint8_t> array_of(const std::vector<Reason>& reasons, std::size_t columns) {
  const std::size_t rows = columns == 0 ? 0 : reasons.size() / columns;
  return Array<std::uint8_t>({rows, columns}, reinterpret_cast<const std::uint8_t*>(reasons.data()));
}

/// Takes over the memory of the stages.
inline Result result_of(Scene& scene, const py::array_t<std::int32_t>& labels,
                        std::initializer_list<py::ssize_t> shape) {
  StageArrays stages;
  if (scene.stages)
    stages.emplace(adopt(std::move(scene.stages->outliers), shape), adopt(std::move(scene.stages->regions), shape),
                   scene.stages->histogram);
  const NoiseModel& n = scene.noise;
  return {labels,
          scene.surfaces,
          {n.range, n.sigma, n.exponent, n.lateral, n.quantum, n.correlation, n.warp, n.blur, n.row_offset,
           n.column_offset, n.drift},
          {scene.gaps.side, scene.gaps.cropped, array_of(scene.gaps.squares, scene.gaps.columns)},
          stages};
}

/// Both need Options and Surface to be bound.
void bind_segment_cloud(py::module_& module);
void bind_segment_mesh(py::module_& module);

}  // namespace rangeseg::bindings
