"""The default method: explain a probe's curvature histograms as a mixture of connected parts of a model."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from .. import _core
from ..arrays import is_number
from ..image import RangeImage
from .divergence import UNEXPLAINED, blobs_of, divergence_of
from .match import TooSmallError
from .scales import Ladder, Singles, blurred, histograms, roughness_of
from .signatures import Signatures
from .views import TILES, View

_LEAST_SIDE = 4.0  # radii in the side of a probe, for its histogram to hold several independent balls
# The log-odds of a model against "unknown" are _SHARPNESS * balls ** _GROWTH for each unit of divergence, and those
# between two models _CONTRAST times that. All three minimise the log loss of trials on real and simulated scans.
# Independent balls would give a power of 1, but a change of view errs alike all over a surface.
_SHARPNESS = 20.0
_GROWTH = 0.2
_CONTRAST = 1.6
# A small probe matches some part of any large model. Below this share of a view, the odds fall as this power of it.
_FRAGMENT = 0.1
_FRAGMENT_POWER = 2.0
_SECOND_TRY = math.log(4)  # the prior odds against roughness being noise: an unknown object also gets two tries
_EMPTY_BIN = 1e-6  # of the probe's area; leaving such bins out saves time
_MOST_DISTANCE = 13.0  # squared Mahalanobis: chi-square's 99.5% point for six numbers, less position and turn


@dataclass(frozen=True)
class Mixture:
    """The default way to recognise. It allows for occlusion, noise and resolution, and can answer "unknown".

    Parameters
    ----------
    tolerance : float
        The divergence between a probe's histograms and a model's at which "unknown" becomes as likely as that model.
        The misfit that alignment allows is in proportion.
        Lower it to turn more strangers away, raise it to name more probes. It does not apply between two quadrics,
        where the covariance of the fit decides.
    """

    tolerance: float = 0.125

    def __post_init__(self) -> None:
        if not (is_number(self.tolerance) and 0 < self.tolerance < math.inf):
            raise ValueError(f"tolerance needs a positive number, such as 0.125, got {self.tolerance!r}.")

    def describe(self, image: RangeImage, sampler: _core.CurvatureSampler, unit: float) -> View:
        """What a library keeps of one view."""
        return View.of(sampler, unit)

    def errors(
        self, sampler: _core.CurvatureSampler, unit: float, models: Mapping[str, Sequence[View]]
    ) -> tuple[dict[str, float], set[str]]:
        """Minus the log-odds of each model against "unknown", and the models that a quadric's fit has settled."""
        errors, settled = _Probe(sampler, unit).errors(models, self.tolerance)
        if min(errors.values()) < 0:
            return errors, settled
        # Noise that neighbours share looks like texture. It is taken for noise only if no model has that texture.
        roughness = roughness_of(sampler)
        if rough := {
            name: [view.roughened() for view in views]
            for name, views in models.items()
            if roughness or any(view.is_rough for view in views)
        }:
            with suppress(TooSmallError):
                again, settled_again = _Probe(sampler, unit, roughness).errors(rough, self.tolerance)
                if min(again.values()) + _SECOND_TRY < min(errors.values()):
                    errors |= {name: error + _SECOND_TRY for name, error in again.items()}
                    settled |= settled_again
        return errors, settled


