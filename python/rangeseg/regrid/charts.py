"""Coordinates in which the lattice of a sensor runs along the axes, whichever way the sensor was turned.

A camera's rows and columns are great circles through its x and y axes. A scanner's columns are great circles through
its pole, and its rows are rings round it. Two neighbour pairs propose such an axis, and all pairs vote on it.
"""

from dataclasses import dataclass

import numpy as np

from .rays import Edges, Floats, Rays, dot, norm, unit

PROPOSALS = 40
# Votes are -log of the angle by which a pair misses its line. Angles below this are all rounding.
EXACT_ANGLE = 1e-3
# A pair within this angle of a line runs along it.
ALIGNED_ANGLE = 0.3
# What a fitted axis must gain over a coordinate axis, and any lattice over pairs that point at random (1.24).
FITTING_GAIN = 0.03
LEAST_LATTICE_VOTE = 1.45
# This takes a third of the pairs to be exact, which two merged scans do not reach.
SURE_LATTICE_VOTE = 3.0
# No camera sees farther off its axis than 84 degrees.
LEAST_FORWARD = 0.1
REFINEMENTS = 5


@dataclass(frozen=True)
class Flat:
    """Right and down, across parallel rays or in the image plane of a pinhole. `axes` are right, down and forward."""

    axes: Floats
    is_pinhole: bool

    def __call__(self, vectors: Floats) -> Floats:
        local = self.axes @ vectors
        if self.is_pinhole:
            local /= np.maximum(local[2], LEAST_FORWARD * abs(local).sum(axis=0))
        return local[:2]


@dataclass(frozen=True)
class Spherical:
    """Clockwise azimuth, and angle down from the horizon. `axes` are forward, right and up.

    A lidar's beams leave a ring round its pole, not its origin: `height` above it, at `radius`.
    """

    axes: Floats
    height: float = 0.0
    radius: float = 0.0

    def __call__(self, vectors: Floats) -> Floats:
        x, y, z = self.axes @ vectors
        return np.stack([np.arctan2(y, x), np.arctan2(self.height - z, np.sqrt(x * x + y * y) - self.radius)])


Chart = Flat | Spherical


@dataclass(frozen=True)
class Pairs:
    """Each edge as an arc: its middle, its tangent, and the normal of its great circle."""

    middle: Floats
    tangent: Floats
    normal: Floats

    def miss(self, across: Floats, poles: Floats) -> Floats:
        """(poles, pairs): the sine of the angle to the ring (across=tangent) or great circle (normal) of each pole."""
        return abs(poles.T @ across) / np.sqrt(np.maximum(1 - (poles.T @ self.middle) ** 2, 1e-12))

    def scanner_miss(self, poles: Floats) -> Floats:
        return np.minimum(self.miss(self.tangent, poles), self.miss(self.normal, poles))


def find_chart(rays: Rays, edges: Edges, rng: "np.random.Generator") -> tuple[Chart, float]:
    """The best chart, and its vote: how well the rays line up in it."""
    start, end = rays.positions(edges.start), rays.positions(edges.end)
    if rays.direction is not None:
        return _parallel(unit(end - start), rays.direction)
    middle, tangent = unit(start + end), unit(end - start)
    pairs = Pairs(middle, tangent, np.cross(middle, tangent, axis=0))
    (scanner_vote, pole), (camera_vote, camera) = _scanner(pairs, rng), _camera(pairs, rng)
    if max(scanner_vote, camera_vote) < LEAST_LATTICE_VOTE:
        # Any chart will do whose poles are out of view.
        pole = np.eye(3)[(middle**2).mean(axis=1).argmin()]
    elif camera_vote >= scanner_vote:
        return camera, camera_vote
    return _with_beam_origin(Spherical(_upright(pole)), edges), scanner_vote


def _votes(miss: Floats) -> Floats:
    votes: Floats = -np.log(miss + EXACT_ANGLE).mean(axis=-1)
    return votes


def _proposals(across: Floats, rng: "np.random.Generator") -> Floats:
    first, second = rng.integers(across.shape[1], size=(2, PROPOSALS))
    poles = unit(np.cross(across[:, first], across[:, second], axis=0))
    return np.where(poles.any(axis=0), poles, np.eye(3)[:, :1])


def _refined(pole: Floats, across: Floats) -> Floats:
    """The pole most nearly perpendicular to those of `across` that already nearly are."""
    for _ in range(REFINEMENTS):
        weights = _weights(abs(pole @ across))
        pole = np.linalg.eigh((across * weights) @ across.T)[1][:, 0]
    return pole


