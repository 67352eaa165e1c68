"""The pinhole camera."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import as_floats

Lens = Literal["brown_conrady", "inverse_brown_conrady", "fisheye"]


@dataclass(frozen=True)
class Camera:
    """A pinhole camera in OpenCV's convention: x right, y down, z forward, pixel centres at integers.

    Parameters
    ----------
    fx, fy : float
        The focal lengths, in pixels. A negative one mirrors its axis.
    cx, cy : float
        The principal point, in pixels.
    distortion : sequence of float, optional
        OpenCV's coefficients: k1, k2, p1, p2[, k3[, k4, k5, k6[, s1, s2, s3, s4[, tau_x, tau_y]]]].
    lens : {"brown_conrady", "inverse_brown_conrady", "fisheye"}
        What `distortion` means: OpenCV's standard model, the variant of it that librealsense calls inverse, or
        OpenCV's fisheye model (k1, k2, k3, k4).
    size : (int, int), optional
        The width and height that the camera was calibrated for. Images of another size are then refused.

    Examples
    --------
    >>> Camera(525, 525, 319.5, 239.5, distortion=[-0.3, 0.1, 0, 0, 0]).distortion
    (-0.3, 0.1, 0.0, 0.0, 0.0)
    """

    fx: float
    fy: float
    cx: float
    cy: float
    distortion: Sequence[float] | NDArray[Any] | None = None
    _: KW_ONLY
    lens: Lens = "brown_conrady"
    size: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", tuple(map(int, as_floats(self.size, 2, "size (width, height)"))))
        try:
            if self.distortion is not None:
                object.__setattr__(self, "distortion", tuple(np.asarray(self.distortion, float).ravel().tolist()))
            self.to_core()
        except TypeError:
            raise ValueError(f"A camera needs a number for each of fx, fy, cx and cy, got {self}.") from None

    def to_core(self) -> _core.Camera:
        """The same camera as the C++ core takes it."""
        distortion = () if self.distortion is None else self.distortion
        return _core.Camera(self.fx, self.fy, self.cx, self.cy, distortion, self.lens)  # type: ignore[arg-type]
