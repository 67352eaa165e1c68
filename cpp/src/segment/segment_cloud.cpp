#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "base/threads.hpp"
#include "faces/screening.hpp"
#include "rangeseg/cloud.hpp"
#include "segment/faces_of_cloud.hpp"
#include "segment/validation.hpp"
#include "sources/cloud/cloud_errors.hpp"
#include "sources/cloud/facing.hpp"
#include "sources/cloud/final_surface.hpp"
#include "sources/cloud/shares.hpp"

namespace rangeseg {
namespace {

/// Writes value_of(k) for each point of region k, the points that repeat them included.
template <class Value, class ValueOf>
void paint(const CellTree& tree, const Regions& regions, std::vector<Value>& out, const ValueOf& value_of) {
  for (std::size_t k = 0; k < regions.size(); ++k) {
    const Value value = value_of(k);
    for (const CellResidual& member : regions[k].members)
      each_lane(member.mask, [&](int lane) { out[tree.indices[member.cell][lane]] = value; });
  }
  for (const auto& [repeat, first] : tree.repeats) out[repeat] = out[first];
}

/// The reason for each point that is in no cell.
std::vector<Reason> reasons_before(const Cloud& cloud, const Options& options) {
  constexpr int kChunk = 1 << 16;
  std::vector<Reason> reasons(cloud.size());
  parallel_chunks(options.threads, static_cast<int>(cloud.size()), kChunk, [&](int begin, int end) {
    for (int k = begin; k < end; ++k) {
      const bool is_masked = !options.mask.empty() && options.mask[k] == 0;
      reasons[k] = std::isnan(cloud.point(k)[0]) ? Reason::no_return : is_masked ? Reason::masked : Reason::rough;
    }
  });
  return reasons;
}

/// A point that no face holds is a spike or an edge if one holds most of its cell, and of a small face if it is beside
/// one.
void explain_leftovers(const CloudCells& cells, const std::vector<Shares>& shares, std::vector<Reason>& reasons) {
  for (int cell = 0; cell < cells.size(); ++cell) {
    const Mask left = cells.facts.usable[cell] & ~shares[cell].held();
    if (left == 0 || regions_round(cells, shares, cell).size() == 0) continue;
    const Reason reason = 4 * count(left) > kCellPixels ? Reason::small : Reason::edge;
    each_lane(left, [&](int lane) { reasons[cells.tree().indices[cell][lane]] = reason; });
  }
}

/// Numbers the surfaces by size, and writes their labels and the reasons for the other faces.
void publish(const CellTree& tree, const Regions& faces, const std::vector<std::optional<Surface>>& surfaces,
             const std::vector<Reason>& reasons, Scene& scene) {
  std::vector<std::size_t> sizes(faces.size() + 1, 0);
  for (std::size_t k = 0; k < faces.size(); ++k) sizes[k + 1] = pixels_of(faces[k].members);
  if (!tree.repeats.empty()) {
    paint(tree, faces, scene.labels, [](std::size_t k) { return static_cast<std::int32_t>(k + 1); });
    for (const auto& repeat : tree.repeats) ++sizes[scene.labels[repeat.first]];
  }
  std::vector<std::size_t> order(faces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t k) { return sizes[k + 1]; });
  std::vector<std::int32_t> labels(faces.size(), 0);
  for (const std::size_t k : order) {
    const std::optional<Surface>& surface = surfaces[k];
    if (!surface) continue;
    scene.surfaces.push_back(*surface);
    labels[k] = scene.surfaces.back().label = static_cast<int>(scene.surfaces.size());
    scene.surfaces.back().pixels = sizes[k + 1];
  }
  paint(tree, faces, scene.labels, [&](std::size_t k) { return labels[k]; });
  paint(tree, faces, scene.gaps.squares, [&](std::size_t k) { return reasons[k]; });
}

}  // namespace

Scene segment(const Cloud& cloud, const Options& options) {
  validate(options, cloud.size());
  if (options.published) throw std::invalid_argument("The published method needs a range image, not a cloud.");
  const Wakefulness awake(options.threads);
  CellTree tree(cloud, options.mask, options.threads);
  Scene scene = {.labels = std::vector<std::int32_t>(cloud.size(), 0),
                 .surfaces = {},
                 .noise = {},
                 .gaps = {.columns = cloud.size(), .squares = reasons_before(cloud, options)},
                 .stages = {}};
  if (options.keep_stages)
    scene.stages = {.outliers = std::vector<std::uint8_t>(cloud.size(), 0), .regions = scene.labels};
  if (tree.nodes.empty()) return scene;

  const CloudSamples samples(std::move(tree), options);
  if (samples.sigma.empty()) return scene;
  const CloudCells cells(samples, measure_errors(samples, options.threads));
  const Thresholds thresholds(options.significance);
  const TestLimits tests(cells, thresholds, options);
  const Regions dominant = find_dominant_regions(tests, cells);
  const Regions faces = facing_outward(cloud, cells, settle_faces(tests, cells, options, dominant), options.threads);

  std::vector<Reason> reasons = screen(tests, faces);
  const TestLimits final_tests = final_limits(tests, faces, reasons);
  const std::vector<Shares> shares = shares_of(cells, faces);
  std::vector<std::optional<Surface>> surfaces(faces.size());
  parallel_for(options.threads, static_cast<int>(faces.size()), [&](int k) {
    if (is_seen_edge_on(cloud, cells, faces[k])) reasons[k] = Reason::edge;
    if (reasons[k] != Reason::labelled) return;
    surfaces[k] = final_surface(final_tests, cells, faces, shares, k);
    if (!surfaces[k]) reasons[k] = Reason::small;
  });
  explain_leftovers(cells, shares, scene.gaps.squares);
  publish(samples.tree, faces, surfaces, reasons, scene);
  scene.noise = report(samples, final_tests.errors());
  if (scene.stages) {
    paint(samples.tree, dominant, scene.stages->regions,
          [](std::size_t k) { return static_cast<std::int32_t>(k + 1); });
    std::ranges::transform(scene.gaps.squares, scene.stages->outliers.begin(),
                           [](Reason reason) { return reason == Reason::edge; });
  }
  return scene;
}

}  // namespace rangeseg
