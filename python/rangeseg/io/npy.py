"""NumPy's NPY and NPZ. Neither is ever unpickled."""

import math
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import check_size
from . import files
from .scans import Request, Scan, scan_of

# The array that is meant when an archive holds several, best first.
USUAL_NAMES = ("xyz", "points", "depth", "z", "height", "heights")


def read(path: Path, request: Request) -> Scan:
    with files.decoding("NPY"), path.open("rb") as file:
        return scan_of(_array(file, path.stat().st_size), request)


def read_archive(path: Path, request: Request) -> Scan:
    with files.decoding("NPZ"), zipfile.ZipFile(path) as archive:
        members = {member.filename.removesuffix(".npy"): member for member in archive.infolist()}
        member = members[files.choose(list(members), request.channel, "arrays", USUAL_NAMES)]
        with archive.open(member) as file:
            return scan_of(_array(file, min(member.file_size, path.stat().st_size * files.MAX_DEFLATE_RATIO)), request)


def _array(file: IO[bytes], size: int) -> NDArray[Any]:
    formats: Any = np.lib.format
    is_first_version = formats.read_magic(file) == (1, 0)
    shape, _, dtype = (formats.read_array_header_1_0 if is_first_version else formats.read_array_header_2_0)(file)
    check_size(math.prod(shape[:2]) // (3 if shape[1:] == (3,) else 1))
    if dtype.hasobject:
        raise ValueError("It holds pickled Python objects, which are not safe to load. Save a plain array of numbers.")
    if math.prod(shape) * dtype.itemsize > size - file.tell():
        raise files.damaged(f"{size:,} bytes cannot hold an array of shape {shape}")
    file.seek(0)
    array: NDArray[Any] = formats.read_array(file, allow_pickle=False)
    return files.xyz_of(array) if {"x", "y", "z"} <= set(dtype.names or ()) else array
