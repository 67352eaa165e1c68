"""16-bit PNG."""

from pathlib import Path
from typing import IO

import numpy as np

from ..arrays import check_size
from . import files
from .scans import PICTURE, Raster

# Pillow stops silently where the pixels end too soon. Rows that it leaves at this unlikely value show that.
UNFILLED = 0xA5C3


def read(path: Path) -> Raster:
    with path.open("rb") as file:
        return decode(file, path.stat().st_size)


def decode(file: IO[bytes], size: int) -> Raster:
    # Not Image.open, whose limit on pixels is lower than ours and can be raised only for the whole process.
    from PIL import Image
    from PIL.PngImagePlugin import PngImageFile

    with files.decoding("PNG"):
        picture = PngImageFile(file)
        check_size(*picture.size)
        if not picture.mode.startswith("I"):
            raise ValueError(PICTURE.format(f"its pixels are 8-bit or colour (mode {picture.mode})"))
        if picture.n_frames > 1:
            raise ValueError(
                f"It is an animation of {picture.n_frames} frames. Save each as a file, or as a TIFF's page."
            )
        if 2 * picture.width * picture.height > size * files.MAX_DEFLATE_RATIO:
            raise files.damaged(f"{size:,} bytes cannot hold {picture.width}×{picture.height} pixels")
        picture.verify()
        file.seek(0)
        picture = PngImageFile(file)
        picture.im = Image.new(picture.mode, picture.size, UNFILLED).im
        values = np.asarray(picture, np.uint16)
    if (values[-2:] == UNFILLED).all(axis=1).any():
        raise files.damaged("its last rows are missing")
    return Raster(values if (clear := picture.info.get("transparency")) is None else files.masked(values, clear))
