"""Camera intrinsics from JSON, YAML, OpenCV's XML and plain 3×3 text."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...camera import Camera
from .. import files
from ..text.tables import find_table
from .fields import MAX_DEPTH, Fields, Key, fields_of, first, numbers
from .lenses import with_lens

# Each tool's names for one thing, as `Key` spells them.
PINHOLE_KEYS = (
    ("fx", "fu", "focallengthx"),
    ("fy", "fv", "focallengthy"),
    ("cx", "ppx", "principalpointx"),
    ("cy", "ppy", "principalpointy"),
)
MATRIX_KEYS = ("k", "camk", "cameramatrix", "intrinsicmatrix", "intrinsics", "intrinsic", "intrinsicparams", "mtx")
# What follows a camera's name in a key.
MARKERS = ("fx", "cameramatrix", "intrinsicmatrix", "intrinsicparams", "intrinsics", "intrinsic")
SCALE_KEYS = ("depthscale", "depthunits", "zmultiplicationfactor")
SIZE_KEYS = (("width", "imagewidth", "xres", "w"), ("height", "imageheight", "yres", "h"))
# A skew below this share of fx moves no pixel by more than about a tenth of its width.
NEGLIGIBLE_SKEW = 2e-4
# BOP's scene_camera.json, with a camera for every frame, takes a few megabytes.
MAX_FILE_BYTES = 100_000_000


@dataclass(frozen=True)
class Calibration:
    camera: Camera
    scale: float | None = None


def read_camera(path: str | os.PathLike[str]) -> Camera:
    """Read a camera from an intrinsics file.

    Parameters
    ----------
    path : path-like
        Open3D, BOP or RealSense JSON; ROS or OpenCV YAML; OpenCV XML; a 3×3 matrix as text; or JSON or YAML with the
        keys fx, fy, cx and cy.
    """
    return read_calibration(Path(path)).camera


def read_calibration(path: Path, image_name: str = "") -> Calibration:
    """The depth camera in a file and its scale. Where each frame has one, the number in `image_name` chooses."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"It is larger than {MAX_FILE_BYTES:,} bytes, so it is no camera file.")
        with files.decoding("camera file"):
            found = dict(_cameras(_document(path.read_text("utf-8-sig", "replace").lstrip())))
            return _choose(found, image_name)
    except ValueError as error:
        raise ValueError(f"Camera {path}: {error}") from error


def _choose(found: dict[str, Fields], image_name: str) -> Calibration:
    if not found:
        raise ValueError("It holds no intrinsics. It needs fx, fy, cx and cy, or a 3×3 matrix such as camera_matrix.")
    frame = re.search(r"(\d+)\D*$", image_name)
    meant = [name for name in found if frame and name.isdigit() and int(name) == int(frame[1])]
    meant = meant or [name for name in found if "depth" in name] or [name for name in found if name.endswith("ir")]
    chosen, *others = (calibration_of(found[name]) for name in meant or found)
    if any(other != chosen for other in others):
        names = ", ".join(list(meant or found)[:5])
        raise ValueError(f"It holds several cameras ({names}). Save the one that took the depth image by itself.")
    return chosen


def _document(text: str) -> Any:
    if text.startswith("<"):
        return _xml(text)
    if text.startswith(("{", "[")) and '"' in text:
        return json.loads(text)
    if not re.search(r"(?m)^[^#\n]*:[ \t]*(\S|\n\s+\S+:)", text):
        return {"k": _plain_matrix(text)}
    import yaml

    # OpenCV's first line is not valid YAML. BaseLoader passes over its tags, and builds only text, lists and dicts.
    documents = yaml.load_all(re.sub(r"^%YAML.*", "", text), yaml.BaseLoader)
    return next(filter(None, documents), None)


def _xml(text: str) -> Any:
    from xml.etree import ElementTree

    def content(element: ElementTree.Element) -> Any:
        words = (element.text or "").split()
        return {child.tag: content(child) for child in element} or (words[0] if len(words) == 1 else words)

    # PCL writes several roots.
    return content(ElementTree.fromstring("<file>" + re.sub(r"<\?xml.*?\?>", "", text) + "</file>"))


def _plain_matrix(text: str) -> NDArray[np.float64]:
    cells = find_table(re.sub(r"\],?", "\n", text).replace("[", "").encode()).matrix()
    return cells[~np.isnan(cells)]


def _matrix(fields: Fields) -> Any:
    values = (fields.get(key) for key in MATRIX_KEYS)
    return next((v for v in values if isinstance(v, list | np.ndarray) or (isinstance(v, dict) and "data" in v)), None)


