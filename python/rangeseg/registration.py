"""The motion between two scans."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import thread_count
from .cloud import PointCloud
from .image import RangeImage
from .scene import Scene
from .segmentation import segment


@dataclass(frozen=True, eq=False)
class Registration:
    """The motion between two scans.

    Attributes
    ----------
    pose : (4, 4) ndarray
        From the source's frame to the target's.
    covariance : (6, 6) ndarray
        As GTSAM's `Pose3`: of a small turn and then a shift, in the source's frame, applied before the pose.
    pairs : list of (int, int)
        The labels of a face of the source and of the same face in the target. No label occurs twice on one side.
    overlap : float
        The share of a scan's surface that lies on the other: the larger of the two. Large faces count for less.
    rms : float
        The root mean square distance between the surfaces there or, if only sphere targets fix the pose, between
        their centres.
    """

    pose: NDArray[np.float64]
    covariance: NDArray[np.float64]
    pairs: list[tuple[int, int]]
    overlap: float
    rms: float

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, ready for JSON."""
        arrays = {name: np.array(getattr(self, name)).tolist() for name in ("pose", "covariance", "pairs")}
        return arrays | {"overlap": self.overlap, "rms": self.rms}


def register(
    source: Scene | RangeImage | PointCloud,
    target: Scene | RangeImage | PointCloud,
    *,
    guess: ArrayLike | None = None,
    threads: int | None = None,
) -> Registration:
    """Find the rigid motion that lays one scan on another.

    They need to share a quarter of either's surface, or three sphere targets, and one unit of length.

    Parameters
    ----------
    source, target : Scene, RangeImage or PointCloud
        An image or a cloud is segmented with the default settings.
    guess : (4, 4) array_like, optional
        Only poses near it are tried, which is faster and settles a symmetric scene. None is needed otherwise.
    threads : int, optional
        By default, every core that the process may use. The result is the same at any count.

    Raises
    ------
    ValueError
        If the scans do not match, or do not fix the motion. The message says which, and why.
    """
    count = thread_count(threads)
    if guess is not None:
        guess = np.asarray(guess, float)
        if guess.shape != (4, 4):
            raise ValueError(f"guess needs a 4×4 rigid motion from the source to the target, got shape {guess.shape}.")
    moving, fixed = as_scene(source, "source", threads), as_scene(target, "target", threads)
    start = None if guess is None else np.ravel(guess).tolist()
    found = _core.register_scans(scan_of(moving, count), scan_of(fixed, count), start, count)
    pose, covariance = np.reshape(found.pose, (4, 4)), np.reshape(found.covariance, (6, 6))
    return Registration(pose, covariance, [(a, b) for a, b in found.pairs], found.overlap, found.rms)


def as_scene(given: object, name: str, threads: int | None) -> Scene:
    """The scene of an image or a cloud."""
    if isinstance(given, RangeImage | PointCloud):
        return segment(given, threads=threads)
    if isinstance(given, Scene) and isinstance(given.source, RangeImage | PointCloud):
        return given
    kind = type(given.source if isinstance(given, Scene) else given).__name__
    raise ValueError(
        f"{name} needs a RangeImage, a PointCloud or the Scene of one, got {kind}. Make one with read or a from_* "
        "function. To find a mesh in a scan, add it to a Library and call locate."
    )


def scan_of(scene: Scene, threads: int, mask: NDArray[np.bool_] | None = None) -> _core.Scan:
    """For the alignment engine. Only the pixels of `mask`, by default the scene's own, are aligned."""
    kept = scene._gaps.mask if mask is None else mask
    return _core.Scan(scene.source.core, scene.labels, [s.core for s in scene.surfaces], scene.noise, kept, threads)
