"""From one coordinate of every point to its row, or column, of the grid."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .rays import Floats

Indices = NDArray[np.int32]

BINS_PER_STEP = 8
# More than any sensor has. It bounds the memory that a few very close points can claim.
MOST_LINES = 1 << 17
# Points lie on lines if this share is within a quarter step of one. For points at random it is about 0.6.
LEAST_ON_LINES = 0.85
# A peak this much weaker than those on both sides, and off their spacing, is strays from them.
STRAY_RATIO = 5
# Points along a line are evenly spaced if their phases have a mean resultant length above this.
LEAST_COHERENCE = 0.6
# In steps. Jitter makes a few gaps in a thousand round to the wrong count.
LONGEST_COUNTED_GAP = 3.5
MOST_MISCOUNTS = 6
# The coherence of this many random phases is near 0.06.
PHASE_SAMPLE = 256


def on_lines(values: Floats, step: float) -> Indices | None:
    """The index of each value's line, or None if they form none. Lines are `step` or more apart; values start at 0."""
    step = max(step, float(values.max()) / MOST_LINES)
    bins = (values * (BINS_PER_STEP / step)).astype(np.int32)
    counts = np.bincount(bins)
    half = BINS_PER_STEP // 2
    weights = _around(counts, half // 2) @ np.array([1, 2, 3, 2, 1])
    windows = _around(weights, half)
    peaks = np.flatnonzero((weights > windows[:, :half].max(axis=1)) & (weights >= windows[:, half:].max(axis=1)))
    near = _around(counts, half // 2)[peaks]
    masses = near.sum(axis=1)
    if masses.sum() - near[:, [0, -1]].sum() / 2 < LEAST_ON_LINES * len(values):
        return None
    centres = peaks + near @ np.arange(-2, 3) / masses
    centres = centres[~_is_stray(centres, masses)]
    nearest = np.searchsorted((centres[1:] + centres[:-1]) / 2, np.arange(len(counts)))
    return _numbers(centres).take(nearest).take(bins)


def in_step(values: Floats, step: float, lines: Indices, period: float | None) -> Indices | None:
    """Each value's place along its line, if each line is evenly spaced from a start of its own, as lidar rings are."""
    step = _exact_step(np.sort(values[lines == np.bincount(lines).argmax()]), step)
    places = values * np.float32(1 / step)
    angles = np.multiply(places - np.rint(places), 2 * np.pi, dtype=float)
    resultants = np.bincount(lines, np.cos(angles)) + 1j * np.bincount(lines, np.sin(angles))
    if abs(resultants).sum() < LEAST_COHERENCE * len(values):
        return None
    # Phases are taken about their mean, so that lines which nearly agree are not set a whole step apart.
    mean = np.angle(resultants.sum())
    phases = (mean + np.angle(resultants * np.exp(-1j * mean))) / (2 * np.pi)
    indices: Indices = np.rint(places - phases.astype(np.float32)[lines]).astype(np.int32)
    return indices % round(period / step) if period else indices - indices.min()


def _exact_step(line: Floats, step: float) -> float:
    """The spacing of sorted values, good to a fraction of a step over their whole length."""
    gaps = np.diff(line)
    for _ in range(2):
        # In a sum of consecutive gaps the jitter cancels. Long gaps could be miscounted.
        short = gaps[gaps < LONGEST_COUNTED_GAP * step]
        if count := np.rint(short / step).sum():
            step = float(short.sum(dtype=float) / count)
    # Each miscount puts one step too many or too few in the line.
    rates = 1 / step + np.arange(-MOST_MISCOUNTS, MOST_MISCOUNTS, 1 / 8) / max(
        float(np.ptp(line)), MOST_MISCOUNTS * 4 * step
    )
    sample = np.random.default_rng(0).choice(line, PHASE_SAMPLE)
    coherence = abs(np.exp(2j * np.pi * np.outer(rates, sample)).sum(axis=1))
    return float(1 / rates[coherence.argmax()])


def _around(values: NDArray[np.intp], reach: int) -> NDArray[np.intp]:
    return sliding_window_view(np.pad(values, reach), 2 * reach + 1)


def _is_stray(centres: Floats, masses: NDArray[np.intp]) -> NDArray[np.bool_]:
    if len(centres) < 3:
        return np.zeros(len(centres), bool)
    around, gaps = _around(masses, 4), np.diff(centres)
    is_weak = STRAY_RATIO * masses < np.minimum(around[:, :4].max(axis=1), around[:, 5:].max(axis=1))
    is_even = np.pad(abs(gaps / np.median(gaps) - 1) < 0.15, 1)
    is_stray: NDArray[np.bool_] = is_weak & ~(is_even[1:] | is_even[:-1])
    return is_stray


def _numbers(centres: Floats) -> Indices:
    """A gap that is wide among those round it holds lines with no return. A run of wide gaps is the sensor's design."""
    if len(centres) < 2:
        return np.zeros(1, np.int32)
    gaps = np.diff(centres)
    usual = np.median(sliding_window_view(np.pad(gaps, 3, "edge"), 7), axis=1)
    # Where the spacing is the common one, the mean of all such gaps counts a long gap more exactly.
    common = np.sort(gaps)[len(gaps) // 2]
    usual[abs(usual / common - 1) < 0.25] = gaps[abs(gaps / common - 1) < 0.25].mean()
    return np.cumsum([0, *np.maximum(np.floor(gaps / usual + 0.3), 1)], dtype=np.int32)
