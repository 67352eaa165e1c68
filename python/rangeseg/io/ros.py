"""ROS messages: Image, CompressedImage, CameraInfo and PointCloud2."""

import io
from typing import Any

import numpy as np

from ..arrays import check_size
from ..camera import Camera
from . import files, png
from .cameras import calibration_of
from .scans import PICTURE, Cloud, Raster

# The type of each encoding that holds depth, and metres per unit by REP 118. mono16 states no unit.
DEPTH_ENCODINGS = {"16UC1": ("u2", 0.001), "32FC1": ("f4", 1.0), "64FC1": ("f8", 1.0), "mono16": ("u2", None)}
# By the constants of PointField, from 1.
FIELD_TYPES = ("V1", "i1", "u1", "i2", "u2", "i4", "u4", "f4", "f8", "i8", "u8", "u1")
# compressedDepth puts its method and two floats before the PNG.
COMPRESSED_HEADER_BYTES = 12


def encoding_of(message: Any) -> str:
    """Of an Image, or of a CompressedImage that holds depth."""
    if hasattr(message, "encoding"):
        return str(message.encoding)
    return str(message.format.partition(";")[0] if "compressedDepth" in message.format else message.format)


def raster(message: Any, camera: Camera | None) -> Raster:
    if (encoding := encoding_of(message)) not in DEPTH_ENCODINGS:
        raise ValueError(PICTURE.format(f"its encoding is {encoding}"))
    kind, scale = DEPTH_ENCODINGS[encoding]
    if hasattr(message, "format"):
        return Raster(_decompressed(message, kind), camera, scale)
    dtype = np.dtype((">" if message.is_bigendian else "<") + kind)
    return Raster(_grid(message, dtype, message.step), camera, scale)


def cloud(message: Any) -> Cloud:
    order = ">" if message.is_bigendian else "<"
    names, offsets = [field.name for field in message.fields], [field.offset for field in message.fields]
    types = [order + FIELD_TYPES[field.datatype] for field in message.fields]
    record = files.xyz_record(names, types, offsets, message.point_step)
    # With one row there is no step to take, and some drivers leave it 0.
    xyz = files.xyz_of(_grid(message, record, message.row_step if message.height > 1 else len(message.data)))
    return Cloud(xyz if min(xyz.shape[:2]) > 1 else xyz.reshape(-1, 3))


def camera(info: Any, is_rectified: bool) -> Camera:
    """ROS 1 spells the matrices in capitals, ROS 2 does not."""
    fields = {name.lower().replace("_", ""): value for name, value in vars(info).items()}
    if is_rectified and fields["k"][0] != 0 and fields["p"][0] != 0:
        fields.update(k=np.reshape(fields["p"], (3, 4))[:, :3], d=[], distortionmodel="")
    return calibration_of({**fields, "roi": vars(info.roi)}).camera


def _grid(message: Any, dtype: np.dtype[Any], step: int) -> Any:
    rows, columns, size = message.height, message.width, len(message.data)
    check_size(rows, columns)
    if step < columns * dtype.itemsize or size != rows * step:
        raise files.damaged(f"a message of {columns}×{rows} with {step:,} bytes a row holds {size:,} bytes")
    return np.ndarray((rows, columns), dtype, message.data, strides=(step, dtype.itemsize))


def _decompressed(message: Any, kind: str) -> Any:
    if "rvl" in message.format:
        raise ValueError("Depth compressed with RVL is not supported. Record it raw, or with the png method.")
    packed = bytes(message.data[COMPRESSED_HEADER_BYTES:])
    counts = png.decode(io.BytesIO(packed), len(packed)).values
    if kind == "u2":
        return counts
    # Floats are stored as quantized inverse depth.
    gain, offset = np.frombuffer(message.data, "<f4", 2, 4)
    return np.divide(gain, counts - offset, out=np.zeros(counts.shape, np.float32), where=counts > 0)
