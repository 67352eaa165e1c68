#include "rangeseg/curvature.hpp"

#include "bindings.hpp"
#include "rangeseg/histogram.hpp"
#include "rangeseg/sampler.hpp"

namespace rangeseg::bindings {
namespace {

auto curvature_maps(const Image& image, std::optional<double> scale, const MaskArray& mask, int threads) {
  const CurvatureOptions options = {scale, span_of(mask), threads};
  CurvatureMap map = without_gil([&] { return curvature(image, options); });
  const auto plane = [&](std::vector<float>& values) {
    return adopt(std::move(values), {image.rows(), image.columns()});
  };
  return std::tuple(plane(map.k1), plane(map.k2), plane(map.area), map.scale);
}

auto sample(const CurvatureSampler& sampler, double radius, int threads) {
  CurvatureSamples s = without_gil([&] { return sampler.sample(radius, threads); });
  return std::tuple(table_of(s.points), adopt(std::move(s.k1)), adopt(std::move(s.k2)), adopt(std::move(s.share)));
}

using Doubles = py::array_t<double>;

std::optional<std::tuple<Doubles, Doubles, Doubles, Doubles>> quadric(const CurvatureSampler& sampler,
                                                                      std::optional<double> roughness) {
  const auto s = without_gil([&] { return sampler.quadric(roughness); });
  if (!s) return std::nullopt;
  return std::tuple(Doubles(6, s->middle.data()), Doubles({6, 6}, s->covariance.data()), table_of(s->spread),
                    Doubles(std::ssize(s->area), s->area.data()));
}

void bind_sampler(py::module_& module) {
  py::class_<CurvatureSampler>(module, "CurvatureSampler")
      .def(py::init([](const Image& image, const MaskArray& mask, int threads) {
             return without_gil([&, kept = span_of(mask)] { return CurvatureSampler(image, kept, threads); });
           }),
           "image"_a, "mask"_a = py::none(), "threads"_a = 0)
      .def_readonly_static("RIGHT", &CurvatureSampler::kRight)
      .def_readonly_static("DOWN", &CurvatureSampler::kDown)
      .def_property_readonly("pitch", &CurvatureSampler::pitch)
      .def_property_readonly("noise", &CurvatureSampler::noise)
      .def_property_readonly("area", &CurvatureSampler::area)
      .def("links", [](const CurvatureSampler& sampler) { return adopt(sampler.links()); })
      .def_readonly_static("NOISE_GAIN", &CurvatureSampler::kNoiseGain)
      .def("roughness",
           [](const CurvatureSampler& sampler) { return without_gil([&] { return sampler.roughness(); }); })
      .def("quadric", &quadric, "roughness"_a = py::none())
      .def("points_on_quadric",
           [](const CurvatureSampler& sampler) {
             return table_of(without_gil([&] { return sampler.points_on_quadric(); }));
           })
      .def("sample", &sample, "radius"_a, "threads"_a = 0);
}

constexpr const char* kHistogramDoc = R"(Surface area, binned by the sum and the difference of the principal curvatures.

The columns are the mean (k1 + k2) / 2, from -limit to limit. The rows are the half difference (k1 - k2) / 2, from 0
to limit. Curvatures beyond that go to the edge bins, so the volume is always the area that was added.

Parameters
----------
limit : float
    The largest curvature, in 1 / length.
bins : int
    The number of columns. Odd, so that a plane falls in the middle of one.
period : float, optional
    The length in pixels of the surface's shortest wave. If given, there are no more bins than `finest_bin` allows.
interpolate : bool
    Share each area among the four nearest bins, instead of giving it all to the nearest.
layers : int
    How many histograms to keep side by side, such as one for each part of a surface.

Examples
--------
>>> histogram = CurvatureHistogram(limit=1.5, bins=3)
>>> histogram.add(k1=[0, 1, 1], k2=[0, 1, -1], area=[5, 2, 3])  # a plane, a ball and a saddle
>>> histogram.areas[0].tolist()
[[0.0, 5.0, 2.0], [0.0, 3.0, 0.0]]
)";

constexpr const char* kAddDoc = R"(Add samples, such as the maps of `rangeseg.curvature`. Those with a NaN are skipped.

Parameters
----------
k1, k2, area : array_like
    The principal curvatures and the surface area of each sample.
layer : array_like of int, optional
    The layer of each sample; by default 0.
)";

py::array_t<double> centers(int count, int zero, double width) {
  std::vector<double> values(count);
  for (int i = 0; i < count; ++i) values[i] = (i - zero) * width;
  return adopt(std::move(values));
}

void bind_histogram(py::module_& module) {
  using H = CurvatureHistogram;
  py::class_<H>(module, "CurvatureHistogram", kHistogramDoc)
      .def(py::init([](double limit, int bins, std::optional<double> period, bool interpolate, int layers) {
             return H(limit, {bins, period, interpolate, layers});
           }),
           "limit"_a, "bins"_a = HistogramOptions().bins, py::kw_only(), "period"_a = py::none(),
           "interpolate"_a = false, "layers"_a = 1)
      .def(
          "add",
          [](H& self, const Array<float>& k1, const Array<float>& k2, const Array<float>& area,
             const std::optional<Array<std::int32_t>>& layer) {
            self.add(span_of(k1), span_of(k2), span_of(area), span_of(layer));
          },
          "k1"_a, "k2"_a, "area"_a, "layer"_a = py::none(), kAddDoc)
      .def_static("finest_bin", &H::finest_bin, "limit"_a, "period"_a,
                  "The narrowest useful bin for a sine wave `period` pixels long whose curvature peaks at "
                  "`limit`: 2.1 limit / period.")
      .def_property_readonly(
          "areas",
          [](const H& self) {
            return py::array_t<double>({self.layers(), self.rows(), self.columns()}, self.areas().data());
          },
          "(layers, rows, columns): a copy of the area in each bin.")
      .def_property_readonly(
          "mean", [](const H& self) { return centers(self.columns(), self.columns() / 2, self.bin_width()); },
          "(k1 + k2) / 2 at the middle of each column.")
      .def_property_readonly(
          "half_difference", [](const H& self) { return centers(self.rows(), 0, self.bin_width()); },
          "(k1 - k2) / 2 at the middle of each row.")
      .def_property_readonly("bin_width", &H::bin_width, "The side of a bin, in 1 / length.")
      .def_property_readonly("volume", &H::volume, "The sum of all bins: the area that was added.");
}

}  // namespace

void bind_curvature(py::module_& module) {
  module.def("curvature", &curvature_maps, "image"_a, "scale"_a, "mask"_a, "threads"_a);
  bind_sampler(module);
  bind_histogram(module);
}

}  // namespace rangeseg::bindings
