#include "rangeseg/segment.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "base/threads.hpp"
#include "faces/estimate.hpp"
#include "regions/free_form.hpp"
#include "regions/merging.hpp"
#include "segment/dominant.hpp"
#include "segment/published/published.hpp"
#include "sources/image/labels/components.hpp"
#include "sources/image/labels/painting.hpp"
#include "sources/image/sampling.hpp"
#include "sources/image/seeds.hpp"

namespace rangeseg {
namespace {

using MemberLists = std::vector<std::span<const CellResidual>>;

/// What every stage of one call reads.
struct Frame {
  const Reader& reader;
  const Options& options;
  const TestLimits& tests;

  [[nodiscard]] const Grid& grid() const { return tests.grid(); }
  std::vector<Painted> paint(const MemberLists& faces, std::vector<std::int32_t>& labels) const {
    return rangeseg::paint(reader, grid(), tests.cells().noise, faces, options.threads, labels);
  }
  [[nodiscard]] Stages stages(std::span<const Mask> outliers, const MemberLists& dominant) const {
    Stages result = {.outliers = outlier_map(reader.image(), grid(), outliers), .regions = {}};
    // Numbered in the order of their growth, not their size.
    const std::vector<Painted> painted = paint(dominant, result.regions);
    for (std::int32_t& label : result.regions)
      label = label == 0 ? 0 : static_cast<std::int32_t>(painted[label - 1].face + 1);
    return result;
  }
};

/// Fills in a scene's surfaces and labels, from the faces for which estimate(face) gives a surface.
template <class Estimator>
void finish(const Frame& frame, std::vector<Face> faces, Scene& scene, const Estimator& estimate) {
  std::ranges::stable_sort(faces, std::greater(), &Face::pixels);
  std::vector<std::optional<Surface>> surfaces(faces.size());
  parallel_for(frame.options.threads, static_cast<int>(faces.size()), [&](int k) { surfaces[k] = estimate(faces[k]); });
  MemberLists kept;
  std::vector<Surface> found;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if (const std::optional<Surface>& surface = surfaces[k]) {
      kept.emplace_back(faces[k].members);
      found.push_back(*surface);
    }
  }
  scene.surfaces.reserve(kept.size());
  for (const auto [face, pixels] : frame.paint(kept, scene.labels)) {
    scene.surfaces.push_back(found[face]);
    scene.surfaces.back().label = static_cast<int>(scene.surfaces.size());
    scene.surfaces.back().pixels = pixels;
  }
}

void segment_as_published(const Frame& frame, Borders& borders, Scene& scene) {
  const PublishedRegions found = find_published_regions(frame.grid(), frame.options);
  if (frame.options.keep_stages) {
    scene.stages = frame.stages(found.outliers, {found.dominant.begin(), found.dominant.end()});
    scene.stages->histogram = found.histogram;
  }
  std::vector<int> numbers(found.refined.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  borders.reset(frame.grid());
  for (const int number : numbers) {
    for (const CellResidual& member : found.refined[number]) borders.grant(member, number);
  }
  finish(frame, find_faces(frame.tests, borders, numbers), scene, [&](const Face& face) {
    return refit_published(frame.grid(), frame.options, found.models[face.region], face.members);
  });
}

void segment_by_default(const Frame& frame, CellOwners& owners, Borders& borders, Scene& scene) {
  const TestLimits& tests = frame.tests;
  const Grid& grid = frame.grid();
  DominantRegions dominant = find_dominant_regions(tests, owners);
  std::vector<Region>& regions = dominant.regions;
  if (frame.options.keep_stages) {
    MemberLists lists;
    for (const Region& region : regions) lists.emplace_back(region.members);
    scene.stages = frame.stages(find_outliers(grid, {}, frame.options.threads), lists);
  }

  borders.reset(grid);
  borders.claim(tests, owners, regions, 0);
  borders.divide(grid, dominant.junctions, regions);

  const std::size_t first_thin = regions.size();
  owners.reset(borders.leftovers(grid));
  grow_from_leftovers(tests, owners, regions);
  borders.claim(tests, owners, regions, first_thin);
  const std::vector<Contact> overlaps = borders.overlaps();
  if (!tests.spectrum().has_flat_reference) spread_free_form(overlaps, static_cast<int>(first_thin), regions);
  const std::vector<int> now = merge_regions(tests, overlaps, regions);

  finish(frame, find_faces(tests, borders, now), scene, [&](const Face& face) {
    const Region& region = regions[face.region];
    return region.is_free_form ? std::nullopt : estimate_surface(tests, region, face.members);
  });
}

}  // namespace

struct Segmenter::Workspace {
  Thresholds thresholds{Options().significance};
  Sampler sampler;
  CellOwners owners;
  Borders borders;
};

Segmenter::Segmenter() : workspace_(std::make_unique<Workspace>()) {}
Segmenter::~Segmenter() = default;
Segmenter::Segmenter(Segmenter&&) noexcept = default;
Segmenter& Segmenter::operator=(Segmenter&&) noexcept = default;

void Segmenter::forget() { workspace_->sampler.forget(); }

void Segmenter::segment(const Image& image, const Options& options, Scene& scene) {
  validate(options, image);
  auto& [thresholds, sampler, owners, borders] = *workspace_;
  if (thresholds.significance != options.significance) thresholds = Thresholds(options.significance);
  scene = {.labels = std::move(scene.labels), .surfaces = {}, .noise = {}, .stages = {}};
  if (options.keep_stages) scene.stages.emplace();
  if (image.size() == 0) return scene.labels.clear();

  const Wakefulness awake(options.threads);
  const Reader reader(image, options.mask);
  const auto& [grid, noise] = sampler.sample(reader, options);
  const TestLimits tests({grid, noise}, thresholds, options);
  const Frame frame = {reader, options, tests};
  scene.noise = noise.report(grid);
  if (options.published) return segment_as_published(frame, borders, scene);
  segment_by_default(frame, owners, borders, scene);
}

Scene Segmenter::segment(const Image& image, const Options& options) {
  Scene scene;
  segment(image, options, scene);
  return scene;
}

void segment(const Image& image, const Options& options, Scene& scene) {
  // Each thread keeps its buffers for the next frame, unless they are large enough to be missed.
  constexpr std::size_t kKeptPixels = 2'500'000;
  if (image.size() > kKeptPixels) return Segmenter().segment(image, options, scene);
  thread_local Segmenter segmenter;
  segmenter.forget();
  segmenter.segment(image, options, scene);
}

Scene segment(const Image& image, const Options& options) {
  Scene scene;
  segment(image, options, scene);
  return scene;
}

}  // namespace rangeseg
