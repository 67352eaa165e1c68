"""Telling quadrics apart by one fit to the whole surface, whose curvatures are far less noisy than local ones.

A point's *signature* is M = Hessian / |gradient| in its tangent frame, as ((M11 + M22) / 2, (M11 - M22) / 2, M12, M13,
M23, M33): the curvatures there and how they change. It fixes the quadric, up to a turn about the normal.
"""

from dataclasses import dataclass

import numpy as np

from .quadric_fit import QuadricFit, gradient, hessian
from .rays import Floats

_MODEL_CELLS = 600  # in the box round a model
_TOLERANCE = 0.02  # of the curvature: about the change from one of those cells to the next
_TURNS = 72
_NEGLIGIBLE = 25.0  # a squared Mahalanobis distance at which a point adds nothing to a likelihood
_STEP = 1e-6  # of a finite difference; the coefficients are of order 1


def _turn(angle: float) -> Floats:
    matrix = np.eye(6)
    for first, turn in ((1, 2 * angle), (3, angle)):
        matrix[first : first + 2, first : first + 2] = [[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]]
    return matrix


_TURN_MATRICES = np.array([_turn(2 * np.pi * k / _TURNS) for k in range(_TURNS)])


@dataclass(frozen=True, eq=False)
class Signature:
    """The signature at the middle of a fitted patch, in 1 / length."""

    value: Floats
    covariance: Floats

    @staticmethod
    def of(fit: QuadricFit) -> "Signature":
        middle = fit.points[:, [np.argmin(fit.points[0] ** 2 + fit.points[1] ** 2)]]
        moved = fit.c + _STEP * np.eye(10, 9, -1)
        hessians, gradients = np.array([hessian(c) for c in moved]), np.hstack([gradient(c, middle) for c in moved])
        values = _signatures(hessians, gradients) / fit.size
        jacobian = (values[1:] - values[0]) / _STEP
        return Signature(values[0], jacobian.T @ fit.covariance @ jacobian)

    def compare(self, model: Floats) -> tuple[float, float]:
        """Minus the log-likelihood, and the least squared Mahalanobis distance, over a model's points and all turns."""
        values, area, variance = model[:, :6], model[:, 6], model[:, 7:].max(0)
        tolerance = _TOLERANCE**2 * (self.value[:3] @ self.value[:3])
        covariance = self.covariance + np.diag(variance + tolerance)
        # No turn changes the principal curvatures, so they alone rule out most points.
        gap = np.hypot(values[:, 1], values[:, 2]) - np.hypot(self.value[1], self.value[2])
        bound = np.maximum(
            (values[:, 0] - self.value[0]) ** 2 / covariance[0, 0], gap**2 / (covariance[1, 1] + covariance[2, 2])
        )
        near = np.flatnonzero(bound <= max(_NEGLIGIBLE, bound.min()))
        values = values[near]

        whiten = np.linalg.inv(np.linalg.cholesky(covariance))
        turned, target = whiten @ _TURN_MATRICES, whiten @ self.value
        forms = (turned.swapaxes(1, 2) @ turned).reshape(_TURNS, 36)
        squares = (values[:, :, None] * values[:, None]).reshape(-1, 36)
        distances = np.hstack([squares, values]) @ np.hstack([forms, -2 * target @ turned]).T
        least = distances.min()
        closeness = np.exp(np.minimum(distances - least, 2 * _NEGLIGIBLE).astype(np.float32) / -2)
        least += target @ target
        likelihood = (area[near] @ closeness).mean() / area.sum()
        return least / 2 - np.log(likelihood) - np.log(np.diag(whiten)).sum(), least


def model_signatures(fit: QuadricFit) -> Floats:
    """(M, 13): signatures spread over a patch, the area of each in any unit, and their variances."""
    cell = np.sqrt(np.prod(np.ptp(fit.points[:2], axis=1)) / _MODEL_CELLS)
    _, members = np.unique(np.array([1, 2.0**16, 2.0**32]) @ np.floor(fit.points / cell), return_inverse=True)
    area = np.bincount(members, fit.area)
    centers = np.array([np.bincount(members, fit.area * axis) for axis in fit.points]) / area
    values = _signatures(hessian(fit.c), gradient(fit.c, centers)) / fit.size
    variance = np.diag((_TURN_MATRICES @ Signature.of(fit).covariance @ _TURN_MATRICES.swapaxes(1, 2)).mean(0))
    return np.column_stack([values, area / area.sum(), np.broadcast_to(variance, values.shape)])


def _signatures(hessians: Floats, gradients: Floats) -> Floats:
    length = np.linalg.norm(gradients, axis=0)
    x, y, z = gradients / -length
    across = np.hypot(x, z)
    first, second = np.array([z, 0 * z, -x]) / across, np.array([-x * y, across**2, -y * z]) / across
    frames = np.moveaxis(np.array([first, second, [x, y, z]]), 2, 0)
    m = (frames @ hessians @ frames.swapaxes(1, 2)).T / -length
    return np.column_stack([(m[0, 0] + m[1, 1]) / 2, (m[0, 0] - m[1, 1]) / 2, m[0, 1], m[0, 2], m[1, 2], m[2, 2]])
