"""PNG of flat-coloured pictures. Pillow tries five filters on every row, which takes longer than drawing them."""

import struct
import zlib

import numpy as np

from .colours import Pixels

_COLOUR_TYPES = {(): 3, (3,): 2}  # by the shape of a pixel
_FROM_ABOVE = 2  # the filter that stores each byte less the one above it


def png(pixels: Pixels, palette: Pixels | None = None, dpi: float | None = None) -> bytes:
    """Of (H, W, 3) colours, or of (H, W) indices into up to 256."""
    height, width = pixels.shape[:2]
    lines = pixels.reshape(height, -1)
    rows = np.full((height, 1 + lines.shape[1]), _FROM_ABOVE, np.uint8)
    rows[0, 1:] = lines[0]
    np.subtract(lines[1:], lines[:-1], out=rows[1:, 1:])
    packer = zlib.compressobj(1, strategy=zlib.Z_RLE)
    chunks = {b"IHDR": struct.pack(">IIBBxxx", width, height, 8, _COLOUR_TYPES[pixels.shape[2:]])}
    if palette is not None:
        chunks[b"PLTE"] = palette.tobytes()
    if dpi is not None:
        chunks[b"pHYs"] = struct.pack(">IIB", *[round(dpi / 0.0254)] * 2, 1)
    chunks |= {b"IDAT": packer.compress(rows.data) + packer.flush(), b"IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(body, zlib.crc32(name)))
        for name, body in chunks.items()
    )
