"""A scene as three pictures, for the plots and the report."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..image import RangeImage
from ..layouts import DepthLayout
from ..surfaces import Floats
from . import colours
from .colours import Pixels
from .segmented import Segmented

_MOST_PIXELS = 2_000_000  # about a screen; a larger image is thinned
_CLIPPED = 1  # the percentage of pixels that may lie beyond each end of a colour scale
_MOST_RESIDUAL = 6  # times the median size, which is four standard deviations: a few bad faces must not set the scale
_AMBIENT = 0.5  # the brightness of a surface seen edge-on
_BORDER = 0.55  # the brightness of a face's last pixels
_MOST_ELONGATION = 10  # of a picture's sides, so that a strip of a few rows still shows


@dataclass(frozen=True)
class View:
    """(H, W, 3) pixels and, if they show a quantity, its colour scale. `key` names the colours that stand alone."""

    title: str
    pixels: Pixels
    limits: tuple[float, float] | None = None
    stops: tuple[str, ...] = ()
    key: tuple[tuple[str, str], ...] = ()


class Views:
    """Of every `step`-th row and column. `ratio` is the height over the width at which shapes look true."""

    def __init__(self, scene: Segmented) -> None:
        if scene.labels.size == 0:
            raise ValueError("The image has no pixels, so there is nothing to show.")
        self.step = step_for(scene.labels.shape)
        image = scene.source[:: self.step, :: self.step]
        self.labels = scene.labels[:: self.step, :: self.step]
        points = image.points
        title, depth, rays = _depth_and_rays(image, points)
        residuals = scene.residuals[:: self.step, :: self.step]
        self.ratio = _ratio(points if image.origin is None else rays, image.direction)
        self.depth = _scaled(title, depth, limits_of(depth), colours.DEPTH[:: -1 if title == "Height" else 1])
        self.faces = _with_reasons(_faces(scene, self.labels, points, rays), scene.reasons[:: self.step, :: self.step])
        self.residuals = _scaled("Residuals", residuals, _residual_limits(residuals), colours.SIGNED)
        self.residuals.pixels[self.labels == 0] = colours.UNLABELLED
        for view in self.all():
            view.pixels[np.isnan(depth)] = colours.NO_RETURN

    def all(self) -> tuple[View, View, View]:
        return self.depth, self.faces, self.residuals


def step_for(shape: tuple[int, ...]) -> int:
    """How far to thin an image of this shape for the screen."""
    return max(1, math.ceil(math.sqrt(math.prod(shape) / _MOST_PIXELS)))


def limits_of(values: NDArray[Any]) -> tuple[float, float]:
    known = values[np.isfinite(values)]
    low, high = np.percentile(known, [_CLIPPED, 100 - _CLIPPED]).tolist() if known.size else (0.0, 0.0)
    margin = 0 if low < high else abs(low) / 100 or 1.0
    return low - margin, high + margin


def signed_limits_of(values: NDArray[Any]) -> tuple[float, float]:
    most = max(map(abs, limits_of(values)))
    return -most, most


def _residual_limits(residuals: Floats) -> tuple[float, float]:
    sizes = abs(residuals[np.isfinite(residuals)])
    most = (_MOST_RESIDUAL * float(np.median(sizes)) or float(sizes.max())) if sizes.size else 0.0
    return -(most or 1.0), most or 1.0


def _scaled(title: str, values: Floats, limits: tuple[float, float], stops: tuple[str, ...]) -> View:
    return View(title, colours.ramp(values, limits, stops), limits, stops)


def _with_reasons(faces: Pixels, reasons: NDArray[np.uint8]) -> View:
    key = []
    for reason, colour in colours.REASONS.items():
        if (pixels := reasons == reason).any():
            faces[pixels] = colour
            key.append((reason.name.lower().replace("_", " "), f"#{bytes(colour).hex()}"))
    return View("Surfaces", faces, key=tuple(key))


def _depth_and_rays(image: RangeImage, points: Floats) -> tuple[str, Floats, Floats]:
    if image.direction is not None:
        return "Height", -(points @ image.direction), np.broadcast_to(image.direction, points.shape)
    outward = points - np.array(image.origin)
    ranges = np.sqrt(np.einsum("...i,...i", outward, outward))
    rays = outward / ranges[..., None]
    return ("Depth", points[..., 2], rays) if isinstance(image.layout, DepthLayout) else ("Range", ranges, rays)


def _ratio(places: Floats, direction: Any) -> float:
    """From the spacing of the rays down the rows and along them."""

    def length(grid: Floats) -> float:
        steps = np.diff(grid[:, :: max(1, grid.shape[1] // 32)], axis=0).reshape(-1, 3)
        sizes = np.linalg.norm(steps if direction is None else np.cross(steps, direction), axis=1)
        return len(grid) * float(np.median(sizes[sizes > 0])) if (sizes > 0).any() else math.nan

    ratio = length(places) / length(places.swapaxes(0, 1))
    ratio = places.shape[0] / places.shape[1] if math.isnan(ratio) else ratio
    return min(max(ratio, 1 / _MOST_ELONGATION), _MOST_ELONGATION)


def _faces(scene: Segmented, labels: NDArray[np.int32], points: Floats, rays: Floats) -> Pixels:
    """Each label's colour, lit from the sensor by the slope of its fitted surface."""
    light = np.ones(labels.size)
    order = np.argsort(labels, axis=None, kind="stable")
    groups = np.split(order, np.bincount(labels.ravel(), minlength=len(scene.surfaces) + 1).cumsum())
    # `take` copies the whole of an array that is not contiguous, such as one ray repeated, at each call.
    points, rays = (np.ascontiguousarray(grid).reshape(-1, 3) for grid in (points, rays))
    for surface, pixels in zip(scene.surfaces, groups[1:], strict=False):
        if len(pixels) and (nudge := 1e-3 * math.dist(points[pixels[0]], points[pixels[-1]])):
            own = points.take(pixels, axis=0)
            cosine = (surface.distance(own - nudge * rays.take(pixels, axis=0)) - surface.distance(own)) / nudge
            light[pixels] = _AMBIENT + (1 - _AMBIENT) * np.nan_to_num(abs(cosine)).clip(0, 1)
    border = np.zeros(labels.shape, bool)
    for mark, grid in ((border, labels), (border.T, labels.T)):
        mark[1:] |= (grid[1:] != grid[:-1]) & (grid[1:] > 0) & (grid[:-1] > 0)
    light[border.ravel()] *= _BORDER
    lit = colours.label_colours(len(scene.surfaces)).take(labels, axis=0) * light.reshape(*labels.shape, 1)
    return lit.astype(np.uint8)
