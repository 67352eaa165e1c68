"""Telling a lidar's raw grid, whose columns are instants, from one whose columns are azimuths."""

import numpy as np

from .rays import Floats, dot, norm, unit

# Staggers repeat every four or eight rows.
SAMPLE_ROWS = 17
SAMPLE_COLUMNS = 24
# In columns. Rounding each row's shift leaves steps between -1 and 1.
LEAST_STAGGER = 2.5
# A row's shift is the same at every azimuth, within this many columns. The effect of a wrong origin is not.
MOST_SCATTER = 0.5


def is_staggered(grid: Floats, origin: Floats) -> bool:
    lines = grid if grid.shape[1] >= grid.shape[0] else grid.swapaxes(0, 1)
    rows, columns = lines.shape[:2]
    if rows < 3 or columns < 2 * SAMPLE_COLUMNS:
        return False
    first, stride = max(rows - SAMPLE_ROWS, 0) // 2, columns // SAMPLE_COLUMNS
    band = lines[first : first + SAMPLE_ROWS]
    with np.errstate(all="ignore"):
        here, right = (unit(np.moveaxis(band[:, k : columns - 1 + k : stride] - origin, 2, 0)) for k in (0, 1))
        is_return = (norm(here) > 0) & (norm(right) > 0)
        along = (right - here)[:, :-1]
        shifts = dot(np.diff(here, axis=1), along) / dot(along, along)
        shifts = np.sort(np.where(is_return[1:] & is_return[:-1] & np.isfinite(shifts), shifts, np.nan))
    counts = np.isfinite(shifts).sum(axis=1)
    low, middle, high = (shifts[np.arange(len(shifts)), counts * quarter // 4] for quarter in (1, 2, 3))
    steady = middle[(counts >= SAMPLE_COLUMNS // 4) & (high - low < MOST_SCATTER)]
    return 2 * len(steady) >= len(shifts) and bool(np.ptp(steady) > LEAST_STAGGER)
