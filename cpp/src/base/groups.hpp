#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <span>
#include <vector>

namespace rangeseg {

/// Sets of the numbers below a size, each known by its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  [[nodiscard]] int find(int item) {
    while (parents_[item] != item) item = parents_[item] = parents_[parents_[item]];
    return item;
  }

  void unite(int a, int b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
  }

 private:
  std::vector<int> parents_;
};

/// A list of items for each key, all in one block of memory.
template <class Item = int>
class Groups {
 public:
  Groups() = default;

  /// each(add) must call add(key, item) for every item, and do the same when it is called again. Items keep their
  /// order.
  template <class Each>
  Groups(std::size_t keys, const Each& each) : starts_(keys + 2) {
    each([&](std::size_t key, const Item& /*item*/) { ++starts_[key + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    items_.resize(starts_.back());
    each([&](std::size_t key, const Item& item) { items_[starts_[key + 1]++] = item; });
    starts_.pop_back();
  }

  [[nodiscard]] int size() const { return static_cast<int>(starts_.size()) - 1; }
  [[nodiscard]] std::span<const Item> operator[](std::size_t key) const {
    return std::span(items_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
  }
  [[nodiscard]] std::span<Item> operator[](std::size_t key) {
    return std::span(items_).subspan(starts_[key], starts_[key + 1] - starts_[key]);
  }

  /// Starts the list of the next key, to which push() then adds.
  void open() { starts_.push_back(items_.size()); }
  void push(const Item& item) {
    items_.push_back(item);
    ++starts_.back();
  }

 private:
  std::vector<std::size_t> starts_ = {0};
  std::vector<Item> items_;
};

/// The places at which each key stands in `keys`. Negative keys are left out.
[[nodiscard]] inline Groups<> places_of(std::span<const int> keys, std::size_t count) {
  return {count, [&](const auto& add) {
            for (int k = 0; k < std::ssize(keys); ++k) {
              if (keys[k] >= 0) add(keys[k], k);
            }
          }};
}

/// Sorts the items, and keeps one of each.
template <class Item>
void make_distinct(std::vector<Item>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace rangeseg
