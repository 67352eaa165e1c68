#include "regions/sowing.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/statistics.hpp"
#include "base/threads.hpp"
#include "rangeseg/merge_queue.hpp"
#include "regions/kind_choice.hpp"

namespace rangeseg {
namespace {

/// The cells of the seeds, the least uncertain first.
std::vector<int> in_turn(std::span<const Seed> seeds) {
  MergeQueue queue;
  for (const Seed& seed : seeds) queue.push({seed.uncertainty, seed.cell, seed.cell});
  std::vector<int> cells;
  cells.reserve(seeds.size());
  while (const auto entry = queue.pop()) cells.push_back(entry->first);
  return cells;
}

}  // namespace

Sowing::Step Sowing::step_from_patch(Pass pass) {
  Region seed(tests_.cells(), patch_);
  const std::optional<Model> plane = seed.fitter.fit(Kind::plane);
  seed.model = plane.value_or(seed.model);
  Step step;
  if (is_rehearsal_) step.patch = patch_;
  if (pass == Pass::flat) {
    step.is_deferred = !tests_.allows(Kind::plane) || !plane ||
                       !(seed.mean_square(*plane) <= kPlainly * (tests_.errors().total() + tests_.slow(seed)));
    if (step.is_deferred) return step;
  } else {
    const std::optional<Model> model = propose_kind(tests_, seed);
    if (!model) return step;
    seed.model = *model;
  }
  grower_.requests = is_rehearsal_ ? &step.requests : nullptr;
  step.region = grower_.grow(std::move(seed));
  // The border cells, which are not yet counted, may double a small region.
  if (step.region && 2 * step.region->pixels < tests_.min_pixels()) step.region.reset();
  return step;
}

template <class StepAt>
void Sowing::run(const SeedRound& round, std::span<const int> seeds, const StepAt& step_at) {
  // Trying the same cells again would give the same.
  const auto spend = [&](std::span<const CellResidual> pieces) {
    for (const Piece& piece : pieces) free_[piece.cell] = 0;
  };
  std::vector<int> deferred;
  for (const Pass pass : {Pass::flat, Pass::curved}) {
    for (const int cell : pass == Pass::flat ? seeds : deferred) {
      patch_.clear();
      if (!round.gather(cell, free_, patch_)) continue;
      const Step& step = step_at(cell, pass);
      step.is_deferred ? deferred.push_back(cell) : spend(patch_);
      if (!step.region) continue;
      spend(step.region->members);
      owners_.claim(tests_, *step.region, claimed_++);
    }
  }
}

Sowing::Rehearsal Sowing::rehearse(const SeedRound& round, std::span<const int> seeds) const {
  // Fewer seeds than this are done before another thread has started.
  constexpr std::size_t kFewestInPart = 8;
  // Each part has a copy of the owners.
  constexpr std::size_t kMostParts = 8;
  const auto threads = static_cast<std::size_t>(thread_count(tests_.threads()));
  const std::size_t count = std::min({threads, kMostParts, seeds.size() / kFewestInPart});
  if (count < 2) return {};
  // Cells whose numbers are close lie together.
  std::vector<int> ends(count + 1, 0);
  std::vector<int> cells(seeds.begin(), seeds.end());
  for (std::size_t k = 1; k <= count; ++k)
    ends[k] = quantile<int>(cells, static_cast<double>(k) / static_cast<double>(count)) + 1;
  std::vector<Rehearsal> parts(count);
  parallel_for(tests_.threads(), static_cast<int>(count), [&](int k) {
    std::vector<int> own;
    std::ranges::copy_if(seeds, std::back_inserter(own),
                         [&](int cell) { return cell >= ends[k] && cell < ends[k + 1]; });
    CellOwners owners = owners_;
    Sowing part(*this, owners);
    part.run(round, own,
             [&](int cell, Pass pass) -> const Step& { return parts[k][{cell, pass}] = part.step_from_patch(pass); });
  });
  for (Rehearsal& part : std::span(parts).subspan(1)) parts[0].merge(part);
  return std::move(parts[0]);
}

bool Sowing::still_holds(const Step& step) const {
  const auto is_same = [](const Piece& a, const Piece& b) { return a.cell == b.cell && a.mask == b.mask; };
  return std::ranges::equal(step.patch, patch_, is_same) &&
         std::ranges::all_of(step.requests, [&](const Request& request) {
           return owners_.yields(request.cell, request.cost) == request.was_granted;
         });
}

void Sowing::sow(const SeedRound& round) {
  const std::vector<int> seeds = in_turn(round.find(free_, tests_.threads()));
  Rehearsal rehearsal = rehearse(round, seeds);
  Step last;
  const auto keep_last = [&] {
    if (last.region) regions.push_back(*std::move(last.region));
  };
  run(round, seeds, [&](int cell, Pass pass) -> const Step& {
    keep_last();
    const auto known = rehearsal.find({cell, pass});
    const bool holds = known != rehearsal.end() && still_holds(known->second);
    return last = holds ? std::move(known->second) : step_from_patch(pass);
  });
  keep_last();
}

}  // namespace rangeseg
