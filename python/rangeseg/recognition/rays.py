"""The rays of a range image."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..image import RangeImage
from ..layouts import PointLayout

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
    return RangeImage(np.ascontiguousarray(points), PointLayout(image.origin or (0, 0, 0), image.direction))


def cropped(image: RangeImage, mask: NDArray[np.bool_] | None) -> RangeImage:
    """The pixels of a mask, in the smallest grid that holds them."""
    if mask is None:
        return image
    box = box_of(mask.any(1), mask.any(0))
    return with_points(image, np.where(mask[box][..., None], image[box].points, np.nan))


def box_of(rows: ArrayLike, columns: ArrayLike) -> tuple[slice, slice]:
    """From the first marked row and column to the last."""
    down, across = np.flatnonzero(rows), np.flatnonzero(columns)
    return np.s_[down[0] : down[-1] + 1, across[0] : across[-1] + 1] if down.size else np.s_[:1, :1]


def surroundings(
    image: RangeImage, mask: NDArray[np.bool_] | None, margin: int = 0
) -> tuple[RangeImage, NDArray[np.bool_]]:
    """The box round a mask, with a margin that shows the empty space beside the object, and the mask there."""
    if mask is None:
        return image, np.ones(image.shape, bool)
    box = widened(box_of(mask.any(1), mask.any(0)), margin)
    return image[box], mask[box]


def widened(box: tuple[slice, slice], margin: int = 0) -> tuple[slice, slice]:
    """Wider on each side by a quarter of its longer side, or by `margin` if that is more."""
    margin = max(margin, *((part.stop - (part.start or 0)) // 4 for part in box))
    rows, columns = (slice(max(0, (part.start or 0) - margin), part.stop + margin) for part in box)
    return rows, columns
