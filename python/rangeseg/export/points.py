"""What the writers of points share."""

import numpy as np
from numpy.typing import NDArray

from ..mesh import Mesh
from ..scene import Scene
from ..surfaces import Floats


def labelled_points(scene: Scene) -> tuple[Floats, NDArray[np.int32], Floats]:
    """(N, 3) points, NaN where there is no return, with their labels and residuals. A triangle is its centroid."""
    source = scene.source
    points = source.vertices[source.triangles].mean(axis=1) if isinstance(source, Mesh) else source.points
    return points.reshape(-1, 3), scene.labels.ravel(), scene.residuals.ravel()