class _Probe:
    """A probe's histograms, each made when a model first needs it."""

    def __init__(self, sampler: _core.CurvatureSampler, unit: float, roughness: float | None = None) -> None:
        self.ladder = ladder = Ladder.of(sampler, unit, roughness)
        self.histogram = cache(lambda rung: histograms(*sampler.sample(ladder.radius(rung))[1:], None, 1))
        self.quadric = partial(Signatures.of, sampler, roughness)

    def errors(self, models: Mapping[str, Sequence[View]], tolerance: float) -> tuple[dict[str, float], set[str]]:
        """As Mixture.errors."""
        errors = self.quadric_errors(models)
        others = {name: views for name, views in models.items() if name not in errors}
        if not errors and not any(self.rungs_for(views) for views in others.values()):
            raise TooSmallError
        found = {name: self.error(views, tolerance) for name, views in others.items()}
        least = min(found.values(), default=0)
        # The fit is far more precise than histograms, so no other model may rank above a quadric that matches.
        has_match = min(errors.values(), default=0) < 0
        best = max(least, 0) if has_match else least
        settled = set(models if has_match else errors)
        return errors | {name: best + _CONTRAST * (error - least) for name, error in found.items()}, settled

    def quadric_errors(self, models: Mapping[str, Sequence[View]]) -> dict[str, float]:
        """If the probe is a quadric, the errors of the models whose views all are."""
        quadrics = {name: views for name, views in models.items() if all(len(view.signatures) for view in views)}
        probe = self.quadric() if quadrics else None
        if probe is None:
            return {}
        scores = {name: probe.compare(np.vstack([view.signatures for view in quadrics[name]])) for name in quadrics}
        least, distance = min(scores.values())
        return {name: error - least + (distance - _MOST_DISTANCE) / 2 for name, (error, _) in scores.items()}

    def rungs_for(self, views: Sequence[View]) -> list[int]:
        """The rungs at which to compare: fine enough for the probe's size, and coarse enough for the noise of each."""
        ladders = [self.ladder, *(view.ladder for view in views)]
        first, quiet = max(each.rungs.start for each in ladders), max(each.first_quiet for each in ladders)
        last = math.floor(self.ladder.rung(self.ladder.size / _LEAST_SIDE))
        best = [rung for rung in range(quiet, last + 1) if self.histogram(rung).any()]
        # Failing those, a little more noise does less harm than a ball that hardly fits.
        others = range(min(max(quiet - 1, first), self.ladder.rungs.stop - 1), first - 1, -1)
        return best or next(([rung] for rung in others if self.histogram(rung).any()), [])

    def error(self, views: Sequence[View], tolerance: float) -> float:
        """Minus the log-odds of a model against "unknown"."""
        rungs = self.rungs_for(views)
        divergence, balls = self.compare(views, rungs) if rungs else (UNEXPLAINED, 1)
        share = self.ladder.size**2 / min(view.ladder.size**2 for view in views)
        penalty = _FRAGMENT_POWER * max(0, math.log(_FRAGMENT / share))
        return _SHARPNESS * math.pow(balls, _GROWTH) * (divergence - tolerance) + penalty

    def compare(self, views: Sequence[View], rungs: Sequence[int]) -> tuple[float, float]:
        """The divergence of the probe from the best mixture of a model's parts, and its number of independent balls."""
        seen, tiles, totals, balls = [], [], np.zeros(len(views) * TILES, np.float32), 0.0
        for rung in rungs:
            noise = max(self.ladder.noise(rung), *(view.ladder.noise(rung) for view in views))
            areas = self._with_noise(self.histogram(rung), self.ladder, rung, noise)[0]
            parts = np.vstack([self._with_noise(view.histograms(rung), view.ladder, rung, noise) for view in views])
            filled = np.flatnonzero(areas > _EMPTY_BIN)
            seen.append(areas[filled])
            tiles.append(parts.take(filled, axis=1))
            totals += parts.sum(1)
            balls += float(areas.sum()) * (self.ladder.size / self.ladder.radius(rung)) ** 2 / math.pi
        blobs = np.array([blobs_of(view.centers * (view.ladder.size / self.ladder.size)) for view in views])
        return divergence_of(np.concatenate(seen), np.hstack(tiles), totals, blobs), balls

    def _with_noise(self, areas: Singles, ladder: Ladder, rung: int, noise: float) -> Singles:
        """In units of the probe's area."""
        extra = math.sqrt(noise**2 - ladder.noise(rung) ** 2)
        return blurred(areas, extra) * np.float32((ladder.size / self.ladder.size) ** 2)
