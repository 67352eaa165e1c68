"""The files of one frame's result. They share a `base`, a path without an ending.

The JSON is the first to be removed and the last to be written, so the files beside a JSON always belong with it.
"""

import hashlib
import os
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from .._atomic import atomic_write
from ..export import result, save
from ..export.labels import MOST_IN_PNG
from ..scene import Scene

EXTRAS = {"picture": ".picture.png", "report": ".report.html", "csv": ".surfaces.csv", "ply": ".labels.ply"}
_JSON, _PNG, _TIFF = ".json", ".labels.png", ".labels.tif"
_ENDINGS = (_JSON, _PNG, _TIFF, *EXTRAS.values())
_MOST_STEM_BYTES = 200  # file systems allow a name 255


def is_output(path: Path) -> bool:
    return path.name.endswith(_ENDINGS)


class Names:
    """Gives each frame a base in a folder, which no other frame has in this run or had in an earlier one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._first_with_stem: dict[str, str] = {}

    def base(self, source: str, scan: int | None) -> Path:
        """The stem of the file `source` if that is free, and otherwise the stem with a hash of the path."""
        stem = os.fsencode(Path(source).stem)[:_MOST_STEM_BYTES].decode(errors="ignore")
        stem = re.sub(r"@(\d+)$", r"_\1", stem)  # which leaves that ending to the scans of one file
        number = "" if scan is None else f"@{scan:05}"
        plain = self._folder / f"{stem}{number}"
        hashed = self._folder / f"{stem}-{hashlib.sha256(os.fsencode(source)).hexdigest()[:10]}{number}"
        # Some file systems ignore case.
        is_first = self._first_with_stem.setdefault(stem.casefold(), source) == source
        if text := _saved(plain):
            return plain if f'"source": {{"path": {result.strict_json(source)},' in text else hashed
        # Beside the input, a file with one of our endings may be the user's own.
        is_beside = self._folder == Path(source).parent
        is_taken = is_beside and any(_with(plain, ending).exists() for ending in _ENDINGS)
        return plain if is_first and not is_taken and not json_path(hashed).exists() else hashed


def json_path(base: Path) -> Path:
    return _with(base, _JSON)


def finished(base: Path, made_from: dict[str, Any], extras: Collection[str]) -> str | None:
    """The saved JSON, if it has the keys and values of `made_from` and every file that is asked for is there."""
    try:
        document = result.parse(text := _saved(base))
    except ValueError:
        return None
    if any(result.strict_json(document.get(key)) != result.strict_json(value) for key, value in made_from.items()):
        return None
    endings = _endings(len(document.get("surfaces", ())), extras)
    return text if all(_with(base, ending).is_file() for ending in endings) else None


def write(base: Path, scene: Scene, name: str, text: str, extras: Collection[str]) -> None:
    """Write the files of a scene whose JSON is `text`. Those of a different earlier result go."""
    if _saved(base) != text:
        for ending in _ENDINGS:
            _with(base, ending).unlink(missing_ok=True)
    for ending in _endings(len(scene.surfaces), extras):
        if ending == EXTRAS["picture"]:
            scene.plot(_with(base, ending), title=name)
        else:
            save(scene, _with(base, ending), name=name)
    with atomic_write(json_path(base)) as file:
        file.write(text.encode())


def _endings(surface_count: int, extras: Collection[str]) -> list[str]:
    return [_PNG if surface_count <= MOST_IN_PNG else _TIFF, *(EXTRAS[extra] for extra in extras)]


def _with(base: Path, ending: str) -> Path:
    return base.with_name(base.name + ending)


def _saved(base: Path) -> str:
    """The JSON's text, which is empty if there is none."""
    try:
        return json_path(base).read_text("utf-8", "replace")
    except FileNotFoundError:
        return ""
