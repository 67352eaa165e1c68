"""The paper's ways to remove noise (its Section 5.1). Each takes a range image and returns another."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..image import RangeImage
from .rays import Floats, rays_of, with_points

Flags = NDArray[np.bool_]

_LEAST_KEPT = 0.25  # of the pixels, so that dropping the rim does not erase a narrow surface
_TEMPERATURES = np.geomspace(16, 1, 6)  # in noises: from above the noise's own second differences to below them
_DESCENT_STEPS = 25  # at each temperature


@dataclass(frozen=True)
class Gaussian:
    """Iterated smoothing with the smallest kernel, [1 2 1] / 4. It stops at jumps and holes.

    Parameters
    ----------
    sigma : float
        The standard deviation of the whole kernel, in pixels.
    rim : float
        Pixels nearer than `rim * sigma` to a jump or a hole are dropped, because the smoothing distorts them. A
        narrow surface keeps its innermost quarter.
    """

    sigma: float = 5.0
    rim: float = 2.0

    def __post_init__(self) -> None:
        if not (0 < self.sigma <= 100 and 0 <= self.rim <= 100):
            raise ValueError(f"sigma needs to be above 0 and rim at least 0, and neither above 100, got {self}.")

    def __call__(self, image: RangeImage) -> RangeImage:
        points, links = image.points, _links(image)
        passes = math.ceil(2 * self.sigma**2)
        share = self.sigma**2 / (2 * passes)  # 1/4, or a little less so that the variances add up
        planes = np.nan_to_num(points.reshape(-1, 3).T.copy())
        steps = (1, image.shape[1])
        gains = [(step, joined.ravel()[:-step] * share) for step, joined in zip(steps, links, strict=True)]
        for _ in range(passes):
            for step, gain in gains:
                flow = (planes[:, step:] - planes[:, :-step]) * gain
                planes[:, :-step] += flow
                planes[:, step:] -= flow
        kept = _core_of(np.isfinite(points[..., 0]), links, round(self.rim * self.sigma))
        return with_points(image, np.where(kept[..., None], planes.T.reshape(points.shape), np.nan))


@dataclass(frozen=True)
class Median:
    """The median of the ranges in 3 × 3 pixels. It removes spikes, and fills dropouts from opposite neighbours."""

    def __call__(self, image: RangeImage) -> RangeImage:
        rows, columns = image.shape
        padded = np.pad(image.points, ((1, 1), (1, 1), (0, 0)), constant_values=np.nan)
        windows = [np.s_[i : i + rows, j : j + columns] for i in range(3) for j in range(3)]
        points = image.points
        for k in (3, 1, 0, 2):
            points = np.where(np.isnan(points), (padded[windows[k]] + padded[windows[8 - k]]) / 2, points)
        rays, own = rays_of(image, points)
        ranges = rays_of(image, padded)[1]
        stack = np.array([ranges[window] for window in windows])
        stack[4] = own
        stack[np.isnan(stack[::-1])] = np.nan  # a neighbour counts only with its opposite, or a slope would bias it
        middle = (np.isfinite(stack).sum(0, keepdims=True) - 1) // 2
        median = np.take_along_axis(np.sort(stack, axis=0), middle, 0)[0]
        return with_points(image, points + (median - own)[..., None] * rays)


@dataclass(frozen=True)
class Annealing:
    """Mean-field annealing: ranges that stay near the data and are smooth except at creases and jumps.

    Parameters
    ----------
    stiffness : float
        The weight of smoothness against the data. It smooths over about `stiffness ** 0.25` pixels.
    """

    stiffness: float = 600.0

    def __post_init__(self) -> None:
        if not 0 < self.stiffness < math.inf:
            raise ValueError(f"stiffness needs a positive number, got {self.stiffness!r}.")

    def __call__(self, image: RangeImage) -> RangeImage:
        points, links, noise = image.points, _links(image), _core.CurvatureSampler(image.core).noise
        if noise == 0:
            return image
        rays, ranges = rays_of(image, points)
        data = np.nan_to_num(ranges).ravel() / noise
        bending = _Bending(*links)
        restored = data
        for temperature in _TEMPERATURES:
            energy = (bending(restored) ** 2).sum(0)
            # The slope of the prior -exp(-energy / 2 T²) / T, which is a wide and shallow well at first.
            weights = self.stiffness / temperature**3 * np.exp(-energy / (2 * temperature**2))
            restored = bending.relax(restored, data, weights)
        return with_points(image, points + ((restored - data) * noise).reshape(*image.shape, 1) * rays)


@dataclass(frozen=True)
class FittedQuadric:
    """Move each point along its ray to the one quadric that the segmenter's fitter finds for them all."""

    def __call__(self, image: RangeImage) -> RangeImage:
        points = _core.CurvatureSampler(image.core).points_on_quadric()
        return with_points(image, points.reshape(*image.shape, 3))


