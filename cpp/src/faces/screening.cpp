#include "faces/screening.hpp"

#include <algorithm>
#include <cmath>

#include "base/threads.hpp"
#include "cells/marks.hpp"
#include "shapes/parameters.hpp"

namespace rangeseg {
namespace {

/// A point counts in full on the surface, and not at all from this many deviations off.
constexpr double kNearly = 8;
/// A face is not reported if its run-on is more. Of those with more, under a third come back in a second scan.
constexpr double kMostRunOn = 1.05;
/// A general quadric fits any smooth patch, so its run-on counts this many times.
constexpr double kQuadric = 3;
/// So does the run-on into points that no surface explains.
constexpr double kUnexplained = 2.2;
/// And that of a face which fits to white noise and lies between reported faces, as a fillet does.
constexpr double kBetweenFaces = 0.5;
/// A face that is nearly all rim is the less certain: its run-on grows by this power of its rim over its area.
constexpr double kNarrowness = 0.25;
/// The deviations up to which a point counts in a face's mean square.
constexpr double kStray = 4;
/// Relief, as a share of the radius, that leaves no shape at all.
constexpr double kShapeless = 0.3;
/// And that of a face that a person would no longer call flat. A car park has far less, and a hedge more.
constexpr double kRelief = 0.07;

using Ring = std::vector<CellResidual>;

/// The points within a cell of a face that are not its own.
Ring ring_round(const CellSource& cells, const Region& face, Marks& marks) {
  Ring ring;
  const auto add = [&](int cell, Mask mask) {
    if (mask != 0) ring.push_back({{cell, mask}});
  };
  marks.clear();
  for (const CellResidual& member : face.members) {
    marks.visit(member.cell);
    add(member.cell, cells.facts.usable[member.cell] & ~member.mask);
  }
  for (const CellResidual& member : face.members) {
    for (const int cell : cells.neighbours(member.cell)) {
      if (marks.visit(cell)) add(cell, cells.facts.usable[cell]);
    }
  }
  return ring;
}

std::vector<Ring> rings_round(const CellSource& cells, const Regions& faces, int threads) {
  // Each task needs marks for all the cells.
  constexpr int kMostTasks = 8;
  const int tasks = std::min(thread_count(threads), kMostTasks);
  std::vector<Ring> rings(faces.size());
  parallel_for(threads, tasks, [&](int task) {
    Marks marks(cells.size());
    for (std::size_t k = task; k < faces.size(); k += tasks) rings[k] = ring_round(cells, faces[k], marks);
  });
  return rings;
}

/// Pixels that mix the two sides of a depth jump line up along the rays, in a strip a few pixels wide.
bool is_mixed(const CellSource& cells, const Region& face) {
  constexpr double kGrazing = 0.08;  // The cosine of 85 degrees.
  constexpr double kHalfWidth = 4;   // Pixels.
  if (!cells.facts.sensor) return false;
  const double cosine = toward(*cells.facts.sensor, face.model.point).normalized().dot(face.model.normal());
  const auto depth = static_cast<int>(std::ceil(kHalfWidth / std::sqrt(cells.facts.thinning)));
  return cosine < kGrazing && cells.core(face.members, depth).empty();
}

/// The factor on a kind's run-on. A torus is as pliant as a quadric, but one that fits to the noise may be a fillet.
double pliancy(Kind kind, double misfit) {
  if (kind == Kind::torus) return std::min(kQuadric, misfit);
  return kind == Kind::quadric ? kQuadric : 1;
}

/// How far a face's points lie from its surface, across it. Residuals would overstate that where the rays graze.
double relief_of(const CellSource& cells, const Region& face) {
  return cells.rms(face.model, sample_of(face.members, kEnoughCells));
}

/// Whether a plane has so much relief for its size that it is only the mean of a free form.
bool is_hilly(const TestLimits& tests, const Region& face, double relief) {
  const double most = kRelief * face.radius();
  return face.model.kind == Kind::plane &&
         face.unevenness.variance - tests.rounded_edges(face) > face.mean_square_of(most) && relief > most;
}

/// Whether a face is no scrap wherever it ends, as the ground is: it holds much of the scan, and has little relief even
/// for its width.
bool is_main_face(const Region& face, double relief, double all_pixels) {
  constexpr double kShare = 0.03;
  if (face.pixels < kShare * all_pixels || pliancy(face.model.kind, kQuadric) > 1) return false;
  return relief < kRelief * std::sqrt(principal_axes(face.fitter.moments().scatter()).first[1]);
}

/// How far a face could as well run on: the points round it that fit its surface nearly as well as its own, as a share
/// of those. It counts for more the worse the face fits, since an exact face may well end where another touches it.
double run_on(const TestLimits& tests, const Region& face, const Ring& ring, double misfit) {
  if (ring.empty()) return 0;
  const CellSource& cells = tests.cells();
  const auto cap = static_cast<float>(square(kNearly) * misfit * tests.errors().total());
  const double fitting =
      (1 - cells.mean_square(face.model, sample_of(ring, kEnoughCells), cap) / cap) * pixels_of(ring);
  return fitting / face.pixels * std::pow(pixels_of(ring) / face.pixels, kNarrowness) * std::cbrt(misfit) *
         pliancy(face.model.kind, misfit);
}

}  // namespace

std::vector<Reason> screen(const TestLimits& tests, const Regions& faces) {
  const CellSource& cells = tests.cells();
  const double noise = tests.errors().total();
  const std::vector<Ring> rings = rings_round(cells, faces, tests.threads());
  std::vector<Reason> reasons(faces.size(), Reason::labelled);
  std::vector<double> run_ons(faces.size());
  std::vector<double> misfits(faces.size());
  double all_pixels = 0;
  for (const Mask usable : cells.facts.usable) all_pixels += count(usable);
  parallel_for(tests.threads(), static_cast<int>(faces.size()), [&](int k) {
    const Region& face = faces[k];
    const auto cap = static_cast<float>(square(kStray) * (noise + tests.stray(face)));
    const double mean_square = cells.mean_square(face.model, sample_of(face.members, kEnoughCells / 2), cap);
    const double relief = relief_of(cells, face);
    misfits[k] = std::max(1.0, mean_square / noise);
    run_ons[k] = is_main_face(face, relief, all_pixels) ? 0 : run_on(tests, face, rings[k], misfits[k]);
    if (is_hilly(tests, face, relief)) run_ons[k] = kNoLimit;
    if (run_ons[k] > kMostRunOn) reasons[k] = Reason::free_form;
    if (relief > kShapeless * face.radius()) reasons[k] = Reason::rough;
    if (is_mixed(cells, face)) reasons[k] = Reason::edge;
  });

  // A face that runs on into points that no surface explains is far more likely a patch of the same free form, and an
  // exact one that runs on into reported faces is a fillet or a chamfer.
  std::vector<Mask> explained(cells.size(), 0);
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if (reasons[k] != Reason::labelled) continue;
    for (const CellResidual& member : faces[k].members) explained[member.cell] |= member.mask;
  }
  for (std::size_t k = 0; k < faces.size(); ++k) {
    if ((reasons[k] != Reason::labelled && reasons[k] != Reason::free_form) || rings[k].empty()) continue;
    double unexplained = 0;
    for (const Piece& piece : rings[k]) unexplained += count(piece.mask & ~explained[piece.cell]);
    const double between_faces = std::min(1.0, kBetweenFaces * std::sqrt(misfits[k] * tests.errors().correlation()));
    const double factor = std::lerp(between_faces, kUnexplained, square(unexplained / pixels_of(rings[k])));
    reasons[k] = run_ons[k] * factor > kMostRunOn ? Reason::free_form : Reason::labelled;
  }
  return reasons;
}

}  // namespace rangeseg
