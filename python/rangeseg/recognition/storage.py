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
from .views import View

FORMAT = "rangeseg library"
VERSION = 1

_STEPS = {step.__name__: step for step in STEPS}


def save(
    path: str | os.PathLike[str], method: Mixture | Published, unit: float | None, models: Mapping[str, Sequence[Any]]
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
        "models": [{"name": name, "views": len(views)} for name, views in models.items()],
    }
    arrays = {
        f"{m}/{v}/{field.name}": getattr(view, field.name)
        for m, views in enumerate(models.values())
        for v, view in enumerate(views)
        for field in fields(view)
    }
    with atomic_write(path) as file:
        np.savez(file, header=np.array(json.dumps(header, default=np.generic.item)), **arrays)


def load(path: str | os.PathLike[str]) -> tuple[Mixture | Published, float | None, dict[str, tuple[Any, ...]]]:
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


def _contents(
    header: Mapping[str, Any], archive: Mapping[str, Any]
) -> tuple[Mixture | Published, float | None, dict[str, tuple[Any, ...]]]:
    method_type, view_type = {"Mixture": (Mixture, View), "Published": (Published, Pixels)}[header["method"]]
    settings = dict(header["settings"])
    if "preprocessing" in settings:
        settings["preprocessing"] = [_STEPS[name](**values) for name, values in settings["preprocessing"]]
    models = {
        model["name"]: tuple(
            view_type(*(archive[f"{m}/{v}/{field.name}"] for field in fields(view_type))) for v in range(model["views"])
        )
        for m, model in enumerate(header["models"])
    }
    return method_type(**settings), header["unit"], models
