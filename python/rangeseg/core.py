"""The building blocks that `segment` and `Library` run on, for methods of your own."""

import numbers
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import CurvatureHistogram
from .arrays import as_floats, as_numbers, as_points
from .surfaces import Floats, Surface, kind_index, wrap

__all__ = ["CurvatureHistogram", "Entry", "HomogeneityTest", "MergeQueue", "QuadricFitter", "Renormalized"]

_MOST_ITEMS = 2**26  # more than the largest image has cells; a queue keeps 8 bytes for each number in use
_ASYMMETRY = 1e-6  # of a correlation: what single precision leaves


class Renormalized(NamedTuple):
    """A general quadric, and the noise that was found with it."""

    coefficients: Floats
    """(10,): the factors of x², y², z², xy, xz, yz, x, y, z and 1. Their norm is 1 and their sign arbitrary."""
    noise_variance: float
    """A squared length; with an `origin`, a squared share of the range."""


class QuadricFitter:
    """Fits every kind of surface to points that are added in any number of parts.

    It takes every point for part of the surface. `rangeseg.fit` is the one that copes with outliers.

    Parameters
    ----------
    origin : (3,) array_like, optional
        The sensor's position. Noise then runs along the rays from there, in proportion to the range.
    direction : (3,) array_like, optional
        The direction of parallel rays, along which noise runs. With neither, noise is the same in all directions.

    Examples
    --------
    >>> ways = np.random.default_rng(0).normal(size=(100, 3))
    >>> fitter = QuadricFitter()
    >>> fitter.add(2 * ways / np.linalg.norm(ways, axis=1, keepdims=True))
    >>> round(fitter.fit("sphere").radius, 6)
    2.0
    """

    def __init__(self, *, origin: ArrayLike | None = None, direction: ArrayLike | None = None) -> None:
        if origin is not None and direction is not None:
            raise ValueError("Give origin or direction, not both: rays leave one point or are parallel.")
        self._fitter = _core.QuadricFitter(
            None if origin is None else as_floats(origin, 3, "origin"),
            None if direction is None else as_floats(direction, 3, "direction"),
        )

    def add(self, points: ArrayLike, weights: ArrayLike = 1.0) -> None:
        """Add (N, 3) or (H, W, 3) points, skipping any that is not finite.

        A weight is 1 over the variance of a point's noise, up to a factor that all share. Zero leaves it out.
        """
        xyz = np.ma.filled(as_points(points).astype(float), np.nan)
        weight = as_numbers(weights, "weights").astype(float)
        if weight.shape not in ((), xyz.shape[:-1]):
            raise ValueError(f"weights need one number, or the shape {xyz.shape[:-1]}; got {weight.shape}.")
        self._fitter.add(xyz.reshape(-1, 3), np.broadcast_to(weight, xyz.shape[:-1]).ravel())

    def merge(self, other: "QuadricFitter") -> None:
        """Add the points of another fitter for the same sensor, by adding its moments."""
        if not isinstance(other, QuadricFitter):
            raise ValueError(f"merge needs another QuadricFitter, got {type(other).__name__}.")
        self._fitter.merge(other._fitter)

    def __len__(self) -> int:
        return len(self._fitter)

    @property
    def moments(self) -> Floats:
        """(10, 10): the weighted sum of m mᵀ, where m is (x², y², z², xy, xz, yz, x, y, z, 1) of each point."""
        return self._fitter.moments

    def renormalize(self) -> Renormalized:
        """The bias-corrected general quadric and the noise's variance, from the moments alone."""
        return Renormalized(*self._fitter.renormalize())

    def fit(self, kind: str = "quadric") -> Surface:
        """The best surface of a kind, with its covariance: a fit to the moments, then a regression along the noise."""
        return wrap(self._fitter.fit(kind_index(kind)))


