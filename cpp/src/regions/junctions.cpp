#include "regions/junctions.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/threads.hpp"
#include "regions/kinds.hpp"

namespace rangeseg {
namespace {

/// Surfaces that touch without crossing part where their normals agree. The difference of the two is a quadratic, so
/// the bottom of its trough is a plane. `band` is the gap up to which both fit the pixels.
std::optional<Divide> tangent_divide(const Region& first, const Region& second, const Meeting& here, double band) {
  constexpr double kAligned = 0.25;  // Radians.
  constexpr double kTouching = 0.6;  // Of the band.
  if (first.model.kind == Kind::plane && second.model.kind == Kind::plane) return std::nullopt;
  const auto parting = [](const Meeting& meeting) {
    return Model{.kind = Kind::quadric, .frame = meeting.a.frame, .form = meeting.a.form - meeting.b.form}.bending();
  };
  const Model::Bending rough = parting(here);
  const Vector3 way = here.a.normal().cross(rough.ruling);
  const double reach = -way.dot(here.opening()) / rough.most;
  if (!(std::abs(rough.most) * square(reach) / 2 < 2 * band)) return std::nullopt;

  const Meeting there(first.model, second.model, here.a.point + reach * way);
  if (std::abs(there.gap()) > kTouching * band || there.opening().norm() > kAligned) return std::nullopt;
  const Model::Bending bending = parting(there);
  const Vector3 across = there.a.normal().cross(bending.ruling);
  Vector3 normal = (there.a.form - there.b.form) * across;
  const Vector3 point = there.a.point - across * across.dot(there.opening()) / bending.most;
  if (normal.dot(first.fitter.centroid() - second.fitter.centroid()) < 0) normal = -normal;
  if (!(normal.dot(first.fitter.centroid() - point) > 0 && normal.dot(second.fitter.centroid() - point) < 0))
    return std::nullopt;
  return Divide{.rule = Divide::Rule::plane, .normal = normal, .point = point};
}

std::optional<Junction> junction_of(const TestLimits& tests, const Contact& contact,
                                    const std::vector<Region>& regions) {
  // In cells: how far from the contact two surfaces may cross, and over how much both must fit for whole cells to move.
  constexpr double kFurthestCrease = 4;
  constexpr double kWide = 0.7;
  const Region& first = regions[contact.first];
  const Region& second = regions[contact.second];
  if (first.members.empty() || second.members.empty()) return std::nullopt;
  const Meeting here(tests, first.model, second.model, contact.cell);
  const double band = tests.limits(first).pixel * here.sigma;
  const double cell_width = here.cell_width;
  const double opening = here.opening().norm();
  if (std::abs(here.gap()) > 2 * band + 2 * opening * cell_width) return std::nullopt;

  if (opening < 1) {
    if (const auto divide = tangent_divide(first, second, here, band))
      return Junction{contact.first, contact.second, *divide, true};
  }
  if (std::abs(here.gap()) > kFurthestCrease * opening * cell_width) return std::nullopt;
  // The smaller region lies wholly to one side of the other's surface.
  const bool convex = (first.pixels < second.pixels ? second.model.value(first.model.point)
                                                    : first.model.value(second.model.point)) < 0;
  return Junction{contact.first,
                  contact.second,
                  {convex ? Divide::Rule::ridge : Divide::Rule::valley},
                  band > kWide * opening * cell_width};
}

/// Moves to region `taker` the cells of `giver` that lie on its side and fit it, starting from where the two touch.
bool take_over(const TestLimits& tests, const Junction& junction, bool first_takes, CellOwners& owners,
               std::vector<Region>& regions) {
  const Grid& grid = tests.grid();
  constexpr float kSlack = 1.5;  // The taker was fitted without these cells.
  const int taker = first_takes ? junction.first : junction.second;
  const int giver = first_takes ? junction.second : junction.first;
  const Probe first(regions[junction.first].model, grid);
  const Probe second(regions[junction.second].model, grid);
  const Limits limits = tests.limits(regions[taker]);
  const int smaller = regions[taker].members.size() < regions[giver].members.size() ? taker : giver;
  std::vector<int> waiting;
  ++owners.visits;
  const auto consider = [&](int cell) {
    if (owners.owner[cell] != giver || owners.visit[cell] == owners.visits) return;
    owners.visit[cell] = owners.visits;
    waiting.push_back(cell);
  };
  for (const CellResidual& member : regions[smaller].members) {
    for (const int next : grid.neighbours(member.cell)) {
      if (owners.owner[next] == taker + giver - smaller) consider(smaller == giver ? member.cell : next);
    }
  }
  bool moved = false;
  while (!waiting.empty()) {
    CellResidual member = {{waiting.back(), owners.open[waiting.back()]}};
    waiting.pop_back();
    const Mask firsts = first_side(grid, first, second, junction.divide, member.cell);
    if (2 * count(member.mask & (first_takes ? firsts : ~firsts)) <= count(member.mask)) continue;
    measure(tests.cells(), first_takes ? first : second, {&member, 1}, limits.scatter);
    if (!limits.admit(member, kSlack)) continue;
    owners.owner[member.cell] = taker;
    regions[taker].members.push_back(member);
    for (const int cell : grid.neighbours(member.cell)) consider(cell);
    moved = true;
  }
  return moved;
}

}  // namespace

Meeting::Meeting(const Model& first, const Model& second, const Vector3& point)
    : a(first.held_near(point).value_or(first)), b(second.held_near(point).value_or(second)) {}

Meeting::Meeting(const TestLimits& tests, const Model& first, const Model& second, int cell)
    : Meeting(first, second, tests.grid().point({cell, tests.grid().valid[cell]})) {
  const Grid& grid = tests.grid();
  const Vector3 way = toward(grid.sensor(), a.point);
  sigma = std::sqrt(tests.cells().variance[cell]) * grid.range(a.point) *
          std::max(std::abs(way.dot(a.normal())), way.norm() / 2);
  cell_width = kCellSide * grid.footprint(a.point);
}

std::vector<Contact> find_contacts(const Grid& grid, const CellOwners& owners) {
  std::vector<Contact> all;
  const std::vector<int>& owner = owners.owner;
  const int stride = grid.lattice().stride();
  for (int cell = stride; cell + stride < std::ssize(owner); ++cell) {
    const int number = owner[cell];
    if (number == kNobody || (owner[cell + 1] == number && owner[cell + stride] == number)) continue;
    const std::array<int, 4> near = grid.neighbours(cell);
    for (const int side : {1, 3}) {
      int other = owner[near[side]];
      if (other == kNobody && grid.valid[near[side]] != 0) other = owner[grid.neighbours(near[side])[side]];
      if (other != kNobody && other != number) all.push_back({std::min(number, other), std::max(number, other), cell});
    }
  }
  std::ranges::stable_sort(all, {},
                           [](const Contact& contact) { return std::int64_t{contact.first} << 32 | contact.second; });
  std::vector<Contact> contacts;
  for (auto begin = all.begin(); begin != all.end();) {
    const auto end = std::find_if(
        begin, all.end(), [&](const Contact& c) { return c.first != begin->first || c.second != begin->second; });
    contacts.push_back(begin[(end - begin) / 2]);
    contacts.back().length = static_cast<int>(end - begin);
    begin = end;
  }
  return contacts;
}

std::vector<Junction> find_junctions(const TestLimits& tests, std::span<const Contact> contacts,
                                     const std::vector<Region>& regions) {
  constexpr int kContactsPerTask = 16;
  std::vector<std::optional<Junction>> found(contacts.size());
  parallel_chunks(tests.threads(), static_cast<int>(contacts.size()), kContactsPerTask, [&](int begin, int end) {
    for (int k = begin; k < end; ++k) found[k] = junction_of(tests, contacts[k], regions);
  });
  std::vector<Junction> junctions;
  for (const std::optional<Junction>& junction : found) {
    if (junction) junctions.push_back(*junction);
  }
  return junctions;
}

bool straighten(const TestLimits& tests, std::span<const Junction> junctions, CellOwners& owners,
                std::vector<Region>& regions) {
  std::vector<bool> changed(regions.size(), false);
  for (const Junction& junction : junctions) {
    if (!junction.is_wide) continue;
    for (const bool first_takes : {true, false}) {
      if (!take_over(tests, junction, first_takes, owners, regions)) continue;
      const int giver = first_takes ? junction.second : junction.first;
      owners.keep_own(regions[giver], giver);
      changed[junction.first] = changed[junction.second] = true;
    }
  }
  parallel_for(tests.threads(), static_cast<int>(regions.size()), [&](int number) {
    Region& region = regions[number];
    if (!changed[number] || region.members.empty()) return;
    region.recount(tests.cells());
    if (!region.is_settled()) return reconsider(tests, region, owners.owner);
    region.model = refit(tests, region).value_or(region.model);
  });
  return std::ranges::count(changed, true) > 0;
}

}  // namespace rangeseg
