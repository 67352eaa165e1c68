// Every facet of a free form is an exact plane, and every band of a turned one an exact cone. They show by coming in
// chains of about one width, each at a slight angle to the last.

#include <algorithm>
#include <cmath>
#include <map>

#include "base/statistics.hpp"
#include "rangeseg/interrupt.hpp"
#include "sources/mesh/face.hpp"

namespace rangeseg::meshes {
namespace {

/// Designs have shorter chains, such as a land between two shallow chamfers.
constexpr std::size_t kShortestChain = 5;
/// Steps of one tessellation differ in width by less than this factor.
constexpr double kAlike = 4;

/// Whether a face is curved beyond doubt.
bool is_sure(const Facets& facets, const Face& face) {
  constexpr std::size_t kScrap = 12;  // A curved surface may hold fewer facets by chance.
  if (face.model.kind == Kind::plane || face.facets.size() < kScrap) return false;
  const auto miss_of = [&](const Vector3& point) { return miss(face.model, point); };
  return median_of(facets.points(face.facets, kEnoughFacets), miss_of) < facets.tolerance / 2 &&
         evidence_for(facets, face) == Evidence::ample;
}

/// Two faces that meet at a slight angle, with no curve across their border.
struct Kink {
  int other;
  double angle;
  double length;
};

class Chains {
 public:
  Chains(const Facets& facets, std::span<const Face> faces)
      : facets_(facets), faces_(faces), face_of_(facets.size(), -1), areas_(faces.size()) {
    for (int k = 0; k < std::ssize(faces); ++k) {
      for (const int facet : faces[k].facets) {
        face_of_[facet] = k;
        areas_[k] += facets[facet].area;
      }
    }
    for (const Face& face : faces) is_sure_.push_back(is_sure(facets, face));
    for (int k = 0; k < std::ssize(faces); ++k) add_kinks(k);
  }

  /// The faces of each chain, under its first.
  [[nodiscard]] Groups<> members() const {
    DisjointSets chains(faces_.size());
    for (int k = 0; k < std::ssize(faces_); ++k) {
      for (const Kink& kink : kinks_[k]) {
        if (is_step_beside(k, kink.other, kink) && is_step_beside(kink.other, k, kink)) chains.unite(k, kink.other);
      }
    }
    return {faces_.size(), [&](const auto& add) {
              for (int k = 0; k < std::ssize(faces_); ++k) add(chains.find(k), k);
            }};
  }

  /// Calls visit(other) for each face that is no wider a step than this one.
  template <class Visit>
  void each_lesser(int face, const Visit& visit) const {
    for (const Kink& kink : kinks_[face]) {
      if (is_step_beside(kink.other, face, kink)) visit(kink.other);
    }
  }

  /// A chain may yet be one surface. Its faces are in order.
  [[nodiscard]] std::optional<Face> as_one_face(std::span<const int> chain, const std::vector<bool>& is_step) const {
    std::vector<int> all;
    for (const int k : chain) all.insert(all.end(), faces_[k].facets.begin(), faces_[k].facets.end());
    if (std::optional<Face> whole = face_through(facets_, all, kCurvedKinds, facets_.tolerance)) return whole;
    // A strip of facets has all its vertices along its edges, which may be off the face. But so has a strip of a free
    // form.
    double beside_steps = 0;  // the length of its border with them, less the rest
    for (const int facet : all) {
      for (const Link& link : facets_.links[facet]) {
        const int other = face_of_[link.facet];
        if (other >= 0 && !std::ranges::binary_search(chain, other))
          beside_steps += is_step[other] ? link.length : -link.length;
      }
    }
    if (beside_steps > 0 || is_mostly_inner(facets_.triangle_count(all), facets_.points(all).size()))
      return std::nullopt;
    return face_through(facets_, all, kinds_before(Kind::cone), reach_of(facets_.tolerance));
  }

