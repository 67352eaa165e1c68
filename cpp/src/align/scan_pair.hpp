#pragma once

#include <array>
#include <memory>
#include <vector>

#include "align/body.hpp"
#include "align/overlay.hpp"

namespace rangeseg::align {

/// A pose of one scan in another, judged both ways.
struct Trial {
  Rigid pose;
  Tally forth;
  Tally back;

  /// The share of a scan that lies on the other: the larger of the two.
  [[nodiscard]] float overlap() const;
  /// The same for the share that lies in space which the other saw through.
  [[nodiscard]] float intrusion() const;
  /// Of the surface that either scan can judge, the share that it contradicts.
  [[nodiscard]] float conflict() const;
  /// Like a log-likelihood: each sample that agrees says the more, the fewer are contradicted.
  [[nodiscard]] float score() const;
};

/// Which surfaces of a scan that does not know its sides are turned inside out. The segmenter has them face outward,
/// which is wrong for a room, and for a table under a part.
enum class Inversion : std::uint8_t { none, all, largest_face };

/// A source and a target, sampled alike. Poses are from the source's anchor to the target's.
class ScanPair {
 public:
  /// Throws std::invalid_argument if a scan shows too little.
  ScanPair(const Returns& source, const Returns& target, Inversion inversion, int threads);

  /// Distinct rough poses, with no first guess. The time grows as `effort`, from 1.
  [[nodiscard]] std::vector<Rigid> search(int effort, int threads) const;
  /// From a pose that may be a spacing off. `is_guess` allows it several.
  [[nodiscard]] Rigid refined(Rigid pose, bool is_guess) const;
  /// By so many samples each way. The default sees a conflict of a few in a thousand.
  [[nodiscard]] Trial judged(const Rigid& pose, int samples = 2000) const;
  /// The best few poses that a turn about the loosest axis leads to. In a nearly round part the votes go to the pose
  /// with the most overlap, which need not be the true one.
  [[nodiscard]] std::vector<Rigid> spun(const Rigid& pose, int threads) const;
  [[nodiscard]] bool differ(const Rigid& a, const Rigid& b) const { return gap(a, b, bodies_[0]->ball) > spacing_; }

  /// Of the samples that vote.
  [[nodiscard]] float spacing() const { return spacing_; }
  /// The source over the target, at a multiple of that spacing.
  [[nodiscard]] Overlay forth(float spacings) const {
    return {bodies_[0]->pyramid, bodies_[1]->pyramid, spacings * spacing_};
  }

 private:
  /// The smaller scan is sought in the larger.
  int sought_ = 0;
  float spacing_ = 0;
  /// The larger scan's width over the smaller's.
  float ratio_ = 1;
  std::array<std::unique_ptr<Body>, 2> bodies_;
};

}  // namespace rangeseg::align
