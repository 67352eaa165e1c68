#include "segment/free_form.hpp"

#include <algorithm>
#include <cmath>

#include "segment/tune.hpp"

namespace rangeseg {
namespace {

/// The mean square of a region's residuals beyond the noise.
double unexplained(const Judge& judge, const Region& region) {
  // Unless a flat area attests the correlation, only about as much again as the finest noise is believed.
  constexpr double kPlausibleNoise = 2;
  if (judge.spectrum().is_attested) return region.excess + region.bulge;
  return std::max(0.0, region.mean_square(region.model) - region.level() * std::min(judge.spectrum().total(), kPlausibleNoise));
}

int rim_length(const Grid& grid, const Territory& territory, const Region& region, int number) {
  int length = 0;
  for (const Member& member : region.members) {
    for (const int cell : grid.neighbours(member.cell)) length += territory.owner[cell] != number ? 1 : 0;
  }
  return length;
}

}  // namespace

void mark_free_form(const Judge& judge, const Territory& territory, std::span<const Contact> contacts, std::vector<Region>& regions) {
  const Spectrum& spectrum = judge.spectrum();
  std::vector<double> misfit(regions.size(), 0);
  for (std::size_t k = 0; k < regions.size(); ++k) {
    if (!regions[k].members.empty()) misfit[k] = unexplained(judge, regions[k]);
  }
  const auto is_rough = [&](int k) { return misfit[k] > TUNE(FFMIS, 0.3) * regions[k].level() * std::min(spectrum.between, spectrum.is_attested ? 1e9 : 1); };
  const auto is_scrap = [&](int k) { return is_rough(k) || (regions[k].model.kind != Kind::plane && regions[k].pixels < TUNE(SCRAP, 300)); };
  std::vector<int> soft(regions.size(), 0);
  std::vector<int> mates(regions.size(), 0);
  for (const Contact& contact : contacts) {
    if (!is_scrap(contact.first) || !is_scrap(contact.second)) continue;
    const Meeting meeting(judge, regions[contact.first].model, regions[contact.second].model, contact.cell);
    if (meeting.opening().norm() > TUNE(FFOPEN, 0.6) || std::abs(meeting.gap()) > meeting.cell_width) continue;
    for (const int number : {contact.first, contact.second}) {
      soft[number] += contact.length;
      ++mates[number];
    }
  }
  for (int number = 0; number < std::ssize(regions); ++number) {
    Region& region = regions[number];
    if (region.members.empty() || !is_scrap(number)) continue;
    const Moments& moments = region.fitter.moments();
    const double relative = std::sqrt(misfit[number] * region.pixels / moments.weight() / moments.scatter().trace());
    if (region.pixels * square(judge.grid().step) > TUNE(FFBIG, 4000) && relative < TUNE(FFREL, 0.02)) continue;
    region.is_free_form = (is_rough(number) && relative > TUNE(FFWILD, 0.03) && !spectrum.is_warped()) ||
                          (mates[number] >= 2 && soft[number] > TUNE(FFSOFT, 0.3) * rim_length(judge.grid(), territory, region, number));
  }
}

}  // namespace rangeseg
