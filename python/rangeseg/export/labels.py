"""Labels by themselves."""

import zlib
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

SUFFIXES = (".png", ".tif", ".tiff", ".npy", ".txt")
MOST_IN_PNG = 65535


def write(file: BinaryIO, labels: NDArray[np.int32], suffix: str) -> None:
    if suffix == ".npy":
        np.save(file, labels)
    elif suffix == ".txt":
        _write_text(file, labels)
    elif labels.ndim == 1:
        raise ValueError(f"A {suffix} file holds an image. Save the labels of a cloud or a mesh as .npy or .txt.")
    elif labels.size == 0:
        raise ValueError(f"A {suffix} file cannot hold an image with no pixels. Save the labels as .npy.")
    elif suffix == ".png":
        _write_png(file, labels)
    else:
        import tifffile

        tifffile.imwrite(file, labels, photometric="minisblack", compression="zlib")


def _write_text(file: BinaryIO, labels: NDArray[np.int32]) -> None:
    """A line for each point or triangle, or for each row of an image."""
    words = np.array([str(label) for label in range(labels.max(initial=0) + 1)], object)[labels].tolist()
    file.write("\n".join([*(words if labels.ndim == 1 else map(" ".join, words)), ""]).encode())


def _write_png(file: BinaryIO, labels: NDArray[np.int32]) -> None:
    from PIL import Image

    if (most := labels.max()) > MOST_IN_PNG:
        raise ValueError(f"A PNG holds {MOST_IN_PNG:,} labels, and there are {most:,}. Save them as .tif or .npy.")
    Image.fromarray(labels.astype(np.uint16)).save(file, "png", compress_type=zlib.Z_RLE)
