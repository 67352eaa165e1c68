"""What the default method keeps of one view of a model."""

from dataclasses import astuple, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .match import TooSmallError
from .rays import Floats
from .scales import Ladder, Singles, histograms, roughness_of
from .signatures import Signatures

_SPLITS = 6  # halvings of a view; library files store the tiles that result
TILES = 2**_SPLITS


@dataclass(frozen=True, eq=False)
class View:
    """Samples of curvature at each rung, grouped into tiles that can be hidden one by one."""

    gauge: Floats
    """The fields of its Ladder."""
    rung: NDArray[np.int16]
    """Of each sample, rising."""
    tile: NDArray[np.uint8]
    samples: Singles
    """(3, N): k1 and k2 times the radius, and the share of the view's area."""
    centers: Singles
    """(TILES, 3), in units of the view's size."""
    signatures: Floats
    """See Signatures.as_model. Empty unless the view is a quadric."""
    rough_gauge: Floats
    rough_signatures: Floats
    """The same two, if the view's roughness is taken for noise. Empty unless that changes them."""

    @staticmethod
    def of(sampler: _core.CurvatureSampler, unit: float) -> "View":
        ladder = Ladder.of(sampler, unit)
        sampled = [sampler.sample(ladder.radius(rung)) for rung in ladder.rungs]
        counts = [len(points) for points, *_ in sampled]
        if not any(counts):
            raise TooSmallError
        points, k1, k2, share = (np.concatenate(part) for part in zip(*sampled, strict=True))
        tile = _tiles(points)
        members = np.maximum(np.bincount(tile, minlength=TILES), 1)
        centers = np.column_stack([np.bincount(tile, axis, TILES) / members for axis in points.T]) / ladder.size
        signatures = _signatures(sampler)
        roughness = None if len(signatures) else roughness_of(sampler)
        return View(
            np.array(astuple(ladder)),
            np.repeat(ladder.rungs, counts).astype(np.int16),
            tile,
            np.array([k1, k2, share]),
            centers.astype(np.float32),
            signatures,
            np.array(astuple(Ladder.of(sampler, unit, roughness)) if roughness else ()),
            _signatures(sampler, roughness) if roughness else signatures[:0],
        )

    def roughened(self) -> "View":
        """With its roughness taken for noise."""
        return replace(self, gauge=self.rough_gauge, signatures=self.rough_signatures) if self.is_rough else self

    @property
    def is_rough(self) -> bool:
        return len(self.rough_gauge) > 0

    @property
    def ladder(self) -> Ladder:
        return Ladder(*self.gauge.tolist())

    @property
    def area(self) -> float:
        """With the library's pitch as the unit of length."""
        return (self.ladder.size / self.ladder.unit) ** 2

    def histograms(self, rung: int) -> Singles:
        """One for each tile, as shares of the view's area."""
        part = slice(*np.searchsorted(self.rung, np.array([rung, rung + 1], np.int16)))
        k1, k2, share = self.samples[:, part]
        return histograms(k1, k2, share, self.tile[part], TILES)


def _signatures(sampler: _core.CurvatureSampler, roughness: float | None = None) -> Floats:
    quadric = Signatures.of(sampler, roughness)
    return quadric.as_model() if quadric else np.empty((0, 13))


def _tiles(points: Singles) -> NDArray[np.uint8]:
    """Halves the points again and again, along their widest axis."""
    parts = [np.arange(len(points))]
    axes = np.ascontiguousarray(points.T)
    for _ in range(_SPLITS):
        parts = [half for part in parts for half in _halves(axes, part)]
    tile = np.empty(len(points), np.uint8)
    for k, part in enumerate(parts):
        tile[part] = k
    return tile


def _halves(axes: Singles, part: NDArray[np.intp]) -> list[NDArray[np.intp]]:
    if len(part) > 1:
        coordinates = axes.take(part, axis=1)
        part = part[np.argpartition(coordinates[np.ptp(coordinates, axis=1).argmax()], len(part) // 2)]
    return [part[: len(part) // 2], part[len(part) // 2 :]]
