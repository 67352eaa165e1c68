"""Solids bounded by planes, quadrics and tori. Each is made about the origin, with z as its axis; `moved` places it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Clip = Callable[[Floats], NDArray[np.bool_]]
ORIGIN = np.zeros(3)
Z = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True, eq=False)
class Truth:
    """A face's true parameters, named as on a surface. Those that its kind lacks are None.

    The `center` of a plane is any point on it, and that of a cylinder any point on its axis.
    """

    kind: str
    center: Any = None
    normal: Any = None
    axis: Any = None
    radius: Any = None
    apex: Any = None
    half_angle: Any = None
    semi_axes: Any = None
    major_radius: Any = None
    minor_radius: Any = None

    @property
    def offset(self) -> float | None:
        return None if self.normal is None else -float(self.normal @ self.center)

    def moved(self, rotation: Floats, position: Floats) -> "Truth":
        def move(vector: Floats | None, shift: Floats = ORIGIN) -> Floats | None:
            return None if vector is None else rotation @ vector + shift

        center, apex = move(self.center, position), move(self.apex, position)
        return replace(self, center=center, apex=apex, normal=move(self.normal), axis=move(self.axis))


@dataclass(frozen=True, eq=False)
class Face:
    """The part of x'Ax + 2b'x + c = 0 that `clip` keeps, in its solid's frame."""

    truth: Truth
    a: Floats
    b: Floats
    c: float
    clip: Clip | None = None

    def roots(self, starts: Floats, ways: Floats) -> Sequence[Floats]:
        """How far along each of (N, 3) unit rays it is met; NaN where it is not."""
        bent = ways @ self.a
        a, b = dot(bent, ways), dot(bent, starts) + ways @ self.b
        c = dot(starts @ self.a + 2 * self.b, starts) + self.c
        # This form of the roots of a t² + 2 b t + c loses no digits, and still holds for a plane, where a = 0.
        with np.errstate(all="ignore"):
            q = -(b + np.copysign(np.sqrt(b * b - a * c), b))
            return c / q, q / a

    def gradient(self, points: Floats) -> Floats:
        return points @ self.a + self.b


@dataclass(frozen=True, eq=False)
class TorusFace:
    """The part that `clip` keeps of a torus whose axis runs along z."""

    truth: Truth
    clip: Clip | None = None

    def roots(self, starts: Floats, ways: Floats) -> Sequence[Floats]:
        major, minor = self.truth.major_radius, self.truth.minor_radius
        # From a ray's nearest point to the center, the quartic has no cubic term and keeps its digits.
        ahead = dot(self.truth.center - starts, ways)
        nearest = starts + ahead[:, None] * ways - self.truth.center
        near = np.flatnonzero(dot(nearest, nearest) < (major + minor) ** 2)
        p, w = nearest[near], ways[near]
        k = dot(p, p) + major**2 - minor**2
        companion = np.tile(np.eye(4, k=-1), (len(near), 1, 1))
        companion[:, 0, 1] = 4 * major**2 * (1 - w[:, 2] ** 2) - 2 * k
        companion[:, 0, 2] = -8 * major**2 * p[:, 2] * w[:, 2]
        companion[:, 0, 3] = 4 * major**2 * (p[:, 0] ** 2 + p[:, 1] ** 2) - k**2
        t = np.linalg.eigvals(companion).T
        # Where the tube is wider than the ring, the quartic has a second sheet inside the first.
        is_met = (t.imag == 0) & (k + t.real**2 >= 0)
        roots = np.full((4, len(ways)), np.nan)
        roots[:, near] = np.where(is_met, ahead[near] + t.real, np.nan)
        return list(roots)

    def gradient(self, points: Floats) -> Floats:
        offset = points - self.truth.center
        radial = offset * [1, 1, 0]
        return np.asarray(offset - self.truth.major_radius * radial / np.sqrt(dot(radial, radial))[:, None])


