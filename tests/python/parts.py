"""A turned part and a drilled plate with known sizes, as CAD meshes, scanned meshes and clouds."""

from itertools import pairwise

import numpy as np
from scipy.spatial import Delaunay
from scipy.spatial.transform import Rotation


def arc(center, radius, degrees, steps):
    angles = np.radians(np.linspace(*degrees, steps + 1))
    return center + radius * np.c_[np.cos(angles), np.sin(angles)]


def hub(steps=6, pitch=np.inf):
    """The profile of each face as (distance from the axis, height), with the outside to its right."""
    corners = [(4, 0), (18, 0), (20, 2), (20, 6), (13, 6)], [(10, 9), (10, 20), (4, 20), (4, 0)]
    lines = [
        [np.linspace(a, b, 2 + int(np.hypot(*np.subtract(a, b)) / pitch)) for a, b in pairwise(run)] for run in corners
    ]
    return [*lines[0], arc((13, 9), 3, (270, 180), steps), *lines[1]]


HUB_KINDS = ["plane", "cone", "cylinder", "plane", "torus", "cylinder", "plane", "cylinder"]
HUB_AREAS = np.pi * np.array([308, 76 * 2**0.5, 160, 231, 39 * np.pi - 18, 220, 84, 160])


def turned(profiles, sides=48, turn=360):
    """Unwelded (T, 3, 3) triangles round the z axis, and the profile that each comes from."""
    angles = np.radians(np.linspace(0, turn, sides + 1))
    corners, faces = [], []
    for face, profile in enumerate(profiles):
        rho, z = np.asarray(profile, float).T[..., None]
        grid = np.stack(np.broadcast_arrays(rho * np.cos(angles), rho * np.sin(angles), z), axis=-1)
        a, b, c, d = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
        corners.append(np.stack([a, b, c, a, c, d], axis=2).reshape(-1, 3, 3))
        faces += [face] * len(corners[-1])
    return np.concatenate(corners), np.array(faces)


def prism(outline, holes=(), height=5.0):
    """A convex outline, anticlockwise, less convex holes. Its faces are top, bottom and then the walls."""
    loops = [np.array(outline, float), *(np.array(hole, float)[::-1] for hole in holes)]
    flat, ring = np.concatenate(loops), np.repeat(np.arange(len(loops)), [len(loop) for loop in loops])
    cap = Delaunay(flat).simplices
    cap = flat[cap[(np.ptp(ring[cap], axis=1) > 0) | (ring[cap[:, 0]] == 0)]]
    parts = [np.insert(cap, 2, height, axis=2), np.insert(cap[:, ::-1], 2, 0, axis=2)]
    for loop in loops:
        a, b, c, d = (np.insert(np.roll(loop, -k, 0), 2, z, 1) for k, z in ((0, 0), (1, 0), (1, height), (0, height)))
        parts.append(np.stack([a, b, c, a, c, d], axis=1).reshape(-1, 3, 3))
    return np.concatenate(parts), np.repeat(np.arange(len(parts)), [len(part) for part in parts])


def circle(center, radius, sides=32):
    return arc(center, radius, (0, 360), sides)[:-1]


def placed(corners, seed):
    """Turned and moved at random, and that pose."""
    pose = np.eye(4)
    pose[:3, :3], pose[:3, 3] = (
        Rotation.random(random_state=seed).as_matrix(),
        np.random.default_rng(seed).normal(0, 20, 3),
    )
    return corners @ pose[:3, :3].T + pose[:3, 3], pose


def soup(corners):
    """The arguments of `from_mesh`."""
    return corners.reshape(-1, 3), np.arange(corners.size // 3).reshape(-1, 3)


def scanned_hub(noise, seed=0):
    """Welded vertices with noise, their triangles, and each triangle's face."""
    corners, faces = turned(hub(10, 0.5), 160)
    vertices, triangles = np.unique(corners.reshape(-1, 3).round(9) + 0.0, axis=0, return_inverse=True)
    return vertices + np.random.default_rng(seed).normal(0, noise, vertices.shape), triangles.reshape(-1, 3), faces


def sampled(corners, faces, count, noise, seed=0):
    """Noisy points all over some triangles, and each one's face."""
    rng = np.random.default_rng(seed)
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    chosen = rng.choice(len(corners), count, p=areas / areas.sum())
    points = np.einsum("kc,kci->ki", rng.dirichlet((1, 1, 1), count), corners[chosen])
    return points + rng.normal(0, noise, points.shape), faces[chosen]


def owners(scene, faces):
    """The surface that holds most of each true face."""
    most = (np.bincount(scene.labels[faces == face], minlength=2)[1:].argmax() for face in range(faces.max() + 1))
    return [scene.surfaces[index] for index in most]
