#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "rangeseg/rangeseg.hpp"
#include "source.hpp"

namespace rangeseg::fuzz {

/// A small image of any size, layout and type: curved patches with noise, and then odd values among them.
class Frame {
 public:
  explicit Frame(Source& source) : rows_(side(source)), columns_(side(source)) {
    draw_depths(source);
    choose_layout(source);
    spoil(doubles_, source);
    convert(source);
    if (source.rarely()) {
      const double share = source.up_to(10) / 10.0;
      for (int k = 0; k < rows_ * columns_; ++k) mask_.push_back(source.uniform() < share ? 0 : 1);
    }
  }

  [[nodiscard]] Image image() const {
    return {values_, static_cast<std::size_t>(rows_), static_cast<std::size_t>(columns_), layout_};
  }
  [[nodiscard]] std::span<const std::uint8_t> mask() const { return mask_; }

  /// x, y and z of each pixel, none, one or several times.
  [[nodiscard]] std::vector<double> loose_points(Source& source) const {
    const Image whole = image();
    std::vector<double> xyz;
    for (int k = 0; k < rows_ * columns_; ++k) {
      const Vec3 point = whole.point(k / columns_, k % columns_);
      xyz.insert(xyz.end(), point.begin(), point.end());
    }
    return repeated(xyz, source);
  }

 private:
  static constexpr double kFocalLength = 100;

  /// Mostly small, which is quick, and now and then enough for two zones of labelling.
  static int side(Source& source) { return source.rarely() ? 200 + source.up_to(40) : source.up_to(80); }

  void draw_depths(Source& source) {
    doubles_.assign(rows_ * columns_, 2);
    for (int patch = source.up_to(4); patch > 0; --patch) {
      const int left = source.up_to(columns_);
      const int top = source.up_to(rows_);
      std::array<double, 5> c = {};
      for (double& term : c) term = source.flag() ? (source.up_to(20) - 10) / 5.0 : 0;
      for (int row = top; row < rows_; ++row) {
        for (int column = left; column < columns_; ++column) {
          const double x = (column - left) / kFocalLength;
          const double y = (row - top) / kFocalLength;
          doubles_[row * columns_ + column] = 2 + c[0] / 4 + c[1] * x + c[2] * y + c[3] * x * x + c[4] * y * y;
        }
      }
    }
    const double noise = source.rarely() ? 0 : std::pow(10, -source.up_to(8));
    for (double& z : doubles_) z += noise * source.normal();
  }

  void choose_layout(Source& source) {
    const int kind = source.up_to(3);
    if (kind == 0) {
      Camera camera{source.about(kFocalLength), source.about(kFocalLength), source.about(40), source.about(40)};
      if (source.rarely()) {
        camera.distortion = {source.about(-0.1), source.about(0.01), source.about(1e-3), 0};
        camera.lens = static_cast<Lens>(source.up_to(2));
      }
      layout_ = DepthLayout{camera, source.about(1)};
    } else if (kind == 1) {
      layout_ = HeightLayout{{source.about(0.01), source.about(0.01)}, {source.about(1), source.about(1)}};
    } else {
      Viewpoint viewpoint{.origin = {source.about(0), source.about(0), source.about(0)}};
      if (kind == 3) viewpoint.direction = Vec3{source.about(0), 0, 1};
      layout_ = PointLayout{viewpoint};
      unproject(/*is_parallel=*/kind == 3, source.about(1 / kFocalLength));
    }
  }

  void unproject(bool is_parallel, double step) {
    std::vector<double> xyz;
    for (int k = 0; const double z : doubles_) {
      const double spread = is_parallel ? step : step * z;
      const int row = k / columns_;
      xyz.insert(xyz.end(), {(k++ % columns_) * spread, row * spread, z});
    }
    doubles_ = std::move(xyz);
  }

  void convert(Source& source) {
    const int type = source.up_to(2);
    if (type == 0) {
      values_ = std::span<const double>(doubles_);
    } else if (type == 1) {
      floats_.assign(doubles_.begin(), doubles_.end());
      values_ = std::span<const float>(floats_);
    } else {
      for (const double z : doubles_) counts_.push_back(z > 0 ? std::lround(std::min(1000 * z, 65535.0)) : 0);
      values_ = std::span<const std::uint16_t>(counts_);
    }
  }

  int rows_;
  int columns_;
  std::vector<double> doubles_;
  std::vector<float> floats_;
  std::vector<std::uint16_t> counts_;
  std::vector<std::uint8_t> mask_;
  Values values_;
  Layout layout_;
};

/// What holds for every scene, whatever the image.
template <class Input>
void check_scene(const Input& image, const Scene& scene) {
  require(scene.labels.size() == image.size(), "a label for each pixel");
  require(!std::isnan(scene.noise.sigma + scene.noise.lateral + scene.noise.drift), "a noise that is a number");
  std::vector<std::size_t> pixels(scene.surfaces.size() + 1);
  for (const std::int32_t label : scene.labels) ++pixels.at(label);
  for (const Surface& surface : scene.surfaces) {
    require(surface.pixels > 0 && surface.pixels == pixels.at(surface.label), "each surface counts its pixels");
    require(std::ranges::all_of(covariance(surface.shape), [](double v) { return std::isfinite(v); }),
            "a finite covariance");
  }
  require(patches(image, scene.labels, scene.surfaces).size() == scene.surfaces.size(), "a patch for each surface");
  for (const auto& [a, b] : touching(image, scene.labels, scene.surfaces)) require(a < b, "sorted pairs");
}

}  // namespace rangeseg::fuzz
