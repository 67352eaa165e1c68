#include "bindings.hpp"
#include "rangeseg/homogeneity_test.hpp"
#include "rangeseg/merge_queue.hpp"
#include "rangeseg/quadric_fitter.hpp"

namespace rangeseg::bindings {
namespace {

void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

void bind_fitter(py::module_& module) {
  constexpr py::ssize_t kTerms = 10;
  py::class_<QuadricFitter>(module, "QuadricFitter")
      .def(py::init([](const std::optional<Vec3>& origin, const std::optional<Vec3>& direction) {
             return origin || direction ? QuadricFitter(Viewpoint{origin.value_or(Vec3()), direction})
                                        : QuadricFitter();
           }),
           "origin"_a, "direction"_a)
      .def(
          "add",
          [](QuadricFitter& self, const Array<double>& points, const Array<double>& weights) {
            self.add(points_of(points), span_of(weights));
          },
          "points"_a, "weights"_a)
      .def("merge", &QuadricFitter::merge, "other"_a)
      .def("__len__", &QuadricFitter::size)
      .def_property_readonly(
          "moments",
          [=](const QuadricFitter& self) { return py::array_t<double>({kTerms, kTerms}, self.moments().data()); })
      .def("renormalize",
           [=](const QuadricFitter& self) {
             const QuadricFitter::Renormalized found = self.renormalize();
             return std::pair(py::array_t<double>(kTerms, found.coefficients.data()), found.noise_variance);
           })
      .def(
          "fit",
          [](const QuadricFitter& self, std::uint8_t kind) {
            require(kind < std::variant_size_v<Shape>, "There is no such kind.");
            // A copy, since another thread may add points meanwhile.
            return without_gil([fitter = self, kind] { return fitter.fit(Kind{kind}); });
          },
          "kind"_a);
}

void bind_test(py::module_& module) {
  py::class_<HomogeneityTest>(module, "HomogeneityTest")
      .def_readonly_static("MAX_FREEDOM", &HomogeneityTest::kMostParameters)
      .def_static("at_level", &HomogeneityTest::at_level, "significance"_a)
      .def_static("at_threshold", &HomogeneityTest::at_threshold, "threshold"_a)
      .def_static(
          "distance",
          [](const Array<double>& difference, const Array<double>& covariance_sum) {
            return HomogeneityTest::distance(span_of(difference), span_of(covariance_sum));
          },
          "difference"_a, "covariance_sum"_a)
      .def("threshold", &HomogeneityTest::threshold, "freedom"_a)
      .def("accepts", &HomogeneityTest::accepts, "distance"_a, "freedom"_a);
}

void bind_queue(py::module_& module) {
  py::class_<MergeQueue>(module, "MergeQueue")
      .def(py::init())
      .def(
          "push",
          [](MergeQueue& self, const Array<double>& uncertainty, const Array<int>& first, const Array<int>& second) {
            require(first.size() == uncertainty.size() && second.size() == first.size(), "The sizes disagree.");
            for (py::ssize_t k = 0; k < first.size(); ++k) {
              self.push({uncertainty.data()[k], first.data()[k], second.data()[k]});
            }
          },
          "uncertainty"_a, "first"_a, "second"_a)
      .def("pop",
           [](MergeQueue& self) -> std::optional<std::tuple<double, int, int>> {
             const std::optional<MergeQueue::Entry> entry = self.pop();
             if (!entry) return std::nullopt;
             return std::tuple(entry->uncertainty, entry->first, entry->second);
           })
      .def("withdraw", &MergeQueue::withdraw, "item"_a)
      .def("clear", &MergeQueue::clear);
}

}  // namespace

void bind_blocks(py::module_& module) {
  bind_fitter(module);
  bind_test(module);
  bind_queue(module);
}

}  // namespace rangeseg::bindings
