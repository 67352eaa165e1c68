"""A CSV table with a row for each surface. The columns are the same for every scan, so tables can be stacked."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from ..surfaces import Surface

_VECTORS = {"center": "xyz", "normal": "xyz", "axis": "xyz", "apex": "xyz", "semi_axes": "123", "extent": "123"}
_ANGLES = ("half_angle", "arc")
_FIELDS = ("label", "kind", "type", "convex", "pixels", "area", "rms", "peak_to_valley")
_ESTIMATES = ("radius", "half_angle", "offset", "center", "normal", "axis", "apex", "semi_axes")
_FACE = ("extent", "length", "arc")
_FORM = ("flatness", "roundness")
_TORUS = ("major_radius", "minor_radius")
# A spreadsheet runs a cell that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@")


def write(file: BinaryIO, surfaces: Sequence[Surface], name: str) -> None:
    text = io.StringIO()
    # Some spreadsheets split at semicolons or tabs too, but not within quotes.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["name", *dict(_cells(None))])
    shown = "'" + name if name.lstrip().startswith(_FORMULA_STARTS) else name
    writer.writerows([shown, *dict(_cells(surface)).values()] for surface in surfaces)
    file.write(text.getvalue().encode(errors="backslashreplace"))


def _cells(surface: Surface | None) -> Iterator[tuple[str, Any]]:
    std = surface.std if surface else {}
    for name in (*_FIELDS, *_ESTIMATES, *_FACE):
        yield from _columns(name, getattr(surface, name, None))
        if name in _ESTIMATES:
            yield from ((f"{column}_std", value) for column, value in _columns(name, std.get(name)))
    ends = getattr(surface, "ends", None)
    for k, end in enumerate(("start", "end")):
        yield from _parts(end, "xyz", None if ends is None else ends[k])
    yield from ((name, getattr(surface, name, None)) for name in _FORM)
    for name in _TORUS:
        yield from ((name, getattr(surface, name, None)), (f"{name}_std", std.get(name)))


def _columns(name: str, value: Any) -> list[tuple[str, Any]]:
    if name in _VECTORS:
        return _parts(name, _VECTORS[name], value)
    if name in _ANGLES:
        return [(f"{name}_deg", None if value is None else math.degrees(value))]
    return [(name, value)]


def _parts(name: str, parts: str, vector: Any) -> list[tuple[str, Any]]:
    return [(f"{name}_{part}", None if vector is None else float(vector[k])) for k, part in enumerate(parts)]
