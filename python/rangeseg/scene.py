"""The result of a segmentation."""

import operator
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from .mesh import Mesh
from .patches import Patches
from .surfaces import Surface, kind_index, wrap
from .wording import surface_rows, surface_table


class Scene:
    """The surfaces of a range image, a cloud or a mesh, and what belongs to each. `print` it for a table.

    Its arrays have a value for each pixel (H, W), point (N,) or triangle (T,).

    Attributes
    ----------
    source : RangeImage, PointCloud or Mesh
        What was segmented.
    labels : int32 array
        The surface of each pixel, point or triangle; 0 is none. Read-only, because areas and outlines are measured
        from it on demand.
    surfaces : list of Surface
        Largest first. `surfaces[k]` has the label k + 1.
    options
        The settings that were used.
    noise
        The sensor's noise, as measured from the source.
    stages
        The intermediate results, if they were asked for.
    """

    def __init__(
        self,
        source: Any,
        labels: NDArray[np.int32],
        core_surfaces: Sequence[_core.Surface],
        options: Any,
        noise: Any,
        gaps: Any,
        stages: Any = None,
    ) -> None:
        labels.setflags(write=False)
        self.source = source
        self.labels = labels
        patches = Patches(lambda: _core.patches(source.core, labels, core_surfaces))
        self.surfaces = [wrap(core, patches, index) for index, core in enumerate(core_surfaces)]
        self.options = options
        self.noise = noise
        self.stages = stages
        self._gaps = gaps
        self._cores = core_surfaces

    def __reduce__(self) -> tuple[Any, ...]:
        return Scene, (self.source, self.labels, self._cores, self.options, self.noise, self._gaps, self.stages)

    @property
    def image(self) -> Any:
        """The `source`, by the name that suits a range image."""
        return self.source

    @property
    def elements(self) -> str:
        """What carries the labels: "pixels", "points" or "triangles"."""
        return "triangles" if isinstance(self.source, Mesh) else "points" if self.labels.ndim == 1 else "pixels"

    @property
    def summary(self) -> str:
        """Such as "3 surfaces in 480×640 pixels"."""
        count, size = len(self.surfaces), "×".join(map(str, self.labels.shape))
        return f"{count or 'No'} surface{'' if count == 1 else 's'} in {size} {self.elements}"

    @cached_property
    def _joiner(self) -> _core.Joiner | _core.MeshJoiner:
        arguments = self.source.core, self.labels, self.options.to_core(), self._gaps.mask
        return _core.MeshJoiner(*arguments) if isinstance(self.source, Mesh) else _core.Joiner(*arguments)

    @cached_property
    def same_surface(self) -> list[tuple[int, ...]]:
        """Groups of labels that are pieces of one surface. Pass a group to `join`."""
        return [tuple(group) for group in self._joiner.same_surface(self._cores)] if len(self._cores) > 1 else []

    @cached_property
    def touching(self) -> list[tuple[int, int]]:
        """The pairs of labels whose surfaces are seen to meet in space, not merely across a depth jump."""
        return _core.touching(self.source.core, self.labels, self._cores)

    @cached_property
    def residuals(self) -> NDArray[np.float64]:
        """The distance of each pixel or point from its surface, positive on the sensor's side. NaN where it has none.

        A triangle's is that of its farthest corner.
        """
        return _core.residuals(self.source.core, self.labels, self._cores).reshape(self.labels.shape)

    @cached_property
    def reasons(self) -> NDArray[np.uint8]:
        """Why each pixel, point or triangle has no label, as the values of `Reason`. 0 where it has one."""
        reasons: NDArray[np.uint8] = self._gaps.reasons(self.source, self.labels)
        return reasons

    @property
    def point_labels(self) -> NDArray[np.int32]:
        """(N,): the label of each point, in the order given, whether or not the points were put on a grid."""
        if isinstance(self.source, Mesh):
            raise ValueError("A mesh has no point_labels: its vertices lie between faces. labels has one a triangle.")
        return self.labels if self.labels.ndim == 1 else self.source.per_point(self.labels)

    def join(self, *faces: Surface | int, kind: str | None = None) -> Surface:
        """One fit to several faces, such as the pieces of a pipe behind a post.

        Parameters
        ----------
        *faces : Surface or int
            Surfaces of this scene, or their labels.
        kind : str, optional
            The kind to fit. By default, the simplest that suits them all.
        """
        if not faces:
            raise ValueError("join needs surfaces of this scene or their labels, as in scene.join(2, 5).")
        members = sorted({self._label_of(face) for face in faces})
        source, labels = self.source, self.labels
        cores = [self._cores[label - 1] for label in members]
        core = self._joiner.join(cores, None if kind is None else kind_index(kind))
        return wrap(core, Patches(lambda: _core.patches(source.core, np.isin(labels, members), [core])))

    def plot(self, *args: Any, **kwargs: Any) -> Any:
        """Draw the scene with Matplotlib. The arguments are those of `rangeseg.plot.plot_scene`."""
        from .plot import plot_scene

        return plot_scene(self, *args, **kwargs)

    def __repr__(self) -> str:
        return surface_table(self.surfaces, self.elements) if self.surfaces else self.summary

    def _repr_html_(self) -> str:
        header, *rows = surface_rows(self.surfaces, self.elements)
        head = "".join(f"<th>{name}</th>" for name in header)
        body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
        return f"<table><caption>{self.summary}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"

    def _label_of(self, face: Surface | int) -> int:
        try:
            label = face.label if isinstance(face, Surface) else operator.index(face)
        except TypeError:
            raise ValueError(f"join takes surfaces or labels, got {face!r}. Unpack a group: join(*group).") from None
        if not 1 <= label <= len(self._cores):
            raise ValueError(f"this scene has the labels 1 to {len(self._cores)}, not {label}.")
        if isinstance(face, Surface) and not face.core.equals(self._cores[label - 1]):
            raise ValueError(f"{face!r} is not a surface of this scene. Give one of scene.surfaces, unmoved.")
        return label
