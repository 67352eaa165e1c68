"""From a range image, a cloud or a mesh to its surfaces."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import thread_count
from .cloud import PointCloud
from .image import RangeImage
from .mesh import Mesh
from .noise import NoiseModel
from .options import Detail, Options
from .published import DistanceHistogram
from .reasons import Gaps
from .scene import Scene

# Checking and converting settings takes longer than a tenth of a coarse frame, so the usual two are made once.
_DEFAULTS = {"fine": Options(), "coarse": Options(detail="coarse")}


@dataclass(frozen=True, eq=False)
class Stages:
    """What the segmenter made on the way.

    Attributes
    ----------
    outliers : (H, W) bool
        Spikes and pixels at an edge.
    regions : (H, W) int32
        The dominant regions, from 1: whole cells, before their borders were settled pixel by pixel.
    uncertainty : dict of int to float
        Each label's measure of uncertainty: the spectral norm of its surface's covariance.
    histogram : DistanceHistogram or None
        The published method's optimal distances, and the threshold that it used.
    """

    outliers: NDArray[np.bool_]
    regions: NDArray[np.int32]
    uncertainty: dict[int, float]
    histogram: DistanceHistogram | None = None


def segment(
    image: RangeImage | PointCloud | Mesh,
    *,
    mask: ArrayLike | None = None,
    detail: Detail = "fine",
    threads: int | None = None,
    **settings: Any,
) -> Scene:
    """Find the planes, spheres, cylinders, cones, tori and quadrics of a range image, a cloud or a mesh.

    Parameters
    ----------
    image : RangeImage, PointCloud or Mesh
    mask : (H, W), (N,) or (T,) array_like, optional
        Only the pixels, points or triangles that are true take part.
    detail : "fine" or "coarse"
        Coarse is for frame rate: large surfaces only.
    threads : int, optional
        By default, every core that the process may use. The result is the same at any count.
    **settings
        The other fields of `Options`.

    Examples
    --------
    >>> import rangeseg as rs
    >>> z = np.random.default_rng(0).normal(0, 0.01, (60, 80))
    >>> z[:, 50:] += 1
    >>> [surface.kind for surface in rs.segment(rs.from_height_map(z, pitch=(1, 1))).surfaces]
    ['plane', 'plane']
    """
    return _run(_core.segment, image, mask, _options(detail, settings), thread_count(threads))


class Segmenter:
    """Segments one camera's frames in turn, keeping its buffers, ray tables and noise model between them.

    A scene that it has returned never changes. It takes the settings of `segment`.
    """

    def __init__(self, *, detail: Detail = "fine", threads: int | None = None, **settings: Any) -> None:
        self.options = _options(detail, settings)
        self._threads = thread_count(threads)
        self._segmenter = _core.Segmenter()

    def segment(self, image: RangeImage | PointCloud | Mesh, *, mask: ArrayLike | None = None) -> Scene:
        """The surfaces of the next frame."""
        return _run(self._segmenter.segment, image, mask, self.options, self._threads)

    __call__ = segment


def _options(detail: Detail, settings: dict[str, Any]) -> Options:
    if not settings and isinstance(detail, str) and detail in _DEFAULTS:
        return _DEFAULTS[detail]
    return Options.from_dict({"detail": detail, **settings})


def _per_pixel(name: str, values: NDArray[Any], image: RangeImage | PointCloud | Mesh) -> NDArray[Any]:
    if values.shape != image.shape:
        whose = "image" if isinstance(image, RangeImage) else "input"
        raise ValueError(f"{name} needs the {whose}'s shape {image.shape}, got {values.shape}.")
    return values


def _run(
    call: Callable[..., Any],
    image: RangeImage | PointCloud | Mesh,
    mask: ArrayLike | None,
    options: Options,
    threads: int,
) -> Scene:
    """`call` segments an image."""
    if isinstance(image, PointCloud):
        call = _core.segment_cloud
    elif isinstance(image, Mesh):
        call = _core.segment_mesh
    elif not isinstance(image, RangeImage):
        raise ValueError(
            f"image must be a RangeImage, a PointCloud or a Mesh, got {type(image).__name__}. "
            "Make one with read, from_depth, from_points, from_height_map, from_cloud or from_mesh."
        )
    if mask is not None:
        mask = _per_pixel("mask", np.array(mask, dtype=bool, order="C"), image).view(np.uint8)
    if isinstance(options.noise, np.ndarray):
        _per_pixel("noise", options.noise, image)
    labels, surfaces, noise, squares, arrays = call(image.core, options.to_core(), mask, threads)
    scene = Scene(image, labels, surfaces, options, NoiseModel(*noise), Gaps(squares, mask))
    if arrays is not None:
        uncertainty = {s.label: float(np.linalg.norm(s.covariance, 2)) for s in scene.surfaces}
        histogram = None if arrays[2] is None else DistanceHistogram.from_core(arrays[2])
        scene.stages = Stages(arrays[0].view(bool), arrays[1], uncertainty, histogram)
    return scene
