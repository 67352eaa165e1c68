#include "align/evidence.hpp"

namespace rangeseg::align {

Evidence::Evidence(const Body& body, const Rigid& pose, const Pyramid& scene, float spacing)
    : body_(&body),
      back_(scene, body.pyramid, spacing),
      inverse_(pose.inverse()),
      near_{pose(body.ball.center), body.ball.radius + 2 * body.spacing} {}

Account Evidence::account_of(int face, std::vector<const Sample*>& explained) const {
  // Enough for a share to within 3%. Whole free-form objects have no label, so more are tried of those.
  int left = face == 0 ? 600 : 200;
  Account account;
  float within = 0, tried = 0;
  for (const int k : back_.moving().faces()[face]) {
    const Sample& sample = back_.moving().samples()[k];
    account.all += sample.count;
    if (!near_.holds(sample.place)) continue;
    within += sample.count;
    if (--left < 0) continue;
    tried += sample.count;
    const Contact met = back_.contact(sample, inverse_);
    const float agreement = met.agreement();
    account.explained += agreement * sample.count;
    if (agreement > 0) explained.push_back(&sample);
    if (agreement == 0 && back_.intrudes(met)) {
      account.intruding += sample.count;
    } else {
      account.excused += excuse(met) * sample.count;
    }
  }
  const float scale = tried > 0 ? within / tried : 0;
  return {account.all, scale * account.explained, scale * account.excused, scale * account.intruding};
}

float Evidence::excuse(const Contact& contact) const {
  constexpr float kGrazing = 0.3F;
  // For a point that the view might have shown but does not contradict: at its rim, or where it had no return.
  constexpr float kDoubtful = 0.7F;
  const Sight* view = body_->pyramid.sight();
  if (view == nullptr || contact.other != nullptr) return 0;
  const bool unseen = contact.normal.dot(view->eye().from(contact.place)) < kGrazing ||
                      view->clearance(contact.place) < -body_->spacing;
  return unseen ? 1 : kDoubtful;
}

}  // namespace rangeseg::align
