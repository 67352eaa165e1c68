"""The fields of a camera file, under keys that do not depend on how each tool spells them."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

# Fields sit at most a few levels deep; YAML's aliases could nest without end.
MAX_DEPTH = 4

Fields = dict[str, Any]


class Key(str):
    """A name in lower case and without punctuation. Its `repr` is the file's own spelling, for messages."""

    spelling: str

    def __new__(cls, name: object, spelling: str | None = None) -> "Key":
        key = super().__new__(cls, re.sub(r"[\W_]", "", str(name).lower()))
        key.spelling = spelling or repr(name)
        return key

    def __repr__(self) -> str:
        return self.spelling


def fields_of(node: dict[Any, Any]) -> Fields:
    return {Key(name): value for name, value in node.items()}


def first(fields: Fields, keys: Iterable[str]) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def numbers(value: Any) -> NDArray[np.float64]:
    """A list, a nested list, or ROS's and OpenCV's matrix, as a flat array."""
    return np.asarray(value["data"] if isinstance(value, dict) else value, float).ravel()
