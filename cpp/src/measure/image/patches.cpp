#include <algorithm>
#include <cmath>

#include "base/threads.hpp"
#include "measure/image/holes.hpp"
#include "measure/image/scanning.hpp"

namespace rangeseg {
namespace {

/// The pixels round each piece of a face. One that goes all the way round the image has two such borders.
std::vector<std::vector<Pixel>> borders_of(const LabelledImage& scene, int label) {
  const std::span<const Run> runs = scene.runs(label);
  const auto step = [&](Pixel p, Pixel way) { return scene.wrapped(p + way); };
  const auto is_own = [&](Pixel p) { return scene.contains(p) && scene.labels()[scene.index(p)] == label; };
  std::vector<std::vector<Pixel>> borders;
  // Starts to follow at the first pixel of a run whose top (0) or bottom (2) side is on a border.
  const auto follow = [&](const Run& run, int side) {
    const Pixel start = {run.row, run.begin};
    const auto has_start = [&](const std::vector<Pixel>& border) { return std::ranges::count(border, start) > 0; };
    if (is_own(step(start, kSteps[(side + 3) % 4])) || (scene.goes_round() && std::ranges::any_of(borders, has_start)))
      return;
    borders.push_back(follow_border(start, side, step, is_own));
  };
  const Groups<Run> pieces = pieces_of(runs, connect(runs, true));
  for (int k = 0; k < pieces.size(); ++k) {
    follow(pieces[k].front(), 0);
    if (scene.goes_round()) follow(pieces[k].back(), 2);
  }
  return borders;
}

/// A curved face may end at an inner border, and bulges beyond its borders, but smoothly.
std::vector<Pixel> inner_pixels(std::span<const Run> runs) {
  constexpr double kEnough = 600;  // Across a half circle they miss a five-hundredth of its radius.
  const int step = std::max(2, static_cast<int>(std::sqrt(static_cast<double>(pixel_count(runs)) / kEnough)));
  std::vector<Pixel> pixels;
  for (std::size_t k = 0; k < runs.size(); ++k) {
    const Run& run = runs[k];
    if (k > 0 && runs[k - 1].row == run.row)
      pixels.insert(pixels.end(), {{run.row, runs[k - 1].end - 1}, {run.row, run.begin}});
    // Staggered, so that no column of a cylinder goes without.
    for (int column = run.begin + run.row / step % step; run.row % step == 0 && column < run.end; column += step)
      pixels.push_back({run.row, column});
  }
  return pixels;
}

Survey survey_of(const LabelledImage& scene, int label) {
  // In mean steps along the border: enough to straighten the stairs of a slanted edge.
  constexpr double kStraightening = 1.5;
  const Shape& shape = scene.surface(label).shape;
  Survey survey;
  std::vector<Polygon> loops;
  for (const std::vector<Pixel>& border : borders_of(scene, label)) {
    const auto before = std::ssize(survey.places);
    scene.add_places(label, border, survey.places);
    if (kind_of(shape) == Kind::plane)
      loops.push_back(flattened(std::span(survey.places).subspan(before), direction(shape).value));
  }
  if (kind_of(shape) != Kind::plane || survey.places.empty())
    scene.add_places(label, inner_pixels(scene.runs(label)), survey.places);
  const Polygon outer = outer_border(std::move(loops));
  if (!outer.empty())
    survey.outline = simplified(outer, kStraightening * perimeter(outer) / static_cast<double>(outer.size()));
  return survey;
}

/// Adds what is measured on the face's map: its form and its holes.
void inspect(Patch& patch, const LabelledImage& scene, int label, const FaceMap& map) {
  const Raster<std::uint8_t> distances = distances_from_face(map);
  std::vector<Gap> gaps;
  std::vector<Gap> holes;
  for (Gap& gap : gaps_of(map, distances)) {
    const std::optional<Hole> hole = patch.holes ? hole_of(scene, label, map, gap) : std::nullopt;
    if (hole && patch.holes) patch.holes->push_back(*hole);
    (hole ? holes : gaps).push_back(std::move(gap));
  }
  if (patch.holes) std::ranges::stable_sort(*patch.holes, std::greater(), &Hole::radius);
  const Projector& projector = scene.projector(label);
  set_form(patch, projector, filtered_form(map, distances, gaps, holes),
           [&](Pixel p) { return projector.local(scene.point(p + map.corner)); });
}

Patch patch_of(const LabelledImage& scene, int label) {
  const Surface& surface = scene.surface(label);
  std::optional<FaceScan> scan;
  if (!scene.runs(label).empty()) scan = scan_face(scene, label);
  Survey survey = survey_of(scene, label);
  if (scan) survey.residuals = scan->residuals;
  Patch patch = describe(surface.shape, survey);
  patch.area = scan ? scan->area : 0;
  if (surface.kind() == Kind::plane) patch.holes.emplace();
  if (patch.form && scan) inspect(patch, scene, label, scan->map);
  return patch;
}

}  // namespace

std::vector<Patch> patches(const Image& image, std::span<const std::int32_t> labels,
                           std::span<const Surface> surfaces) {
  const LabelledImage scene(image, labels, surfaces);
  std::vector<Patch> out(surfaces.size());
  parallel_for(0, static_cast<int>(surfaces.size()), [&](int k) { out[k] = patch_of(scene, k + 1); });
  return out;
}

}  // namespace rangeseg
