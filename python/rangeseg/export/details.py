"""A surface's parameters as text for people."""

import math

import numpy as np

from ..surfaces import Surface
from ..wording import lengths, plus_minus

_DIMENSIONS = ("radius", "major_radius", "minor_radius", "half_angle", "semi_axes")
_PLACES = ("normal", "offset", "center", "apex", "point", "axis")
_SIZES = ("length", "arc", "area", "extent", "rms", "flatness", "roundness", "peak_to_valley")


def details(surface: Surface) -> list[tuple[str, str]]:
    """The name and value of each parameter that it has, with its standard deviation. Angles are in degrees."""
    std, rows = surface.std, []
    for name in (*_DIMENSIONS, *_PLACES, *_SIZES):
        if (value := getattr(surface, name, None)) is None:
            continue
        factor, unit = (math.degrees(1), "°") if name in ("half_angle", "arc") else (1, "")
        if name in std:
            text = plus_minus(value * factor, std[name] * factor)
        else:
            text = lengths([size * factor for size in np.atleast_1d(value) if size or name != "extent"])
        rows.append((name.replace("semi_", "semi-").replace("_", " "), text + unit))
    for hole in getattr(surface, "holes", None) or ():
        radius, center = (plus_minus(getattr(hole, name), hole.std[name]) for name in ("radius", "center"))
        rows.append(("hole", f"radius {radius} at {center}"))
    return rows


def full_kind(surface: Surface) -> str:
    """Such as "plane", "concave cylinder" or "convex ellipsoid"."""
    side = {True: "convex ", False: "concave ", None: ""}[surface.convex]
    return side + getattr(surface, "type", surface.kind)
