"""The pinhole camera."""

from collections.abc import Sequence
from dataclasses import dataclass

from . import _core


@dataclass(frozen=True)
class Camera:
    """A pinhole camera in OpenCV's convention: x right, y down, z forward, pixel centres at integers."""

    fx: float
    fy: float
    cx: float
    cy: float
    distortion: Sequence[float] | None = None

    def to_core(self) -> _core.Camera:
        return _core.Camera(self.fx, self.fy, self.cx, self.cy, self.distortion or ())
