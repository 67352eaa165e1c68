"""The published method of segmentation, as a setting of `segment`."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import is_number


@dataclass(frozen=True, kw_only=True)
class PublishedMethod:
    """The thresholds of Wang et al., "An estimation-based approach for range image segmentation".

    Give it as `segment(image, published=...)`. The method finds planes and general quadrics. Ratios and shares default
    to the paper's. A threshold that it gives in millimetres follows the image unless you set it.

    Attributes
    ----------
    threshold : float, optional
        T_d of Eq. 15: a sel is refused at this optimal distance. By default it is read from the histogram of Fig. 7.
    window_ratio : float
        r_win of Eq. 14: a pixel is an outlier if its window's variance about a plane is this many times the median.
    depth_jump : float, optional
        T_depth, a length: a pixel is an outlier if its depth differs from a neighbour's by more.
    outlier_share : float
        A sel is ambiguous if more than this share of its points are outliers.
    misfit_ratio : float
        r_d: a point is non-fitted if its squared distance is this many times the median of its sel.
    misfit_share : float
        T_n: a sel is refused if more than this share of its points are non-fitted.
    planarity : float, optional
        T_plane of Eq. 19, a squared length: about the variance off a plane up to which points are planar.
    point_distance : float, optional
        T_pointdist, a length: the refinement gives a point to no surface that is further away.
    """

    threshold: float | None = None
    window_ratio: float = 25.0
    depth_jump: float | None = None
    outlier_share: float = 0.2
    misfit_ratio: float = 25.0
    misfit_share: float = 0.2
    planarity: float | None = None
    point_distance: float | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if is_number(value):
                object.__setattr__(self, field.name, float(value))
            elif value is not None or field.default is not None:
                raise ValueError(f"{field.name} must be a number, got {value!r}.")
        self.to_core()

    @classmethod
    def from_setting(cls, setting: object) -> Self | None:
        """The method that `Options.published` stands for: true, false, None, a table of thresholds, or a method."""
        if setting is None or isinstance(setting, cls):
            return setting
        if isinstance(setting, bool | np.bool_):
            return cls() if setting else None
        if not isinstance(setting, Mapping):
            raise ValueError(f"published must be true, false, a PublishedMethod or a table, got {setting!r}.")
        known = [field.name for field in fields(cls)]
        if unknown := [name for name in setting if name not in known]:
            raise ValueError(f"published has no threshold named {unknown[0]!r}. It has {', '.join(known)}.")
        return cls(**setting)

    def to_dict(self) -> dict[str, Any]:
        """The thresholds that are set, as a table that `from_setting` takes back."""
        return {name: value for name, value in asdict(self).items() if value is not None}

    def to_core(self) -> _core.PublishedMethod:
        return _core.PublishedMethod(**asdict(self))


@dataclass(frozen=True, eq=False)
class DistanceHistogram:
    """The optimal distances d² between seed patches and the sels beside them: Fig. 7 of Wang et al.

    Attributes
    ----------
    edges : (N + 1,) float64
        Evenly spaced in the logarithm. The end bins also count what lies beyond them.
    counts : (N,) int64
    threshold : float
        The T_d that was used, whether given or read from the counts.
    """

    edges: NDArray[np.float64]
    counts: NDArray[np.int64]
    threshold: float

    @classmethod
    def from_core(cls, core: _core.DistanceHistogram) -> Self:
        return cls(np.array(core.edges), np.array(core.counts, np.int64), core.threshold)
