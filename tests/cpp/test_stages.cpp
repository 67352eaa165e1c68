// Each stage of the segmenter by itself, against the true faces of a height map.

#include <algorithm>
#include <vector>

#include "faces/estimate.hpp"
#include "faces/screening.hpp"
#include "ramp.hpp"
#include "regions/contacts.hpp"
#include "regions/growth.hpp"
#include "regions/kind_choice.hpp"
#include "regions/merging.hpp"
#include "segment/faces_of_image.hpp"
#include "sources/image/seeds.hpp"

namespace rangeseg::testing {
namespace {

struct Staged {
  /// The pixels for which is_in(row, column, true face) holds, as a region of the kind that suits them.
  template <class IsIn>
  [[nodiscard]] Region region(const IsIn& is_in) const {
    std::vector<Mask> masks(cells.size(), 0);
    for (int pixel = 0; pixel < Ramp::kRows * Ramp::kColumns; ++pixel) {
      const auto [row, column] = std::div(pixel, Ramp::kColumns);
      const Piece piece = cells.grid().piece_at(row, column);
      if (is_in(row, column, ramp.faces[pixel])) masks[piece.cell] |= piece.mask;
    }
    std::vector<CellResidual> members;
    for (int cell = 0; cell < cells.size(); ++cell) {
      if (masks[cell] != 0) members.push_back({{cell, masks[cell]}});
    }
    Region made(cells, members);
    made.model = present(made.fitter.fit(Kind::plane));
    reconsider(tests, made);
    return made;
  }

  [[nodiscard]] Region face(int number) const {
    return region([&](int /*row*/, int /*column*/, int own) { return own == number; });
  }

  /// The share of a region's pixels that the true face which has most of them has, and their share of that face.
  [[nodiscard]] std::pair<double, double> overlap(const Region& found) const {
    std::vector<Mask> masks(cells.size(), 0);
    for (const Piece& piece : found.members) masks[piece.cell] = piece.mask;
    std::pair<double, double> best;
    for (int number = 0; number < 4; ++number) {
      const Region truth = face(number);
      double shared = 0;
      for (const Piece& piece : truth.members) shared += count(piece.mask & masks[piece.cell]);
      best = std::max(best, {shared / pixels_of(found.members), shared / pixels_of(truth.members)});
    }
    return best;
  }

  Ramp ramp;
  Image image = ramp.image();
  Options options = {.threads = 2};
  Reader reader{image, {}};
  Sampler sampler;
  ImageCells cells{sampler.sample(reader, options)};
  Thresholds thresholds{options.significance};
  TestLimits tests{cells, thresholds, options};
};

TEST_CASE("the first part of every mask is what a flood from its first pixel reaches") {
  int wrong = 0;
  for (unsigned mask = 1; mask <= kWholeCell; ++mask) wrong += first_part(mask) == flooded(mask & -mask, mask) ? 0 : 1;
  CHECK(wrong == 0);
}

TEST_CASE_FIXTURE(Staged, "the noise is measured as white and of its true size") {
  const NoiseModel noise = cells.samples().noise.report(cells.grid(), tests.errors());
  CHECK_NEAR(noise.sigma / Ramp::kNoise, 1, 0.1);
  CHECK_NEAR(noise.correlation, 1, 0.2);
}

TEST_CASE_FIXTURE(Staged, "each true face is given its kind") {
  for (const int number : {0, 1, 2}) CHECK(face(number).model.kind == Kind::plane);
  CHECK(face(3).model.kind == Kind::sphere);
  KindSet barred;
  barred.add(Kind::sphere);
  CHECK(present(choose_kind(tests, face(3), barred)).kind != Kind::sphere);
}

TEST_CASE_FIXTURE(Staged, "growth gives each face most of its cells, and no cell twice") {
  const Regions regions = grow_regions(tests, cells.facts.usable, cell_seeds(cells.samples()));
  REQUIRE(regions.size() == 4);
  std::vector<int> holders(cells.size(), 0);
  for (const Region& found : regions) {
    CHECK(overlap(found).first > 0.99);
    CHECK(overlap(found).second > 0.7);
    for (const Piece& piece : found.members) ++holders[piece.cell];
  }
  CHECK(std::ranges::max(holders) == 1);
}

TEST_CASE_FIXTURE(Staged, "faces are in contact with those beside them and no others") {
  std::vector<std::pair<int, int>> pairs;
  for (const Contact& contact : find_contacts(cells, {face(0), face(1), face(2), face(3)}, 2))
    pairs.emplace_back(contact.first, contact.second);
  CHECK(pairs == std::vector<std::pair<int, int>>{{0, 1}, {1, 2}, {2, 3}});
}

TEST_CASE_FIXTURE(Staged, "merging joins the halves of each face, and keeps creases") {
  Regions halves;
  for (int number = 0; number < 8; ++number)
    halves.push_back(region([&](int row, int /*column*/, int own) { return 2 * own + (row < 40 ? 0 : 1) == number; }));
  const Regions whole = merge_regions(tests, halves);
  CHECK(whole.size() == 4);
  for (const Region& found : whole) CHECK(overlap(found) == std::pair(1.0, 1.0));
}

TEST_CASE_FIXTURE(Staged, "labelling draws the borders to the pixel") {
  const Regions faces = settle_faces(tests, cells, find_dominant_regions(tests, cells));
  CHECK(faces.size() == 4);
  for (const Region& found : faces) CHECK(std::min(overlap(found).first, overlap(found).second) > 0.99);
}

TEST_CASE_FIXTURE(Staged, "screening keeps whole faces, and drops a patch that could as well run on") {
  const Region patch = region([](int row, int column, int /*own*/) { return row / 12 == 3 && column / 12 == 1; });
  CHECK(screen(tests, {face(1), face(3), patch}) == std::vector{Reason::labelled, Reason::labelled, Reason::free_form});
}

TEST_CASE_FIXTURE(Staged, "the final fit has the true radius within its deviation") {
  const auto ball = std::get<Sphere>(present(estimate_surface(tests, face(3))).shape);
  const double deviation = std::sqrt(ball.covariance.back());
  CHECK_NEAR(ball.radius, Ramp::kRadius, 4 * deviation);
  CHECK(deviation < Ramp::kNoise / 2);
}

}  // namespace
}  // namespace rangeseg::testing
