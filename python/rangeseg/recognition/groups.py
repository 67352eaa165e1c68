"""Which surfaces of a scene belong to one object."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from ..image import RangeImage
from ..scene import Scene
from .rays import box_of, widened

_BACKGROUND = 2.0  # times the largest view of any model; another view of an object may show more than those


def touching_groups(scene: Scene, largest_view: float) -> list[tuple[int, ...]]:
    """The labels that are joined by contact. A surface too large for any model, such as a table, joins nothing."""
    background = {s.label for s in scene.surfaces if (s.area or 0) > _BACKGROUND * largest_view}
    for pieces in scene.same_surface:
        if background.intersection(pieces):
            background.update(pieces)
    groups = {s.label: {s.label} for s in scene.surfaces}
    for a, b in scene.touching:
        if a not in background and b not in background and groups[a] is not groups[b]:
            small, large = sorted((groups[a], groups[b]), key=len)
            large |= small
            groups.update(dict.fromkeys(small, large))
    return [tuple(sorted(group)) for label, group in groups.items() if label == min(group)]


def cutouts(scene: Scene, groups: Iterable[tuple[int, ...]]) -> Iterator[tuple[RangeImage, NDArray[np.bool_]]]:
    """The box round each group and its mask there, so that a group costs its own size rather than the image's."""
    rows, columns = np.arange(scene.labels.shape[0])[:, None], np.arange(scene.labels.shape[1])
    in_row, in_column = (np.zeros((len(scene.surfaces) + 1, size), bool) for size in scene.labels.shape)
    in_row[scene.labels, rows] = in_column[scene.labels, columns] = True
    for group in groups:
        box = widened(box_of(in_row[list(group)].any(0), in_column[list(group)].any(0)))
        yield scene.image[box], np.isin(scene.labels[box], group)