def _weights(miss: Floats) -> Floats:
    """Cauchy's, on the scale of the best pairs: half of them run along the lattice's other direction."""
    scale = 4 * np.partition(miss, len(miss) // 5)[len(miss) // 5] + 1e-12
    weights: Floats = 1 / (1 + (miss / scale) ** 2) ** 2
    return weights


def _scanner(pairs: Pairs, rng: "np.random.Generator") -> tuple[float, Floats]:
    poles = np.hstack([_proposals(pairs.tangent, rng), _proposals(pairs.normal, rng)])
    pole = poles[:, _votes(pairs.scanner_miss(poles)).argmax()]
    across = np.where(abs(pole @ pairs.tangent) < abs(pole @ pairs.normal), pairs.tangent, pairs.normal)
    poles = np.column_stack([np.eye(3)[::-1].T, pole, _refined(pole, across)])
    votes = _votes(pairs.scanner_miss(poles)) - FITTING_GAIN * (np.arange(5) >= 3)
    return float(votes.max()), poles[:, votes.argmax()]


def _camera(pairs: Pairs, rng: "np.random.Generator") -> tuple[float, Flat]:
    poles = _proposals(pairs.normal, rng)
    first = _refined(poles[:, _votes(pairs.miss(pairs.normal, poles)).argmax()], pairs.normal)
    first_miss = pairs.miss(pairs.normal, first[:, None])
    others = pairs.normal[:, np.argsort(first_miss[0], kind="stable")[len(first_miss[0]) // 2 :]]
    seconds = unit(np.cross(others[:, rng.integers(others.shape[1], size=PROPOSALS)], first[:, None], axis=0))
    second = seconds[:, _votes(np.minimum(pairs.miss(pairs.normal, seconds), first_miss)).argmax()]
    second = _refined(second, others)
    x, y, z = np.eye(3)
    best = -np.inf, Flat(np.eye(3), True)
    for right, down, gain in ((x, y, 0), (-y, -z, 0), (x, -z, 0), (first, second, FITTING_GAIN)):
        down = unit(down - (down @ right) * right)
        forward = np.cross(right, down)
        forward *= np.sign(forward @ pairs.middle.sum(axis=1))
        vote = _votes(pairs.miss(pairs.normal, np.column_stack([right, down])).min(axis=0)) - gain
        if vote > best[0] and (forward @ pairs.middle).min() > LEAST_FORWARD:
            best = float(vote), Flat(np.array([right, down, forward]), True)
    return best


def _parallel(tangents: Floats, direction: Floats) -> tuple[Flat, float]:
    rights = np.column_stack([_across(direction), tangents[:, :: 1 + tangents.shape[1] // PROPOSALS]])
    downs = np.cross(rights, direction[:, None], axis=0)
    votes = _votes(np.minimum(abs(rights.T @ tangents), abs(downs.T @ tangents)))
    votes[0] += FITTING_GAIN
    right, down = rights[:, votes.argmax()], downs[:, votes.argmax()]
    if votes.argmax() > 0:
        # Four times a tangent's angle is the same along both axes, either way.
        turns = (right @ tangents + 1j * (down @ tangents)) ** 4
        angle = np.angle(turns @ _weights(abs(np.angle(turns)))) / 4
        right = np.cos(angle) * right + np.sin(angle) * down
    return Flat(np.array([right, -np.cross(direction, right), direction]), False), float(votes.max())


def _with_beam_origin(chart: Spherical, edges: Edges) -> Spherical:
    """Fits where the beams leave, with the pole's tilt, so that neighbours along a ring get one elevation."""
    steps = abs(chart(edges.end) - chart(edges.start))
    ends = np.stack([edges.start, edges.end], axis=1)[..., steps[1] < ALIGNED_ANGLE * steps[0]]
    if ends.size == 0:
        return chart
    fitted, misses = chart, []
    for _ in range(2 * REFINEMENTS):
        x, y, z = np.tensordot(fitted.axes, ends, 1)
        out, up, azimuth = np.hypot(x, y) - fitted.radius, z - fitted.height, np.arctan2(y, x)
        squared = np.maximum(out**2 + up**2, np.finfo(float).tiny)
        miss = np.diff(np.arctan2(up, out), axis=0)[0]
        misses.append(np.median(abs(miss)) + 1e-12)
        slopes = np.diff([np.cos(azimuth), np.sin(azimuth), up / squared, -out / squared], axis=1)[:, 0]
        # Pairs across a jump in range would rule the fit, and they are the ones that join two rings by mistake.
        leverage = norm(slopes[2:])
        roots = 1 / (1 + leverage / (np.median(leverage) or 1))
        roots /= 1 + (miss * roots / (4 * np.median(abs(miss * roots)) + 1e-12)) ** 2
        sizes = np.maximum(norm((slopes * roots).T), 1e-12)
        *tilt, radius, height = -np.linalg.lstsq((slopes * roots).T / sizes, miss * roots, rcond=1e-3)[0] / sizes
        axes = _upright(fitted.axes[2] + tilt @ fitted.axes[:2])
        fitted = Spherical(axes, float(fitted.height + height), float(fitted.radius + radius))
    # A false fit gains little, or moves the origin so far off that all elevations agree.
    is_near = np.hypot(fitted.height, fitted.radius) < np.median(norm(edges.start)) / 10
    return fitted if is_near and misses[-1] < misses[0] / 2 else chart


def _upright(pole: Floats) -> Floats:
    """A scanner's axes, with up at the end of the pole that points along a coordinate axis and not against it."""
    up = unit(pole if pole[abs(pole).argmax()] > 0 else -pole)
    return np.array([forward := _across(up), np.cross(forward, up), up])


def _across(axis: Floats) -> Floats:
    """The unit vector across `axis` that is nearest to x, or to y if `axis` is near x."""
    wanted = np.eye(3)[int(abs(axis[0]) > 0.9)]
    return unit(wanted - dot(wanted, axis) * axis)
