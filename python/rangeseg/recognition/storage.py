"""The library file: a NumPy archive of plain arrays, with a JSON header."""

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import asdict, fields
from pathlib import Path
from typing import Any

import numpy as np

from .._atomic import atomic_write
from .mixture import Mixture
from .preprocessing import STEPS
from .published import Pixels, Published
from .shapes import MeshShape, Shape, ViewShape
from .views import View

FORMAT = "rangeseg library"
VERSION = 2

_STEPS = {step.__name__: step for step in STEPS}

Contents = tuple[Mixture | Published, float | None, dict[str, tuple[Any, ...]], dict[str, tuple[Shape, ...]]]


def save(
    path: str | os.PathLike[str],
    method: Mixture | Published,
    unit: float | None,
    models: Mapping[str, Sequence[Any]],
    shapes: Mapping[str, Sequence[Shape]],
) -> None:
    settings = asdict(method)
    if isinstance(method, Published):
        settings["preprocessing"] = [[type(step).__name__, asdict(step)] for step in method.preprocessing]
    header = {
        "format": FORMAT,
        "version": VERSION,
        "method": type(method).__name__,
        "settings": settings,
        "unit": unit,
        "models": [{"name": name, "views": len(views), "shapes": len(shapes[name])} for name, views in models.items()],
    }
    arrays = {
        f"{m}/{v}/{field.name}": getattr(view, field.name)
        for m, name in enumerate(models)
        for v, view in (*enumerate(models[name]), *enumerate(shapes[name]))
        for field in fields(view)
        if field.init
    }
    with atomic_write(path) as file:
        np.savez(file, header=np.array(json.dumps(header, default=np.generic.item)), **arrays)


def load(path: str | os.PathLike[str]) -> Contents:
    import zipfile

    with Path(path).open("rb") as file:
        try:
            # NumPy parses an array before it meets the checksum at its end.
            if broken := zipfile.ZipFile(file).testzip():
                raise ValueError(f"wrong checksum of {broken}")
            with np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
                header = json.loads(str(archive["header"]))
                if header["format"] != FORMAT:
                    raise ValueError("wrong format name")
                if header["version"] <= VERSION:
                    return _contents(header, archive)
        except Exception as error:  # zipfile, NumPy and the methods' classes each have their own types for bad bytes.
            raise ValueError(
                f"{path} is damaged, or is no rangeseg library ({error}). Restore it, or build it again from its scans."
            ) from error
    raise ValueError(
        f"{path} has format version {header['version']}, but this rangeseg reads up to {VERSION}. Upgrade rangeseg."
    )


def _contents(header: Mapping[str, Any], archive: Mapping[str, Any]) -> Contents:
    method_type, view_type = {"Mixture": (Mixture, View), "Published": (Published, Pixels)}[header["method"]]
    settings = dict(header["settings"])
    if "preprocessing" in settings:
        settings["preprocessing"] = [_STEPS[name](**values) for name, values in settings["preprocessing"]]

    def stored(kind: Any, m: int, count: int) -> tuple[Any, ...]:
        return tuple(kind(*(archive[f"{m}/{v}/{f.name}"] for f in fields(kind) if f.init)) for v in range(count))

    models, shapes = {}, {}
    for m, model in enumerate(header["models"]):
        models[model["name"]] = stored(view_type, m, model["views"])
        shapes[model["name"]] = stored(ViewShape if model["views"] else MeshShape, m, model.get("shapes", 0))
    return method_type(**settings), header["unit"], models, shapes
