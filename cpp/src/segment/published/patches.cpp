#include "segment/published/patches.hpp"

#include <utility>

#include "base/threads.hpp"
#include "rangeseg/interrupt.hpp"

namespace rangeseg {
namespace {

constexpr std::size_t kFewestSels = 6;
constexpr int kSelsPerTask = 64;

std::vector<CellResidual> sels_round(const Sels& sels, int cell) {
  if (!sels.is_free(cell)) return {};
  const int stride = sels.grid.lattice().stride();
  std::vector<CellResidual> members;
  for (const int down : {-stride, 0, stride}) {
    for (const int right : {-1, 0, 1}) {
      // A sel that touches only by a corner may lie across an edge.
      const bool attached = sels.is_free(cell + down) || sels.is_free(cell + right);
      if (attached && sels.is_free(cell + down + right)) members.push_back(sels.at(cell + down + right));
    }
  }
  return members;
}

}  // namespace

std::optional<Primitive> fit_sels(const Sels& sels, std::span<const CellResidual> members) {
  double noise = 0;
  for (const CellResidual& member : members) noise += sels.noise[member.cell] / static_cast<double>(members.size());
  return Primitive::fit(sels.grid, sels.method, members, noise);
}

std::optional<Cluster> patch_at(const Sels& sels, int cell) {
  std::vector<CellResidual> members = sels_round(sels, cell);
  if (members.size() < kFewestSels) return std::nullopt;
  const std::optional<Primitive> primitive = fit_sels(sels, members);
  if (!primitive) return std::nullopt;
  return Cluster{std::move(members), *primitive};
}

std::vector<PatchSeed> find_seeds(const Sels& sels, int threads) {
  std::vector<PatchSeed> seeds(sels.free.size());
  parallel_chunks(threads, static_cast<int>(seeds.size()), kSelsPerTask, [&](int begin, int end) {
    for (int cell = begin; cell < end; ++cell) {
      if (const std::optional<Cluster> patch = patch_at(sels, cell)) {
        seeds[cell] = {patch->primitive.uncertainty(), cell, static_cast<int>(patch->members.size())};
      }
    }
  });
  std::erase_if(seeds, [](const PatchSeed& seed) { return seed.size == 0; });
  return seeds;
}

SeedQueue::SeedQueue(const Sels& sels, std::span<const PatchSeed> seeds) : sels_(sels) {
  for (const PatchSeed& seed : seeds) queue_.push({seed.uncertainty, seed.cell, seed.size});
}

std::optional<Cluster> SeedQueue::next() {
  while (const std::optional<MergeQueue::Entry> entry = queue_.pop()) {
    InterruptScope::check();
    std::optional<Cluster> patch = patch_at(sels_, entry->first);
    if (!patch) continue;
    const auto size = static_cast<int>(patch->members.size());
    if (size == entry->second) return patch;
    queue_.push({patch->primitive.uncertainty(), entry->first, size});
  }
  return std::nullopt;
}

}  // namespace rangeseg
