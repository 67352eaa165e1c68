"""Scenes of known geometry, and what to ask of their segmentation."""

import numpy as np
import rangeseg as rs
from rangeseg import simulate
from rangeseg.simulate.casting import cast

VGA, SMALL = (480, 640), (240, 320)
NOISE = 0.002
WALL_NORMAL = np.array([0.3, 0, -1]) / np.hypot(0.3, 1)
WALL = [simulate.wall(WALL_NORMAL, 2 * WALL_NORMAL[2])]  # z = 2 + 0.3 x
BALL = [*WALL, simulate.ball(0.2).moved([0, 0, 1.5])]
UPRIGHT = simulate.turn("x", 90)
PIPE_BEHIND_POST = [
    *WALL,
    simulate.pipe(0.15).moved([0, 0, 1.5], simulate.turn("y", 90)),
    simulate.box([0.06, 2, 0.01]).moved([0, 0, 1]),
]


def camera(shape):
    focal = 525 * shape[1] / 640
    return rs.Camera(focal, focal, (shape[1] - 1) / 2, (shape[0] - 1) / 2)


def rays(shape):
    """(x, y, 1) for each pixel."""
    lens, (v, u) = camera(shape), np.indices(shape)
    return np.dstack([(u - lens.cx) / lens.fx, (v - lens.cy) / lens.fy, np.ones(shape)])


def gaussian(shape, deviation=NOISE, seed=0):
    return deviation * np.random.default_rng(seed).standard_normal(shape)


def exact_depth(world, shape=SMALL):
    unit = rays(shape).reshape(-1, 3)
    unit /= np.linalg.norm(unit, axis=1, keepdims=True)
    return (cast(world, np.zeros_like(unit), unit).distance * unit[:, 2]).reshape(shape)


def depth(world, shape=SMALL, noise=NOISE):
    return exact_depth(world, shape) + gaussian(shape, noise)


def points(z):
    return rays(z.shape) * z[..., None]


def image(z, scale=None):
    return rs.from_depth(z, camera(z.shape), scale)


def segmented(z, **settings):
    return rs.segment(image(z), **settings)


def heights(z, pitch=(1, 1), **settings):
    return rs.segment(rs.from_height_map(z, pitch), **settings)


def squares(shape=SMALL):
    """Two squares at z = 1.5 before z = 2. At VGA they are 150 pixels wide and 60 apart."""
    v, u = np.indices(shape) * 640 / shape[1]
    inside = (v >= 165) & (v < 315) & (abs(u - 319.9) > 30) & (abs(u - 319.9) < 180)
    return np.where(inside, 1.5, 2.0) + gaussian(shape)


def kinds(scene):
    return [surface.kind for surface in scene.surfaces]


def content(scene):
    assert scene.surfaces
    return scene.labels.tobytes(), [surface.to_dict() for surface in scene.surfaces]


def under(scene, pixels):
    """The surface that has most of these pixels."""
    label = np.bincount(np.ravel(scene.labels[pixels])).argmax()
    assert label, "most of the pixels are unlabelled"
    return scene.surfaces[label - 1]


def agreement(labels, others):
    """The share of pixels that two labellings put together, however each is numbered."""
    table = np.zeros((labels.max() + 1, others.max() + 1))
    np.add.at(table, (labels, others), 1)
    shared = min(table[1:, 1:].max(axis, initial=0).sum() for axis in (0, 1))
    return (table[0, 0] + shared) / labels.size


def degrees_between(a, b):
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b)), np.dot(a, b)))


def assert_is_the_wall(scene, degrees=0.05):
    assert kinds(scene) == ["plane"]
    assert degrees_between(scene.surfaces[0].normal, WALL_NORMAL) < degrees


def assert_is_the_ball(scene, tolerance=NOISE / 2):
    assert kinds(scene) == ["plane", "sphere"]
    sphere = scene.surfaces[1]
    np.testing.assert_allclose([*sphere.center, sphere.radius], [0, 0, 1.5, 0.2], rtol=0, atol=tolerance)
