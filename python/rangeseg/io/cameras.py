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

from ..camera import Camera, Lens
from . import files
from .tables import find_table

# Each tool's names for one thing, as `_key` spells them.
PINHOLE_KEYS = (
    ("fx", "fu", "focallengthx"),
    ("fy", "fv", "focallengthy"),
    ("cx", "ppx", "principalpointx"),
    ("cy", "ppy", "principalpointy"),
)
MATRIX_KEYS = ("k", "camk", "cameramatrix", "intrinsicmatrix", "intrinsics", "intrinsic", "intrinsicparams", "mtx")
DISTORTION_KEYS = (
    "d",
    "dist",
    "distortion",
    "coeffs",
    "distcoeffs",
    "distcoeff",
    "distortioncoeffs",
    "distortioncoefficients",
    "distortionparameters",
)
COEFFICIENT_KEYS = ("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6", "s1", "s2", "s3", "s4", "taux", "tauy")
SIZE_KEYS = (("width", "imagewidth", "xres", "w"), ("height", "imageheight", "yres", "h"))
LENSES: dict[str, Lens] = {
    **dict.fromkeys(("", "none", "plumbbob", "rationalpolynomial", "radtan", "brownconrady"), "brown_conrady"),
    **dict.fromkeys(("pinhole", "opencv", "fullopencv", "radialtangential"), "brown_conrady"),
    **dict.fromkeys(("equidistant", "equi", "fisheye", "opencvfisheye", "kannalabrandt", "kannalabrandt4"), "fisheye"),
    "inversebrownconrady": "inverse_brown_conrady",
}
# The values of librealsense's rs2_distortion, which scripts often save as numbers.
REALSENSE_MODELS = ("none", "modifiedbrownconrady", "inversebrownconrady", "ftheta", "brownconrady", "kannalabrandt4")
# A skew below this share of fx moves no pixel by more than about a tenth of its width.
NEGLIGIBLE_SKEW = 2e-4
# BOP's scene_camera.json, with a camera for every frame, takes a few megabytes.
MAX_FILE_BYTES = 100_000_000
# Cameras sit at most a few levels deep; YAML's aliases could nest without end.
MAX_DEPTH = 4

Fields = dict[str, Any]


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
    first, *others = (calibration_of(found[name]) for name in meant or found)
    if any(other != first for other in others):
        names = ", ".join(list(meant or found)[:5])
        raise ValueError(f"It holds several cameras ({names}). Save the one that took the depth image by itself.")
    return first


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
    return find_table(re.sub(r"\],?", "\n", text).replace("[", "").encode()).matrix()


def _key(name: object) -> str:
    return re.sub(r"[\W_]", "", str(name).lower())


def _first(fields: Fields, keys: tuple[str, ...]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def _numbers(value: Any) -> NDArray[np.float64]:
    """A list, a nested list, or ROS's and OpenCV's matrix, as a flat array."""
    return np.asarray(value["data"] if isinstance(value, dict) else value, float).ravel()


def _matrix(fields: Fields) -> Any:
    values = (fields.get(key) for key in MATRIX_KEYS)
    return next((v for v in values if isinstance(v, list | np.ndarray) or (isinstance(v, dict) and "data" in v)), None)


def _cameras(node: Any, name: str = "", outer: Fields | None = None, depth: int = 0) -> Iterator[tuple[str, Fields]]:
    """The fields of each camera in a document, with those of the levels above it."""
    if not isinstance(node, dict) or depth > MAX_DEPTH:
        return
    own = {_key(key): value for key, value in node.items()}
    fields = {**(outer or {}), **own}
    if _matrix(own) is not None or _first(own, PINHOLE_KEYS[0]) is not None:
        yield name, fields
        return
    # Names such as Camera.fx and IR_camera_matrix group a camera's fields by a prefix.
    markers = ("fx", "cameramatrix", "intrinsicmatrix", "intrinsicparams", "intrinsics")
    prefixes = {key.removesuffix(marker) for key in own for marker in markers if key.endswith(marker)} - {""}
    groups = {p: {key.removeprefix(p): v for key, v in own.items() if key.startswith(p)} for p in sorted(prefixes)}
    for key, child in {**own, **groups}.items():
        yield from _cameras(child, name + key, fields, depth + 1)


def calibration_of(fields: Fields) -> Calibration:
    """A camera and its scale from fields named as in `_key`."""
    camera = Camera(*_pinhole(fields))
    size: Any = [_first(fields, keys) for keys in SIZE_KEYS]
    if None in size:
        size = _first(fields, ("resolution", "imagesize")) or ()
    if len(size) == 2 and (sides := _numbers(size)).min() > 0:
        camera = replace(camera, size=(int(sides[0]), int(sides[1])))
    return Calibration(_with_lens(_binned(camera, fields), fields), _scale(fields))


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
        values = [_first(fields, keys) for keys in PINHOLE_KEYS]
        if None in values:
            raise ValueError(f"It has no {PINHOLE_KEYS[values.index(None)][0]}. A camera needs fx, fy, cx and cy.")
        fx, fy, cx, cy = map(float, values)
        skew = float(fields.get("skew", 0))
    else:
        fx, fy, cx, cy, skew = _from_matrix(_numbers(_matrix(fields)))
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


def _with_lens(camera: Camera, fields: Fields) -> Camera:
    model = _key(_first(fields, ("distortionmodel", "lens", "model", "cameramodel", "type")) or "")
    if model.isdigit() and int(model) < len(REALSENSE_MODELS):
        model = REALSENSE_MODELS[int(model)]
    lens = LENSES.get(re.sub("^(rs2)?distortion", "", model))
    if _key(fields.get("fisheyemodel")) in ("1", "true"):
        lens = "fisheye"
    coefficients = _coefficients(fields, lens)
    if lens == "fisheye":
        # RealSense and ROS pad the list to five.
        padded = coefficients[:4] if not coefficients[4:].any() else coefficients
        return replace(camera, distortion=padded, lens=lens)
    if not coefficients.any():
        return camera
    if lens is None:
        raise ValueError(f"The lens model {model!r} is not supported. Use Brown-Conrady, its inverse, or fisheye.")
    return replace(camera, distortion=coefficients, lens=lens)


def _coefficients(fields: Fields, lens: Lens | None) -> NDArray[np.float64]:
    listed = _first(fields, DISTORTION_KEYS)
    if listed is not None and not (isinstance(listed, dict) and "data" not in listed):
        return _numbers(listed)
    named = fields if listed is None else {_key(key): value for key, value in listed.items()}
    keys = ("k1", "k2", "k3", "k4") if lens == "fisheye" else COEFFICIENT_KEYS
    values = _numbers([named.get(key, 0) for key in keys])
    return values if values[5:].any() else values[:5]


def _scale(fields: Fields) -> float | None:
    stated = _first(fields, ("depthscale", "depthunits", "zmultiplicationfactor"))
    if stated is None:
        return None
    scale = float(stated)
    if "camk" in fields or scale <= 1:
        return scale
    # Open3D's depth_scale is counts per metre. In other files a large one could mean either.
    return 1 / scale if "intrinsicmatrix" in fields else None
