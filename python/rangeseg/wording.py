"""Text for people: estimates with the digits that their deviations support, tables, and printable names."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

_DEVIATION_DIGITS = 2
_MOST_DIGITS = 12  # of a value; exact data have deviations that are mere rounding
_DIGITS_WITHOUT_DEVIATION = 6
_SIZE_DIGITS = 4  # of an extent, which is good to a pixel
_MOST_DECIMALS = 9  # beyond this, a deviation reads better with an exponent


def plus_minus(value: ArrayLike, std: ArrayLike) -> str:
    """A number or vector and its standard deviation; for a vector, that of its least certain component.

    Examples
    --------
    >>> plus_minus(0.0412345, 0.000123)
    '0.04123 ± 0.00012'
    """
    values, spread = np.atleast_1d(np.asarray(value, float)), float(np.max(std))
    size = float(np.max(np.abs(values), where=np.isfinite(values), initial=0)) or 1.0
    if 0 < spread < math.inf:
        decimals = min(_decimals(spread, _DEVIATION_DIGITS), _decimals(size, _MOST_DIGITS))
    else:
        decimals = _decimals(size, _DIGITS_WITHOUT_DEVIATION)
    numbers = ", ".join(f"{number:z.{decimals}f}" for number in values)
    fixed = 10.0**-decimals <= spread < math.inf and decimals <= _MOST_DECIMALS
    deviation = f"{spread:.{decimals}f}" if fixed else f"{spread:.{_DEVIATION_DIGITS}g}"
    return f"({numbers}) ± {deviation}" if np.ndim(value) else f"{numbers} ± {deviation}"


def headline(surface: Any) -> str:
    """A surface's main size, with its standard deviation unless it is a plane's extent. Angles are in degrees."""
    std = surface.std
    if surface.kind == "cone":
        return f"half angle {plus_minus(math.degrees(surface.half_angle), math.degrees(std['half_angle']))}°"
    if surface.kind == "quadric":
        sizes = f", semi-axes {plus_minus(surface.semi_axes, std['semi_axes'])}" if "semi_axes" in std else ""
        return f"{surface.type}{sizes}"
    if surface.kind == "torus":
        major, minor = (plus_minus(getattr(surface, name), std[name]) for name in ("major_radius", "minor_radius"))
        return f"radii {major} and {minor}"
    if surface.kind == "plane":
        return "extent unknown" if surface.extent is None else f"extent {lengths(surface.extent[:2])}"
    return f"radius {plus_minus(surface.radius, std['radius'])}"


def lengths(values: ArrayLike) -> str:
    """One size, or the sides of a box.

    Examples
    --------
    >>> lengths([12345.6, 0.0123456])
    '12346 × 0.01235'
    """
    return " × ".join(
        f"{size:.{_SIZE_DIGITS}g}" if size < 10**_SIZE_DIGITS - 1 else f"{size:.0f}" for size in np.atleast_1d(values)
    )


def table(rows: Sequence[Sequence[object]], alignments: str) -> str:
    """`alignments` has a < or a > for each column."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    formats = [
        f"{side}{max(map(len, column))}" for side, column in zip(alignments, zip(*cells, strict=True), strict=True)
    ]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in cells)


def surface_rows(surfaces: Sequence[Any], elements: str) -> list[tuple[str, ...]]:
    """A header, and a row for each surface. `elements` names what their `pixels` counts."""
    header = "label", "kind", elements, "rms", "size ± standard deviation"
    return [header, *((str(s.label), s.kind, str(s.pixels), f"{s.rms:.2g}", headline(s)) for s in surfaces)]


def surface_table(surfaces: Sequence[Any], elements: str) -> str:
    """The `surface_rows` in aligned columns."""
    return table(surface_rows(surfaces, elements), "><>><")


def printable(text: str) -> str:
    """With line breaks and control codes, as a file's name may hold, spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def _decimals(number: float, digits: int) -> int:
    return max(0, digits - 1 - math.floor(math.log10(number)))
