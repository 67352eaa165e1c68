"""The rays of a range image."""

import numpy as np
from numpy.typing import NDArray

from ..image import RangeImage, from_points

Floats = NDArray[np.float64]


def rays_of(image: RangeImage, points: Floats) -> tuple[Floats, Floats]:
    """The unit ray through each of (..., 3) points, and how far along it the point lies."""
    if image.direction is not None:
        return np.broadcast_to(image.direction, points.shape), points @ np.array(image.direction)
    reach = points - np.array(image.origin)
    ranges = np.sqrt(np.einsum("...i,...i", reach, reach))
    return reach / ranges[..., None], ranges


def with_points(image: RangeImage, points: Floats) -> RangeImage:
    """Other points, seen from the same place."""
    return from_points(points, image.origin or (0, 0, 0), image.direction)


def cropped(image: RangeImage, mask: NDArray[np.bool_] | None) -> RangeImage:
    """The pixels of a mask, in the smallest grid that holds them."""
    if mask is None:
        return image
    rows, columns = (np.flatnonzero(mask.any(axis)) for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if rows.size else np.s_[:1, :1]
    return with_points(image, np.where(mask[box][..., None], image[box].points, np.nan))
