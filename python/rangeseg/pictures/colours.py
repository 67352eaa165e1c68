"""The colours that the plots, the report and the PLY share."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..reasons import Reason

Pixels = NDArray[np.uint8]

DEPTH = ("#fdf0b0", "#8fd08a", "#2f9c9a", "#33598f", "#2a1a4f")
SIGNED = ("#15457f", "#5b9fce", "#f7f7f7", "#e58163", "#8f1226")
STEPS = 254  # of a scale, which with two more colours fill a PNG's palette
PAPER = (255, 255, 255)
UNLABELLED = (150, 150, 150)
NO_RETURN = (38, 38, 42)
# Dull, so that none passes for a label's colour.
REASONS = {
    Reason.NO_RETURN: NO_RETURN,
    Reason.MASKED: (70, 74, 100),
    Reason.EDGE: (232, 232, 232),
    Reason.SMALL: (190, 184, 160),
    Reason.FREE_FORM: UNLABELLED,
    Reason.ROUGH: (104, 92, 76),
}

_GOLDEN = 0.6180339887  # of a turn between the hues of successive labels, which keeps any few of them far apart
_FIRST_HUE = 0.58  # blue, for the largest surface
_SATURATIONS = np.array([0.42, 0.68, 0.55])  # in turn, so that labels of like hue still differ


def label_colours(count: int) -> Pixels:
    """(count + 1, 3): the colour of each label, from 0."""
    steps = np.arange(-1, count)[:, None]
    sextant = (6 * (_FIRST_HUE + _GOLDEN * steps) + [5, 3, 1]) % 6
    absent = np.clip(np.minimum(sextant, 4 - sextant), 0, 1)
    colours: Pixels = (250 * (1 - _SATURATIONS[steps % len(_SATURATIONS)] * absent)).astype(np.uint8)
    colours[0] = UNLABELLED
    return colours


def tones(count: int) -> Pixels:
    """The colour of each `Reason`, and then of each label from 1."""
    dull = np.array([REASONS.get(reason, UNLABELLED) for reason in Reason], np.uint8)
    return np.vstack([dull, label_colours(count)[1:]])


def ramp(stops: Sequence[str]) -> Pixels:
    """(STEPS, 3): a colour scale."""
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    levels = np.linspace(0, len(stops) - 1, STEPS)
    return np.column_stack([np.interp(levels, range(len(stops)), channel) for channel in channels]).astype(np.uint8)
