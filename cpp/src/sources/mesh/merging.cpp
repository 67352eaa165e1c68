#include <algorithm>
#include <utility>

#include "base/statistics.hpp"
#include "rangeseg/interrupt.hpp"
#include "sources/mesh/face.hpp"

namespace rangeseg::meshes {
namespace {

/// A facet that turns away from a plane by more than this angle is another face.
constexpr double kMostTurn = 3e-3;
/// Only the tip of a cone or a fan has more facets at one vertex, and they are neighbours along their edges too.
constexpr std::size_t kMostAtVertex = 64;

class Merger {
 public:
  Merger(const Facets& facets, std::vector<Face> curved)
      : facets_(facets),
        faces_(std::move(curved)),
        face_of_(facets.size(), -1),
        facets_at_(facets.mesh.points.size(),
                   [&](const auto& add) {
                     for (int facet = 0; facet < facets.size(); ++facet) {
                       for (const int vertex : facets.corners[facet]) add(vertex, facet);
                     }
                   }),
        vertex_searches_(facets.mesh.points.size()) {
    std::ranges::stable_sort(faces_, std::greater(), [](const Face& face) { return face.facets.size(); });
    for (int k = 0; k < std::ssize(faces_); ++k) {
      for (const int facet : faces_[k].facets) face_of_[facet] = k;
    }
    // Facets come widest first.
    for (int facet = 0; facet < facets.size(); ++facet) {
      if (face_of_[facet] >= 0) continue;
      face_of_[facet] = static_cast<int>(faces_.size());
      faces_.push_back({facets.plane(facet), {facet}});
    }
    face_searches_.resize(faces_.size());
  }

  /// Each face takes in those of the later ones that it can.
  std::vector<Face> run() {
    for (int k = 0; k < std::ssize(faces_); ++k) {
      InterruptScope::check();
      std::vector<int>& own = faces_[k].facets;
      // A sliver that no face has taken is no face itself.
      if (own.size() == 1 && facets_[own[0]].normal.isZero()) own.clear();
      while (absorb_neighbours(k)) {
      }
    }
    for (std::size_t k = 0, count = faces_.size(); k < count; ++k) {
      if (!is_only_near(faces_[k])) continue;
      for (const int facet : std::exchange(faces_[k].facets, {})) faces_.push_back({facets_.plane(facet), {facet}});
    }
    std::erase_if(faces_, [](const Face& face) { return face.facets.empty(); });
    return std::move(faces_);
  }

 private:
  /// Only a face's border may lie off it. One that is off within has crept over a free form.
  [[nodiscard]] bool is_only_near(const Face& face) const {
    if (face.model.kind == Kind::plane || face.facets.empty()) return false;
    const std::vector<Vector3> points = facets_.points(face.facets);
    if (!is_mostly_inner(facets_.triangle_count(face.facets), points.size())) return false;
    const auto is_off = [&](const Model& model) {
      return median_of(points, [&](const Vector3& point) { return miss(model, point); }) > facets_.tolerance;
    };
    if (!is_off(face.model)) return false;
    const std::optional<ExactFit> fit = polished(face.model, closest_to(face.model, points, 0), facets_.tolerance);
    return !fit || is_off(fit->model());
  }

  /// Returns whether the surface has changed, so that those that were refused may now fit.
  bool absorb_neighbours(int k) {
    Face& face = faces_[k];
    const auto fits = [&](int facet) {
      const double flat_reach = std::clamp(kMostTurn * facets_[facet].width, facets_.tolerance, reach());
      return facets_.lies_on(face.model, facet, face.model.kind == Kind::plane ? flat_reach : reach(), face.sag);
    };
    const std::size_t before = face.facets.size();
    bool has_changed = false;
    ++search_;
    for (std::size_t next = 0; next < face.facets.size(); ++next) {
      for (const int vertex : facets_.corners[face.facets[next]]) {
        if (std::exchange(vertex_searches_[vertex], search_) == search_) continue;
        for (const int facet : facets_at_[vertex].first(std::min(facets_at_[vertex].size(), kMostAtVertex))) {
          const int other = face_of_[facet];
          if (other <= k || std::exchange(face_searches_[other], search_) == search_) continue;
          std::vector<int>& theirs = faces_[other].facets;
          if (!std::ranges::all_of(theirs, fits)) {
            if (!takes_common_surface(face, faces_[other], facets_.mesh.points[vertex])) continue;
            has_changed = true;
          }
          for (const int moved : theirs) face_of_[moved] = k;
          face.facets.insert(face.facets.end(), theirs.begin(), theirs.end());
          theirs.clear();
        }
      }
    }
    // A small torus or sphere may be a cylinder whose edges are off it, with the parameters to follow them.
    const bool may_be_simpler = !is_ruled(face.model.kind) && face.facets.size() < kEnoughFacets;
    if (face.model.kind == Kind::plane || (face.facets.size() == before && !may_be_simpler)) return false;
    const Kind kind = face.model.kind;
    const auto refitted = face_through(facets_, face.facets, kinds_before(face.model.kind, 1), reach(), face.model);
    if (refitted) face = *refitted;
    return has_changed || (refitted && (face.facets.size() > before || face.model.kind != kind));
  }

  /// Two curved pieces may be one surface, though neither is sure enough to predict the other.
  bool takes_common_surface(Face& face, const Face& other, const Vector3& shared) const {
    constexpr double kTangent = 0.99;  // a cosine
    if (other.model.kind == Kind::plane ||
        face.model.gradient(shared).normalized().dot(other.model.gradient(shared).normalized()) < kTangent)
      return false;
    std::vector<int> both = face.facets;
    both.insert(both.end(), other.facets.begin(), other.facets.end());
    const std::span kinds = std::max(kinds_before(face.model.kind, 1), kinds_before(other.model.kind, 1),
                                     [](auto a, auto b) { return a.size() < b.size(); });
    const std::optional<Face> common = face_through(facets_, both, kinds, reach(), face.model);
    if (!common) return false;
    face.model = common->model;
    face.sag = common->sag;
    return true;
  }

  [[nodiscard]] double reach() const { return reach_of(facets_.tolerance); }

  const Facets& facets_;
  std::vector<Face> faces_;
  std::vector<int> face_of_;
  Groups<> facets_at_;
  /// The last search that reached each.
  std::vector<int> vertex_searches_;
  std::vector<int> face_searches_;
  int search_ = 0;
};

}  // namespace

std::vector<Face> merge_faces(const Facets& facets, std::vector<Face> curved) {
  return Merger(facets, std::move(curved)).run();
}

}  // namespace rangeseg::meshes
