"""ROS messages: Image, CompressedImage, CameraInfo and PointCloud2."""

import io
from typing import Any

import numpy as np

from ..arrays import check_size
from ..camera import Camera
from . import files, png
from .cameras import calibration_of
from .cameras.fields import fields_of
from .scans import PICTURE, ZERO, Cloud, Raster

# The type of each encoding that holds depth, and metres per unit by REP 118. mono16 states no unit.
DEPTH_ENCODINGS = {"16UC1": ("u2", 0.001), "32FC1": ("f4", 1.0), "64FC1": ("f8", 1.0), "mono16": ("u2", None)}
# By the constants of PointField, from 1.
FIELD_TYPES = ("V1", "i1", "u1", "i2", "u2", "i4", "u4", "f4", "f8", "i8", "u8", "u1")
# compressedDepth puts its method and two floats before the PNG.
COMPRESSED_HEADER_BYTES = 12
PNG_SIGNATURE = b"\x89PNG"
# Of a PNG's first chunk: where its bit depth and colour type stand, and what they are for 16-bit grey.
PNG_KIND, GREY_16 = slice(24, 26), b"\x10\x00"


def encoding_of(message: Any) -> str:
    """Of an Image, or of a CompressedImage that holds depth without loss."""
    if hasattr(message, "encoding"):
        return str(message.encoding)
    stated = str(message.format.partition(";")[0].strip())
    if "compressedDepth" in message.format:
        return stated
    if _is_plain_png(message) and bytes(message.data[PNG_KIND]) == GREY_16:
        return "16UC1" if stated == "16UC1" else "mono16"
    return repr(message.format)


def stamp_of(message: Any) -> dict[str, Any]:
    """The fields of a scan that its header gives."""
    stamp = message.header.stamp
    return {"stamp_ns": stamp.sec * 10**9 + stamp.nanosec, "frame_id": message.header.frame_id or None}


def raster(message: Any, camera: Camera | None, unit: float | None) -> Raster:
    """`unit` is the length of a count, if the bag states one."""
    if (encoding := encoding_of(message)) not in DEPTH_ENCODINGS:
        raise ValueError(PICTURE.format(f"its encoding is {encoding}"))
    kind, scale = DEPTH_ENCODINGS[encoding]
    if hasattr(message, "format"):
        values = _decompressed(message, kind)
    else:
        values = _grid(message, np.dtype((">" if message.is_bigendian else "<") + kind), message.step)
    return Raster(values, camera, unit if unit and kind == "u2" else scale, **stamp_of(message))


def cloud(message: Any) -> Cloud:
    order = ">" if message.is_bigendian else "<"
    names, offsets = [field.name for field in message.fields], [field.offset for field in message.fields]
    types = [order + FIELD_TYPES[field.datatype] for field in message.fields]
    record = files.point_record(names, types, offsets, message.point_step)
    # With one row there is no step to take, and some drivers leave it 0.
    xyz = files.xyz_of(_grid(message, record, message.row_step if message.height > 1 else len(message.data)))
    return Cloud(xyz if min(xyz.shape[:2]) > 1 else xyz.reshape(-1, 3), ZERO, **stamp_of(message))


def camera(info: Any, is_rectified: bool) -> Camera:
    """ROS 1 spells the matrices in capitals, ROS 2 does not."""
    fields = fields_of(vars(info))
    if is_rectified:
        fields.update(d=[], distortionmodel="")
        if fields["k"][0] != 0 and fields["p"][0] != 0:
            fields["k"] = np.reshape(fields["p"], (3, 4))[:, :3]
    return calibration_of({**fields, "roi": vars(info.roi)}).camera


def _grid(message: Any, dtype: np.dtype[Any], step: int) -> Any:
    rows, columns, size = message.height, message.width, len(message.data)
    check_size(rows, columns)
    if step < columns * dtype.itemsize or size != rows * step:
        raise files.damaged(f"a message of {columns}×{rows} with {step:,} bytes a row holds {size:,} bytes")
    return np.ndarray((rows, columns), dtype, message.data, strides=(step, dtype.itemsize))


def _is_plain_png(message: Any) -> bool:
    return bytes(message.data[: len(PNG_SIGNATURE)]) == PNG_SIGNATURE


def _decompressed(message: Any, kind: str) -> Any:
    if "rvl" in message.format:
        raise ValueError("Depth compressed with RVL is not supported. Record it raw, or with the png method.")
    packed = bytes(message.data[0 if kind == "u2" and _is_plain_png(message) else COMPRESSED_HEADER_BYTES :])
    counts = png.decode(io.BytesIO(packed), len(packed)).values
    if kind == "u2":
        return counts
    # Floats are stored as quantized inverse depth.
    gain, offset = np.frombuffer(message.data, "<f4", 2, 4)
    return np.divide(gain, counts - offset, out=np.zeros(counts.shape, np.float32), where=counts > 0)
