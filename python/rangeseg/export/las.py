"""A scene as LAS or LAZ, with `label` and `residual` as extra dimensions."""

import math
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..io.files import optional
from ..io.las import opened
from ..pictures.colours import label_colours
from ..scene import Scene
from .points import labelled_points

SUFFIXES = (".las", ".laz")
_EXTRA = {"label": (np.int32, "Surface; 0 is none"), "residual": (np.float32, "Distance from the surface")}
_WITH_COLOUR = 7  # the point format
_ONLY_RETURN = 0x11  # the first of one, in four bits each
_TO_16_BITS = np.uint16(257)  # takes a colour of 255 to 65535
_MOST_STEPS = 2**31 - 1  # from the offset, of a coordinate


def write(file: BinaryIO, scene: Scene, suffix: str, original: Path | None) -> None:
    laspy = optional("laspy", "las")
    optional("lazrs", "las")
    extra = [laspy.ExtraBytesParams(name, *rest) for name, rest in _EXTRA.items()]
    data, labels, residuals = _new(laspy, scene, extra) if original is None else _copied(original, scene, extra)
    data.label, data.residual = labels, residuals
    # The parallel backend's threads do not survive a fork.
    data.write(file, do_compress=suffix == ".laz", laz_backend=laspy.LazBackend.Lazrs)


def _new(laspy: Any, scene: Scene, extra: list[Any]) -> tuple[Any, Any, Any]:
    points, labels, residuals = labelled_points(scene)
    seen = ~np.isnan(points[:, 0])
    axes, labels = np.array([axis[seen] for axis in points.T]), labels[seen]
    low, high = (axes.min(axis=1), axes.max(axis=1)) if len(labels) else np.zeros((2, 3))
    # The finest power of ten that reaches every point.
    step = 10.0 ** math.ceil(math.log10(((high - low).max() or 1) / _MOST_STEPS))
    header = laspy.LasHeader(point_format=_WITH_COLOUR, version="1.4")
    header.scales, header.offsets = np.full(3, step), np.round((low + high) / 2 / step) * step
    header.global_encoding.wkt = True  # Formats from 6 on require it.
    header.add_extra_dims(extra)  # Afterwards, it would copy every field.
    data = laspy.LasData(header, laspy.ScaleAwarePointRecord.zeros(len(labels), header=header))
    data.X, data.Y, data.Z = np.rint((axes - header.offsets[:, None]) / step)
    data.points.array["bit_fields"] = _ONLY_RETURN
    colours = label_colours(len(scene.surfaces)).T * _TO_16_BITS
    data.red, data.green, data.blue = (channel[labels] for channel in colours)
    return data, labels, residuals[seen]


def _copied(original: Path, scene: Scene, extra: list[Any]) -> tuple[Any, Any, Any]:
    count = getattr(scene.source, "point_count", None)
    with opened(original) as reader:
        if reader.header.point_count != count:
            raise ValueError(f"{original} holds {reader.header.point_count:,} points, and is not this scene's file.")
        data = reader.read()
    # The index of a cloud-optimized file does not hold for the copy.
    for records in (data.vlrs, data.evlrs or []):
        records[:] = [record for record in records if record.user_id != "copc"]
    if earlier := [name for name in _EXTRA if name in data.point_format.extra_dimension_names]:
        data.remove_extra_dims(earlier)
    data.add_extra_dims(extra)
    return data, scene.point_labels, scene.source.per_point(scene.residuals)
