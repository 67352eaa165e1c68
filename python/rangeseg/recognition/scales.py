"""The ladder of radii at which curvatures are measured, and the histogram that each radius gets."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from .. import _core

Singles = NDArray[np.float32]

_LEAST_PITCHES = 3.0  # in a radius, for a fit of six terms
_WIDEST_BALL = 2.5  # radii in the side of a surface, for a ball to fit on it
_FINEST_BALL = 200.0  # likewise: smaller balls would see little of it
_NOISE_GAIN = _core.CurvatureSampler.NOISE_GAIN
_MOST_NOISE = 0.03  # of curvature times radius: a few bins
_LEAST_ROUGHNESS = 2.0  # in noises; white noise measures up to 1.6
_KNEE = 0.05  # curvature times radius; bins are even below it and grow in proportion above
_BINS = 37  # odd, so that a plane falls in the middle of one
_BIN_WIDTH = 0.2  # in arcsinh(curvature times radius / _KNEE)
_BLUR = 0.6  # in bins
_NOISE_STEP = 0.002  # a fifth of a bin: rounding to it lets the blur be reused
_QUANTILES = 32  # stand for a normal distribution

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
    def of(sampler: _core.CurvatureSampler, unit: float, roughness: float | None = None) -> "Ladder":
        grain = (roughness or sampler.noise) * math.sqrt(math.prod(sampler.pitch))
        return Ladder(unit, max(sampler.pitch), grain, math.sqrt(sampler.area))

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
        """The lowest rung at which the noise is at most _MOST_NOISE."""
        return max(self.rungs.start, math.ceil(self.rung(math.sqrt(_NOISE_GAIN * self.grain / _MOST_NOISE))))


def roughness_of(sampler: _core.CurvatureSampler) -> float | None:
    """The surface's roughness as a white noise, if that is clearly more than single pixels show."""
    roughness = sampler.roughness()
    return roughness if roughness > _LEAST_ROUGHNESS * sampler.noise else None


def histograms(k1: Singles, k2: Singles, area: Singles, layer: NDArray[np.uint8] | None, layers: int) -> Singles:
    """(layers, rows, columns) from curvatures times radius."""
    mean, half_difference = (np.arcsinh(k / (2 * _KNEE)) for k in (k1 + k2, k1 - k2))
    histogram = _core.CurvatureHistogram(_BINS * _BIN_WIDTH / 2, _BINS, interpolate=True, layers=layers)
    histogram.add(mean + half_difference, mean - half_difference, area, layer)
    return histogram.areas.astype(np.float32)


def blurred(areas: Singles, noise: float) -> Singles:
    """(layers, bins): the histograms, smoothed, as they would be with this much more noise."""
    rows, columns = _kernels(round(noise / _NOISE_STEP))
    across = (areas.reshape(-1, _BINS) @ columns).reshape(areas.shape)
    return (rows.T @ across).reshape(len(areas), -1)


@lru_cache(maxsize=256)
def _kernels(steps: int) -> tuple[Singles, Singles]:
    """Where the area of each row, and of each column, goes."""
    from statistics import NormalDist

    quantiles = np.array([NormalDist().inv_cdf((k + 0.5) / _QUANTILES) for k in range(_QUANTILES)])
    noise = quantiles * steps * _NOISE_STEP / _KNEE
    # The half difference is the length of a vector, each of whose two parts has half the mean's variance.
    part = noise * math.sqrt(0.5)
    rows = np.hypot(np.sinh(_ROWS)[:, None, None] + part[:, None], part).reshape(len(_ROWS), -1)
    return _smeared(rows, _ROWS), _smeared(np.sinh(_COLUMNS)[:, None] + noise, _COLUMNS)


def _smeared(targets: NDArray[np.float64], centers: Singles) -> Singles:
    distances = (np.clip(np.arcsinh(targets), centers[0], centers[-1])[..., None] - centers) / (_BLUR * _BIN_WIDTH)
    weights = np.exp(-(distances**2) / 2) * (np.abs(distances) < 4)
    kernel: Singles = (weights / weights.sum(2, keepdims=True)).mean(1).astype(np.float32)
    return kernel
