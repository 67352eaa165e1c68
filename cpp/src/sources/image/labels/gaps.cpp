#include "sources/image/labels/gaps.hpp"

#include <algorithm>
#include <vector>

namespace rangeseg {

Gaps explain_gaps(const Samples& samples, std::span<const Verdict> faces) {
  const Grid& grid = samples.grid;
  const ImageNoise& noise = samples.noise;
  const Lattice& lattice = grid.lattice();
  // Reason::small stands for a cell that no face has reached. A face that is not reported outweighs one that is.
  std::vector<Reason> verdicts(lattice.size(), Reason::small);
  for (const auto& [members, reason] : faces) {
    for (const CellResidual& member : members) {
      if (reason != Reason::labelled || verdicts[member.cell] == Reason::small) verdicts[member.cell] = reason;
    }
  }
  const auto reason_at = [&](int cell) {
    const auto is_labelled = [&](int other) { return verdicts[other] == Reason::labelled; };
    if (is_labelled(cell)) return Reason::edge;
    if (verdicts[cell] != Reason::small) return verdicts[cell];
    // An area that is smooth far and wide, and yet has no face, is of no kind. In a small one most cells are at its
    // edge.
    const auto runs_on = [&](int other) { return noise.is_smooth(other) && !is_labelled(other); };
    if (runs_on(cell))
      return std::ranges::count_if(grid.neighbours(cell), runs_on) > 2 ? Reason::free_form : Reason::small;
    if (std::ranges::any_of(grid.neighbours(cell), is_labelled)) return Reason::edge;
    return grid.cells.roughness[cell] >= 0 ? Reason::rough : Reason::small;
  };
  Gaps gaps = {.side = kCellSide * grid.step, .columns = static_cast<std::size_t>(lattice.columns)};
  gaps.squares.resize(gaps.columns * lattice.rows);
  for (int row = 0; row < lattice.rows; ++row) {
    for (int column = 0; column < lattice.columns; ++column)
      gaps.squares[row * gaps.columns + column] = reason_at(lattice.at(row, column));
  }
  return gaps;
}

}  // namespace rangeseg
