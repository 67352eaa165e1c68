"""What the reader of a format gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import Vec3
from ..camera import Camera


@dataclass(frozen=True)
class Raster:
    """One value a pixel. A camera makes it depth, a pitch heights; the file may state neither.

    The values are a masked array if the file states which pixels have no return.
    """

    values: NDArray[Any]
    camera: Camera | None = None
    scale: float | None = None
    pitch: tuple[float, float] | None = None
    corner: tuple[float, float] = (0.0, 0.0)
    stamp_ns: int | None = None
    frame_id: str | None = None


@dataclass(frozen=True)
class Cloud:
    """(H, W, 3) or (N, 3) points, and where they were seen from.

    With no `origin` they may be one view from (0, 0, 0), or merged from any number. With `may_be_merged` the same
    holds for the `origin` that is given.
    """

    xyz: NDArray[Any]
    origin: Vec3 | None = None
    direction: Vec3 | None = None
    stamp_ns: int | None = None
    frame_id: str | None = None
    normals: NDArray[Any] | None = None
    may_be_merged: bool = False


@dataclass(frozen=True)
class Polygons:
    """(V, 3) vertices, how many corners each polygon has, and the vertex at each corner of each in turn."""

    vertices: NDArray[Any]
    sizes: NDArray[Any]
    corners: NDArray[Any]


Scan = Raster | Cloud | Polygons


@dataclass(frozen=True)
class Request:
    """What the user's arguments tell a reader, where a file could be read in several ways."""

    channel: str | None = None
    has_camera: bool = False
    has_pitch: bool = False
    columns: Sequence[int] | None = None
    skip: Sequence[int] | None = None
    empty_rows: str | None = None

    def takes_as_raster(self, width: int) -> bool:
        """Whether rows of so many numbers are a matrix, and not a point each."""
        is_placed = self.has_camera or self.has_pitch
        return self.columns is None and (width > MAX_POINT_VALUES or (width != 3 and is_placed))


# A point with its number, intensity, colour and normal. Wider rows are a matrix.
MAX_POINT_VALUES = 12
ZERO = (0.0, 0.0, 0.0)
FROM_ABOVE = (0.0, 0.0, -1.0)
PICTURE = "This is a picture, not depth: {}. Save the sensor's raw values, as one channel of 16 bits or of floats."


def on_grid(xyz: NDArray[Any], rows: int, columns: int) -> NDArray[Any]:
    """(N, 3) points as their grid. One row or column is how files say that there is none."""
    return xyz if min(rows, columns) <= 1 else xyz.reshape(rows, columns, 3)


def posed(xyz: NDArray[Any], rotation: NDArray[Any], translation: NDArray[Any]) -> NDArray[np.float64]:
    """Points after a pose, in doubles, so that site coordinates keep their precision."""
    moved: NDArray[np.float64] = xyz.reshape(-1, 3) @ np.asarray(rotation, float).T
    moved += translation
    return moved.reshape(xyz.shape)


def scan_of(array: NDArray[Any], request: Request | None = None) -> Raster | Cloud:
    """What a bare array holds, by its shape. With no `request` it is from an image file, so no list of points."""
    if array.ndim == 3 and array.shape[2] in (3, 4):
        # A fourth channel is alpha, intensity or packed colour.
        first, *others = np.moveaxis(array[..., :3], 2, 0)
        # Renderers and cameras' tools repeat depth in the three channels of a colour format.
        is_repeated = first.size > 0 and all(np.array_equal(first, other, equal_nan=True) for other in others)
        if array.dtype == np.uint8 or (array.dtype.kind == "u" and not is_repeated):
            raise ValueError(PICTURE.format("its pixels are colours"))
        return Raster(first) if is_repeated else Cloud(array[..., :3])
    if array.ndim == 2 and request and not request.takes_as_raster(array.shape[1]):
        if request.columns and max(request.columns) >= array.shape[1]:
            raise ValueError(f"columns needs numbers below its {array.shape[1]} columns, got {request.columns}.")
        return Cloud(array[:, request.columns or slice(3)])
    if array.ndim == 2 or (array.ndim == 3 and array.shape[2] == 1):
        return Raster(array.reshape(array.shape[:2]))
    raise ValueError(f"The array needs shape (H, W), (H, W, 1), (H, W, 3) or (N, 3), got {array.shape}.")
