#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "align/body.hpp"
#include "align/skin.hpp"

namespace rangeseg {
namespace {

using namespace align;

/// Several for each of the finest samples.
constexpr int kViewPoints = 60'000;
/// An object with more samples than this has enough of them in any view.
constexpr TableSize kTable = {.firsts = 1200, .pairs = 1200};

std::shared_ptr<const Body> body_of(const Oriented& points, const Ball& ball, const Vector3& anchor,
                                    std::shared_ptr<const Sight> sight, int threads) {
  if (points.samples.empty() || !std::isnormal(square(ball.radius)))
    throw std::invalid_argument("It shows too little surface to be located.");
  const float spacing = 2 * ball.radius / Body::kSpacingsAcross;
  Pyramid pyramid(points, Body::kFinest * spacing, spacing, spacing, std::move(sight), false, threads);
  return std::make_shared<Body>(std::move(pyramid), spacing, ball, anchor, kTable);
}

}  // namespace

KnownShape::KnownShape(const Scan& view, int threads) {
  const Returns& returns = view.returns();
  const Oriented points = returns.oriented(kViewPoints, threads);
  body_ = body_of(points, ball_round(points.samples), returns.anchor, returns.sight, threads);
}

KnownShape::KnownShape(const Mesh& mesh, int threads) {
  const std::span<const Vec3> vertices = mesh.vertices();
  const std::span<const Triangle> triangles = mesh.triangles();
  Eigen::AlignedBox3d box;
  for (const Triangle& triangle : triangles)
    for (const int corner : triangle) box.extend(to_vector(vertices[corner]));
  std::vector<Vector3f> local(vertices.size(), Vector3f::Zero());
  Ball ball;
  for (const Triangle& triangle : triangles) {
    for (const int corner : triangle) {
      local[corner] = (to_vector(vertices[corner]) - box.center()).cast<float>();
      ball.radius = std::max(ball.radius, local[corner].norm());
    }
  }
  const Oriented skin = std::isnormal(square(ball.radius)) ? skin_of(local, triangles, ball, threads) : Oriented();
  body_ = body_of(skin, ball, box.center(), nullptr, threads);
}

std::vector<Vec3> KnownShape::points() const {
  std::vector<Vec3> points;
  for (const Sample& sample : body_->pyramid.at(body_->spacing / 2).samples())
    points.push_back(to_array(body_->anchor + sample.place.cast<double>()));
  return points;
}

}  // namespace rangeseg
