"""Scenes: lists of solids in the sensor's frame."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from .solids import Floats, Solid, Z, ball, box, capsule, ellipsoid, filleted_bar, lathe, pipe, wall

_PART_DESIGNS = 8


def turn(axes: str, degrees: ArrayLike) -> Floats:
    """The matrix of turns about fixed axes, first to last, as in turn("zx", [30, 10])."""
    out = np.eye(3)
    for name, angle in zip(axes, np.radians(np.atleast_1d(degrees)), strict=True):
        out = _rotation(np.append(np.eye(3)["xyz".index(name)] * np.sin(angle / 2), np.cos(angle / 2))) @ out
    return out


def random_rotation(rng: np.random.Generator) -> Floats:
    return _rotation(rng.normal(size=4))


def showcase(distance: float = 0.8) -> list[Solid]:
    """One object of each kind of quadric on a table, before a camera that looks down at them from `distance`."""
    s = distance / 8.5
    objects = [
        box(s * np.array([0.9, 0.7, 0.6])).moved([-2.3 * s, 1.5 * s, 0.6 * s], turn("z", 35)),
        lathe([(0.75 * s, 0), (0.75 * s, 2 * s), (0, 2 * s)]).moved([0.2 * s, 1.3 * s, 0]),
        lathe([(1.1 * s, 0), (0, 2.3 * s)]).moved([2.7 * s, 1.2 * s, 0]),
        ball(0.8 * s).moved([-1.5 * s, -2.0 * s, 0.8 * s]),
        ellipsoid(s * np.array([1.3, 0.85, 0.6])).moved([1.5 * s, -2.0 * s, 0.6 * s], turn("z", 20)),
    ]
    return [solid.moved(distance * Z, turn("x", 230).T) for solid in [wall(Z, 0), *objects]]


def tabletop(rng: np.random.Generator, distance: float) -> list[Solid]:
    """Random parts over a table before a wall, for a camera that looks down at them from `distance`."""
    size = distance / 10
    world = [wall(Z, 0), wall([0, 1, 0], 4.2 * size), *parts(rng, size)]
    camera = turn("zxz", [rng.uniform(-8, 8), 180 + rng.uniform(25, 45), rng.uniform(-10, 10)])
    return [solid.moved(distance * Z, camera.T) for solid in world]


def plate(rng: np.random.Generator, width: float, length: float, size: float) -> list[Solid]:
    """Random parts of about `size` over a slightly tilted plate near z = 0, from (0, 0) to (width, length)."""
    tilt = turn("xy", rng.uniform(-1, 1, 2))
    return [solid.moved([width / 2, length / 2, 0], tilt) for solid in [wall(Z, 0), *parts(rng, size)]]


def plant_room(rng: np.random.Generator) -> list[Solid]:
    """A room round the origin, in metres, with columns, overhead pipes, tanks and sphere targets."""
    world = [box([*rng.uniform(4.5, 6, 2), 1.7])]
    for k, azimuth in enumerate(np.radians(np.arange(9) * 40 + rng.uniform(0, 360))):
        position = rng.uniform(2, 3.2) * np.array([np.cos(azimuth), np.sin(azimuth), 0])
        r = rng.uniform(0.2, 0.4)
        tank = lathe([(0, -1.7), (1.5 * r, -1.7), (1.5 * r, 0), (0.4 * r, 0.7), (0, 0.7)])
        world.append([pipe(r), ball(1.2 * r), tank][k % 3].moved(position))
    world += [pipe(rng.uniform(0.15, 0.25)).moved([x, 0, 1.1], turn("x", 90)) for x in (3.9, -3.9)]
    pose = turn("zxy", [rng.uniform(0, 360), *rng.uniform(-3, 3, 2)])
    return [solid.moved(rotation=pose) for solid in world]


def parts(rng: np.random.Generator, size: float) -> list[Solid]:
    """Twelve parts, at least one of each design, in random poses on a loose 4 × 3 grid just above z = 0."""
    designs = rng.permutation([*range(_PART_DESIGNS), *rng.integers(0, _PART_DESIGNS, 4)])
    out = []
    for design, cell in zip(designs, product((-1.5, -0.5, 0.5, 1.5), (-1, 0, 1)), strict=True):
        s = size * rng.uniform(0.75, 1.1)
        x, y = (rng.uniform(-0.15, 0.15, 2) + cell) * size * 2.1
        out.append(_part(rng, design, s).moved([x, y, 0.6 * s], random_rotation(rng)))
    return out


def _part(rng: np.random.Generator, design: int, s: float) -> Solid:
    """Within about `s` of the origin."""
    u = rng.uniform
    r, h = s * u(0.4, 0.6), s * u(0.6, 0.8)
    match design:
        case 0:  # a box with a shallow crease across its top
            half = s * u(0.4, 0.65, 3)
            ridge = turn("x", u(8, 25)) @ Z
            return box(half, cuts=[(ridge, half[2] * ridge[2])])
        case 1:
            return lathe([(0, -h), (r, -h), (r, h), (0, h)])
        case 2:
            return ball(1.4 * r)
        case 3:
            return lathe([(0, -h), (1.3 * r, -h), (r * u(0.2, 0.7), h), (0, h)])
        case 4:
            return ellipsoid(s * np.array([u(0.9, 1), u(0.65, 0.75), u(0.4, 0.5)]))
        case 5:  # a bottle
            neck = r * u(0.5, 0.7)
            return lathe([(0, -h), (r, -h), (r, -0.2 * h), (neck, 0.3 * h), (neck, 1.1 * h), (0, 1.1 * h)])
        case 6:
            return capsule(0.9 * r, 0.75 * h)
        case _:
            return filleted_bar([0.6 * s, 0.5 * s, h], s * u(0.22, 0.32))


def _rotation(quaternion: Floats) -> Floats:
    """From (x, y, z, w) of any length."""
    *vector, w = quaternion / np.linalg.norm(quaternion)
    cross = np.cross(np.eye(3), vector)
    return np.asarray(np.eye(3) + 2 * w * cross + 2 * cross @ cross)
