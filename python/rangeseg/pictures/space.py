"""A scene of a cloud or a mesh, stood upright to be seen from any side."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arrays import returns_among
from ..mesh import Mesh
from ..surfaces import Floats, Plane
from . import colours
from .segmented import Segmented
from .view import NOTHING, View, key_of, light_of, lit, residual_limits, steps_of, tones_of

YAW, PITCH = math.radians(35), math.radians(30)
"""The first view: so far round from the front, and so far above the ground."""
_LEVEL = math.cos(math.radians(10))  # a plane counts as level up to this tilt
_MAIN_PLANES = 6  # the largest, which decide the way up; a room has six
_STRAYS = 0.5  # the percentage of points that may lie outside the picture at each side
_MARGIN = 1.08  # the picture's size over the scene's
_SHAPE = (540, 720)  # of a picture, in pixels
_MOST_DRAWN = 2_000_000  # points: five to a pixel


class Space:
    """Up to `most` of a scene's points or triangles, with z upward, within about 1 of the origin.

    Attributes
    ----------
    places : (N, 3) or (T, 3, 3)
        Points, or the corners of triangles. A mesh of more than `most` triangles is shown as points on it.
    normals : (N, 3) or (T, 3)
        Zero where there is none.
    labels, tones, steps : (N,) or (T,)
        Of each: its label, and its colour among `colours.tones` and on the scale of residuals from `limits`.
    spacing : float
        The distance between points.
    """

    def __init__(self, scene: Segmented, most: int) -> None:
        places, chosen, normals = (_triangles if isinstance(scene.source, Mesh) else _points)(scene, most)
        if len(chosen) == 0:
            raise ValueError("It has no points or triangles, so there is nothing to show.")
        self.labels, reasons = scene.labels[chosen], scene.reasons[chosen]
        self.tones, self.key = tones_of(self.labels, reasons), key_of(reasons)
        self.limits = residual_limits(residuals := scene.residuals[chosen])
        self.steps = steps_of(residuals, self.limits)
        turn = _upright(scene)
        places = (places - places.reshape(-1, 3)[0]) @ turn.T
        low, high = _bounds(places)
        self.places = (places - (low + high) / 2) / (math.dist(low, high) / 2 or 1)
        self.normals = normals @ turn.T
        self.spacing = _spacing(self.places) if places.ndim == 2 else 0.0


class SpaceViews:
    """Four pictures: of the surfaces from both sides and cut open, and of the residuals. `labels` are the first's."""

    step = 1
    ratio = _SHAPE[0] / _SHAPE[1]

    def __init__(self, scene: Segmented) -> None:
        space = Space(scene, _MOST_DRAWN)
        front, light = _drawing(space, YAW, PITCH)
        self.labels = np.append(space.labels, np.int32(0))[front]
        tones = np.vstack([colours.tones(len(scene.surfaces)), colours.PAPER]).astype(np.uint8)
        own = np.append(space.tones, np.int32(len(tones) - 1))

        def surfaces(title: str, shown: NDArray[np.int32], light: NDArray[Any]) -> View:
            return lit(title, own[shown], tones, light)

        scale = np.vstack([colours.ramp(colours.SIGNED), colours.UNLABELLED, colours.PAPER]).astype(np.uint8)
        self.faces = replace(surfaces("Surfaces", front, light), key=space.key)
        self.behind = surfaces("From behind and below", *_drawing(space, YAW + math.pi, -PITCH))
        self.cut = surfaces("Cut open", *_drawing(space, YAW, 2 * PITCH, is_cut=True))
        steps = np.append(space.steps, np.uint8(NOTHING))[front]
        self.residuals = lit("Residuals", steps, scale, np.sqrt(light), limits=space.limits)

    def all(self) -> tuple[View, ...]:
        return self.faces, self.behind, self.cut, self.residuals


def _points(scene: Segmented, most: int) -> tuple[Floats, NDArray[np.intp], Floats]:
    chosen = np.flatnonzero(returns_among(scene.source.values, scene.source.origin))
    if len(chosen) > most:
        chosen = chosen[_evenly(len(chosen), most).astype(np.intp)]
    points = scene.source.values[chosen].astype(float)
    return points, chosen, _core.normals(points, scene.labels[chosen], [surface.core for surface in scene.surfaces])


