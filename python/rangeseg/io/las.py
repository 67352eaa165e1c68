"""ASPRS LAS, and LAZ, its compressed form."""

import io
import os
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import crs, files
from .scans import Cloud

# Read in pieces, memory follows what the file holds and not what it claims.
CHUNK_BYTES = 1 << 23
# Offsets in the header: of the minor version, and of the counts of variable-length records and of extended ones.
MINOR_VERSION, RECORD_COUNT, EXTENDED_COUNT = 25, 100, 243
RECORD_HEADER_BYTES = 54
# Offsets in LASzip's record: of the points to a chunk, and of the type, size and version of each item of a point.
CHUNK_SIZE, ITEMS = 12, 34
# By an item's type, the layers in which it is stored. Extra bytes have one each.
LAYERS, EXTRA_BYTES = {10: 9, 11: 1, 12: 2, 13: 1}, 14


def read(path: Path) -> Cloud:
    with opened(path) as file:
        stated, factor = file.header.point_count, _height_factor(file.header)
        chunks = file.chunk_iterator(CHUNK_BYTES // file.header.point_format.size)
        xyz = np.concatenate([np.empty((0, 3)), *map(_points, chunks)])
    if len(xyz) != stated:
        raise files.damaged(f"it holds {len(xyz):,} points, and says {stated:,}")
    xyz[:, 2] *= factor
    return Cloud(xyz)


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    """laspy's reader, once the file's claims are known to be within its size."""
    laspy = files.optional("laspy", "las")
    files.optional("lazrs", "las")
    with files.decoding("LAS file"), _ClippedFile(io.FileIO(path)) as stream, np.errstate(all="ignore"):
        _check_record_counts(data := files.mapped(path))
        with laspy.open(stream, laz_backend=laspy.LazBackend.Lazrs) as file:
            check_size(file.header.point_count)
            if file.header.point_count and file.header.are_points_compressed:
                _check_chunk_count(data, file.header.offset_to_point_data)
                _check_layers(data, file.header)
            yield file


class _ClippedFile(io.BufferedReader):
    """A plain file takes memory for all the bytes that a record claims, before it finds that it has fewer."""

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size if size is None else min(size, os.fstat(self.fileno()).st_size))


def _check_record_counts(data: files.Bytes) -> None:
    """laspy makes as many records as the header claims, even past the end of the file."""
    places = (RECORD_COUNT, EXTENDED_COUNT) if data[MINOR_VERSION] >= 4 else (RECORD_COUNT,)
    count = sum(struct.unpack_from("<I", data, place)[0] for place in places)
    if count * RECORD_HEADER_BYTES > len(data):
        raise files.damaged(f"{len(data):,} bytes cannot hold {count:,} records")


def _check_chunk_count(data: files.Bytes, start: int) -> None:
    """lazrs ends the process if it cannot allocate the table of chunks that a LAZ claims."""
    (table,) = struct.unpack_from("<q", data, start)
    if table == -1:  # A writer that cannot seek puts the table's offset last.
        (table,) = struct.unpack("<q", data[-8:])
    if not 0 <= table <= len(data) - 8 or struct.unpack_from("<II", data, table)[1] > len(data):
        raise files.damaged("its table of chunks is missing")


def _check_layers(data: files.Bytes, header: Any) -> None:
    """From format 6 on, a chunk lists the sizes of its layers, and lazrs fills that much memory at once."""
    record = header.vlrs.get("LasZipVlr")[0].record_data
    items = list(struct.iter_unpack("<HHH", record[ITEMS:]))
    if sum(size for _, size, _ in items) != header.point_format.size:
        raise files.damaged("its compressed points have another size than its header gives")
    layers = sum(size if kind == EXTRA_BYTES else LAYERS.get(kind, 0) for kind, size, _ in items)
    (most,) = struct.unpack_from("<I", record, CHUNK_SIZE)
    start, left = header.offset_to_point_data + 8, header.point_count
    while layers and left > 0:
        # A chunk has its first point as it is, its count of points, the sizes and then the layers.
        count, *sizes = struct.unpack_from(f"<{1 + layers}I", data, start + header.point_format.size)
        start += header.point_format.size + 4 * (1 + layers) + sum(sizes)
        left -= min(count, most)
        if start > len(data):
            raise files.damaged("a chunk of its points is longer than the file")


def _points(chunk: Any) -> NDArray[np.float64]:
    xyz = np.column_stack([chunk.x, chunk.y, chunk.z])
    xyz[np.asarray(chunk.withheld, bool)] = np.nan  # The format's mark for a deleted point.
    return xyz


def _height_factor(header: Any) -> float:
    records = {type(record).__name__: record for record in (*header.vlrs, *(header.evlrs or ()))}
    if wkt := records.get("WktCoordinateSystemVlr"):
        return crs.height_factor_of_wkt(wkt.string)
    keys = records["GeoKeyDirectoryVlr"].geo_keys if "GeoKeyDirectoryVlr" in records else ()
    return crs.height_factor({key.id: key.value_offset for key in keys if not key.tiff_tag_location})
