#include "segment/published/primitive.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>
#include <limits>

#include "fit/homogeneity_test.hpp"
#include "fit/normal_equations.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

/// T_plane over the local noise. Planar points score 1 in white noise, and more where neighbours err together.
constexpr double kPlanarRatio = 3;
/// Gradient weights vary little over a face, so they settle in this many rounds.
constexpr int kReweightings = 2;
/// The least gradient that sets a weight, where that at the origin is 1. A point at an apex would outweigh all others.
constexpr double kLeastGradient = 0.1;
/// No working coordinate is more exact than a float.
constexpr double kLeastNoise = square<double>(std::numeric_limits<float>::epsilon());
constexpr int kTermZ = 8;

/// Picks theta from the ten coefficients.
const Jacobian& parameters() {
  static const Jacobian picked = [] {
    constexpr std::array<int, kMaxFreedom> kOrder = {6, 7, 9, 0, 1, 2, 3, 4, 5};
    Jacobian jacobian = Jacobian::Zero();
    for (int k = 0; k < kMaxFreedom; ++k) jacobian(kOrder[k], k) = 1;
    return jacobian;
  }();
  return picked;
}

/// In rising order.
Eigen::VectorXd eigenvalues(const Eigen::MatrixXd& symmetric) {
  return Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(symmetric, Eigen::EigenvaluesOnly).eigenvalues();
}

double spectral_norm(const StepMatrix& covariance, int size) {
  const double norm = eigenvalues(covariance.topLeftCorner(size, size))[size - 1];
  return std::isnan(norm) ? std::numeric_limits<double>::infinity() : norm;
}

/// At the member that is nearest to their middle, with x along their greatest spread and z along their least.
Placement frame_of(const Grid& grid, std::span<const CellResidual> members) {
  Vector3 middle = Vector3::Zero();
  for (const CellResidual& member : members) middle += grid.point(member) / static_cast<double>(members.size());
  const auto remoteness = [&](const CellResidual& member) { return (grid.point(member) - middle).squaredNorm(); };
  const Vector3 origin = grid.point(*std::ranges::min_element(members, {}, remoteness));
  Matrix<3> scatter = Matrix<3>::Zero();
  for (const CellResidual& member : members) {
    each_point(grid, member,
               [&](int /*pixel*/, const Vector3& p) { scatter += (p - middle) * (p - middle).transpose(); });
  }
  Matrix<3> axes = Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd>(scatter).eigenvectors().rowwise().reverse();
  axes.col(1) = axes.col(2).cross(axes.col(0));
  return {origin, axes};
}

}  // namespace

Primitive::Primitive(const Grid& grid, std::span<const CellResidual> members)
    : grid_(&grid), frame_(frame_of(grid, members)) {
  for (const CellResidual& member : members) {
    add(member, fitter_.moments());
    points_ += count(member.mask);
  }
}

std::optional<Primitive> Primitive::fit(const Grid& grid, const PublishedMethod& method,
                                        std::span<const CellResidual> members, double noise) {
  const Primitive start(grid, members);
  const double limit = method.planarity ? *method.planarity / square(grid.placement.scale) : kPlanarRatio * noise;
  return start.settled(start.thickness() <= limit ? Kind::plane : Kind::quadric, members);
}

std::optional<Primitive> Primitive::fit(const Grid& grid, Kind kind, std::span<const CellResidual> members) {
  return Primitive(grid, members).settled(kind, members);
}

std::optional<Primitive> Primitive::settled(Kind kind, std::span<const CellResidual> members) const {
  std::optional<Primitive> primitive = *this;
  primitive->local_.kind = kind;
  if (!primitive->estimate()) return std::nullopt;
  // A plane's gradient is the same everywhere.
  for (int k = 0; kind == Kind::quadric && primitive && k < kReweightings; ++k) {
    primitive = primitive->reweighted(members);
  }
  return primitive;
}

std::optional<Primitive> Primitive::merged(const Piece& sel) const {
  Primitive next = *this;
  add(sel, next.fitter_.moments());
  next.points_ += count(sel.mask);
  return next.estimate() ? std::optional(next) : std::nullopt;
}

std::optional<Primitive> Primitive::reweighted(std::span<const CellResidual> members) const {
  InterruptScope::check();
  Primitive next = *this;
  next.fitter_.moments() = {};
  for (const CellResidual& member : members) add(member, next.fitter_.moments());
  return next.estimate() ? std::optional(next) : std::nullopt;
}

void Primitive::add(const Piece& piece, Moments& moments) const {
  std::array<double, kCellPixels> x, y, z, weight;
  std::size_t size = 0;
  each_point(*grid_, piece, [&](int /*pixel*/, const Vector3& point) {
    const Vector3 local = frame_.undo(point);
    x[size] = local.x();
    y[size] = local.y();
    z[size] = local.z();
    weight[size++] = 1 / std::max(square(kLeastGradient), local_.gradient(local).squaredNorm() / square(scale_));
  });
  moments.add(PointColumns<double>{x.data(), y.data(), z.data(), weight.data(), size});
}

double Primitive::thickness() const {
  constexpr int kSeventhLargest = kTerms - 7;
  // About their mean and in units of their spread, planar points give the variance of their noise.
  const Moments centred = fitter_.moments().moved(-fitter_.moments().mean());
  const double area = centred.scatter()(0, 0);
  const Terms scales = terms_of(Vector3::Constant(1 / std::sqrt(area)));
  const Matrix<kTerms> moments = scales.asDiagonal() * centred.matrix() * scales.asDiagonal();
  return area * eigenvalues(moments)[kSeventhLargest] / points_;
}

bool Primitive::estimate() {
  const int spare = points_ - freedom(local_.kind);
  const std::optional<Model> model = spare > 0 ? fitter_.fit(local_.kind) : std::nullopt;
  if (!model) return false;
  local_ = *model;
  const Terms coefficients = local_.coefficients(Vector3::Zero());
  scale_ = coefficients[kTermZ];
  theta_ = parameters().transpose().lazyProduct(coefficients) / scale_;
  noise_ = std::max(fitter_.misfit(local_) * points_ / spare, kLeastNoise);
  const std::optional<StepMatrix> psi = covariance(fitter_.moments());
  if (psi) covariance_ = *psi;
  return psi && psi->allFinite() && theta_.allFinite();
}

std::optional<StepMatrix> Primitive::covariance(const Moments& moments) const {
  // Eq. 2 and 6.
  std::optional<StepMatrix> psi = invert(project(moments, parameters(), local_.kind), freedom(local_.kind));
  if (psi) *psi *= noise_;
  return psi;
}

std::optional<double> Primitive::distance(const Primitive& other) const {
  return HomogeneityTest::distance(theta_ - other.theta_, covariance_ + other.covariance_, compared());
}

double Primitive::uncertainty() const { return spectral_norm(covariance_, compared()); }

double Primitive::uncertainty_with(const Piece& sel) const {
  Moments moments = fitter_.moments();
  add(sel, moments);
  return spectral_norm(covariance(moments).value_or(covariance_), compared());
}

Model Primitive::model() const {
  const Matrix<3>& turn = frame_.rotation;
  return {local_.kind, frame_.apply(local_.point), turn * local_.frame, turn * local_.form * turn.transpose()};
}

}  // namespace rangeseg
