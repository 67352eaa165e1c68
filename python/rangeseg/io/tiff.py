"""TIFF: depth, heights or a grid of points, one scan a page."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster, Request, Scan, scan_of

# No compression, deflate under its two codes, and PackBits: what tifffile decodes without imagecodecs.
PLAIN_COMPRESSIONS = (1, 8, 32946, 32773)
FLOAT_PREDICTOR = 3
# Zstandard, the tightest of TIFF's lossless codecs, stays below this.
MAX_RATIO = 50_000

# What tifffile logs about a damaged file is raised here. This keeps it off stderr unless logging is set up.
logging.getLogger("tifffile").addHandler(logging.NullHandler())


def count(path: Path, request: Request) -> int:
    with _pages(path) as pages:
        return len(pages)


def scans(path: Path, request: Request, start: int) -> Iterator[Scan]:
    with _pages(path) as pages:
        for page in pages[start:]:
            yield _scan(page, path.stat().st_size, request)


@contextmanager
def _pages(path: Path) -> Iterator[list[Any]]:
    import tifffile

    with files.decoding("TIFF"), tifffile.TiffFile(path) as tiff:
        pages = [page for page in tiff.pages if not page.aspage().is_reduced]
        # Each page points to the next, and the last to 0. At a broken link tifffile only stops.
        tiff.filehandle.seek(tiff.pages.next_page_offset or 0)
        if tiff.filehandle.read(tiff.tiff.offsetsize) != bytes(tiff.tiff.offsetsize):
            raise files.damaged(f"the page after number {len(pages)} is missing")
        yield pages


def _scan(page: Any, size: int, request: Request) -> Scan:
    check_size(page.imagelength, page.imagewidth)
    if page.bitspersample <= 8 and not (request.has_pitch and page.photometric.name == "MINISBLACK"):
        raise ValueError(PICTURE.format("its pixels have 8 bits"))
    blocks = list(zip(page.dataoffsets, page.databytecounts, strict=True))
    if len(blocks) < np.prod(page.chunked) or any(start + length > size for start, length in blocks):
        raise files.damaged("part of the pixels is missing")
    if page.size * page.bitspersample // 8 > size * (1 if page.compression == 1 else MAX_RATIO):
        raise files.damaged(f"{size:,} bytes cannot hold {page.imagewidth}×{page.imagelength} pixels")
    if page.compression not in PLAIN_COMPRESSIONS or page.predictor == FLOAT_PREDICTOR:
        files.optional("imagecodecs", "tiff")
    values = page.asarray()
    if "GDAL_NODATA" in page.tags and values.ndim == 2:
        return Raster(np.ma.masked_equal(values, page.nodata))
    return scan_of(np.moveaxis(values, 0, -1) if page.axes == "SYX" else values)
