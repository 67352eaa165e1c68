#include <memory>
#include <mutex>

#include "rangeseg/cloud.hpp"
#include "scene.hpp"

namespace rangeseg::bindings {
namespace {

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

template <class Source>
Joiner joiner_of(const Source& source, const Array<std::int32_t>& labels, const OwnedOptions& owned,
                 const MaskArray& mask) {
  const Options options = owned.with(mask);
  const auto view = span_of(labels);
  return without_gil([&] { return Joiner(source, view, options); });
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

  bind_segment_cloud(module);
  bind_segment_mesh(module);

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
        const auto kept = mask ? span_of(*mask) : std::span<const std::uint8_t>();
        return array_of(without_gil([&] { return reasons(image, view, gaps, kept); }), image.columns());
      },
      "image"_a, "labels"_a, "gaps"_a, "mask"_a);

  py::class_<Joiner>(module, "Joiner")
      .def(py::init(&joiner_of<Image>), "image"_a, "labels"_a, "options"_a, "mask"_a)
      .def(py::init(&joiner_of<Cloud>), "cloud"_a, "labels"_a, "options"_a, "mask"_a)
      .def(
          "join",
          [](const Joiner& self, const std::vector<Surface>& faces, std::optional<std::uint8_t> kind) {
            return without_gil([&] { return self.join(faces, kind ? std::optional(Kind{*kind}) : std::nullopt); });
          },
          "faces"_a, "kind"_a)
      .def(
          "same_surface",
          [](const Joiner& self, const std::vector<Surface>& surfaces) {
            return without_gil([&] { return self.same_surface(surfaces); });
          },
          "surfaces"_a);
}

}  // namespace rangeseg::bindings
