"""The JSON of a result."""

import json
import math
import os
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .. import _core
from .._version import __version__
from ..features import plain
from ..scene import Scene
from ..surfaces import Surface

FORMAT = "rangeseg-result"
VERSION = 1


@dataclass(frozen=True)
class Result:
    """What a saved JSON file holds. Of surfaces that were saved without their scene, only `surfaces` and `name` do.

    Attributes
    ----------
    surfaces : list of Surface
        Equal to those that were saved, bit for bit.
    name : str
        What the scan was called.
    settings : dict
        `segment(image, **settings)` repeats the run.
    noise : dict
        The fields of `scene.noise`.
    same_surface : list of tuple of int
        As `scene.same_surface`.
    source : dict
        From a batch: the input's `path` and `scan`, and how it was read.
    stamp_ns, frame_id
        Those of the image or cloud, or None.
    elements : str
        What each surface's `pixels` counts: "pixels", "points" or "triangles".
    """

    surfaces: list[Surface]
    name: str
    settings: dict[str, Any]
    noise: dict[str, float]
    same_surface: list[tuple[int, ...]]
    source: dict[str, Any]
    stamp_ns: int | None = None
    frame_id: str | None = None
    elements: str = "pixels"


def load(path: str | os.PathLike[str]) -> Result:
    """Read a JSON file that `save` or the command line wrote."""
    try:
        return from_json(Path(path).read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


def as_json(surfaces: Sequence[Surface], scene: Scene | None = None, **about: Any) -> str:
    """The document, with a line for each key and each surface."""
    head = {"format": FORMAT, "version": VERSION, "rangeseg": __version__, **about}
    if scene is not None:
        head |= stamp_of(scene.source)
        head["shape"] = scene.labels.shape
        head["elements"] = scene.elements
        head["settings"] = scene.options.to_dict()
        head["noise"] = asdict(scene.noise)
        head["same_surface"] = scene.same_surface
    keys = "".join(f'"{key}": {strict_json(value)},\n' for key, value in head.items())
    rows = ",\n".join(_core.json_text(surface._attributes(), _other_json) for surface in surfaces)
    return f'{{\n{keys}"surfaces": [\n{rows}\n]\n}}\n'


def stamp_of(source: Any) -> dict[str, Any]:
    """The keys for a frame's time stamp and frame name, if it has them."""
    keys = {key: getattr(source, key, None) for key in ("stamp_ns", "frame_id")}
    return {key: value for key, value in keys.items() if value is not None}


def from_json(text: str | bytes) -> Result:
    document = parse(text)
    try:
        return Result(
            [Surface.from_dict(fields) for fields in document["surfaces"]],
            document.get("name", ""),
            {name: _with_nan(value) for name, value in document.get("settings", {}).items()},
            document.get("noise", {}),
            [tuple(group) for group in document.get("same_surface", [])],
            document.get("source", {}),
            document.get("stamp_ns"),
            document.get("frame_id"),
            document.get("elements", "pixels"),
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"The result is damaged ({error!r}). Segment the scan again.") from error


def parse(text: str | bytes) -> dict[str, Any]:
    """The document's plain values, if it is a result that this release can read."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"It is cut short, or no JSON ({error}). Give a file that rangeseg wrote.") from error
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ValueError(f'It is no result: it lacks "format": "{FORMAT}". Give a file that rangeseg wrote.')
    if document.get("version") != VERSION:
        found = document.get("version")
        raise ValueError(f"It has format version {found!r}, and this release reads {VERSION}. Upgrade rangeseg.")
    return document


def strict_json(value: Any) -> str:
    """JSON has no infinity or NaN, so they become null."""
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:
        return json.dumps(json.loads(json.dumps(value), parse_constant=lambda _: None))


def _other_json(value: Any) -> str:
    return strict_json(plain(value))


def _with_nan(value: Any) -> Any:
    """A null within an array, such as a per-pixel noise, was NaN."""
    return [math.nan if item is None else _with_nan(item) for item in value] if isinstance(value, list) else value
