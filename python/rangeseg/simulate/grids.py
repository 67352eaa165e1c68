"""The few image operations that the simulator needs, so that it runs on NumPy alone."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from .solids import Floats


def blur(values: Floats, sigma: float) -> Floats:
    """A Gaussian filter, mirrored at the borders."""
    reach = round(4 * sigma)
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    out = np.pad(values, reach, "symmetric")
    for axis in (0, 1):
        out = sliding_window_view(out, len(kernel), axis) @ (kernel / kernel.sum())
    return out


def least_nearby(values: Floats) -> Floats:
    """The minimum of each 3 × 3 neighbourhood."""
    shifted = sliding_window_view(np.pad(values, 1, "edge"), values.shape)
    return np.asarray(shifted.min(axis=(0, 1)))


def pieces(values: NDArray[np.int32]) -> NDArray[np.intp]:
    """Numbers the 4-connected pieces of equal value, from 0."""
    starts = np.ones(values.shape, bool)
    starts[:, 1:] = values[:, 1:] != values[:, :-1]
    run = starts.cumsum().reshape(values.shape) - 1
    linked = (values[1:] == values[:-1]) & (starts[1:] | starts[:-1])
    links = np.array([run[1:][linked], run[:-1][linked]])
    root = np.arange(run.max() + 1)
    while (root[links[0]] != root[links[1]]).any():
        ends = root[links]
        np.minimum.at(root, ends.max(axis=0), ends.min(axis=0))
        while (root != root[root]).any():
            root = root[root]
    return np.asarray(np.searchsorted(np.unique(root), root[run]))
