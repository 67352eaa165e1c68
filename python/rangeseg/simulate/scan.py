"""A simulated range image and the truth behind it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..image import RangeImage
from .grids import pieces
from .solids import Floats, Truth, dot

SMALLEST_REGION = 200  # pixels; a smaller piece of a face is not scored
_SPIKE = 5  # standard deviations; the ideal estimator knows to leave out larger errors


@dataclass(frozen=True, eq=False)
class Scan:
    """What a simulated sensor saw.

    Attributes
    ----------
    name : str
        The sensor and the seed.
    image : RangeImage
        The measurement, for `segment`.
    faces : (H, W) int32
        The number of the face that each ray meets; 0 for none.
    truths : dict of int to Truth
        Each face's parameters. A plane's normal faces the sensor.
    exact : (H, W, 3)
        The points without noise; NaN where `faces` is 0.
    rays, normals : (H, W, 3)
        The unit direction of each ray, and the face's unit normal where they meet, toward the sensor.
    error, sigma : (H, W)
        How far each point is off along its ray (NaN for no return), and the standard deviation of that.
    """

    name: str
    image: RangeImage
    faces: NDArray[np.int32]
    truths: dict[int, Truth]
    exact: Floats
    rays: Floats
    normals: Floats
    error: Floats
    sigma: Floats

    @cached_property
    def regions(self) -> NDArray[np.int32]:
        """(H, W): the true labels. Each connected piece of a face with 200 pixels or more has its own, from 1."""
        piece = pieces(self.faces)
        scored = np.bincount(piece[self.faces > 0], minlength=piece.max() + 1) >= SMALLEST_REGION
        return np.where(np.isfinite(self.error), (scored.cumsum() * scored)[piece], 0).astype(np.int32)

    @cached_property
    def face_of(self) -> dict[int, int]:
        """The face of each region. A face that is partly hidden can show as several."""
        regions, first = np.unique(self.regions, return_index=True)
        return {int(r): int(face) for r, face in zip(regions, self.faces.flat[first], strict=True) if r > 0}

    def truth_under(self, mask: NDArray[np.bool_]) -> Truth | None:
        """The face that most of the masked pixels see, as in scan.truth_under(scene.labels == 3)."""
        return self.truths.get(int(np.bincount(self.faces[mask], minlength=1).argmax()))

    def ideal_radius_error(self, face: int) -> float | None:
        """The error of weighted least squares that is given the true pixels, weights and starting point.

        None unless the face is a sphere or cylinder with 200 good pixels.
        """
        truth, good = self.truths[face], (self.faces == face) & (abs(self.error) < _SPIKE * self.sigma)
        if truth.radius is None or good.sum() < SMALLEST_REGION:
            return None
        outward, tilts = (self.exact[good] - truth.center) / truth.radius, []
        if truth.kind == "cylinder":
            along = (outward @ truth.axis)[:, None]
            outward = outward - along * truth.axis
            tilts = [outward * (along - along.mean())]
        rates = np.column_stack([outward, *tilts, np.ones(len(outward))])
        per_sigma = rates / (self.sigma[good] * dot(self.rays[good], outward))[:, None]
        return float(np.linalg.lstsq(per_sigma, self.error[good] / self.sigma[good], rcond=1e-9)[0][-1])
