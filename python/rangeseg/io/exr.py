"""OpenEXR: depth in one channel or repeated in three, or a grid of points, in any part of the file."""

from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster, Request, Scan, scan_of

# Even a constant image takes more than a byte for this many pixels.
MAX_PIXELS_PER_BYTE = 10_000
# Where a ray meets nothing, renderers write 1e10 or more, or the largest value of the channel's type.
SKY = 1e10

# A channel's pixels, and the header of its part.
Channel = tuple[NDArray[Any], Any]


def read(path: Path, request: Request) -> Scan:
    with files.decoding("EXR"):
        channels = _channels(path)
    if request.channel is not None:
        return Raster(_displayed(channels[files.choose(list(channels), request.channel, "channels")]))
    if {"X", "Y", "Z"} <= channels.keys():
        return scan_of(np.ma.dstack([_displayed(channels[name]) for name in "XYZ"]))
    meant = [name for name in channels if _is_depth(name, channels)] or [name for name in channels if name != "A"]
    if meant and all(np.array_equal(channels[meant[0]][0], channels[name][0], equal_nan=True) for name in meant):
        return Raster(_displayed(channels[meant[0]]))
    if set(meant) == set("RGB"):
        raise ValueError(PICTURE.format("R, G and B differ") + " If one of them is depth, name it with channel.")
    return Raster(_displayed(channels[files.choose(meant, None, "channels")]))


def _channels(path: Path) -> dict[str, Channel]:
    """Those of every part. A name that several parts have gets the part's name before it."""
    exr = files.optional("OpenEXR", "exr")
    # Given the file's name, the library would print it, control codes and all, with each complaint.
    with path.open("rb") as file:
        headers = [part.header for part in exr.File(file, header_only=True).parts]
        for header in headers:
            if header.get("type") in (exr.deepscanline, exr.deeptile):
                raise ValueError("It holds deep pixels, with several depths each. Flatten it first.")
            for rows, columns in (_shape(header["dataWindow"]), _shape(header["displayWindow"])):
                check_size(rows, columns)
                if rows * columns > path.stat().st_size * MAX_PIXELS_PER_BYTE:
                    raise files.damaged(f"it is too small to hold {columns}×{rows} pixels")
        file.seek(0)
        parts = exr.File(file, separate_channels=True).parts
    if len(parts) < len(headers):
        raise files.damaged("its pixels cannot be decoded")
    uses = Counter(name for part in parts for name in part.channels)
    return {
        name if uses[name] == 1 else f"{part.name()}.{name}": (channel.pixels, part.header)
        for part in parts
        for name, channel in part.channels.items()
    }


def _is_depth(name: str, channels: dict[str, Channel]) -> bool:
    """A layer's Z is none if it has an X beside it, as normals and positions do."""
    return "depth" in name.lower() or (name.split(".")[-1] == "Z" and name[:-1] + "X" not in channels)


def _shape(window: Any) -> tuple[int, int]:
    columns, rows = (window[1].astype(np.int64) - window[0] + 1).tolist()
    return rows, columns


def _displayed(channel: Channel) -> NDArray[Any]:
    """The display window, which is the camera's frame. The pixels fill only the data window, which may be another."""
    pixels, header = channel
    if pixels.shape != _shape(header["dataWindow"]):
        raise ValueError(PICTURE.format("the channel has fewer samples than pixels"))
    if pixels.dtype.kind == "f":
        pixels = np.where(abs(pixels) < min(SKY, float(np.finfo(pixels.dtype).max)), pixels, np.nan)
    shape = _shape(header["displayWindow"])
    offset = (header["dataWindow"][0].astype(np.int64) - header["displayWindow"][0])[::-1]
    if shape == pixels.shape and not offset.any():
        return pixels
    first, last = np.clip([offset, offset + pixels.shape], 0, shape)
    shown: NDArray[Any] = np.ma.array(np.zeros(shape, pixels.dtype), mask=True)
    if (first < last).all():
        shown[tuple(map(slice, first, last))] = pixels[tuple(map(slice, first - offset, last - offset))]
    return shown
