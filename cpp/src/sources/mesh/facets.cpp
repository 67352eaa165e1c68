#include "sources/mesh/facets.hpp"

#include <algorithm>
#include <cmath>

#include "rangeseg/interrupt.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg::meshes {
namespace {

/// In tolerances. Rounding may turn a narrower triangle any way.
constexpr double kSliver = 2;

/// The plane through some vertices, refitted only when one more seems not to lie on it.
class RunningPlane {
 public:
  RunningPlane(const Vector3& origin, const Vector3& normal) : origin_(origin), normal_(normal) {}

  [[nodiscard]] const Vector3& normal() const { return normal_; }

  void add(const Vector3& point) {
    sum_ += point - origin_;
    products_ += (point - origin_) * (point - origin_).transpose();
    count_ += 1;
  }

  [[nodiscard]] bool holds(const Vector3& point, double tolerance) {
    const auto is_near = [&] { return std::abs(normal_.dot(point - origin_ - mean_)) <= tolerance; };
    if (is_near()) return true;
    if (count_ == fitted_) return false;
    refit();
    return is_near();
  }

 private:
  [[nodiscard]] Matrix<3> scatter() const { return products_ - sum_ * sum_.transpose() / count_; }

  /// A regression of the heights over the plane so far, which is off by no more than rounding.
  void refit() {
    const Matrix<3, 2> across = tangents(normal_);
    const Matrix<2, 3> rows = across.transpose() * scatter();
    const Vector3 normal = normal_ - across * ((rows * across).inverse() * (rows * normal_));
    if (normal.allFinite()) normal_ = normal.normalized();
    mean_ = sum_ / count_;
    fitted_ = count_;
  }

  Vector3 origin_;
  Vector3 normal_;
  Vector3 mean_ = Vector3::Zero();
  Vector3 sum_ = Vector3::Zero();
  Matrix<3> products_ = Matrix<3>::Zero();
  double count_ = 0;
  double fitted_ = 3;
};

double least_altitude(const Topology& mesh, int triangle) {
  double longest = 0;
  for (int k = 0; k < 3; ++k) longest = std::max(longest, mesh.along(3 * triangle + k).squaredNorm());
  return longest > 0 ? std::sqrt(mesh.cross(triangle).squaredNorm() / longest) : 0;
}

}  // namespace

Facets::Facets(const Topology& mesh, double tolerance) : mesh(mesh), tolerance(tolerance) {
  constexpr int kBetweenPolls = 1 << 16;
  // Wide triangles go first, since their planes are the surest.
  std::vector<std::pair<float, int>> order;
  for (int t = 0; t < mesh.size(); ++t) {
    if (!mesh.is_collapsed(t)) order.emplace_back(-least_altitude(mesh, t), t);
  }
  std::ranges::sort(order);
  std::vector<int> facet_of(mesh.size(), -1);
  std::vector<int> last_facet_at(mesh.points.size(), -1);
  for (const auto& [altitude, seed] : order) {
    if (seed % kBetweenPolls == 0) InterruptScope::check();
    if (facet_of[seed] < 0) grow(seed, facet_of, last_facet_at);
  }
  link(facet_of);
}

void Facets::grow(int seed, std::vector<int>& facet_of, std::vector<int>& last_facet_at) {
  const int index = size();
  const auto is_sliver = [&](int t) { return least_altitude(mesh, t) < kSliver * tolerance; };
  const Vector3& origin = mesh.points[mesh.start(3 * seed)];
  RunningPlane plane(origin, mesh.cross(seed).normalized());
  Facet& facet = facets_.emplace_back();
  triangles.open();
  const auto take = [&](int t) {
    facet_of[t] = index;
    triangles.push(t);
    const double area = mesh.cross(t).norm() / 2;
    facet.area += area;
    for (const int vertex : mesh.triangles[t]) {
      facet.centroid += area / 3 * (mesh.points[vertex] - origin);
      if (std::exchange(last_facet_at[vertex], index) != index) plane.add(mesh.points[vertex]);
    }
  };
  take(seed);
  const bool has_normal = !is_sliver(seed);
  for (std::size_t k = 0; has_normal && k < triangles[index].size(); ++k) {
    for (int side = 0; side < 3; ++side) {
      mesh.each_twin(3 * triangles[index][k] + side, [&](int twin) {
        const int other = twin / 3;
        if (facet_of[other] >= 0 || !plane.holds(mesh.points[mesh.triangles[other][(twin + 2) % 3]], tolerance)) return;
        if (mesh.cross(other).dot(plane.normal()) > 0 || is_sliver(other)) take(other);
      });
    }
  }
  facet.centroid = facet.area > 0 ? Vector3(origin + facet.centroid / facet.area) : origin;
  if (has_normal) facet.normal = plane.normal();
}

