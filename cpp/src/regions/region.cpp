#include "regions/region.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

namespace rangeseg {
namespace {

/// A point of the region that a float holds exactly, as the kernels need.
Vector3 origin_of(const CellSource& cells, const std::vector<CellResidual>& members) {
  return cells.point(members[members.size() / 2]).cast<float>().cast<double>();
}

double sampled_mean_square(const CellSource& cells, const Region& region, const Model& surface) {
  std::vector<CellResidual> sample = sample_of(region.members, kEnoughCells);
  cells.measure(surface, sample, std::numeric_limits<float>::infinity());
  double squares = 0;
  for (const CellResidual& member : sample) squares += member.sum_of_squares();
  return squares / pixels_of(sample);
}

}  // namespace

void RegionSums::join(const RegionSums& other) {
  fitter.add(other.fitter);
  pixels += other.pixels;
  sampled += other.sampled;
  for (const int axis : {0, 1}) {
    first_line[axis] = std::min(first_line[axis], other.first_line[axis]);
    last_line[axis] = std::max(last_line[axis], other.last_line[axis]);
  }
}

double RegionSums::rough_angle(const Model& a, const Model& b) const {
  const Vector3 up_a = a.gradient(fitter.centroid());
  const Vector3 up_b = b.gradient(fitter.centroid());
  const double side = std::copysign(1, up_a.dot(up_b));
  const Matrix<3> change = 2 * (a.form - side * b.form);
  return std::sqrt((up_a - side * up_b).squaredNorm() +
                   (change * change).cwiseProduct(fitter.moments().scatter()).sum());
}

Region::Region(const CellSource& cells, std::vector<CellResidual> pieces, const Model& surface)
    : RegionSums{{origin_of(cells, pieces), cells.facts.sensor}}, members(std::move(pieces)), model(surface) {
  absorb(cells);
}

void Region::absorb(const CellSource& cells) {
  const auto fresh = std::span<const CellResidual>(members).subspan(absorbed);
  const int stride = stride_for(members.size(), kEnoughCells);
  cells.add_points(fresh, stride, fitter);
  for (std::size_t k = 0; k < fresh.size(); k += stride) {
    const CellResidual& member = representative(fresh, k, stride);
    sampled += count(member.mask);
    pixels += count(member.mask) * static_cast<double>(std::min<std::size_t>(stride, fresh.size() - k));
    const std::array<int, 2> place = cells.lines_at(member.cell);
    for (const int axis : {0, 1}) {
      first_line[axis] = std::min(first_line[axis], place[axis]);
      last_line[axis] = std::max(last_line[axis], place[axis]);
    }
  }
  absorbed = members.size();
}

void Region::recount(const CellSource& cells) {
  static_cast<RegionSums&>(*this) = {{origin_of(cells, members), cells.facts.sensor}};
  absorbed = 0;
  is_settled = false;
  absorb(cells);
}

void Region::join(const Region& other) {
  members.insert(members.end(), other.members.begin(), other.members.end());
  absorbed = members.size();
  is_settled = false;
  RegionSums::join(other);
}

Region Region::moved_to(const CellSource& cells, std::vector<CellResidual> pieces, int points, double leeway) const {
  Region moved(static_cast<const RegionSums&>(*this));
  moved.members = std::move(pieces);
  moved.model = model;
  moved.unevenness = unevenness;
  moved.absorbed = moved.members.size();
  moved.chosen_at = chosen_at;
  moved.is_settled = std::abs(points - chosen_at) < leeway * points;
  if (!moved.is_settled) moved.recount(cells);
  return moved;
}

std::optional<Region> Region::part(const CellSource& cells, std::vector<CellResidual> pieces) const {
  constexpr double kLeastShare = 0.3;
  constexpr double kFewest = 3 * kCellPixels;
  if (pixels_of(pieces) < std::max(kLeastShare * pixels, kFewest)) return std::nullopt;
  Region some(cells, std::move(pieces), model);
  some.unevenness = unevenness;
  return some;
}

Region Region::outline(std::size_t members_kept) const {
  Region copy(static_cast<const RegionSums&>(*this));
  copy.members = sample_of(members, members_kept);
  copy.model = model;
  copy.unevenness = unevenness;
  return copy;
}

double Region::mean_square(const CellSource& cells, const Model& surface) const {
  return is_quadric(surface.kind) ? mean_square(surface) : sampled_mean_square(cells, *this, surface);
}

double Region::rise(const CellSource& cells, const Model& surface) const {
  if (is_quadric(surface.kind) && is_quadric(model.kind)) return mean_square(surface) - mean_square(model);
  return sampled_mean_square(cells, *this, surface) - sampled_mean_square(cells, *this, model);
}

double Region::mean_square_of(double length) const {
  const Vector3 way = fitter.sensor() ? toward(*fitter.sensor(), model.point) : model.normal();
  return square(length / std::max(std::abs(way.dot(model.normal())), way.norm() / 3)) * mean_weight();
}

double Region::angle_between(const CellSource& cells, const Model& a, const Model& other) const {
  constexpr std::size_t kPlaces = 16;  // Enough for the angle to a tenth.
  const Model b = facing_as(cells, other, a, fitter.origin());
  if (a.kind == Kind::plane && b.kind == Kind::plane) return (a.normal() - b.normal()).norm();
  const int stride = stride_for(members.size(), kPlaces);
  double squares = 0;
  double weight = 0;
  for (std::size_t k = 0; k < members.size(); k += stride) {
    const auto& member = representative<CellResidual>(members, k, stride);
    const Vector3 point = cells.point(member);
    // Either way round: beside a flat cone's apex, noise puts a point on the mirror image.
    const Vector3 up_a = a.gradient(point);
    const Vector3 up_b = b.gradient(point);
    const double lengths = up_a.squaredNorm() * up_b.squaredNorm();
    const double cosine = lengths > 0 ? std::abs(up_a.dot(up_b)) / std::sqrt(lengths) : 0;
    squares += count(member.mask) * std::max(0.0, 2 - 2 * cosine);
    weight += count(member.mask);
  }
  return std::sqrt(squares / weight);
}

Regions tidied(Regions regions) {
  std::vector<Region*> order;
  for (Region& region : regions) {
    if (!region.members.empty()) order.push_back(&region);
  }
  std::ranges::stable_sort(order, std::greater(), &Region::pixels);
  Regions sorted;
  sorted.reserve(order.size());
  for (Region* region : order) sorted.push_back(std::move(*region));
  return sorted;
}

}  // namespace rangeseg
