"""The Point Cloud Library's PCD: ASCII, binary and compressed."""

from itertools import accumulate, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arrays import as_floats, check_size
from . import files
from .scans import Cloud, on_grid

# A header has ten lines and a few comments.
MAX_HEADER_LINES = 1000

Header = dict[str, list[str]]


def read(path: Path) -> Cloud:
    data = files.mapped(path)
    header, start = _header(data)
    with files.decoding("PCD"):
        rows, columns = _shape(header)
        encoding = header["DATA"][0].lower()
        if encoding not in _BODIES:
            raise ValueError(f"DATA must be ascii, binary or binary_compressed, not {encoding!r}.")
        header.setdefault("COUNT", ["1"] * len(header["FIELDS"]))
        if len({len(header[key]) for key in ("FIELDS", "SIZE", "TYPE", "COUNT")}) > 1:
            raise files.damaged("FIELDS, SIZE, TYPE and COUNT differ in length")
        values, end = _BODIES[encoding](data, start, rows * columns, header)
    files.expect_end(data, end)
    origin = as_floats(header.get("VIEWPOINT", ["0"] * 3)[:3], 3, "VIEWPOINT")
    # Writers put zeros there when they know no viewpoint.
    return Cloud(
        on_grid(values[:, :3], rows, columns), origin if any(origin) else None, normals=files.normals_of(values)
    )


def _header(data: files.Bytes) -> tuple[Header, int]:
    header = {}
    for line, _, end in islice(files.lines(data), MAX_HEADER_LINES):
        key, *values = line.split()
        header[key.upper()] = values
        if key.upper() == "DATA":
            return header, end
    raise files.damaged("it has no PCD header that ends with DATA")


def _shape(header: Header) -> tuple[int, int]:
    rows, columns = int(header.get("HEIGHT", ["1"])[0]), int((header.get("WIDTH") or header["POINTS"])[0])
    check_size(rows, columns)
    if "POINTS" in header and int(header["POINTS"][0]) != rows * columns:
        raise files.damaged(f"WIDTH {columns} times HEIGHT {rows} is not POINTS {header['POINTS'][0]}")
    return rows, columns


def _record(header: Header, padded: bool = True) -> np.dtype[Any]:
    """The layout of one point. Fields named _ are padding."""
    fields = zip(header["FIELDS"], header["SIZE"], header["COUNT"], strict=True)
    sizes = (int(size) * int(count) * (padded or name != "_") for name, size, count in fields)
    *offsets, size = accumulate(sizes, initial=0)
    types = [f"<{kind.lower()}{size}" for kind, size in zip(header["TYPE"], header["SIZE"], strict=True)]
    return files.point_record(header["FIELDS"], types, offsets, size)


def _ascii(data: files.Bytes, start: int, count: int, header: Header) -> tuple[NDArray[Any], int]:
    *firsts, cells = accumulate(map(int, header["COUNT"]), initial=0)
    columns = [firsts[k] for k in files.point_columns(header["FIELDS"])]
    return files.read_rows(data, start, count, columns, (cells, cells))


def _binary(data: files.Bytes, start: int, count: int, header: Header) -> tuple[NDArray[Any], int]:
    points = files.records(data, start, count, _record(header))
    return files.values_of(points, points.dtype.names), start + points.nbytes


def _compressed(data: files.Bytes, start: int, count: int, header: Header) -> tuple[NDArray[Any], int]:
    """LZF over the fields one after another: all x, then all y. PCL leaves padding out, other writers keep it."""
    packed_size, size = files.records(data, start, 2, np.dtype("<u4")).tolist()
    record = _record(header)
    if size != count * record.itemsize:
        record = _record(header, padded=False)
    if size != count * record.itemsize:
        raise files.damaged(f"{count:,} points need {count * record.itemsize:,} bytes, and it unpacks to {size:,}")
    planes = _core.decompress_lzf(files.records(data, start + 8, packed_size, np.dtype("u1")), size)
    axes = {name: np.frombuffer(planes, at[0], count, count * at[1]) for name, at in (record.fields or {}).items()}
    return files.values_of(axes, list(axes)), start + 8 + packed_size


_BODIES = {"ascii": _ascii, "binary": _binary, "binary_compressed": _compressed}
