#pragma once

#include <vector>

#include "regions/junctions.hpp"

namespace rangeseg {

/// Marks the regions that are only patches of a free-form surface.
///
/// Any smooth surface is near some quadric over a small enough patch. Such a patch ends where its misfit has grown too
/// large, not at an edge: it runs on smoothly into others like it.
void mark_free_form(const TestLimits& tests, const CellOwners& owners, std::span<const Contact> contacts,
                    std::vector<Region>& regions);

/// Marks as well the regions from `first_thin` on that fill the gaps between such patches.
void spread_free_form(std::span<const Contact> overlaps, int first_thin, std::vector<Region>& regions);

}  // namespace rangeseg
