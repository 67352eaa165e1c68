"""16-bit PGM, and PFM. Pillow would stretch a PGM's values, and reads no PFM of three channels."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster, Scan, scan_of

_GAP = rb"(?:\s|#[^\r\n]*+)++"
# One blank ends the header, or two where it was written as text on Windows.
_HEADER = re.compile(_GAP.join([rb"P([2356fF])", rb"(\d{1,12})", rb"(\d{1,12})", rb"([-+.\deE]{1,40})(?:\r\n|\s)"]))
_LARGEST_BYTE, _LARGEST_COUNT = 255, 65535


def read(path: Path) -> Scan:
    data = path.read_bytes()
    header = _HEADER.match(data)
    if header is None:
        raise files.damaged("it has no header of a PGM or PFM")
    kind, width, height = header[1], int(header[2]), int(header[3])
    check_size(width, height)
    with files.decoding("PGM or PFM"):
        stated = float(header[4])
    if kind in b"fF":
        return _floats(data, header.end(), (height, width, 3 if kind == b"F" else 1), stated)
    if kind in b"36" or stated <= _LARGEST_BYTE:
        raise ValueError(PICTURE.format("its pixels are 8-bit or colour"))
    if kind == b"5":
        counts = _binary(data, header.end(), width * height, ">u2")
    else:
        with files.decoding("PGM"):
            counts = np.array(re.sub(rb"#.*", b"", data[header.end() :]).split(), np.int64)
        if counts.size != width * height:
            raise files.damaged(f"it does not hold the {width * height:,} values that it states")
    if stated > _LARGEST_COUNT or counts.min(initial=0) < 0 or counts.max(initial=0) > stated:
        raise files.damaged(f"its values must lie from 0 to the {stated:.0f} that it states, within 16 bits")
    return Raster(counts.astype(np.uint16).reshape(height, width))


def _floats(data: bytes, start: int, shape: tuple[int, int, int], scale: float) -> Scan:
    """The sign of the scale gives the order of the bytes, and the rows run upward."""
    if not 0 < abs(scale) < np.inf:
        raise files.damaged("its scale must be a finite number other than 0")
    values = _binary(data, start, shape[0] * shape[1] * shape[2], "<f4" if scale < 0 else ">f4")
    return scan_of(values.reshape(shape)[::-1] * np.float32(abs(scale)))


def _binary(data: bytes, start: int, count: int, dtype: str) -> NDArray[Any]:
    values = files.records(data, start, count, np.dtype(dtype))
    files.expect_end(data, start + values.nbytes)
    return values
