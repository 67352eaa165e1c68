#pragma once

// Sets of pixels as their runs along the rows, in the order in which the rows are read.

#include <span>
#include <vector>

#include "base/groups.hpp"
#include "measure/form/raster.hpp"

namespace rangeseg {

struct Run {
  int row;
  /// The first column, and the one after the last.
  int begin;
  int end;
};

[[nodiscard]] std::size_t pixel_count(std::span<const Run> runs);

/// Of rows, then columns.
[[nodiscard]] Eigen::AlignedBox2i box_of(std::span<const Run> runs);

/// Which runs are connected: by a side or, with `diagonal`, by a corner too.
[[nodiscard]] DisjointSets connect(std::span<const Run> runs, bool diagonal);

/// The runs of each set.
[[nodiscard]] Groups<Run> pieces_of(std::span<const Run> runs, DisjointSets sets);

/// Calls visit(pixel) for every `step`-th pixel.
template <class Visit>
void each_pixel(std::span<const Run> runs, int step, const Visit& visit) {
  int skip = 0;
  for (const Run& run : runs) {
    int column = run.begin + skip;
    for (; column < run.end; column += step) visit(Pixel{run.row, column});
    skip = column - run.end;
  }
}

/// The pixels along a border, in turn, from one that has it on the given side of kSteps. `step(pixel, way)` gives the
/// next pixel that way, and `is_own` whether one belongs to the set.
template <class Step, class IsOwn>
[[nodiscard]] std::vector<Pixel> follow_border(Pixel start, int first_side, const Step& step, const IsOwn& is_own) {
  std::vector<Pixel> loop = {start};
  Pixel pixel = start;
  int side = first_side;
  do {
    const Pixel ahead = step(pixel, kSteps[side]);
    const Pixel outer = step(ahead, kSteps[(side + 3) % 4]);
    if (is_own(outer)) {
      loop.push_back(pixel = outer);
      side = (side + 3) % 4;
    } else if (is_own(ahead)) {
      loop.push_back(pixel = ahead);
    } else {
      side = (side + 1) % 4;
    }
  } while (pixel != start || side != first_side);
  if (loop.size() > 1) loop.pop_back();
  return loop;
}

}  // namespace rangeseg
