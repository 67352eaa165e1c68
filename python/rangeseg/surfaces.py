"""The six kinds of surface. Lengths are in the unit of the input, and angles in radians."""

import math
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import as_floats, as_unit
from .features import Hole, deviations, plain
from .patches import Patches
from .wording import headline, plus_minus

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
_ORIGIN = (0.0, 0.0, 0.0)


class Surface:
    """A shape, its covariance, and the face on which it was seen. `segment` and `fit` make them; they never change.

    What describes the face (`area`, `extent`, `outline` and so on) is measured on first use. It is None for a surface
    that was made without its points. Two surfaces are equal if their shapes, covariances, labels, pixels and rms are.
    """

    __slots__ = ("_index", "_inliers", "_patches", "core")

    kind: ClassVar[str]
    """"plane", "sphere", "cylinder", "cone", "torus" or "quadric"."""
    _FIELDS: ClassVar[tuple[str, ...]]  # what defines the shape, in the order of core.values
    _DERIVED: ClassVar[tuple[str, ...]]  # what else to_dict gives
    _SHOWN: ClassVar[tuple[str, ...]]  # what repr gives

    def __init__(
        self, core: _core.Surface, patches: Patches | None = None, index: int = 0, inliers: Mask | None = None
    ) -> None:
        self.core = core
        self._patches = patches
        self._index = index
        self._inliers = inliers

    @property
    def label(self) -> int:
        """Its number in `scene.labels`; 0 for the result of `fit`."""
        return self.core.label

    @property
    def pixels(self) -> int:
        """How many pixels, points or triangles it holds."""
        return self.core.pixels

    @property
    def rms(self) -> float:
        """The root mean square of their distances from it."""
        return self.core.rms

    @property
    def inliers(self) -> Mask | None:
        """(N,): which of the points given to `fit` it holds. None for a surface of a scene: see `scene.labels`."""
        return self._inliers

    @property
    def area(self) -> float | None:
        """The area that its pixels, points or triangles cover on it. None after `fit`."""
        return self._patch.area if self._patch else None

    @property
    def extent(self) -> Floats | None:
        """(3,): the sides of a tight box round the part seen, longest first. A plane's third is 0."""
        return np.array(self._patch.extent) if self._patch else None

    @property
    def peak_to_valley(self) -> float | None:
        """The highest residual of its pixels less the lowest. It includes the sensor's noise."""
        return self._patch.peak_to_valley if self._patch else None

    @property
    def _patch(self) -> _core.Patch | None:
        return None if self._patches is None else self._patches[self._index]

    @property
    def convex(self) -> bool | None:
        """True if it bulges toward the sensor, False if it is hollow, None for a plane or a saddle."""
        return bool(self.core.values[-1])

    @property
    def covariance(self) -> Floats:
        """Of the free parameters, in the order that the kind's class gives."""
        return self.core.covariance

    @property
    def std(self) -> dict[str, Any]:
        """The standard deviation of each named parameter: a number for a number, and an array for a vector."""
        return deviations(self.core)

    @property
    def coefficients(self) -> Floats | None:
        """(10,): the factors of x², y², z², xy, xz, yz, x, y, z and 1 in a sum that is zero on the surface.

        The sum is positive on the sensor's side. At site coordinates, move the surface near the origin first.
        A torus has none.
        """
        return self.core.coefficients(_ORIGIN)

    def unit_constant_form(self) -> tuple[Floats, Floats]:
        """The first nine `coefficients` over the tenth (the k = 1 form of Wang et al.), and their 9×9 covariance."""
        return self.core.unit_constant_form(_ORIGIN)

    def distance(self, points: ArrayLike) -> Floats:
        """The exact distance of (..., 3) points from the unbounded surface, positive on the sensor's side."""
        return _at_points(self.core.distance, points)

    def distance_std(self, points: ArrayLike) -> Floats:
        """The standard deviation of the surface's own position, at its places nearest to (..., 3) points."""
        return _at_points(self.core.distance_std, points)

    def transformed(self, pose: ArrayLike) -> Self:
        """The surface and its covariance after a rigid motion: a 4×4 matrix with the translation in its last column."""
        matrix = np.asarray(pose, float)
        if matrix.shape != (4, 4):
            raise ValueError(f"pose needs shape (4, 4), got {matrix.shape}. Give [[R, t], [0, 0, 0, 1]].")
        numbers, patches, index = matrix.ravel().tolist(), self._patches, self._index
        moved = None if patches is None else Patches(lambda: [patches[index].transformed(numbers)])
        return type(self)(self.core.transformed(numbers), moved, 0, self._inliers)

    def to_dict(self) -> dict[str, Any]:
        """The attributes by name, but for `inliers`, as plain numbers, strings and lists. `from_dict` undoes it."""
        return {name: plain(value) for name, value in self._attributes().items()}

    def _attributes(self) -> dict[str, Any]:
        face = ("pixels", "rms", "area", "extent", "peak_to_valley")
        names = ("label", "kind", *self._FIELDS, *self._DERIVED, *face, "std", "coefficients", "covariance")
        return {name: getattr(self, name) for name in names}

    @staticmethod
    def from_dict(fields: Mapping[str, Any]) -> "Surface":
        """The surface that `to_dict` described. None in the covariance, as JSON has it, stands for infinity."""
        try:
            kind = kind_index(fields["kind"])
            values = np.concatenate([_numbers(fields[name]).ravel() for name in KINDS[kind]._FIELDS])
            if np.isnan(values).any():
                raise ValueError("the surface has a parameter that is no number. Give what to_dict returned.")
            covariance = _covariance_from(fields["covariance"])
            core = _core.Surface(kind, values.tolist(), covariance, fields["label"], fields["pixels"], fields["rms"])
            return wrap(core, None if fields.get("extent") is None else Patches([_patch_from(fields)]))
        except KeyError as error:
            raise ValueError(f"the surface lacks {error}. Give what to_dict returned.") from None
        except TypeError:
            raise ValueError("the surface holds a value of the wrong type. Give what to_dict returned.") from None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.core, Patches([self._patch]) if self._patch else None, 0, self._inliers)

    def __eq__(self, other: object) -> bool:
        return self.core.equals(other.core) if isinstance(other, Surface) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.kind, self.label, self.pixels, self.rms))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.label}: {self.pixels} pixels, {headline(self)}, {self._placement()}>"

    def _placement(self) -> str:
        std = self.std
        return ", ".join(f"{name} {plus_minus(getattr(self, name), std[name])}" for name in self._SHOWN)


