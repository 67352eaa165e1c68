#include "formats/table.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <stdexcept>
#include <string>

#include "base/numbers.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// A few milliseconds of parsing.
constexpr std::size_t kRowsBetweenPolls = 16384;
/// How much of a bad cell an error message quotes.
constexpr std::size_t kQuotedLength = 30;

bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r'; }

/// A spreadsheet's error, such as #DIV/0!, is none.
bool is_comment(std::string_view line) {
  if (!line.starts_with('#')) return false;
  const std::size_t end = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1);
  return end == 1 || end == std::string_view::npos || std::string_view("/!?").find(line[end]) == std::string_view::npos;
}

std::string_view trimmed(std::string_view cell) {
  const auto is_padding = [](char c) { return is_blank(c) || c == '"'; };
  while (!cell.empty() && is_padding(cell.front())) cell.remove_prefix(1);
  while (!cell.empty() && is_padding(cell.back())) cell.remove_suffix(1);
  return cell;
}

std::optional<double> to_number(std::string_view cell) {
#ifdef __cpp_lib_to_chars
  if (cell.front() == '+') cell.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(cell.data(), cell.data() + cell.size(), value);
  return error == std::errc() && end == cell.data() + cell.size() ? std::optional(value) : std::nullopt;
#else  // Apple's library has no from_chars for doubles.
  const std::string terminated(cell);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  return end == terminated.c_str() + cell.size() ? std::optional(value) : std::nullopt;
#endif
}

/// Removes the first cell and its separator from `line`, and returns the cell.
std::string_view take_cell(std::string_view& line, char separator) {
  std::size_t end = 0;
  if (separator == ' ') {
    while (end < line.size() && !is_blank(line[end])) ++end;
  } else {
    for (bool quoted = false; end < line.size() && (quoted || line[end] != separator); ++end)
      quoted ^= line[end] == '"';
  }
  const std::string_view cell = line.substr(0, end);
  line.remove_prefix(std::min(end + 1, line.size()));
  while (separator == ' ' && !line.empty() && is_blank(line.front())) line.remove_prefix(1);
  return trimmed(cell);
}

void read_row(std::string_view line, const TableFormat& format, std::vector<double>& values) {
  const bool ends_with_empty_cell = format.separator != ' ' && line.back() == format.separator;
  auto wanted = format.columns.begin();
  std::size_t cells = 0;
  std::size_t filled = 0;
  for (; !line.empty(); ++cells) {
    const std::string_view cell = take_cell(line, format.separator);
    if (!cell.empty()) filled = cells + 1;
    if (wanted != format.columns.end() && *wanted == cells) {
      values.push_back(value_of(cell, format.decimal_comma));
      ++wanted;
    }
  }
  values.insert(values.end(), format.columns.end() - wanted, kNaN);
  if (ends_with_empty_cell) ++cells;
  if (cells < format.fewest_cells || filled > format.most_cells) {
    const std::size_t expected = cells < format.fewest_cells ? format.fewest_cells : format.most_cells;
    throw std::invalid_argument("has " + std::to_string(cells) + " values where " + std::to_string(expected) +
                                " belong. The file is truncated or inconsistent: copy or export it again.");
  }
}

}  // namespace

std::string quoted(std::string_view cell) {
  std::string start(cell.substr(0, kQuotedLength));
  std::ranges::replace_if(start, [](char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + start + "'";
}

double value_of(std::string_view cell, bool decimal_comma) {
  if (cell.empty()) return kNaN;
  std::string respelt;
  if (decimal_comma) {
    // Swapped, so that a point, which may part thousands, is refused.
    for (const char c : cell) respelt += c == ',' ? '.' : c == '.' ? ',' : c;
  }
  if (const auto number = to_number(decimal_comma ? respelt : cell)) return *number;
  // How R, spreadsheets and old Windows programs spell a missing value.
  if (cell == "NA" || cell == "N/A" || cell == "n/a" || cell == "#N/A" || cell.find("1.#") <= 1) return kNaN;
  throw std::invalid_argument("holds " + quoted(cell) +
                              ", which is no number. Write numbers with one kind of decimal mark and no "
                              "thousands separator or unit, and nan for no value.");
}

Table read_table(std::string_view text, std::size_t start, std::size_t most_rows, const TableFormat& format) {
  Table table{.values = {}, .rows = 0, .end = std::min(start, text.size())};
  // A value takes at least a byte, so a header's claim alone reserves nothing.
  if (const std::size_t left = text.size() - table.end;
      most_rows < left / std::max<std::size_t>(1, format.columns.size())) {
    table.values.reserve(most_rows * format.columns.size());
  }
  while (table.rows < most_rows && table.end < text.size()) {
    const std::size_t begin = table.end;
    std::string_view line = text.substr(begin, text.find('\n', begin) - begin);
    table.end = std::min(begin + line.size() + 1, text.size());
    const auto is_margin = [&](char c) { return is_blank(c) && (format.separator == ' ' || c != format.separator); };
    while (!line.empty() && is_margin(line.front())) line.remove_prefix(1);
    while (!line.empty() && is_margin(line.back())) line.remove_suffix(1);
    if (line.empty() || is_comment(line)) continue;
    try {
      read_row(line, format, table.values);
    } catch (const std::invalid_argument& error) {
      const auto number = 1 + std::ranges::count(text.substr(0, begin), '\n');
      throw std::invalid_argument("Line " + std::to_string(number) + " " + error.what());
    }
    if (++table.rows % kRowsBetweenPolls == 0) InterruptScope::check();
  }
  return table;
}

}  // namespace rangeseg
