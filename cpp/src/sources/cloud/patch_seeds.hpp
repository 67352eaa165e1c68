#pragma once

#include "cells/seeds.hpp"
#include "sources/cloud/cloud_samples.hpp"

namespace rangeseg {

/// The patches that are no thicker than the noise round them, the wide before the stout.
[[nodiscard]] SeedRounds patch_seeds(const CloudSamples& samples);

}  // namespace rangeseg
