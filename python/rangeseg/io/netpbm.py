"""16-bit PGM, and PFM. Pillow is not used: it stretches a PGM's values to fill 16 bits, and reads no colour PFM."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster, Scan, scan_of

GAP = rb"(?:\s|#[^\r\n]*[\r\n])+"
# The kind, the width, the height, and the largest value or the scale. One blank ends it, or Windows' two.
HEADER = re.compile(rb"P([25fF])" + GAP + rb"(\d+)" + GAP + rb"(\d+)" + GAP + rb"([-+.\deE]+)(?:\r\n|\s)")


def read(path: Path) -> Scan:
    data = files.mapped(path)
    if not (header := HEADER.match(data)):
        raise files.damaged("it has no PGM or PFM header")
    with files.decoding("PGM or PFM"):
        kind, columns, rows, number = header[1], int(header[2]), int(header[3]), float(header[4])
        check_size(rows, columns)
        if kind.isdigit() and number < 256:
            raise ValueError(PICTURE.format("its pixels have 8 bits"))
        if kind == b"2":
            counts = np.array(re.sub(rb"#.*", b"", data[header.end() :]).split(), np.int64)
            return Raster(_within(counts.reshape(rows, columns), number))
    shape = (rows, columns, 3) if kind == b"F" else (rows, columns)
    # The sign of a PFM's scale is its byte order.
    dtype = np.dtype(">u2" if kind == b"5" else "<f4" if number < 0 else ">f4")
    values = files.records(data, header.end(), math.prod(shape), dtype).reshape(shape)
    files.expect_end(data, header.end() + values.nbytes)
    if kind == b"5":
        return Raster(_within(values, number))
    if not 0 < abs(number) < np.finfo(np.float32).max:
        raise files.damaged(f"its scale is {number}")
    with np.errstate(all="ignore"):
        return scan_of(values[::-1] * np.float32(abs(number)))  # Its rows run upward.


def _within(counts: NDArray[Any], largest: float) -> NDArray[np.uint16]:
    if not 0 <= counts.min(initial=0) <= counts.max(initial=0) <= min(largest, np.iinfo(np.uint16).max):
        raise files.damaged(f"its values are not all from 0 to the {largest:g} that it states")
    return counts.astype(np.uint16)
