"""One quadric through a whole surface, with a prior that keeps the fit of a small patch in bounds."""

from dataclasses import dataclass

import numpy as np

from ..image import RangeImage
from ..surfaces import tangent_basis
from .rays import Floats, rays_of

_MOST_POINTS = 12_000  # more would only shrink a covariance that the tolerance of a signature already swamps
_FEWEST_POINTS = 50
_MOST_STEPS = 12
_SETTLED = 0.1  # a step's gain in chi-square
_MOST_RESIDUAL = 1.2  # in noises, for a surface to count as a quadric
_HOPELESS_RESIDUAL = 2.0  # in noises, once the steps have stalled
_STALLED = 0.1  # the share of the squared residual that a step can remove
_OUTLIER = 5.0  # in residual deviations
_MOST_OUTLIERS = 0.02


@dataclass(frozen=True, eq=False)
class QuadricFit:
    """z = c · (1, x, y, x², xy, y², xz, yz, z²), in a frame at the middle of the patch and in units of its size."""

    c: Floats
    covariance: Floats
    size: float
    points: Floats  # (3, N), on the surface
    area: Floats  # of each, in any unit


def fit_quadric(image: RangeImage, noise: float) -> QuadricFit | None:
    """Minimise the distances along the rays. None if a quadric leaves more than the noise."""
    points = image.points.reshape(-1, 3)
    valid = np.flatnonzero(np.isfinite(points[:, 0]))
    if len(valid) < _FEWEST_POINTS:
        return None
    points = points[valid[:: -(-len(valid) // _MOST_POINTS)]]
    rays, ranges = rays_of(image, points)
    local = np.ascontiguousarray(points.T)
    local -= local.mean(1, keepdims=True)
    spread = local @ local.T / len(points)
    size = float(np.sqrt(np.trace(spread)))
    # The normal of the plane that is nearest along the rays. The second term keeps an exact plane from being singular.
    normal = -np.linalg.solve(spread + 1e-9 * size**2 * np.eye(3), np.ones(len(rays)) @ rays)
    normal /= np.linalg.norm(normal)
    frame = np.array([*tangent_basis(normal), normal])
    local, rays = frame @ local / size, frame @ rays.T

    fit = _gauss_newton(local, rays, noise / size)
    if fit is None:
        return None
    c, covariance, hits, kept = fit
    normals = gradient(c, hits)
    area = np.sqrt((normals**2).sum(0)) / np.abs((normals * rays).sum(0)) * (1 if image.direction else ranges**2)
    return QuadricFit(c, covariance, size, hits[:, kept], area[kept])


def _gauss_newton(points: Floats, rays: Floats, noise: float) -> tuple[Floats, Floats, Floats, Floats] | None:
    terms = _terms(points)
    c = np.zeros(9)
    c[:6] = np.linalg.lstsq(terms[:6] @ terms[:6].T, terms[:6] @ points[2], rcond=None)[0]
    # A small patch says little about the terms in z. Expect them to be of the size of the others.
    prior = np.repeat([0, (noise / max(np.abs(c[3:6]).max(), noise)) ** 2], [6, 3])
    for _ in range(_MOST_STEPS):
        residual, slope = _along_rays(c, points, rays)
        kept = np.abs(residual) < _OUTLIER * max(noise, 1.25 * np.abs(residual).mean())
        hits = points + residual * rays
        rms = np.sqrt(np.mean(residual[kept] ** 2))
        jacobian = _terms(hits) * (kept / slope)
        inverse = np.linalg.pinv(jacobian @ jacobian.T + np.diag(prior), hermitian=True)
        pull = jacobian @ residual - prior * c
        change = inverse @ pull
        enough = _STALLED * kept.sum() * rms**2 if rms > _HOPELESS_RESIDUAL * noise else _SETTLED * noise**2
        if change @ pull < enough:
            break
        c += change
    if rms > _MOST_RESIDUAL * noise or kept.mean() < 1 - _MOST_OUTLIERS:
        return None
    return c, inverse * noise**2, hits, kept


def _along_rays(c: Floats, points: Floats, rays: Floats) -> tuple[Floats, Floats]:
    """How far each point's ray runs on to the surface, and how fast the equation's value grows there."""
    normals = gradient(c, points)
    value = c[0] + ((normals + [[c[1]], [c[2]], [-1]]) * points).sum(0) / 2
    slope = (normals * rays).sum(0)
    curve = ((hessian(c) @ rays) * rays).sum(0)
    # A ray that grazes the surface or misses it is treated as one that meets it at 84 degrees.
    root = np.sqrt(np.maximum(slope**2 - 2 * curve * value, 0.1**2))
    return -2 * value / (np.maximum(slope, 0) + root), root


def _terms(points: Floats) -> Floats:
    x, y, z = points
    return np.array([np.ones_like(x), x, y, x * x, x * y, y * y, x * z, y * z, z * z])


def hessian(c: Floats) -> Floats:
    """Of the equation c · terms - z = 0."""
    return np.array([[2 * c[3], c[4], c[6]], [c[4], 2 * c[5], c[7]], [c[6], c[7], 2 * c[8]]])


def gradient(c: Floats, points: Floats) -> Floats:
    """Of the equation at (3, N) points. It points away from the sensor."""
    return hessian(c) @ points + np.array([[c[1]], [c[2]], [-1]])
