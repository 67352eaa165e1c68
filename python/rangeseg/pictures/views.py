"""A scene of a range image as three pictures."""

import math
from typing import Any

import numpy as np

from .. import _core
from ..image import RangeImage
from ..layouts import DepthLayout
from ..surfaces import Floats
from . import colours
from .segmented import Segmented
from .view import View, key_of, light_of, limits_of, lit, residual_limits, scaled, tones_of

_MOST_PIXELS = 2_000_000  # about a screen; a larger image is thinned
_MOST_ELONGATION = 10  # of a picture's sides, so that a strip of a few rows still shows
_ENOUGH_LINES = 16  # to tell the spacing of the rays


class Views:
    """Of every `step`-th row and column. `ratio` is the height over the width at which shapes look true."""

    def __init__(self, scene: Segmented) -> None:
        if scene.labels.size == 0:
            raise ValueError("The image has no pixels, so there is nothing to show.")
        self.step = step_for(scene.labels.shape)
        thinned = (slice(None, None, self.step),) * 2
        image = scene.source[thinned] if self.step > 1 else scene.source
        self.labels = labels = np.ascontiguousarray(scene.labels[thinned])
        self.ratio = _ratio(image)

        cores, depth = [surface.core for surface in scene.surfaces], _core.depths(image.core)
        is_missing, reasons = np.isnan(depth), scene.reasons[thinned]
        title = "Height" if image.direction else "Depth" if isinstance(image.layout, DepthLayout) else "Range"
        self.depth = scaled(title, depth, limits_of(depth), colours.DEPTH[:: -1 if image.direction else 1], is_missing)
        light = light_of(_core.incidences(image.core, labels, cores), labels)
        self.faces = lit("Surfaces", tones_of(labels, reasons), colours.tones(len(cores)), light, key=key_of(reasons))
        residuals = _core.residuals(image.core, labels, cores).reshape(labels.shape)
        self.residuals = scaled("Residuals", residuals, residual_limits(residuals), colours.SIGNED, is_missing)

    def all(self) -> tuple[View, View, View]:
        return self.depth, self.faces, self.residuals


def step_for(shape: tuple[int, ...]) -> int:
    """How far to thin an image of this shape for the screen."""
    return max(1, math.ceil(math.sqrt(math.prod(shape) / _MOST_PIXELS)))


def _ratio(image: RangeImage) -> float:
    """From the spacing of the rays down the rows and along them."""

    def length(lines: Floats) -> float:
        if image.direction is None:
            lines = lines - np.array(image.origin)
            lines /= np.sqrt(np.einsum("...i,...i", lines, lines))[..., None]
        steps: Any = np.diff(lines, axis=0).reshape(-1, 3)
        steps = steps if image.direction is None else np.cross(steps, image.direction)
        sizes = np.einsum("ki,ki->k", steps, steps)
        return len(lines) * math.sqrt(np.median(sizes[sizes > 0])) if (sizes > 0).any() else math.nan

    rows, columns = (slice(None, None, max(1, size // _ENOUGH_LINES)) for size in image.shape)
    ratio = length(image[:, columns].points) / length(image[rows].points.swapaxes(0, 1))
    ratio = image.shape[0] / image.shape[1] if math.isnan(ratio) else ratio
    return min(max(ratio, 1 / _MOST_ELONGATION), _MOST_ELONGATION)
