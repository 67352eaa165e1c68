#include "sources/image/labels/components.hpp"

#include <algorithm>
#include <utility>

namespace rangeseg {
namespace {

/// Connected pixels of one cell and one region.
struct Shard : Piece {
  Mask fitting;
  int region;
  int group;
};

class Components {
 public:
  Components(const Grid& grid, const Claims& claims) : grid_(grid) {
    const Lattice& lattice = grid_.lattice();
    // Where holes are the rule, as in a sparse cloud put on a grid, they must not cut faces apart.
    const auto partial = std::ranges::count_if(grid_.valid, [](Mask mask) { return mask != 0 && mask != kWholeCell; });
    porous_ = partial > std::ranges::count(grid_.valid, kWholeCell);
    shards.reserve(lattice.size() * 3 / 2);
    first_.resize(lattice.size() + 1);
    for (int cell = 0; cell < lattice.size(); ++cell) {
      first_[cell] = static_cast<int>(shards.size());
      claims.each_claim(cell, [&](const Claim& claim) {
        if (claim.won == kWholeCell && extend(cell, claim.region)) return;
        if (claim.won == kWholeCell || porous_) return add({{cell, claim.won}, claim.fitting, claim.region, kNobody});
        for (Mask left = claim.won; left != 0;) {
          const Mask part = flooded(left & -left, left);
          add({{cell, part}, claim.fitting, claim.region, kNobody});
          left &= ~part;
        }
      });
    }
    first_.back() = static_cast<int>(shards.size());
    for (int row = 0; grid_.wraps[0] && row < grid_.rows; ++row)
      stitch(grid_.piece_at(row, 0), grid_.piece_at(row, grid_.columns - 1));
    for (int column = 0; grid_.wraps[1] && column < grid_.columns; ++column) {
      stitch(grid_.piece_at(0, column), grid_.piece_at(grid_.rows - 1, column));
    }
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
  /// The quick way for most cells: a whole one whose neighbours to the left and above are whole, and one group already.
  bool extend(int cell, int region) {
    const int above = cell - grid_.lattice().stride();
    if (first_[cell] == first_[cell - 1] || first_[above] == first_[above + 1]) return false;
    const Shard& left = shards.back();
    const Shard& up = shards[first_[above]];
    if (left.region != region || (left.mask & up.mask) != kWholeCell || find(left.group) != find(up.group))
      return false;
    const int group = find(left.group);
    pixels[group] += kCellPixels;
    shards.push_back({{cell, kWholeCell}, kWholeCell, region, group});
    return true;
  }

  void add(Shard shard) {
    const auto self = static_cast<int>(shards.size());
    const auto meet = [&](int begin, int end, const auto& touches) {
      for (int k = begin; k < end; ++k) {
        const Shard& other = shards[k];
        if (!porous_ && !touches(other.mask, shard.mask)) {
          if (other.region == shard.region && (grid_.valid[other.cell] & grid_.valid[shard.cell]) != kWholeCell &&
              touches(with_holes(other), with_holes(shard)))
            bridges_.emplace_back(k, self);
          continue;
        }
        if (other.region != shard.region) {
          const bool may_swap = ((other.fitting & shard.mask) | (shard.fitting & other.mask)) != 0;
          if (other.cell == shard.cell && may_swap) touching_.emplace_back(k, self);
        } else if (shard.group == kNobody) {
          shard.group = find(other.group);
        } else if (other.group != shard.group) {
          unite(shard.group, find(other.group));
        }
      }
    };
    const int above = shard.cell - grid_.lattice().stride();
    meet(first_[shard.cell - 1], first_[shard.cell],
         [](Mask left, Mask own) { return ((left & kRightEdge) >> 3 & own) != 0; });
    meet(first_[above], first_[above + 1], [](Mask up, Mask own) { return (up >> 12 & own) != 0; });
    meet(first_[shard.cell], self, [](Mask beside, Mask own) { return (dilated(beside) & own) != 0; });
    if (shard.group == kNobody) {
      shard.group = static_cast<int>(parent.size());
      parent.push_back(shard.group);
      pixels.push_back(0);
    }
    pixels[shard.group] += count(shard.mask);
    shards.push_back(shard);
  }

  [[nodiscard]] Mask with_holes(const Shard& shard) const {
    return shard.mask | (dilated(shard.mask) & ~grid_.valid[shard.cell]);
  }

  /// Joins the groups of two pixels across the seam, if they are of one region.
  void stitch(const Piece& a, const Piece& b) {
    for (int i = first_[a.cell]; i < first_[a.cell + 1]; ++i) {
      for (int j = first_[b.cell]; j < first_[b.cell + 1]; ++j) {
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

  const Grid& grid_;
  bool porous_;
  /// Where each cell's shards begin.
  std::vector<int> first_;
  std::vector<std::pair<int, int>> touching_;
  /// Shards of one region that only a dropout parts.
  std::vector<std::pair<int, int>> bridges_;
};

}  // namespace

std::vector<Face> find_faces(const Grid& grid, const Claims& claims, double min_pixels) {
  Components components(grid, claims);
  components.mend_necks(kCellSide);
  components.absorb_specks(min_pixels);
  std::vector<Face> faces;
  std::vector<int> face_of(components.parent.size(), kNobody);
  for (const Shard& shard : components.shards) {
    const int root = components.find(shard.group);
    if (components.pixels[root] < min_pixels) continue;
    if (face_of[root] == kNobody) {
      face_of[root] = static_cast<int>(faces.size());
      faces.push_back({shard.region, components.pixels[root], {}});
      faces.back().members.reserve(components.pixels[root] / kCellPixels * 5 / 4);
    }
    std::vector<CellResidual>& members = faces[face_of[root]].members;
    if (!members.empty() && members.back().cell == shard.cell) {
      members.back().mask |= shard.mask;
    } else {
      members.push_back({{shard.cell, shard.mask}});
    }
  }
  return faces;
}

}  // namespace rangeseg
