#include "sources/image/labels/components.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/threads.hpp"

namespace rangeseg {
namespace {

/// Connected pixels of one region: a part of one cell, or whole cells that follow one another in a row.
struct Shard : Piece {
  Shard(int own_cell, Mask part, Mask fits, int own_region, int own_group)
      : Piece{own_cell, part}, fitting(fits), region(own_region), group(own_group) {}

  Mask fitting;
  int region;
  int group;
  int cells = 1;
};

/// The numbers of a cell's shards.
struct ShardRange {
  int begin = 0;
  int end = 0;
};

class Components {
 public:
  /// Of one zone. Where holes are the rule, the grid is `porous`, and they cut no face apart.
  Components(const Grid& grid, const Claims& claims, bool porous)
      : grid_(&grid),
        porous_(porous),
        base_(claims.first - kReach * grid.lattice().stride()),
        ranges_(claims.end - base_) {
    shards.reserve(2 * claims.shared.size() + kCellSide * static_cast<std::size_t>(grid.lattice().stride()));
    for (int cell = claims.first; cell < claims.end; ++cell) {
      ShardRange& own = ranges_[cell - base_];
      own.begin = static_cast<int>(shards.size());
      claims.each_claim(cell, [&](const Claim& claim) {
        if (claim.won == kWholeCell && extend(cell, claim.region)) {
          --own.begin;
          return;
        }
        for (Mask left = claim.won; left != 0;) {
          const Mask part = porous_ ? left : first_part(left);
          add(cell, part, claim);
          left &= ~part;
        }
      });
      own.end = static_cast<int>(shards.size());
    }
  }

  /// Makes room for the whole grid.
  void reserve(std::size_t all_shards) {
    shards.reserve(all_shards);
    ranges_.reserve(grid_->lattice().size() - base_);
  }

  /// Takes in the zone below.
  void append(const Components& below) {
    const auto first_shard = static_cast<int>(shards.size());
    const auto first_group = static_cast<int>(parent.size());
    const int rows_above = kReach * grid_->lattice().stride();
    const auto extend_by = [](auto& own, const auto& others, const auto& renumbered) {
      const auto size = std::ssize(own);
      own.insert(own.end(), others.begin(), others.end());
      std::for_each(own.begin() + size, own.end(), renumbered);
    };
    const auto renumber_pair = [=](std::pair<int, int>& pair) {
      pair = {pair.first + first_shard, pair.second + first_shard};
    };
    extend_by(ranges_, std::span(below.ranges_).subspan(rows_above),
              [=](ShardRange& range) { range = {range.begin + first_shard, range.end + first_shard}; });
    extend_by(shards, below.shards, [=](Shard& shard) { shard.group += first_group; });
    extend_by(parent, below.parent, [=](int& group) { group += first_group; });
    extend_by(touching_, below.touching_, renumber_pair);
    extend_by(bridges_, below.bridges_, renumber_pair);
    pixels.insert(pixels.end(), below.pixels.begin(), below.pixels.end());
    for (int k = first_shard; k < std::ssize(shards) && shards[k].cell < below.base_ + 2 * rows_above; ++k) {
      shards[k].group = find(shards[k].group);
      for (int cell = shards[k].cell; cell < shards[k].cell + shards[k].cells; ++cell) meet_above(shards[k], k, cell);
    }
  }

  /// Of the whole grid, if it is a full turn.
  void close_seams() {
    for (int row = 0; grid_->wraps[0] && row < grid_->rows; ++row)
      stitch(grid_->piece_at(row, 0), grid_->piece_at(row, grid_->columns - 1));
    for (int column = 0; grid_->wraps[1] && column < grid_->columns; ++column)
      stitch(grid_->piece_at(0, column), grid_->piece_at(grid_->rows - 1, column));
  }

  int find(int group) {
    while (parent[group] != group) group = parent[group] = parent[parent[group]];
    return group;
  }

