#include "bindings.hpp"
#include "fit/final_fit.hpp"
#include "fit/homogeneity_test.hpp"
#include "fit/merge_queue.hpp"

namespace rangeseg::bindings {
namespace {

void require(bool holds, const char* message) {
  if (!holds) throw std::invalid_argument(message);
}

std::span<const double> weights_of(const Array<double>& weights, std::span<const Vec3> points) {
  require(span_of(weights).size() == points.size(), "weights need one value for each point.");
  return span_of(weights);
}

void bind_fitter(py::module_& module) {
  py::class_<QuadricFitter>(module, "QuadricFitter")
      .def(py::init([](const Vec3& reference, const std::optional<std::array<double, 4>>& sensor) {
             return QuadricFitter(to_vector(reference), sensor ? Sensor(Vector<4>(sensor->data())) : std::nullopt);
           }),
           "reference"_a, "sensor"_a)
      .def(
          "add",
          [](QuadricFitter& self, const Array<double>& xyz, const Array<double>& weights) {
            const std::span<const Vec3> points = points_of(xyz);
            const std::span<const double> weight = weights_of(weights, points);
            for (std::size_t k = 0; k < points.size(); ++k) self.add(to_vector(points[k]), weight[k]);
          },
          "points"_a, "weights"_a)
      .def(
          "merge", [](QuadricFitter& self, const QuadricFitter& other) { self.add(other); }, "other"_a)
      .def_property_readonly("moments",
                             [](const QuadricFitter& self) {
                               const Matrix<kTerms> moments = self.moments().moved(self.origin()).matrix();
                               return py::array_t<double>({kTerms, kTerms}, moments.data());
                             })
      .def("renormalize",
           [](const QuadricFitter& self) -> std::optional<std::pair<py::array_t<double>, double>> {
             const auto found = self.renormalize();
             const auto model =
                 found ? Model::quadric(found->coefficients, self.origin(), self.origin()) : std::nullopt;
             if (!found || !model) return std::nullopt;
             const Terms coefficients = model->coefficients(Vector3::Zero()).normalized();
             return std::pair(py::array_t<double>(kTerms, coefficients.data()), found->noise_variance);
           })
      .def(
          "fit",
          [](const QuadricFitter& self, int kind, const Array<double>& xyz, const Array<double>& weights) {
            require(kind >= 0 && kind < std::ssize(kKinds), "There is no such kind.");
            const std::span<const Vec3> points = points_of(xyz);
            const std::span<const double> weight = weights_of(weights, points);
            return without_gil(
                [&, fitter = self] { return final_fit(fitter, static_cast<Kind>(kind), points, weight); });
          },
          "kind"_a, "points"_a, "weights"_a);
}

void bind_test(py::module_& module) {
  py::class_<HomogeneityTest>(module, "HomogeneityTest")
      .def_readonly_static("MAX_FREEDOM", &kMaxFreedom)
      .def_static("at_level", &HomogeneityTest::at_level, "significance"_a)
      .def_static("at_threshold", &HomogeneityTest::at_threshold, "threshold"_a)
      .def_static(
          "distance",
          [](const Array<double>& difference, const Array<double>& covariance_sum) {
            const py::ssize_t size = difference.size();
            require(size <= kMaxFreedom && covariance_sum.size() == size * size, "The sizes disagree.");
            Step step = Step::Zero();
            StepMatrix covariance = StepMatrix::Zero();
            std::copy_n(difference.data(), size, step.data());
            for (py::ssize_t k = 0; k < size * size; ++k) covariance(k / size, k % size) = covariance_sum.data()[k];
            return HomogeneityTest::distance(step, covariance, static_cast<int>(size));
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
