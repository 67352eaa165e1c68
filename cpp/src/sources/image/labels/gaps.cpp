#include "sources/image/labels/gaps.hpp"

#include <algorithm>
#include <vector>

namespace rangeseg {

Gaps explain_gaps(const Samples& samples, std::span<const Verdict> faces) {
  const auto& [grid, noise] = samples;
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
    if (verdicts[cell] != Reason::small || noise.is_smooth(cell)) return verdicts[cell];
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
