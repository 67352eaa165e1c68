"""Triangle meshes, from CAD or from a scanner."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from .arrays import as_numbers


class Mesh:
    """Triangles in space. Make one with `read` or `from_mesh`.

    Attributes
    ----------
    vertices : (V, 3) float64
    triangles : (T, 3) int32
        Indices into `vertices`, anticlockwise as seen from outside. Both arrays are read-only.
    """

    def __init__(self, vertices: NDArray[np.float64], triangles: NDArray[np.int32]) -> None:
        self.core = _core.Mesh(vertices, triangles)
        vertices.setflags(write=False)
        triangles.setflags(write=False)
        self.vertices = vertices
        self.triangles = triangles

    def __reduce__(self) -> tuple[Any, ...]:
        return from_mesh, (self.vertices, self.triangles)

    def __repr__(self) -> str:
        return f"Mesh({len(self.vertices)} vertices, {len(self.triangles)} triangles)"

    @property
    def shape(self) -> tuple[int]:
        """That of its labels: one for each triangle."""
        return (len(self.triangles),)


def from_mesh(vertices: ArrayLike, triangles: ArrayLike) -> Mesh:
    """Make a mesh, from CAD or from a scanner.

    Parameters
    ----------
    vertices : (V, 3) array_like
        They need not be welded: triangles are neighbours if their corners are in the same places.
    triangles : (T, 3) array_like of int
        Indices into `vertices`, from 0, anticlockwise as seen from outside.

    Examples
    --------
    >>> from_mesh([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], [[0, 1, 2], [0, 2, 3]])
    Mesh(4 vertices, 2 triangles)
    """
    points, indices = _rows_of_three(vertices, "vertices", "V"), _rows_of_three(triangles, "triangles", "T")
    # Checked here too, since the conversion to int32 would hide it.
    is_wrong = ~((indices >= 0) & (indices < len(points)))
    if is_wrong.any():
        row, column = np.argwhere(is_wrong)[0]
        raise ValueError(
            f"Triangle {row} names vertex {indices[row, column]}, which is out of range: "
            f"there are {len(points)}, counted from 0."
        )
    if indices.dtype.kind == "f" and (indices % 1).any():
        raise ValueError("triangles needs whole numbers: the indices of vertices. Give the vertices first.")
    return Mesh(np.array(points, np.float64, order="C"), np.array(indices, np.int32, order="C"))


def check_mesh_size(count: int, what: str) -> None:
    """Refuse more vertices or triangles than a mesh can have, before memory is taken for them."""
    if count > _core.MAX_TRIANGLES:
        raise ValueError(f"{count:,} {what} are more than the limit of {_core.MAX_TRIANGLES:,}. Split the mesh.")


def _rows_of_three(values: ArrayLike, name: str, letter: str) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} needs shape ({letter}, 3), but its rows differ in length.") from None
    if array.shape == (0,):
        return array.reshape(0, 3)
    if as_numbers(array, name).ndim != 2 or array.shape[1] != 3:
        advice = " Split polygons into triangles." * (name == "triangles" and array.ndim == 2 and array.shape[1] > 3)
        raise ValueError(f"{name} needs shape ({letter}, 3), got {array.shape}.{advice}")
    check_mesh_size(len(array), name)
    return array
