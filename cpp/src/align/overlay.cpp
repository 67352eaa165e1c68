#include "align/overlay.hpp"

#include <algorithm>
#include <cmath>

#include "align/skin.hpp"
#include "base/cholesky.hpp"
#include "base/statistics.hpp"

namespace rangeseg::align {
namespace {

/// In spacings behind the nearest return. A sample that is less deep than this is inside that surface, not behind it.
constexpr float kHiddenDepth = 4;

/// The cosines below which sensors get no return, and below which some get none.
constexpr float kGrazing = 0.15F;
constexpr float kOblique = 0.3F;

/// Which samples of a surface a sensor could see, if nothing else were in the way.
class Exposure {
 public:
  Exposure(const Sight* sight, const Rigid& pose, const Level& level) {
    if (sight == nullptr || level.samples().empty()) return;
    eye_ = sight->eye().moved(pose.inverse());
    if (const Sample& any = level.samples().front(); any.views != view_) view_ = view_bit(eye_->from(Vector3f::Zero()));
  }

  bool operator()(const Sample& sample, float least_cosine = kGrazing) const {
    if (!eye_) return true;
    if ((sample.views & view_) == 0) return false;
    const Vector3f toward = eye_->toward(sample.place);
    const float dot = sample.normal.dot(toward);
    return dot * std::abs(dot) > square(least_cosine) * toward.squaredNorm();
  }

