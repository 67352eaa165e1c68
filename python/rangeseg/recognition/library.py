"""A library of models, and the naming of probes against it."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from numpy.typing import ArrayLike

from .. import _core
from ..curvature import checked_mask
from ..image import RangeImage
from ..scene import Scene
from ..segmentation import segment
from . import storage
from .groups import cutouts, touching_groups
from .match import Match, TooSmallError, decide
from .mixture import Mixture
from .published import Published
from .rays import cropped


class Library:
    """Named models of surfaces, to be recognised in any pose and partly hidden.

    Size matters: a scaled copy is another object, and all images must share one length unit. A library supports `len`,
    `in`, iteration over its names, and pickling.

    Parameters
    ----------
    method : Mixture or Published, optional
        From `rangeseg.recognition`; by default `Mixture()`.

    Examples
    --------
    >>> import numpy as np, rangeseg as rs
    >>> y, x = np.mgrid[-30:31, -30:31]
    >>> library = rs.Library()
    >>> library.add("ball", rs.from_height_map(np.sqrt(50**2 - x**2 - y**2), pitch=(1, 1)))
    >>> library.add("pipe", rs.from_height_map(np.sqrt(50**2 - x**2), pitch=(1, 1)))
    >>> library.recognize(rs.from_height_map(np.sqrt(50**2 - y**2), pitch=(1, 1))).name
    'pipe'
    """

    def __init__(self, method: Mixture | Published | None = None) -> None:
        if not isinstance(method, Mixture | Published | None):
            raise ValueError(f"method needs Mixture() or Published(), got {method!r}. To open a file, use load.")
        self._method = method or Mixture()
        self._unit: float | None = None  # the first view's pitch, so that the user's unit matters nowhere
        self._models: dict[str, tuple[Any, ...]] = {}

    @property
    def method(self) -> Mixture | Published:
        """How the library describes and compares surfaces."""
        return self._method

    def add(self, name: str, *images: RangeImage, masks: Sequence[ArrayLike | None] | None = None) -> None:
        """Add a model. If a view is refused, the library stays as it was.

        Parameters
        ----------
        name : str
        *images : RangeImage
            One view of the object, or several. They need not be registered.
        masks : sequence of (H, W) array_like of bool, optional
            For each view, the pixels that show the object.
        """
        if not isinstance(name, str) or not name.strip():
            raise ValueError(f"name needs some text, as in add('mug', image), got {name!r}.")
        if name in self._models:
            raise ValueError(
                f"The library already has a model named {name!r}. Choose another name, or remove that model and add "
                "all its views in one call."
            )
        if not images:
            raise ValueError(f"The model {name!r} needs at least one image.")
        if masks is not None and len(masks) != len(images):
            raise ValueError(
                f"masks needs a list with one mask for each of the {len(images)} images, got {len(masks)}."
            )
        unit, views = self._unit, []
        for k, image in enumerate(images):
            try:
                part, sampler = _prepared(image, None if masks is None else masks[k])
                unit = unit or math.sqrt(math.prod(sampler.pitch))
                views.append(self._method.describe(part, sampler, unit))
            except TooSmallError as error:
                raise TooSmallError(f"View {k + 1} of {name!r}: {error}") from None
        self._unit, self._models[name] = unit, tuple(views)

    def remove(self, name: str) -> None:
        """Take a model out."""
        self._check_known(name)
        del self._models[name]

    def recognize(
        self, image: RangeImage, mask: ArrayLike | None = None, *, priors: Mapping[str, float] | None = None
    ) -> Match:
        """Name the surface in an image.

        Parameters
        ----------
        image : RangeImage
        mask : (H, W) array_like of bool, optional
            The pixels that show the surface. It may miss part of the object, but should hold nothing else.
        priors : mapping of str to float, optional
            How likely models are beforehand, relative to 1 for each model not listed and for "unknown".

        Raises
        ------
        TooSmallError
            A `ValueError`, if too little of the surface shows to judge it.
        """
        unit = self._checked_unit(priors)
        errors, error_of_unknown = self._method.errors(*_prepared(image, mask), unit, self._models)
        for name, prior in (priors or {}).items():
            errors[name] -= math.log(prior)
        return decide(errors, error_of_unknown)

    def recognize_scene(
        self, scene: Scene | RangeImage, *, groups: bool = False, priors: Mapping[str, float] | None = None
    ) -> dict[tuple[int, ...], Match]:
        """Segment an image and name each surface, or each group of touching surfaces.

        Parameters
        ----------
        scene : RangeImage or Scene
            An image is segmented with the default settings, so its labels are those of `segment(image)`.
        groups : bool
            Take touching surfaces for one object. A surface that is far larger than any model, such as the table that
            the objects stand on, stays alone.
        priors : mapping of str to float, optional
            As for `recognize`.

        Returns
        -------
        dict of tuple of int to Match
            By the labels of each surface or group, largest surface first. Those too small to judge are left out.
        """
        unit = self._checked_unit(priors)
        if not isinstance(scene, Scene):
            scene = segment(scene)
        largest = max(view.area for views in self._models.values() for view in views) * unit**2
        parts = touching_groups(scene, largest) if groups else [(surface.label,) for surface in scene.surfaces]
        matches = {}
        for labels, (image, mask) in zip(parts, cutouts(scene, parts), strict=True):
            with suppress(TooSmallError):
                matches[labels] = self.recognize(image, mask, priors=priors)
        return matches

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the library to a file. If that fails, a file that was there stays intact."""
        storage.save(path, self._method, self._unit, self._models)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Library":
        """Read a file that `save` wrote. It holds only numbers and text, so nothing in it is run."""
        library = cls()
        library._method, library._unit, library._models = storage.load(path)
        return library

    def __len__(self) -> int:
        return len(self._models)

    def __iter__(self) -> Iterator[str]:
        return iter(self._models)

    def __contains__(self, name: object) -> bool:
        return name in self._models

    def __repr__(self) -> str:
        return f"<Library of {len(self)} model{'s' * (len(self) != 1)}, {self._method}>"

    def _checked_unit(self, priors: Mapping[str, float] | None) -> float:
        if not self._models or self._unit is None:
            raise ValueError("The library is empty. Add a model first.")
        for name, prior in (priors or {}).items():
            self._check_known(name)
            if not 0 < prior < math.inf:
                raise ValueError(f"The prior of {name!r} needs a positive number, got {prior!r}.")
        return self._unit

    def _check_known(self, name: str) -> None:
        if name not in self._models:
            raise ValueError(f"The library has no model named {name!r}. list(library) gives its names.")


def _prepared(image: RangeImage, mask: ArrayLike | None) -> tuple[RangeImage, _core.CurvatureSampler]:
    part = cropped(image, checked_mask(image, mask))
    sampler = _core.CurvatureSampler(part.core)
    if sampler.area == 0:
        raise TooSmallError
    return part, sampler
