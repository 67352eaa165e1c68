"""Points, lines and circles that surfaces give, each with its covariance. `distance` and `angle` take them."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _core
from .wording import plus_minus

Floats = NDArray[np.float64]


class Feature:
    """The core holds it as a sphere or cylinder in the same place."""

    __slots__ = ("core",)

    _FIELDS: ClassVar[tuple[str, ...]]
    _FREEDOM: ClassVar[int]

    def __init__(self, core: _core.Surface) -> None:
        self.core = core

    @property
    def center(self) -> Floats:
        return self.core.values[:3]

    @property
    def covariance(self) -> Floats:
        """Of the free parameters, in the order that the class gives."""
        return self.core.covariance[: self._FREEDOM, : self._FREEDOM]

    @property
    def std(self) -> dict[str, Any]:
        """The standard deviation of each named parameter: a number for a number, and an array for a vector."""
        return {name: value for name, value in deviations(self.core).items() if name in self._FIELDS}

    def to_dict(self) -> dict[str, Any]:
        """The attributes by name, as plain numbers and lists."""
        return {name: plain(getattr(self, name)) for name in (*self._FIELDS, "std", "covariance")}

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.core,)

    def __eq__(self, other: object) -> bool:
        return self.core.equals(other.core) if isinstance(other, type(self)) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self.center))

    def __repr__(self) -> str:
        values = (f"{name} {plus_minus(getattr(self, name), std)}" for name, std in self.std.items())
        return f"<{type(self).__name__}: {', '.join(values)}>"


class Hole(Feature):
    """A round hole, whose `center` is on its plane. The covariance is of (x, y, z of the center, radius)."""

    __slots__ = ()
    _FIELDS = ("center", "radius")
    _FREEDOM = 4

    @property
    def radius(self) -> float:
        """Halfway down to its floor, or at the last returns if no floor is seen."""
        return float(self.core.values[3])


class Edge(Feature):
    """The line in which two planes meet. Its `center` is beside the middle of the two faces.

    The covariance is of (two shifts of `center`, two tilts of `axis`), both along `tangent_basis(axis)`.
    """

    __slots__ = ()
    _FIELDS = ("center", "axis")
    _FREEDOM = 4

    @property
    def axis(self) -> Floats:
        """Unit: along the first plane's normal crossed with the second's."""
        return self.core.values[3:6]


class Corner(Feature):
    """The point in which three planes meet. The covariance is of x, y and z of its `center`."""

    __slots__ = ()
    _FIELDS = ("center",)
    _FREEDOM = 3


def deviations(core: _core.Surface) -> dict[str, Any]:
    return {name: values.item() if values.size == 1 else values for name, values in core.deviations()}


def plain(value: Any) -> Any:
    """The same value as Python's own numbers, lists and dicts."""
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, Feature):
        return value.to_dict()
    return value.tolist() if isinstance(value, np.ndarray) else value
