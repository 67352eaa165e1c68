#include "regions/contacts.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace rangeseg {
namespace {

/// The pieces that regions hold of each cell, as a list through `next`.
class Holdings {
 public:
  struct Holding {
    int region;
    Mask mask;
    int next;
  };

  Holdings(int cells, const Regions& regions) : first_(cells, kNobody), lowest_(cells, kFree) {
    std::size_t pieces = 0;
    for (const Region& region : regions) pieces += region.members.size();
    holdings_.resize(pieces);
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

}  // namespace

std::vector<Contact> find_contacts(const CellSource& cells, const Regions& regions) {
  const Holdings holdings(cells.size(), regions);
  std::vector<Contact> contacts;
  // Each region looks only for those before it, so the largest need not look at all.
  std::vector<int> contact_with(regions.size(), kNobody);
  for (int number = 1; number < std::ssize(regions); ++number) {
    const auto first_own = static_cast<int>(contacts.size());
    for (const CellResidual& member : regions[number].members) {
      const std::span<const int> near = cells.neighbours(member.cell);
      for (std::size_t side = 0; side < near.size(); ++side) {
        const int cell = holdings.is_free(near[side]) ? cells.neighbours(near[side])[side] : near[side];
        if (!holdings.has_one_before(cell, number)) continue;
        holdings.each(cell, [&](const Holdings::Holding& other) {
          if (other.region >= number) return;
          int& contact = contact_with[other.region];
          if (contact < first_own) {
            contact = static_cast<int>(contacts.size());
            contacts.push_back({other.region, number, {}});
          }
          contacts[contact].links.push_back({{cell, other.mask}, member});
        });
      }
    }
  }
  std::ranges::sort(contacts, {}, [](const Contact& contact) { return std::pair(contact.first, contact.second); });
  return contacts;
}

}  // namespace rangeseg
