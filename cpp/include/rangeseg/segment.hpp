#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "rangeseg/image.hpp"
#include "rangeseg/published.hpp"
#include "rangeseg/surface.hpp"

namespace rangeseg {

class Cloud;

enum class Detail : std::uint8_t {
  fine,
  /// The same stages on every eighth row and column (more, in a small image): large surfaces only.
  coarse
};

inline constexpr int kMinPixels = 100;

/// No default depends on the sensor or on the unit of length.
struct Options {
  Detail detail = Detail::fine;
  /// 0 uses every core that the process may use. The result is the same at any count.
  int threads = 0;
  /// Which kinds may be reported, indexed by Kind.
  std::array<bool, std::variant_size_v<Shape>> kinds = {true, true, true, true, true, true};
  /// The smallest surface, in pixels or points. In an image it is kMinPixels by default, and is raised to 32 samples.
  /// In a cloud, any number of points will do by default that chance would not put on a surface.
  std::optional<int> min_pixels = {};
  /// How often a test may wrongly refuse a cell, a merge or the simpler kind.
  double significance = 1e-4;
  /// How far a face may stray from its shape and still count as that shape, on top of what is measured. A length.
  double form_tolerance = 0;
  /// The standard deviation along the ray (of z, in a depth image): none to measure it, one value, or one a pixel.
  std::span<const float> noise = {};
  /// One value a pixel; those with zero are left out. Empty keeps them all.
  std::span<const std::uint8_t> mask = {};
  /// Whether to fill Scene::stages.
  bool keep_stages = false;
  /// Makes the decisions as Wang et al. 2002 do. It has no use for `noise` or `form_tolerance`, and refuses them.
  std::optional<PublishedMethod> published = {};
};

/// The sensor's noise as measured from an image. Lengths are along the ray.
struct NoiseModel {
  /// The typical range (z, in a depth image), at which the other figures hold; 0 for parallel rays.
  double range = 0;
  /// The standard deviation of one pixel on a surface that faces the sensor.
  double sigma = 0;
  /// sigma grows as range to this power.
  double exponent = 0;
  /// The sideways error: sigma^2 grows by (lateral * tan(incidence))^2.
  double lateral = 0;
  /// The step between the values that the sensor can report; 0 if there is none to see.
  double quantum = 0;
  /// How many pixels it takes to get the information of one independent pixel; 1 for white noise.
  double correlation = 1;
  /// The slow error that no averaging removes, as a root mean square over 64 x 64 pixels.
  double warp = 0;
  /// The width over which the sensor spreads one pixel's error: a Gaussian's standard deviation, in pixels.
  double blur = 0;
  /// The standard deviation of the offset that a whole row shares, such as a profile or a lidar's ring; and a column.
  double row_offset = 0;
  double column_offset = 0;
  /// The slow error as a root mean square over the widest flat area. It moves a small face as a whole.
  double drift = 0;
};

/// What the stages made on the way, as row-major images.
struct Stages {
  /// 1 where a pixel is a spike or lies at an edge.
  std::vector<std::uint8_t> outliers;
  /// The dominant regions: whole cells, before their borders were settled pixel by pixel. Numbered from 1.
  std::vector<std::int32_t> regions;
  /// Only the published method has one.
  std::optional<DistanceHistogram> histogram = {};
};

/// Why a pixel has no label.
enum class Reason : std::uint8_t {
  /// It has one.
  labelled,
  no_return,
  masked,
  /// A spike, or a pixel at an edge that lies on neither side of it.
  edge,
  /// Its surface is smaller than Options::min_pixels, or too small to fix a shape.
  small,
  /// It lies on a patch that has no border of its own: the scan runs on smoothly into something that no kind fits.
  free_form,
  /// No surface is near it, as in foliage.
  rough
};

/// The reason for the unlabelled returns in each square of an image. reasons() gives it pixel by pixel.
/// A cloud has one row of squares, one for each point.
struct Gaps {
  /// Of a square, in pixels.
  int side = 1;
  /// How many rows and columns are missing from the first squares.
  std::array<int, 2> cropped = {};
  std::size_t columns = 0;
  std::vector<Reason> squares = {};
};

struct Scene {
  /// Row-major, the size of the image. 0 is unlabelled; label k is surfaces[k - 1].
  std::vector<std::int32_t> labels;
  /// Largest first. Each is one connected face.
  std::vector<Surface> surfaces;
  NoiseModel noise;
  Gaps gaps;
  std::optional<Stages> stages;
};

/// Segments a camera's frames one after another, keeping its buffers, ray tables and noise model. For one thread at a
/// time.
///
/// The noise is measured again every 30 frames, and as soon as a frame's finest noise does not match it.
class Segmenter {
 public:
  Segmenter();
  ~Segmenter();
  Segmenter(Segmenter&&) noexcept;
  Segmenter& operator=(Segmenter&&) noexcept;
  Segmenter(const Segmenter&) = delete;
  Segmenter& operator=(const Segmenter&) = delete;

  /// Throws std::invalid_argument if an option is out of range. The scene shares nothing with the segmenter.
  [[nodiscard]] Scene segment(const Image& image, const Options& options = {});
  /// The same into an earlier scene, whose label memory then serves again.
  void segment(const Image& image, const Options& options, Scene& scene);
  /// Makes the next frame measure its own noise, as after a change of exposure.
  void forget();

 private:
  struct Workspace;
  std::unique_ptr<Workspace> workspace_;
};

/// Finds the planes, spheres, cylinders, cones, tori and quadrics of a range image. Any thread may call it at any time.
[[nodiscard]] Scene segment(const Image& image, const Options& options = {});
void segment(const Image& image, const Options& options, Scene& scene);

/// Row-major: why each pixel has no label. `labels` and `gaps` are a scene's, and `mask` is that of its options.
[[nodiscard]] std::vector<Reason> reasons(const Image& image, std::span<const std::int32_t> labels, const Gaps& gaps,
                                          std::span<const std::uint8_t> mask = {});

/// Fits the faces of one scene together. It reads the image once, and after that the cost of a call follows the faces
/// that it is given. Any thread may call it at any time.
class Joiner {
 public:
  /// `labels` and `options` are the scene's. Nothing is kept that refers to the arguments.
  Joiner(const Image& image, std::span<const std::int32_t> labels, const Options& options = {});
  Joiner(const Cloud& cloud, std::span<const std::int32_t> labels, const Options& options = {});

  /// One fit to several faces: as `kind`, or else as the simplest kind that suits them all.
  [[nodiscard]] Surface join(std::span<const Surface> faces, std::optional<Kind> kind = {}) const;

  /// The groups of two or more labels that are pieces of one surface: they pass the homogeneity test, and one surface
  /// fits the pixels of each.
  [[nodiscard]] std::vector<std::vector<int>> same_surface(std::span<const Surface> surfaces) const;

 private:
  struct Faces;
  std::shared_ptr<const Faces> faces_;
};

/// Joiner(image, labels, options).join(faces).
[[nodiscard]] Surface join(const Image& image, std::span<const std::int32_t> labels, std::span<const Surface> faces,
                           const Options& options = {});

/// The groups that pass the homogeneity test, for surfaces whose pixels are not at hand.
[[nodiscard]] std::vector<std::vector<int>> same_surface(std::span<const Surface> surfaces, double significance);

}  // namespace rangeseg
