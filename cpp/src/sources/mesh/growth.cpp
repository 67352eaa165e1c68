// A patch of facets whose vertices lie exactly on one surface is part of a face, and grows into the whole of it.

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"
#include "sources/mesh/face.hpp"

namespace rangeseg::meshes {
namespace {

/// How the seeds of one pass are made.
struct Pass {
  std::size_t vertices;
  /// Whether a patch runs along its longest borders, as from strip to strip of a fillet, or spreads evenly.
  bool is_narrow;
  /// How many of kCurvedKinds so few vertices can tell.
  std::size_t kinds;
  /// The narrowest facet that a patch takes, as a share of the seed's width.
  double narrowest = 0;
};

/// Large patches go first: they find a torus before one of its bands passes for a cone. Once the large faces are
/// taken, a patch in a small one no longer runs over its border. The last keeps out of the finer facets of a free form,
/// which no pass takes.
constexpr std::array<Pass, 5> kPasses = {
    {{32, false, 5}, {16, false, 4}, {10, true, 3}, {6, true, 2}, {10, true, 2, 0.5}}};

/// What is known of each facet. Threads work on separate sheets of them.
struct Marks {
  bool is_taken = false;
  /// The last pass in which it was a seed, or near one that failed.
  int tried = -1;
  /// The last search that reached it.
  int seen = 0;
};

/// Grows the faces of one sheet: facets that are linked smoothly.
class SheetGrower {
 public:
  SheetGrower(const Facets& facets, std::span<Marks> marks) : facets_(facets), marks_(marks) {}

  std::vector<Face> run(std::span<const int> sheet) {
    std::vector<Face> faces;
    for (int pass = 0; pass < std::ssize(kPasses); ++pass) {
      for (const int seed : sheet) {
        if (marks_[seed].is_taken || marks_[seed].tried == pass || facets_[seed].normal.isZero()) continue;
        InterruptScope::check();
        const std::vector<int> patch = patch_at(seed, kPasses[pass]);
        if (std::optional<Face> face = face_from(patch, kPasses[pass])) {
          for (const int facet : face->facets) marks_[facet].is_taken = true;
          faces.push_back(std::move(*face));
        } else {
          // The inner facets would give much the same patch.
          for (const int facet : std::span(patch).first(patch.size() / 2)) marks_[facet].tried = pass;
        }
      }
    }
    return faces;
  }

 private:
  /// Whether this search reaches a free facet for the first time.
  bool reaches(int facet) { return !marks_[facet].is_taken && std::exchange(marks_[facet].seen, search_) != search_; }

  /// Empty if too few vertices are in reach.
  std::vector<int> patch_at(int seed, const Pass& pass) {
    // A facet that is so many times as wide as the seed, or has more vertices than a patch, is likely a flat face.
    constexpr double kWider = 5;
    const double width = facets_[seed].width;
    ++search_;
    marks_[seed].seen = search_;
    std::vector<int> patch;
    std::vector<int> vertices;
    std::vector<std::pair<double, int>> frontier = {{0, seed}};
    while (!frontier.empty() && (vertices.size() < pass.vertices || patch.size() < pass.vertices / 4 + 1)) {
      const auto next = std::ranges::min_element(frontier);
      const auto [cost, facet] = *next;
      frontier.erase(next);
      if (facets_.corners[facet].size() > kPasses[0].vertices) continue;
      patch.push_back(facet);
      for (const int vertex : facets_.corners[facet]) {
        if (std::ranges::count(vertices, vertex) == 0) vertices.push_back(vertex);
      }
      for (const Link& link : facets_.links[facet]) {
        const Facet& other = facets_[link.facet];
        if (other.width > kWider * width || other.width < pass.narrowest * width || !reaches(link.facet)) continue;
        frontier.emplace_back(pass.is_narrow ? other.area / square(link.length) : cost + 1, link.facet);
      }
    }
    if (vertices.size() < pass.vertices || patch.size() < 2) patch.clear();
    return patch;
  }

  std::optional<Face> face_from(std::span<const int> patch, const Pass& pass) {
    if (patch.empty()) return std::nullopt;
    const Sample sample = facets_.sample(patch);
    for (const Kind kind : std::span(kCurvedKinds).first(pass.kinds)) {
      if (std::ssize(sample.points()) <= freedom(kind) && kind != Kind::cone) continue;
      const std::optional<ExactFit> fit = sample.fit(kind, facets_.tolerance);
      if (!fit || fit->worst > facets_.tolerance) continue;
      std::optional<Face> face = grown(fit, patch);
      // The seed is a flat on this surface, though a sphere through the same two rings would take it.
      if (!face) return std::nullopt;
      if (is_ruled(kind)) {
        if (std::optional<Face> torus = torus_beyond(*face)) face = std::move(torus);
      }
      // The whole face gives a better start than the patch did.
      const std::span simpler = kinds_before(face->model.kind);
      if (auto simple = face_through(facets_, face->facets, simpler, facets_.tolerance, face->model)) return simple;
      if (evidence_for(facets_, *face) != Evidence::none) return face;
    }
    return std::nullopt;
  }

