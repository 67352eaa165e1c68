#include "regions/free_form.hpp"

#include <algorithm>
#include <cmath>

namespace rangeseg {
namespace {

/// Misfits as a share of a region's radius: one that is only rounding, one that a large face may have, and one that no
/// face may have unless a flat area attests the noise.
constexpr double kExact = 1e-4;
constexpr double kTolerable = 0.03;
constexpr double kWild = 0.04;
constexpr double kLargePixels = 4000;
/// A curved region of fewer pixels fits almost anything smooth.
constexpr double kScrapPixels = 300;
/// A patch has at least this many neighbours like itself, along this share of its rim.
constexpr int kFewestMates = 2;
constexpr double kSoftRim = 0.3;
/// A cell with no edge in it is less than this many times as rough as the one beside it.
constexpr float kAlike = 4;
/// Radians: the normals of two poor fits differ by up to this where they meet.
constexpr double kSmoothJoint = 0.6;

/// How a region fits.
struct Verdict {
  /// The root mean square of what the noise does not explain, as a share of the radius.
  double misfit = 0;
  bool is_rough = false;
  bool is_scrap = false;
  int mates = 0;
  int soft_rim = 0;
};

Verdict verdict_on(const TestLimits& tests, const Region& region) {
  // Unless a flat area attests the correlation, only about as much again as the finest noise is believed.
  constexpr double kPlausibleNoise = 2;
  constexpr double kNoticeable = 0.3;  // Of the variance of a cell's mean.
  const Spectrum& spectrum = tests.spectrum();
  const double level = region.level();
  const double unexplained = spectrum.has_flat_reference ? region.excess + region.bulge
                                                         : region.mean_square(region.model) -
                                                               level * std::min(spectrum.total(), kPlausibleNoise);
  const double between =
      spectrum.has_flat_reference ? spectrum.between : std::min(spectrum.between, kPlausibleNoise / 2);
  const bool is_rough = unexplained > kNoticeable * level * between && region.relative(unexplained) > kExact;
  return {region.relative(unexplained), is_rough,
          is_rough || (region.model.kind != Kind::plane && region.pixels * square(tests.grid().step) < kScrapPixels)};
}

/// Whether much of a region's rim borders other patches, or smooth cells that no region could take.
bool fades_out(const TestLimits& tests, const CellOwners& owners, const Region& region, const Verdict& verdict) {
  const Grid& grid = tests.grid();
  int rim = 0;
  int unclaimed = 0;
  for (const CellResidual& member : region.members) {
    for (const int cell : grid.neighbours(member.cell)) {
      rim += owners.owner[cell] != owners.owner[member.cell] ? 1 : 0;
      const bool runs_on = grid.cells.roughness[cell] < kAlike * grid.cells.roughness[member.cell];
      unclaimed += owners.owner[cell] == kNobody && runs_on ? 1 : 0;
    }
  }
  // In a scene with flat faces, unclaimed cells are mostly their edges.
  if (tests.spectrum().has_flat_reference) return verdict.mates >= kFewestMates && verdict.soft_rim > kSoftRim * rim;
  return verdict.soft_rim + unclaimed > kSoftRim * rim;
}

}  // namespace

void spread_free_form(std::span<const Contact> overlaps, int first_thin, std::vector<Region>& regions) {
  for (const Contact& contact : overlaps) {
    if (contact.second >= first_thin && regions[contact.first].is_free_form)
      regions[contact.second].is_free_form = true;
  }
}

void mark_free_form(const TestLimits& tests, const CellOwners& owners, std::span<const Contact> contacts,
                    std::vector<Region>& regions) {
  std::vector<Verdict> verdicts(regions.size());
  for (std::size_t k = 0; k < regions.size(); ++k) {
    if (!regions[k].members.empty()) verdicts[k] = verdict_on(tests, regions[k]);
  }
  for (const Contact& contact : contacts) {
    if (!verdicts[contact.first].is_scrap || !verdicts[contact.second].is_scrap) continue;
    const Meeting meeting(tests, regions[contact.first].model, regions[contact.second].model, contact.cell);
    if (meeting.opening().norm() > kSmoothJoint || std::abs(meeting.gap()) > meeting.cell_width) continue;
    for (const int number : {contact.first, contact.second}) {
      verdicts[number].soft_rim += contact.length;
      ++verdicts[number].mates;
    }
  }
  for (std::size_t k = 0; k < regions.size(); ++k) {
    Region& region = regions[k];
    const Verdict& verdict = verdicts[k];
    if (region.pixels * square(tests.grid().step) > kLargePixels && verdict.misfit < kTolerable) continue;
    region.is_free_form = (verdict.is_rough && verdict.misfit > kWild && !tests.spectrum().has_flat_reference) ||
                          (verdict.is_scrap && fades_out(tests, owners, region, verdict));
  }
}

}  // namespace rangeseg
