#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>
#include <utility>

#include "faces/estimate.hpp"
#include "regions/kind_choice.hpp"
#include "segment/same_surface.hpp"
#include "segment/validation.hpp"
#include "sources/image/enlargement.hpp"
#include "sources/image/image_cells.hpp"

namespace rangeseg {
namespace {

/// The samples that carry each label, in the order of their cells.
std::vector<std::vector<CellResidual>> members_by_label(const Grid& grid, std::size_t columns,
                                                        std::span<const std::int32_t> labels) {
  std::vector<std::vector<CellResidual>> members;
  for (int cell = 0; cell < grid.lattice().size(); ++cell) {
    for (unsigned left = grid.valid[cell]; left != 0; left &= left - 1) {
      const int pixel = std::countr_zero(left);
      const std::size_t row = grid.source(grid.lattice().row(cell) * kCellSide + pixel / kCellSide);
      const int label =
          labels[row * columns + grid.source(grid.lattice().column(cell) * kCellSide + pixel % kCellSide)];
      if (label <= 0) continue;
      if (std::cmp_greater(label, labels.size())) throw std::invalid_argument("These are no scene's labels.");
      if (label >= std::ssize(members)) members.resize(label + 1);
      if (members[label].empty() || members[label].back().cell != cell) members[label].push_back({{cell, 0}});
      members[label].back().mask |= 1U << pixel;
    }
  }
  return members;
}

/// In the order of their cells, each cell once.
std::vector<CellResidual> in_order(std::vector<CellResidual> members) {
  std::ranges::sort(members, {}, &CellResidual::cell);
  std::vector<CellResidual> united;
  for (const CellResidual& member : members) {
    if (united.empty() || united.back().cell != member.cell) united.push_back({{member.cell, 0}});
    united.back().mask |= member.mask;
  }
  return united;
}

}  // namespace

struct Joiner::Faces {
  Faces(const Image& image, std::span<const std::int32_t> labels, const Options& given)
      : options(given),
        thresholds(given.significance),
        cells(sampler.sample(Reader(image, given.mask), given)),
        members(members_by_label(cells.grid(), image.columns(), labels)) {
    options.mask = {};
    options.noise = {};
  }

  /// A face with its own surface.
  [[nodiscard]] Region region_of(const Surface& face) const {
    if (face.label <= 0 || face.label >= std::ssize(members) || members[face.label].empty())
      throw std::invalid_argument("These surfaces have no pixels in this image.");
    Region region(cells, members[face.label]);
    region.model = model_of(face.shape, region.fitter.origin(), cells.facts.placement);
    return region;
  }

  Options options;
  Thresholds thresholds;
  Sampler sampler;
  ImageCells cells;
  std::vector<std::vector<CellResidual>> members;
};

Joiner::Joiner(const Image& image, std::span<const std::int32_t> labels, const Options& options) {
  validate(options, image);
  if (labels.size() != image.size() || labels.empty()) throw std::invalid_argument("join needs a scene's labels.");
  if (const std::optional<Enlargement> enlargement = Enlargement::of(image)) {
    const Original original(*enlargement, image, options);
    faces_ = std::make_shared<Faces>(original.image(), enlargement->reduce(labels), original.options());
  } else {
    faces_ = std::make_shared<Faces>(image, labels, options);
  }
}

Surface Joiner::join(std::span<const Surface> faces, std::optional<Kind> kind) const {
  if (faces.empty()) throw std::invalid_argument("join needs some of a scene's surfaces.");
  Options options = faces_->options;
  if (kind) {
    options.kinds = {};
    options.kinds.at(static_cast<std::size_t>(*kind)) = true;
  }
  const TestLimits tests(faces_->cells, faces_->thresholds, options);
  // The largest face's surface is the best place to start from.
  const Surface& largest = *std::ranges::max_element(faces, {}, &Surface::pixels);
  Region region = faces_->region_of(largest);
  std::size_t pixels = largest.pixels;
  for (const Surface& face : faces) {
    if (&face == &largest) continue;
    region.join(faces_->region_of(face));
    pixels += face.pixels;
  }
  region.members = in_order(std::move(region.members));
  region.absorbed = region.members.size();
  region.model = refit(tests, region).value_or(region.model);
  reconsider(tests, region);
  std::optional<Surface> surface = estimate_surface(tests, region);
  if (!surface) throw std::invalid_argument("These faces together fix no surface of an allowed kind.");
  surface->pixels = pixels;
  return *surface;
}

std::vector<std::vector<int>> Joiner::same_surface(std::span<const Surface> surfaces) const {
  // The homogeneity test lets a vague face pass with any other. So one surface must also fit each face's own points, to
  // within this many times their mean square.
  constexpr double kMostRise = 2;
  const TestLimits tests(faces_->cells, faces_->thresholds, faces_->options);
  const auto suits = [&](const Model& model, const Region& part) {
    return part.mean_square(faces_->cells, model) <
           kMostRise * std::max(part.mean_square(faces_->cells, part.model), tests.errors().total());
  };
  // A group's points so far stand in the place of its first face.
  std::map<int, Region> regions;
  const auto region = [&](int k) -> Region& {
    if (!regions.contains(k)) regions.emplace(k, faces_->region_of(surfaces[k]).outline(kEnoughCells));
    return regions.at(k);
  };
  return group_surfaces(surfaces, faces_->options.significance, [&](int group, int face) {
    Region joint = region(group).outline(kEnoughCells);
    joint.join(region(face));
    joint.model = refit(tests, joint).value_or(joint.model);
    if (!suits(joint.model, region(face)) || !suits(joint.model, region(group))) return false;
    region(group) = std::move(joint);
    return true;
  });
}

Surface join(const Image& image, std::span<const std::int32_t> labels, std::span<const Surface> faces,
             const Options& options) {
  return Joiner(image, labels, options).join(faces);
}

}  // namespace rangeseg