@dataclass(frozen=True, eq=False)
class Solid:
    """Faces that move together, within `reach` of `position`."""

    faces: Sequence[Face | TorusFace]
    reach: float = np.inf
    rotation: Floats = field(default_factory=lambda: np.eye(3))
    position: Floats = field(default_factory=ORIGIN.copy)

    def moved(self, position: ArrayLike = (0, 0, 0), rotation: ArrayLike | None = None) -> "Solid":
        """Turned about the origin by a 3×3 `rotation`, then shifted by `position`."""
        matrix = np.eye(3) if rotation is None else np.asarray(rotation, float)
        return replace(self, rotation=matrix @ self.rotation, position=matrix @ self.position + np.asarray(position))


def wall(normal: ArrayLike, height: float) -> Solid:
    """The endless plane unit(normal) · x = height."""
    return Solid([_plane(normal, height)])


def ball(radius: float) -> Solid:
    return Solid([_sphere(radius)], radius)


def pipe(radius: float) -> Solid:
    """An endless cylinder."""
    return Solid([_cylinder(radius)])


def ring(major_radius: float, minor_radius: float, arc: float = 2 * np.pi) -> Solid:
    """A torus, from the x axis anticlockwise through `arc`. Less than a full turn is an elbow with open ends."""
    face = _torus(major_radius, minor_radius, clip=lambda p: np.arctan2(p[:, 1], p[:, 0]) % (2 * np.pi) <= arc)
    return Solid([face], major_radius + minor_radius)


def boss(radius: float, height: float, rim: float, foot: float) -> Solid:
    """A cylinder that stands on z = 0, with a convex fillet of radius `rim` and a concave one of radius `foot`."""

    def from_axis(p: Floats) -> Floats:
        return np.asarray(np.hypot(p[:, 0], p[:, 1]))

    faces: list[Face | TorusFace] = [
        _plane(Z, height, lambda p: from_axis(p) <= radius - rim),
        _torus(radius - rim, rim, height - rim, lambda p: (from_axis(p) > radius - rim) & (p[:, 2] > height - rim)),
        _cylinder(radius, clip=lambda p: (p[:, 2] >= foot) & (p[:, 2] <= height - rim)),
        _torus(radius + foot, foot, foot, lambda p: (from_axis(p) < radius + foot) & (p[:, 2] < foot)),
    ]
    return Solid(faces, np.hypot(radius + foot, height))


def ellipsoid(semi_axes: ArrayLike) -> Solid:
    sizes = np.asarray(semi_axes, float)
    truth = Truth("quadric", center=ORIGIN, semi_axes=np.sort(sizes))
    return Solid([Face(truth, np.diag(sizes**-2), ORIGIN, -1.0)], sizes.max())


def polyhedron(half_spaces: Sequence[tuple[ArrayLike, float]], reach: float = np.inf) -> Solid:
    """Where unit(normal) · x <= height for each (normal, height)."""
    normals = np.array([_unit(normal) for normal, _ in half_spaces])
    heights = np.array([height for _, height in half_spaces])
    limits = heights + 1e-9 * np.abs(heights).max()  # so that rounding does not clip a face by itself

    def inside(p: Floats) -> Any:
        return (p @ normals.T <= limits).all(axis=1)

    return Solid([_plane(normal, height, inside) for normal, height in half_spaces], reach)


def box(half_sizes: ArrayLike, cuts: Sequence[tuple[ArrayLike, float]] = ()) -> Solid:
    """A box, less what lies outside the half spaces `cuts`. From inside, it is a room."""
    half = np.asarray(half_sizes, float)
    sides = [(sign * axis, size) for axis, size in zip(np.eye(3), half, strict=True) for sign in (1, -1)]
    return polyhedron([*sides, *cuts], float(np.linalg.norm(half)))


def lathe(profile: Sequence[tuple[float, float]]) -> Solid:
    """A polyline of (radius, z) turned about z: rings, cylinders and cones."""
    faces = [_turned(*start, *end) for start, end in pairwise(profile)]
    return Solid(faces, max(np.hypot(radius, z) for radius, z in profile))


