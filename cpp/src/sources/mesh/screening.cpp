// Every facet of a free form is an exact plane, and every band of a turned one an exact cone. They show by coming in
// chains of about one width, each at a slight angle to the last.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "rangeseg/interrupt.hpp"
#include "sources/mesh/face.hpp"

namespace rangeseg::meshes {
namespace {

/// Designs have shorter chains, such as a land between two shallow chamfers.
constexpr std::size_t kShortestChain = 5;
/// Steps of one tessellation differ in area by less than this factor.
constexpr double kAlike = 4;

/// Whether a face is curved beyond doubt.
bool is_sure(const Facets& facets, const Face& face) {
  constexpr std::size_t kScrap = 12;  // A curved surface may hold fewer facets by chance.
  if (face.model.kind == Kind::plane) return false;
  // Those that are only near it are no evidence.
  Face exact = face;
  std::erase_if(exact.facets,
                [&](int facet) { return !facets.lies_on(face.model, facet, facets.tolerance, face.sag); });
  return exact.facets.size() >= kScrap && evidence_for(facets, exact) == Evidence::ample;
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

  /// The faces that some faces run into smoothly, each once.
  [[nodiscard]] std::set<int> beside(std::span<const int> some) const {
    std::set<int> found;
    for (const int face : some) {
      for (const int facet : faces_[face].facets) {
        for (const Link& link : facets_.links[facet]) {
          if (const int other = face_of_[link.facet]; other >= 0) found.insert(other);
        }
      }
    }
    return found;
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

  /// Whether a curved face is only a part of a free form: most of its smooth border is with steps as large as its own,
  /// and it is straight across that border or they all but lie on it. Scraps do not vouch for a neighbour.
  [[nodiscard]] bool fades_into(int face, const std::vector<bool>& is_dropped) const {
    constexpr double kAllBut = 30;  // tolerances
    const Face& own = faces_[face];
    if (own.model.kind == Kind::plane) return false;
    const double all_but = kAllBut * facets_.tolerance;
    double largest = 0;
    for (const int facet : own.facets) largest = std::max(largest, facets_[facet].area);
    double length = 0;
    for (const int facet : own.facets) {
      for (const Link& link : facets_.links[facet]) {
        const int other = face_of_[link.facet];
        if (other == face || other < 0 || (!is_dropped[other] && is_scrap(other))) continue;
        const double angle = turn(link, facets_[facet].normal, facets_[link.facet].normal);
        const bool fades =
            is_dropped[other] && largest < kAlike * facets_[link.facet].area &&
            (is_straight(facet, link, angle) || facets_.lies_on(own.model, link.facet, all_but, own.sag));
        length += fades ? link.length : -link.length;
      }
    }
    return length > 0;
  }

 private:
  [[nodiscard]] bool is_scrap(int face) const { return faces_[face].model.kind != Kind::plane && !is_sure_[face]; }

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

  /// The normal of a facet's face at the middle of a link.
  [[nodiscard]] Vector3 normal_at(int facet, const Link& link) const {
    const Topology& mesh = facets_.mesh;
    const Vector3 middle = mesh.points[mesh.start(link.edge)] + mesh.along(link.edge) / 2;
    return faces_[face_of_[facet]].model.gradient(middle).normalized();
  }

  /// The angle between two normals about a link.
  [[nodiscard]] double turn(const Link& link, const Vector3& a, const Vector3& b) const {
    return std::abs(a.cross(b).dot(facets_.mesh.along(link.edge).normalized()));
  }

  /// Unless a facet's face surely curves across a link, by a good part of the angle there.
  [[nodiscard]] bool is_straight(int facet, const Link& link, double angle) const {
    return !is_sure_[face_of_[facet]] || turn(link, normal_at(facet, link), facets_[facet].normal) < angle / 4;
  }

  /// 0 where the two surfaces are tangent, or one of them curves across the border, as a fillet does.
  [[nodiscard]] double kink_at(int facet, const Link& link) const {
    const double angle = turn(link, normal_at(facet, link), normal_at(link.facet, link));
    const double narrowest = std::min(facets_[facet].width, facets_[link.facet].width);
    const bool is_kink = angle * narrowest > facets_.tolerance && is_straight(facet, link, angle) &&
                         is_straight(link.facet, link, angle);
    return is_kink ? angle : 0;
  }

  const Facets& facets_;
  std::span<const Face> faces_;
  std::vector<int> face_of_;
  std::vector<double> areas_;
  std::vector<bool> is_sure_;
  Groups<Kink> kinks_;
};

/// The faces with each chain that is one surface made one, and which of them are steps of the other chains.
std::pair<std::vector<Face>, std::vector<bool>> with_chains_joined(const Facets& facets, std::vector<Face> faces) {
  const Chains chains(facets, faces);
  const Groups<> members = chains.members();
  std::vector<bool> is_step(faces.size());
  for (int first = 0; first < members.size(); ++first) {
    for (const int k : members[first]) is_step[k] = members[first].size() >= kShortestChain;
  }
  std::vector<Face> result;
  std::vector<bool> is_joined(faces.size());
  for (int first = 0; first < members.size(); ++first) {
    if (members[first].size() < 2) continue;
    InterruptScope::check();
    if (std::optional<Face> whole = chains.as_one_face(members[first], is_step)) {
      result.push_back(std::move(*whole));
      for (const int k : members[first]) is_joined[k] = true;
    }
  }
  std::vector<bool> steps(result.size());
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if (is_joined[k]) continue;
    result.push_back(std::move(faces[k]));
    steps.push_back(is_step[k]);
  }
  return {std::move(result), std::move(steps)};
}

/// A free form spreads from its steps to the lesser steps beside them and to the faces that fade into it, and so on.
std::vector<bool> free_forms_from(const Chains& chains, std::vector<bool> is_dropped) {
  std::vector<int> wave;
  for (int k = 0; k < std::ssize(is_dropped); ++k) {
    if (is_dropped[k]) wave.push_back(k);
  }
  const auto drop = [&](int face) {
    if (is_dropped[face]) return;
    wave.push_back(face);
    is_dropped[face] = true;
  };
  while (!wave.empty()) {
    InterruptScope::check();
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < wave.size(); ++next) chains.each_lesser(wave[next], drop);
    for (const int face : chains.beside(std::exchange(wave, {}))) {
      if (!is_dropped[face] && chains.fades_into(face, is_dropped)) drop(face);
    }
  }
  return is_dropped;
}

}  // namespace

std::vector<Face> screen_faces(const Facets& facets, std::vector<Face> faces) {
  auto [joined, is_step] = with_chains_joined(facets, std::move(faces));
  if (std::ranges::count(is_step, true) == 0) return std::move(joined);
  const std::vector<bool> is_dropped = free_forms_from(Chains(facets, joined), std::move(is_step));
  std::vector<Face> kept;
  for (std::size_t k = 0; k < joined.size(); ++k) {
    if (!is_dropped[k]) kept.push_back(std::move(joined[k]));
  }
  return kept;
}

}  // namespace rangeseg::meshes
