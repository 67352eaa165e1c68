#pragma once

// The whole public interface. It needs only the standard library.

#include "rangeseg/align.hpp"
#include "rangeseg/camera.hpp"
#include "rangeseg/cloud.hpp"
#include "rangeseg/curvature.hpp"
#include "rangeseg/fit.hpp"
#include "rangeseg/histogram.hpp"
#include "rangeseg/homogeneity_test.hpp"
#include "rangeseg/image.hpp"
#include "rangeseg/interrupt.hpp"
#include "rangeseg/measure.hpp"
#include "rangeseg/merge_queue.hpp"
#include "rangeseg/mesh.hpp"
#include "rangeseg/published.hpp"
#include "rangeseg/quadric_fitter.hpp"
#include "rangeseg/regrid.hpp"
#include "rangeseg/sampler.hpp"
#include "rangeseg/segment.hpp"
#include "rangeseg/surface.hpp"