  /// The facets that can be reached from the first of a patch, and lie on its surface. Nothing if the fit is not exact.
  std::optional<Face> grown(std::optional<ExactFit> fit, std::span<const int> patch) {
    // In tolerances: the most that is put down to the error of the fit.
    constexpr double kFarthest = 50;
    const double tolerance = facets_.tolerance;
    if (!fit || fit->worst > tolerance) return std::nullopt;
    Face face = {fit->model(), {}, median_of(patch, [&](int f) { return facets_.sag(fit->model(), f); }).value_or(0)};
    if (!std::isfinite(face.sag)) return std::nullopt;
    ++search_;
    marks_[patch[0]].seen = search_;
    std::vector<int> frontier = {patch[0]};
    const auto take = [&](int facet) {
      face.facets.push_back(facet);
      face.sag = std::max(face.sag, facets_.sag(face.model, facet));
      for (const Link& link : facets_.links[facet]) {
        if (reaches(link.facet)) frontier.push_back(link.facet);
      }
    };
    const auto refits = [&](std::span<const int> more) {
      std::vector<Vector3> points = facets_.points(face.facets, kEnoughFacets);
      std::ranges::copy(facets_.points(more), std::back_inserter(points));
      const std::optional<ExactFit> better = polished(face.model, points, tolerance);
      if (!better || better->worst > tolerance) return false;
      fit = better;
      face.model = better->model();
      return true;
    };
    for (std::size_t before = 0;; before = face.facets.size()) {
      std::vector<int> refused;
      for (std::size_t k = 0; k < frontier.size(); ++k) {  // NOLINT(modernize-loop-convert): take() extends it.
        if (facets_.lies_on(face.model, frontier[k], tolerance, face.sag)) {
          take(frontier[k]);
        } else {
          refused.push_back(frontier[k]);
        }
      }
      frontier = std::move(refused);
      if (face.facets.empty()) return std::nullopt;
      if (face.facets.size() > before) {
        refits({});
        continue;
      }
      // A small face's surface is unsure even at its border, so a facet that is as near as that gets a trial.
      const auto passes_trial = [&](int facet) {
        if (!facets_.lies_on(face.model, facet, kFarthest * tolerance, face.sag)) return false;
        const auto is_near = [&](int vertex) {
          const Vector3& point = facets_.mesh.points[vertex];
          return square(miss(face.model, point) / tolerance) <= fit->leverage(point) + 1;
        };
        return std::ranges::all_of(facets_.corners[facet], is_near) && refits({&facet, 1});
      };
      const auto passed = std::ranges::find_if(frontier, passes_trial);
      if (passed == frontier.end()) return face;
      const int facet = *passed;
      frontier.erase(passed);
      take(facet);
    }
  }

  /// The torus of which a cylinder or cone is only one band, if there is one.
  std::optional<Face> torus_beyond(const Face& band) {
    constexpr std::size_t kTries = 4;
    constexpr std::size_t kFewFacets = 8;
    ++search_;
    for (const int facet : band.facets) marks_[facet].seen = search_;
    std::vector<int> beside;
    for (const int facet : band.facets) {
      for (const Link& link : facets_.links[facet]) {
        if (reaches(link.facet) && facets_.corners[link.facet].size() <= 4) beside.push_back(link.facet);
      }
    }
    // The band's rulings become the profile, as a cone's do.
    Model cone = band.model;
    cone.kind = Kind::cone;
    for (std::size_t k = 0; k < beside.size(); k += 1 + beside.size() / kTries) {
      std::vector<Vector3> points = facets_.points(band.facets, kFewFacets);
      std::ranges::copy(facets_.points({&beside[k], 1}), std::back_inserter(points));
      std::optional<Face> torus = grown(polished(cone.as(Kind::torus), points, facets_.tolerance), band.facets);
      if (torus && torus->facets.size() > band.facets.size() && evidence_for(facets_, *torus) != Evidence::none)
        return torus;
    }
    return std::nullopt;
  }

  const Facets& facets_;
  std::span<Marks> marks_;
  int search_ = 0;
};

}  // namespace

std::vector<Face> grow_faces(const Facets& facets, int threads) {
  DisjointSets linked(facets.size());
  for (int facet = 0; facet < facets.size(); ++facet) {
    for (const Link& link : facets.links[facet]) linked.unite(facet, link.facet);
  }
  const Groups<> members(facets.size(), [&](const auto& add) {
    for (int facet = 0; facet < facets.size(); ++facet) add(linked.find(facet), facet);
  });
  std::vector<std::span<const int>> sheets;
  for (int first = 0; first < members.size(); ++first) {
    if (members[first].size() > 1) sheets.push_back(members[first]);
  }
  std::ranges::stable_sort(sheets, std::greater(), [](std::span<const int> sheet) { return sheet.size(); });
  std::vector<Marks> marks(facets.size());
  std::vector<std::vector<Face>> found(sheets.size());
  parallel_for(threads, static_cast<int>(sheets.size()),
               [&](int k) { found[k] = SheetGrower(facets, marks).run(sheets[k]); });
  std::vector<Face> faces;
  for (std::vector<Face>& some : found) std::ranges::move(some, std::back_inserter(faces));
  return faces;
}

}  // namespace rangeseg::meshes
