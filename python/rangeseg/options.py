"""The settings of a segmentation."""

import numbers
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core
from .arrays import is_number
from .published import PublishedMethod
from .surfaces import KINDS, kind_index

Detail = Literal["fine", "coarse"]
_KIND_NAMES = tuple(kind.kind for kind in KINDS)


@dataclass(frozen=True, eq=False)
class Options:
    """Every setting of `segment`. No default depends on the sensor or on the unit of length.

    Attributes
    ----------
    detail : "fine" or "coarse"
        Coarse runs the same stages on up to every eighth row and column, and finds large surfaces only.
    kinds : sequence of str
        The kinds of surface that may be reported.
    min_pixels : int or None
        The smallest surface. By default 100 pixels of an image, and in a cloud any number of points that chance would
        not put on a surface.
    significance : float
        How often a test may wrongly refuse a cell, a merge or the simpler kind.
    form_tolerance : float
        How far a face may stray from its shape and still count as that shape, on top of what is measured. A length.
    noise : float, (H, W) or (N,) array, or None
        The standard deviation along the ray (of z, in a depth image; across the surface, in a cloud), if it is known.
        Pixels with NaN get the measured one.
    stages : bool
        Whether to keep the intermediate results in `scene.stages`.
    published : PublishedMethod, bool, mapping or None
        Makes the decisions as Wang et al. do: true for their thresholds, or those to change. It is kept as a
        `PublishedMethod`, or None.
    """

    detail: Detail = "fine"
    kinds: Sequence[str] = _KIND_NAMES
    min_pixels: int | None = None
    significance: float = 1e-4
    form_tolerance: float = 0.0
    noise: float | NDArray[np.floating[Any]] | None = None
    stages: bool = False
    published: PublishedMethod | Mapping[str, float | None] | bool | None = None

    def __post_init__(self) -> None:
        self._require("detail", self.detail in ("fine", "coarse"), '"fine" or "coarse"')
        kinds = (self.kinds,) if isinstance(self.kinds, str) else self.kinds
        self._require("kinds", isinstance(kinds, Sequence | set) and len(kinds) > 0, f"some of {_KIND_NAMES}")
        object.__setattr__(self, "kinds", tuple(_KIND_NAMES[k] for k in sorted({kind_index(kind) for kind in kinds})))
        least = self.min_pixels
        is_count = least is None or (is_number(least, numbers.Integral) and 0 < least <= _core.MAX_PIXELS)
        self._require("min_pixels", is_count, "a positive whole number")
        is_level = is_number(self.significance) and 1e-15 <= self.significance < 0.5
        self._require("significance", is_level, "a small probability, such as 1e-4")
        is_length = is_number(self.form_tolerance) and 0 <= self.form_tolerance < np.inf
        self._require("form_tolerance", is_length, "a length of 0 or more")
        self._require("stages", isinstance(self.stages, bool), "true or false")
        object.__setattr__(self, "published", PublishedMethod.from_setting(self.published))
        if self.noise is not None:
            self._check_noise()

    def _check_noise(self) -> None:
        noise = np.array(self.noise)
        is_numeric = noise.dtype.kind in "fiu" and noise.ndim <= 2
        is_usable = is_numeric and (0 < noise < np.inf if noise.ndim == 0 else not (noise < 0).any())
        self._require("noise", bool(is_usable), "a positive standard deviation, or one for each pixel or point")
        noise.setflags(write=False)
        object.__setattr__(self, "noise", noise if noise.ndim else float(noise))

    def _require(self, name: str, holds: bool, wanted: str) -> None:
        if not holds:
            raise ValueError(f"{name} must be {wanted}, got {getattr(self, name)!r}.")

    @classmethod
    def from_dict(cls, settings: Mapping[str, Any]) -> "Options":
        """Options from keywords or a TOML table. An unknown key is an error."""
        known = [field.name for field in fields(cls)]
        if unknown := sorted(settings.keys() - known):
            raise ValueError(f"there is no setting named {unknown[0]!r}. The settings are {', '.join(known)}.")
        return cls(**settings)

    def to_dict(self) -> dict[str, Any]:
        """Plain values, which `from_dict` takes back."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        if isinstance(self.published, PublishedMethod):
            values["published"] = self.published.to_dict()
        return {name: None if value is None else np.asarray(value).tolist() for name, value in values.items()}

    def __eq__(self, other: object) -> bool:
        # Through text, since a per-pixel noise may hold NaN.
        return isinstance(other, Options) and repr(self.to_dict()) == repr(other.to_dict())

    def __reduce__(self) -> tuple[Any, ...]:
        return Options, tuple(getattr(self, field.name) for field in fields(self))

    def to_core(self) -> _core.Options:
        return self._converted

    @cached_property
    def _converted(self) -> _core.Options:
        return _core.Options(
            coarse=self.detail == "coarse",
            kinds=[name in self.kinds for name in _KIND_NAMES],
            min_pixels=self.min_pixels,
            significance=self.significance,
            form_tolerance=self.form_tolerance,
            noise=np.ravel([] if self.noise is None else self.noise),
            keep_stages=self.stages,
            published=self.published.to_core() if isinstance(self.published, PublishedMethod) else None,
        )
