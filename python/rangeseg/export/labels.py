"""Label images."""

import zlib
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

SUFFIXES = (".png", ".tif", ".tiff", ".npy")
MOST_IN_PNG = 65535


def write(file: BinaryIO, labels: NDArray[np.int32], suffix: str) -> None:
    if suffix == ".npy":
        np.save(file, labels)
    elif labels.size == 0:
        raise ValueError(f"A {suffix} file cannot hold an image with no pixels. Save the labels as .npy.")
    elif suffix == ".png":
        _write_png(file, labels)
    else:
        import tifffile

        tifffile.imwrite(file, labels, photometric="minisblack", compression="zlib")


def _write_png(file: BinaryIO, labels: NDArray[np.int32]) -> None:
    from PIL import Image

    if (most := labels.max()) > MOST_IN_PNG:
        raise ValueError(f"A PNG holds {MOST_IN_PNG:,} labels, and there are {most:,}. Save them as .tif or .npy.")
    Image.fromarray(labels.astype(np.uint16)).save(file, "png", compress_type=zlib.Z_RLE)
