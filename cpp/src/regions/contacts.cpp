#include "regions/contacts.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "base/pages.hpp"
#include "base/threads.hpp"

namespace rangeseg {
namespace {

constexpr std::size_t kUsualLinks = 32;

/// The pieces that regions hold of each cell, as a list through `next`.
class Holdings {
 public:
  struct Holding {
    int region;
    Mask mask;
    int next;
  };

  Holdings(int cells, const Regions& regions) {
    refill(first_, cells, kNobody);
    refill(lowest_, cells, kFree);
    std::size_t pieces = 0;
    for (const Region& region : regions) pieces += region.members.size();
    make_room(holdings_, pieces);
    int next = 0;
    for (int number = 0; number < std::ssize(regions); ++number) {
      for (const Piece& piece : regions[number].members) {
        holdings_[next] = {number, piece.mask, first_[piece.cell]};
        first_[piece.cell] = next++;
        lowest_[piece.cell] = std::min(lowest_[piece.cell], number);
      }
    }
  }

  [[nodiscard]] bool is_free(int cell) const { return lowest_[cell] == kFree; }
  [[nodiscard]] bool has_one_before(int cell, int region) const { return lowest_[cell] < region; }
  template <class Visit>
  void each(int cell, const Visit& visit) const {
    for (int k = first_[cell]; k != kNobody; k = holdings_[k].next) visit(holdings_[k]);
  }

 private:
  static constexpr int kFree = std::numeric_limits<int>::max();

  std::vector<int> first_;
  std::vector<int> lowest_;
  std::vector<Holding> holdings_;
};

/// Those of a region with the regions before it, in their order.
std::vector<Contact> contacts_of(const CellSource& cells, const Holdings& holdings, const Region& region, int number) {
  // Few cells have such a neighbour, and those at random. So they are first sifted with no branch.
  constexpr std::size_t kAtATime = 256;
  std::array<Link, kAtATime> sighted;
  const std::size_t step = kAtATime / cells.facts.degree;
  std::vector<Contact> contacts;
  Contact* last = nullptr;
  for (std::size_t first = 0; first < region.members.size(); first += step) {
    std::size_t size = 0;
    for (const Piece& piece : std::span(region.members).subspan(first, std::min(step, region.members.size() - first))) {
      const std::span<const int> near = cells.neighbours(piece.cell);
      int sides_seen = 0;
      for (const int cell : near)
        sides_seen |=
            static_cast<int>(holdings.is_free(cell)) | static_cast<int>(holdings.has_one_before(cell, number));
      for (std::size_t side = 0; sides_seen != 0 && side < near.size(); ++side) {
        const std::array<int, 2> choices = {near[side], cells.neighbours(near[side])[side]};
        const int cell = choices[static_cast<int>(holdings.is_free(near[side]))];
        sighted[size] = {{cell, 0}, piece};
        size += static_cast<int>(holdings.has_one_before(cell, number));
      }
    }
    for (const Link& sight : std::span(sighted).first(size)) {
      holdings.each(sight.first.cell, [&](const Holdings::Holding& other) {
        if (other.region >= number) return;
        if (last == nullptr || last->first != other.region) {
          auto place = std::ranges::lower_bound(contacts, other.region, {}, &Contact::first);
          if (place == contacts.end() || place->first != other.region) {
            place = contacts.insert(place, {other.region, number, {}});
            place->links.reserve(kUsualLinks);
          }
          last = &*place;
        }
        Link& link = last->links.emplace_back(sight);
        link.first.mask = other.mask;
      });
    }
  }
  return contacts;
}

}  // namespace

std::vector<Contact> find_contacts(const CellSource& cells, const Regions& regions, int threads) {
  const Holdings holdings(cells.size(), regions);
  // Each region looks only for those before it, so the largest need not look at all.
  std::vector<Contact> contacts = parallel_collect<Contact>(
      threads, std::max(0, static_cast<int>(regions.size()) - 1), 1,
      [&](int k, std::vector<Contact>& found) { found = contacts_of(cells, holdings, regions[k + 1], k + 1); });
  std::ranges::stable_sort(contacts, {}, &Contact::first);
  return contacts;
}

}  // namespace rangeseg
