#pragma once

#include <span>
#include <vector>

#include "base/groups.hpp"
#include "sources/mesh/exact_fit.hpp"

namespace rangeseg::meshes {

/// The farthest that a CAD program lets a facet stray from its surface, as a share of the part's size.
inline constexpr double kCoarsestChord = 3e-3;

/// A facet that sags this many times as far as the others, as a chord two and a half times as long does, is a flat.
inline constexpr double kMostSag = 6;

/// Connected triangles in one plane. A facet is a flat face, or one step of a curved one.
struct Facet {
  Vector3 centroid = Vector3::Zero();
  /// Unit; zero if the facet is too narrow to have one.
  Vector3 normal = Vector3::Zero();
  double area = 0;
  /// Twice its area over its perimeter: the width of a strip.
  double width = 0;
};

/// The border of a facet with one that continues it smoothly.
struct Link {
  int facet;
  /// One of the edges, and the length of them all.
  int edge;
  double length;
};

class Facets {
 public:
  /// `tolerance` is the farthest that a vertex may lie from its surface.
  Facets(const Topology& mesh, double tolerance);

  const Topology& mesh;
  double tolerance;
  /// The first of a facet's triangles is the widest.
  Groups<> triangles;
  /// The vertices at which a facet's border turns. The others are off a curved surface, if its mesh was subdivided.
  Groups<> corners;
  Groups<Link> links;

  [[nodiscard]] int size() const { return static_cast<int>(facets_.size()); }
  [[nodiscard]] const Facet& operator[](int facet) const { return facets_[facet]; }
  [[nodiscard]] Model plane(int facet) const;

  /// How many triangles they would have with no vertices but their corners.
  [[nodiscard]] std::size_t triangle_count(std::span<const int> facets) const;
  /// The corners of some facets, each once. If there are more than `most` facets, an even share of them serves.
  [[nodiscard]] std::vector<Vector3> points(std::span<const int> facets, std::size_t most = kAll) const;
  [[nodiscard]] Sample sample(std::span<const int> facets, std::size_t most = kAll) const;

  /// How far a facet's middle stands from a surface.
  [[nodiscard]] double sag(const Model& model, int facet) const { return miss(model, facets_[facet].centroid); }
  [[nodiscard]] bool faces_like(const Model& model, int facet) const;
  /// Whether a facet may be a step of a surface: it faces the same way, its vertices are within `reach` of it, and it
  /// sags not much more than the others, which do by up to `sag`. A flat on a shaft fails only the last test.
  [[nodiscard]] bool lies_on(const Model& model, int facet, double reach, double sag) const;

 private:
  static constexpr std::size_t kAll = kMaxTriangles;

  void grow(int seed, std::vector<int>& facet_of, std::vector<int>& last_facet_at);
  /// `previous` is scratch, with a place for each vertex.
  void add_corners(std::span<const int> border, std::vector<int>& previous);
  void link(std::span<const int> facet_of);

  std::vector<Facet> facets_;
};

}  // namespace rangeseg::meshes
