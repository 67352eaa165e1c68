#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace rangeseg {

/// How the rows of a text table are written, and which cells are wanted.
struct TableFormat {
  /// The cells to convert, in rising order. The others may hold any text.
  std::vector<std::size_t> columns;
  /// How many cells a row may have. Empty cells past the last allowed one do not count.
  std::size_t fewest_cells = 1;
  std::size_t most_cells = 1;
  /// A space stands for any run of spaces and tabs.
  char separator = ' ';
  bool decimal_comma = false;
};

struct Table {
  /// Row-major, one value for each wanted column. NaN for an empty or absent cell.
  std::vector<double> values;
  std::size_t rows = 0;
  /// The offset of the first byte not read.
  std::size_t end = 0;
};

/// The number in a cell; NaN for none. Throws std::invalid_argument, with the end of a sentence that starts "Line 7".
[[nodiscard]] double value_of(std::string_view cell, bool decimal_comma);

/// The start of a cell, fit for a message.
[[nodiscard]] std::string quoted(std::string_view cell);

/// Reads up to `most_rows` rows from offset `start`, past blank lines and lines that begin with #.
///
/// Throws std::invalid_argument, with the line's number, at a cell that is no number or a row of the wrong length.
[[nodiscard]] Table read_table(std::string_view text, std::size_t start, std::size_t most_rows,
                               const TableFormat& format);

}  // namespace rangeseg
