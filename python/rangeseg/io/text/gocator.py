r"""The CSV that LMI's Gocator exports: sections, one of which is a table of heights with Y\X in its corner."""

import re
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from .. import files
from ..scans import Raster
from .tables import MAX_TITLE_LINES, Dialect, separator_of

# Positions are rounded in print. One that is off by more than this share of the pitch is no rounding.
MAX_UNEVENNESS = 0.25


def table_start(data: files.Bytes) -> int | None:
    """The offset of the table, or None if the text is no Gocator file."""
    is_gocator = False
    for line, start, _ in islice(files.lines(data), MAX_TITLE_LINES):
        if re.match(r'"?Y\\X', line, re.IGNORECASE):
            return start
        is_gocator |= line.lower().lstrip('"').startswith("csv version")
    if is_gocator:
        raise ValueError(r"This Gocator file has no Y\X table. Export a whole surface, with uniform spacing.")
    return None


def read(data: files.Bytes, start: int) -> Raster:
    line, _, body = next(files.lines(data, start))
    dialect = Dialect.of(data, start, separator_of(line))
    with files.decoding("Gocator table"):
        x = np.array([cell.replace(",", ".") for cell in dialect.cells(line)[1:] if cell], float)
        stated_rows = _stated_rows(data[:start], dialect, len(x))
    end = re.compile(rb'\n[ "]*end\b', re.IGNORECASE).search(data, body - 1)
    if stated_rows is not None and end is None:
        raise files.damaged("its table has no End")
    text = memoryview(data)[: end.start() if end else len(data)]
    width = 1 + len(x)
    rows = files.read_rows(text, body, None, range(width), (width, width), dialect.separator, dialect.decimal_comma)[0]
    rows = rows[~np.isnan(rows).all(axis=1)]
    if stated_rows not in (None, len(rows)):
        raise files.damaged(f"it holds {len(rows):,} rows, and says {stated_rows:,}")
    if end and re.compile(rb"(?i)Y\\X").search(data, end.end()):
        raise ValueError("It holds several surfaces. Export each by itself.")
    pitch = _pitch(x, "X"), _pitch(rows[:, 0], "Y")
    return Raster(rows[:, 1:], pitch=pitch, corner=(float(x[0]), float(rows[0, 0])))


def _stated_rows(header: bytes, dialect: Dialect, columns: int) -> int | None:
    rows = [cells for line, _, _ in files.lines(header) if any(cells := dialect.cells(line.lower()))]
    stated = dict(zip(*rows[-2:], strict=False)) if len(rows) >= 2 else {}
    if "row count" not in stated:
        return None
    if int(stated.get("column count", columns)) != columns:
        raise files.damaged(f"it holds {columns:,} columns, and says {stated['column count']}")
    return int(stated["row count"])


def _pitch(positions: NDArray[np.float64], axis: str) -> float:
    pitch = float(np.diff(positions).mean()) if len(positions) > 1 else np.nan
    even = positions[:1] + pitch * np.arange(len(positions))
    if not (abs(pitch) > 0 and (abs(positions - even) <= MAX_UNEVENNESS * abs(pitch)).all()):
        raise files.damaged(f"its {axis} positions are not evenly spaced")
    return pitch
