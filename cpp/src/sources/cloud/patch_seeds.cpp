#include "sources/cloud/patch_seeds.hpp"

#include <algorithm>

namespace rangeseg {
namespace {

/// Each patch is named by its first cell.
class PatchSeeds final : public SeedRound {
 public:
  PatchSeeds(const CloudSamples& samples, float slenderness) : samples_(samples) {
    constexpr float kThickest = 1.4F;
    patches_ = smallest(samples.patches, [&](const CloudPatch& patch) {
      const float sigma = samples.sigma[patch.first_cell];
      return patch.thickness < kThickest * sigma && patch.width > slenderness * sigma;
    });
  }

  [[nodiscard]] std::vector<Seed> find(std::span<const Mask> free, int /*threads*/) const override {
    std::vector<Seed> seeds;
    for (const CloudPatch& patch : patches_) {
      if ((free[patch.first_cell] | free[patch.end_cell - 1]) != 0)
        seeds.push_back({patch.thickness / samples_.sigma[patch.first_cell], patch.first_cell});
    }
    return seeds;
  }

  bool gather(int first, std::span<const Mask> free, std::vector<CellResidual>& pieces) const override {
    const CloudPatch& patch = *std::ranges::lower_bound(patches_, first, {}, &CloudPatch::first_cell);
    for (int cell = first; cell < patch.end_cell; ++cell) {
      if (3 * count(free[cell]) > kCellPixels) pieces.push_back({{cell, free[cell]}});
    }
    return pieces.size() > 1 && 3 * std::ssize(pieces) > 2 * patch.cells();
  }

 private:
  const CloudSamples& samples_;
  std::vector<CloudPatch> patches_;
};

}  // namespace

SeedRounds patch_seeds(const CloudSamples& samples) {
  SeedRounds rounds;
  // A wide seed shows its kind, and a stout one finds a small face in heavy noise.
  for (const float slenderness : {4 * CloudPatch::kStout, CloudPatch::kStout})
    rounds.push_back(std::make_unique<PatchSeeds>(samples, slenderness));
  return rounds;
}

}  // namespace rangeseg
