"""Distances, angles, edges, corners and tolerances between surfaces, with propagated standard deviations."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arrays import as_floats
from .features import Corner, Edge, Feature
from .surfaces import Plane, Surface, kind_index
from .wording import plus_minus


@dataclass(frozen=True)
class Measurement:
    """A value and its standard deviation, which takes the two surfaces' errors as independent."""

    value: float
    std: float

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return plus_minus(self.value, self.std)


class Angle(Measurement):
    """A measurement in radians, which prints in degrees."""

    def __str__(self) -> str:
        return f"{plus_minus(math.degrees(self.value), math.degrees(self.std))}°"


def distance(
    a: Surface | Feature | ArrayLike, b: Surface | Feature | ArrayLike, *, signed: bool = False
) -> Measurement:
    """The distance between what places two surfaces: a plane itself, an axis or a center.

    From a plane, it runs along the normal to the other surface's `center` or `apex`. Of two planes, `a` is the datum.
    Between axes within 5° of parallel, it runs from b's `center` or `apex` to a's axis. Between other axes, it is their
    closest approach.

    Parameters
    ----------
    a, b : Surface, Hole, Edge, Corner or (3,) array_like
        Three numbers are an exact point.
    signed : bool
        Make a distance from a plane negative on the side that faces away from the sensor.

    Examples
    --------
    >>> distance((0, 0, 0), (3, 4, 0))
    Measurement(value=5.0, std=0.0)
    """
    value, std = _core.distance(_as_place(a, "a"), _as_place(b, "b"))
    return Measurement(value if signed else abs(value), std)


def angle(a: Surface | Feature | ArrayLike, b: Surface | Feature | ArrayLike) -> Angle:
    """The angle between two planes' normals (0 to π), two axes (0 to π/2), or an axis and a plane (π/2 is upright).

    Parameters
    ----------
    a, b : Surface, Edge or (3,) array_like
        Three numbers are the direction of an exact axis, such as the vertical.

    Examples
    --------
    >>> print(angle((1, 0, 0), (1, 1, 0)))
    45.0000 ± 0°
    """
    return Angle(*_core.angle(_as_direction(a, "a"), _as_direction(b, "b")))


def edge(a: Plane, b: Plane) -> Edge:
    """The line in which two planes meet, whether or not it was seen.

    Raises
    ------
    ValueError
        If they are parallel within their uncertainty.
    """
    return Edge(_core.edge(*_as_planes("edge", a, b)))


def corner(a: Plane, b: Plane, c: Plane) -> Corner:
    """The point in which three planes meet, whether or not it was seen.

    Raises
    ------
    ValueError
        If they all run along one direction, within their uncertainty.
    """
    return Corner(_core.corner(*_as_planes("corner", a, b, c)))


def parallelism(datum: Surface | Edge | ArrayLike, face: Surface) -> Measurement:
    """The width of the narrowest zone that is parallel to a datum and holds a face, as a length.

    Parameters
    ----------
    datum : Surface, Edge or (3,) array_like
        It counts by its plane or axis. Three numbers are the direction of an exact axis.
    face : Plane, Cylinder or Cone
        A plane counts by its `outline` and `extremes`, and the others by their axis between its `ends`.
    """
    patch = _patch_of(face)
    return Measurement(*_core.parallelism(_as_direction(datum, "datum"), face.core, patch))


def squareness(datum: Surface | Edge | ArrayLike, face: Surface) -> Measurement:
    """The width of the narrowest zone that is square to a datum and holds a face. See `parallelism`."""
    patch = _patch_of(face)
    return Measurement(*_core.squareness(_as_direction(datum, "datum"), face.core, patch))


def _as_planes(measure: str, *planes: Plane) -> list[_core.Surface]:
    for plane in planes:
        if not isinstance(plane, Plane):
            raise ValueError(f"{measure} needs planes, got {plane!r}.")
    return [plane.core for plane in planes]


def _patch_of(face: Surface) -> _core.Patch:
    if not isinstance(face, Surface) or face._patch is None:
        raise ValueError(f"face needs a surface that segment or fit has measured on its points, got {face!r}.")
    return face._patch


def _as_place(value: Surface | Feature | ArrayLike, name: str) -> _core.Surface:
    if isinstance(value, Surface | Feature):
        return value.core
    center = as_floats(value, 3, f"{name}, if it is no surface,")
    return _core.Surface(kind_index("sphere"), [*center, 1, True], np.zeros((4, 4)), 0, 0, 0)


def _as_direction(value: Surface | Feature | ArrayLike, name: str) -> _core.Surface:
    if isinstance(value, Surface | Feature):
        return value.core
    way = as_floats(value, 3, f"{name}, if it is no surface,")
    if not any(way):
        raise ValueError(f"{name} needs a direction that is not zero, such as (0, 0, 1).")
    axis = [part / math.hypot(*way) for part in way]
    return _core.Surface(kind_index("cylinder"), [0, 0, 0, *axis, 1, True], np.zeros((5, 5)), 0, 0, 0)
