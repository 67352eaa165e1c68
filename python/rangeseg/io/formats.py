"""Which reader takes which file."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from . import npy, pcd, ply, png
from .scans import Scan


@dataclass(frozen=True)
class Format:
    # (path, channel, start): the scans from `start` on, without decoding the earlier ones.
    scans: Callable[[Path, str | None, int], Iterator[Scan]]
    count: Callable[[Path, str | None], int]


def _single(read: Callable[[Path, str | None], Scan]) -> Format:
    return Format(lambda path, channel, start: (read(path, channel) for _ in range(start, 1)), lambda *_: 1)


def _plain(read: Callable[[Path], Scan]) -> Format:
    return _single(lambda path, _: read(path))


FORMATS = {
    ".png": _plain(png.read),
    ".npy": _plain(npy.read),
    ".npz": _single(npy.read_archive),
    ".pcd": _plain(pcd.read),
    ".ply": _plain(ply.read),
}


def format_of(path: Path) -> Format:
    size, suffix = path.stat().st_size, path.suffix.lower()
    if suffix not in FORMATS:
        raise ValueError(f"Files ending in {suffix!r} cannot be read. These can: {', '.join(FORMATS)}.")
    if size == 0:
        raise ValueError("The file is empty.")
    return FORMATS[suffix]