Step = Gaussian | Median | Annealing | FittedQuadric
STEPS = (Gaussian, Median, Annealing, FittedQuadric)


class _Bending:
    """The second differences (uu, vv, √2 uv) of a flattened image, wherever their pixels are joined."""

    def __init__(self, right: Flags, down: Flags) -> None:
        self.width = width = right.shape[1]
        right, down = right.ravel(), down.ravel()
        square = right & down & np.roll(right, -width) & np.roll(down, -1)
        self.factors = np.array([right & np.roll(right, 1), down & np.roll(down, width), math.sqrt(2) * square])

    def __call__(self, f: Floats) -> Floats:
        across, down = np.roll(f, -1) - f, np.roll(f, -self.width) - f
        steps = [across - np.roll(across, 1), down - np.roll(down, self.width), np.roll(down, -1) - down]
        differences: Floats = self.factors * steps
        return differences

    def transposed(self, differences: Floats) -> Floats:
        uu, vv, uv = self.factors * differences
        across, down = uu - np.roll(uu, -1), vv - np.roll(vv, -self.width) + np.roll(uv, 1) - uv
        f: Floats = np.roll(across, 1) - across + np.roll(down, self.width) - down
        return f

    def relax(self, f: Floats, data: Floats, weights: Floats) -> Floats:
        """Conjugate gradients on |f - data|² + Σ weights · differences²."""
        residual = data - f - self.transposed(weights * self(f))
        direction, size = residual, residual @ residual
        for _ in range(_DESCENT_STEPS):
            if size == 0:
                break
            product = direction + self.transposed(weights * self(direction))
            step = size / (direction @ product)
            f, residual = f + step * direction, residual - step * product
            size, before = residual @ residual, size
            direction = residual + size / before * direction
        return f


def _links(image: RangeImage) -> tuple[Flags, Flags]:
    """Whether each pixel is joined to its right neighbour, and to its lower one."""
    bits, valid = _core.CurvatureSampler(image.core).links().reshape(image.shape), np.isfinite(image.points[..., 0])
    right = (bits & _core.CurvatureSampler.RIGHT != 0) & valid & np.roll(valid, -1, 1)
    return right, (bits & _core.CurvatureSampler.DOWN != 0) & valid & np.roll(valid, -1, 0)


def _core_of(valid: Flags, links: tuple[Flags, Flags], rim: int) -> Flags:
    """Erodes the valid pixels from the missing links, by an octagon that approximates a disc."""
    right, down = links
    kept, inner = valid, right & down & np.roll(right, 1, 1) & np.roll(down, 1, 0)
    for layer in range(rim):
        if inner.sum() < _LEAST_KEPT * valid.sum():
            break
        kept, narrow = inner, inner & np.roll(inner, 1, 1) & np.roll(inner, -1, 1)
        source = narrow if layer % 2 else inner
        inner = narrow & np.roll(source, 1, 0) & np.roll(source, -1, 0)
    return kept
