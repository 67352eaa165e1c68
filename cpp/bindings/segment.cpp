#include <memory>
#include <mutex>

#include "options.hpp"
#include "rangeseg/cloud.hpp"
#include "rangeseg/mesh.hpp"

namespace rangeseg::bindings {
namespace {

using StageArrays =
    std::optional<std::tuple<py::array_t<std::uint8_t>, py::array_t<std::int32_t>, std::optional<DistanceHistogram>>>;
using NoiseFigures = std::vector<double>;
/// The side of a square, the rows and columns cropped, and the squares.
using GapArrays = std::tuple<int, std::array<int, 2>, Array<std::uint8_t>>;
using Result = std::tuple<py::array_t<std::int32_t>, std::vector<Surface>, NoiseFigures, GapArrays, StageArrays>;

Array<std::uint8_t> array_of(const std::vector<Reason>& reasons, std::size_t columns) {
  const std::size_t rows = columns == 0 ? 0 : reasons.size() / columns;
  return Array<std::uint8_t>({rows, columns}, reinterpret_cast<const std::uint8_t*>(reasons.data()));
}

/// Takes over the memory of the stages.
Result result_of(Scene& scene, const py::array_t<std::int32_t>& labels, std::initializer_list<py::ssize_t> shape) {
  StageArrays stages;
  if (scene.stages)
    stages.emplace(adopt(std::move(scene.stages->outliers), shape), adopt(std::move(scene.stages->regions), shape),
                   scene.stages->histogram);
  const NoiseModel& n = scene.noise;
  return {labels,
          scene.surfaces,
          {n.range, n.sigma, n.exponent, n.lateral, n.quantum, n.correlation, n.warp, n.blur, n.row_offset,
           n.column_offset, n.drift},
          {scene.gaps.side, scene.gaps.cropped, array_of(scene.gaps.squares, scene.gaps.columns)},
          stages};
}

/// Python threads may share one.
struct SharedSegmenter {
  Segmenter segmenter;
  std::mutex turn;
};

/// The memory of the last label image that Python let go of, guarded by the GIL. Fresh memory costs a page fault for
/// every thousand pixels, which is a third of a coarse frame's time.
std::vector<std::int32_t>& spare_labels() {
  static auto* const spare = new std::vector<std::int32_t>;  // Arrays may outlive static destructors.
  return *spare;
}

py::array_t<std::int32_t> lend(std::vector<std::int32_t>&& labels, std::initializer_list<py::ssize_t> shape) {
  using Labels = std::vector<std::int32_t>;
  constexpr std::size_t kMostKept = 4'000'000;
  // A small image should not hold on to a large one's memory.
  if (labels.capacity() > 4 * labels.size()) labels.shrink_to_fit();
  auto* owner = new Labels(std::move(labels));
  const py::capsule give_back(owner, [](void* pointer) {
    const std::unique_ptr<Labels> returned(static_cast<Labels*>(pointer));
    if (returned->capacity() <= kMostKept) spare_labels() = std::move(*returned);
  });
  return py::array_t<std::int32_t>(shape, owner->data(), give_back);
}

template <class Segment>
Result run(const Image& image, const OwnedOptions& owned, const MaskArray& mask, int threads, const Segment& segment) {
  const Options options = owned.with(mask, threads);
  Scene scene;
  scene.labels = std::exchange(spare_labels(), {});
  without_gil([&] { segment(options, scene); });
  const std::initializer_list<py::ssize_t> shape = {image.rows(), image.columns()};
  return result_of(scene, lend(std::move(scene.labels), shape), shape);
}

/// For a cloud or a mesh.
template <class Source>
Result segment_loose(const Source& source, const OwnedOptions& owned, const MaskArray& mask, int threads) {
  const Options options = owned.with(mask, threads);
  Scene scene = without_gil([&] { return segment(source, options); });
  return result_of(scene, adopt(std::move(scene.labels)), {static_cast<py::ssize_t>(source.size())});
}

}  // namespace

void bind_segment(py::module_& module) {
  py::class_<OwnedOptions>(module, "Options")
      .def(py::init([](bool coarse, decltype(Options::kinds) kinds, std::optional<int> min_pixels, double significance,
                       double form_tolerance, const Array<float>& noise, bool keep_stages,
                       const std::optional<PublishedMethod>& published) {
             return OwnedOptions{{.detail = coarse ? Detail::coarse : Detail::fine,
                                  .kinds = kinds,
                                  .min_pixels = min_pixels,
                                  .significance = significance,
                                  .form_tolerance = form_tolerance,
                                  .noise = span_of(noise),
                                  .keep_stages = keep_stages,
                                  .published = published},
                                 noise};
           }),
           "coarse"_a, "kinds"_a, "min_pixels"_a, "significance"_a, "form_tolerance"_a, "noise"_a, "keep_stages"_a,
           "published"_a);

  module.def(
      "segment",
      [](const Image& image, const OwnedOptions& owned, const MaskArray& mask, int threads) {
        return run(image, owned, mask, threads,
                   [&](const Options& options, Scene& scene) { segment(image, options, scene); });
      },
      "image"_a, "options"_a, "mask"_a, "threads"_a);

  module.def("segment_cloud", &segment_loose<Cloud>, "cloud"_a, "options"_a, "mask"_a, "threads"_a);
  module.def("segment_mesh", &segment_loose<Mesh>, "mesh"_a, "options"_a, "mask"_a, "threads"_a);

  py::class_<SharedSegmenter>(module, "Segmenter")
      .def(py::init())
      .def(
          "segment",
          [](SharedSegmenter& self, const Image& image, const OwnedOptions& owned, const MaskArray& mask, int threads) {
            return run(image, owned, mask, threads, [&](const Options& options, Scene& scene) {
              const std::scoped_lock lock(self.turn);
              self.segmenter.segment(image, options, scene);
            });
          },
          "image"_a, "options"_a, "mask"_a, "threads"_a);

  module.def(
      "reasons",
      [](const Image& image, const Array<std::int32_t>& labels, const GapArrays& arrays, const MaskArray& mask) {
        const auto& [side, cropped, squares] = arrays;
        const auto* first = reinterpret_cast<const Reason*>(squares.data());
        const Gaps gaps = {side, cropped, static_cast<std::size_t>(squares.shape(1)), {first, first + squares.size()}};
        const auto view = span_of(labels);
        const auto kept = span_of(mask);
        return array_of(without_gil([&] { return reasons(image, view, gaps, kept); }), image.columns());
      },
      "image"_a, "labels"_a, "gaps"_a, "mask"_a);
}

}  // namespace rangeseg::bindings
