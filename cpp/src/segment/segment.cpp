#include "rangeseg/segment.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "base/threads.hpp"
#include "segment/estimate.hpp"
#include "segment/faces.hpp"
#include "segment/painting.hpp"
#include "segment/published/published.hpp"
#include "segment/seeds.hpp"
#include "segment/tune.hpp"

namespace rangeseg {
namespace {

void validate(const Options& options, const Image& image) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw std::invalid_argument(message);
  };
  require(options.threads >= 0, "threads cannot be negative.");
  require(std::ranges::count(options.kinds, true) > 0, "kinds must allow at least one kind of surface.");
  require(options.min_pixels > 0, "min_pixels must be positive.");
  require(options.form_tolerance >= 0 && std::isfinite(options.form_tolerance), "form_tolerance must be a length of 0 or more.");
  require(options.noise.size() <= 1 || options.noise.size() == image.size(), "noise needs one value, or one for each pixel.");
  require(options.mask.empty() || options.mask.size() == image.size(), "mask needs one value for each pixel.");
}

int sample_step(const Image& image, Detail detail) {
  constexpr int kFewestLines = 32;  // Eight cells.
  if (detail == Detail::fine) return 1;
  return std::clamp<int>(std::min(image.rows(), image.columns()) / kFewestLines, 1, TUNE(CSTEP, 4));
}

/// Fills in a scene's surfaces and labels, from the faces for which estimate(face) gives a surface.
template <class Estimator>
void finish(const Image& image, const Options& options, const Grid& grid, std::vector<Face> faces, Scene& scene,
            const Estimator& estimate) {
  std::ranges::stable_sort(faces, std::greater(), &Face::pixels);
  std::vector<std::optional<Surface>> surfaces(faces.size());
  parallel_for(options.threads, static_cast<int>(faces.size()), [&](int k) { surfaces[k] = estimate(faces[k]); });
  std::vector<std::span<const Member>> kept;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if (!surfaces[k]) continue;
    kept.emplace_back(faces[k].members);
    surfaces[k]->label = static_cast<int>(kept.size());
    surfaces[k]->pixels = faces[k].pixels;
    scene.surfaces.push_back(*surfaces[k]);
  }
  scene.labels = paint_labels(image, options.mask, grid, kept);
}

Scene segment_as_published(const Image& image, const Options& options, const Judge& judge, Borders& borders) {
  const Grid& grid = judge.grid();
  const PublishedRegions found = find_published_regions(grid, options);
  Scene scene;
  if (options.keep_stages) {
    const std::vector<std::span<const Member>> spans(found.dominant.begin(), found.dominant.end());
    scene.stages = Stages{outlier_map(image, grid, found.outliers), paint_labels(image, options.mask, grid, spans),
                          found.histogram};
  }
  std::vector<int> numbers(found.refined.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  borders.reset(grid);
  for (const int number : numbers) {
    for (const Member& member : found.refined[number]) borders.grant(member, number);
  }
  finish(image, options, grid, find_faces(judge, borders, numbers), scene,
         [&](const Face& face) { return refit_published(grid, options, found.models[face.region], face.members); });
  return scene;
}

}  // namespace

struct Segmenter::Workspace {
  Thresholds thresholds{Options().significance};
  Grid grid;
  Noise noise;
  Territory territory;
  Borders borders;
};

Segmenter::Segmenter() : workspace_(std::make_unique<Workspace>()) {}
Segmenter::~Segmenter() = default;
Segmenter::Segmenter(Segmenter&&) noexcept = default;
Segmenter& Segmenter::operator=(Segmenter&&) noexcept = default;

Scene Segmenter::segment(const Image& image, const Options& options) {
  validate(options, image);
  auto& [thresholds, grid, noise, territory, borders] = *workspace_;
  if (thresholds.significance != options.significance) thresholds = Thresholds(options.significance);
  if (image.size() == 0) return {};
  grid.sample(image, options.mask, sample_step(image, options.detail), options.threads);
  noise.measure(grid, image, options.noise);
  const Judge judge({grid, noise.variance}, noise.spectrum, thresholds, options);
  if (options.published) {
    Scene scene = segment_as_published(image, options, judge, borders);
    scene.noise = noise.report(grid);
    return scene;
  }

  std::vector<Region> regions;
  territory.reset(grid.valid);
  grow_from_cells(judge, noise, territory, regions);
  const std::vector<int> merged = merge_regions(judge, find_contacts(grid, territory, regions), regions);
  for (int& owner : territory.owner) owner = owner == kNobody ? owner : merged[owner];
  std::vector<Junction> junctions;
  for (int round = 0;; ++round) {
    for (Region& region : regions) polish(judge, region);
    junctions = find_junctions(judge, find_contacts(grid, territory, regions), regions);
    if (round == TUNE(ROUNDS, 2) || !straighten(judge, junctions, territory, regions)) break;
  }
  Scene scene;
  if (options.keep_stages) {
    std::vector<std::span<const Member>> spans;
    for (const Region& region : regions) spans.emplace_back(region.members);
    scene.stages = Stages{outlier_map(image, grid, find_outliers(grid, {}, options.threads)),
                          paint_labels(image, options.mask, grid, spans)};
  }
  borders.reset(grid);
  borders.claim(judge, territory, regions, 0);
  borders.divide(grid, junctions, regions);

  const std::size_t dominant = regions.size();
  territory.reset(borders.leftovers(grid));
  grow_from_leftovers(judge, territory, regions);
  borders.claim(judge, territory, regions, dominant);
  const std::vector<int> now = merge_regions(judge, borders.overlaps(TUNE(ALLOVER, 1) ? 0 : static_cast<int>(dominant)), regions);

  std::vector<Face> faces = find_faces(judge, borders, now);
  std::ranges::fill(territory.owner, kNobody);
  for (const Face& face : faces) {
    for (const Member& member : face.members) {
      if (2 * count(member.mask) > kCellPixels) territory.owner[member.cell] = face.region;
    }
  }
  finish(image, options, grid, std::move(faces), scene, [&](Face& face) {
    Region region(judge.cells(), std::move(face.members));
    region.model = regions[face.region].model;
    std::optional<Surface> surface = estimate_surface(judge, region, territory.owner, face.region);
    face.members = std::move(region.members);
    return surface;
  });
  scene.noise = noise.report(grid);
  return scene;
}

Scene segment(const Image& image, const Options& options) {
  // Each thread keeps its buffers for the next frame, unless they are large enough to be missed.
  constexpr std::size_t kKeptPixels = 2'500'000;
  if (image.size() > kKeptPixels) return Segmenter().segment(image, options);
  thread_local Segmenter segmenter;
  return segmenter.segment(image, options);
}

}  // namespace rangeseg
