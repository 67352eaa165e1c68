"""Principal curvatures at each pixel."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import as_floats, thread_count
from .image import RangeImage

Map = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Curvature:
    """Maps of an image's curvature. Each is (H, W), and NaN where too little surface shows round a pixel.

    Attributes
    ----------
    k1, k2
        The principal curvatures, in 1 / length: `k1 >= k2`, positive where convex toward the sensor.
    area
        The surface area that each pixel covers.
    scale : float
        The radius of the neighbourhood that was fitted. One that was chosen from the noise holds at the image's
        median range, and is in proportion to the range elsewhere.
    """

    k1: Map
    k2: Map
    area: Map
    scale: float

    @property
    def mean(self) -> Map:
        """(k1 + k2) / 2."""
        return (self.k1 + self.k2) / np.float32(2)

    @property
    def gaussian(self) -> Map:
        """k1 k2: positive on caps and cups, zero on cylinders and cones, negative on saddles."""
        return self.k1 * self.k2

    @property
    def shape_index(self) -> Map:
        """-1 for a cup, -0.5 for a rut, 0 for a saddle, 0.5 for a ridge, 1 for a cap. On a plane it is only noise."""
        angle: Map = np.arctan2(self.k1 + self.k2, self.k1 - self.k2)
        return angle / np.float32(np.pi / 2)


def curvature(
    image: RangeImage, scale: float | None = None, *, mask: ArrayLike | None = None, threads: int | None = None
) -> Curvature:
    """Measure the principal curvatures at each pixel, without smoothing across jumps or holes.

    Parameters
    ----------
    image : RangeImage
    scale : float, optional
        The radius of the neighbourhood to fit, as a length. A larger one gives less noise and less detail. By default
        it is the radius at which the image's noise moves a curvature by about 1 / (2,000 pixel spacings).
    mask : (H, W) array_like of bool, optional
        The pixels to use.
    threads : int, optional
        By default, all the cores that the process may use. The result does not depend on it.

    Examples
    --------
    >>> import rangeseg as rs
    >>> y, x = np.mgrid[-20:21, -20:21]
    >>> ball = rs.from_height_map(np.sqrt(50**2 - x**2 - y**2), pitch=(1, 1))
    >>> round(1 / float(rs.curvature(ball).mean[20, 20]))
    50
    """
    kept = checked_mask(image, mask)
    radius = None if scale is None else as_floats(scale, 1, "scale")[0]
    return Curvature(*_core.curvature(image.core, radius, kept, thread_count(threads)))


def checked_mask(image: RangeImage, mask: ArrayLike | None) -> NDArray[np.bool_] | None:
    """The mask as booleans, after checking it and the image."""
    if not isinstance(image, RangeImage):
        raise ValueError(f"image needs a RangeImage, got {type(image).__name__}. Make one with read or from_depth.")
    if mask is None:
        return None
    kept = np.asarray(mask, bool)
    if kept.shape != image.shape:
        raise ValueError(f"mask needs the image's shape {image.shape}, got {kept.shape}.")
    return kept
