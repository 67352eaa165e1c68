#include "sources/cloud/narrow_faces.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"
#include "regions/grower.hpp"
#include "regions/kind_choice.hpp"
#include "sources/cloud/guesses.hpp"

namespace rangeseg {
namespace {

/// Where noise is as wide as the spacing, a point still says this much: such a face needs about a hundred.
constexpr double kLeastEvidence = 0.25;

/// The point of a cell that is nearest to the middle of some.
Piece middle_of(const Cell& points, const Piece& some) {
  Eigen::Vector3f mean = Eigen::Vector3f::Zero();
  each_lane(some.mask, [&](int lane) { mean += points[lane] / static_cast<float>(count(some.mask)); });
  Piece middle = {some.cell, 0};
  float least = kNoLimit;
  each_lane(some.mask, [&](int lane) {
    const float distance = (points[lane] - mean).squaredNorm();
    if (distance < least) middle.mask = static_cast<Mask>(1U << lane);
    least = std::min(least, distance);
  });
  return middle;
}

/// The best first.
std::vector<Guess> find_guesses(const TestLimits& tests, const CloudCells& cells, const Regions& regions,
                                const std::vector<Shares>& shares, std::span<const Mask> free, std::span<Mask> fresh) {
  // Fewer free points in a cell are the tails of the noise.
  constexpr int kFewestFree = 4;
  std::vector<Guess> guesses = parallel_collect<Guess>(
      tests.threads(), cells.size(), CellGraph::kChunk, [&](int cell, std::vector<Guess>& found) {
        const bool is_sharp = cells.samples().is_sharp(cell);
        const Mask left = free[cell] & fresh[cell];
        if (count(left) < (is_sharp ? 1 : kFewestFree) || cells.samples().evidence(cell) < kLeastEvidence) return;
        const Piece center = middle_of(cells.tree().cells[cell], {cell, left});
        std::optional<Guess> guess = guess_at(tests, cells, regions, shares, center);
        // Among noisy points, a second guess would be the same. Sharp ones gain from a new neighbour's axis.
        fresh[cell] = is_sharp ? (left == center.mask ? kWholeCell : left & ~center.mask)
                      : guess  ? left & ~guess->pieces[0].mask
                               : 0;
        if (guess) found.push_back(*std::move(guess));
      });
  std::ranges::stable_sort(guesses, std::greater(), &Guess::support);
  return guesses;
}

int points_among(std::span<const CellResidual> members, std::span<const Mask> masks) {
  int points = 0;
  for (const CellResidual& member : members) points += count(member.mask & masks[member.cell]);
  return points;
}

}  // namespace

bool is_enough(const CloudSamples& samples, const Options& options, std::span<const CellResidual> members, Kind kind) {
  // The logarithm of the number of surfaces that could have been tried.
  constexpr double kNeeded = 25;
  constexpr int kFewestPoints = 10;
  const int points = pixels_of(members);
  const double each = std::max(kLeastEvidence, samples.evidence(members[members.size() / 2].cell));
  return points >= options.min_pixels.value_or(kFewestPoints) && (points - freedom(kind)) * each > kNeeded;
}

Regions grow_narrow_faces(const TestLimits& tests, const CloudCells& cells, const Options& options,
                          const Regions& regions, std::span<Mask> fresh) {
  // Of a face three points wide, one in three is its own. With far fewer, it is a second copy of another.
  constexpr int kOneIn = 8;
  const std::vector<Shares> shares = shares_of(cells, regions);
  std::vector<Mask> free(cells.size());
  std::vector<Mask> open(cells.size());
  const auto leave = [&](int cell, Mask left) {
    free[cell] = left;
    open[cell] = cells.samples().is_sharp(cell) ? cells.facts.usable[cell] : left;
  };
  for (int cell = 0; cell < cells.size(); ++cell) leave(cell, cells.facts.usable[cell] & ~shares[cell].held());
  std::vector<Mask> untried = free;
  const CellOwners owners(open);
  Grower grower(tests, owners);
  Regions found;
  for (Guess& guess : find_guesses(tests, cells, regions, shares, free, fresh)) {
    if ((untried[guess.center.cell] & guess.center.mask) == 0) continue;
    InterruptScope::check();
    for (CellResidual& piece : guess.pieces) piece.mask &= open[piece.cell];
    std::erase_if(guess.pieces, [](const CellResidual& piece) { return piece.mask == 0; });
    if (2.0F * static_cast<float>(pixels_of(guess.pieces)) < guess.support + 2 * freedom(Kind::plane)) continue;
    for (const CellResidual& piece : guess.pieces) untried[piece.cell] &= ~piece.mask;
    std::optional<Region> region = grower.grow(Region(cells, std::move(guess.pieces), guess.model));
    if (!region) continue;

    // The surface has moved since its first cells were sifted.
    const CellLimits limits = tests.limits(*region);
    for (CellResidual& member : region->members) member.mask = open[member.cell];
    cells.measure(region->model, region->members, limits.scatter);
    std::erase_if(region->members, [&](const CellResidual& member) { return !limits.admit(member); });
    for (const CellResidual& member : region->members) untried[member.cell] &= ~member.mask;
    if (points_among(region->members, free) < std::max(freedom(Kind::plane), pixels_of(region->members) / kOneIn) ||
        !is_enough(cells.samples(), options, region->members, region->model.kind))
      continue;
    for (const CellResidual& member : region->members) leave(member.cell, free[member.cell] & ~member.mask);
    region->recount(cells);
    found.push_back(*std::move(region));
  }
  parallel_for(tests.threads(), static_cast<int>(found.size()), [&](int k) { reconsider(tests, found[k]); });
  return found;
}

}  // namespace rangeseg
