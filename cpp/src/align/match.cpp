#include <algorithm>

#include "align/evidence.hpp"
#include "align/search.hpp"
#include "align/tune.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

using namespace align;

/// Poses of a shape in the probe. The smaller of the two is sought in the other, at its own finer spacing.
std::vector<Rigid> poses_of(const Body& shape, const Body& probe) {
  const Effort effort = {(int)T("mrefs", 64), (int)T("mrefined", 24), (int)T("mkept", 4), (int)T("mkept", 4)};
  const bool is_part = probe.spacing < T("part", 0.75) * shape.spacing;
  const Body* sought = is_part ? &probe : &shape;
  std::vector<Rigid> poses;
  for (const Hypothesis& found : search({&sought, 1}, (is_part ? shape : probe).pyramid, everyone, effort, {}, 1))
    poses.push_back(is_part ? found.pose.inverse() : found.pose);
  return poses;
}

std::vector<double> judged(const Body& shape, const Body& probe, const Rigid& start) {
  const float spacing = std::min(shape.spacing, probe.spacing) / 2;
  const Overlay forth(shape.pyramid, probe.pyramid, spacing), back(probe.pyramid, shape.pyramid, spacing);
  const Rigid pose = back.refined(start.inverse(), 300, T("mit", 6), spacing / 2).inverse();
  const Tally tally = forth.tally(pose, 600);
  const Evidence evidence(shape, pose, probe.pyramid, spacing);
  Account sum;
  std::vector<const Sample*> explained;
  for (int face = 0; face < evidence.faces(); ++face) {
    const Account account = evidence.account_of(face, explained);
    sum = {sum.all + account.all, sum.explained + account.explained, sum.excused + account.excused};
  }
  const double score = sum.explained / (sum.all - T("mexc", 0.7) * sum.excused) * (1 - T("mfree", 2) * tally.free());
  return {score, sum.explained / sum.all, sum.excused / sum.all, tally.free(), tally.seen(0.4, 1), tally.seen(0.4, 0.2), back.spread(pose.inverse()), probe.spacing / shape.spacing, back.moving().usual_variance() / square(probe.spacing), (double)back.moving().samples().size()};
}

}  // namespace

std::vector<std::vector<double>> match_scores(std::span<const KnownShape> shapes, const Scan& probe, int threads) {
  std::vector<std::vector<double>> scores(shapes.size(), std::vector<double>(10));
  const std::shared_ptr<const Body> body = Body::of_view(probe.returns(), threads);
  parallel_for(threads, static_cast<int>(shapes.size()), [&](int k) {
    for (const Rigid& pose : poses_of(shapes[k].body(), *body))
      scores[k] = std::max(scores[k], judged(shapes[k].body(), *body, pose));
  });
  return scores;
}

}  // namespace rangeseg
