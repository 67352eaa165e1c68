"""A scene as binary PLY. CloudCompare loads a property named scalar_* as a scalar field unasked."""

from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from ..mesh import Mesh
from ..pictures.colours import label_colours
from ..scene import Scene
from .points import labelled_points

# Doubles keep the precision of site coordinates.
_PROPERTIES = ("double x", "double y", "double z", "uchar red", "uchar green", "uchar blue")
_SCALARS = ("int scalar_label", "float scalar_residual")
_VERTEX = np.dtype([("xyz", "V24"), ("rgb_and_label", "V7"), ("residual", "<f4")])
_FACE_PROPERTIES = ("list uchar int vertex_indices", "int label")
_FACE = np.dtype([("size", "u1"), ("corners", "<i4", 3), ("label", "<i4")])
_CHUNK = 1 << 14  # records, which stay in the processor's cache while their fields are filled


def write(file: BinaryIO, scene: Scene) -> None:
    faces = None
    if isinstance(scene.source, Mesh):
        points, labels, residuals, faces = _split_at_borders(scene)
    else:
        points, labels, residuals = labelled_points(scene)
    seen = np.flatnonzero(~np.isnan(points[:, 0]))
    elements = _element("vertex", len(seen), (*_PROPERTIES, *_SCALARS))
    elements += "" if faces is None else _element("face", len(faces), _FACE_PROPERTIES)
    file.write(f"ply\nformat binary_little_endian 1.0\n{elements}end_header\n".encode())

    numbers = np.arange(len(scene.surfaces) + 1, dtype="<i4")[:, None].view(np.uint8)
    by_label = np.hstack([label_colours(len(scene.surfaces)), numbers]).view("V7")[:, 0]
    xyz, buffer = points.astype("<f8", copy=False).view("V24")[:, 0], np.empty(_CHUNK, _VERTEX)
    for first in range(0, len(seen), _CHUNK):
        records = buffer[: len(chosen := seen[first : first + _CHUNK])]
        records["xyz"] = xyz.take(chosen)
        records["rgb_and_label"] = by_label.take(labels.take(chosen))
        records["residual"] = residuals.take(chosen)
        file.write(records.view(np.uint8).data)
    if faces is not None:
        file.write(faces.view(np.uint8).data)


def _element(name: str, count: int, properties: tuple[str, ...]) -> str:
    return f"element {name} {count}\n" + "".join(f"property {line}\n" for line in properties)


def _split_at_borders(scene: Scene) -> tuple[NDArray[Any], ...]:
    """Viewers colour vertices, so each face gets its own copy of those on its border."""
    mesh, stride = scene.source, max(len(scene.source.vertices), 1)
    keys, corners = np.unique(scene.labels[:, None].astype(np.int64) * stride + mesh.triangles, return_inverse=True)
    labels, points, residuals = keys // stride, mesh.vertices[keys % stride], np.full(len(keys), np.nan)
    ends = np.searchsorted(labels, np.arange(len(scene.surfaces) + 1), side="right")
    for surface, first, end in zip(scene.surfaces, ends, ends[1:], strict=False):
        residuals[first:end] = surface.distance(points[first:end])
    faces = np.empty(len(mesh.triangles), _FACE)
    faces["size"], faces["corners"], faces["label"] = 3, corners.reshape(-1, 3), scene.labels
    return points, labels, residuals, faces
