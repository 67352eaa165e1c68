#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "faces/estimate.hpp"
#include "regions/kind_choice.hpp"
#include "segment/same_surface.hpp"
#include "segment/validation.hpp"
#include "sources/cloud/cloud_cells.hpp"
#include "sources/cloud/cloud_errors.hpp"
#include "sources/image/enlargement.hpp"
#include "sources/image/image_cells.hpp"

namespace rangeseg {
namespace {

using MembersByLabel = std::vector<std::vector<CellResidual>>;

/// The points of each cell that carry each label, in the order of their cells. index_of(cell, lane) is a point's place
/// among the labels.
template <class IndexOf>
MembersByLabel members_by_label(std::span<const Mask> points, std::span<const std::int32_t> labels,
                                const IndexOf& index_of) {
  MembersByLabel members;
  for (int cell = 0; cell < std::ssize(points); ++cell) {
    each_lane(points[cell], [&](int lane) {
      const int label = labels[index_of(cell, lane)];
      if (label <= 0) return;
      if (std::cmp_greater(label, labels.size())) throw std::invalid_argument("These are no scene's labels.");
      if (label >= std::ssize(members)) members.resize(label + 1);
      if (members[label].empty() || members[label].back().cell != cell) members[label].push_back({{cell, 0}});
      members[label].back().mask |= 1U << lane;
    });
  }
  return members;
}

/// An input's cells, which own their samples, and the members of each face.
struct Labelled {
  std::shared_ptr<const CellSource> cells;
  MembersByLabel members;
};

Labelled labelled(const Image& image, std::span<const std::int32_t> labels, const Options& options) {
  struct Source {
    Source(const Image& input, const Options& given) : cells(sampler.sample(Reader(input, given.mask), given)) {}
    Sampler sampler;
    ImageCells cells;
  };
  const auto source = std::make_shared<Source>(image, options);
  const Grid& grid = source->cells.grid();
  const auto index_of = [&](int cell, int pixel) {
    const std::size_t row = grid.source(grid.lattice().row(cell) * kCellSide + pixel / kCellSide);
    return row * image.columns() + grid.source(grid.lattice().column(cell) * kCellSide + pixel % kCellSide);
  };
  return {{source, &source->cells}, members_by_label(grid.valid, labels, index_of)};
}

Labelled labelled(const Cloud& cloud, std::span<const std::int32_t> labels, const Options& options) {
  struct Source {
    Source(CloudSamples given, int threads)
        : samples(std::move(given)), cells(samples, measure_errors(samples, threads)) {}
    CloudSamples samples;
    CloudCells cells;
  };
  CellTree tree(cloud, options.mask, options.threads);
  if (tree.nodes.empty()) throw std::invalid_argument("join needs a cloud that has points.");
  CloudSamples samples(std::move(tree), options);
  if (samples.sigma.empty()) throw std::invalid_argument("join needs a cloud that has surfaces.");
  const auto source = std::make_shared<Source>(std::move(samples), options.threads);
  const auto index_of = [&](int cell, int lane) { return source->samples.tree.indices[cell][lane]; };
  return {{source, &source->cells}, members_by_label(source->cells.facts.usable, labels, index_of)};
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
  Faces(Labelled faces, const Options& given)
      : options(given),
        thresholds(given.significance),
        source(std::move(faces.cells)),
        members(std::move(faces.members)) {
    options.mask = {};
    options.noise = {};
  }

  /// A face with its own surface.
  [[nodiscard]] Region region_of(const Surface& face) const {
    if (face.label <= 0 || face.label >= std::ssize(members) || members[face.label].empty())
      throw std::invalid_argument("These surfaces have no points in this scene.");
    Region region(cells, members[face.label]);
    region.model = model_of(face.shape, region.fitter.origin(), cells.facts.placement);
    return region;
  }

  Options options;
  Thresholds thresholds;
  std::shared_ptr<const CellSource> source;
  const CellSource& cells = *source;
  MembersByLabel members;
};

Joiner::Joiner(const Image& image, std::span<const std::int32_t> labels, const Options& options) {
  validate(options, image.size());
  if (labels.size() != image.size() || labels.empty()) throw std::invalid_argument("join needs a scene's labels.");
  if (const std::optional<Enlargement> enlargement = Enlargement::of(image)) {
    const Original original(*enlargement, image, options);
    faces_ = std::make_shared<Faces>(labelled(original.image(), enlargement->reduce(labels), original.options()),
                                     original.options());
  } else {
    faces_ = std::make_shared<Faces>(labelled(image, labels, options), options);
  }
}

Joiner::Joiner(const Cloud& cloud, std::span<const std::int32_t> labels, const Options& options) {
  validate(options, cloud.size());
  if (labels.size() != cloud.size()) throw std::invalid_argument("join needs a scene's labels.");
  faces_ = std::make_shared<Faces>(labelled(cloud, labels, options), options);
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
  surface->rms = rms_of(faces_->cells, region, surface->shape);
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
