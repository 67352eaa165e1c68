"""TIFF: depth, heights or a grid of points, one scan a page."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import files, geotiff
from .scans import PICTURE, Cloud, Raster, Request, Scan, scan_of

# No compression, deflate under its two codes, and PackBits: what tifffile decodes without imagecodecs.
PLAIN_COMPRESSIONS = (1, 8, 32946, 32773)
FLOAT_PREDICTOR = 3
# Zstandard, the tightest of TIFF's lossless codecs, stays below this.
MAX_RATIO = 50_000
ORIENTATION, GDAL_NODATA = 274, 42113
# Extra samples that are alpha, associated or not.
ALPHAS = ((1,), (2,))

# What tifffile logs about a damaged file is raised here. This keeps it off stderr unless logging is set up.
logging.getLogger("tifffile").addHandler(logging.NullHandler())


def count(path: Path, request: Request) -> int:
    with _pages(path) as pages:
        return len(pages)


def scans(path: Path, request: Request, start: int) -> Iterator[Scan]:
    with _pages(path) as pages:
        for page, mask in pages[start:]:
            yield _scan(page, mask, path.stat().st_size, request)


@contextmanager
def _pages(path: Path) -> Iterator[list[tuple[Any, Any]]]:
    """Each page that is a scan, with the mask that follows it or None."""
    import tifffile

    with files.decoding("TIFF"), tifffile.TiffFile(path) as tiff:
        pages = [full for page in tiff.pages if not (full := page.aspage()).is_reduced]
        # Each page points to the next, and the last to 0. At a broken link tifffile only stops.
        tiff.filehandle.seek(tiff.pages.next_page_offset or 0)
        if tiff.filehandle.read(tiff.tiff.offsetsize) != bytes(tiff.tiff.offsetsize):
            raise files.damaged(f"the page after number {len(pages)} is missing")
        masks = [page if page.is_mask else None for page in pages[1:]]
        yield [(page, mask) for page, mask in zip_longest(pages, masks) if not page.is_mask]


def _scan(page: Any, mask: Any, size: int, request: Request) -> Scan:
    if page.bitspersample <= 8 and not (request.has_pitch and page.photometric.name == "MINISBLACK"):
        raise ValueError(PICTURE.format("its pixels have 8 bits"))
    if page.tags.valueof(ORIENTATION, 1) != 1:
        raise ValueError("Its Orientation tag turns or mirrors it. Save it with its first row on top, left to right.")
    # Not page.nodata, which is 0 for a value that tifffile cannot parse as the pixels' type.
    no_data = float(stated.replace(",", ".")) if (stated := page.tags.valueof(GDAL_NODATA)) else None
    values, stated_gaps = _pixels(page, size), _unwritten(page)
    has_alpha = values.ndim == 3 and page.extrasamples[-1:] in ALPHAS
    scan = scan_of(values[..., :-1] if has_alpha else values)
    # After x, y and z, writers call an intensity alpha too.
    if has_alpha and isinstance(scan, Raster):
        stated_gaps.append(values[..., -1] == 0)
    if mask is not None:
        stated_gaps.append(_pixels(mask, size) == 0)
    if isinstance(scan, Cloud) and geotiff.is_placed(page.tags):
        raise ValueError("It is a map with several bands. Save the band of heights by itself.")
    values = scan.xyz if isinstance(scan, Cloud) else scan.values
    values = values if no_data is None else files.masked(values, no_data)
    for gaps in stated_gaps:
        values = np.ma.array(values)
        values[gaps] = np.ma.masked
    return Cloud(values) if isinstance(scan, Cloud) else geotiff.raster(values, page.tags, request)


def _pixels(page: Any, size: int) -> NDArray[Any]:
    check_size(page.imagelength, page.imagewidth)
    blocks = list(zip(page.dataoffsets, page.databytecounts, strict=True))
    if len(blocks) < np.prod(page.chunked) or any(start + length > size for start, length in blocks):
        raise files.damaged("part of the pixels is missing")
    is_plain = page.compression == 1 and all(page.databytecounts)
    if page.size * page.bitspersample // 8 > size * (1 if is_plain else MAX_RATIO):
        raise files.damaged(f"{size:,} bytes cannot hold {page.imagewidth}×{page.imagelength} pixels")
    if page.compression not in PLAIN_COMPRESSIONS or page.predictor == FLOAT_PREDICTOR:
        files.optional("imagecodecs", "tiff")
    values: NDArray[Any] = page.asarray()
    return np.moveaxis(values, 0, -1) if page.axes == "SYX" else values


def _unwritten(page: Any) -> list[NDArray[np.bool_]]:
    """The pixels of the blocks that a sparse file leaves out, if it has any and they stand for no data."""
    if all(page.databytecounts) or GDAL_NODATA not in page.tags or page.axes != "YX":
        return []
    rows, columns = (np.arange(side) // block for side, block in zip(page.shape, page.chunks, strict=True))
    return [np.reshape(page.databytecounts, page.chunked)[rows[:, None], columns] == 0]
