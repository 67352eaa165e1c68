"""From the paths that a user gives to files and their scans."""

import hashlib
import numbers
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..io import SUFFIXES, count_scans, read, read_all
from ..io.reading import is_all
from .outputs import is_output

PathLike = str | os.PathLike[str]

_MOST_HASHED = 1 << 24  # bytes; a larger file is known by its size and times, so that a long bag is not read twice
_MOST_BAD_IN_A_ROW = 30  # frames, after which the rest of a file is given up: each new start reads up to that frame


@dataclass(frozen=True, slots=True)
class Input:
    """A file, which of its `count` scans are wanted, and why it cannot be opened if so."""

    path: Path
    scans: range
    count: int = 1
    error: str | None = None

    def name(self, scan: int) -> str:
        return f"{self.path}, scan {scan}" if self.count > 1 else str(self.path)

    def images(self, reading: Mapping[str, Any], start: int = 0) -> Iterator[tuple[int, Any]]:
        """Each wanted scan from `start` on, in one pass: its number, and its image or what is wrong with it."""
        if self.error:
            yield 0, self.error
            return
        stream, bad, last = None, 0, self.scans[-1]
        for scan in range(max(start, self.scans.start), last + 1):
            stream = stream or self._stream(reading, scan, last + 1)
            try:
                image, bad = next(stream), 0
            except Exception as error:
                stream, bad = None, bad + 1
                if bad == _MOST_BAD_IN_A_ROW and scan < last:
                    yield scan, f"{explain(error, self.path)} Scans {scan + 1} to {last} were not tried."
                    return
                yield scan, explain(error, self.path)
            else:
                yield scan, image

    def _stream(self, reading: Mapping[str, Any], start: int, stop: int) -> Iterator[Any]:
        if "scan" in reading:
            yield read(self.path, **reading)
        else:
            yield from read_all(self.path, **reading, start=start, stop=stop)


def with_scan(reading: dict[str, Any], scan: Any) -> tuple[dict[str, Any], int | None]:
    """The `reading` and `scan` for `find_inputs`. "all" goes into `reading`, since it makes one frame of each file."""
    if is_all(scan):
        return {**reading, "scan": "all"}, None
    if not isinstance(scan, numbers.Integral | None):
        raise ValueError(f'scan needs a whole number or "all", got {scan!r}.')
    return reading, None if scan is None else int(scan)


def find_inputs(paths: Iterable[PathLike], reading: Mapping[str, Any], scan: int | None = None) -> list[Input]:
    """Each file once. A folder stands for the scans in it, but for hidden files, results and the camera's file."""
    camera = reading.get("camera")
    camera_file = Path(camera).resolve() if isinstance(camera, str | os.PathLike) else None
    found: dict[str, Input] = {}
    for path in map(Path, paths):
        try:
            files = _in_folder(path, camera_file) if path.is_dir() and not _is_bag(path) else [path]
        except (OSError, ValueError) as error:
            found[str(path)] = Input(path, range(1), error=explain(error, path))
            continue
        for file in files:
            source = Input(file, range(1)) if "scan" in reading else _counted(file, reading.get("channel"), scan)
            found.setdefault(identity(file), source)
    return list(found.values())


def identity(path: Path) -> str:
    """The same for every way to write a file's path. A link keeps its own name, which its results take."""
    return str(path.resolve() if path.is_dir() else path.parent.resolve() / path.name)


def fingerprint(path: Path) -> str:
    """Text that changes whenever the file or its `.prj` does, or any file of a folder."""
    if path.is_dir():
        parts = " ".join(fingerprint(file) for file in sorted(path.iterdir()) if file.suffix in (*SUFFIXES, ".yaml"))
        return f"sha256:{hashlib.sha256(parts.encode()).hexdigest()}"
    if (system := path.with_suffix(".prj")).is_file():
        return f"{_of_file(path)} {_of_file(system)}"  # It gives the units of an ESRI grid.
    return _of_file(path)


def _of_file(path: Path) -> str:
    status = path.stat()
    if status.st_size > _MOST_HASHED:
        return f"stat:{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return f"sha256:{hashlib.sha256(path.read_bytes()).hexdigest()}"


def explain(error: BaseException, about: Path | None = None) -> str:
    """An error in one line, less the name of the file that it is known to be `about`."""
    if isinstance(error, OSError) and error.strerror:
        is_other = error.filename is not None and (about is None or identity(Path(error.filename)) != identity(about))
        return f"{error.filename}: {error.strerror}." if is_other else f"{error.strerror}."
    if isinstance(error, MemoryError):
        return "There is not enough memory for it. Use fewer jobs, or a smaller scan."
    text = (
        str(error).removeprefix(f"{about}: ") if isinstance(error, ValueError | ImportError | OSError) else repr(error)
    )
    return " ".join(text.splitlines())


def _is_bag(folder: Path) -> bool:
    return (folder / "metadata.yaml").is_file() and any(file.suffix in (".db3", ".mcap") for file in folder.iterdir())


def _in_folder(folder: Path, camera_file: Path | None) -> list[Path]:
    def is_scan(path: Path) -> bool:
        if path.name.startswith(".") or is_output(path):
            return False
        if path.is_dir():
            return _is_bag(path)
        return path.suffix.lower() in SUFFIXES and not (camera_file and path.resolve() == camera_file)

    def in_counting_order(path: Path) -> list[Any]:
        return [int(part) if k % 2 else part for k, part in enumerate(re.split(r"(\d+)", path.name))]

    if files := sorted(filter(is_scan, folder.iterdir()), key=in_counting_order):
        return files
    raise ValueError(f"The folder holds no scans ({', '.join(SUFFIXES)}). Folders within it must be named too.")


def _counted(path: Path, channel: str | None, scan: int | None) -> Input:
    try:
        count = count_scans(path, channel=channel)
        if count == 0:
            raise ValueError("It holds no scans.")
        if scan is not None and not 0 <= scan < count:
            raise ValueError(f"scan needs a whole number from 0 to {count - 1}, got {scan}.")
    except Exception as error:
        return Input(path, range(1), error=explain(error, path))
    return Input(path, range(count) if scan is None else range(scan, scan + 1), count)
