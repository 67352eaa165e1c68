"""Distances and angles between surfaces, with propagated standard deviations."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from .arrays import as_floats
from .surfaces import Surface, kind_index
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


def distance(a: Surface | ArrayLike, b: Surface | ArrayLike, *, signed: bool = False) -> Measurement:
    """The distance between what places two surfaces: a plane itself, an axis or a center.

    From a plane, it runs along the normal to the other surface's `center` or `apex`. Of two planes, `a` is the datum.
    Between axes within 5° of parallel, it runs from b's `center` or `apex` to a's axis. Between other axes, it is their
    closest approach.

    Parameters
    ----------
    a, b : Surface or (3,) array_like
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


def angle(a: Surface | ArrayLike, b: Surface | ArrayLike) -> Angle:
    """The angle between two planes' normals (0 to π), two axes (0 to π/2), or an axis and a plane (π/2 is upright).

    Parameters
    ----------
    a, b : Surface or (3,) array_like
        Three numbers are the direction of an exact axis, such as the vertical.

    Examples
    --------
    >>> print(angle((1, 0, 0), (1, 1, 0)))
    45.0000 ± 0°
    """
    return Angle(*_core.angle(_as_direction(a, "a"), _as_direction(b, "b")))


def _as_place(value: Surface | ArrayLike, name: str) -> _core.Surface:
    if isinstance(value, Surface):
        return value.core
    center = as_floats(value, 3, f"{name}, if it is no surface,")
    return _core.Surface(kind_index("sphere"), [*center, 1, True], np.zeros((4, 4)), 0, 0, 0)


def _as_direction(value: Surface | ArrayLike, name: str) -> _core.Surface:
    if isinstance(value, Surface):
        return value.core
    way = as_floats(value, 3, f"{name}, if it is no surface,")
    if not any(way):
        raise ValueError(f"{name} needs a direction that is not zero, such as (0, 0, 1).")
    axis = [part / math.hypot(*way) for part in way]
    return _core.Surface(kind_index("cylinder"), [0, 0, 0, *axis, 1, True], np.zeros((5, 5)), 0, 0, 0)