class _Simple(Surface):
    __slots__ = ()

    @property
    def extremes(self) -> Floats | None:
        """(2, 3): the valley and the peak of `flatness` or `roundness`. None if it has too few points to filter."""
        return _optional_array(self._patch.extremes) if self._patch else None


class Plane(_Simple):
    """normal · x + offset = 0.

    The covariance is of (t1, t2, the shift of `center` along the normal). The tilts t1 and t2 move the normal along
    `tangent_basis(normal)`.
    """

    __slots__ = ()
    kind = "plane"
    _FIELDS = ("center", "normal")
    _DERIVED = ("offset", "convex", "outline", "flatness", "extremes", "holes")
    _SHOWN = ("normal",)

    @property
    def center(self) -> Floats:
        """On the plane, in the middle of the part seen."""
        return self.core.values[:3]

    @property
    def normal(self) -> Floats:
        """Unit, toward the sensor."""
        return self.core.values[3:]

    @property
    def offset(self) -> float:
        """The signed distance of the origin from the plane."""
        return self.core.offset()

    @property
    def convex(self) -> None:
        return None

    @property
    def flatness(self) -> float | None:
        """The peak to valley of its form about the least-squares plane: FLTt of ISO 12781.

        A Gaussian filter with a cut-off of 16 samples takes out the noise. The rim and lone spikes are left out, but a
        dent, burr or scratch that stands beyond the noise counts in full, whatever its label.
        """
        return self._patch.form if self._patch else None

    @property
    def holes(self) -> list[Hole] | None:
        """The round holes that it surrounds, largest first. None after `fit`."""
        holes = self._patch.holes if self._patch else None
        return None if holes is None else [Hole(core) for core in holes]

    @property
    def outline(self) -> Floats | None:
        """(K, 3): the corners of its outer border, anticlockwise as the sensor sees it.

        After `fit`, or for several pieces, those of their convex hull.
        """
        return self._patch.outline if self._patch else None

    @property
    def gtsam_covariance(self) -> Floats:
        """Of (t1, t2, offset), the local coordinates of GTSAM's OrientedPlane3. It is not the noise of its factor."""
        return self.core.gtsam_covariance()

    def gtsam_factor_covariance(self, predicted_normal: ArrayLike | None = None) -> Floats:
        """(3, 3): the noise of GTSAM's OrientedPlane3Factor that has `[*normal, offset]` as its measurement.

        Parameters
        ----------
        predicted_normal : (3,) array_like, optional
            The landmark's normal in the sensor's frame, as the graph predicts it; by default, `normal`. The factor
            measures tilts in its basis, which jumps where two components are equally small, as for a level floor.
        """
        predicted = None if predicted_normal is None else as_floats(predicted_normal, 3, "predicted_normal")
        return self.core.gtsam_factor_covariance(predicted)


