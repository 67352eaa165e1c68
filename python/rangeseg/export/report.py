"""One HTML page for a scene, which needs no other file and no network."""

import base64
import html
import io
import json
from dataclasses import asdict
from pathlib import Path
from string import Template
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from .._version import __version__
from ..pictures.colours import label_colours
from ..pictures.views import View, Views
from ..scene import Scene
from ..wording import headline
from .details import details, full_kind

_FOLDER = Path(__file__).parent


def write(file: BinaryIO, scene: Scene, name: str) -> None:
    views, count, (rows, columns) = Views(scene), len(scene.surfaces), scene.labels.shape
    faces = [{"kind": full_kind(surface), "details": details(surface)} for surface in scene.surfaces]
    data = {"shape": views.labels.shape, "runs": _runs(views.labels), "faces": faces}
    shown = (views.faces, views.depth, views.residuals)
    page = Template((_FOLDER / "report.html").read_text("utf-8")).substitute(
        name=html.escape(name),
        summary=f"{count or 'No'} surface{'s' * (count != 1)} in {rows}×{columns} pixels",
        ratio=f"{1 / views.ratio:.5f}",
        choices="".join(map(_choice, shown)),
        images="".join(map(_image, shown)),
        scales="".join(map(_scale, shown)),
        rows=_rows(scene),
        noise=_definitions({key: f"{value:.3g}" for key, value in asdict(scene.noise).items()}),
        settings=_definitions(scene.options.to_dict()),
        version=__version__,
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        style=(_FOLDER / "report.css").read_text("utf-8"),
        script=(_FOLDER / "report.js").read_text("utf-8"),
    )
    file.write(page.encode(errors="backslashreplace"))


def _runs(labels: NDArray[np.int32]) -> list[int]:
    """Label, length, label, length and so on. Not an image: some browsers add noise to pixels that a script reads."""
    starts = np.flatnonzero(np.diff(labels.ravel(), prepend=-1))
    runs: list[int] = np.column_stack([labels.flat[starts], np.diff(starts, append=labels.size)]).ravel().tolist()
    return runs


def _choice(view: View) -> str:
    checked = " checked" * (view.limits is None)
    return f'<label><input type="radio" name="view" value="{view.title}"{checked}> {view.title}</label>'


def _image(view: View) -> str:
    from PIL import Image

    Image.fromarray(view.pixels).save(png := io.BytesIO(), "png", compress_level=3)
    source = base64.b64encode(png.getvalue()).decode()
    return f'<img data-view="{view.title}" alt="{view.title}" src="data:image/png;base64,{source}">'


def _scale(view: View) -> str:
    if view.limits is None:
        key = "".join(f'<i style="background: {colour}"></i>{name}' for name, colour in view.key)
        return f'<span class="key" data-view="{view.title}">{key}</span>'
    low, high = view.limits
    bar = f'<i style="background: linear-gradient(to right, {", ".join(view.stops)})"></i>'
    return f'<span class="scale" data-view="{view.title}">{low:.4g} {bar} {high:.4g}</span>'


def _rows(scene: Scene) -> str:
    swatches = label_colours(len(scene.surfaces))
    return "\n".join(
        f'<tr tabindex="0"><td><i style="background: #{swatches[s.label].tobytes().hex()}"></i>{s.label}</td>'
        f"<td>{s.kind}</td><td>{headline(s)}</td><td>{s.pixels}</td><td>{s.rms:.2g}</td></tr>"
        for s in scene.surfaces
    )


def _definitions(values: dict[str, Any]) -> str:
    return "".join(f"<dt>{html.escape(key)}</dt><dd>{html.escape(_text(value))}</dd>" for key, value in values.items())


def _text(value: Any) -> str:
    if isinstance(value, list):
        return "per pixel" if np.ndim(value) == 2 else ", ".join(map(str, value))
    return "not set" if value is None else str(value)
