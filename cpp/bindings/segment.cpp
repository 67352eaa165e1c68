#include "rangeseg/segment.hpp"

#include <memory>
#include <mutex>

#include "bindings.hpp"

namespace rangeseg::bindings {
namespace {

/// Options with the array that they view.
struct OwnedOptions {
  Options options;
  Array<float> noise;
};

/// Python threads may share one.
struct SharedSegmenter {
  Segmenter segmenter;
  std::mutex turn;
};

using MaskArray = std::optional<Array<std::uint8_t>>;
using StageArrays =
    std::optional<std::tuple<py::array_t<std::uint8_t>, py::array_t<std::int32_t>, std::optional<DistanceHistogram>>>;
using NoiseFigures = std::tuple<double, double, double, double, double, double, double>;
using Result = std::tuple<py::array_t<std::int32_t>, std::vector<Surface>, NoiseFigures, StageArrays>;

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
  Options options = owned.options;
  options.threads = threads;
  if (mask) options.mask = span_of(*mask);
  Scene scene;
  scene.labels = std::exchange(spare_labels(), {});
  without_gil([&] { segment(options, scene); });
  const std::initializer_list<py::ssize_t> shape = {image.rows(), image.columns()};
  StageArrays stages;
  if (scene.stages)
    stages.emplace(adopt(std::move(scene.stages->outliers), shape), adopt(std::move(scene.stages->regions), shape),
                   scene.stages->histogram);
  const NoiseModel& n = scene.noise;
  return {lend(std::move(scene.labels), shape),
          scene.surfaces,
          {n.range, n.sigma, n.exponent, n.lateral, n.quantum, n.correlation, n.warp},
          stages};
}

}  // namespace

void bind_segment(py::module_& module) {
  py::class_<OwnedOptions>(module, "Options")
      .def(py::init([](bool coarse, decltype(Options::kinds) kinds, int min_pixels, double significance,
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
      "join",
      [](const Image& image, const Array<std::int32_t>& labels, const std::vector<Surface>& faces,
         const OwnedOptions& owned) {
        const auto view = span_of(labels);
        return without_gil([&] { return join(image, view, faces, owned.options); });
      },
      "image"_a, "labels"_a, "faces"_a, "options"_a);

  module.def(
      "same_surface",
      [](const std::vector<Surface>& surfaces, double significance) {
        return without_gil([&] { return same_surface(surfaces, significance); });
      },
      "surfaces"_a, "significance"_a);
}

}  // namespace rangeseg::bindings
