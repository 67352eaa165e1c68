"""Fuzz one of the parsers with Atheris: `python fuzz/parsers.py NAME SAMPLES CORPUS [libFuzzer's flags]`.

Any file must give a result or a ValueError, quickly and in little memory. The search starts from the files under
SAMPLES and tests/ that this parser takes.
"""

import contextlib
import sys
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import atheris
from harness import fuzz, may_refuse

with atheris.instrument_imports(include=["rangeseg"]):
    import rangeseg as rs

CAMERA = rs.Camera(20, 21, 7.5, 5.5)
# Larger samples only slow the search.
MAX_SAMPLE_BYTES = 150_000
# Changing a zip's bytes only breaks its checksums, so its names and members are fuzzed, joined by this.
MEMBER_MARK = b"<<member>>"


def unzipped(path: Path) -> bytes:
    with zipfile.ZipFile(path) as archive:
        return MEMBER_MARK.join(part for name in archive.namelist() for part in (name.encode(), archive.read(name)))


def write_zipped(path: Path, content: bytes) -> None:
    parts = content.split(MEMBER_MARK)
    names = (name[:200].decode(errors="ignore") for name in parts[::2])
    with zipfile.ZipFile(path, "w") as archive:
        for name, member in dict(zip(names, parts[1::2], strict=False)).items():
            archive.writestr(zipfile.ZipInfo(name), member)


def read_scans(path: Path) -> None:
    for arguments in ({"camera": CAMERA, "scale": 0.001}, {"pitch": (1, 1)}):
        with may_refuse():
            for source in rs.read_all(path, **arguments):
                points = source.vertices[source.triangles[:, 0]] if isinstance(source, rs.Mesh) else source.points
                assert points.shape == (*source.shape, 3)
    rs.read_points(path, scan=0)


@dataclass(frozen=True)
class Parser:
    samples: tuple[str, ...]
    suffix: str
    read: Callable[[Path], object] = read_scans
    is_zip: bool = False


PARSERS = {
    **{name: Parser((f"*.{name}",), f".{name}") for name in ("pcd", "ply", "ptx", "npy", "bag", "pts")},
    **{name: Parser((f"*.{name}",), f".{name}") for name in ("stl", "obj", "las", "laz", "bin")},
    "x3p": Parser(("*.x3p",), ".x3p", is_zip=True),
    "text": Parser(("*.csv", "*.xyz", "*.txt", "*.asc"), ".csv"),
    "netpbm": Parser(("*.pgm", "*.pfm"), ".pgm"),
    "camera": Parser(("camera*",), "", rs.read_camera),
    "result": Parser(("*.json",), ".json", lambda path: [str(surface) for surface in rs.load(path).surfaces]),
    "library": Parser(("*.rslib",), ".rslib", rs.Library.load, is_zip=True),
}


def main(name: str, samples: str, corpus: str, *flags: str) -> None:
    parser = PARSERS[name]
    Path(corpus).mkdir(parents=True, exist_ok=True)
    found = (path for top in (samples, "tests") for pattern in parser.samples for path in Path(top).rglob(pattern))
    for k, sample in enumerate(found):
        if sample.is_file() and sample.stat().st_size <= MAX_SAMPLE_BYTES:
            with contextlib.suppress(zipfile.BadZipFile, OSError, RuntimeError):  # Some are damaged on purpose.
                Path(corpus, f"sample{k}").write_bytes(unzipped(sample) if parser.is_zip else sample.read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input" + parser.suffix)

        def attempt(content: bytes) -> None:
            (write_zipped if parser.is_zip else Path.write_bytes)(path, content)
            parser.read(path)

        fuzz(attempt, corpus, *flags)


if __name__ == "__main__":
    main(*sys.argv[1:])