void Facets::add_corners(std::span<const int> border, std::vector<int>& previous) {
  const int index = corners.size();
  for (const int edge : border) previous[mesh.end(edge)] = mesh.start(edge);
  corners.open();
  for (const int edge : border) {
    const Vector3 chord = mesh.points[mesh.end(edge)] - mesh.points[previous[mesh.start(edge)]];
    if (chord.cross(mesh.along(edge)).squaredNorm() > square(tolerance / 2) * chord.squaredNorm())
      corners.push(mesh.start(edge));
  }
  // A sliver, or a disc whose rim turns by less than the rounding at each vertex.
  if (corners[index].size() >= 3) return;
  for (const int t : triangles[index]) {
    for (const int vertex : mesh.triangles[t]) corners.push(vertex);
  }
}

void Facets::link(std::span<const int> facet_of) {
  std::vector<Link> found;
  std::vector<int> border;
  std::vector<int> previous(mesh.points.size());
  for (int index = 0; index < size(); ++index) {
    Facet& facet = facets_[index];
    double perimeter = 0;
    found.clear();
    border.clear();
    for (const int t : triangles[index]) {
      for (int edge = 3 * t; edge < 3 * t + 3; ++edge) {
        bool is_inner = false;
        mesh.each_twin(edge, [&](int twin) {
          const int other = facet_of[twin / 3];
          const Vector3& normal = facets_[other].normal;
          is_inner |= other == index;
          if (other != index && (facet.normal.dot(normal) > kSmooth || facet.normal.isZero() || normal.isZero()))
            found.push_back({other, edge, mesh.along(edge).norm()});
        });
        if (is_inner) continue;
        perimeter += mesh.along(edge).norm();
        border.push_back(edge);
      }
    }
    add_corners(border, previous);
    facet.width = perimeter > 0 ? 2 * facet.area / perimeter : std::sqrt(facet.area);
    std::ranges::sort(found, {}, [](const Link& link) { return std::pair(link.facet, link.edge); });
    links.open();
    for (const Link& link : found) {
      if (links[index].empty() || links[index].back().facet != link.facet) {
        links.push(link);
      } else {
        links[index].back().length += link.length;
      }
    }
  }
}

Model Facets::plane(int facet) const {
  const Facet& own = facets_[facet];
  return Model::plane(own.centroid, own.normal.isZero() ? Vector3::UnitZ() : own.normal);
}

std::size_t Facets::triangle_count(std::span<const int> facets) const {
  std::size_t count = 0;
  for (const int facet : facets) count += std::min(triangles[facet].size(), corners[facet].size() - 2);
  return count;
}

std::vector<Vector3> Facets::points(std::span<const int> facets, std::size_t most) const {
  std::vector<int> all;
  for (std::size_t k = 0; k < facets.size(); k += 1 + facets.size() / most)
    all.insert(all.end(), corners[facets[k]].begin(), corners[facets[k]].end());
  make_distinct(all);
  std::vector<Vector3> places(all.size());
  std::ranges::transform(all, places.begin(), [&](int vertex) { return mesh.points[vertex]; });
  return places;
}

Sample Facets::sample(std::span<const int> facets, std::size_t most) const {
  std::vector<int> widest;
  for (std::size_t k = 0; k < facets.size(); k += 1 + facets.size() / most) widest.push_back(triangles[facets[k]][0]);
  return {mesh, widest, points(facets, most)};
}

bool Facets::faces_like(const Model& model, int facet) const {
  // Three neighbours along a border give a triangle that may even stand upright on the surface.
  constexpr double kOpposed = -0.5;
  return model.gradient(facets_[facet].centroid).normalized().dot(facets_[facet].normal) > kOpposed;
}

bool Facets::lies_on(const Model& model, int facet, double reach, double sag) const {
  return std::ranges::all_of(corners[facet], [&](int vertex) { return miss(model, mesh.points[vertex]) <= reach; }) &&
         this->sag(model, facet) <= kMostSag * sag + reach && faces_like(model, facet);
}

}  // namespace rangeseg::meshes
