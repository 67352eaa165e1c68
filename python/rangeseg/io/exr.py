"""OpenEXR: depth in one channel or repeated in three, or a grid of points."""

from pathlib import Path

import numpy as np

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster, Request, Scan, scan_of

# Even a constant image takes more than a byte for this many pixels.
MAX_PIXELS_PER_BYTE = 10_000


def read(path: Path, request: Request) -> Scan:
    exr = files.optional("OpenEXR", "exr")
    with files.decoding("EXR"):
        first, last = exr.File(str(path), header_only=True).header()["dataWindow"]
        columns, rows = (last.astype(np.int64) - first + 1).tolist()
        check_size(rows, columns)
        if rows * columns > path.stat().st_size * MAX_PIXELS_PER_BYTE:
            raise files.damaged(f"it is too small to hold {columns}×{rows} pixels")
        file = exr.File(str(path), separate_channels=True)
        if not file.parts:
            raise files.damaged("its pixels cannot be decoded")
        channels = {name: channel.pixels for name, channel in file.channels().items()}
    if request.channel is None and {"X", "Y", "Z"} <= channels.keys():
        return scan_of(np.dstack([channels[name] for name in "XYZ"]))
    names = [name for name in channels if name != "A" or request.channel == "A"]
    depths = [name for name in names if name == "Z" or "depth" in name.lower()]
    meant = names if request.channel else depths or names
    if request.channel is None and all(np.array_equal(channels[meant[0]], channels[n], equal_nan=True) for n in meant):
        return Raster(channels[meant[0]])
    if request.channel is None and set(meant) == set("RGB"):
        raise ValueError(PICTURE.format("R, G and B differ") + " If one of them is depth, name it with channel.")
    return Raster(channels[files.choose(meant, request.channel, "channels")])
