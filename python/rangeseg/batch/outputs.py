"""The files of one frame's result. They share a `base`, a path without an ending.

The JSON lists the files that belong with it, and no others are replaced or removed. All are written to a folder of
drafts first and then moved into place, the JSON last.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any

from .._atomic import atomic_write, move_all
from ..export import las, result, save
from ..export.labels import MOST_IN_PNG
from ..scene import Scene
from ..wording import printable

EXTRAS = {
    "picture": ".picture.png",
    "report": ".report.html",
    "csv": ".surfaces.csv",
    "ply": ".labels.ply",
    "las": ".labels.las",
    "laz": ".labels.laz",
}
_JSON, _PNG, _TIFF, _NPY = ".json", ".labels.png", ".labels.tif", ".labels.npy"
_ENDINGS = (_JSON, _PNG, _TIFF, _NPY, *EXTRAS.values())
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
        stem = os.fsencode(Path(source).stem)[:_MOST_STEM_BYTES].decode(errors="replace").replace("\ufffd", "_")
        stem = re.sub(r"@(\d+)$", r"_\1", stem)  # which leaves that ending to the scans of one file
        stem = stem if stem.strip(".") else "_"  # Dots alone name a folder.
        plain = self._folder / (stem if scan is None else f"{stem}@{scan:05}")
        hashed = _hashed(plain, source)
        # Some file systems ignore case.
        is_first = self._first_with_stem.setdefault(stem.casefold(), source) == source
        if os.path.lexists(json_path(plain)):
            return plain if _is_from(source, _saved(plain)) else hashed
        return plain if is_first and not json_path(hashed).exists() else hashed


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
    endings, listed = _endings(document.get("elements"), len(document.get("surfaces", ())), extras), _listed(text)
    return text if all(ending in listed and _with(base, ending).is_file() for ending in endings) else None


def write(
    base: Path, source: str, scene: Scene, name: str, extras: Collection[str], as_json: Callable[..., str]
) -> tuple[Path, str]:
    """Write the files of a scene in place of an earlier result's. Returns the JSON's path and text.

    `as_json(files=...)` gives that text. If another's file has a name that is needed, the names get a hash.
    """
    drafts = _drafts(base, source)
    drafts.mkdir(exist_ok=True)  # A worker may have died on this frame.
    try:
        files = {
            ending: _draft(drafts / f"new{ending}", scene, name, Path(source))
            for ending in _endings(scene.elements, len(scene.surfaces), extras)
        }
        if not _is_from(source, _saved(base)) and _in_the_way(base, source, files):
            base = _hashed(base, source)
        if other := _in_the_way(base, source, files):
            raise ValueError(f"{other} is in the way, and is not this input's result. Move it, or give another folder.")
        saved = _saved(base)
        earlier = _listed(saved)
        # One that has changed since it was written is now the user's.
        intact = {end: mark for end, mark in earlier.items() if end not in files and _mark(_with(base, end)) == mark}
        kept = intact if intact and as_json(files=earlier) == saved else {}
        text = as_json(files=dict(sorted((kept | files).items())))
        with atomic_write(drafts / f"new{_JSON}") as file:
            file.write(text.encode())
        outgoing = [end for end in (*(intact.keys() - kept), *files, _JSON) if os.path.lexists(_with(base, end))]
        move_all(
            [(_with(base, ending), drafts / f"old{ending}") for ending in outgoing]
            + [(drafts / f"new{ending}", _with(base, ending)) for ending in (*files, _JSON)]
        )
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    return json_path(base), text


def clear_drafts(base: Path, source: str) -> None:
    """Remove what a run that was killed left of a frame."""
    shutil.rmtree(_drafts(base, source), ignore_errors=True)


def _drafts(base: Path, source: str) -> Path:
    """It is the frame's own, whichever name the result takes, so that other commands may write beside it."""
    return base.with_name(f".rangeseg-{_digest(source)}{_parts(base)[1]}.tmp")


def _draft(path: Path, scene: Scene, name: str, source: Path) -> str:
    if path.name.endswith(EXTRAS["picture"]):
        scene.plot(path, title=printable(name))  # Matplotlib's warnings quote any character that its font lacks.
    else:
        is_copy = path.suffix in las.SUFFIXES and source.suffix.lower() in las.SUFFIXES
        save(scene, path, name=name, original=source if is_copy else None)
    return _mark(path)


def _in_the_way(base: Path, source: str, files: dict[str, str]) -> Path | None:
    """A file that would be replaced, though this input's JSON does not list it and its contents would change."""
    saved = _saved(base)
    own = {_JSON, *_listed(saved)} if _is_from(source, saved) else set()
    for ending in {_JSON, *files} - own:
        if os.path.lexists(path := _with(base, ending)) and _mark(path) != files.get(ending):
            return path
    return None


def _listed(text: str) -> dict[str, str]:
    """The files of a JSON, by ending. Its line is read by itself, so that a JSON that is cut short still tells."""
    line = re.search(r'(?m)^"files": .*', text)
    if line is None:
        return dict.fromkeys(_ENDINGS, "")  # Any of them may be its own, but none is known to be intact.
    return {ending: mark for ending, mark in re.findall(r'"([.\w]+)": "([:\w]+)"', line[0]) if ending in _ENDINGS}


def _is_from(source: str, text: str) -> bool:
    return f'"source": {{"path": {result.strict_json(source)},' in text


def _mark(path: Path) -> str:
    """What tells a file's contents. A link or a folder has none that a batch wrote."""
    if path.is_symlink() or not path.is_file():
        return "no file"
    with path.open("rb") as file:
        return f"sha256:{hashlib.file_digest(file, 'sha256').hexdigest()}"


def _hashed(base: Path, source: str) -> Path:
    stem, number = _parts(base)
    return base.with_name(f"{stem.removesuffix('-' + _digest(source))}-{_digest(source)}{number}")


def _parts(base: Path) -> tuple[str, str]:
    """Its stem, and the ending that numbers the scans of one file."""
    stem = re.sub(r"@\d+$", "", base.name)
    return stem, base.name[len(stem) :]


def _digest(source: str) -> str:
    return hashlib.sha256(os.fsencode(source)).hexdigest()[:10]


def _endings(elements: str | None, surface_count: int, extras: Collection[str]) -> list[str]:
    labels = _NPY if elements in ("points", "triangles") else _PNG if surface_count <= MOST_IN_PNG else _TIFF
    return [labels, *(EXTRAS[extra] for extra in extras)]


def _with(base: Path, ending: str) -> Path:
    return base.with_name(base.name + ending)


def _saved(base: Path) -> str:
    """The JSON's text, which is empty if there is none."""
    try:
        return json_path(base).read_text("utf-8", "replace")
    except (FileNotFoundError, IsADirectoryError):
        return ""