  /// Joins the groups of `least` pixels or more that a dropout has cut apart at a neck.
  void mend_necks(double least) {
    for (const auto& [a, b] : bridges_) {
      int root = find(shards[a].group);
      const int other = find(shards[b].group);
      if (std::min(pixels[root], pixels[other]) >= least) unite(root, other);
    }
  }

  /// Hands each shard of a group under `least` pixels to a larger group that it touches and that fits it.
  void absorb_specks(double least) {
    for (bool moved = true; moved;) {
      moved = false;
      for (const auto& [a, b] : touching_) {
        const bool a_is_speck = pixels[find(shards[a].group)] < least;
        if (a_is_speck == (pixels[find(shards[b].group)] < least)) continue;
        Shard& speck = shards[a_is_speck ? a : b];
        const Shard& host = shards[a_is_speck ? b : a];
        const Mask fitting = speck.mask & host.fitting;
        const Mask taken = porous_ ? fitting : flooded(dilated(host.mask) & fitting, fitting);
        if (taken == 0) continue;
        speck.mask = taken;
        speck.fitting = host.fitting;
        speck.group = host.group;
        speck.region = host.region;
        pixels[find(host.group)] += count(speck.mask);
        moved = true;
      }
    }
  }

  std::vector<Shard> shards;
  std::vector<int> parent;
  /// For each root group.
  std::vector<int> pixels;

 private:
  /// Among holes a face reaches across a cell that is empty, and so this many cells back.
  static constexpr int kReach = 2;

  [[nodiscard]] const ShardRange& range(int cell) const { return ranges_[cell - base_]; }

  /// The quick way for most cells: a whole one that follows another of its region lengthens that one's shard.
  bool extend(int cell, int region) {
    if (shards.empty()) return false;
    Shard& run = shards.back();
    if (run.region != region || run.mask != kWholeCell || run.cell + run.cells != cell) return false;
    ++run.cells;
    pixels[run.group] += kCellPixels;
    const int above = cell - grid_->lattice().stride();
    if (porous_ || range(above).begin != range(above - 1).begin || range(above).end != range(above - 1).end)
      meet_above(run, static_cast<int>(shards.size()) - 1, cell);
    return true;
  }

  /// Joins a shard, whose number is `self`, to those of a range that it touches and that are of its
  /// region.
  template <class Touches>
  void meet(Shard& shard, int self, ShardRange others, const Touches& touches) {
    for (int k = others.begin; k < others.end; ++k) {
      const Shard& other = shards[k];
      if (other.region != shard.region) {
        const bool may_swap = ((other.fitting & shard.mask) | (shard.fitting & other.mask)) != 0;
        if (other.cell == shard.cell && may_swap && (porous_ || touches(other.mask, shard.mask)))
          touching_.emplace_back(k, self);
      } else if (porous_ || touches(other.mask, shard.mask)) {
        const int group = find(other.group);
        if (shard.group == kNobody) shard.group = group;
        unite(shard.group, group);
      } else if ((grid_->valid[other.cell] & grid_->valid[shard.cell]) != kWholeCell &&
                 touches(with_holes(other), with_holes(shard))) {
        bridges_.emplace_back(k, self);
      }
    }
  }

  [[nodiscard]] int before(int cell, int step) const {
    return cell - (porous_ && grid_->valid[cell - step] == 0 ? kReach : 1) * step;
  }

  void meet_above(Shard& shard, int self, int cell) {
    const int above = before(cell, grid_->lattice().stride());
    meet(shard, self, range(above), [](Mask up, Mask own) { return (up >> 12 & own) != 0; });
  }

