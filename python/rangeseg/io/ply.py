"""PLY, in ASCII and both byte orders: Stanford range grids, grids with a width and height, meshes and loose points."""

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
from .scans import FROM_ABOVE, Cloud, Polygons, on_grid

# Gaussian splats, the wordiest PLY files, have some seventy.
MAX_HEADER_LINES = 10_000
BYTE_ORDERS = {"ascii": "", "binary_little_endian": "<", "binary_big_endian": ">"}
# NumPy knows the other names, from int8 to float64.
TYPES = {"char": "i1", "uchar": "u1", "short": "i2", "ushort": "u2", "int": "i4", "uint": "u4", "float": "f4"}
# The sensor's position and grid, as PCL and Photoneo write them in an element named camera.
CAMERA_ORIGIN = ["view_px", "view_py", "view_pz"]
CAMERA_SHAPE = ["viewporty", "viewportx"]
# The elements that list vertices, and the names of that list.
INDEXED = ("face", "tristrips", "range_grid")
INDEX_NAMES = ("vertex_indices", "vertex_index")
NO_LISTS = (np.empty(0, np.int32), np.empty(0, np.int32))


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

    @property
    def index_list(self) -> int | None:
        """Which property lists vertices, if the element is one that does."""
        lists = [k for k, length in enumerate(self.lengths) if length is not None and self.name in INDEXED]
        return min(lists, key=lambda k: self.names[k].lower() not in INDEX_NAMES, default=None)


def read(path: Path) -> Cloud | Polygons:
    data: files.Bytes = files.mapped(path)
    if b"\rformat ascii" in data[: files.SAMPLE_BYTES]:
        data = files.mapped_text(path)
    with files.decoding("PLY"):
        elements, comments, is_text, offset = _header(data)
        content = {}
        for element in elements:
            content[element.name], offset = (_text if is_text else _binary)(data, offset, element)
    files.expect_end(data, offset)
    if any(element.name in INDEXED and element.count and element.index_list is None for element in elements):
        raise files.damaged("its faces or cells have no list of vertices")
    if "vertex" not in content:
        raise ValueError("The PLY file has no vertex element, so it holds no points.")
    xyz, camera = content["vertex"][:, :3], content.get("camera", {})
    position = as_floats([camera.get(name, 0) for name in CAMERA_ORIGIN], 3, "The camera's position")
    origin = position if any(position) else None  # Writers put zeros there when they know no viewpoint.
    shape = _stated_shape(comments)
    if "range_grid" in content:
        # PCL borrows the element for its cameras' grids.
        sizes, listed = content["range_grid"] or NO_LISTS
        return Cloud(_range_grid(xyz, sizes, listed, shape), origin, None if "PCL" in comments else FROM_ABOVE)
    # A camera's grid that was saved with triangles as well is still a range image. A mesh's width may be a texture's.
    is_grid = shape is not None and (shape[0] * shape[1] == len(xyz) or "num_rows" in comments)
    if not is_grid and len((faces := _faces(content))[0]):
        return Polygons(xyz, *faces)
    if shape and shape[0] * shape[1] < len(xyz):
        raise files.damaged(f"{len(xyz):,} vertices do not fit its grid of {shape[1]}×{shape[0]}")
    rows, columns = shape or (int(camera.get(name, 0)) for name in CAMERA_SHAPE)
    # With fewer vertices than pixels, the writer has left out those with no return.
    return Cloud(
        on_grid(xyz, rows, columns) if rows * columns == len(xyz) else xyz,
        origin,
        normals=files.normals_of(content["vertex"]),
    )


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
        return files.read_rows(data, start, element.count, _point_columns(element), cells)
    if (wanted := element.index_list) is not None:
        is_list = [length is not None for length in element.lengths]
        *lists, end = _core.read_ply_faces(np.frombuffer(data, np.uint8), start, element.count, is_list, wanted)
        return lists, end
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
        record = files.point_record(element.names, types, offsets, size)
        return files.values_of(files.records(data, start, element.count, record), record.names), end
    rows = files.records(data, start, element.count, np.dtype([("", kind) for kind in types]))
    return dict(zip(element.names, rows[0].tolist(), strict=True)) if len(rows) == 1 else {}, end


def _binary_lists(data: files.Bytes, start: int, element: Element) -> tuple[Any, int]:
    if element.name == "vertex":
        raise ValueError("Binary vertices with list properties are not supported. Export them without the lists.")
    pairs = zip(element.lengths, element.types, strict=True)
    sizes = [(0 if length is None else length.itemsize, kind.itemsize) for length, kind in pairs]
    big_endian = any(kind is not None and kind.str[0] == ">" for kind in element.lengths + element.types)
    wanted = element.index_list
    if wanted is not None and element.types[wanted].kind not in "iu":
        raise files.damaged("the numbers of its vertices are not whole")
    text = np.frombuffer(data, np.uint8)
    counts, items, end = _core.read_lists(text, start, element.count, sizes, big_endian, wanted or 0)
    if wanted is None:
        return {}, end
    return (counts, items.view(element.types[wanted]).astype(np.int64).clip(-2, 2**31 - 1).astype(np.int32)), end


def _point_columns(element: Element) -> list[int]:
    for columns in (files.point_columns(element.names), files.xyz_columns(element.names)):
        if all(length is None for length in element.lengths[: max(columns) + 1]):
            return columns
    raise ValueError("Vertices with a list before x, y and z are not supported. Export them without the list.")


def _faces(content: dict[str, Any]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The sizes and corners of the polygons, and then of the triangles of the strips."""
    sizes, corners = content.get("face") or NO_LISTS
    lengths, strips = content.get("tristrips") or NO_LISTS
    if len(strips) < 3:
        return sizes, corners
    # A strip ends with its list, or at a -1. Every other one of its triangles is listed the wrong way round.
    strips = np.insert(strips, lengths.clip(0).cumsum()[:-1], -1)
    triangles, places = np.lib.stride_tricks.sliding_window_view(strips, 3), np.arange(len(strips))
    is_turned = (places - np.maximum.accumulate(np.where(strips == -1, places + 1, 0)))[:-2] % 2 == 1
    triangles = np.where(is_turned[:, None], triangles[:, ::-1], triangles)[(triangles != -1).all(axis=1)]
    return np.append(sizes, np.full(len(triangles), 3, np.int32)), np.append(corners, triangles)


def _stated_shape(comments: str) -> tuple[int, int] | None:
    keys = ("num_rows|height|rows", "num_cols|width|cols|columns")
    rows, columns = (re.search(rf"\b(?:{key})[ \t:=]+(\d+)(?![\d.])", comments, re.IGNORECASE) for key in keys)
    return (int(rows[1]), int(columns[1])) if rows and columns else None


def _range_grid(
    xyz: NDArray[Any], sizes: NDArray[np.int32], listed: NDArray[np.int32], shape: tuple[int, int] | None
) -> NDArray[Any]:
    if shape is None or shape[0] * shape[1] != len(sizes):
        raise files.damaged(f"obj_info num_rows and num_cols do not give the {len(sizes):,} cells of range_grid")
    if len(listed) and not -1 <= listed.min() <= listed.max() < len(xyz):
        raise files.damaged("range_grid names a vertex that does not exist")
    indices, sizes = np.full(len(sizes), -1), sizes.clip(0)
    indices[sizes > 0] = listed[(sizes.cumsum() - sizes)[sizes > 0]]
    return on_grid(np.concatenate([xyz, np.full((1, 3), np.nan, xyz.dtype)]).take(indices, axis=0), *shape)
