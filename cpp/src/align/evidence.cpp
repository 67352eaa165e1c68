#include "align/evidence.hpp"

#include <algorithm>

#include "align/tune.hpp"

namespace rangeseg::align {

Witnesses::Witnesses(const Pyramid& scene, float spacing) : scene_(scene), level_(scene.at(spacing)) {
  for (const Sample& sample : level_.samples()) {
    if (sample.face >= std::ssize(face_points_)) face_points_.resize(sample.face + 1);
    face_points_[sample.face] += sample.count;
    points_ += sample.count;
  }
}

Evidence Witnesses::examine(const Body& body, const Rigid& pose) const {
  const float spacing = body.spacing / 2;
  const Overlay forth(body.pyramid, scene_, spacing), back(scene_, body.pyramid, spacing);
  Evidence evidence;
  evidence.pose = forth.refined(pose, T("n3", 300), T("it3", 5), spacing / 2);
  evidence.tally = forth.tally(evidence.pose, T("n4", 800));

  const Rigid inverse = evidence.pose.inverse();
  const Vector3f center = evidence.pose(body.ball.center);
  const Sight* view = body.pyramid.sight();
  const float reach = body.ball.radius + 2 * body.spacing;
  std::vector<float> explained(face_points_.size()), excused(face_points_.size());
  const std::span<const Sample> samples = level_.samples();
  for (int k = 0; k < std::ssize(samples); ++k) {
    const Sample& sample = samples[k];
    if ((sample.place - center).squaredNorm() > square(reach)) continue;
    const Contact met = back.contact(sample, inverse);
    if (const float agreement = met.agreement(); agreement > 0) {
      evidence.explained.push_back(k);
      explained[sample.face] += agreement * sample.count;
    } else if (back.intrudes(met)) {
      evidence.contradicting += sample.count;
    } else if (view != nullptr && met.other == nullptr &&
               (met.normal.dot(view->eye().from(met.place)) < T("graze", 0.3) || view->clearance(met.place) < -T("behind", 1) * body.spacing)) {
      excused[sample.face] += sample.count;
    }
  }
  float labelled = 0, filled = 0;
  for (std::size_t face = 0; face < explained.size(); ++face) {
    evidence.points += explained[face];
    evidence.excused += excused[face];
    if (face == 0 || explained[face] == 0) continue;
    labelled += explained[face];
    filled += square(explained[face]) / std::max(explained[face], face_points_[face] - excused[face]);
  }
  evidence.fill = evidence.points > 0 ? (filled + explained[0] * (labelled > 0 ? filled / labelled : 1)) / evidence.points : 0;
  return evidence;
}

}  // namespace rangeseg::align
