"""X3P (ISO 25178-72): a zip with main.xml, and heights or points in it or in a binary member."""

import posixpath
import zipfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import as_floats, check_size
from . import files
from .scans import Cloud, Raster, Scan, on_grid, posed

TYPES = {"I": "<i2", "L": "<i4", "F": "<f4", "D": "<f8"}
AXES = ("CX", "CY", "CZ")


class Archive:
    def __init__(self, zipped: zipfile.ZipFile) -> None:
        from xml.etree import ElementTree

        self._zipped = zipped
        self._members = {member.filename.replace("\\", "/").lower(): member for member in zipped.infolist()}
        # Zipping an unpacked file again puts its folder on top.
        main = min((name for name in self._members if posixpath.basename(name) == "main.xml"), key=len, default="")
        if not main:
            raise files.damaged("it holds no main.xml")
        self._folder = posixpath.dirname(main)
        self.root = ElementTree.fromstring(zipped.read(self._members[main]))

    def text(self, *path: str) -> str:
        return (self.root.findtext(".//" + "/".join("{*}" + tag for tag in path)) or "").strip()

    def number(self, *path: str, default: float) -> float:
        return float(self.text(*path).replace(",", ".") or default)

    def linked(self, link: str, fewest: int, most: int) -> bytes:
        name = posixpath.normpath(posixpath.join(self._folder, self.text(link).replace("\\", "/").lower()))
        if name not in self._members or not fewest <= self._members[name].file_size <= most:
            raise files.damaged(f"it has no member {name} of the {fewest:,} bytes that its dimensions need")
        return self._zipped.read(self._members[name])


def read(path: Path) -> Scan:
    with files.decoding("X3P"), zipfile.ZipFile(path) as zipped:
        archive = Archive(zipped)
        rows, columns = int(archive.text("SizeY") or 1), int(archive.text("SizeX") or archive.text("ListDimension"))
        check_size(rows, columns)
        if (layers := int(archive.text("SizeZ") or 1)) != 1:
            raise ValueError(f"It holds {layers} layers. Export the one that you want by itself.")
        stored = _stored_axes(archive, rows * columns)
        # An incremental axis stores nothing, and its step cannot be assumed.
        steps = [archive.number(axis, "Increment", default=1 if axis in stored else np.nan) for axis in AXES]
        step = as_floats(steps, 3, "The axes' Increment")
        offset = np.array([archive.number(axis, "Offset", default=0) for axis in AXES])
        rotation = np.array([[archive.number(f"r{i}{j}", default=i == j) for j in "123"] for i in "123"])
    if list(stored) == ["CZ"] and np.array_equal(rotation, np.eye(3)):
        z = stored["CZ"].reshape(rows, columns) * step[2] + offset[2]
        return Raster(z, pitch=(step[0], step[1]), corner=(float(offset[0]), float(offset[1])))
    row, column = np.divmod(np.arange(rows * columns), columns)
    xyz = np.column_stack([stored.get("CX", column), stored.get("CY", row), stored["CZ"]]) * step
    return Cloud(
        on_grid(posed(xyz, rotation, offset), rows, columns), direction=as_floats(-rotation[:, 2], 3, "Rotation")
    )


def _stored_axes(archive: Archive, count: int) -> dict[str, NDArray[np.float64]]:
    """The values along each absolute axis, NaN where a point is invalid."""
    axes = [axis for axis in AXES if axis == "CZ" or archive.text(axis, "AxisType").upper() == "A"]
    if not archive.text("PointDataLink"):
        return dict(zip(axes, _listed(archive, count, len(axes)).T, strict=True))
    record: np.dtype[Any] = np.dtype([(axis, TYPES[archive.text(axis, "DataType").upper()]) for axis in axes])
    points = np.frombuffer(archive.linked("PointDataLink", count * record.itemsize, count * record.itemsize), record)
    stored = {axis: points[axis].astype(float) for axis in axes}
    if archive.text("ValidPointsLink"):
        bits = np.frombuffer(archive.linked("ValidPointsLink", (count + 7) // 8, count // 8 + 8), np.uint8)
        stored["CZ"][np.unpackbits(bits, count=count, bitorder="little") == 0] = np.nan
    return stored


def _listed(archive: Archive, count: int, width: int) -> NDArray[np.float64]:
    data = [(datum.text or "").strip() for datum in archive.root.iterfind(".//{*}Datum")]
    if len(data) != count:
        raise files.damaged(f"it holds {len(data):,} of {count:,} points")
    return np.array([datum.split(";") if datum else ["nan"] * width for datum in data], float).reshape(count, width)
