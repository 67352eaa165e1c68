"""PLY, in ASCII and both byte orders: Stanford range grids, grids with a width and height, and loose points."""

import re
from dataclasses import dataclass, field
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arrays import as_floats, check_size
from . import files
from .scans import FROM_ABOVE, Cloud, on_grid

# Gaussian splats, the wordiest PLY files, have some seventy.
MAX_HEADER_LINES = 10_000
BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
# NumPy knows the other names, from int8 to float64.
TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "float": "f4"}
# The sensor's position and grid, as PCL and Photoneo write them in an element named camera.
CAMERA_ORIGIN = ["view_px", "view_py", "view_pz"]
CAMERA_SHAPE = ["viewporty", "viewportx"]


@dataclass
class Element:
    name: str
    count: int
    names: list[str] = field(default_factory=list)
    types: list[np.dtype[Any]] = field(default_factory=list)
    # For each property, the type of its length if it is a list.
    lengths: list[np.dtype[Any] | None] = field(default_factory=list)

    @property
    def has_lists(self) -> bool:
        return any(length is not None for length in self.lengths)


def read(path: Path) -> Cloud:
    data = files.mapped(path)
    with files.decoding("PLY"):
        elements, comments, is_text, offset = _header(data)
        content = {}
        for element in elements:
            content[element.name], offset = (_text if is_text else _binary)(data, offset, element)
    files.expect_end(data, offset)
    if "vertex" not in content:
        raise ValueError("The PLY file has no vertex element, so it holds no points.")
    xyz, camera = content["vertex"], content.get("camera", {})
    origin = as_floats([camera.get(name, 0) for name in CAMERA_ORIGIN], 3, "The camera's position")
    shape = _stated_shape(comments)
    if "range_grid" in content:
        # PCL borrows the element for its cameras' grids.
        return Cloud(_range_grid(xyz, content["range_grid"], shape), origin, None if "PCL" in comments else FROM_ABOVE)
    if shape and shape[0] * shape[1] < len(xyz):
        raise files.damaged(f"{len(xyz):,} vertices do not fit its grid of {shape[1]}×{shape[0]}")
    rows, columns = shape or (int(camera.get(name, 0)) for name in CAMERA_SHAPE)
    # With fewer vertices than pixels, the writer has left out those with no return.
    return Cloud(on_grid(xyz, rows, columns) if rows * columns == len(xyz) else xyz, origin)


def _header(data: files.Bytes) -> tuple[list[Element], str, bool, int]:
    elements: list[Element] = []
    comments, order = "", None

    def dtype(name: str) -> np.dtype[Any]:
        return np.dtype(TYPES.get(name.lower(), name.lower())).newbyteorder(order or "=")

    for line, _, end in islice(files.lines(data), MAX_HEADER_LINES):
        keyword, *words = line.split()
        match keyword.lower(), words:
            case "format", [encoding, _]:
                order = BYTE_ORDERS[encoding.lower()]
            case "comment" | "obj_info", _:
                comments += line + "\n"
            case "element", [name, count]:
                check_size(int(count))
                elements.append(Element(name.lower(), int(count)))
            case "property", [*kinds, name]:
                elements[-1].names.append(name)
                elements[-1].types.append(dtype(kinds[-1]))
                elements[-1].lengths.append(dtype(kinds[1]) if kinds[0].lower() == "list" else None)
            case "end_header", _ if order is not None:
                return [element for element in elements if element.names], comments, not order, end
    raise files.damaged("it has no PLY header from format to end_header")


def _text(data: files.Bytes, start: int, element: Element) -> tuple[Any, int]:
    """What is needed of an element, and the offset after it."""
    width = len(element.names)
    cells = (width, files.ANY_NUMBER if element.has_lists else width)
    if element.name == "vertex":
        return files.read_rows(data, start, element.count, _xyz_columns(element), cells)
    if element.name == "range_grid":
        lists, end = files.read_rows(data, start, element.count, [0, 1], cells)
        return np.where(lists[:, 0] == 0, -1, np.nan_to_num(lists[:, 1], nan=-2)).astype(np.int64), end
    if element.name == "camera" and element.count == 1:
        values, end = files.read_rows(data, start, 1, range(width), cells)
        return dict(zip(element.names, values[0], strict=True)), end
    return {}, files.read_rows(data, start, element.count, [], cells)[1]


def _binary(data: files.Bytes, start: int, element: Element) -> tuple[Any, int]:
    """What is needed of an element, and the offset after it."""
    if element.has_lists:
        return _binary_lists(data, start, element)
    *offsets, size = accumulate((kind.itemsize for kind in element.types), initial=0)
    types, end = [kind.str for kind in element.types], start + element.count * size
    if element.name == "vertex":
        record = files.xyz_record(element.names, types, offsets, size)
        return files.xyz_of(files.records(data, start, element.count, record)), end
    rows = files.records(data, start, element.count, np.dtype([("", kind) for kind in types]))
    return dict(zip(element.names, rows[0].tolist(), strict=True)) if len(rows) == 1 else {}, end


def _binary_lists(data: files.Bytes, start: int, element: Element) -> tuple[Any, int]:
    if element.name == "vertex":
        raise ValueError("Binary vertices with list properties are not supported. Export them without the lists.")
    pairs = zip(element.lengths, element.types, strict=True)
    sizes = [(0 if length is None else length.itemsize, kind.itemsize) for length, kind in pairs]
    big_endian = any(kind is not None and kind.str[0] == ">" for kind in element.lengths + element.types)
    text = np.frombuffer(data, np.uint8)
    offsets = _core.record_offsets(text, start, element.count, sizes, big_endian)
    if element.name != "range_grid":
        return {}, int(offsets[-1])
    filled = np.diff(offsets) > len(sizes) * sizes[0][0]
    at_any_byte = np.ndarray(len(data) - sizes[0][1] + 1, element.types[0], text, strides=(1,))
    indices = np.full(element.count, -1)
    indices[filled] = at_any_byte[offsets[:-1][filled] + sizes[0][0]]
    return indices, int(offsets[-1])


def _xyz_columns(element: Element) -> list[int]:
    columns = files.xyz_columns(element.names)
    if any(length is not None for length in element.lengths[: max(columns) + 1]):
        raise ValueError("Vertices with a list before x, y and z are not supported. Export them without the list.")
    return columns


def _stated_shape(comments: str) -> tuple[int, int] | None:
    keys = ("num_rows|height|rows", "num_cols|width|cols|columns")
    rows, columns = (re.search(rf"\b(?:{key})[ \t:=]+(\d+)(?![\d.])", comments, re.IGNORECASE) for key in keys)
    return (int(rows[1]), int(columns[1])) if rows and columns else None


def _range_grid(xyz: NDArray[Any], indices: NDArray[Any], shape: tuple[int, int] | None) -> NDArray[Any]:
    if shape is None or shape[0] * shape[1] != len(indices):
        raise files.damaged(f"obj_info num_rows and num_cols do not give the {len(indices):,} cells of range_grid")
    if len(indices) and not -1 <= indices.min() <= indices.max() < len(xyz):
        raise files.damaged("range_grid names a vertex that does not exist")
    return on_grid(np.concatenate([xyz, np.full((1, 3), np.nan, xyz.dtype)]).take(indices, axis=0), *shape)
