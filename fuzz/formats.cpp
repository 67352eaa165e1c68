#include "formats/lzf.hpp"
#include "formats/polygons.hpp"
#include "formats/records.hpp"
#include "formats/table.hpp"
#include "source.hpp"

using namespace rangeseg;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return fuzz::run(data, size, [](fuzz::Source& source) {
    const int parser = source.up_to(5);
    const std::size_t count = std::size_t{1} * source.up_to(255) << (source.rarely() ? source.up_to(56) : 0);
    const std::size_t start = source.up_to(8);
    if (parser == 0) {
      fuzz::require(decompress_lzf(source.rest(), count).size() == count, "the size asked for");
    } else if (parser == 1) {
      std::vector<PropertySize> properties(1 + source.up_to(3));
      for (auto& [length, item] : properties) {
        length = (1 << source.up_to(3)) / 2;
        item = 1 << source.up_to(3);
      }
      const bool big_endian = source.flag();
      const Lists lists = read_lists(source.rest(), start, count, properties, big_endian, 0);
      fuzz::require(lists.end <= source.rest().size() && lists.sizes.size() == count, "whole lists within the bytes");
    } else if (parser > 2) {
      const std::vector<std::uint8_t> is_list = {static_cast<std::uint8_t>(source.flag()), 1};
      const std::string_view text(reinterpret_cast<const char*>(source.rest().data()), source.rest().size());
      const Polygons mesh = parser == 3   ? read_stl(text)
                            : parser == 4 ? read_obj(text)
                                          : read_ply_faces(text, start, count, is_list, 1);
      fuzz::require(triangulate(mesh.vertices, mesh.sizes, mesh.corners).size() <= mesh.corners.size(),
                    "few triangles");
    } else {
      TableFormat format{.columns = {}, .separator = " ,;\t|"[source.up_to(4)], .decimal_comma = source.flag()};
      format.fewest_cells = 1 + source.up_to(3);
      format.most_cells = format.fewest_cells + source.up_to(3);
      for (std::size_t k = 0; k < format.most_cells; ++k) {
        if (k == 0 || source.flag()) format.columns.push_back(k);
      }
      const std::string_view text(reinterpret_cast<const char*>(source.rest().data()), source.rest().size());
      const Table table = read_table(text, start, count, format);
      fuzz::require(table.values.size() == table.rows * format.columns.size(), "whole rows");
    }
  });
}
