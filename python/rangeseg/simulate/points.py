"""Loose points on one surface, for `fit`."""

import numpy as np

from .solids import ORIGIN, Floats, Truth, Z
from .worlds import random_rotation

_SEMI_AXES = np.array([0.7, 1.0, 1.5])
_HALF_ANGLE = np.radians(25)
_MAJOR_RADIUS = 2.0


def loose_points(
    rng: np.random.Generator, kind: str, count: int, *, arc: float = np.pi, noise: float = 0.01, outliers: float = 0.0
) -> tuple[Floats, Truth]:
    """Shuffled points on a surface of radius about 1 and length 2, in a random pose, and the truth.

    The pose depends only on the state of `rng`, so a second call with the same seed samples the same surface.

    Parameters
    ----------
    kind : {"plane", "sphere", "cylinder", "cone", "torus", "quadric"}
    arc : float
        The angle that the points span round the axis, or across the cap of a sphere or ellipsoid.
    noise : float
        The standard deviation of their errors along the normal.
    outliers : float
        The share of the points that is spread evenly through a box round the others instead.
    """
    rotation, position = random_rotation(rng), rng.uniform(-3, 3, 3)
    strays = round(count * outliers)
    points, normals, truth = _exact(rng, kind, count - strays, arc)
    points += normals * rng.normal(0, noise, (len(points), 1))
    points = np.vstack([points, rng.uniform(points.min(axis=0) - 0.3, points.max(axis=0) + 0.3, (strays, 3))])
    return rng.permutation(points) @ rotation.T + position, truth.moved(rotation, position)


def _exact(rng: np.random.Generator, kind: str, count: int, arc: float) -> tuple[Floats, Floats, Truth]:
    along, across = rng.uniform(-1, 1, (2, count, 1))

    def outward(angles: Floats) -> Floats:
        return np.hstack([np.cos(angles), np.sin(angles), np.zeros_like(angles)])

    if kind == "plane":
        return np.hstack([along, across, 0 * along]), np.tile(Z, (count, 1)), Truth(kind, center=ORIGIN, normal=Z)
    if kind == "cylinder":
        normals = outward(across * arc / 2)
        return normals + along * Z, normals, Truth(kind, center=ORIGIN, axis=Z, radius=1.0)
    if kind == "cone":
        radial, slope = outward(across * arc / 2), np.tan(_HALF_ANGLE)
        truth = Truth(kind, apex=-Z / slope, axis=Z, half_angle=_HALF_ANGLE)
        return radial * (1 + slope * along) + along * Z, np.cos(_HALF_ANGLE) * (radial - slope * Z), truth
    if kind == "torus":
        radial = outward(across * arc / 2)
        normals = np.cos(along * np.pi / 2) * Z + np.sin(along * np.pi / 2) * radial
        truth = Truth(kind, center=ORIGIN, axis=Z, major_radius=_MAJOR_RADIUS, minor_radius=1.0)
        return _MAJOR_RADIUS * radial + normals, normals, truth

    height = 1 - (1 - np.cos(arc / 2)) * (along + 1) / 2
    ways = outward(across * np.pi) * np.sqrt(1 - height**2) + height * Z
    if kind == "sphere":
        return ways.copy(), ways, Truth(kind, center=ORIGIN, radius=1.0)
    if kind == "quadric":
        normals = ways / _SEMI_AXES / np.linalg.norm(ways / _SEMI_AXES, axis=1, keepdims=True)
        return ways * _SEMI_AXES, normals, Truth(kind, center=ORIGIN, semi_axes=_SEMI_AXES)
    raise ValueError(f"kind must be plane, sphere, cylinder, cone, torus or quadric; got {kind!r}.")
