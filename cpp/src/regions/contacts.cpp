#include "regions/contacts.hpp"

#include <algorithm>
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

  explicit Holdings(int cells) : first_(cells, kNobody) { holdings_.reserve(2 * first_.size()); }

  void add(int region, const Piece& piece) {
    holdings_.push_back({region, piece.mask, std::exchange(first_[piece.cell], static_cast<int>(holdings_.size()))});
  }
  [[nodiscard]] bool is_free(int cell) const { return first_[cell] == kNobody; }
  template <class Visit>
  void each(int cell, const Visit& visit) const {
    for (int k = first_[cell]; k != kNobody; k = holdings_[k].next) visit(holdings_[k]);
  }

 private:
  std::vector<int> first_;
  std::vector<Holding> holdings_;
};

}  // namespace

std::vector<Contact> find_contacts(const CellSource& cells, const Regions& regions) {
  Holdings holdings(cells.size());
  for (int number = 0; number < std::ssize(regions); ++number) {
    for (const CellResidual& member : regions[number].members) holdings.add(number, member);
  }
  std::vector<Contact> contacts;
  // Each region looks only for those before it, so the largest need not look at all.
  std::vector<int> contact_with(regions.size(), kNobody);
  for (int number = 1; number < std::ssize(regions); ++number) {
    const auto first_own = static_cast<int>(contacts.size());
    for (const CellResidual& member : regions[number].members) {
      const std::span<const int> near = cells.neighbours(member.cell);
      for (std::size_t side = 0; side < near.size(); ++side) {
        const bool is_gap = holdings.is_free(near[side]) && cells.facts.usable[near[side]] != 0;
        const int cell = is_gap ? cells.neighbours(near[side])[side] : near[side];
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
