"""STL, in ASCII and binary, and Wavefront OBJ."""

import codecs
import re
from pathlib import Path

import numpy as np

from .. import _core
from ..mesh import check_mesh_size
from . import files
from .scans import Cloud, Polygons

# A binary STL has a title, the count of its triangles, and then their records.
TITLE_BYTES, HEADER_BYTES = 80, 84
RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("colour", "<u2")])


def read_stl(path: Path) -> Polygons:
    data = files.mapped(path)
    count = int.from_bytes(data[TITLE_BYTES:HEADER_BYTES], "little")
    # Many binary files start with "solid" too, but no text has a zero byte, as their count has.
    head = data[: 4 * HEADER_BYTES]
    if len(data) != HEADER_BYTES + count * RECORD.itemsize and (b"\0" not in head or _is_utf16(head)):
        text = _text(path)
        if not re.search(rb"(?i)solid|facet", text[: files.SAMPLE_BYTES]):
            raise files.damaged("it is neither a binary STL nor a text with a solid in it")
        return Polygons(*_core.read_stl(np.frombuffer(text, np.uint8)))
    if len(data) < HEADER_BYTES:
        raise files.damaged(f"a binary STL starts with {HEADER_BYTES} bytes, and it holds {len(data)}")
    records = files.records(data, HEADER_BYTES, count, RECORD)
    check_mesh_size(3 * count, "vertices")
    files.expect_end(data, HEADER_BYTES + records.nbytes)
    vertices = records["corners"].astype(np.float64).reshape(-1, 3)
    return Polygons(vertices, np.full(count, 3, np.int32), np.arange(3 * count, dtype=np.int32))


def read_obj(path: Path) -> Polygons | Cloud:
    vertices, sizes, corners = _core.read_obj(np.frombuffer(_text(path), np.uint8))
    if len(vertices) == 0:
        raise ValueError("It has no lines that start with v, so it is no Wavefront OBJ of a mesh or of points.")
    return Polygons(vertices, sizes, corners) if len(sizes) else Cloud(vertices)


def _is_utf16(head: bytes) -> bool:
    return head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))


def _text(path: Path) -> files.Bytes:
    if _is_utf16(files.mapped(path)[:2]):
        raise ValueError("The text is UTF-16. Save it as UTF-8.")
    return files.mapped_text(path)
