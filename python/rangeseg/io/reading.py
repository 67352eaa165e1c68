"""From a path to range images or points."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..image import RangeImage
from .files import damaged
from .formats import format_of
from .options import CameraLike, Options
from .scans import Request, Scan

PathLike = str | os.PathLike[str]


def read(
    path: PathLike,
    camera: CameraLike | None = None,
    scale: float | None = None,
    pitch: ArrayLike | None = None,
    *,
    origin: ArrayLike | None = None,
    direction: ArrayLike | None = None,
    scan: int | None = None,
    channel: str | None = None,
    columns: Sequence[int] | None = None,
    skip: Sequence[int] | None = None,
    empty_rows: str | None = None,
) -> RangeImage:
    """Read a depth image, a height map or a scan. The file's ending tells its format.

    Parameters
    ----------
    path : path-like
        A file that ends in one of `rangeseg.io.SUFFIXES`, or the folder of a ROS 2 bag.
    camera : Camera or path-like, optional
        For a depth image: its intrinsics, or a file that holds them.
    scale : float, optional
        The length of one unit of the file's values. Integer images need it, unless the file or the camera's file
        states it. Given alone, it also converts the unit of a file of points.
    pitch : (float, float), optional
        For a height map: the column and row spacing.
    origin, direction : (3,) array_like, optional
        The sensor's position, or the way its parallel rays run, in place of what the file says.
    scan : int, optional
        Which scan or frame, from 0, of a file that holds several.
    channel : str, optional
        Which topic of a bag, array of an NPZ or channel of an EXR, where several could be meant.
    columns : (int, int, int), optional
        For a table of points: which columns, from 0, hold x, y and z.
    skip : (int, int), optional
        For a text table: how many of its first rows of numbers, and of its first columns, are labels or positions.
    empty_rows : {"keep", "drop"}, optional
        For a text matrix: whether rows of empty cells are lines with no returns, or only part the others.

    Raises
    ------
    ValueError
        If the file is truncated or inconsistent, or if it needs an argument that is not given.
    ImportError
        If the format needs an optional library. The message gives the install command.
    """
    options = Options(camera, scale, pitch, origin, direction, channel, columns, skip, empty_rows)
    with _naming(path) as file:
        return options.image(_one_scan(file, scan, options.request), file)


def read_all(
    path: PathLike,
    camera: CameraLike | None = None,
    scale: float | None = None,
    pitch: ArrayLike | None = None,
    *,
    origin: ArrayLike | None = None,
    direction: ArrayLike | None = None,
    channel: str | None = None,
    start: int = 0,
    stop: int | None = None,
    columns: Sequence[int] | None = None,
    skip: Sequence[int] | None = None,
    empty_rows: str | None = None,
) -> Iterator[RangeImage]:
    """Read each scan or frame of a file in turn, holding one at a time.

    Parameters
    ----------
    path, camera, scale, pitch, origin, direction, channel, columns, skip, empty_rows
        As for `read`.
    start, stop : int, optional
        Read only scans `start` to `stop` − 1. The others are not decoded.
    """
    options = Options(camera, scale, pitch, origin, direction, channel, columns, skip, empty_rows)
    if start < 0 or (stop is not None and stop < 0):
        raise ValueError(f"start and stop count from 0, got {start} and {stop}.")
    with _naming(path) as file:
        scans = format_of(file).scans(file, options.request, start)
        for scan in islice(scans, None if stop is None else max(stop - start, 0)):
            yield options.image(scan, file)


def read_points(
    path: PathLike,
    camera: CameraLike | None = None,
    scale: float | None = None,
    pitch: ArrayLike | None = None,
    *,
    scan: int | None = None,
    channel: str | None = None,
    columns: Sequence[int] | None = None,
    skip: Sequence[int] | None = None,
    empty_rows: str | None = None,
) -> NDArray[np.float64]:
    """Read a file of any format as loose points, for `fit`. They need not be a single view.

    Parameters
    ----------
    path, camera, scale, pitch, scan, channel, columns, skip, empty_rows
        As for `read`.

    Returns
    -------
    (N, 3) ndarray
        The points in the file's order, less those that are no return.
    """
    options = Options(camera, scale, pitch, None, None, channel, columns, skip, empty_rows)
    with _naming(path) as file:
        return options.points(_one_scan(file, scan, options.request), file)


def count_scans(path: PathLike, *, channel: str | None = None) -> int:
    """Count the scans or frames that `read_all` would give, without decoding them."""
    with _naming(path) as file:
        return format_of(file).count(file, Request(channel))


def _one_scan(path: Path, index: int | None, request: Request) -> Scan:
    reader = format_of(path)
    count = reader.count(path, request)
    if count == 0:
        raise ValueError("It holds no scans.")
    if index is None and count > 1:
        raise ValueError(f"It holds {count} scans. Choose one with scan (0 to {count - 1}), or use read_all.")
    if index is not None and not (isinstance(index, int | np.integer) and -count <= index < count):
        raise ValueError(f"scan needs a whole number from 0 to {count - 1}, got {index!r}.")
    for scan in reader.scans(path, request, (index or 0) % count):
        return scan
    raise damaged(f"it holds fewer than the {count} scans that it lists")


@contextmanager
def _naming(path: PathLike) -> Iterator[Path]:
    """Put the file's name before the message of an error."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path needs a file's name, got {type(path).__name__}. For data in memory, use from_points.")
    try:
        yield Path(path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
