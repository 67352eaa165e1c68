"""Solids as loose points, each with its outward normals and the number of its face."""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation


class Solid(NamedTuple):
    points: np.ndarray
    normals: np.ndarray
    faces: np.ndarray

    def noisy(self, sigma, rng):
        return self.points + rng.normal(0, sigma, self.points.shape)


def joined(*solids):
    firsts = np.cumsum([0] + [solid.faces.max() + 1 for solid in solids])
    faces = [solid.faces + first for solid, first in zip(solids, firsts, strict=False)]
    return Solid(np.vstack([s.points for s in solids]), np.vstack([s.normals for s in solids]), np.concatenate(faces))


def moved(solid, shift=(0, 0, 0), turn=(0.3, -0.5, 0.4)):
    rotation = Rotation.from_rotvec(turn)
    return Solid(rotation.apply(solid.points) + shift, rotation.apply(solid.normals), solid.faces)


def box(rng, count, sides=(6, 4, 3)):
    half = np.array(sides) / 2
    faces = rng.choice(6, count, p=np.repeat(1 / half, 2) / (2 / half).sum())
    normals = np.eye(3)[faces // 2] * (faces % 2 * 2 - 1)[:, None]
    return Solid(np.where(normals != 0, normals, rng.uniform(-1, 1, (count, 3))) * half, normals, faces)


def turned(rng, count, profile):
    """A solid of revolution about z. Each face is a run of (radius, z) corners, with the solid to their left."""
    runs = [np.asarray(run, float) for run in profile]
    starts, steps = np.vstack([run[:-1] for run in runs]), np.vstack([np.diff(run, axis=0) for run in runs])
    faces = np.concatenate([np.full(len(run) - 1, k) for k, run in enumerate(runs)])
    lengths = np.hypot(*steps.T)
    chosen = rng.choice(len(starts), 20 * count, p=lengths / lengths.sum())
    radius, z = (starts[chosen] + rng.random((20 * count, 1)) * steps[chosen]).T
    kept = np.flatnonzero(rng.random(20 * count) * radius.max() < radius)[:count]
    angle = rng.uniform(0, 2 * np.pi, count)
    out = np.c_[np.cos(angle), np.sin(angle)]
    across, along = (steps / lengths[:, None])[chosen[kept]].T
    points, normals = np.c_[radius[kept, None] * out, z[kept]], np.c_[along[:, None] * out, -across]
    return Solid(points, normals, faces[chosen[kept]])


def arc(center, radius, start, end):
    angles = np.radians(np.linspace(start, end, 2000))
    return center + radius * np.c_[np.cos(angles), np.sin(angles)]


BUSH_KINDS = ["plane", "cylinder", "cone", "plane", "torus", "cylinder", "plane", "cylinder"]


def bush(rng, count):
    """A bored flange with a chamfer, and a fillet up to its neck."""
    profile = [
        [(1, 0), (4, 0)],
        [(4, 0), (4, 1)],
        [(4, 1), (3.4, 1.6)],
        [(3.4, 1.6), (2.6, 1.6)],
        arc((2.6, 2.4), 0.8, 270, 180),
        [(1.8, 2.4), (1.8, 5)],
        [(1.8, 5), (1, 5)],
        [(1, 5), (1, 0)],
    ]
    return turned(rng, count, profile)


def ball(rng, count, radius=2):
    return turned(rng, count, [arc((0, 0), radius, -90, 90)])


def kinds(scene):
    return dict(Counter(surface.kind for surface in scene.surfaces))


def owners(scene, faces, share=0.85):
    """The surface that holds most of each true face, which must be `share` of it."""
    found = []
    for face in range(faces.max() + 1):
        shares = np.bincount(scene.labels[: len(faces)][faces == face], minlength=2) / np.sum(faces == face)
        label = 1 + shares[1:].argmax()
        assert shares[label] > share, f"face {face}: the best label holds {shares[label]:.0%}, and {shares[0]:.0%} none"
        found.append(scene.surfaces[label - 1])
    return found