class HomogeneityTest:
    """Decides whether two independent estimates are of one surface, by their optimal distance.

    d² = (a − b)ᵀ (Va + Vb)⁻¹ (a − b) / 2. For one surface, 2 d² is chi-square, with a degree of freedom for each
    parameter.

    Parameters
    ----------
    significance : float, optional
        The share of pairs from one surface that are rejected. The default is 1e-4, as for `segment`.
    threshold : float, optional
        Instead, the d² at which to reject, whatever the number of parameters.

    Examples
    --------
    >>> HomogeneityTest().distance([0, 0], np.eye(2), [2, 0], np.eye(2))
    1.0
    """

    def __init__(self, significance: float | None = None, *, threshold: float | None = None) -> None:
        if threshold is None:
            (level,) = as_floats(1e-4 if significance is None else significance, 1, "significance")
            self._test = _core.HomogeneityTest.at_level(level)
        elif significance is None:
            self._test = _core.HomogeneityTest.at_threshold(*as_floats(threshold, 1, "threshold"))
        else:
            raise ValueError("Give significance or threshold, not both: each sets the other.")

    def threshold(self, freedom: int) -> float:
        """The d² at which estimates of so many parameters are rejected."""
        return self._test.threshold(_checked_freedom(freedom))

    @staticmethod
    def distance(a: ArrayLike, covariance_a: ArrayLike, b: ArrayLike, covariance_b: ArrayLike) -> float:
        """d² between two (K,) estimates with (K, K) covariances. K is at most 9."""
        size = _checked_freedom(np.size(a))
        difference = np.subtract(as_floats(a, size, "a"), as_floats(b, size, "b"))
        total = _covariance(covariance_a, size, "covariance_a") + _covariance(covariance_b, size, "covariance_b")
        distance = _core.HomogeneityTest.distance(difference, total)
        if distance is None:
            raise ValueError("The sum of the covariances is not positive definite. Compare only free parameters.")
        return distance

    def accepts(self, a: ArrayLike, covariance_a: ArrayLike, b: ArrayLike, covariance_b: ArrayLike) -> bool:
        """Whether their `distance` is below the threshold."""
        return self._test.accepts(self.distance(a, covariance_a, b, covariance_b), np.size(a))


def _checked_freedom(freedom: int) -> int:
    most = _core.HomogeneityTest.MAX_FREEDOM
    if not isinstance(freedom, numbers.Integral) or not 1 <= freedom <= most:
        raise ValueError(f"An estimate needs 1 to {most} parameters, got {freedom!r}.")
    return int(freedom)


def _covariance(values: ArrayLike, size: int, name: str) -> Floats:
    matrix = np.reshape(as_floats(values, size * size, name), (size, size))
    variances = matrix.diagonal()
    if (variances < 0).any() or (abs(matrix - matrix.T) > _ASYMMETRY * np.sqrt(np.outer(variances, variances))).any():
        raise ValueError(f"{name} must be symmetric, with no negative variance.")
    return matrix


class Entry(NamedTuple):
    """A merge of two items, or a seed that names one item twice."""

    uncertainty: float
    first: int
    second: int


class MergeQueue:
    """Hands out seeds and merges, the least uncertain first.

    Items are numbered from 0. Equal uncertainties go by item number, so the order of pushing never matters. Iterating
    pops entries until none is left, and sees what is pushed or withdrawn meanwhile.

    Examples
    --------
    >>> queue = MergeQueue()
    >>> queue.push([0.3, 0.1, 0.2], [0, 1, 2], [1, 2, 3])
    >>> queue.withdraw(3)
    >>> [entry.first for entry in queue]
    [1, 0]
    """

    def __init__(self) -> None:
        self._queue = _core.MergeQueue()

    def push(self, uncertainty: ArrayLike, first: ArrayLike, second: ArrayLike | None = None) -> None:
        """Add one entry, or arrays of them. Without `second`, an entry names `first` twice."""
        values = as_numbers(uncertainty, "uncertainty")
        if np.isnan(values).any():
            raise ValueError("uncertainty cannot be NaN. Use infinity for an entry that should come last.")
        items = _items(first, "first"), _items(first if second is None else second, "second")
        self._queue.push(*np.broadcast_arrays(values, *items))

    def pop(self) -> Entry | None:
        """Take out the least uncertain entry; None if there is none."""
        entry = self._queue.pop()
        return None if entry is None else Entry(*entry)

    def withdraw(self, item: ArrayLike) -> None:
        """Drop every entry so far that names an item, or any of several, as when a merge has changed it."""
        for number in _items(item, "item").ravel().tolist():
            self._queue.withdraw(number)

    def clear(self) -> None:
        """Drop every entry."""
        self._queue.clear()

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.pop, None)


def _items(values: ArrayLike, name: str) -> NDArray[np.int32]:
    items = np.asarray(values)
    if items.size and (items.dtype.kind not in "iu" or items.min() < 0 or items.max() >= _MOST_ITEMS):
        raise ValueError(f"{name} needs whole numbers from 0 to {_MOST_ITEMS - 1:,}. Number the items in turn.")
    return items.astype(np.int32)
