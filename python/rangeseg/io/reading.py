"""From a path to range images, clouds, meshes or points."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .files import damaged
from .formats import format_of
from .options import CameraLike, Options, Source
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
    scan: int | Literal["all"] | None = None,
    channel: str | None = None,
    columns: Sequence[int] | None = None,
    skip: Sequence[int] | None = None,
    empty_rows: str | None = None,
) -> Source:
    """Read a depth image, a height map, a scan, a merged cloud or a mesh. The file's ending tells its format.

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
        The sensor's position, or the way its parallel rays run, in place of what the file says. Of a mesh, they
        take the vertices as a scan.
    scan : int or "all", optional
        Which scan or frame, from 0, of a file that holds several. "all" gives the stations of an E57, PTX or PTS file
        as one cloud, each point with its own viewpoint.
    channel : str, optional
        Which topic of a bag, array of an NPZ or channel of an EXR, where several could be meant.
    columns : (int, int, int), optional
        For a table of points: which columns, from 0, hold x, y and z.
    skip : (int, int), optional
        For a text table: how many of its first rows of numbers, and of its first columns, are labels or positions.
    empty_rows : {"keep", "drop"}, optional
        For a text matrix: whether rows of empty cells are lines with no returns, or only part the others.

    Returns
    -------
    RangeImage, PointCloud or Mesh
        A cloud if the points lie on no sensor's grid, and a mesh if the file has faces.

    Raises
    ------
    ValueError
        If the file is truncated or inconsistent, or if it needs an argument that is not given.
    ImportError
        If the format needs an optional library. The message gives the install command.
    """
    options = Options(camera, scale, pitch, origin, direction, channel, columns, skip, empty_rows)
    with _reading(path) as file:
        if scans := _stations(file, scan, options.request):
            return options.stations(scans)
        return options.source(_one_scan(file, scan, options.request), file)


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
) -> Iterator[Source]:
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
    with _reading(path) as file:
        scans = format_of(file).scans(file, options.request, start)
    sources = (options.source(scan, file) for scan in islice(scans, None if stop is None else max(stop - start, 0)))
    while True:
        with _reading(path):  # Left before each yield, or the caller's own arithmetic would be silenced too.
            source = next(sources, None)
        if source is None:
            return
        yield source


def read_points(
    path: PathLike,
    camera: CameraLike | None = None,
    scale: float | None = None,
    pitch: ArrayLike | None = None,
    *,
    scan: int | Literal["all"] | None = None,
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
    with _reading(path) as file:
        if scans := _stations(file, scan, options.request):
            return np.concatenate([options.points(station, file) for station in scans])
        return options.points(_one_scan(file, scan, options.request), file)


def count_scans(path: PathLike, *, channel: str | None = None) -> int:
    """Count the scans or frames that `read_all` would give, without decoding them."""
    with _reading(path) as file:
        return format_of(file).count(file, Request(channel))


def is_all(scan: object) -> bool:
    """Whether the argument `scan` asks for every station as one cloud."""
    return isinstance(scan, str) and scan.lower() == "all"


def _stations(path: Path, scan: object, request: Request) -> Iterator[Scan] | None:
    """Every scan, if that is what is asked for and there are several."""
    if not is_all(scan) or (reader := format_of(path)).count(path, request) < 2:
        return None
    if not reader.has_stations:
        raise ValueError("Its frames have no poses, so they cannot be one cloud. Choose one, or use read_all.")
    return reader.scans(path, request, 0)


def _one_scan(path: Path, index: Any, request: Request) -> Scan:
    index = None if is_all(index) else index
    reader = format_of(path)
    count = reader.count(path, request)
    if count == 0:
        raise ValueError("It holds no scans.")
    if index is None and count > 1:
        merged = ' Or give scan "all" for one cloud.' * reader.has_stations
        raise ValueError(f"It holds {count} scans. Choose one with scan (0 to {count - 1}), or use read_all.{merged}")
    if index is not None and not (isinstance(index, int | np.integer) and -count <= index < count):
        raise ValueError(f"scan needs a whole number from 0 to {count - 1}, got {index!r}.")
    for scan in reader.scans(path, request, int(index or 0) % count):
        return scan
    raise damaged(f"it holds fewer than the {count} scans that it lists")


@contextmanager
def _reading(path: PathLike) -> Iterator[Path]:
    """Put the file's name before the message of an error, and let odd numbers pass without a warning.

    A value that overflows, or a signalling NaN, is then treated like any other that is not finite.
    """
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"path needs a file's name, got {type(path).__name__}. For data in memory, use from_points.")
    try:
        with np.errstate(all="ignore"):
            yield Path(path)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