  void add(int cell, Mask part, const Claim& claim) {
    Shard shard(cell, part, claim.fitting, claim.region, kNobody);
    const auto self = static_cast<int>(shards.size());
    const int left = before(cell, 1);
    meet(shard, self, range(left), [](Mask beside, Mask own) { return ((beside & kRightEdge) >> 3 & own) != 0; });
    meet_above(shard, self, cell);
    meet(shard, self, {range(cell).begin, self}, [](Mask beside, Mask own) { return (dilated(beside) & own) != 0; });
    if (shard.group == kNobody) {
      shard.group = static_cast<int>(parent.size());
      parent.push_back(shard.group);
      pixels.push_back(0);
    }
    pixels[shard.group] += count(shard.mask);
    shards.emplace_back(shard.cell, part, claim.fitting, claim.region, shard.group);
  }

  [[nodiscard]] Mask with_holes(const Shard& shard) const {
    return shard.mask | (dilated(shard.mask) & ~grid_->valid[shard.cell]);
  }

  /// Joins the groups of two pixels across the seam, if they are of one region.
  void stitch(const Piece& a, const Piece& b) {
    for (int i = range(a.cell).begin; i < range(a.cell).end; ++i) {
      for (int j = range(b.cell).begin; j < range(b.cell).end; ++j) {
        const bool touch = porous_ || ((shards[i].mask & a.mask) != 0 && (shards[j].mask & b.mask) != 0);
        if (!touch || shards[i].region != shards[j].region) continue;
        int root = find(shards[i].group);
        unite(root, find(shards[j].group));
      }
    }
  }

  void unite(int& root, int other) {
    if (root == other) return;
    if (other < root) std::swap(root, other);
    parent[other] = root;
    pixels[root] += pixels[other];
  }

  const Grid* grid_;
  bool porous_;
  /// The cell at which `ranges_` starts, some rows above the zone.
  int base_;
  std::vector<ShardRange> ranges_;
  std::vector<std::pair<int, int>> touching_;
  /// Shards of one region that only a dropout parts.
  std::vector<std::pair<int, int>> bridges_;
};

}  // namespace

std::vector<Face> find_faces(const Grid& grid, std::span<const Claims> zones, double min_pixels, int threads) {
  const auto partial = std::ranges::count_if(grid.valid, [](Mask mask) { return mask != 0 && mask != kWholeCell; });
  const bool porous = partial > std::ranges::count(grid.valid, kWholeCell);
  std::vector<std::unique_ptr<Components>> parts(zones.size());
  parallel_for(threads, static_cast<int>(zones.size()),
               [&](int k) { parts[k] = std::make_unique<Components>(grid, zones[k], porous); });
  Components& components = *parts[0];
  std::size_t shards = 0;
  for (const auto& part : parts) shards += part->shards.size();
  components.reserve(shards);
  for (const auto& part : std::span(parts).subspan(1)) components.append(*part);
  components.close_seams();
  components.mend_necks(kCellSide);
  components.absorb_specks(min_pixels);
  std::vector<Face> faces;
  std::vector<int> face_of(components.parent.size(), kNobody);
  std::vector<std::size_t> sizes(components.parent.size(), 0);
  for (const Shard& shard : components.shards) sizes[shard.group] += shard.cells;
  for (int group = 0; group < std::ssize(face_of); ++group) {
    if (const int root = components.find(group); root != group) sizes[root] += sizes[group];
  }
  for (const Shard& shard : components.shards) {
    int& number = face_of[shard.group];
    if (number == kNobody) {
      const int root = components.find(shard.group);
      if (components.pixels[root] < min_pixels) continue;
      if (face_of[root] == kNobody) {
        face_of[root] = static_cast<int>(faces.size());
        faces.push_back({shard.region, components.pixels[root], {}});
        faces.back().members.reserve(sizes[root]);
      }
      number = face_of[root];
    }
    std::vector<CellResidual>& members = faces[number].members;
    if (members.empty() || members.back().cell != shard.cell) members.emplace_back().cell = shard.cell;
    members.back().mask |= shard.mask;
    for (int k = 1; k < shard.cells; ++k) static_cast<Piece&>(members.emplace_back()) = {shard.cell + k, kWholeCell};
  }
  return faces;
}

}  // namespace rangeseg
