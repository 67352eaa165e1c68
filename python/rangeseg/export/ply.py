"""The points of a scene as binary PLY. CloudCompare loads a property named scalar_* as a scalar field unasked."""

from typing import BinaryIO

import numpy as np

from ..pictures.colours import label_colours
from ..scene import Scene

# Doubles keep the precision of site coordinates.
_PROPERTIES = ("double x", "double y", "double z", "uchar red", "uchar green", "uchar blue")
_SCALARS = ("int scalar_label", "float scalar_residual")
_RECORD = np.dtype([("xyz", "V24"), ("rgb", "V3"), ("label", "<i4"), ("residual", "<f4")])


def write(file: BinaryIO, scene: Scene) -> None:
    points = scene.image.points.reshape(-1, 3).astype("<f8", copy=False)
    seen = np.isfinite(points[:, 0])
    labels = scene.labels.ravel()[seen]
    records = np.empty(len(labels), _RECORD)
    records["xyz"] = points.view("V24")[:, 0][seen]
    records["rgb"] = label_colours(len(scene.surfaces)).view("V3")[:, 0].take(labels)
    records["label"] = labels
    records["residual"] = scene.residuals.ravel()[seen]
    properties = "".join(f"property {line}\n" for line in (*_PROPERTIES, *_SCALARS))
    file.write(
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(records)}\n{properties}end_header\n".encode()
    )
    file.write(records.view(np.uint8).data)
