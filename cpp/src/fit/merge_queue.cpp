#include "rangeseg/merge_queue.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <tuple>

namespace rangeseg {
namespace {

constexpr auto kComesLater = [](const auto& a, const auto& b) {
  return std::tie(a.entry.uncertainty, a.entry.first, a.entry.second) >
         std::tie(b.entry.uncertainty, b.entry.first, b.entry.second);
};

}  // namespace

void MergeQueue::push(const Entry& entry) {
  if (std::isnan(entry.uncertainty) || entry.first < 0 || entry.second < 0) {
    throw std::invalid_argument("A queue entry needs an uncertainty that is a number, and items numbered from 0.");
  }
  heap_.push_back({entry, clock_});
  std::ranges::push_heap(heap_, kComesLater);
}

std::optional<MergeQueue::Entry> MergeQueue::pop() {
  while (!heap_.empty()) {
    std::ranges::pop_heap(heap_, kComesLater);
    const auto [entry, time] = heap_.back();
    heap_.pop_back();
    if (is_current(entry.first, time) && is_current(entry.second, time)) return entry;
  }
  return std::nullopt;
}

void MergeQueue::withdraw(int item) {
  if (item < 0) throw std::invalid_argument("Items are numbered from 0.");
  const auto index = static_cast<std::size_t>(item);
  if (index >= withdrawn_at_.size()) withdrawn_at_.resize(index + 1);
  withdrawn_at_[index] = ++clock_;
}

void MergeQueue::clear() {
  heap_.clear();
  withdrawn_at_.clear();
}

bool MergeQueue::is_current(int item, std::uint64_t time) const {
  return static_cast<std::size_t>(item) >= withdrawn_at_.size() || withdrawn_at_[item] <= time;
}

}  // namespace rangeseg
