"""ESRI's ASCII grid: keywords, then the heights from north to south, with line breaks anywhere."""

import re
from itertools import islice
from pathlib import Path

import numpy as np

from ...arrays import check_size
from .. import crs, files
from ..scans import Raster, Request
from .tables import MAX_TITLE_LINES, NUMBER, Dialect, separator_of

# A spreadsheet adds quotes and separators.
KEYWORD = re.compile(r'"?(ncols|nrows|[xy]ll(?:corner|center)|cellsize|dx|dy|nodata_value)[\s",;]+(.*?)[\s",;]*')
# The format's own, where the header gives none.
NO_DATA = -9999


def header(data: files.Bytes) -> tuple[dict[str, str], int] | None:
    """The keywords and the offset after them, or None if the text is no such grid."""
    stated, end = {}, 0
    for line, _, after in islice(files.lines(data), MAX_TITLE_LINES):
        if found := KEYWORD.fullmatch(line.lower()):
            stated[found[1]], end = found[2].replace(",", "."), after
        elif stated and NUMBER.match(line.lstrip('"')):
            break
    return (stated, end) if {"ncols", "nrows"} <= stated.keys() else None


def read(data: files.Bytes, stated: dict[str, str], start: int, path: Path, request: Request) -> Raster:
    with files.decoding("ESRI grid"):
        rows, columns = int(stated["nrows"]), int(stated["ncols"])
        check_size(rows, columns)
        first_row = next(files.lines(data, start), ("",))[0]
        comma = b"." if Dialect.of(data, start, separator_of(first_row)).decimal_comma else b" "
        text = data[start:].replace(b'","', b" ").translate(bytes.maketrans(b',;"', comma + b"  "))
        z = np.fromstring(text.strip(), sep=" ")
        if len(z) != rows * columns:
            raise files.damaged(f"it holds {len(z):,} heights, and says {columns}×{rows}")
        files.expect_whole_number(data, start)
        z = files.masked(z.reshape(rows, columns), float(stated.get("nodata_value", NO_DATA)))
        if request.has_pitch:
            return Raster(z)
        dx, dy = (float(stated.get(key) or stated["cellsize"]) for key in ("dx", "dy"))
        x, y = (
            float(stated[f"{axis}llcenter"])
            if f"{axis}llcenter" in stated
            else float(stated[f"{axis}llcorner"]) + step / 2
            for axis, step in (("x", dx), ("y", dy))
        )
    if (system := path.with_suffix(".prj")).is_file():
        z *= crs.height_factor_of_wkt(system.read_text("utf-8-sig", "replace"))
    return Raster(z, pitch=(dx, -dy), corner=(x, y + (rows - 1) * dy))
