"""Which reader takes which file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import bag, e57, exr, kitti, las, meshes, netpbm, npy, pcd, ply, png, ptx, text, tiff, x3p
from .scans import Request, Scan
from .text import pts


@dataclass(frozen=True)
class Format:
    # The scans from an index on. Neither function decodes those that it passes over.
    scans: Callable[[Path, Request, int], Iterator[Scan]]
    count: Callable[[Path, Request], int]
    # Whether its scans are stations, all in one frame.
    has_stations: bool = False


def _single(read: Callable[[Path, Request], Scan]) -> Format:
    return Format(lambda path, request, start: (read(path, request) for _ in range(start, 1)), lambda *_: 1)


def _plain(read: Callable[[Path], Scan]) -> Format:
    return _single(lambda path, _: read(path))


BAG = Format(bag.scans, bag.count)
FORMATS = {
    ".png": _plain(png.read),
    **dict.fromkeys((".tif", ".tiff"), Format(tiff.scans, tiff.count)),
    **dict.fromkeys((".pgm", ".pfm"), _plain(netpbm.read)),
    ".exr": _single(exr.read),
    ".npy": _single(npy.read),
    ".npz": _single(npy.read_archive),
    ".pcd": _plain(pcd.read),
    ".ply": _plain(ply.read),
    ".stl": _plain(meshes.read_stl),
    ".obj": _plain(meshes.read_obj),
    ".ptx": Format(ptx.scans, ptx.count, has_stations=True),
    ".e57": Format(e57.scans, e57.count, has_stations=True),
    **dict.fromkeys((".las", ".laz"), _plain(las.read)),
    ".bin": _plain(kitti.read),
    ".x3p": _plain(x3p.read),
    **dict.fromkeys((".csv", ".tsv", ".txt", ".asc", ".xyz"), _single(text.read)),
    ".pts": Format(pts.scans, pts.count, has_stations=True),
    **dict.fromkeys((".bag", ".mcap", ".db3"), BAG),
}


def format_of(path: Path) -> Format:
    if path.is_dir():
        if (path / "metadata.yaml").is_file():
            return BAG
        raise ValueError("This is a folder, and no ROS 2 bag: it has no metadata.yaml. Name a file in it.")
    size, suffix = path.stat().st_size, path.suffix.lower()
    if suffix not in FORMATS:
        raise ValueError(f"Files ending in {suffix!r} cannot be read. These can: {', '.join(FORMATS)}.")
    if size == 0:
        raise ValueError("The file is empty.")
    return FORMATS[suffix]
