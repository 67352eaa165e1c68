"""ASTM E57: scans in Cartesian or spherical coordinates, each with its pose, with or without a grid."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import as_floats, check_size
from . import files
from .scans import Cloud, Request, on_grid, posed

CARTESIAN = ["cartesianX", "cartesianY", "cartesianZ", "cartesianInvalidState"]
SPHERICAL = ["sphericalRange", "sphericalAzimuth", "sphericalElevation", "sphericalInvalidState"]
INDICES = ["rowIndex", "columnIndex", "returnIndex"]
# Read in pieces, memory follows what the file holds and not what it claims.
CHUNK_POINTS = 1 << 18
# Indices that leave a grid emptier than this describe none.
MAX_CELLS_PER_POINT = 1000

Fields = dict[str, NDArray[np.float64]]


def count(path: Path, request: Request) -> int:
    with _opened(path) as file:
        return int(file.scan_count)


def scans(path: Path, request: Request, start: int) -> Iterator[Cloud]:
    with _opened(path) as file:
        for index in range(start, file.scan_count):
            header = file.get_header(index)
            chunks = list(_chunks(file, header))
            if sum(len(xyz) for xyz, _ in chunks) != header.point_count:
                raise files.damaged(f"scan {index} holds fewer than its {header.point_count:,} points")
            xyz, indices = (np.concatenate(parts) for parts in zip(*chunks, strict=True))
            del chunks
            # A unified cloud has a pose too, which is only a shift to the site.
            origin = as_floats(_pose(header.node)[1], 3, "The pose's translation")
            yield Cloud(_gridded(xyz, indices), origin, may_be_merged=True)


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    pye57 = files.optional("pye57", "e57")
    # As text, a name that is no UTF-8 cannot be passed to the library.
    with files.decoding("E57"), pye57.E57(os.fsencode(path)) as file:
        yield file


def _chunks(file: Any, header: Any) -> Iterator[tuple[NDArray[np.float64], NDArray[np.int64]]]:
    """Points after the pose, and their row, column and return where the scan has them."""
    libe57 = files.optional("pye57.libe57", "e57")
    check_size(header.point_count)
    names = (CARTESIAN if CARTESIAN[0] in header.point_fields else SPHERICAL) + INDICES
    # pye57's own buffers stop at 65535 rows and columns.
    arrays = {name: np.empty(CHUNK_POINTS) for name in names if name in header.point_fields}
    buffers = libe57.VectorSourceDestBuffer()
    for name, array in arrays.items():
        buffers.append(libe57.SourceDestBuffer(file.image_file, name, array, CHUNK_POINTS, True, True))
    pose = _pose(header.node)
    yield np.empty((0, 3)), np.empty((0, len(INDICES)), np.int64)
    if header.point_count == 0:
        return
    with closing(header.points.reader(buffers)) as reader:
        while size := reader.read():
            fields = {name: array[:size] for name, array in arrays.items()}
            indices = np.column_stack([fields.get(name, np.zeros(size)) for name in INDICES]).astype(np.int64)
            yield posed(_local_points(fields), *pose), indices


def _local_points(fields: Fields) -> NDArray[np.float64]:
    *axes, state = CARTESIAN if CARTESIAN[0] in fields else SPHERICAL
    x, y, z = (fields[name] for name in axes)
    if axes[0] == SPHERICAL[0]:
        distance, azimuth, elevation = x, y, z
        x, y = distance * np.cos(elevation) * [np.cos(azimuth), np.sin(azimuth)]
        z = distance * np.sin(elevation)
    xyz = np.column_stack([x, y, z])
    xyz[(fields.get(state, 0) != 0) | ((x == 0) & (y == 0) & (z == 0))] = np.nan
    return xyz


def _pose(scan: Any) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    def numbers(part: str, names: str, default: list[float]) -> NDArray[np.float64]:
        stated = scan.isDefined("pose") and scan["pose"].isDefined(part)
        return np.array([scan["pose"][part][name].value() for name in names] if stated else default, float)

    quaternion = numbers("rotation", "wxyz", [1, 0, 0, 0])
    if not 0 < (length := np.linalg.norm(quaternion)) < np.inf:
        raise files.damaged("a pose's quaternion is no rotation")
    w, x, y, z = quaternion / length
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross, numbers("translation", "xyz", [0, 0, 0])


def _gridded(xyz: NDArray[np.float64], indices: NDArray[np.int64]) -> NDArray[np.float64]:
    """The points on the grid that their indices give, first returns only; or as they are if these give none."""
    if len(xyz) == 0:
        return xyz
    row, column, echo = (index - index.min() for index in indices.T)
    rows, columns = int(row.max()) + 1, int(column.max()) + 1
    if min(rows, columns) == 1 or rows * columns > MAX_CELLS_PER_POINT * len(xyz):
        return xyz
    check_size(rows, columns)
    kept = (echo == 0) & np.isfinite(xyz[:, 0])
    grid = np.full((rows * columns, 3), np.nan)
    grid[(row * columns + column)[kept]] = xyz[kept]
    # Points that share a cell would be lost.
    return on_grid(grid, rows, columns) if np.isfinite(grid[:, 0]).sum() == kept.sum() else xyz