def _triangles(scene: Segmented, most: int) -> tuple[Floats, NDArray[np.intp], Floats]:
    corners = scene.source.vertices[scene.source.triangles]
    crosses = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas = np.linalg.norm(crosses, axis=1)
    normals = crosses / np.where(areas > 0, areas, 1)[:, None]
    if len(corners) <= most:
        return corners, np.arange(len(corners)), normals
    chosen = np.searchsorted(areas.cumsum(), _evenly(areas.sum(), most)).clip(max=len(areas) - 1)
    shares = np.random.default_rng(0).dirichlet((1, 1, 1), most)
    return np.einsum("kc,kci->ki", shares, corners[chosen]), chosen, normals[chosen]


def _evenly(total: float, count: int) -> Floats:
    """One place in each of `count` equal parts. A fixed step would show as stripes."""
    return (np.arange(count) + np.random.default_rng(0).random(count)) * (total / count)


def _upright(scene: Segmented) -> Floats:
    """Rows: right, back and up. Up is z if a main plane is level, and else the largest plane's normal."""
    normals = [surface.normal for surface in scene.surfaces if isinstance(surface, Plane)][:_MAIN_PLANES]
    up = np.array([0, 0, 1.0]) if not normals or any(abs(n[2]) > _LEVEL for n in normals) else normals[0]
    back = -next(way for way in (*normals, *np.eye(3)[[1, 2]] * [[-1], [1]]) if abs(way @ up) < 0.8)
    right = np.cross(back, up) / np.linalg.norm(np.cross(back, up))
    return np.array([right, np.cross(up, right), up])


def _bounds(places: Floats) -> tuple[Floats, Floats]:
    """The corners of the box round triangles, or round all but the strays among points."""
    if places.ndim == 3:
        return places.min(axis=(0, 1)), places.max(axis=(0, 1))
    low, high = np.percentile(places[:: len(places) // 20_000 | 1], [_STRAYS, 100 - _STRAYS], axis=0)
    return low, high


def _spacing(points: Floats) -> float:
    """From how many points share a small cube with a typical one."""
    side = 8 / math.sqrt(len(points))
    cubes = np.floor(points.clip(-8, 8) / side).astype(np.int64) @ [1, 1 << 20, 1 << 40]
    return side / math.sqrt(np.median(np.unique(cubes, return_counts=True)[1]))


def _drawing(space: Space, yaw: float, pitch: float, is_cut: bool = False) -> tuple[NDArray[np.int32], NDArray[Any]]:
    """Which point or triangle shows at each pixel, or -1; and how bright it is."""
    right = np.array([math.cos(yaw), math.sin(yaw), 0])
    ahead = np.array([-math.sin(yaw) * math.cos(pitch), math.cos(yaw) * math.cos(pitch), -math.sin(pitch)])
    places = space.places @ np.array([right, np.cross(ahead, right), ahead]).T
    low, high = _bounds(places)
    size = np.array(_SHAPE[::-1])
    zoom = 1 / (_MARGIN * ((high - low)[:2] / size).max() or 1)
    places = (places - (low + high) / 2) * zoom + [*size / 2, 0]
    nearest = 0 if is_cut else -math.inf
    if places.ndim == 3:
        corners = np.arange(3 * len(places), dtype=np.int32).reshape(-1, 3)
        shown, distances = _core.draw_triangles(_core.Mesh(places.reshape(-1, 3), corners), *_SHAPE, nearest)
    else:
        # Squares of twice the spacing leave few gaps between scattered points.
        shown, distances = _core.draw_points(places, min(math.ceil(2 * space.spacing * zoom), 12), *_SHAPE, nearest)
    # The light is above and left of the camera, so that faces seen at one angle still differ.
    lamp = ahead + 0.3 * right + 0.4 * np.array([0, 0, -math.copysign(1, pitch)])
    cosines = np.where(space.normals.any(axis=1), abs(space.normals @ lamp) / np.linalg.norm(lamp), 0.8)
    light = light_of(np.append(cosines, 1)[shown], np.append(space.labels, np.int32(0))[shown])
    # What lies just behind an edge is in its shadow. That alone gives a shape to points with no surface.
    with np.errstate(invalid="ignore"):
        behind = np.fmax(distances - np.roll(distances, 2, axis=0), distances - np.roll(distances, 2, axis=1))
        shadow = np.where(shown < 0, 0, np.nan_to_num(behind / (0.05 * size[0]) - 0.1).clip(0, 0.5))
    return shown, light * (1 - shadow)
