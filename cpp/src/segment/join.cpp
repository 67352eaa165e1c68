#include <algorithm>
#include <stdexcept>

#include "faces/estimate.hpp"
#include "rangeseg/interrupt.hpp"
#include "regions/kinds.hpp"
#include "sources/image/sampling.hpp"

namespace rangeseg {
namespace {

/// The samples that carry one of the faces' labels.
std::vector<CellResidual> members_of(const Grid& grid, const Image& image, std::span<const std::int32_t> labels,
                                     std::span<const Surface> faces) {
  std::vector<Mask> masks(grid.lattice().size(), 0);
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column) {
      const int label = labels[static_cast<std::size_t>(grid.source(row)) * image.columns() + grid.source(column)];
      if (std::ranges::find(faces, label, &Surface::label) == faces.end()) continue;
      const Piece piece = grid.piece_at(row, column);
      masks[piece.cell] |= piece.mask & grid.valid[piece.cell];
    }
  }
  std::vector<CellResidual> members;
  for (int cell = 0; cell < std::ssize(masks); ++cell) {
    if (masks[cell] != 0) members.push_back({{cell, masks[cell]}});
  }
  return members;
}

}  // namespace

Surface join(const Image& image, std::span<const std::int32_t> labels, std::span<const Surface> faces,
             const Options& options) {
  validate(options, image);
  if (labels.size() != image.size() || faces.empty())
    throw std::invalid_argument("join needs a scene's labels and some of its surfaces.");
  const Reader reader(image, options.mask);
  Sampler sampler;
  const Samples& samples = sampler.sample(reader, options);
  const Grid& grid = samples.grid;
  const Thresholds thresholds(options.significance);
  const TestLimits tests({grid, samples.noise}, thresholds, options);
  const std::vector<CellResidual> members = members_of(grid, image, labels, faces);
  if (members.empty()) throw std::invalid_argument("These surfaces have no pixels in this image.");

  // The faces' own shapes are the best places to start from.
  Region region(tests.cells(), members);
  std::optional<Model> best;
  for (const Surface& face : faces) {
    const Model model = region.fitter.refine(model_of(face.shape, region.fitter.origin(), grid.placement));
    const auto score = [&](const Model& m) {
      return region.mean_square(m) / tests.mode_variance(region) + tests.price(m.kind, region);
    };
    if (!best || score(model) < score(*best)) best = model;
  }
  region.model = best.value_or(region.model);
  tests.review(region);
  region.model = choose_kind(tests, region).value_or(region.model);
  polish(tests, region);
  std::optional<Surface> surface = estimate_surface(tests, region, members, /*is_given=*/true);
  if (!surface) throw std::invalid_argument("These faces together fix no surface of an allowed kind.");
  for (const Surface& face : faces) surface->pixels += face.pixels;
  return *surface;
}

std::vector<std::vector<int>> same_surface(std::span<const Surface> surfaces, double significance) {
  const HomogeneityTest test = HomogeneityTest::at_level(significance);
  // Each joins the first group whose largest member it agrees with, so that no chain of vague ones links two others.
  std::vector<Estimate> leaders;
  std::vector<std::vector<int>> groups;
  for (const Surface& surface : surfaces) {
    InterruptScope::check();
    const Estimate own = estimate_of(surface.shape);
    const auto leader = std::ranges::find_if(leaders, [&](const Estimate& other) {
      constexpr double kAligned = 0.95;  // The test is linear, and holds only for planes that roughly agree.
      if (own.model.kind == Kind::plane && own.model.normal().dot(other.model.normal()) < kAligned) return false;
      const std::optional<double> distance = HomogeneityTest::distance(own, other);
      return distance && test.accepts(*distance, freedom(own.model.kind));
    });
    if (leader != leaders.end()) {
      groups[leader - leaders.begin()].push_back(surface.label);
    } else {
      leaders.push_back(own);
      groups.push_back({surface.label});
    }
  }
  std::erase_if(groups, [](const std::vector<int>& group) { return group.size() < 2; });
  return groups;
}

}  // namespace rangeseg
