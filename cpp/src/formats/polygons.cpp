#include "formats/polygons.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>
#include <utility>

#include "formats/table.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

constexpr std::string_view kDamaged = ". The file is truncated or inconsistent: copy or export it again.";

/// A text, word by word and line by line.
class Words {
 public:
  explicit Words(std::string_view text, std::size_t start = 0) : text_(text), at_(std::min(start, text.size())) {
    if (text.starts_with("\xEF\xBB\xBF") && at_ == 0) at_ = 3;
  }

  [[nodiscard]] std::size_t offset() const { return at_; }

  /// The next word of this line; empty at its end or at a comment. A backslash at the end joins the next line to it.
  std::string_view word() {
    for (; at_ < text_.size() && (is_blank(text_[at_]) || text_[at_] == '\\'); ++at_) {
      if (text_[at_] != '\\') continue;
      const std::size_t next = text_.find_first_not_of(" \t\r", at_ + 1);
      if (next == std::string_view::npos || text_[next] != '\n') break;
      at_ = next;
    }
    const std::size_t begin = at_;
    while (at_ < text_.size() && !is_blank(text_[at_]) && text_[at_] != '\n' && text_[at_] != '#') ++at_;
    return text_.substr(begin, at_ - begin);
  }

  void skip_line() {
    constexpr int kLinesBetweenPolls = 1 << 16;
    at_ = std::min(text_.find('\n', at_), text_.size() - 1) + 1;
    if (++lines_ % kLinesBetweenPolls == 0) InterruptScope::check();
  }

  /// The next word on any line; empty at the end of the text.
  std::string_view any_word() {
    for (; at_ < text_.size(); skip_line()) {
      if (const std::string_view found = word(); !found.empty()) return found;
    }
    return {};
  }

  [[nodiscard]] std::invalid_argument error(const std::string& problem) const {
    return std::invalid_argument("Line " + std::to_string(1 + std::ranges::count(text_.substr(0, at_), '\n')) + " " +
                                 problem);
  }

  Vec3 point() {
    Vec3 point;
    for (double& value : point) {
      const std::string_view digits = word();
      if (digits.empty()) throw error("lacks some of x, y and z" + std::string(kDamaged));
      try {
        // Programs that follow the user's locale write decimal commas. Commas between the numbers are no such thing.
        value = value_of(digits, !digits.ends_with(',') && std::ranges::count(digits, ',') > 0);
      } catch (const std::invalid_argument& refusal) {
        throw error(refusal.what());
      }
    }
    return point;
  }

  /// What follows a slash is not read: in an OBJ it numbers textures and normals.
  [[nodiscard]] std::int32_t whole_number(std::string_view digits) const {
    if (digits.empty()) throw error("ends early" + std::string(kDamaged));
    std::int32_t number = 0;
    const char* const end = digits.data() + digits.size();
    const auto [last, problem] = std::from_chars(end - digits.size(), end, number);
    // Tables of floats hold whole numbers as 3.000.
    const auto is_zeros = [](std::string_view rest) {
      return rest.starts_with('.') && rest.find_first_not_of(".0") == std::string_view::npos;
    };
    if (problem != std::errc() || (last != end && *last != '/' && !is_zeros({last, end})))
      throw error("holds " + quoted(digits) + " where the number of a vertex belongs" + std::string(kDamaged));
    return number;
  }

 private:
  /// Old editors end a file with Ctrl-Z.
  static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\x1A'; }

  std::string_view text_;
  std::size_t at_;
  std::size_t lines_ = 0;
};

/// In either case. `keyword` is in the lower.
bool is(std::string_view word, std::string_view keyword) {
  return std::ranges::equal(word, keyword, [](char a, char b) { return (a | ('a' - 'A')) == b; });
}

void add_vertex(Words& words, Polygons& mesh) {
  if (mesh.vertices.size() == kMaxTriangles) throw words.error("has one more vertex than the limit. Split the mesh.");
  mesh.vertices.push_back(words.point());
}

}  // namespace

