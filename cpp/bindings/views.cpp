#include "measure/views.hpp"

#include "bindings.hpp"
#include "measure/canvas.hpp"

namespace rangeseg::bindings {
namespace {

using Labels = Array<std::int32_t>;
using Drawing = std::pair<py::array_t<std::int32_t>, py::array_t<float>>;

template <class Draw>
Drawing drawing(int rows, int columns, double nearest, const Draw& draw) {
  Canvas canvas(rows, columns, nearest);
  without_gil([&] { draw(canvas); });
  return {adopt(std::move(canvas.shown), {rows, columns}), adopt(std::move(canvas.distances), {rows, columns})};
}

}  // namespace

void bind_views(py::module_& module) {
  module.def(
      "depths", [](const Image& image) { return adopt(depths(image), {image.rows(), image.columns()}); }, "image"_a);
  module.def(
      "incidences",
      [](const Image& image, const Labels& labels, const std::vector<Surface>& surfaces) {
        return adopt(incidences(image, span_of(labels), surfaces), {image.rows(), image.columns()});
      },
      "image"_a, "labels"_a, "surfaces"_a);
  module.def(
      "normals",
      [](const Array<double>& points, const Labels& labels, const std::vector<Surface>& surfaces) {
        return table_of(normals(points_of(points), span_of(labels), surfaces));
      },
      "points"_a, "labels"_a, "surfaces"_a);
  module.def(
      "draw_points",
      [](const Array<double>& places, int side, int rows, int columns, double nearest) {
        return drawing(rows, columns, nearest,
                       [&, view = points_of(places)](Canvas& canvas) { canvas.draw_points(view, side); });
      },
      "places"_a, "side"_a, "rows"_a, "columns"_a, "nearest"_a);
  module.def(
      "draw_triangles",
      [](const Mesh& mesh, int rows, int columns, double nearest) {
        return drawing(rows, columns, nearest, [&](Canvas& canvas) { canvas.draw_triangles(mesh); });
      },
      "mesh"_a, "rows"_a, "columns"_a, "nearest"_a);
}

}  // namespace rangeseg::bindings
