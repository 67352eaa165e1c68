"""An exact ray caster."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from .solids import Floats, Solid, Truth, dot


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
            for root in face.roots(starts, ways):
                closer = np.flatnonzero((root > 0) & (root < hits.distance[near]))
                points = starts[closer] + root[closer, None] * ways[closer]
                if face.clip is not None:
                    kept = face.clip(points)
                    closer, points = closer[kept], points[kept]
                hits.distance[near[closer]], hits.face[near[closer]] = root[closer], number
                gradient = face.gradient(points) @ solid.rotation.T
                hits.normal[near[closer]] = gradient / np.sqrt(dot(gradient, gradient))[:, None]
    return hits
