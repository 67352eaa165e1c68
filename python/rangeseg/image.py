"""Range images, and the three ways to make one from an array."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .camera import Camera

Vec3 = tuple[float, float, float]


@dataclass(frozen=True)
class DepthLayout:
    camera: Camera
    scale: float

    def view(self, values: NDArray[Any]) -> _core.Image:
        return _core.depth_image(values, self.camera.to_core(), self.scale)

    def sliced(self, rows: range, columns: range) -> "DepthLayout":
        c = self.camera
        cx, cy = (c.cx - columns.start) / columns.step, (c.cy - rows.start) / rows.step
        return replace(self, camera=replace(c, fx=c.fx / columns.step, fy=c.fy / rows.step, cx=cx, cy=cy))


@dataclass(frozen=True)
class HeightLayout:
    pitch: tuple[float, float]
    corner: tuple[float, float] = (0.0, 0.0)

    def view(self, values: NDArray[Any]) -> _core.Image:
        return _core.height_image(values, self.pitch, self.corner)

    def sliced(self, rows: range, columns: range) -> "HeightLayout":
        (dx, dy), (x, y) = self.pitch, self.corner
        return HeightLayout((dx * columns.step, dy * rows.step), (x + dx * columns.start, y + dy * rows.start))


@dataclass(frozen=True)
class PointLayout:
    origin: Vec3
    direction: Vec3 | None

    def view(self, values: NDArray[Any]) -> _core.Image:
        return _core.point_image(values, self.origin, self.direction)

    def sliced(self, rows: range, columns: range) -> "PointLayout":
        return self


class RangeImage:
    """A grid of measurements from one viewpoint. Make one with `read` or a `from_*` function."""

    def __init__(self, values: NDArray[Any], layout: DepthLayout | HeightLayout | PointLayout) -> None:
        self.values = values
        self.layout = layout
        self.core = layout.view(values)

    def __reduce__(self) -> tuple[Any, ...]:
        return RangeImage, (self.values, self.layout)

    @property
    def shape(self) -> tuple[int, int]:
        """Rows and columns."""
        return self.values.shape[0], self.values.shape[1]

    @property
    def points(self) -> NDArray[np.float64]:
        """(H, W, 3), NaN where there is no return."""
        return self.core.points()

    @property
    def origin(self) -> Vec3 | None:
        """Where the rays start, or None if they are parallel."""
        if self.direction is not None:
            return None
        return self.layout.origin if isinstance(self.layout, PointLayout) else (0.0, 0.0, 0.0)

    @property
    def direction(self) -> Vec3 | None:
        """Which way parallel rays run, or None if they leave one origin."""
        if isinstance(self.layout, HeightLayout):
            return 0.0, 0.0, -1.0
        return self.layout.direction if isinstance(self.layout, PointLayout) else None

    def __getitem__(self, key: tuple[slice, slice]) -> "RangeImage":
        rows, columns = (range(size)[part] for size, part in zip(self.shape, key, strict=True))
        return RangeImage(np.ascontiguousarray(self.values[key]), self.layout.sliced(rows, columns))


def _own_copy(array: NDArray[Any], keep_uint16: bool = False) -> NDArray[Any]:
    kept = ("u2", "f4") if keep_uint16 else ("f4",)
    code = array.dtype.str[1:]
    return np.array(array, dtype=code if code in kept else "f8", order="C")


def from_depth(depth: ArrayLike, camera: Camera, scale: float | None = None) -> RangeImage:
    return RangeImage(_own_copy(np.asarray(depth), keep_uint16=True), DepthLayout(camera, scale or 1.0))


def from_points(xyz: ArrayLike, origin: Vec3 = (0, 0, 0), direction: Vec3 | None = None) -> RangeImage:
    return RangeImage(_own_copy(np.asarray(xyz)), PointLayout(origin, direction))


def from_height_map(z: ArrayLike, pitch: tuple[float, float]) -> RangeImage:
    return RangeImage(_own_copy(np.asarray(z)), HeightLayout(pitch))
