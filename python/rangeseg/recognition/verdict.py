"""Ranking again, by alignment, the models that the histograms shortlist."""

import math
from collections.abc import Mapping, Sequence

from .. import _core
from ..arrays import thread_count
from .shapes import Shape

_SHORTLIST = (2, 6)  # the least and the most models
_SHORTLIST_GAP = 10.0  # in log-odds behind the best
# The log-odds of a model against "unknown" are a weighted sum of -log(misfit), log(extent) and the histograms' own
# log-odds, flattened. The weights minimise the log loss of trials on real and simulated scans.
_FIT = 4.8
_EXTENT = 5.4
_HISTOGRAMS = 1.0
_BIAS = -6.5
_CONTRAST = 6.0  # more weight for a misfit beyond the best model's: what a probe's flaws cost is the same for all
_LEAST_MISFIT = 0.02  # what the rim of a true probe costs


def shortlist(errors: Mapping[str, float]) -> list[str]:
    """The models that are worth aligning, by the errors of their histograms."""
    ranked = sorted(errors, key=errors.__getitem__)[: _SHORTLIST[1]]
    return [
        name for k, name in enumerate(ranked) if k < _SHORTLIST[0] or errors[name] < errors[ranked[0]] + _SHORTLIST_GAP
    ]


def aligned_errors(
    probe: Shape,
    models: Mapping[str, Sequence[Shape]],
    errors: Mapping[str, float],
    tolerance_factor: float,
    threads: int | None,
) -> dict[str, float]:
    """Minus the log-odds of each model against "unknown". `errors` are the histograms', which a mesh lacks."""
    names = [name for name, shapes in models.items() for _ in shapes]
    cores = [shape.core(threads) for shapes in models.values() for shape in shapes]
    best: dict[str, _core.Likeness] = {}
    for name, likeness in zip(names, _core.compare(cores, probe.core(threads), thread_count(threads)), strict=True):
        if name not in best or likeness.fit > best[name].fit:
            best[name] = likeness
    misfits = {name: math.log((1 - likeness.fit + _LEAST_MISFIT) / tolerance_factor) for name, likeness in best.items()}
    return {
        name: _FIT * misfit
        + _CONTRAST * (misfit - min(misfits.values()))
        - _EXTENT * math.log(min(best[name].extent, 1))
        + _HISTOGRAMS * math.asinh(errors.get(name, 0) / 2)
        - _BIAS
        for name, misfit in misfits.items()
    }