def capsule(radius: float, half_length: float) -> Solid:
    """A cylinder that runs into two half spheres with no crease."""
    faces = [
        _cylinder(radius, clip=lambda p: abs(p[:, 2]) <= half_length),
        _sphere(radius, half_length, lambda p: p[:, 2] > half_length),
        _sphere(radius, -half_length, lambda p: p[:, 2] < -half_length),
    ]
    return Solid(faces, radius + half_length)


def filleted_bar(half_sizes: ArrayLike, radius: float) -> Solid:
    """A box whose four edges along z are rounded, with no crease."""
    half = np.asarray(half_sizes, float)
    core = half - [radius, radius, 0]

    def side(axis: int, sign: int) -> Face:
        others = np.arange(3) != axis
        return _plane(sign * np.eye(3)[axis], half[axis], lambda p: np.all((abs(p) <= core)[:, others], axis=1))

    def end(sign: int) -> Face:
        return _plane(sign * Z, half[2], lambda p: np.hypot(*np.maximum(abs(p) - core, 0).T[:2]) <= radius)

    def fillet(signs: Floats) -> Face:
        x, y = signs * core[:2]
        return _cylinder(radius, x, y, lambda p: (signs * p[:, :2] > core[:2]).all(axis=1) & (abs(p[:, 2]) <= half[2]))

    sides = [side(axis, sign) for axis in (0, 1) for sign in (1, -1)]
    fillets = [fillet(np.array(signs, float)) for signs in product((1, -1), repeat=2)]
    return Solid([*sides, end(1), end(-1), *fillets], float(np.linalg.norm(half)))


def dot(a: Floats, b: Floats) -> Floats:
    """Along the last axis."""
    return np.asarray(np.einsum("...i,...i", a, b))


def _unit(vector: ArrayLike) -> Floats:
    array = np.asarray(vector, float)
    return np.asarray(array / np.linalg.norm(array))


def _plane(normal: ArrayLike, height: float, clip: Clip | None = None) -> Face:
    n = _unit(normal)
    return Face(Truth("plane", center=n * height, normal=n), np.zeros((3, 3)), n / 2, -height, clip)


def _sphere(radius: float, z: float = 0.0, clip: Clip | None = None) -> Face:
    return Face(Truth("sphere", center=z * Z, radius=radius), np.eye(3), -z * Z, z * z - radius**2, clip)


def _cylinder(radius: float, x: float = 0.0, y: float = 0.0, clip: Clip | None = None) -> Face:
    center = np.array([x, y, 0.0])
    truth = Truth("cylinder", center=center, axis=Z, radius=radius)
    return Face(truth, np.diag([1.0, 1.0, 0.0]), -center, x * x + y * y - radius**2, clip)


def _torus(major: float, minor: float, z: float = 0.0, clip: Clip | None = None) -> TorusFace:
    return TorusFace(Truth("torus", center=z * Z, axis=Z, major_radius=major, minor_radius=minor), clip)


def _turned(r0: float, z0: float, r1: float, z1: float) -> Face:
    def between(values: Floats, ends: tuple[float, float]) -> NDArray[np.bool_]:
        return (values >= min(ends)) & (values <= max(ends))

    def along(p: Floats) -> NDArray[np.bool_]:
        return between(p[:, 2], (z0, z1))

    if z0 == z1:
        return _plane(Z, z0, lambda p: between(np.hypot(p[:, 0], p[:, 1]), (r0, r1)))
    if r0 == r1:
        return _cylinder(r0, clip=along)
    slope = (r1 - r0) / (z1 - z0)
    tip = z0 - r0 / slope
    truth = Truth("cone", apex=tip * Z, axis=Z * np.sign(slope), half_angle=np.arctan(abs(slope)))
    return Face(truth, np.diag([1, 1, -(slope**2)]), slope**2 * tip * Z, -((slope * tip) ** 2), along)
