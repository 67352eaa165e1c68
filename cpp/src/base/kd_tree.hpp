#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "base/numbers.hpp"

namespace rangeseg {

struct Neighbour {
  std::uint32_t index;
  double squared_distance;
};

/// The `Count` nearest of the points that it has been offered.
template <std::size_t Count>
class NearestSet {
 public:
  void offer(std::uint32_t index, double squared_distance) {
    if (!(squared_distance < reach_)) return;
    size_ = std::min(size_ + 1, Count);
    std::size_t place = size_ - 1;
    for (; place > 0 && found_[place - 1].squared_distance > squared_distance; --place)
      found_[place] = found_[place - 1];
    found_[place] = {index, squared_distance};
    if (size_ == Count) reach_ = found_.back().squared_distance;
  }

  /// The squared distance that a point must beat.
  [[nodiscard]] double reach() const { return reach_; }
  /// The nearest first.
  [[nodiscard]] std::span<const Neighbour> found() const { return {found_.data(), size_}; }

 private:
  std::array<Neighbour, Count> found_ = {};
  std::size_t size_ = 0;
  double reach_ = kInfinity;
};

/// Finds the nearest neighbours among finite points.
class KdTree {
 public:
  struct Node {
    Vector3 point;
    /// Among the points that were given.
    std::uint32_t index;
    int axis;
  };

  explicit KdTree(std::span<const Vector3> points) : nodes_(points.size()) {
    for (std::uint32_t i = 0; i < points.size(); ++i) nodes_[i] = {points[i], i, 0};
    split(nodes_);
  }

  /// In an order that keeps neighbours together, in which searches run fastest.
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }

  template <std::size_t Count>
  [[nodiscard]] NearestSet<Count> nearest(const Vector3& place) const {
    NearestSet<Count> set;
    search(nodes_, place, set);
    return set;
  }

 private:
  static constexpr std::size_t kLeaf = 12;

  /// The middle node of each range parts the rest along its axis.
  static void split(std::span<Node> nodes) {
    if (nodes.size() <= kLeaf) return;
    Eigen::AlignedBox3d box;
    for (const Node& node : nodes) box.extend(node.point);
    int axis = 0;
    box.sizes().maxCoeff(&axis);
    const std::size_t middle = nodes.size() / 2;
    std::ranges::nth_element(nodes, nodes.begin() + middle, {}, [axis](const Node& node) { return node.point[axis]; });
    nodes[middle].axis = axis;
    split(nodes.first(middle));
    split(nodes.subspan(middle + 1));
  }

  template <std::size_t Count>
  static void search(std::span<const Node> nodes, const Vector3& place, NearestSet<Count>& set) {
    if (nodes.size() <= kLeaf) {
      for (const Node& node : nodes) set.offer(node.index, (node.point - place).squaredNorm());
      return;
    }
    const std::size_t middle = nodes.size() / 2;
    const Node& node = nodes[middle];
    const double beyond = place[node.axis] - node.point[node.axis];
    search(beyond < 0 ? nodes.first(middle) : nodes.subspan(middle + 1), place, set);
    if (square(beyond) >= set.reach()) return;
    set.offer(node.index, (node.point - place).squaredNorm());
    search(beyond < 0 ? nodes.subspan(middle + 1) : nodes.first(middle), place, set);
  }

  std::vector<Node> nodes_;
};

}  // namespace rangeseg
