#include "align/evidence.hpp"

#include <algorithm>

#include "align/tune.hpp"

namespace rangeseg::align {

Evidence examine(const Body& body, const Rigid& pose, const Pyramid& scene) {
  const Overlay forth(body.pyramid, scene, body.spacing / 2);
  Evidence evidence;
  evidence.pose = forth.refined(pose, T("n3", 250), T("it3", 4), body.spacing / 4);
  const Tally tally = evidence.tally = forth.tally(evidence.pose, T("n4", 600));
  if (!(tally.exposed > 0)) return evidence;
  evidence.seen = tally.agreeing / std::max(tally.exposed, T("usual", 0.8) * forth.moving().usual_exposure() * tally.all);
  evidence.free = tally.intruding / tally.exposed;
  return evidence;
}

void examine_faces(const Body& body, const Pyramid& scene, Evidence& evidence) {
  const Overlay forth(body.pyramid, scene, body.spacing / 2), back(scene, body.pyramid, body.spacing / 2);
  const Level& level = back.moving();
  std::vector<bool> touched(level.faces().size());
  for (const Contact& met : forth.contacts(evidence.pose, T("n6", 300))) touched[met.other->face] = true;

  const Rigid inverse = evidence.pose.inverse();
  const Ball near = {evidence.pose(body.ball.center), body.ball.radius + 2 * body.spacing};
  const Sight* view = body.pyramid.sight();
  const auto is_unseen = [&](const Contact& met) {
    return view != nullptr && met.other == nullptr && !back.intrudes(met) &&
           (met.normal.dot(view->eye().from(met.place)) < T("graze", 0.3) || view->clearance(met.place) < -T("behind", 1) * body.spacing);
  };
  float labelled = 0, filled = 0;
  for (std::size_t face = 0; face < touched.size(); ++face) {
    if (!touched[face]) continue;
    float all = 0, within = 0, tried = 0, explained = 0, excused = 0;
    int left = face == 0 ? 3 * T("nface", 200) : T("nface", 200);
    for (const int k : level.faces()[face]) {
      const Sample& sample = level.samples()[k];
      all += sample.count;
      if (!near.holds(sample.place)) continue;
      within += sample.count;
      if (--left < 0) continue;
      tried += sample.count;
      const Contact met = back.contact(sample, inverse);
      const float agreement = met.agreement();
      explained += agreement * sample.count;
      if (agreement > 0) evidence.explained.push_back(&sample);
      if (is_unseen(met)) excused += sample.count;
    }
    if (explained == 0) continue;
    explained *= within / tried, excused *= within / tried;
    evidence.points += explained;
    evidence.excused += excused;
    if (face == 0) continue;
    labelled += explained;
    filled += square(explained) / std::max(explained, all - excused);
  }
  evidence.fill = labelled > 0 ? filled / labelled : 1;
}

}  // namespace rangeseg::align
