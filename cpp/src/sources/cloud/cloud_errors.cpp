#include "sources/cloud/cloud_errors.hpp"

#include <algorithm>
#include <optional>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "regions/test_limits.hpp"
#include "sources/cloud/cloud_cells.hpp"

namespace rangeseg {
namespace {

/// What the cells of a node leave of a plane, in units of their noise.
struct Flat {
  double within;
  /// The variance of their means, beyond what `within` accounts for.
  double shared;
  double points;
};

/// Nothing if the node has an edge, a bend or a second sheet.
std::optional<Flat> flat_of(const CloudCells& cells, const CellTree::Node& node) {
  constexpr double kThickest = 2;  // Deviations.
  constexpr double kBent = 2;      // A quadric takes half of the variance of slow error at the most.
  std::vector<CellResidual> members;
  for (int cell = node.first_cell; cell < node.end_cell; ++cell) {
    if (2 * count(cells.facts.usable[cell]) > kCellPixels) members.push_back({{cell, cells.facts.usable[cell]}});
  }
  if (2 * std::ssize(members) < node.size()) return std::nullopt;
  Region region(cells, sample_of(members, kEnoughCells / 2));
  const std::optional<Model> plane = region.fitter.fit(Kind::plane);
  if (!plane || !(region.mean_square(*plane) < square(kThickest))) return std::nullopt;
  const std::optional<Model> quadric = region.fitter.guide(region.sampled);
  if (quadric && region.mean_square(*plane) > kBent * region.mean_square(*quadric)) return std::nullopt;
  cells.measure(*plane, region.members, kNoLimit);
  const auto size = static_cast<double>(region.members.size());
  double scatter = 0;
  double means = 0;
  for (const CellResidual& member : region.members) {
    scatter += member.scatter;
    means += count(member.mask) * square(member.mean);
  }
  const double within = scatter / (region.pixels - size);
  return Flat{within, (means / (size - freedom(Kind::plane)) - within) * size / region.pixels,
              1.0 * pixels_of(members)};
}

/// A sample of the flat nodes of a size; none if they are too few to speak for the cloud.
std::vector<Flat> flats_of(const CloudCells& cells, int size, int threads) {
  constexpr std::size_t kEnoughNodes = 100;
  constexpr std::size_t kFewestFlats = 3;
  const std::vector<int> numbers = sample_of(cells.tree().smallest_nodes(size), kEnoughNodes);
  std::vector<std::optional<Flat>> found(numbers.size());
  parallel_for(threads, static_cast<int>(found.size()),
               [&](int k) { found[k] = flat_of(cells, cells.tree().nodes[numbers[k]]); });
  std::vector<Flat> flats;
  for (const std::optional<Flat>& flat : found) {
    if (flat) flats.push_back(*flat);
  }
  if (flats.size() < kFewestFlats) flats.clear();
  return flats;
}

double usual_sigma(const CloudSamples& samples) {
  constexpr std::size_t kEnough = 1000;
  std::vector<float> sigmas = sample_of(samples.sigma, kEnough);
  return quantile<float>(sigmas, 0.4);
}

}  // namespace

ErrorModel measure_errors(const CloudSamples& samples, int threads) {
  constexpr int kNarrow = 12;  // Cells: four for each parameter of the plane.
  constexpr int kWide = 128;
  // Views and scan lines run on from cell to cell, so this share of what cells share counts as slow too.
  constexpr double kLasting = 0.3;
  ErrorModel errors;
  const CloudCells cells(samples, errors);
  const std::vector<Flat> narrow = flats_of(cells, kNarrow, threads);
  errors.rounded = square(samples.step / usual_sigma(samples)) / 12;
  // Where no noise dithers it, rounding moves whole cells.
  const double shared = std::max(errors.undithered(), median_of(narrow, [](const Flat& flat) { return flat.shared; }).value_or(0));
  // Together they are at least the thickness of the patches, or its floor.
  errors.within =
      std::max({median_of(narrow, [](const Flat& flat) { return flat.within; }).value_or(1), 1 - shared, 0.25});
  errors.between = errors.within / kCellPixels + shared;
  errors.power = kCellPixels * errors.between;
  const auto slow = [&](const Flat& flat) {
    return kLasting * flat.shared / std::sqrt(flat.points / ErrorModel::kSlowPoints);
  };
  errors.sill = errors.slow = std::max(kLasting * shared, median_of(flats_of(cells, kWide, threads), slow).value_or(0));
  return errors;
}

NoiseModel report(const CloudSamples& samples, const ErrorModel& errors) {
  const double unit = usual_sigma(samples) * samples.tree.placement.scale;
  return {.sigma = unit * std::sqrt(errors.total()),
          .quantum = samples.step * samples.tree.placement.scale,
          .correlation = errors.correlation(),
          .warp = unit * std::sqrt(errors.slow),
          .drift = unit * std::sqrt(errors.sill)};
}

}  // namespace rangeseg
