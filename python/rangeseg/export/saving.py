"""Which writer takes which file."""

import os
from collections.abc import Iterable
from pathlib import Path

from .._atomic import atomic_write
from ..scene import Scene
from ..surfaces import Surface
from . import labels, las, ply, report, result, table

_OF_SURFACES = (".json", ".csv")
_SUFFIXES = (*_OF_SURFACES, *labels.SUFFIXES, ".ply", *las.SUFFIXES, ".html")


def save(
    found: Scene | Surface | Iterable[Surface],
    path: str | os.PathLike[str],
    *,
    name: str = "",
    original: str | os.PathLike[str] | None = None,
) -> None:
    """Write a result, in the format that the file's ending tells. If that fails, a file that was there stays intact.

    Parameters
    ----------
    found : Scene, or one or more Surface
        Surfaces without their scene, such as those of `fit`, can be saved as .json and .csv.
    path : path-like
        .json for `load`; .csv for a table; .png or .tif for a label image, and .npy or .txt for any labels; .ply,
        .las or .laz for the points or triangles with their labels and residuals; .html for a report. For a picture,
        use `scene.plot(path)`.
    name : str, optional
        What to call the scan in the JSON, the table and the report.
    original : path-like, optional
        For .las and .laz: the LAS or LAZ file that the scene was read from. Its records, coordinate system and all, are
        copied with the labels added.
    """
    suffix = Path(path).suffix.lower()
    if suffix not in _SUFFIXES:
        raise ValueError(f"{path}: files ending in {suffix!r} cannot be written. These can: {', '.join(_SUFFIXES)}.")
    if original is not None and suffix not in las.SUFFIXES:
        raise ValueError(f"original is for a .las or .laz file, not a {suffix}.")
    surfaces = _surfaces_of(found)
    scene = found if isinstance(found, Scene) else None
    with atomic_write(path) as file:
        if suffix == ".json":
            file.write(result.as_json(surfaces, scene, name=name).encode())
        elif suffix == ".csv":
            table.write(file, surfaces, name)
        elif scene is None:
            raise ValueError(
                f"A {suffix} file needs a scene's pixels or points. Save surfaces as {' or '.join(_OF_SURFACES)}."
            )
        elif suffix == ".ply":
            ply.write(file, scene)
        elif suffix in las.SUFFIXES:
            las.write(file, scene, suffix, None if original is None else Path(original))
        elif suffix == ".html":
            report.write(file, scene, name or Path(path).stem)
        else:
            labels.write(file, scene.labels, suffix)


def _surfaces_of(found: Scene | Surface | Iterable[Surface]) -> list[Surface]:
    if isinstance(found, Scene):
        return found.surfaces
    surfaces = list(found) if isinstance(found, Iterable) else [found]
    if not all(isinstance(surface, Surface) for surface in surfaces):
        raise ValueError(f"save needs a scene or surfaces and then a path, got {type(found).__name__} first.")
    return surfaces
