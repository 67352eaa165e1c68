"""Telling quadrics apart by one fit to the whole surface, whose curvatures are far less noisy than local ones.

QuadricSignatures in sampler.hpp defines the six numbers that are compared.
"""

from dataclasses import dataclass

import numpy as np

from .. import _core
from .rays import Floats

_TOLERANCE = 0.02  # of the curvature: about the change from one of a model's signatures to the next
_ROUNDING = 1e-12  # keeps a covariance positive definite
_TURNS = 72  # about the normal: steps of 5°
_NEGLIGIBLE = 25.0  # a squared Mahalanobis distance at which a point adds nothing to a likelihood


def _turn(angle: float) -> Floats:
    matrix = np.eye(6)
    for first, turn in ((1, 2 * angle), (3, angle)):
        matrix[first : first + 2, first : first + 2] = [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]
    return matrix


_TURN_MATRICES = np.array([_turn(2 * np.pi * k / _TURNS) for k in range(_TURNS)])


@dataclass(frozen=True, eq=False)
class Signatures:
    """Of one quadric surface: in its middle, with a covariance, and spread all over it, each with an area."""

    middle: Floats
    covariance: Floats
    spread: Floats
    area: Floats

    @staticmethod
    def of(sampler: _core.CurvatureSampler, roughness: float | None = None) -> "Signatures | None":
        """None unless the surface is a quadric."""
        fields = sampler.quadric(roughness)
        return Signatures(*fields) if fields else None

    def as_model(self) -> Floats:
        """(M, 13): the spread signatures, their areas, and the variances that they have on average over the turns."""
        variance = np.diag((_TURN_MATRICES @ self.covariance @ _TURN_MATRICES.swapaxes(1, 2)).mean(0))
        return np.column_stack([self.spread, self.area, np.broadcast_to(variance, self.spread.shape)])

    def compare(self, model: Floats) -> tuple[float, float]:
        """Minus the log-likelihood, and the least squared Mahalanobis distance, over a model's points and all turns."""
        values, area, variance = model[:, :6], model[:, 6], model[:, 7:].max(0)
        tolerance = _TOLERANCE**2 * (self.middle[:3] @ self.middle[:3])
        covariance = self.covariance + np.diag(variance + tolerance + _ROUNDING * self.covariance.max())
        # No turn changes the principal curvatures, so they alone rule out most points.
        gap = np.hypot(values[:, 1], values[:, 2]) - np.hypot(self.middle[1], self.middle[2])
        bound = np.maximum(
            (values[:, 0] - self.middle[0]) ** 2 / covariance[0, 0], gap**2 / (covariance[1, 1] + covariance[2, 2])
        )
        near = np.flatnonzero(bound <= max(_NEGLIGIBLE, bound.min()))
        values = values[near]

        whiten = np.linalg.inv(np.linalg.cholesky(covariance))
        turned, target = whiten @ _TURN_MATRICES, whiten @ self.middle
        forms = (turned.swapaxes(1, 2) @ turned).reshape(_TURNS, 36)
        squares = (values[:, :, None] * values[:, None]).reshape(-1, 36)
        distances = np.hstack([squares, values]) @ np.hstack([forms, -2 * target @ turned]).T
        least = distances.min()
        closeness = np.exp(np.minimum(distances - least, 2 * _NEGLIGIBLE).astype(np.float32) / -2)
        least += target @ target
        likelihood = (area[near] @ closeness).mean() / area.sum()
        return least / 2 - np.log(likelihood) - np.log(np.diag(whiten)).sum(), least
