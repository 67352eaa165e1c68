"""What the readers share: a file's bytes, its records and rows, and the errors for a bad one."""

import codecs
import importlib
import mmap
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core

Bytes = bytes | mmap.mmap
ANY_NUMBER = sys.maxsize
# Deflate cannot pack tighter than this, so a compressed file's size bounds what it holds.
MAX_DEFLATE_RATIO = 1032
# A writer that drops trailing zeros would hardly end this many rows with the same number of decimals.
FEWEST_ROWS_ALIKE = 50
# How much of a text tells how it is written.
SAMPLE_BYTES = 1 << 16
# Writers round the largest float32, their usual mark for no data, to any number of digits.
NEAR_LARGEST_FLOAT = 3.39e38
NORMAL_NAMES = (("nx", "ny", "nz"), ("normal_x", "normal_y", "normal_z"))


def damaged(cause: str) -> ValueError:
    return ValueError(f"The file is truncated or inconsistent: {cause}. Copy or export it again.")


@contextmanager
def decoding(kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a bad file, and each has its own types, into a ValueError."""
    try:
        yield
    except (MemoryError, ImportError, PermissionError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # The panic of a Rust library, such as lazrs, is no Exception.
        if type(error) is ValueError and str(error).endswith("."):
            raise  # A full sentence, as our own messages are.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise damaged(f"it is no valid {kind} ({cause or type(error).__name__})") from error


def optional(module: str, extra: str) -> Any:
    """Import a library that only some formats need."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f'This format needs {module.partition(".")[0]}: pip install "rangeseg[{extra}]"') from error


def mapped(path: Path) -> mmap.mmap:
    """The file's bytes, loaded only as they are touched."""
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def mapped_text(path: Path) -> Bytes:
    """The same, with LF for lines that end in CR alone, as in a spreadsheet's "CSV (Macintosh)"."""
    data = mapped(path)
    return b"\n".join(data[:].splitlines()) if re.search(rb"\r[^\r\n]", data[:SAMPLE_BYTES]) else data


def lines(data: Bytes, start: int = 0) -> Iterator[tuple[str, int, int]]:
    """Each line that is not blank, with the offsets of its start and of the next line."""
    if data[start : start + 3] == codecs.BOM_UTF8:
        start += 3
    while start < len(data):
        end = data.find(b"\n", start) + 1 or len(data)
        if line := data[start:end].decode(errors="replace").strip():
            yield line, start, end
        start = end


def read_rows(
    data: Bytes | memoryview,
    start: int,
    count: int | None,
    columns: Sequence[int],
    cells: tuple[int, int],
    separator: str = " ",
    decimal_comma: bool = False,
) -> tuple[NDArray[np.float64], int]:
    """Some columns of `count` rows (None: all that follow) of fewest to most `cells`, and the offset after them."""
    if count is not None and count * cells[0] > len(data) - start:
        raise damaged(f"{len(data) - start:,} bytes cannot hold {count:,} rows")
    rising = sorted(columns)
    text, most = np.frombuffer(data, np.uint8), ANY_NUMBER if count is None else count
    values, end = _core.read_table(text, start, most, rising, cells, separator, decimal_comma)
    if count is not None and len(values) < count:
        raise damaged(f"it holds {len(values):,} of {count:,} rows")
    if end == len(data):
        expect_whole_number(data, start)
    return values if rising == list(columns) else values[:, np.searchsorted(rising, columns)], end


def expect_whole_number(data: Bytes | memoryview, start: int) -> None:
    """Refuse a text whose rows all end with as many decimals, but for the last, which has fewer and no newline."""
    tail = bytes(data[max(start, len(data) - SAMPLE_BYTES) :])
    if not re.search(rb"[-.\d]\Z", tail[-1:]):
        return
    decimals = [re.search(rb"\.(\d+)$", row) for row in tail.splitlines()[1:]]
    *others, last = [len(found[1]) if found else 0 for found in decimals] or [0]
    if len(others) >= FEWEST_ROWS_ALIKE and len(set(others)) == 1 and last < others[0]:
        raise damaged("its last number is cut short")


def masked(values: NDArray[Any], no_data: float) -> NDArray[Any]:
    """The values, masked where they are the one that a file states for no data."""
    if values.dtype.kind != "f":
        is_gap = values == no_data
    elif abs(no_data) > NEAR_LARGEST_FLOAT:
        is_gap = np.multiply(values, np.sign(no_data), dtype=float) > NEAR_LARGEST_FLOAT
    else:
        is_gap = values == values.dtype.type(no_data)
    return np.ma.array(values, mask=is_gap)


def with_default_gaps(heights: NDArray[Any]) -> NDArray[Any]:
    """Counts whose file marks no gaps, masked at their type's lowest value: profilers' mark for no return."""
    if heights.dtype.kind == "f" or hasattr(heights, "mask"):
        return heights
    return masked(heights, np.iinfo(heights.dtype).min)


def expect_end(data: Bytes, end: int) -> None:
    """Refuse data past what the header declares. Blanks and the zeros that pad a file to a page are none."""
    if re.compile(rb"[^\s\0\x1a]").search(data, end):
        raise damaged("it holds more data than its header declares")


def records(data: Any, start: int, count: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """A view of binary records."""
    if count * dtype.itemsize > len(data) - start:
        raise damaged(f"{count:,} records need {count * dtype.itemsize:,} bytes, and it holds {len(data) - start:,}")
    return np.frombuffer(data, dtype, count, start)


def xyz_of(fields: Any) -> NDArray[Any]:
    """A new (..., 3) array from fields x, y and z, in floats that hold them exactly."""
    return values_of(fields, "xyz")


def values_of(fields: Any, names: Any) -> NDArray[Any]:
    """The same for any fields."""
    axes = [fields[name] for name in names]
    return np.stack(axes, axis=-1, dtype=np.result_type(np.float32, *axes))


def normals_of(values: NDArray[Any]) -> NDArray[Any] | None:
    """The normals among the values of `point_columns`."""
    return values[:, 3:] if values.shape[1] > 3 else None


def xyz_columns(names: Sequence[str]) -> list[int]:
    """Where x, y and z stand among the names of a file's fields."""
    lowered = [name.lower() for name in names]
    if not {"x", "y", "z"} <= set(lowered):
        raise ValueError(f"The points need fields x, y and z, but have: {', '.join(names) or 'none'}.")
    return [lowered.index(axis) for axis in "xyz"]


def point_columns(names: Sequence[str]) -> list[int]:
    """Where x, y and z stand, and then the three of a normal if there is one."""
    lowered = [name.lower() for name in names]
    normal = next((axes for axes in NORMAL_NAMES if set(axes) <= set(lowered)), ())
    return xyz_columns(names) + [lowered.index(axis) for axis in normal]


def point_record(names: Sequence[str], types: Sequence[str], offsets: Sequence[int], size: int) -> np.dtype[Any]:
    """The type of a binary record, with only its x, y and z and its normal named."""
    columns = point_columns(names)
    formats, places = [types[k] for k in columns], [offsets[k] for k in columns]
    named = ["x", "y", "z", *NORMAL_NAMES[0]][: len(columns)]
    return np.dtype({"names": named, "formats": formats, "offsets": places, "itemsize": size})


def choose(names: Sequence[str], channel: str | None, what: str, usual: Sequence[str] = ()) -> str:
    """The user's `channel`, or else the only one of a file's `names`, or the first `usual` one."""
    if channel in names:
        return str(channel)
    if channel is None:
        meant = names if len(names) == 1 else [name for key in usual for name in names if name.lower() == key]
        if meant:
            return meant[0]
    if not names:
        raise ValueError(f"It holds no {what}.")
    problem = "It holds several" if channel is None else f"{channel!r} is not among its"
    raise ValueError(f"{problem} {what}. Choose one with channel: {', '.join(names)}.")
