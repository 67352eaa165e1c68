"""Leica's PTX: scans in text, column by column, each with its pose."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ..arrays import as_floats, check_size
from . import files
from .scans import Cloud, Request, posed
from .text.tables import Dialect

# Columns, rows, the scanner's position, its three axes, and the four rows of the pose.
HEADER_CELLS = [1, 1, 3, 3, 3, 3, 4, 4, 4, 4]
# x y z, intensity, colour and a normal.
MOST_CELLS = 10


@dataclass(frozen=True)
class Header:
    columns: int
    rows: int
    position: NDArray[np.float64]
    pose: NDArray[np.float64]
    # Of the first point.
    start: int
    decimal_comma: bool

    def read_rows(self, data: files.Bytes, columns: list[int]) -> tuple[NDArray[np.float64], int]:
        # Rows may leave out the colour. Asking for the intensity, where there is one, exposes a cut in the last z.
        first_row = next(files.lines(data, self.start), ("",))[0]
        cells = (3 if len(first_row.split()) <= 3 else 4, MOST_CELLS)
        return files.read_rows(data, self.start, self.rows * self.columns, columns, cells, " ", self.decimal_comma)


def count(path: Path, request: Request) -> int:
    data, offset, found = files.mapped_text(path), 0, 0
    while header := _header(data, offset):
        offset, found = header.read_rows(data, [])[1], found + 1
    return found


def scans(path: Path, request: Request, start: int) -> Iterator[Cloud]:
    data, offset = files.mapped_text(path), 0
    while header := _header(data, offset):
        xyz, offset = header.read_rows(data, [] if start > 0 else [0, 1, 2])
        if (start := start - 1) < 0:
            yield _cloud(xyz, header)


def _header(data: files.Bytes, offset: int) -> Header | None:
    lines = list(islice(files.lines(data, offset), len(HEADER_CELLS)))
    if not lines:
        return None
    rows = [line.replace(",", ".").split() for line, _, _ in lines]
    if [len(row) for row in rows] != HEADER_CELLS:
        raise files.damaged(
            f"a scan's ten header lines, from its column count on, should start at {lines[0][0][:30]!r}"
        )
    with files.decoding("PTX"):
        columns, height = int(rows[0][0]), int(rows[1][0])
        position, pose = np.array(rows[2], float), np.array(rows[6:], float)
    check_size(height, columns)
    if pose[:3, 3].any() or not abs(np.linalg.det(pose[:3, :3])) > 0:
        raise files.damaged("the pose is no 4×4 matrix with the translation in its last row")
    start = lines[-1][2]
    return Header(columns, height, position, pose, start, Dialect.of(data, lines[2][1], " ").decimal_comma)


def _cloud(xyz: NDArray[np.float64], header: Header) -> Cloud:
    xyz[(xyz[:, 0] == 0) & (xyz[:, 1] == 0) & (xyz[:, 2] == 0)] = np.nan
    grid = xyz.reshape(header.columns, header.rows, 3).swapaxes(0, 1)
    # Points that were registered before the export have no pose, and only the position tells where the scanner was.
    origin = header.position if np.array_equal(header.pose, np.eye(4)) else header.pose[3, :3]
    return Cloud(posed(grid, header.pose[:3, :3].T, header.pose[3, :3]), as_floats(origin, 3, "The position"))
