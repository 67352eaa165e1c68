"""A library of models, the naming of probes against it, and the search for them in a scene."""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from ..arrays import is_number, thread_count
from ..cloud import PointCloud
from ..curvature import checked_mask
from ..image import RangeImage
from ..mesh import Mesh
from ..noise import NoiseModel
from ..registration import as_scene, scan_of
from ..scene import Scene
from ..segmentation import segment
from . import storage
from .find import Find
from .groups import cutouts, touching_groups
from .match import Match, TooSmallError, decide
from .mixture import Mixture
from .published import Published
from .rays import cropped
from .shapes import MeshShape, Shape, ViewShape, noise_round
from .verdict import aligned_errors, shortlist


class Library:
    """Named models of objects, to be recognised or located in any pose and partly hidden.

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
        self._models: dict[str, tuple[Any, ...]] = {}  # the method's description of each view; a mesh has none
        self._shapes: dict[str, tuple[Shape, ...]] = {}  # a model from a version 1 file has none

    @property
    def method(self) -> Mixture | Published:
        """How the library describes and compares surfaces."""
        return self._method

    def add(self, name: str, *images: RangeImage | Mesh, masks: Sequence[ArrayLike | None] | None = None) -> None:
        """Add a model. If a view is refused, the library stays as it was.

        Parameters
        ----------
        name : str
        *images : RangeImage or Mesh
            One view of the object, or several, which need not be registered. Or one mesh, in the scans' length unit.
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
            raise ValueError(f"The model {name!r} needs at least one image, or a mesh.")
        if masks is not None and len(masks) != len(images):
            raise ValueError(
                f"masks needs a list with one mask for each of the {len(images)} images, got {len(masks)}."
            )
        if any(isinstance(image, Mesh) for image in images):
            return self._add_mesh(name, images, masks)
        unit, views, shapes = self._unit, [], []
        for k, image in enumerate(cast(Sequence[RangeImage], images)):
            mask = checked_mask(image, None if masks is None else masks[k])
            try:
                part, sampler = _prepared(image, mask)
                unit = unit or math.sqrt(math.prod(sampler.pitch))
                views.append(self._method.describe(part, sampler, unit))
                shapes.append(ViewShape.of(image, mask, noise_round(image, mask, None)))
                shapes[-1].core(None)
            except TooSmallError as error:
                raise TooSmallError(f"View {k + 1} of {name!r}: {error}") from None
        self._unit, self._models[name], self._shapes[name] = unit, tuple(views), tuple(shapes)

    def remove(self, name: str) -> None:
        """Take a model out."""
        self._check_known(name)
        del self._models[name], self._shapes[name]

    def recognize(
        self,
        image: RangeImage,
        mask: ArrayLike | None = None,
        *,
        priors: Mapping[str, float] | None = None,
        threads: int | None = None,
    ) -> Match:
        """Name the surface in an image.

        Parameters
        ----------
        image : RangeImage
        mask : (H, W) array_like of bool, optional
            The pixels that show the surface. It may miss part of the object, but should hold nothing else.
        priors : mapping of str to float, optional
            How likely models are beforehand, relative to 1 for each model not listed and for "unknown".
        threads : int, optional
            By default, every core that the process may use. The result is the same at any count.

        Raises
        ------
        TooSmallError
            A `ValueError`, if too little of the surface shows to judge it.
        """
        self._check(priors, threads)
        return self._match(image, checked_mask(image, mask), None, priors or {}, threads)

    def recognize_scene(
        self,
        scene: Scene | RangeImage,
        *,
        groups: bool = False,
        priors: Mapping[str, float] | None = None,
        threads: int | None = None,
    ) -> dict[tuple[int, ...], Match]:
        """Segment an image and name each surface, or each group of touching surfaces.

        Parameters
        ----------
        scene : RangeImage or Scene
            An image is segmented with the default settings, so its labels are those of `segment(image)`.
        groups : bool
            Take touching surfaces for one object. A surface that is far larger than any model, such as the table that
            the objects stand on, stays alone.
        priors, threads
            As for `recognize`.

        Returns
        -------
        dict of tuple of int to Match
            By the labels of each surface or group, largest surface first. Those too small to judge are left out.
        """
        self._check(priors, threads)
        if not isinstance(scene, Scene):
            scene = segment(scene, threads=threads)
        checked_mask(scene.image, None)
        parts = touching_groups(scene, self._largest_view()) if groups else [(s.label,) for s in scene.surfaces]
        matches = {}
        for labels, (image, mask) in zip(parts, cutouts(scene, parts), strict=True):
            with suppress(TooSmallError):
                matches[labels] = self._match(image, mask, scene.noise, priors or {}, threads)
        return matches

    def locate(self, scene: Scene | RangeImage | PointCloud, *, threads: int | None = None) -> list[Find]:
        """Find every copy of the models in a cluttered scene, each with its pose and pixels.

        Parameters
        ----------
        scene : RangeImage, PointCloud or Scene
            An image or a cloud is segmented with the default settings. To search only a part of it, give the scene of
            `segment(image, mask=...)`.
        threads : int, optional
            As for `recognize`.

        Returns
        -------
        list of Find
            Surest first.
        """
        self._check(None, threads)
        if old := [name for name, shapes in self._shapes.items() if not shapes]:
            raise ValueError(
                f"The models {', '.join(map(repr, old))} come from a version 1 library file, which holds no points. "
                "To locate them, they must be added again from their scans: remove each, then add it."
            )
        scene, count = as_scene(scene, "scene", threads), thread_count(threads)
        views = [(name, k, s.core(threads)) for name, shapes in self._shapes.items() for k, s in enumerate(shapes)]
        finds = []
        for found in _core.locate([core for *_, core in views], scan_of(scene, count), count):
            name, view, core = views[found.shape]
            pose, mask = np.reshape(found.pose, (4, 4)), np.zeros(scene.labels.shape, bool)
            mask.ravel()[found.members] = True
            finds.append(Find(name, pose, mask, found.score, view, core.points() @ pose[:3, :3].T + pose[:3, 3]))
        return finds

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the library to a file. If that fails, a file that was there stays intact."""
        storage.save(path, self._method, self._unit, self._models, self._shapes)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Library":
        """Read a file that `save` wrote. It holds only numbers and text, so nothing in it is run."""
        library = cls()
        library._method, library._unit, library._models, library._shapes = storage.load(path)
        return library

    def __len__(self) -> int:
        return len(self._models)

    def __iter__(self) -> Iterator[str]:
        return iter(self._models)

    def __contains__(self, name: object) -> bool:
        return name in self._models

    def __repr__(self) -> str:
        return f"<Library of {len(self)} model{'s' * (len(self) != 1)}, {self._method}>"

    def _add_mesh(self, name: str, given: Sequence[object], masks: object) -> None:
        if len(given) > 1 or masks is not None or not isinstance(mesh := given[0], Mesh):
            raise ValueError(f"A mesh is a whole model: give {name!r} one mesh, with no other views and no masks.")
        if isinstance(self._method, Published):
            raise ValueError("The published classifier knows only range images. Add the mesh to a default Library().")
        shape = MeshShape(mesh.vertices, mesh.triangles)
        shape.core(None)
        self._models[name], self._shapes[name] = (), (shape,)

    def _match(
        self,
        image: RangeImage,
        mask: NDArray[np.bool_] | None,
        noise: NoiseModel | None,
        priors: Mapping[str, float],
        threads: int | None,
    ) -> Match:
        def with_priors(errors: Mapping[str, float]) -> dict[str, float]:
            return {name: error - math.log(priors.get(name, 1)) for name, error in errors.items()}

        (part, sampler), unit = _prepared(image, mask), self._unit or 1.0
        viewed = {name: views for name, views in self._models.items() if views}
        if isinstance(self._method, Published):
            return decide(with_priors(self._method.errors(part, sampler, unit, viewed)), error_of_unknown=math.inf)
        errors, settled = self._method.errors(sampler, unit, viewed) if viewed else ({}, set())
        unsettled = {name: errors[name] for name in viewed if name not in settled and self._shapes[name]}
        meshes = [name for name in self._models if name not in viewed]
        if chosen := {name: self._shapes[name] for name in shortlist(with_priors(unsettled)) + meshes}:
            probe = ViewShape.of(image, mask, noise or noise_round(image, mask, threads))
            aligned = aligned_errors(probe, chosen, errors, self._method.tolerance / Mixture.tolerance, threads)
            # A model that missed the shortlist stays as far behind its last one, and is less likely than "unknown".
            if listed := [name for name in aligned if name in unsettled]:
                shift = max(0, *(aligned[name] for name in listed)) - max(errors[name] for name in listed)
                errors |= {name: error + max(shift, 0) for name, error in unsettled.items()}
            errors |= aligned
        return decide(with_priors(errors), error_of_unknown=0)

    def _largest_view(self) -> float:
        """The most area that a view of any model shows: of a mesh, about half."""
        areas = [view.area * (self._unit or 1) ** 2 for views in self._models.values() for view in views]
        halves = [s.area / 2 for shapes in self._shapes.values() for s in shapes if isinstance(s, MeshShape)]
        return float(max(areas + halves))

    def _check(self, priors: Mapping[str, float] | None, threads: int | None) -> None:
        thread_count(threads)
        if not self._models:
            raise ValueError("The library is empty. Add a model first.")
        for name, prior in (priors or {}).items():
            self._check_known(name)
            if not (is_number(prior) and 0 < prior < math.inf):
                raise ValueError(f"The prior of {name!r} needs a positive number, got {prior!r}.")

    def _check_known(self, name: str) -> None:
        if name not in self._models:
            raise ValueError(f"The library has no model named {name!r}. list(library) gives its names.")


def _prepared(image: RangeImage, mask: NDArray[np.bool_] | None) -> tuple[RangeImage, _core.CurvatureSampler]:
    part = cropped(image, mask)
    sampler = _core.CurvatureSampler(part.core)
    if sampler.area == 0:
        raise TooSmallError
    return part, sampler
