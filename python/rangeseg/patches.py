"""Measuring the seen part of a surface takes a pass over its pixels, so it is done on first use."""

from collections.abc import Callable, Sequence

from . import _core


class Patches:
    """The patches of some surfaces, measured together on first use. Until then it keeps their pixels alive."""

    __slots__ = ("_source",)

    def __init__(self, source: Sequence[_core.Patch] | Callable[[], Sequence[_core.Patch]]) -> None:
        self._source = source

    def __getitem__(self, index: int) -> _core.Patch:
        source = self._source
        if callable(source):
            self._source = source = source()
        return source[index]
