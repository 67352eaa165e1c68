#include <algorithm>
#include <cmath>
#include <numbers>

#include "align/returns.hpp"
#include "base/kd_tree.hpp"
#include "base/statistics.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace align {
namespace {

constexpr std::size_t kNeighbours = 16;

/// About one in `thinning` of the items, in their order. A fixed stride would follow the rings of a lidar.
std::vector<int> some_of(std::span<const int> items, double thinning) {
  std::vector<int> some;
  for (const int item : items)
    if (uniform(item) * thinning < 1) some.push_back(item);
  return some;
}

/// Some of a cloud's points, for finding neighbours.
class Neighbours {
 public:
  Neighbours(std::span<const Vector3f> all, std::span<const int> some)
      : places_(places_of(all, some)), tree_(places_) {}

  /// The usual radius of a point's neighbourhood.
  [[nodiscard]] double radius() const {
    constexpr std::size_t kProbes = 300;
    std::vector<double> squares = {0};
    for (std::size_t k = 0; k < places_.size(); k += places_.size() / kProbes + 1)
      squares.push_back(tree_.nearest<kNeighbours>(places_[k]).found().back().squared_distance);
    return std::sqrt(quantile<double>(squares, 0.5));
  }

  /// Among `some`, of which there must be one.
  [[nodiscard]] std::size_t nearest(const Vector3f& place) const {
    return tree_.nearest<1>(place.cast<double>()).found().front().index;
  }

  [[nodiscard]] std::optional<Sample> plane_at(const Vector3f& place) const {
    const NearestSet<kNeighbours> set = tree_.nearest<kNeighbours>(place.cast<double>());
    if (set.found().size() < kNeighbours || !(set.reach() > 0)) return std::nullopt;
    Vector3 mean = Vector3::Zero();
    Matrix<3> squares = Matrix<3>::Zero();
    for (const Neighbour& neighbour : set.found()) {
      const Vector3 offset = places_[neighbour.index] - place.cast<double>();
      mean += offset / kNeighbours;
      squares += offset * offset.transpose() / kNeighbours;
    }
    const auto [variances, axes] = quick_principal_axes(squares - mean * mean.transpose());
    // Points in a line or a lump have no normal.
    constexpr double kFlat = 3;
    if (!(variances[1] > kFlat * std::abs(variances[0]))) return std::nullopt;
    const Vector3 normal = axes.col(0);
    return Sample{.place = place,
                  .normal = normal.cast<float>(),
                  // A cloud states one noise for all its points. Half of this roughness may be curvature.
                  .variance = static_cast<float>(variances[0] / 2),
                  .relief = static_cast<float>(-normal.dot(mean))};
  }

 private:
  static std::vector<Vector3> places_of(std::span<const Vector3f> all, std::span<const int> some) {
    std::vector<Vector3> places;
    places.reserve(some.size());
    for (const int k : some) places.emplace_back(all[k].cast<double>());
    return places;
  }

  std::vector<Vector3> places_;
  KdTree tree_;
};

class CloudReturns : public Returns {
 public:
  CloudReturns(const Cloud& cloud, const Segmented& scene, std::span<const std::uint8_t> mask, int threads)
      : Returns(scene), outwards_(cloud.size()) {
    prepare(cloud.size(), [&](std::size_t k) { return cloud.point(k); }, scene, mask);
    points.resize(cloud.size());
    faces.resize(cloud.size());
    parallel_chunks(threads, static_cast<int>(cloud.size()), kPointsATask, [&](int begin, int end) {
      for (int k = begin; k < end; ++k) {
        set(k, cloud.point(k), k, scene, mask);
        const Vector3 normal = to_vector(cloud.normal(k));
        outwards_[k] = (normal.isZero(0) ? to_vector(cloud.toward_sensor(k)) : normal).cast<float>();
      }
    });
    const std::optional<Viewpoint>& viewpoint = cloud.sides().viewpoint;
    knows_sides = cloud.has_normals() || cloud.has_origins() || viewpoint;
    if (std::ranges::any_of(outwards_, [](const Vector3f& way) { return way.isZero(0); })) list_labelled();
    if (viewpoint) sight = std::make_shared<Sight>(points, 0, eye_of(*viewpoint));
  }

  [[nodiscard]] std::vector<int> spread(std::vector<int> numbers, const Oriented& oriented,
                                        int threads) const override {
    if (oriented.thinning == 1 || oriented.sources.empty()) return numbers;
    const Neighbours taken(points, oriented.sources);
    std::vector<int> all(numbers.size());
    std::vector<bool> has_number(surfaces.size() + 1);
    for (const int k : oriented.sources)
      if (numbers[k] != 0) has_number[faces[k]] = true;
    parallel_chunks(threads, static_cast<int>(all.size()), kPointsATask, [&](int begin, int end) {
      for (int k = begin; k < end; ++k) {
        if (faces[k] == kMasked || !has_number[faces[k]]) continue;
        if (const int other = oriented.sources[taken.nearest(points[k])]; faces[other] == faces[k])
          all[k] = numbers[other];
      }
    });
    return all;
  }

 private:
  [[nodiscard]] Choice choose(std::vector<int> wanted, int most) const override {
    Choice choice;
    choice.thinning = std::max(1.0, static_cast<double>(wanted.size()) / most);
    choice.points = some_of(wanted, choice.thinning);
    auto neighbours = std::make_shared<const Neighbours>(points, choice.points);
    const double radius = neighbours->radius();
    choice.pitch = static_cast<float>(radius * std::sqrt(std::numbers::pi / kNeighbours));
    // A neighbourhood of seven noises gives a normal to about 4 degrees. It also spans a few of the finest samples,
    // which hold several points each, so that the steps of a quantised depth do not pass for the surface.
    constexpr double kPointsASample = 8;
    const double sparser = std::max(radius > 0 ? square(7 * noise.sigma / radius) : 1,
                                    kPointsASample * static_cast<double>(choice.points.size()) / most);
    if (sparser > 1)
      neighbours = std::make_shared<const Neighbours>(points, some_of(wanted, choice.thinning * sparser));
    choice.from_neighbours = [this, neighbours](int point, float /*sigma*/) {
      return neighbours->plane_at(points[point]);
    };
    return choice;
  }

  /// Where the cloud does not say, the segmenter's choice for the nearest face. Failing that, away from the middle.
  [[nodiscard]] Vector3f outward(int point) const override {
    if (!outwards_[point].isZero(0)) return outwards_[point];
    if (faces[point] > 0) return on_face(point).normal;
    return near_labelled_ ? on_face(labelled_[near_labelled_->nearest(points[point])]).normal : points[point];
  }

  void list_labelled() {
    constexpr double kEnough = 20'000;
    for (int k = 0; k < std::ssize(faces); ++k)
      if (faces[k] > 0) labelled_.push_back(k);
    labelled_ = some_of(labelled_, static_cast<double>(labelled_.size()) / kEnough);
    if (!labelled_.empty()) near_labelled_.emplace(points, labelled_);
  }

  std::vector<Vector3f> outwards_;
  std::vector<int> labelled_;
  std::optional<Neighbours> near_labelled_;
};

}  // namespace
}  // namespace align

Scan::Scan(const Cloud& cloud, const Segmented& scene, std::span<const std::uint8_t> mask, int threads)
    : returns_(std::make_shared<align::CloudReturns>(cloud, scene, mask, threads)) {}

}  // namespace rangeseg
