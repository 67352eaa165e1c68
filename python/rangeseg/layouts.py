"""What the values of a range image mean: depths, heights or points."""

from dataclasses import dataclass, replace
from typing import Any

from numpy.typing import NDArray

from . import _core
from .arrays import Vec3
from .camera import Camera


@dataclass(frozen=True)
class DepthLayout:
    camera: Camera
    scale: float

    def view(self, values: NDArray[Any]) -> _core.Image:
        return _core.depth_image(values, self.camera.to_core(), self.scale)

    def sliced(self, rows: range, columns: range) -> "DepthLayout":
        c = self.camera
        cx, cy = (c.cx - columns.start) / columns.step, (c.cy - rows.start) / rows.step
        return replace(self, camera=replace(c, fx=c.fx / columns.step, fy=c.fy / rows.step, cx=cx, cy=cy, size=None))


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


Layout = DepthLayout | HeightLayout | PointLayout