Polygons read_stl(std::string_view text) {
  Polygons mesh;
  Words words(text);
  bool is_in_solid = false;
  std::int32_t corners = 0;
  for (std::string_view word = words.any_word(); !word.empty(); word = words.any_word()) {
    if (is(word, "vertex")) {
      mesh.corners.push_back(static_cast<std::int32_t>(mesh.vertices.size()));
      add_vertex(words, mesh);
      ++corners;
      is_in_solid = true;
    } else if (is(word, "endloop")) {
      if (corners < 3) throw words.error("ends a facet of fewer than three vertices" + std::string(kDamaged));
      mesh.sizes.push_back(std::exchange(corners, 0));
    } else if (corners > 0) {
      throw words.error("holds " + quoted(word) + " where a vertex or endloop belongs" + std::string(kDamaged));
    } else if (is(word, "solid") || is(word, "endsolid") || (is(word, "end") && is(words.word(), "solid"))) {
      is_in_solid = is(word, "solid");
      words.skip_line();  // Its name may be any words.
    }
  }
  if (is_in_solid) throw words.error("is the last, and no endsolid came before it" + std::string(kDamaged));
  return mesh;
}

Polygons read_obj(std::string_view text) {
  Polygons mesh;
  Words words(text);
  for (std::string_view word = words.any_word(); !word.empty(); words.skip_line(), word = words.any_word()) {
    if (is(word, "v")) add_vertex(words, mesh);
    if (is(word, "surf")) throw words.error("starts a spline surface. Export the model as a polygon mesh.");
    if (!is(word, "f")) continue;
    std::int32_t size = 0;
    for (std::string_view corner = words.word(); !corner.empty(); corner = words.word(), ++size) {
      // From 1, or back from the last vertex so far.
      const std::int32_t number = words.whole_number(corner);
      if (number == 0 || number < -std::ssize(mesh.vertices))
        throw words.error("names vertex " + std::to_string(number) +
                          ", which is out of range: an OBJ counts them from 1.");
      mesh.corners.push_back(number > 0 ? number - 1 : static_cast<std::int32_t>(std::ssize(mesh.vertices) + number));
    }
    if (size < 3) throw words.error("has a face of fewer than three vertices" + std::string(kDamaged));
    mesh.sizes.push_back(size);
  }
  if (const auto last = std::ranges::max_element(mesh.corners);
      last != mesh.corners.end() && *last >= std::ssize(mesh.vertices)) {
    throw std::invalid_argument("A face names vertex " + std::to_string(*last + 1) +
                                ", which is out of range: there are " + std::to_string(mesh.vertices.size()) +
                                std::string(kDamaged));
  }
  return mesh;
}

Polygons read_ply_faces(std::string_view text, std::size_t start, std::size_t count,
                        std::span<const std::uint8_t> is_list, std::size_t wanted) {
  Polygons mesh;
  Words words(text, start);
  for (std::size_t face = 0; face < count; ++face) {
    for (std::size_t property = 0; property < is_list.size(); ++property) {
      const std::string_view first = property == 0 ? words.any_word() : words.word();
      if (first.empty())
        throw words.error("ends face " + std::to_string(face) + " of " + std::to_string(count) + " early" +
                          std::string(kDamaged));
      const std::int32_t size = is_list[property] != 0 ? words.whole_number(first) : 0;
      if (property == wanted) mesh.sizes.push_back(size);
      for (std::int32_t k = 0; k < size; ++k) {
        const std::string_view item = words.word();
        if (property == wanted || item.empty()) mesh.corners.push_back(words.whole_number(item));
      }
    }
    if (!words.word().empty()) throw words.error("has more values than its face" + std::string(kDamaged));
    if (words.offset() < text.size()) words.skip_line();
  }
  mesh.end = words.offset();
  return mesh;
}

}  // namespace rangeseg
