"""One HTML page for a scene, which needs no other file and no network."""

import base64
import html
import json
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._version import __version__
from ..pictures import colours
from ..pictures.space import PITCH, YAW, Space
from ..pictures.view import AMBIENT, View
from ..pictures.views import Views
from ..reasons import Reason
from ..scene import Scene
from ..wording import headline
from .details import details, full_kind

_FOLDER = Path(__file__).parent
_MOST_SHOWN = 300_000  # points or triangles, which a browser turns smoothly and which make a page of some megabytes
_REACH = 4  # of the places that 16 bits hold, in radii of the scene
_GRADIENT_STOPS = 9  # of a colour bar in CSS: the five colours of a scale, and those between them


def write(file: BinaryIO, scene: Scene, name: str) -> None:
    picture, data, script = _flat(scene) if scene.labels.ndim == 2 else _in_space(scene)
    data["faces"] = [{"kind": full_kind(surface), "details": details(surface)} for surface in scene.surfaces]
    page = Template(_read("report.html")).substitute(
        picture,
        name=html.escape(name),
        summary=scene.summary,
        elements=scene.elements,
        rows=_rows(scene),
        noise=_definitions({key: f"{value:.3g}" for key, value in asdict(scene.noise).items()}),
        settings=_definitions(scene.options.to_dict()),
        version=__version__,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=_read("report.css"),
        script=_read("report.js") + _read(script),
    )
    file.write(page.encode(errors="backslashreplace"))


def _flat(scene: Scene) -> tuple[dict[str, str], dict[str, Any], str]:
    """The fields of the page that show the picture, its data and its script."""
    views = Views(scene)
    shown = (views.faces, views.depth, views.residuals)
    fields = {"ratio": f"{1 / views.ratio:.5f}", "controls": _controls(shown), "hint": ""}
    fields["images"] = "".join(map(_image, shown))
    return fields, {"shape": views.labels.shape, "runs": _runs(views.labels)}, "flat.js"


def _in_space(scene: Scene) -> tuple[dict[str, str], dict[str, Any], str]:
    space = Space(scene, _MOST_SHOWN)
    scale = np.vstack([colours.ramp(colours.SIGNED), colours.UNLABELLED]).astype(np.uint8)
    faces = View("Surfaces", space.tones, colours.tones(len(scene.surfaces)), key=space.key)
    residuals = View("Residuals", space.steps, scale, space.limits)
    cut = '<label>Cut <input id="cut" type="range" min="0" max="1" step="any" value="0"></label>'
    fields = {
        "ratio": "1.33333",
        "controls": _controls((faces, residuals), cut),
        "images": '<canvas id="space"></canvas>',
    }
    fields["hint"] = "Drag to turn, drag with Shift to move, scroll to zoom, and double-click to start again. "
    unit = _REACH / np.iinfo(np.int16).max
    data = {
        "places": _encoded(np.rint(space.places.clip(-_REACH, _REACH) / unit), "<i2"),
        "normals": _encoded(np.rint(127 * np.nan_to_num(space.normals)), "i1"),
        "tones": _encoded(space.tones, "<i4"),
        "steps": _encoded(space.steps, "u1"),
        "palettes": {view.title: view.palette.tolist() for view in (faces, residuals)},
        "firstLabelTone": len(Reason),
        "spacing": space.spacing / unit,
        "radius": 1 / unit,
        "start": [YAW, PITCH],
        "ambient": AMBIENT,
    }
    return fields, data, "space.js"


def _read(name: str) -> str:
    return (_FOLDER / name).read_text("utf-8")


def _encoded(values: NDArray[Any], dtype: str) -> str:
    return base64.b64encode(values.astype(dtype).tobytes()).decode()


def _runs(labels: NDArray[np.int32]) -> list[int]:
    """Label, length, label, length and so on. Not an image: some browsers add noise to pixels that a script reads."""
    flat = labels.ravel()
    starts = np.append(0, 1 + np.flatnonzero(flat[1:] != flat[:-1]))
    runs: list[int] = np.column_stack([flat[starts], np.diff(starts, append=flat.size)]).ravel().tolist()
    return runs


def _controls(views: tuple[View, ...], more: str = "") -> str:
    return "".join(map(_choice, views)) + more + "".join(map(_scale, views))


def _choice(view: View) -> str:
    checked = " checked" * (view.limits is None)
    return f'<label><input type="radio" name="view" value="{view.title}"{checked}> {view.title}</label>'


def _image(view: View) -> str:
    source = base64.b64encode(view.png()).decode()
    return f'<img data-view="{view.title}" alt="{view.title}" src="data:image/png;base64,{source}">'


def _scale(view: View) -> str:
    if view.limits is None:
        key = "".join(f'<i style="background: {colour}"></i>{name}' for name, colour in view.key)
        return f'<span class="key" data-view="{view.title}">{key}</span>'
    low, high = view.limits
    stops = view.scale[np.linspace(0, colours.STEPS - 1, _GRADIENT_STOPS).astype(int)]
    bar = f'<i style="background: linear-gradient(to right, {", ".join("#" + s.tobytes().hex() for s in stops)})"></i>'
    return f'<span class="scale" data-view="{view.title}">{low:.4g} {bar} {high:.4g}</span>'


def _rows(scene: Scene) -> str:
    swatches = colours.label_colours(len(scene.surfaces))
    return "\n".join(
        f'<tr tabindex="0"><td><i style="background: #{swatches[s.label].tobytes().hex()}"></i>{s.label}</td>'
        f"<td>{s.kind}</td><td>{headline(s)}</td><td>{s.pixels}</td><td>{s.rms:.2g}</td></tr>"
        for s in scene.surfaces
    )


def _definitions(values: dict[str, Any]) -> str:
    return "".join(f"<dt>{html.escape(key)}</dt><dd>{html.escape(_text(value))}</dd>" for key, value in values.items())


def _text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(value) if all(isinstance(item, str) for item in value) else "one for each pixel or point"
    return "not set" if value is None else str(value)
