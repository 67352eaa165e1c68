"""Which surfaces of a scene belong to one object."""

from ..scene import Scene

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