  /// Whether most of a curved face's smooth border is with steps, and it is a scrap or they all but lie on it. Then
  /// it ends only where the free form has strayed from it by the tolerance.
  [[nodiscard]] bool fades_into(int face, const std::vector<bool>& is_dropped) const {
    constexpr double kAllBut = 30;  // tolerances
    const Face& own = faces_[face];
    if (own.model.kind == Kind::plane) return false;
    double length = 0;
    for (const int facet : own.facets) {
      for (const Link& link : facets_.links[facet]) {
        const int other = face_of_[link.facet];
        if (other == face || other < 0) continue;
        const bool fades =
            is_dropped[other] &&
            (!is_sure_[face] || facets_.lies_on(own.model, link.facet, kAllBut * facets_.tolerance, own.sag));
        length += fades ? link.length : -link.length;
      }
    }
    return length > 0;
  }

 private:
  [[nodiscard]] bool is_step_beside(int face, int other, const Kink& kink) const {
    return areas_[face] < kAlike * areas_[other] && areas_[face] / kink.length * kink.angle / 8 < kCoarsestChord;
  }

  void add_kinks(int face) {
    std::map<int, Kink> found;
    for (const int facet : faces_[face].facets) {
      for (const Link& link : facets_.links[facet]) {
        const int other = face_of_[link.facet];
        if (other == face || other < 0) continue;
        const auto [entry, is_new] = found.try_emplace(other, Kink{other, 0, 0});
        if (is_new) entry->second.angle = kink_at(facet, link);
        entry->second.length += link.length;
      }
    }
    kinks_.open();
    for (const auto& [other, kink] : found) {
      if (kink.angle > 0) kinks_.push(kink);
    }
  }

  /// 0 where the two surfaces are tangent, or one of them curves across the border, as a fillet does.
  [[nodiscard]] double kink_at(int facet, const Link& link) const {
    const Topology& mesh = facets_.mesh;
    const Vector3 middle = mesh.points[mesh.start(link.edge)] + mesh.along(link.edge) / 2;
    const Vector3 along = mesh.along(link.edge).normalized();
    const auto normal_of = [&](int own) { return faces_[face_of_[own]].model.gradient(middle).normalized(); };
    const auto turn = [&](const Vector3& a, const Vector3& b) { return std::abs(a.cross(b).dot(along)); };
    const double angle = turn(normal_of(facet), normal_of(link.facet));
    const auto is_straight = [&](int own) {
      return turn(normal_of(own), facets_[own].normal) < angle / 4 || !is_sure_[face_of_[own]];
    };
    const double narrowest = std::min(facets_[facet].width, facets_[link.facet].width);
    return angle * narrowest > facets_.tolerance && is_straight(facet) && is_straight(link.facet) ? angle : 0;
  }

  const Facets& facets_;
  std::span<const Face> faces_;
  std::vector<int> face_of_;
  std::vector<double> areas_;
  std::vector<bool> is_sure_;
  Groups<Kink> kinks_;
};

}  // namespace

std::vector<Face> screen_faces(const Facets& facets, std::vector<Face> faces) {
  const Chains chains(facets, faces);
  const Groups<> members = chains.members();
  std::vector<bool> is_step(faces.size());
  for (int first = 0; first < members.size(); ++first) {
    for (const int k : members[first]) is_step[k] = members[first].size() >= kShortestChain;
  }
  std::vector<Face> kept;
  std::vector<bool> is_joined(faces.size());
  for (int first = 0; first < members.size(); ++first) {
    if (members[first].size() < 2) continue;
    InterruptScope::check();
    if (std::optional<Face> whole = chains.as_one_face(members[first], is_step)) {
      kept.push_back(std::move(*whole));
      for (const int k : members[first]) is_joined[k] = true;
    }
  }
  std::vector<int> dropped;
  for (int k = 0; k < std::ssize(faces); ++k) {
    is_step[k] = is_step[k] && !is_joined[k];
    if (is_step[k]) dropped.push_back(k);
  }
  for (std::size_t next = 0; next < dropped.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
    chains.each_lesser(dropped[next], [&](int other) {
      if (is_step[other] || is_joined[other]) return;
      dropped.push_back(other);
      is_step[other] = true;
    });
  }
  for (int k = 0; k < std::ssize(faces); ++k) {
    if (!is_step[k] && !is_joined[k] && (dropped.empty() || !chains.fades_into(k, is_step)))
      kept.push_back(std::move(faces[k]));
  }
  return kept;
}

}  // namespace rangeseg::meshes
