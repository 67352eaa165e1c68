"""How much of a probe's histograms no mixture of a model's connected parts can explain."""

import math

import numpy as np

from .scales import Singles
from .views import TILES

_BLOB = 0.15  # the spread of a connected part, as a share of the probe's side
_BLOB_REACH = 25  # a squared distance in spreads, beyond which a weight is under 1e-5 and taken as 0
_ITERATIONS = 15  # of expectation-maximisation
_STRAY = 0.01  # the share of each bin that needs no explanation

UNEXPLAINED = _STRAY - 1 - math.log(_STRAY)
"""The divergence from a model that has none of the probe's curvatures."""


def blobs_of(centers: Singles) -> Singles:
    """Row i: the weight of each tile in the connected part round tile i."""
    distances = ((centers[:, None] - centers) ** 2).sum(2) / _BLOB**2
    weights: Singles = np.exp(-np.minimum(distances, _BLOB_REACH) / 2) * (distances < _BLOB_REACH)
    return weights


def divergence_of(seen: Singles, tiles: Singles, totals: Singles, blobs: Singles) -> float:
    """Fit the weights of the blobs by expectation-maximisation, and return the I-divergence per unit of area.

    `seen` is the area in the probe's filled bins, `tiles` (T, bins) that of each tile there, `totals` (T,) that of each
    tile in all bins, and `blobs` has one matrix of `blobs_of` for each view.
    """

    def spread(values: Singles) -> Singles:
        """From blobs to tiles or, as the weights are symmetric, back."""
        return (blobs @ values.reshape(-1, TILES, 1)).ravel()

    stray, tiny = _STRAY * seen, np.float32(1e-12)
    sizes = spread(totals) + tiny
    weights = np.full_like(sizes, seen.sum() / sizes.sum())
    for _ in range(_ITERATIONS):
        ratios = np.divide(seen, spread(weights) @ tiles + stray)
        weights *= spread(tiles @ ratios) / sizes
        np.maximum(weights, tiny, out=weights)  # arithmetic on denormal numbers is slow
    shares = np.minimum(spread(weights), 1)  # a probe shows no more of a tile than there is
    explained = shares @ tiles + stray
    return float((seen @ np.log(seen / explained) + shares @ totals) / seen.sum() + _STRAY - 1)