class _Round(_Simple):
    __slots__ = ()

    @property
    def roundness(self) -> float | None:
        """The peak to valley of its form over the whole face, filtered as a plane's `flatness` is."""
        return self._patch.form if self._patch else None


class _Axial(_Round):
    __slots__ = ()
    _DERIVED = ("ends", "arc", "roundness", "extremes")

    @property
    def axis(self) -> Floats:
        """Unit. A cone's runs from the apex into the cone."""
        return self.core.values[3:6]

    @property
    def ends(self) -> Floats | None:
        """(2, 3): where the part seen starts and ends on the axis; for a torus, in the middle of its tube."""
        return _optional_array(self._patch.ends) if self._patch else None

    @property
    def length(self) -> float | None:
        """The distance between the `ends`."""
        return None if self.ends is None else math.dist(*self.ends)

    @property
    def arc(self) -> float | None:
        """The angle that the part seen spans round the axis."""
        return self._patch.arc if self._patch else None


class Sphere(_Round):
    """The covariance is of (x, y, z of the center, radius)."""

    __slots__ = ()
    kind = "sphere"
    _FIELDS = ("center", "radius", "convex")
    _DERIVED = ("roundness", "extremes")
    _SHOWN = ("center",)

    @property
    def center(self) -> Floats:
        return self.core.values[:3]

    @property
    def radius(self) -> float:
        return float(self.core.values[3])


class Cylinder(_Axial):
    """The covariance is of (two shifts of `center`, two tilts of `axis`, radius), both along `tangent_basis(axis)`."""

    __slots__ = ()
    kind = "cylinder"
    _FIELDS = ("center", "axis", "radius", "convex")
    _SHOWN = ("center", "axis")

    @property
    def center(self) -> Floats:
        """On the axis, in the middle of the part seen."""
        return self.core.values[:3]

    @property
    def radius(self) -> float:
        return float(self.core.values[6])


class Cone(_Axial):
    """The covariance is of (x, y, z of the apex, two tilts of `axis` along `tangent_basis(axis)`, half_angle)."""

    __slots__ = ()
    kind = "cone"
    _FIELDS = ("apex", "axis", "half_angle", "convex")
    _SHOWN = ("apex", "axis")

    @property
    def apex(self) -> Floats:
        return self.core.values[:3]

    @property
    def half_angle(self) -> float:
        """Between the axis and the surface."""
        return float(self.core.values[6])


class Quadric(Surface):
    """form · (x², y², z², xy, xz, yz) + normal · (x, y, z) = 0, with (x, y, z) taken from `point`.

    The covariance is of (the six of `form`, two tilts of `normal` along `tangent_basis(normal)`, the shift of the
    surface at `point` along the normal).
    """

    __slots__ = ()
    kind = "quadric"
    _FIELDS = ("point", "normal", "form")
    _DERIVED = ("type", "center", "axes", "semi_axes", "convex")
    _SHOWN = ("point",)

    @property
    def point(self) -> Floats:
        """On the surface, in the middle of the part seen."""
        return self.core.values[:3]

    @property
    def normal(self) -> Floats:
        """Unit, at `point`, toward the sensor."""
        return self.core.values[3:6]

    @property
    def form(self) -> Floats:
        """(6,), in 1 / length."""
        return self.core.values[6:]

    @property
    def type(self) -> str:
        """Such as "ellipsoid" or "hyperbolic paraboloid". A term within three deviations of zero counts as absent."""
        return self.core.geometry().type

    @property
    def center(self) -> Floats | None:
        """A cone's is its apex, and a cylinder's is on its axis. Paraboloids have none."""
        return _optional_array(self.core.geometry().center)

    @property
    def axes(self) -> Floats:
        """(3, 3): each row is a unit principal direction, from the most curved to the least."""
        return np.array(self.core.geometry().axes)

    @property
    def semi_axes(self) -> Floats | None:
        """Along `axes`, so the shortest first. Infinite along a cylinder. Cones and paraboloids have none."""
        return _optional_array(self.core.geometry().semi_axes)

    @property
    def convex(self) -> bool | None:
        return self.core.geometry().convex


