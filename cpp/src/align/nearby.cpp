#include "align/nearby.hpp"

#include <hwy/highway.h>

#include <algorithm>

// The vectors are 128 bits wide, which every target has, so there is nothing to choose at run time.

namespace rangeseg::align {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kReachSteps = 32;
constexpr float kSideSteps = 2 * kReachSteps;
constexpr float kNormalSteps = 100;
/// 40 degrees: a sample's normals span 30, and a first pose errs by 10.
constexpr float kLeastCosine = 0.766F;
/// A squared distance within reach takes 10 bits, which leaves 5 for its place in the list.
constexpr int kRankBits = 5;
constexpr int kRanks = 1 << kRankBits;
constexpr std::int16_t kNothing = kReachSteps * kReachSteps - 1;

}  // namespace

Nearby::Nearby(std::span<const Sample> samples, float reach) : cubes_(2 * reach) {
  std::vector<int> cubes, sizes;
  std::vector<std::array<std::int8_t, 6>> rounded;
  cubes.reserve(8 * samples.size());
  for (const Sample& sample : samples) {
    const Voxels::Position lowest = cubes_.position(sample.place - Vector3f::Constant(reach));
    for (Voxels::Key corner = 0; corner < 8; ++corner) cubes.push_back(cubes_.add(lowest.key + Voxels::corner(corner)));
    std::array<std::int8_t, 6>& values = rounded.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      values[axis] = static_cast<std::int8_t>(lowest.within[axis] * kSideSteps + kReachSteps);
      values[3 + axis] = static_cast<std::int8_t>(sample.normal[axis] * kNormalSteps);
    }
  }
  sizes.resize(cubes_.size());
  for (const int cube : cubes) ++sizes[cube];
  starts_.push_back(0);
  for (const int size : sizes) starts_.push_back(starts_.back() + (size + kLanes - 1) / kLanes);
  blocks_.resize(starts_.back());
  for (int k = 0; k < std::ssize(cubes); ++k) {
    const int entry = --sizes[cubes[k]], lane = entry % kLanes;
    Block& block = blocks_[starts_[cubes[k]] + entry / kLanes];
    block.samples[lane] = k / 8;
    for (int axis = 0; axis < 3; ++axis) {
      block.values[axis][lane] = static_cast<std::int8_t>(rounded[k / 8][axis] - (k >> axis & 1) * 2 * kReachSteps);
      block.values[3 + axis][lane] = rounded[k / 8][3 + axis];
    }
  }
}

int Nearby::nearest(const Vector3f& place, const Vector3f& normal) const {
  const Voxels::Position position = cubes_.position(place);
  const int cube = cubes_.find(position.key);
  if (cube == Voxels::kNone) return -1;
  const hn::CappedTag<std::int16_t, kLanes> d;
  const hn::Rebind<std::int8_t, decltype(d)> bytes;
  const auto all = [&](float value) { return hn::Set(d, static_cast<std::int16_t>(value)); };
  const auto x = all(position.within.x() * kSideSteps), nx = all(normal.x() * kNormalSteps);
  const auto y = all(position.within.y() * kSideSteps), ny = all(normal.y() * kNormalSteps);
  const auto z = all(position.within.z() * kSideSteps), nz = all(normal.z() * kNormalSteps);
  const auto least_dot = all(kLeastCosine * kNormalSteps * kNormalSteps), nothing = all(kNothing);
  const int lanes = static_cast<int>(hn::Lanes(d)), end = starts_[cube + 1] * kLanes;

  int least = kNothing, best = -1;
  for (int first = starts_[cube] * kLanes; first < end; first += kRanks) {
    auto keys = hn::ShiftLeft<kRankBits>(nothing);
    for (int k = first; k < std::min(first + kRanks, end); k += lanes) {
      const auto load = [&](int row) {
        return hn::PromoteTo(d, hn::LoadU(bytes, &blocks_[k / kLanes].values[row][k % kLanes]));
      };
      const auto dx = hn::Sub(load(0), x), dy = hn::Sub(load(1), y), dz = hn::Sub(load(2), z);
      const auto distance = hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::Mul(dz, dz)));
      const auto dot = hn::MulAdd(load(3), nx, hn::MulAdd(load(4), ny, hn::Mul(load(5), nz)));
      const auto kept = hn::IfThenElse(hn::Gt(dot, least_dot), hn::Min(distance, nothing), nothing);
      keys = hn::Min(keys, hn::Or(hn::ShiftLeft<kRankBits>(kept),
                                  hn::Add(hn::Iota(d, 0), hn::Set(d, static_cast<std::int16_t>(k - first)))));
    }
    const int key = hn::ReduceMin(d, keys);
    best = key >> kRankBits < least ? first + key % kRanks : best;
    least = std::min(least, key >> kRankBits);
  }
  return best < 0 ? -1 : blocks_[best / kLanes].samples[best % kLanes];
}

}  // namespace rangeseg::align
