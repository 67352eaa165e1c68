"""The ladder of radii at which curvatures are measured, and the histogram that each radius gets."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .. import _core

Singles = NDArray[np.float32]

_LEAST_PITCHES = 3.0  # in a radius, for a fit of six terms
_WIDEST_BALL = 2.5  # radii in the side of a surface, for a ball to fit on it
_FINEST_BALL = 200.0  # likewise: smaller balls would see little of it
_NOISE_GAIN = 5.0  # see CurvatureSampler::sample
_MOST_NOISE = 0.04  # of curvature times radius: a few bins
_KNEE = 0.07  # curvature times radius; bins are even below it and grow in proportion above
_BINS = 37
_BIN_WIDTH = 0.2
_BLUR = 0.6  # in bins

_COLUMNS = _BIN_WIDTH * (np.arange(_BINS, dtype=np.float32) - _BINS // 2)
_ROWS = _COLUMNS[_BINS // 2 :]


@dataclass(frozen=True)
class Ladder:
    """The rungs at which one surface can be measured. Rung j is the radius unit · 2^(j / 2)."""

    unit: float
    pitch: float
    """The coarser of the steps between columns and between rows."""
    grain: float
    """The noise times the mean pitch."""
    size: float
    """The root of the area."""

    @staticmethod
    def of(sampler: _core.CurvatureSampler, unit: float) -> "Ladder":
        return Ladder(
            unit, max(sampler.pitch), sampler.noise * math.sqrt(math.prod(sampler.pitch)), math.sqrt(sampler.area)
        )

    def radius(self, rung: int) -> float:
        return float(self.unit * 2 ** (rung / 2))

    def rung(self, radius: float) -> float:
        return 2 * math.log2(radius / self.unit)

    def noise(self, rung: int) -> float:
        """The standard deviation of curvature times radius."""
        return _NOISE_GAIN * self.grain / self.radius(rung) ** 2

    @property
    def rungs(self) -> range:
        least = max(_LEAST_PITCHES * self.pitch, self.size / _FINEST_BALL)
        return range(math.ceil(self.rung(least)), math.floor(self.rung(self.size / _WIDEST_BALL)) + 1)

    @property
    def first_quiet(self) -> int:
        """The lowest rung at which the noise does not drown the shape."""
        return max(self.rungs.start, math.ceil(self.rung(math.sqrt(_NOISE_GAIN * self.grain / _MOST_NOISE))))


def histograms(k1: Singles, k2: Singles, area: Singles, layer: NDArray[np.uint8] | None, layers: int) -> Singles:
    """(layers, rows, columns) from curvatures times radius."""
    mean, half_difference = (np.arcsinh(k / (2 * _KNEE)) for k in (k1 + k2, k1 - k2))
    histogram = _core.CurvatureHistogram(_BINS * _BIN_WIDTH / 2, _BINS, interpolate=True, layers=layers)
    histogram.add(mean + half_difference, mean - half_difference, area, layer)
    return histogram.areas.astype(np.float32)


def blurred(areas: Singles, noise: float) -> Singles:
    """(layers, bins): the histograms, smoothed, as they would be with this much more noise."""
    # Noise moves each of the two parts of the half difference by 0.7 times as much as the mean.
    rows, columns = _blur(_ROWS, 0.7 * noise, mirrored=True), _blur(_COLUMNS, noise, mirrored=False)
    across = (areas.reshape(-1, _BINS) @ columns.T).reshape(areas.shape)
    return (rows @ across).reshape(len(areas), -1)


def _blur(centers: Singles, noise: float, mirrored: bool) -> Singles:
    variance = (_BLUR * _BIN_WIDTH) ** 2 + (noise / _KNEE / np.cosh(centers)) ** 2
    kernel: Singles = np.zeros((len(centers), len(centers)), np.float32)
    for sign in (1, -1) if mirrored else (1,):
        distance = (centers[:, None] - sign * centers) ** 2 / variance
        kernel += np.exp(-np.minimum(distance, 16) / 2) * (distance < 16)
    if mirrored:
        kernel[0] /= 2  # the first bin is half as wide
    kernel /= kernel.sum(0)
    return kernel
