"""The rays of a scan, and a sample of neighbouring ones, from which its lattice is told."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..layouts import PointLayout

Floats = NDArray[np.floating[Any]]

# Temporaries of this many points stay in the cache.
CHUNK = 1 << 14
# Enough points to tell a scan's size.
SIZE_SAMPLE = 255
# No sensor's ranges span this ratio. Within it, their squares fit in single precision.
MOST_RANGES = 1e12
# Neighbours are sought within patches. One must span several rings of a lidar that is 20 times finer along them.
PATCHES = 32
PATCH_POINTS = 250
QUERIES_PER_PATCH = 16
# Enough points to tell a scan's density within a few tens of percent.
DENSITY_SAMPLE = 2048
DENSITY_RANK = 6
# Rays nearer than this share of the mean spacing are one ray with several returns.
SAME_RAY = 0.02
# The second neighbour lies more than 50 degrees off the line to the first.
MAX_COSINE = 0.64
# Cells are found through a spatial hash, with the primes of Teschner et al. 2003.
HASH_SIZE = 1 << 20
FARTHEST_CELL = 2.0**62
HASH_FACTORS = (73_856_093, 19_349_663, 83_492_791)


@dataclass(frozen=True)
class Rays:
    """Rays from `origin`, or along `direction` if there is one. Arrays of vectors have shape (3, ...).

    Vectors are multiplied by `scale`, which makes their usual length about 1 in any unit.
    """

    xyz: Floats
    origin: Floats
    direction: Floats | None
    scale: float

    @classmethod
    def of(cls, xyz: Floats, view: PointLayout) -> "Rays":
        sample = xyz[:: 1 + len(xyz) // SIZE_SAMPLE].astype(float)
        origin = np.array(view.origin) if view.direction is None else _middle(sample)
        size = _middle(abs(sample / 2 - origin / 2).max(axis=1))
        # A power of two changes no digit.
        scale = 2.0 ** -max(int(np.frexp(size)[1]), np.finfo(float).minexp)
        return cls(xyz, origin, None if view.direction is None else np.array(view.direction), scale)

    def are_plausible(self) -> NDArray[np.bool_]:
        """False for a point that is no measurement, such as one marked with the largest float."""
        with np.errstate(over="ignore"):
            squares = self.map(lambda vectors: dot(vectors, vectors))
        return np.asarray((squares < MOST_RANGES**2) & (squares >= (MOST_RANGES**-2 if self.direction is None else 0)))

    def vectors(self, which: Any) -> Floats:
        """From the origin to some of the points."""
        vectors: Floats = np.subtract(self.xyz[which].T, self.origin[:, None], order="C")
        vectors *= self.scale
        return vectors

    def depths(self, vectors: Floats) -> Floats:
        return norm(vectors) if self.direction is None else np.asarray(self.direction @ vectors)

    def positions(self, vectors: Floats) -> Floats:
        """What the points of one ray share: a unit vector, or a foot on the plane across parallel rays."""
        depths = self.depths(vectors)
        return vectors / depths if self.direction is None else vectors - self.direction[:, None] * depths

    def map(self, function: Callable[[Floats], Any]) -> NDArray[Any]:
        """A function of the vectors to all points."""
        starts = range(0, len(self.xyz), CHUNK)
        return np.concatenate([function(self.vectors(slice(k, k + CHUNK))) for k in starts], axis=-1)


@dataclass(frozen=True)
class Edges:
    """Vectors to sampled points, and to their nearest neighbours along each of two directions of the lattice."""

    start: Floats
    end: Floats
    is_nearest: NDArray[np.bool_]


def _middle(values: Floats) -> Floats:
    """A median that is one of the values, since the mean of two could overflow."""
    return np.asarray(np.sort(values, axis=0)[len(values) // 2])


def dot(a: Floats, b: Floats) -> Floats:
    products: Floats = np.einsum("i...,i...->...", a, b)
    return products


def norm(vectors: Floats) -> Floats:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(norm(vectors), np.finfo(float).tiny)


def find_edges(rays: Rays, rng: "np.random.Generator") -> Edges:
    sample = rays.positions(rays.vectors(rng.choice(len(rays.xyz), min(len(rays.xyz), DENSITY_SAMPLE), replace=False)))
    seeds = sample[:, :PATCHES]
    reach = np.median(np.partition(norm(seeds[:, :, None] - sample[:, None]), DENSITY_RANK)[:, DENSITY_RANK])
    spacing = reach * np.sqrt(np.pi * sample.shape[1] / (DENSITY_RANK * len(rays.xyz)))
    side = spacing * np.sqrt(PATCH_POINTS) or 1.0

    def cell(positions: Floats) -> NDArray[np.int64]:
        # Off the round numbers, so that no face of a cell runs along an axis that the scan is centred on.
        x, y, z = np.floor(positions * (1 / side) + 0.37).clip(-FARTHEST_CELL, FARTHEST_CELL).astype(np.int64)
        return np.asarray((x * HASH_FACTORS[0] ^ y * HASH_FACTORS[1] ^ z * HASH_FACTORS[2]) & (HASH_SIZE - 1))

    patch_of = np.zeros(HASH_SIZE, np.uint8)
    patch_of[cell(seeds)] = np.arange(1, seeds.shape[1] + 1)
    patches = rays.map(lambda vectors: patch_of[cell(rays.positions(vectors))])
    members = np.flatnonzero(patches)
    vectors, patches = rays.vectors(members), patches[members]
    found = [_patch_edges(rays, vectors[:, patches == k], SAME_RAY * spacing) for k in np.unique(patches)]
    return Edges(*(np.concatenate(parts, axis=-1) for parts in zip(*found, strict=True)))


def _patch_edges(rays: Rays, vectors: Floats, same_ray: float) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    positions = rays.positions(vectors)
    positions -= positions.mean(axis=1, keepdims=True)
    # Points in the middle have their neighbours within the patch.
    order = np.argsort(squares := dot(positions, positions), kind="stable")[: 4 * PATCH_POINTS]
    vectors, positions, squares = vectors[:, order], positions[:, order], squares[order]
    queries = np.arange(min(QUERIES_PER_PATCH, len(order)))
    starts = positions[:, queries]
    squared = squares[queries, None] + squares - 2 * starts.T @ positions
    squared[squared <= same_ray**2] = np.inf
    first = squared.argmin(axis=1)
    tangents = unit(positions[:, first] - starts)
    along = tangents.T @ positions - dot(tangents, starts)[:, None]
    across = np.where(along**2 < MAX_COSINE**2 * squared, squared, np.inf)
    exists = np.isfinite(np.concatenate([squared.min(axis=1), across.min(axis=1)]))
    froms, tos = np.tile(queries, 2)[exists], np.concatenate([first, across.argmin(axis=1)])[exists]
    return vectors[:, froms], vectors[:, tos], np.flatnonzero(exists) < len(queries)
