"""The classifier of "Model based recognition of 3-D surfaces using curvature parameterization", Section 4."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..curvature import curvature
from ..image import RangeImage
from .match import TooSmallError
from .preprocessing import STEPS, Gaussian, Step
from .rays import Floats

_LEAST_SUM = 1e-300  # of Eq. 35, whose logarithm overflows in the paper's Table 3
_LEAST_LIMIT = 1e-6  # per pixel: the span of the bins for a library of planes


@dataclass(frozen=True, eq=False)
class Pixels:
    """What the published method keeps of one view."""

    samples: NDArray[np.float32]
    """(3, N): k1, k2 and area, with the library's pitch as the unit of length."""

    @property
    def area(self) -> float:
        """In that unit."""
        return float(self.samples[2].sum())


@dataclass(frozen=True)
class Published:
    """The published way to recognise: one histogram a view, and the least accretion and occlusion error.

    It never answers "unknown", it holds occlusion against a model, and its probabilities are overconfident.

    Parameters
    ----------
    preprocessing : sequence of Gaussian, Median, Annealing or FittedQuadric
        Applied in turn, to models and probes alike.
    bins : int
        The bins along the mean curvature; odd.
    period : float, optional
        The length in pixels of the surfaces' shortest wave, which limits the bins (Eq. 28).
    weighting : {"printed", "weighted"}
        Whether an accreted bin costs its excess area plus its unlikeliness, as Eq. 44 is printed, or their product.
    """

    preprocessing: Sequence[Step] = (Gaussian(),)
    bins: int = 127
    period: float | None = None
    weighting: Literal["printed", "weighted"] = "printed"

    def __post_init__(self) -> None:
        if not isinstance(self.preprocessing, Sequence) or not all(isinstance(s, STEPS) for s in self.preprocessing):
            raise ValueError(f"preprocessing needs a list such as [Median(), Gaussian()], got {self.preprocessing!r}.")
        object.__setattr__(self, "preprocessing", tuple(self.preprocessing))
        if self.weighting not in ("printed", "weighted"):
            raise ValueError(f"weighting needs 'printed' or 'weighted', got {self.weighting!r}.")
        _core.CurvatureHistogram(1, self.bins, period=self.period)

    def describe(self, image: RangeImage, sampler: _core.CurvatureSampler, unit: float) -> Pixels:
        """What a library keeps of one view."""
        for step in self.preprocessing:
            image = step(image)
        maps = curvature(image, scale=min(sampler.pitch) / 2)  # differences of adjacent pixels
        known = np.isfinite(maps.k1)
        if not known.any():
            raise TooSmallError(
                "The surface is too small to judge: the preprocessing leaves no pixel with all its neighbours. "
                "Smooth it less, or check the mask."
            )
        return Pixels(np.array([maps.k1[known] * unit, maps.k2[known] * unit, maps.area[known] / unit**2], np.float32))

    def errors(
        self, image: RangeImage, sampler: _core.CurvatureSampler, unit: float, models: Mapping[str, Sequence[Pixels]]
    ) -> dict[str, float]:
        """The total error of each model's best view (Eq. 43)."""
        limit = max(float(np.abs(view.samples[:2]).max()) for views in models.values() for view in views)

        def histogram(view: Pixels) -> Floats:
            bins = _core.CurvatureHistogram(max(limit, _LEAST_LIMIT), self.bins, period=self.period)
            bins.add(*view.samples)
            areas: Floats = bins.areas[0]
            return areas

        seen = histogram(self.describe(image, sampler, unit))
        return {name: min(self._error(seen, histogram(view)) for view in views) for name, views in models.items()}

    def _error(self, seen: Floats, model: Floats) -> float:
        occlusion = np.maximum(model - seen, 0).sum()
        accreted = seen > model
        excess = (seen - model)[accreted]
        rows, columns = (np.exp(-(np.subtract.outer(np.arange(n), np.arange(n)) ** 2) / 2) for n in model.shape)
        donors = np.maximum((rows @ model @ columns)[accreted], _LEAST_SUM)
        unlikeliness = np.log(math.sqrt(2 * math.pi) * np.count_nonzero(model) * model.sum()) - np.log(donors)
        accretion = excess + unlikeliness if self.weighting == "printed" else excess * unlikeliness
        return float(occlusion + accretion.sum())