class Torus(_Axial):
    """hypot(d - major_radius, z) = minor_radius, where z is the height along the axis and d the distance from it.

    The covariance is of (x, y, z of the center, two tilts of `axis` along `tangent_basis(axis)`, major_radius,
    minor_radius).
    """

    __slots__ = ()
    kind = "torus"
    _FIELDS = ("center", "axis", "major_radius", "minor_radius", "convex")
    _SHOWN = ("center", "axis")

    @property
    def center(self) -> Floats:
        return self.core.values[:3]

    @property
    def major_radius(self) -> float:
        """Of the ring. It may be less than `minor_radius`, and is negative for a barrel."""
        return float(self.core.values[6])

    @property
    def minor_radius(self) -> float:
        """Of the tube."""
        return float(self.core.values[7])

    @property
    def length(self) -> float | None:
        """Along the middle of the tube, from one of the `ends` to the other."""
        return None if self.arc is None else self.arc * abs(self.major_radius)

    @property
    def coefficients(self) -> None:
        return None


KINDS = (Plane, Sphere, Cylinder, Cone, Quadric, Torus)


def wrap(core: _core.Surface, patches: Patches | None = None, index: int = 0, inliers: Mask | None = None) -> Surface:
    """The core's surface as an object of its kind, whose face is `patches[index]`."""
    return KINDS[core.kind](core, patches, index, inliers)


def kind_index(kind: str) -> int:
    """The core's number for a kind's name."""
    names = [cls.kind for cls in KINDS]
    if kind not in names:
        raise ValueError(f"kind must be one of {', '.join(names)}; got {kind!r}.")
    return names.index(kind)


def tangent_basis(unit: ArrayLike) -> Floats:
    """(2, 3): the directions b1 and b2 along which covariances give the tilts of a unit vector u.

    As in GTSAM, b1 = unit(u × e) and b2 = u × b1, where e is the coordinate axis of u's smallest component.
    """
    return np.array(_core.tangent_basis(as_unit(unit, "unit")))


def _at_points(measure: Callable[[Floats], Floats], points: ArrayLike) -> Floats:
    array = np.asarray(points, float)
    if array.shape[-1:] != (3,):
        raise ValueError(f"points need x, y and z along their last axis, as in (N, 3); got shape {array.shape}.")
    return measure(array.reshape(-1, 3)).reshape(array.shape[:-1])


def _optional_array(values: ArrayLike | None) -> Floats | None:
    return None if values is None else np.array(values, float)


def _numbers(stored: Any) -> Floats:
    try:
        return np.array(stored, float)
    except (ValueError, OverflowError) as error:  # Words, ragged rows or an integer past any float.
        raise TypeError from error


def _covariance_from(rows: Any) -> Floats:
    covariance = _numbers(rows)
    covariance[np.isnan(covariance)] = np.inf
    return covariance


def _patch_from(fields: Mapping[str, Any]) -> _core.Patch:
    # Where a file has no filtered form, the raw one stands for it.
    form = fields.get("flatness", fields.get("roundness", fields["peak_to_valley"]))
    holes = fields.get("holes")
    if holes is not None:
        holes = [(hole["center"], hole["radius"], _covariance_from(hole["covariance"]).ravel()) for hole in holes]
    sizes = fields["area"], fields["extent"], fields["peak_to_valley"]
    bounds = fields.get("outline", []), fields.get("ends"), fields.get("arc")
    return _core.Patch(*sizes, *bounds, form, fields.get("extremes"), holes)
