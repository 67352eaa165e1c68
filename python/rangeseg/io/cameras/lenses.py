"""The lens in a camera file. A key that may describe it and is not understood is refused, never ignored."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...camera import Camera, Lens
from .fields import MAX_DEPTH, Fields, Key, fields_of, first, numbers

LIST_KEY = re.compile(r"d|coeffs|dist(ortion)?(coeff?(icient)?s?|param(eter)?s)?")
COEFFICIENT_KEYS = ("k1", "k2", "p1", "p2", "k3", "k4", "k5", "k6", "s1", "s2", "s3", "s4", "taux", "tauy")
# The lengths of OpenCV's list that no quaternion or pose has.
LIST_LENGTHS = (5, 8, 14)
# The value of a key of the first kind is a lens model. That of the second may also be a product's name.
MODEL_KEY = re.compile(r"(dist(ortion)?|lens|projection)(model|type)|modeltype")
LOOSE_MODEL_KEY = re.compile(r"(camera)?(model|type)|lens")
# What OpenCV, MATLAB, Kalibr, HALCON and people's scripts call a lens, its models and their numbers.
LENS_WORD = re.compile(
    r"(?<!un)(?<!min)(?<!max)dist(?!ance)|radial|tangential|prism|coef|fish|omni|ftheta|kannala|equirect|kappa|k[1-6]$"
    r"|^(lens(param.*)?|poly.*|(cam|camera|depth|ir)?d|[dps]\d|tau[xy]|kc|xi|e?ucm|mei|ds|spherical)$"
)
LENSES: dict[str, Lens] = {
    **dict.fromkeys(("none", "plumbbob", "rationalpolynomial", "radtan", "brownconrady"), "brown_conrady"),
    **dict.fromkeys(("pinhole", "perspective", "opencv", "fullopencv", "radialtangential"), "brown_conrady"),
    **dict.fromkeys(("equidistant", "equi", "fisheye", "opencvfisheye"), "fisheye"),
    **dict.fromkeys(("kannalabrandt", "kannalabrandt4", "kannalabrandt8"), "fisheye"),
    # librealsense projects alike with both.
    **dict.fromkeys(("inversebrownconrady", "modifiedbrownconrady"), "inverse_brown_conrady"),
}
# The values of librealsense's rs2_distortion, which scripts often save as numbers.
REALSENSE_MODELS = ("none", "modifiedbrownconrady", "inversebrownconrady", "ftheta", "brownconrady", "kannalabrandt4")
NUMBER = re.compile(r"(?<![\w.])[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?", re.IGNORECASE)


def with_lens(camera: Camera, fields: Fields) -> Camera:
    models = {key: _model(value, fields) for key, value in fields.items() if _names_a_model(key, value)}
    lenses = [LENSES[name] for name in models.values() if name in LENSES]
    lens: Lens = next((lens for lens in lenses if lens != "brown_conrady"), "brown_conrady")
    if Key(fields.get("fisheyemodel")) in ("1", "true"):
        lens = "fisheye"
    coefficients = _coefficients(fields, lens)
    for key, name in models.items():
        is_needed = coefficients.any() and not lenses
        if name not in LENSES and (MODEL_KEY.fullmatch(key) or LENS_WORD.search(name) or is_needed):
            raise ValueError(
                f"The lens model {fields[key]!r}, under {key!r}, is not supported. "
                "Use Brown-Conrady, RealSense's inverse of it, or fisheye."
            )
    others = {key: value for key, value in fields.items() if key not in models}
    unused = [key for key, value in _leaves(others) if _is_left_out(key, value, coefficients, lens)]
    if first(fields, filter(LIST_KEY.fullmatch, fields)) is None and not coefficients.any():
        unused += [key for key, value in others.items() if _is_like_opencvs_list(value)]
    if unused:
        raise ValueError(
            f"{unused[0]!r} seems to describe the lens, and is not understood. Give OpenCV's list as "
            "distortion_coefficients and its model as distortion_model, or delete the key if it does not apply."
        )
    if lens == "fisheye":
        # RealSense and ROS pad the list to five.
        return replace(camera, distortion=coefficients if coefficients[4:].any() else coefficients[:4], lens=lens)
    # librealsense ignores the coefficients of its model None.
    if not coefficients.any() or ("ppx" in fields and "none" in models.values()):
        return camera
    return replace(camera, distortion=coefficients, lens=lens)


def _names_a_model(key: str, value: Any) -> bool:
    is_name = isinstance(value, str | int) and value != ""
    return is_name and bool(MODEL_KEY.fullmatch(key) or LOOSE_MODEL_KEY.fullmatch(key))


def _model(value: Any, fields: Fields) -> str:
    name = Key(value)
    if name.isdecimal() and int(name) < len(REALSENSE_MODELS) and ("ppx" in fields or "coeffs" in fields):
        return REALSENSE_MODELS[int(name)]
    return re.sub("^(rs2)?distortion", "", name)


def _coefficients(fields: Fields, lens: Lens) -> NDArray[np.float64]:
    listed = first(fields, filter(LIST_KEY.fullmatch, fields))
    if listed is not None and not (isinstance(listed, dict) and "data" not in listed):
        return numbers(listed)
    named = fields if listed is None else fields_of(listed)
    keys = ("k1", "k2", "k3", "k4") if lens == "fisheye" else COEFFICIENT_KEYS
    values = numbers([named.get(key, 0) for key in keys])
    return values if values[5:].any() else values[:5]


def _leaves(node: Any, key: str = "", depth: int = 0) -> Iterator[tuple[str, Any]]:
    """Each single value with its key: the outermost that names a lens, or else its own."""
    if depth > MAX_DEPTH:
        return
    if isinstance(node, dict) and key and "data" in node:
        yield from _leaves(node["data"], key, depth + 1)  # Its rows and cols are no coefficients.
    elif isinstance(node, dict):
        for name, child in node.items():
            yield from _leaves(child, key if LENS_WORD.search(key) else Key(name), depth + 1)
    elif isinstance(node, list | np.ndarray):
        for child in node:
            yield from _leaves(child, key, depth + 1)
    else:
        yield key, node


def _is_like_opencvs_list(value: Any) -> bool:
    """By its length and its fractions, whatever its name."""
    listed = value.get("data") if isinstance(value, dict) else value
    items = [str(item) for _, item in _leaves(listed)]
    return len(items) in LIST_LENGTHS and all(map(NUMBER.fullmatch, items)) and any(float(item) % 1 for item in items)


def _is_left_out(key: str, value: Any, coefficients: NDArray[np.float64], lens: Lens) -> bool:
    """Whether a value names a model that the camera does not have, or is a coefficient that it lacks."""
    name = _model(value, {})
    if "fisheye" in key and name in ("1", "true"):
        return lens != "fisheye"
    if LENSES.get(name, "brown_conrady") != "brown_conrady":
        return lens != LENSES[name]
    if isinstance(value, str) and name not in LENSES and MODEL_KEY.search(key):
        return bool(name)
    stated = map(float, NUMBER.findall(str(value))) if LENS_WORD.search(key) else ()
    return any(number != 0 and number not in coefficients for number in stated)
