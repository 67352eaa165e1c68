"""An exact ray caster."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .solids import Face, Floats, Solid, Truth


@dataclass(frozen=True, eq=False)
class Hits:
    """For each ray: the distance (infinite for a miss), the face's number (0 for a miss) and its unit normal."""

    distance: Floats
    face: NDArray[np.int32]
    normal: Floats
    truths: dict[int, Truth]


def cast(world: Sequence[Solid], origins: Floats, rays: Floats) -> Hits:
    """The nearest hit of each of (N, 3) unit rays. Faces are numbered from 1, in the world's order."""
    hits = Hits(np.full(len(rays), np.inf), np.zeros(len(rays), np.int32), np.zeros_like(rays), {})
    for solid in world:
        toward = solid.position - origins
        near = np.flatnonzero(dot(toward, toward) - dot(toward, rays) ** 2 <= 1.01 * solid.reach**2)
        starts, ways = -toward[near] @ solid.rotation, rays[near] @ solid.rotation
        for face in solid.faces:
            number = len(hits.truths) + 1
            hits.truths[number] = face.truth.moved(solid.rotation, solid.position)
            for root in _roots(face, starts, ways):
                closer = np.flatnonzero((root > 0) & (root < hits.distance[near]))
                points = starts[closer] + root[closer, None] * ways[closer]
                if face.clip is not None:
                    kept = face.clip(points)
                    closer, points = closer[kept], points[kept]
                hits.distance[near[closer]], hits.face[near[closer]] = root[closer], number
                gradient = (points @ face.a + face.b) @ solid.rotation.T
                hits.normal[near[closer]] = gradient / np.sqrt(dot(gradient, gradient))[:, None]
    return hits


def dot(a: Floats, b: Floats) -> Floats:
    """Along the last axis."""
    return np.asarray(np.einsum("...i,...i", a, b))


def _roots(face: Face, starts: Floats, ways: Floats) -> tuple[Floats, Floats]:
    """Of a t² + 2 b t + c, in the form that loses no digits and still holds for a plane, where a = 0."""
    bent = ways @ face.a
    a, b, c = dot(bent, ways), dot(bent, starts) + ways @ face.b, dot(starts @ face.a + 2 * face.b, starts) + face.c
    with np.errstate(all="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - a * c), b))
        return c / q, q / a
