#include "align/pairs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

namespace rangeseg::align {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
/// Odd, so that the right angles of made things lie in the middle of a bin.
constexpr int kAngleBins = 15;
constexpr int kAngleKeys = kAngleBins * kAngleBins * kAngleBins;
constexpr int kSpins = 32;
constexpr int kFineSpins = 256;
constexpr int kMostFirsts = 65536 / kSpins;
/// More pairs than this seldom change the vote of a reference.
constexpr int kReferencePairs = 200;
/// Shorter pairs, in spacings, have no direction to speak of.
constexpr float kShortest = 1.5F;

constexpr int kSineSteps = 127;

int bin_of(float sine) {
  static const auto bins = [] {
    std::array<std::uint8_t, 2 * kSineSteps + 1> out = {};
    for (int k = 0; k < std::ssize(out); ++k) {
      const float angle = std::acos(static_cast<float>(k - kSineSteps) / kSineSteps);
      out[k] = static_cast<std::uint8_t>(std::min(static_cast<int>(angle * kAngleBins / kPi), kAngleBins - 1));
    }
    return out;
  }();
  return bins[static_cast<int>(std::clamp(sine, -1.0F, 1.0F) * kSineSteps + (kSineSteps + 0.5F))];
}

/// atan2(y, x) in 256ths of a turn, to a quarter of a degree.
std::uint8_t spin_of(float y, float x) {
  const float ratio = (std::abs(x) - std::abs(y)) / (std::abs(x) + std::abs(y) + std::numeric_limits<float>::min());
  const float quadrant = kPi / 4 + (0.1963F * ratio * ratio - 0.9817F) * ratio;
  const float angle = std::copysign(kPi / 2 - std::copysign(kPi / 2 - quadrant, x), y);
  // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is not negative.
  return static_cast<std::uint8_t>(static_cast<int>(angle * (kFineSpins / (2 * kPi)) + kFineSpins + 0.5F));
}

/// Calls visit(pair) for up to `most` pairs of one sample, once for each description and spin.
template <class Visit>
void for_each_pair(const Sample& first, const Level& level, float reach, int most, const Visit& visit) {
  // A hash of what was met last in each slot: a rare clash only lets a pair count twice.
  constexpr int kSlotBits = 12;
  std::array<std::uint32_t, 1 << kSlotBits> met = {};
  const Matrix3f frame = frame_about(first.normal);
  const float least = square(kShortest * level.spacing()), per_length = 1 / level.spacing();
  for (const Sample& second : level.samples()) {
    const Vector3f chord = second.place - first.place;
    const float squared = chord.squaredNorm();
    if (squared >= square(reach) || squared < least || (first.views & second.views) == 0) continue;
    const float distance = std::sqrt(squared), inverse = 1 / distance;
    const Vector3f local = frame * chord;
    const Vector3f way = local * inverse, normal = frame * second.normal;
    const float twist = normal.z() * way.y() - normal.y() * way.z();
    const int angles = (bin_of(way.x()) * kAngleBins + bin_of(normal.dot(way))) * kAngleBins + bin_of(twist);
    const Pair pair = {distance, static_cast<std::uint16_t>(angles), spin_of(way.z(), way.y())};
    const auto steps = static_cast<std::uint32_t>(distance * per_length);
    const std::uint32_t code = (steps * kAngleKeys + angles) * kSpins + pair.spin / (kFineSpins / kSpins);
    if (std::exchange(met[code * 0x9E3779B1U >> (32 - kSlotBits)], code) != code) visit(pair), --most;
    if (most == 0) return;
  }
}

int coarse(std::uint8_t spin) { return (spin + kFineSpins / kSpins / 2) / (kFineSpins / kSpins) % kSpins; }

}  // namespace

Reference reference_at(const Sample& sample, const Level& scene, float reach) {
  std::vector<Pair> pairs;
  for_each_pair(sample, scene, reach, kReferencePairs, [&](const Pair& pair) { pairs.push_back(pair); });
  return {&sample, std::move(pairs)};
}

PairTable::PairTable(const Level& model, float reach, const TableSize& size)
    : firsts_(model.samples().first(std::min({static_cast<int>(model.samples().size()), size.firsts, kMostFirsts}))),
      per_length_(1 / model.spacing()),
      distances_(static_cast<int>(reach * per_length_) + 2) {
  // A full bucket holds the earliest samples. Those keep all their votes, which is enough for a symmetric object.
  constexpr std::uint32_t kMostEntries = 48;
  std::vector<std::uint32_t> sizes(static_cast<std::size_t>(distances_) * kAngleKeys);
  std::vector<std::pair<std::uint32_t, std::uint16_t>> kept;
  for (int k = 0; k < std::ssize(firsts_); ++k) {
    for_each_pair(firsts_[k], model, reach, size.pairs, [&](const Pair& pair) {
      const std::uint32_t key = key_of(pair);
      if (sizes[key]++ < kMostEntries) kept.emplace_back(key, k * kSpins + coarse(pair.spin));
    });
  }
  starts_.resize(sizes.size() + 1);
  weights_.resize(sizes.size());
  for (std::size_t key = 0; key < sizes.size(); ++key) {
    starts_[key] = std::min(sizes[key], kMostEntries);
    constexpr std::uint32_t kFullWeight = 8;
    weights_[key] = std::clamp<std::uint32_t>(kFullWeight * kMostEntries / std::max(sizes[key], 1U), 1, kFullWeight);
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  entries_.resize(kept.size());
  for (const auto& [key, entry] : kept) entries_[--starts_[key]] = entry;
}

int PairTable::key_of(const Pair& pair) const {
  return static_cast<int>(std::min(pair.distance * per_length_, static_cast<float>(distances_))) * kAngleKeys +
         pair.angles;
}

std::optional<Rigid> PairTable::vote(const Reference& reference, std::vector<std::uint16_t>& votes) const {
  votes.assign(firsts_.size() * kSpins, 0);
  int most = 0, best = 0;
  for (const Pair& pair : reference.pairs) {
    const int key = key_of(pair);
    if (key >= distances_ * kAngleKeys) continue;
    const int weight = weights_[key], spin = coarse(pair.spin);
    for (std::uint32_t k = starts_[key]; k < starts_[key + 1]; ++k) {
      const int cell = (entries_[k] & -kSpins) | ((spin - entries_[k]) & (kSpins - 1));
      if (const int count = votes[cell] += weight; count > most) most = count, best = cell;
    }
  }
  if (most == 0) return std::nullopt;
  const Sample& first = firsts_[best / kSpins];
  const Eigen::AngleAxisf spin(static_cast<float>(best % kSpins) * 2 * kPi / kSpins, Vector3f::UnitX());
  const Matrix3f turn = frame_about(reference.sample->normal).transpose() * spin * frame_about(first.normal);
  return Rigid{turn, reference.sample->place - turn * first.place};
}

}  // namespace rangeseg::align
