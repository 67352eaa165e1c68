"""Plain text: XYZ points, one a line, or a matrix of heights or depths."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import files, gocator
from .scans import Cloud, Raster, Request, Scan
from .tables import NUMBER, Table, find_table

AXIS_NAMES = (("x", "east", "easting"), ("y", "north", "northing"), ("z", "elevation", "height"))
METRES = {"m": 1.0, "mm": 1e-3, "µm": 1e-6, "μm": 1e-6, "um": 1e-6, "nm": 1e-9}
# Profilers and GIS programs write a row of nines for no value.
NO_VALUE = re.compile(r"-9{3,}\.9{2,}|-9{4,}\.0")


def read(path: Path, request: Request) -> Scan:
    data = files.mapped_text(path)
    if (start := gocator.table_start(data)) is not None:
        return gocator.read(data, start)
    table = find_table(data)
    named = _named_columns(table)
    if named or not request.takes_as_raster(table.width) or path.suffix.lower() in (".xyz", ".pts"):
        return Cloud(_points(table, named, is_counted=path.suffix.lower() == ".pts"))
    return _raster(table, request)


def _named_columns(table: Table) -> list[int] | None:
    """Where x, y and z stand, if a line above the numbers names the columns."""
    for title in reversed(table.titles):
        bare = re.sub(r"\(.*?\)|\[.*?\]", "", title.lower()).lstrip("#/% ")
        cells = table.dialect.cells(bare) if table.dialect.separator in bare else re.split(r"[\s,;]+", bare)
        words = [re.findall("[a-z]+", cell) for cell in cells]
        # The plainest name wins: x before normal_x.
        found = [sorted((len(w), k) for k, w in enumerate(words) if set(w) & set(names)) for names in AXIS_NAMES]
        columns = [matches[0][1] for matches in found if matches]
        if len(set(columns)) < 3 or any(NUMBER.fullmatch(cell) for cell in cells):
            continue
        unnamed = _filled_length(table.first_row) - _filled_length(cells)
        if unnamed == 0 or (table.dialect.separator != " " and len(cells) == table.width):
            return columns
        # One more column could be the first, as in R's row names, or the last. Twice as many are split decimals.
        is_split = table.dialect.separator == "," and table.width == 2 * len(cells)
        if is_split or (unnamed == 1 and columns != [0, 1, 2]):
            raise ValueError(
                f"Its header names {len(cells)} columns, and its rows have {table.width}. "
                "Name them all, and do not part cells by commas if numbers have decimal commas."
            )
    return None


def _filled_length(cells: list[str]) -> int:
    return max((k + 1 for k, cell in enumerate(cells) if cell), default=0)


def _points(table: Table, named: list[int] | None, is_counted: bool) -> NDArray[np.float64]:
    numeric = [k for k, cell in enumerate(table.first_row) if NUMBER.fullmatch(cell)]
    columns = named or (numeric[:4] if len(numeric) >= 3 else [0, 1, 2])
    if table.width < 3:
        raise ValueError("Its rows hold 2 values. Points need x, y and z on each line.")
    values = table.read(columns, max(columns) + 1 if named else numeric[-1] + 1, table.width)
    is_numbered = values.shape[1] == 4 and len(values) > 2 and (np.diff(values[:, 0]) == 1).all()
    if is_counted and table.titles and table.titles[-1].isdigit() and int(table.titles[-1]) != len(values):
        raise files.damaged(f"it holds {len(values):,} points, and says {int(table.titles[-1]):,}")
    return values[:, 1:] if is_numbered else values[:, :3]


def _raster(table: Table, request: Request) -> Raster:
    values = _without_counters(table.matrix())
    lowest = np.fmin.reduce(values, axis=None, initial=0)
    if NO_VALUE.fullmatch(str(lowest)):
        values[values == lowest] = np.nan
    if request.has_camera and np.array_equal(values, values.round(), equal_nan=True):
        # Whole numbers are counts, which need a scale.
        counts = np.where((values > 0) & (values < np.iinfo(np.int64).max), values, 0)
        return Raster(counts.astype(np.uint16 if counts.max(initial=0) < 1 << 16 else np.int64))
    return Raster(values, pitch=_stated_pitch("\n".join(table.titles), *values.shape))


def _without_counters(values: NDArray[Any]) -> NDArray[Any]:
    """Less a first row and column that only number the others, as pandas and spreadsheets add."""

    def is_counter(lines: NDArray[Any]) -> bool:
        steps = np.diff(lines[:2, 1:])
        return steps.shape[0] == 2 and steps.shape[1] > 1 and (steps[0] == 1).all() and not (steps[1] == 1).all()

    values = values[1:] if is_counter(values) else values
    return values[:, 1:] if is_counter(values.T) else values


def _stated_pitch(titles: str, rows: int, columns: int) -> tuple[float, float] | None:
    """From the extent that Gwyddion writes above a matrix, in the unit of the values."""
    units = "|".join(METRES)
    unit = re.search(rf"Value units: *({units})\b", titles)
    width, height = (re.search(rf"{side}: *(\d+[.,]?\d*) *({units})\b", titles) for side in ("Width", "Height"))
    if not (unit and width and height):
        return None
    x, y = (float(side[1].replace(",", ".")) * METRES[side[2]] / METRES[unit[1]] for side in (width, height))
    return x / columns, y / rows
