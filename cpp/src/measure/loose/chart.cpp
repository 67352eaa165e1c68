#include "measure/loose/chart.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

#include "base/numbers.hpp"
#include "measure/form/raster.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// How far a place lies along the profile of a shape that has an axis.
std::function<double(const Vector3&)> profile_length(const Shape& shape, std::span<const Vector3> places) {
  const Vector3 way = direction(shape).value;
  if (kind_of(shape) == Kind::cylinder) return [=](const Vector3& p) { return way.dot(p); };
  if (kind_of(shape) == Kind::cone) return [](const Vector3& p) { return p.norm(); };
  const auto& torus = std::get<Torus>(shape);
  const auto in_tube = [=](const Vector3& p) {
    return std::complex(way.cross(p).norm() - torus.major_radius, way.dot(p));
  };
  std::complex<double> middle = 0;
  for (const Vector3& place : places) middle += in_tube(place);
  return [=](const Vector3& p) { return torus.minor_radius * std::arg(in_tube(p) * std::conj(middle)); };
}

double pitch_of(std::span<const Vector2> points, const Eigen::AlignedBox2d& box) {
  constexpr double kTile = 3;    // pitches: hardly any tile of a random scatter is empty
  constexpr double kFinest = 4;  // bounds the map of a face that fills little of its box
  const auto count = static_cast<double>(points.size());
  const double filling = std::sqrt(box.volume() / count);
  double pitch = filling;
  for (int round = 0; round < 2; ++round) {
    const auto tile_of = [&](const Vector2& p) -> Eigen::Vector2i {
      return ((p - box.min()) / (kTile * pitch)).cast<int>();
    };
    Raster<bool> filled = Raster<bool>::Zero(tile_of(box.max()).x() + 1, tile_of(box.max()).y() + 1);
    for (const Vector2& p : points) filled(tile_of(p).x(), tile_of(p).y()) = true;
    pitch =
        std::clamp(kTile * pitch * std::sqrt(static_cast<double>(filled.count()) / count), filling / kFinest, filling);
  }
  return pitch;
}

}  // namespace

Chart chart_of(const Shape& shape, std::span<const Vector3> places) {
  const auto count = static_cast<double>(places.size());
  const Vector3 way = direction(shape).value;
  if (kind_of(shape) == Kind::plane) {
    return {[basis = tangents(way)](const Vector3& p) -> Vector2 { return basis.transpose() * p; }};
  }
  // A sphere's `way` is zero, so these are from its center or from the axis.
  Vector3 sum = Vector3::Zero();
  double radius = 0;
  for (const Vector3& place : places) {
    sum += place - way.dot(place) * way;
    radius += (place - way.dot(place) * way).norm() / count;
  }
  if (has_axis(kind_of(shape))) {
    const Vector2 middle = tangents(way).transpose() * sum;
    const double start = std::atan2(middle.y(), middle.x());
    const Matrix<2, 3> across = Eigen::Rotation2Dd(-start).matrix() * tangents(way).transpose();
    return {[=, along = profile_length(shape, places)](const Vector3& p) -> Vector2 {
              return {radius * std::atan2(across.row(1).dot(p), across.row(0).dot(p)), along(p)};
            },
            kTurn * radius};
  }
  // Lambert's azimuthal projection.
  const Vector3 pole = sum.squaredNorm() > 0 ? sum.normalized() : Vector3::UnitZ();
  return {[=, basis = tangents(pole)](const Vector3& p) -> Vector2 {
    return (basis.transpose() * p).normalized() * (p - radius * pole).norm();
  }};
}

std::optional<Spread> spread_of(std::span<const Vector2> points) {
  Eigen::AlignedBox2d box;
  for (const Vector2& p : points) box.extend(p);
  if (points.empty() || !(box.sizes().minCoeff() * static_cast<double>(points.size()) > box.sizes().maxCoeff()) ||
      !std::isnormal(box.volume()))
    return std::nullopt;
  return Spread{box, pitch_of(points, box)};
}

}  // namespace rangeseg