 private:
  std::optional<Eye> eye_;
  std::uint64_t view_ = ~std::uint64_t{0};
};

}  // namespace

Overlay::Overlay(const Pyramid& moving, const Pyramid& fixed, float spacing) : sight_(fixed.sight()) {
  spacing = std::max({spacing, moving.finest().spacing(), fixed.finest().spacing()});
  moving_ = &moving.at(spacing);
  fixed_ = &fixed.at(spacing);
}

float Tally::seen(float of_hidden) const {
  // A view that is turned half away may be right, but is borne out less.
  constexpr float kOfAverted = 0.4F;
  const Matrix3f expected = exposed.normals + kOfAverted * averted.normals - (1 - of_hidden) * hidden.normals;
  if (!(agreeing.weight() > 0)) return 0;
  // Without this floor, a direction in which next to nothing faces would decide.
  constexpr float kFloor = 0.05F;
  const Matrix3f floor = kFloor * Matrix3f::Identity();
  const Matrix3f whole = expected / expected.trace() + floor, part = agreeing.normals / agreeing.weight() + floor;
  return agreeing.weight() / expected.trace() * std::min(1.0F, std::sqrt(part.determinant() / whole.determinant()));
}

bool Overlay::intrudes(const Contact& contact) const {
  return sight_ != nullptr && is_clear(sight_->clearance(contact.place), contact, 0);
}

bool Overlay::is_clear(float clearance, const Contact& contact, float slack) const {
  const float variance =
      contact.other != nullptr ? contact.variance() : contact.own->variance + fixed_->usual_variance();
  return clearance > 0 && square(clearance) > square(kDeviations) * variance + square(slack);
}

Tally Overlay::tally(const Rigid& pose, int count, float slack) const {
  const Exposure is_exposed(sight_, pose, *moving_);
  const std::span<const Sample> samples = moving_->samples();
  const bool whole = count >= std::ssize(samples);
  Tally tally;
  for (std::size_t k = 0; k < samples.size() && count > 0; ++k) {
    const Sample& sample = samples[k];
    const float weight = whole ? sample.weight : 1;
    const auto avert = [&] {
      if (sample.views == ~std::uint64_t{0}) tally.averted.add(sample.normal, weight);
    };
    if (!is_exposed(sample)) {
      avert();
      continue;
    }
    --count;
    const Contact met = contact(sample, pose);
    if (const float agreement = met.agreement(slack); agreement > 0) {
      // While the pose is rough, the normals tell more than the distance. They count for nothing at 32 degrees.
      constexpr float kUnlike = 0.15F;
      const float alike = slack > 0 ? std::max(0.0F, 1 - (1 - met.normal.dot(met.other->normal)) / kUnlike) : 1;
      tally.agreeing.add(sample.normal, weight * agreement * alike);
    } else if (sight_ != nullptr) {
      const float clearance = sight_->clearance(met.place);
      if (is_clear(clearance, met, slack)) {
        tally.intruding += weight;
      } else if (!is_exposed(sample, kOblique)) {
        avert();
        continue;
      } else if (clearance < -kHiddenDepth * moving_->spacing()) {
        tally.hidden.add(sample.normal, weight);
      }
    }
    tally.exposed.add(sample.normal, weight);
  }
  return tally;
}

Rigid Overlay::refined(Rigid pose, const Refinement& how) const {
  constexpr float kShrink = 0.6F;
  // In spacings: inside a surface the nearest sample is seldom farther.
  constexpr float kOverhang = 0.6F;
  // Of the mean weight. It holds still what the surfaces leave free.
  constexpr double kDamping = 1e-3;
  const Exposure is_exposed(sight_, pose, *moving_);
  std::vector<const Sample*> used;
  Vector3f middle = Vector3f::Zero();
  for (const Sample& sample : moving_->samples()) {
    if (std::ssize(used) == how.samples) break;
    if (is_exposed(sample)) used.push_back(&sample), middle += sample.place;
  }
  if (used.empty()) return pose;
  middle /= static_cast<float>(used.size());
  const float per_length = 1 / moving_->spacing();

  float slack = how.slack;
  for (int step = 0; step < how.steps; ++step, slack *= kShrink) {
    // Lengths are in spacings, so that no unit can overflow a float.
    const Vector3f pivot = pose(middle);
    Eigen::Matrix<float, 8, 6> sums = Eigen::Matrix<float, 8, 6>::Zero();
    for (const Sample* sample : used) {
      const Contact met = contact(*sample, pose);
      if (met.other == nullptr) continue;
      const auto pull = [&](const Vector3f& way, float residual, float weight) {
        const Vector3f lever = ((met.place - pivot) * per_length).cross(way);
        const Eigen::Matrix<float, 8, 1> row(lever.x(), lever.y(), lever.z(), way.x(), way.y(), way.z(), residual, 0);
        for (int k = 0; k < 6; ++k) sums.col(k) += weight * row[k] * row;
      };
      const Vector3f normal = met.mean_normal(), offset = (met.place - met.other->place) * per_length;
      const float residual = normal.dot(offset);
      const float scale =
          (square(kRobustDeviations) * how.spread * met.variance() + square(slack)) * square(per_length);
      // Geman and McClure's weight: its tail still draws in a small face that alone fixes some motion.
      pull(normal, residual, scale / square(scale + square(residual)));
      // A sample that overhangs an edge is drawn back. Nothing else stops a flat side from sliding.
      const Vector3f overhang = offset - residual * normal;
      if (slack > 0 && overhang.squaredNorm() > square(kOverhang) && sight_ != nullptr &&
          is_clear(sight_->clearance(met.place), met, moving_->spacing()))
        pull(overhang.normalized(), overhang.norm(), 1);
    }
    Matrix<6> normal_matrix = sums.topRows<6>().cast<double>();
    normal_matrix.diagonal().head<3>().array() += kDamping * normal_matrix.diagonal().head<3>().mean();
    normal_matrix.diagonal().tail<3>().array() += kDamping * normal_matrix.diagonal().tail<3>().mean();
    const Cholesky<6> solver(normal_matrix);
    if (!solver.succeeded()) break;
    Vector<6> change = -solver.solve(sums.row(6).transpose().cast<double>());
    change.tail<3>() /= per_length;
    pose = small_motion(change, pivot) * pose;
  }
  return pose;
}

std::vector<Contact> Overlay::contacts(const Rigid& pose, int count) const {
  const Exposure is_exposed(sight_, pose, *moving_);
  std::vector<Contact> contacts;
  for (const Sample& sample : moving_->samples()) {
    if (std::ssize(contacts) == count) break;
    if (!is_exposed(sample)) continue;
    if (const Contact met = contact(sample, pose); met.other != nullptr) contacts.push_back(met);
  }
  return contacts;
}

float Overlay::spread(const Rigid& pose) const {
  constexpr int kProbes = 1000;
  constexpr double kMedianSquare = 0.455;  // Of a standard normal variable.
  // Exact planes leave no residual, but curved faces still need their weight.
  constexpr double kLeast = 0.01;
  const auto squared = [](const Contact& met) { return square(met.residual()) / met.variance(); };
  return static_cast<float>(std::max(kLeast, median_of(contacts(pose, kProbes), squared).value_or(1) / kMedianSquare));
}

}  // namespace rangeseg::align
