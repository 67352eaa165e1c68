#include "rangeseg/segment.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <variant>

#include "base/threads.hpp"
#include "faces/estimate.hpp"
#include "faces/screening.hpp"
#include "faces/shared_error.hpp"
#include "segment/enlarged.hpp"
#include "segment/faces_of_image.hpp"
#include "segment/published/published.hpp"
#include "segment/validation.hpp"
#include "sources/image/labels/components.hpp"
#include "sources/image/labels/gaps.hpp"
#include "sources/image/labels/painting.hpp"

namespace rangeseg {
namespace {

using MemberLists = std::vector<std::span<const CellResidual>>;

/// What every stage of one call reads.
struct Frame {
  const Reader& reader;
  const Options& options;
  const ImageCells& cells;
  const TestLimits& tests;

  [[nodiscard]] const Grid& grid() const { return cells.grid(); }
  std::vector<Painted> paint(const MemberLists& faces, std::vector<std::int32_t>& labels,
                             std::span<const Model> models = {}) const {
    return rangeseg::paint(reader, grid(), cells.samples().noise, faces, models, options.threads, labels);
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

/// A face's surface, or why it has none.
using Outcome = std::variant<Surface, Reason>;

Outcome or_too_small(const std::optional<Surface>& surface) { return surface ? Outcome(*surface) : Reason::small; }

/// Fills in a scene's surfaces, labels and gaps, from the outcome that judge(k) gives for each face.
template <class Faces, class Judge>
void finish(const Frame& frame, const Faces& faces, Scene& scene, const Judge& judge) {
  std::vector<Outcome> outcomes(faces.size());
  parallel_for(frame.options.threads, static_cast<int>(faces.size()), [&](int k) { outcomes[k] = judge(k); });
  std::vector<Verdict> verdicts;
  MemberLists kept;
  std::vector<Surface> found;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    const auto* surface = std::get_if<Surface>(&outcomes[k]);
    verdicts.push_back({faces[k].members, surface != nullptr ? Reason::labelled : std::get<Reason>(outcomes[k])});
    if (surface == nullptr) continue;
    kept.emplace_back(faces[k].members);
    found.push_back(*surface);
  }
  scene.gaps = explain_gaps(frame.cells.samples(), verdicts);
  scene.surfaces.reserve(kept.size());
  std::vector<Model> models;
  const Grid& grid = frame.grid();
  for (std::size_t face = 0; grid.step > 1 && face < kept.size(); ++face)
    models.push_back(model_of(found[face].shape, grid.point(kept[face][kept[face].size() / 2]), grid.placement));
  for (const auto [face, pixels, squares] : frame.paint(kept, scene.labels, models)) {
    Surface& surface = scene.surfaces.emplace_back(found[face]);
    surface.label = static_cast<int>(scene.surfaces.size());
    surface.pixels = pixels;
    if (!models.empty()) surface.rms = std::sqrt(squares / static_cast<double>(pixels)) * grid.placement.scale;
  }
}

void segment_as_published(const Frame& frame, Scene& scene) {
  scene.noise = frame.cells.samples().noise.report(frame.grid(), frame.tests.errors());
  const PublishedRegions found = find_published_regions(frame.grid(), frame.options);
  if (frame.options.keep_stages) {
    scene.stages = frame.stages(found.outliers, {found.dominant.begin(), found.dominant.end()});
    scene.stages->histogram = found.histogram;
  }
  Claims claims(frame.grid(), 0, frame.cells.size());
  for (int number = 0; number < std::ssize(found.refined); ++number) {
    for (const auto& piece : found.refined[number]) {
      const int place = claims.share(piece.cell);
      claims.shared[place].add({number, piece.mask, piece.mask});
    }
  }
  const std::vector<Face> faces = find_faces(frame.grid(), {&claims, 1}, frame.tests.min_pixels(), 1);
  finish(frame, faces, scene, [&](int k) {
    return or_too_small(refit_published(frame.grid(), frame.options, found.models[faces[k].region], faces[k].members));
  });
}

void segment_by_default(const Frame& frame, Scene& scene) {
  const Regions dominant = find_dominant_regions(frame.tests, frame.cells);
  if (frame.options.keep_stages) {
    MemberLists lists;
    for (const Region& region : dominant) lists.emplace_back(region.members);
    scene.stages = frame.stages(find_outliers(frame.grid(), {}, frame.options.threads), lists);
  }
  const Regions faces = settle_faces(frame.tests, frame.cells, dominant);
  const std::vector<Reason> reasons = screen(frame.tests, faces);
  const TestLimits tests = frame.tests.with_slow_error(errors_shown_by(frame.tests, faces, reasons));
  scene.noise = frame.cells.samples().noise.report(frame.grid(), tests.errors());
  finish(frame, faces, scene, [&](int k) -> Outcome {
    if (reasons[k] != Reason::labelled) return reasons[k];
    std::optional<Surface> surface = estimate_surface(tests, faces[k]);
    // Where pixels lie between the samples, painting sums it.
    if (surface && frame.grid().step == 1) surface->rms = rms_of(frame.cells, faces[k], surface->shape);
    return or_too_small(surface);
  });
}

}  // namespace

struct Segmenter::Workspace {
  void segment(const Image& image, const Options& options, Scene& scene) {
    if (thresholds.significance != options.significance) thresholds = Thresholds(options.significance);
    const Wakefulness awake(options.threads);
    const Reader reader(image, options.mask);
    const ImageCells cells(sampler.sample(reader, options));
    const TestLimits tests(cells, thresholds, options);
    const Frame frame = {reader, options, cells, tests};
    options.published ? segment_as_published(frame, scene) : segment_by_default(frame, scene);
  }

  Thresholds thresholds{Options().significance};
  Sampler sampler;
};

Segmenter::Segmenter() : workspace_(std::make_unique<Workspace>()) {}
Segmenter::~Segmenter() = default;
Segmenter::Segmenter(Segmenter&&) noexcept = default;
Segmenter& Segmenter::operator=(Segmenter&&) noexcept = default;

void Segmenter::forget() { workspace_->sampler.forget(); }

void Segmenter::segment(const Image& image, const Options& options, Scene& scene) {
  validate(options, image.size());
  scene = {.labels = std::move(scene.labels), .surfaces = {}, .noise = {}, .gaps = {}, .stages = {}};
  if (options.keep_stages) scene.stages.emplace();
  if (image.size() == 0) return scene.labels.clear();

  const std::optional<Enlargement> enlargement = Enlargement::of(image);
  if (!enlargement) return workspace_->segment(image, options, scene);
  const Original original(*enlargement, image, options);
  workspace_->segment(original.image(), original.options(), scene);
  scene = enlarged(scene, *enlargement, image, options.mask);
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
