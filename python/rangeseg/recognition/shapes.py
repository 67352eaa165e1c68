"""What a library keeps of a model for alignment: each view's points, or a mesh.

The fields are what a file stores. The engine's samples and tables are made from them when they are first needed.
"""

import math
from dataclasses import dataclass, field, fields, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..arrays import thread_count
from ..image import RangeImage
from ..layouts import PointLayout
from ..mesh import Mesh
from ..noise import NoiseModel
from ..registration import scan_of
from ..segmentation import segment
from .match import TooSmallError
from .rays import Floats, surroundings
from .scales import Singles

_MOST_PIXELS = 160_000  # of a view and its surroundings: several for each of the engine's finest samples
_NOISE = ("range", "sigma", "exponent", "correlation", "warp", "drift", "row_offset", "column_offset")
_NOISE_MARGIN = 320  # pixels round an object. A close crop hides the errors that neighbours share.


@dataclass(frozen=True, eq=False)
class _Shape:
    _made: list[_core.KnownShape] = field(default_factory=list, init=False, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, each.name) for each in fields(self) if each.init)

    def core(self, threads: int | None) -> _core.KnownShape:
        if not self._made:
            self._made.append(self._make(threads))
        return self._made[0]

    def _make(self, threads: int | None) -> _core.KnownShape:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class ViewShape(_Shape):
    """The pixels of an object, and those round it, which show where it ends."""

    anchor: Floats
    points: Singles
    """(H, W, 3), taken from the anchor."""
    mask: NDArray[np.bool_]
    viewpoint: Floats
    """The sensor's position and 1, or the way that parallel rays run and 0."""
    noise: Floats
    """The fields of the NoiseModel that are named in _NOISE."""

    @staticmethod
    def of(image: RangeImage, mask: NDArray[np.bool_] | None, noise: NoiseModel) -> "ViewShape":
        image, mask = surroundings(image, mask)
        step = math.ceil(math.sqrt(mask.size / _MOST_PIXELS))
        noise = replace(noise, correlation=max(1, noise.correlation / step**2))
        points, mask = image[::step, ::step].points, mask[::step, ::step].copy()
        if np.isnan(points[mask]).all():
            raise TooSmallError
        anchor = np.nanmedian(points[mask], axis=0)
        viewpoint = (*image.direction, 0) if image.origin is None else (*image.origin, 1)  # type: ignore[misc]
        figures = np.array([getattr(noise, name) for name in _NOISE])
        return ViewShape(anchor, (points - anchor).astype(np.float32), mask, np.array(viewpoint, float), figures)

    def _make(self, threads: int | None) -> _core.KnownShape:
        x, y, z, is_place = self.viewpoint.tolist()
        layout = PointLayout((x, y, z), None) if is_place else PointLayout((0, 0, 0), (x, y, z))
        scene = segment(RangeImage(self.anchor + self.points, layout), threads=threads)
        scene.noise = replace(scene.noise, **dict(zip(_NOISE, self.noise.tolist(), strict=True)))
        try:
            return _core.KnownShape(scan_of(scene, thread_count(threads), self.mask), thread_count(threads))
        except ValueError:
            raise TooSmallError from None


@dataclass(frozen=True, eq=False)
class MeshShape(_Shape):
    """A mesh as it was given."""

    vertices: Floats
    triangles: NDArray[np.int32]

    @property
    def area(self) -> float:
        a, b, c = self.vertices[self.triangles].swapaxes(0, 1)
        return float(np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2)

    def _make(self, threads: int | None) -> _core.KnownShape:
        return _core.KnownShape(Mesh(self.vertices, self.triangles).core, thread_count(threads))


Shape = ViewShape | MeshShape


def noise_round(image: RangeImage, mask: NDArray[np.bool_] | None, threads: int | None) -> NoiseModel:
    """The sensor's noise, measured on an object and its wider surroundings."""
    noise: NoiseModel = segment(surroundings(image, mask, _NOISE_MARGIN)[0], threads=threads).noise
    return noise
