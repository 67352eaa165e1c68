"""Coordinates in which the lattice of a sensor runs along the axes, whichever way the sensor was turned.

A camera's rows and columns are great circles through its x and y axes. A scanner's columns are great circles through
its pole, and its rows are rings round it. Two neighbour pairs propose such an axis, and all pairs vote on it.
"""

from dataclasses import dataclass, replace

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
            local /= np.maximum(local[2], LEAST_FORWARD * (abs(local[0]) + abs(local[1])))
        return local[:2].astype(np.float32)


@dataclass(frozen=True)
class Spherical:
    """Clockwise azimuth, and angle down from the horizon. `axes` are forward, right and up.

    A lidar's beams leave a ring round its pole, not its origin: `height` above it, at `radius`.
    """

    axes: Floats
    height: float = 0.0
    radius: float = 0.0

    def __call__(self, vectors: Floats) -> Floats:
        x, y, z = (self.axes @ vectors).astype(np.float32)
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


def find_chart(rays: Rays, edges: Edges, rng: np.random.Generator) -> tuple[Chart, bool]:
    """The best chart, and whether the rays surely are the lattice of one sensor at the origin."""
    start, end = rays.positions(edges.start), rays.positions(edges.end)
    if rays.direction is not None:
        return _parallel(unit(end - start), rays.direction), False
    middle, tangent = unit(start + end), unit(end - start)
    pairs = Pairs(middle, tangent, np.cross(middle, tangent, axis=0))
    (scanner_vote, pole), (camera_vote, camera) = _scanner(pairs, rng), _camera(pairs, rng)
    if max(scanner_vote, camera_vote) < LEAST_LATTICE_VOTE:
        # Any chart will do whose poles are out of view.
        pole = np.eye(3)[(middle**2).mean(axis=1).argmin()]
    elif camera_vote >= scanner_vote:
        return camera, camera_vote > SURE_LATTICE_VOTE
    up = _positive(pole)
    forward = _across(up)
    chart = Spherical(np.array([forward, np.cross(forward, up), up]))
    return _with_beam_origin(chart, edges), scanner_vote > SURE_LATTICE_VOTE


def _votes(miss: Floats) -> Floats:
    votes: Floats = -np.log(miss + EXACT_ANGLE).mean(axis=-1)
    return votes


def _proposals(across: Floats, rng: np.random.Generator) -> Floats:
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
    scale = 4 * np.quantile(miss, 0.2) + 1e-12
    return 1 / (1 + (miss / scale) ** 2) ** 2


def _scanner(pairs: Pairs, rng: np.random.Generator) -> tuple[float, Floats]:
    poles = np.hstack([_proposals(pairs.tangent, rng), _proposals(pairs.normal, rng)])
    pole = poles[:, _votes(pairs.scanner_miss(poles)).argmax()]
    across = np.where(abs(pole @ pairs.tangent) < abs(pole @ pairs.normal), pairs.tangent, pairs.normal)
    poles = np.column_stack([np.eye(3)[::-1].T, pole, _refined(pole, across)])
    votes = _votes(pairs.scanner_miss(poles)) - FITTING_GAIN * (np.arange(5) >= 3)
    return float(votes.max()), poles[:, votes.argmax()]


def _camera(pairs: Pairs, rng: np.random.Generator) -> tuple[float, Flat]:
    poles = _proposals(pairs.normal, rng)
    first = _refined(poles[:, _votes(pairs.miss(pairs.normal, poles)).argmax()], pairs.normal)
    first_miss = pairs.miss(pairs.normal, first[:, None])
    others = pairs.normal[:, np.argsort(first_miss[0])[len(first_miss[0]) // 2 :]]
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


def _parallel(tangents: Floats, direction: Floats) -> Flat:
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
    return Flat(np.array([right, -np.cross(direction, right), direction]), False)


def _with_beam_origin(chart: Spherical, edges: Edges) -> Spherical:
    """Fits where the beams leave, so that neighbours along a ring get one elevation at any range."""
    steps = abs(chart(edges.end) - chart(edges.start))
    along_ring = steps[1] < ALIGNED_ANGLE * steps[0]
    if not along_ring.any():
        return chart
    x, y, z = np.einsum("ij,kjn->ikn", chart.axes, np.stack([edges.start, edges.end])[..., along_ring])
    origin, misses = np.zeros(2), []
    for _ in range(REFINEMENTS):
        out, up = np.hypot(x, y) - origin[0], z - origin[1]
        miss = np.diff(np.arctan2(up, out), axis=0)[0]
        slopes = np.diff(np.stack([up, -out]) / (out**2 + up**2), axis=1)[:, 0]
        roots = np.sqrt(_weights(abs(miss) / 2))
        origin -= np.linalg.lstsq((slopes * roots).T, miss * roots, rcond=1e-3)[0]
        misses.append(np.median(abs(miss)))
    # A false fit gains little, or moves the origin so far off that all elevations agree.
    is_real = misses[-1] < misses[0] / 2 and norm(origin) < np.median(norm(edges.start)) / 10
    return replace(chart, radius=float(origin[0]), height=float(origin[1])) if is_real else chart


def _across(axis: Floats) -> Floats:
    """The unit vector across `axis` that is nearest to x, or to y if `axis` is near x."""
    wanted = np.eye(3)[int(abs(axis[0]) > 0.9)]
    return unit(wanted - dot(wanted, axis) * axis)


def _positive(axis: Floats) -> Floats:
    return axis if axis[abs(axis).argmax()] > 0 else -axis
