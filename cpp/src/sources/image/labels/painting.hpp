#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "shapes/model.hpp"
#include "sources/image/noise/image_noise.hpp"

namespace rangeseg {

/// What a face became in the label image.
struct Painted {
  std::size_t face;
  std::size_t pixels;
  /// Of their distances from its model, where that was given.
  double squares;
};

/// Fills `labels`, at the image's full size, from the members of each face. The pixels between the grid's samples are
/// filled in. Returns the faces in the order of their labels, from 1: largest first.
/// `models` is empty, or has each face's surface if the grid has only some of the pixels.
std::vector<Painted> paint(const Reader& reader, const Grid& grid, const ImageNoise& noise,
                           std::span<const std::span<const CellResidual>> faces, std::span<const Model> models,
                           int threads, std::vector<std::int32_t>& labels);

}  // namespace rangeseg
