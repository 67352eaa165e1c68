#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "segment/validation.hpp"
#include "sources/mesh/exact.hpp"
#include "sources/mesh/precision.hpp"
#include "sources/mesh/scanned.hpp"

namespace rangeseg {
namespace {

using meshes::Topology;

/// Whether most triangles and two thirds of the area are unlabelled, as in a smooth scan that was given a flat base.
/// The threads and blends of a CAD part have many triangles, but little area.
bool is_mostly_left(const Topology& mesh, std::span<const std::int32_t> labels) {
  double area = 0;
  std::ptrdiff_t count = 0;
  for (int t = 0; t < mesh.size(); ++t) {
    if (mesh.is_collapsed(t)) continue;
    area += (labels[t] == 0 ? 1 : -2) * mesh.cross(t).norm();
    count += labels[t] == 0 ? 1 : -1;
  }
  return area > 0 && count > 0;
}

/// A triangle with no area goes with a face at its corner.
void settle_collapsed(const Topology& mesh, std::span<const std::uint8_t> mask, Scene& scene) {
  std::vector<std::int32_t> label_at(mesh.points.size());
  for (int t = 0; t < mesh.size(); ++t) {
    for (const int vertex : mesh.triangles[t]) label_at[vertex] = std::max(label_at[vertex], scene.labels[t]);
  }
  for (int t = 0; t < mesh.size(); ++t) {
    if (!mesh.is_collapsed(t)) continue;
    const auto [a, b, c] = mesh.triangles[t];
    const bool is_masked = !mask.empty() && mask[t] == 0;
    scene.gaps.squares[t] = is_masked ? Reason::masked : Reason::small;
    if (!is_masked && label_at[a] == label_at[b] && label_at[b] == label_at[c]) scene.labels[t] = label_at[a];
  }
}

/// Numbers the faces by falling area, and drops those that the options do not want.
void put_in_order(const Topology& mesh, const Options& options, Scene& scene) {
  std::vector<double> areas(scene.surfaces.size() + 1);
  std::vector<std::size_t> counts(areas.size());
  for (int t = 0; t < mesh.size(); ++t) {
    areas[scene.labels[t]] += mesh.cross(t).norm();
    ++counts[scene.labels[t]];
  }
  std::vector<int> order(scene.surfaces.size());
  std::iota(order.begin(), order.end(), 1);
  const auto is_allowed = [&](int label) { return options.kinds.at(scene.surfaces[label - 1].shape.index()); };
  std::erase_if(order, [&](int label) {
    return std::cmp_less(counts[label], options.min_pixels.value_or(1)) || !is_allowed(label);
  });
  std::ranges::stable_sort(order, std::greater(), [&](int label) { return areas[label]; });
  std::vector<std::int32_t> renumbered(areas.size());
  std::vector<Surface> surfaces;
  for (const int label : order) {
    Surface& surface = surfaces.emplace_back(scene.surfaces[label - 1]);
    surface.label = renumbered[label] = static_cast<int>(surfaces.size());
    surface.pixels = counts[label];
  }
  for (int t = 0; t < mesh.size(); ++t) {
    std::int32_t& label = scene.labels[t];
    if (label != 0 && is_allowed(label))
      scene.gaps.squares[t] = renumbered[label] != 0 ? Reason::labelled : Reason::small;
    label = renumbered[label];
  }
  scene.surfaces = std::move(surfaces);
}

}  // namespace

Scene segment(const Mesh& source, const Options& options) {
  validate(options, source.size());
  if (options.published) throw std::invalid_argument("The published method needs a range image, not a mesh.");
  if (options.noise.size() > 1) throw std::invalid_argument("noise needs one value for a mesh, not one a triangle.");
  const Topology mesh(source, options.mask);
  Scene scene;
  scene.labels.resize(source.size());
  scene.gaps = {.columns = source.size(), .squares = std::vector(source.size(), Reason::free_form)};
  const std::optional<double> precision = meshes::precision_of(mesh, options.noise);
  if (precision) meshes::add_exact_faces(mesh, *precision, options, scene);
  if (!precision || is_mostly_left(mesh, scene.labels)) meshes::add_scanned_faces(mesh, options, scene);
  settle_collapsed(mesh, options.mask, scene);
  put_in_order(mesh, options, scene);
  if (options.keep_stages) {
    scene.stages = {.outliers = std::vector<std::uint8_t>(source.size()), .regions = scene.labels};
    std::ranges::transform(scene.gaps.squares, scene.stages->outliers.begin(),
                           [](Reason reason) { return reason == Reason::edge; });
  }
  return scene;
}

}  // namespace rangeseg
