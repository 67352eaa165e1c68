#include "faces/shared_error.hpp"

#include <algorithm>
#include <cmath>

#include "base/statistics.hpp"

namespace rangeseg {

SharedVariance shared_variance(const TestLimits& tests, const Region& face, std::size_t pairs) {
  // Cells so far apart share no blur.
  constexpr std::size_t kApart = 3;
  // A cell on the rim, or where the rays graze, must not decide: it counts up to 3 deviations.
  constexpr double kOneDeviation = 0.68;
  constexpr float kMostDeviations = 3;
  const std::vector<CellResidual>& members = face.members;
  const auto is_inner = [](const CellResidual& member) { return 4 * count(member.mask) > 3 * kCellPixels; };
  std::vector<CellResidual> sample;
  for (std::size_t k = 0; k + kApart < members.size(); k += stride_for(members.size(), pairs)) {
    if (is_inner(members[k]) && is_inner(members[k + kApart]))
      sample.insert(sample.end(), {members[k], members[k + kApart]});
  }
  if (sample.empty()) return {};
  tests.cells().measure(face.model, sample, kNoLimit);
  std::vector<float> sizes(sample.size());
  std::ranges::transform(sample, sizes.begin(), [](const CellResidual& member) { return std::abs(member.mean); });
  const auto deviation = quantile<float>(sizes, kOneDeviation);
  const auto capped = [&](std::size_t k) {
    return std::clamp(sample[k].mean, -kMostDeviations * deviation, kMostDeviations * deviation);
  };
  double products = 0;
  for (std::size_t k = 0; k < sample.size(); k += 2) products += capped(k) * capped(k + 1);
  const ErrorModel& errors = tests.errors();
  const double taken = static_cast<double>(sample.size()) / 2;
  const double independent = std::min(taken, face.pixels * errors.between / errors.power);
  // Members that follow one another lie in one row. They also share the error of a fit that read only some cells.
  const double unread = std::max(0.0, 1 / face.sampled - 1 / face.pixels);
  const double expected = errors.lines[0] + freedom(face.model.kind) * kCellPixels * errors.between * unread;
  return {products / taken - expected, square(deviation) / std::sqrt(independent)};
}

ErrorModel errors_shown_by(const TestLimits& tests, const Regions& faces, std::span<const Reason> reasons) {
  // Slow error of a tenth of the noise stands clear of chance in about this many pairs of cells.
  constexpr double kPairs = 3000;
  ErrorModel errors = tests.errors();
  if (errors.has_flat_reference || errors.slow > 0) return errors;
  double pixels = 0;
  for (std::size_t k = 0; k < faces.size(); ++k) pixels += reasons[k] == Reason::labelled ? faces[k].pixels : 0;
  // Each face's estimate of the slow error, with the inverse of its variance.
  std::vector<std::pair<double, double>> estimates;
  double weight = 0;
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if (reasons[k] != Reason::labelled || faces[k].members.size() < kEnoughCells) continue;
    const auto pairs = static_cast<std::size_t>(1 + kPairs * faces[k].pixels / pixels);
    const SharedVariance shared = shared_variance(tests, faces[k], pairs);
    // Slow error is no larger than a point's noise. What strays further is shape.
    if (shared.value > errors.total()) continue;
    const double per_unit = ErrorModel{.slow = 1}.slow_within(faces[k].pixels);
    estimates.emplace_back(shared.value / per_unit, square(per_unit / shared.doubt));
    weight += estimates.back().second;
  }
  if (!(weight > 0)) return errors;
  // The weighted median, so that one uneven face does not speak for the sensor.
  std::ranges::sort(estimates);
  auto middle = estimates.begin();
  double below = middle->second;
  while (2 * below < weight) below += (++middle)->second;
  if (middle->first * std::sqrt(weight) < kSignificant) return errors;
  errors.slow = middle->first;
  errors.sill = errors.slow_within(pixels);
  return errors;
}

}  // namespace rangeseg
