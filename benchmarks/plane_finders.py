"""The peers of `segment`. Each gets ready points, and a distance within which a point belongs to its plane."""

from collections.abc import Callable
from typing import Any, NamedTuple

import cv2
import numpy as np
import open3d
from numpy.typing import NDArray

from .measuring import Job

Labels = NDArray[np.int32]
SMALLEST = 200  # pixels, as in the scoring
MOST_PLANES = 20  # where RANSAC stops
ITERATIONS = 1000
NO_PLANE = 255  # OpenCV's label


class Contender(NamedTuple):
    """The call to time, and how to get the label image from its result."""

    run: Job
    labels: Callable[[Any], Labels]


def use_one_thread() -> None:
    cv2.setNumThreads(1)
    open3d.utility.set_max_threads(1)
    open3d.utility.random.seed(0)


def opencv(points: NDArray[np.float64], threshold: float, block: int = 40, growth: float = 0.0) -> Contender:
    """findPlanes. Its threshold grows by `growth` × z²."""
    padded = np.dstack([points, np.zeros(points.shape[:2])]).astype(np.float32)
    settings = {"block_size": block, "min_size": max(block**2, SMALLEST), "threshold": threshold}
    return Contender(
        lambda: cv2.findPlanes(padded, None, sensor_error_a=growth, **settings)[0],
        lambda mask: np.where(mask == NO_PLANE, 0, mask.astype(np.int32) + 1),
    )


def open3d_ransac(points: NDArray[np.float64], threshold: float, most: int = MOST_PLANES) -> Contender:
    """segment_plane, again and again on what is left."""
    cloud, pixels = _cloud(points)

    def run() -> Labels:
        labels, rest, left = np.zeros(points.shape[:2], np.int32), cloud, pixels
        for label in range(1, most + 1):
            inliers = rest.segment_plane(threshold, 3, ITERATIONS)[1] if len(left) >= SMALLEST else []
            if len(inliers) < SMALLEST:
                break
            labels.flat[left[inliers]] = label
            rest, left = rest.select_by_index(inliers, invert=True), np.delete(left, inliers)
        return labels

    return Contender(run, np.asarray)


def open3d_patches(points: NDArray[np.float64], threshold: float, neighbours: int = 30) -> Contender:
    """detect_planar_patches with its defaults, and the normals that it needs. It gives boxes, which we fill."""
    cloud, pixels = _cloud(points)

    def run() -> Any:
        cloud.estimate_normals(open3d.geometry.KDTreeSearchParamKNN(neighbours))
        return cloud.detect_planar_patches()

    def fill(boxes: Any) -> Labels:
        labels = np.zeros(points.shape[:2], np.int32)
        for label, box in enumerate(sorted(boxes, key=lambda box: -box.extent[0] * box.extent[1]), 1):
            box.extent = [*box.extent[:2], 2 * threshold]
            labels.flat[pixels[box.get_point_indices_within_bounding_box(cloud.points)]] = label
        return labels

    return Contender(run, fill)


def _cloud(points: NDArray[np.float64]) -> tuple[Any, NDArray[np.intp]]:
    pixels = np.flatnonzero(np.isfinite(points[..., 0]))
    return open3d.geometry.PointCloud(open3d.utility.Vector3dVector(points.reshape(-1, 3)[pixels])), pixels
