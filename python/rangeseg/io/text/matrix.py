"""A table with a pixel in each cell."""

import re

import numpy as np
from numpy.typing import NDArray

from ..scans import Raster, Request
from .tables import Table, refuse_totals

# Profilers and GIS programs write a row of nines for no value.
NO_VALUE = re.compile(r"-9{3,}\.9{2,}|-9{4,}\.0")
NOT_A_NUMBER = re.compile(rb"(?i)\bn/?an?\b")
# Fewer heights than this often rise in a row by chance.
FEWEST_IN_ORDER = 5
# A surface bends about alike from line to line. An edge that bends this many times as much is no part of it.
FAR = 3
# Rounding alone bends an exact plane, by less than this share of a step along the edge.
LEAST_BEND = 0.1

Matrix = NDArray[np.float64]


def read(table: Table, request: Request) -> Raster:
    rows, columns = request.skip or (0, 0)
    values = table.after(rows).matrix(columns)
    lowest = np.fmin.reduce(values, axis=None, initial=0)
    if has_marks := bool(NO_VALUE.fullmatch(str(lowest))):
        values[values == lowest] = np.nan
    if request.skip is None and any(margins := _margins(inner := _trimmed(values))):
        values = inner[margins[0] :, margins[1] :]
    elif rows == 0:
        values = np.pad(values, ((table.empty_rows_above, 0), (0, 0)), constant_values=np.nan)
    has_marks = has_marks or bool(np.isnan(values).any() and NOT_A_NUMBER.search(table.data, table.start))
    values = _with_empty_rows(values, request.empty_rows, has_marks)
    if request.skip is None:
        refuse_totals(values, "row")
        refuse_totals(values.T, "column")
    if request.has_camera and np.array_equal(values, values.round(), equal_nan=True):
        # Whole numbers are counts, which need a scale.
        counts = np.where((values > 0) & (values < np.iinfo(np.int64).max), values, 0)
        return Raster(counts.astype(np.uint16 if counts.max(initial=0) < 1 << 16 else np.int64))
    return Raster(values)


def _trimmed(values: Matrix) -> Matrix:
    """Less the empty rows and columns round it."""
    rows, columns = (np.flatnonzero(~np.isnan(values).all(axis=axis)) for axis in (1, 0))
    return values[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else values


def _margins(values: Matrix) -> tuple[int, int]:
    """Whether the first row and the first column hold the others' numbers or positions."""
    if min(values.shape) < 2:
        return 0, 0
    has_corner, sides = not np.isnan(values[0, 0]), (values[:, 1:], values.T[:, 1:])
    row, column = (
        _is_numbering(lines) or _stands_apart(lines, FEWEST_IN_ORDER if has_corner else 3) for lines in sides
    )
    if [row, column] == list(map(_is_numbering, sides)) if has_corner else row == column:
        return int(row), int(column)
    raise ValueError(
        f"Its first {'row' if row else 'column'} runs in order, and may hold positions or values. Give skip "
        f"({row:d}, {column:d}) to leave positions out, or (0, 0) if it has none. For points, give columns."
    )


def _is_numbering(lines: Matrix) -> bool:
    """Whether the first line goes on counting from 0, 1 or 2, and the second does not."""
    first, second = np.diff(lines[:2]) == 1
    return bool(len(first) > 1 and lines[0, 0] in (0, 1, 2) and first.all() and not second.all())


def _stands_apart(lines: Matrix, fewest: int) -> bool:
    """Whether the first line only rises or only falls, and the next has another slope or does not lead to it."""
    steps = np.diff(lines[0])
    if len(steps) + 1 < fewest or not ((steps > 0).all() or (steps < 0).all()):
        return False
    lines, step = lines[~np.isnan(lines).all(axis=1)], _size(steps)
    bends = np.diff(lines, 2, axis=0)
    is_unlike = len(lines) < 3 or _size(steps - np.diff(lines[1])) > step
    return is_unlike or _size(bends[0]) > FAR * max(_size(bends[1:]), LEAST_BEND * step)


def _size(values: Matrix) -> float:
    return float(np.median(known) if len(known := abs(values[np.isfinite(values)])) else 0)


def _with_empty_rows(values: Matrix, empty_rows: str | None, has_marks: bool) -> Matrix:
    """Where single pixels are missing too, an empty row is a line that the sensor missed. Elsewhere it may be none."""
    inner = _trimmed(values)
    is_empty = np.isnan(inner).all(axis=1)
    has_gaps = has_marks or np.isnan(inner[~is_empty]).any()
    if empty_rows == "drop":
        return values[~np.isnan(values).all(axis=1)] if has_gaps else inner[~is_empty]
    if empty_rows == "keep" or has_gaps:
        return values
    if is_empty.any():
        raise ValueError(
            f"Row {is_empty.argmax() + 1} of its matrix is empty. Give empty_rows 'keep' if such rows are lines with "
            "no returns, or 'drop' if they only part the others."
        )
    return inner
