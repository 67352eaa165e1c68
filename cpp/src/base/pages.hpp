#pragma once

#include <cstddef>
#include <vector>

namespace rangeseg {

/// Asks for fresh memory to come in large pages, if there is much of it. Faults on small ones, and looking them up, are
/// a third of the time for a large image.
void prefer_large_pages(void* memory, std::size_t bytes);

/// As values.resize(size, value), except that what it held may be lost.
template <class T>
void make_room(std::vector<T>& values, std::size_t size, const T& value = {}) {
  if (size > values.capacity()) {
    values.clear();
    values.reserve(size);
    prefer_large_pages(values.data(), size * sizeof(T));
  }
  values.resize(size, value);
}

/// As values.assign(size, value).
template <class T>
void refill(std::vector<T>& values, std::size_t size, const T& value) {
  values.clear();
  make_room(values, size, value);
}

}  // namespace rangeseg
