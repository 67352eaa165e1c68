import pickle

import numpy as np
import pytest
import rangeseg as rs

SQUARE = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]], float)
HALVES = np.array([[0, 1, 2], [0, 2, 3]])


@pytest.mark.parametrize(("floats", "integers"), [(">f4", ">u2"), ("i8", "f8"), ("f8", "i4")])
def test_any_array_layout_gives_the_same_mesh_and_the_input_stays_its_own(floats, integers):
    vertices, triangles = SQUARE.astype(floats), np.asfortranarray(HALVES.astype(integers))
    mesh = rs.from_mesh(vertices, triangles)
    vertices[:], triangles[:] = 0, 0
    for copy in (mesh, pickle.loads(pickle.dumps(mesh))):
        assert np.array_equal(copy.vertices, SQUARE) and np.array_equal(copy.triangles, HALVES)
        assert not copy.triangles.flags.writeable


@pytest.mark.parametrize(
    ("vertices", "triangles", "cause"),
    [
        (SQUARE, HALVES + 1, "Triangle 1 names vertex 4, which is out of range"),
        (SQUARE, HALVES - 1, "Triangle 0 names vertex -1"),
        (SQUARE, HALVES + 2**32, "out of range"),
        (SQUARE, HALVES / 2, "whole numbers"),
        (SQUARE, [[0, 1, 2, 3]], "Split polygons"),
        (SQUARE, [[0, 1, 2], [0, 1, 2, 3]], "rows differ in length"),
        (SQUARE[:, :2], HALVES, r"vertices needs shape \(V, 3\), got \(4, 2\)"),
        (np.r_[SQUARE[:3], [[0, np.nan, 0]]], HALVES, "Triangle 1 names vertex 3, which is not finite"),
        (SQUARE, np.broadcast_to(HALVES[0], (600_000_000, 3)), "more than the limit"),
    ],
)
def test_bad_input_is_refused_by_its_cause(vertices, triangles, cause):
    with pytest.raises(ValueError, match=cause):
        rs.from_mesh(vertices, triangles)
