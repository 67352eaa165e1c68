#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace rangeseg {

/// Hands out seeds and merges, the least uncertain first (Wang et al. 2002, Section 3.2.1).
///
/// An entry names two items by numbers from 0, or one item twice. Equal uncertainties go by item number, so the order
/// never depends on the order of pushing.
class MergeQueue {
 public:
  struct Entry {
    double uncertainty;
    int first;
    int second;
  };

  void push(const Entry& entry);
  [[nodiscard]] std::optional<Entry> pop();
  /// Drops every entry so far that names an item, as when a merge has changed it.
  void withdraw(int item);
  void clear();

 private:
  struct Stamped {
    Entry entry;
    std::uint64_t time;
  };

  [[nodiscard]] bool is_current(int item, std::uint64_t time) const;

  std::vector<Stamped> heap_;
  std::vector<std::uint64_t> withdrawn_at_;
  std::uint64_t clock_ = 0;
};

}  // namespace rangeseg
