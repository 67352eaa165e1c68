"""What a library keeps of a model for alignment: each view's points, or a mesh.

The fields are what a file stores. The engine's samples and tables are made from them when they are first needed.
"""

import math
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..image import RangeImage
from ..layouts import PointLayout
from ..mesh import Mesh
from ..registration import scan_of
from ..segmentation import segment
from .rays import Floats, surroundings
from .scales import Singles

_MOST_PIXELS = 160_000  # of a view and its surroundings: several for each of the engine's finest samples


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

    @staticmethod
    def of(image: RangeImage, mask: NDArray[np.bool_] | None) -> "ViewShape":
        image, mask = surroundings(image, mask)
        step = math.ceil(math.sqrt(mask.size / _MOST_PIXELS))
        points, mask = image[::step, ::step].points, mask[::step, ::step].copy()
        anchor = np.nanmedian(points[mask], axis=0)
        viewpoint = (*image.direction, 0) if image.origin is None else (*image.origin, 1)  # type: ignore[misc]
        return ViewShape(anchor, (points - anchor).astype(np.float32), mask, np.array(viewpoint, float))

    def _make(self, threads: int | None) -> _core.KnownShape:
        x, y, z, is_place = self.viewpoint.tolist()
        layout = PointLayout((x, y, z), None) if is_place else PointLayout((0, 0, 0), (x, y, z))
        scene = segment(RangeImage(self.anchor + self.points, layout), threads=threads)
        return _core.KnownShape(scan_of(scene, threads or 0, self.mask), threads or 0)


@dataclass(frozen=True, eq=False)
class MeshShape(_Shape):
    vertices: Floats
    triangles: NDArray[np.int32]

    def _make(self, threads: int | None) -> _core.KnownShape:
        return _core.KnownShape(Mesh(self.vertices, self.triangles).core, threads or 0)


Shape = ViewShape | MeshShape
