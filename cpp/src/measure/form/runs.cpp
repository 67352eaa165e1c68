#include "measure/form/runs.hpp"

namespace rangeseg {

std::size_t pixel_count(std::span<const Run> runs) {
  std::size_t count = 0;
  for (const Run& run : runs) count += run.end - run.begin;
  return count;
}

Eigen::AlignedBox2i box_of(std::span<const Run> runs) {
  Eigen::AlignedBox2i box;
  for (const Run& run : runs)
    box.extend(Eigen::Vector2i(run.row, run.begin)).extend(Eigen::Vector2i(run.row, run.end - 1));
  return box;
}

DisjointSets connect(std::span<const Run> runs, bool diagonal) {
  const int reach = diagonal ? 1 : 0;
  DisjointSets sets(runs.size());
  int above = 0;
  for (int k = 0; k < std::ssize(runs); ++k) {
    const Run& run = runs[k];
    while (runs[above].row < run.row - 1 || (runs[above].row < run.row && runs[above].end + reach <= run.begin))
      ++above;
    for (int other = above; runs[other].row < run.row && runs[other].begin < run.end + reach; ++other)
      sets.unite(k, other);
  }
  return sets;
}

Groups<Run> pieces_of(std::span<const Run> runs, DisjointSets sets) {
  std::vector<int> numbers(runs.size());
  int count = 0;
  for (int k = 0; k < std::ssize(runs); ++k) numbers[k] = sets.find(k) == k ? count++ : numbers[sets.find(k)];
  return {static_cast<std::size_t>(count), [&](const auto& add) {
            for (std::size_t k = 0; k < runs.size(); ++k) add(numbers[k], runs[k]);
          }};
}

}  // namespace rangeseg
