"""Lopsided parts made of boxes, as solids to scan and as meshes."""

from itertools import product

import numpy as np
import rangeseg as rs
from rangeseg import simulate

# The center and half sizes of each box, in metres.
PARTS = {
    "bracket": [([0, 0, 0], [0.06, 0.035, 0.01]), ([0.045, 0.01, 0.035], [0.015, 0.025, 0.025])],
    "step": [([0, 0, 0], [0.04, 0.04, 0.02]), ([-0.015, 0.02, 0.03], [0.025, 0.012, 0.01])],
    "stranger": [([0, 0, 0], [0.07, 0.015, 0.015]), ([0.02, 0.03, 0], [0.012, 0.015, 0.008])],
}
_QUADS = np.array([[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]])
_TRIANGLES = np.vstack([_QUADS[:, :3], _QUADS[:, [0, 2, 3]]])


def rigid(shift=(0, 0, 0), axes="z", degrees=0):
    return np.vstack([np.c_[simulate.turn(axes, degrees), shift], [0, 0, 0, 1]])


def carried(pose, points):
    return points @ pose[:3, :3].T + pose[:3, 3]


def moved(world, pose):
    return [solid.moved(pose[:3, 3], pose[:3, :3]) for solid in world]


def solids(name, pose):
    return moved([simulate.box(half).moved(center) for center, half in PARTS[name]], pose)


def mesh(name):
    corners = np.array(list(product((-1, 1), repeat=3)))
    vertices = np.vstack([corners * half + center for center, half in PARTS[name]])
    return rs.from_mesh(vertices, np.vstack([_TRIANGLES, _TRIANGLES + 8]))


def miss(found, true, points):
    """How far apart two poses put some points, at most."""
    return np.linalg.norm(carried(found, points) - carried(true, points), axis=1).max()


def returns(image):
    return image.points[np.isfinite(image.points[..., 0])]