def _cameras(node: Any, name: str = "", outer: Fields | None = None, depth: int = 0) -> Iterator[tuple[str, Fields]]:
    """The fields of each camera in a document, with those of the levels above it that belong to no other camera."""
    if not isinstance(node, dict) or depth > MAX_DEPTH:
        return
    own = fields_of(node)
    if _matrix(own) is not None or first(own, PINHOLE_KEYS[0]) is not None:
        yield name, {**(outer or {}), **own}
        return
    # Names such as Camera.fx and IR_camera_matrix group a camera's fields by a prefix.
    prefixes = {key.removesuffix(marker) for key in own for marker in MARKERS if key.endswith(marker)} - {""}
    groups = {
        p: {Key(k.removeprefix(p), repr(k)): v for k, v in own.items() if k.startswith(p)} for p in sorted(prefixes)
    }
    children = {key: child for key, child in own.items() if not key.startswith(tuple(groups))} | groups
    holders = [key for key, child in children.items() if any(_cameras(child, depth=depth + 1))]
    grouped = tuple(prefix for prefix in groups if prefix in holders)
    shared = {k: v for k, v in own.items() if k not in holders and (k in SCALE_KEYS or not k.startswith(grouped))}
    for key in holders:
        yield from _cameras(children[key], name + key, {**(outer or {}), **shared}, depth + 1)


def calibration_of(fields: Fields) -> Calibration:
    """A camera and its scale from fields named as `Key` spells them."""
    camera = Camera(*_pinhole(fields))
    size: Any = [first(fields, keys) for keys in SIZE_KEYS]
    if None in size:
        size = first(fields, ("resolution", "imagesize")) or ()
    if len(size) == 2 and (sides := numbers(size)).min() > 0:
        camera = replace(camera, size=(int(sides[0]), int(sides[1])))
    return Calibration(with_lens(_binned(camera, fields), fields), _scale(fields))


def _binned(camera: Camera, fields: Fields) -> Camera:
    """After the region of interest and the binning of a CameraInfo, whose matrices are for the whole sensor."""
    if camera.size is None or "binningx" not in fields:
        return camera
    roi = {key: int(fields.get("roi", {}).get(key, 0)) for key in ("x_offset", "y_offset", "width", "height")}
    x, y = max(int(fields["binningx"]), 1), max(int(fields["binningy"]), 1)
    size = (roi["width"] or camera.size[0]) // x, (roi["height"] or camera.size[1]) // y
    centre = (camera.cx - roi["x_offset"]) / x, (camera.cy - roi["y_offset"]) / y
    return Camera(camera.fx / x, camera.fy / y, *centre, size=size)


def _pinhole(fields: Fields) -> tuple[float, float, float, float]:
    if _matrix(fields) is None:
        values = [first(fields, keys) for keys in PINHOLE_KEYS]
        if None in values:
            raise ValueError(f"It has no {PINHOLE_KEYS[values.index(None)][0]}. A camera needs fx, fy, cx and cy.")
        fx, fy, cx, cy = map(float, values)
        skew = float(fields.get("skew", 0))
    else:
        fx, fy, cx, cy, skew = _from_matrix(numbers(_matrix(fields)))
    if abs(skew) > NEGLIGIBLE_SKEW * abs(fx):
        raise ValueError(f"The camera has a skew of {skew:g}, which is not supported. Calibrate it with zero skew.")
    return fx, fy, cx, cy


def _from_matrix(values: NDArray[np.float64]) -> list[float]:
    if len(values) == 4:
        return [*values.tolist(), 0.0]
    if len(values) not in (9, 16):
        raise ValueError(f"The camera matrix needs 3×3 numbers, got {len(values)}.")
    k = values.reshape(3, 3) if len(values) == 9 else values.reshape(4, 4)[:3, :3]
    if k[2, :2].any():
        k = k.T  # Open3D and MATLAB store it by columns.
    if k[0, 0] != 0 and (k[1, 0] != 0 or k[2].tolist() != [0, 0, 1]):
        raise ValueError(f"The camera matrix needs the form [[fx, 0, cx], [0, fy, cy], [0, 0, 1]], got {k.tolist()}.")
    return [float(k[at]) for at in ((0, 0), (1, 1), (0, 2), (1, 2), (0, 1))]


def _scale(fields: Fields) -> float | None:
    stated = first(fields, SCALE_KEYS)
    if stated is None:
        return None
    scale = float(stated)
    if "camk" in fields or scale <= 1:
        return scale
    # Open3D's depth_scale is counts per metre. In other files a large one could mean either.
    return 1 / scale if "intrinsicmatrix" in fields else None
