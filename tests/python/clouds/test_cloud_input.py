"""Making a cloud from arrays."""

import pickle

import numpy as np
import pytest
import rangeseg as rs

POINTS = np.random.default_rng(0).normal(size=(50, 3))


@pytest.mark.parametrize("dtype", ["f4", ">f8", "i2"])
def test_points_come_back_from_any_layout_and_an_intensity_is_ignored(dtype):
    given = np.asfortranarray(np.c_[100 * POINTS, np.arange(50)].astype(dtype))
    assert np.array_equal(rs.from_cloud(given).points, given[:, :3])


def test_points_that_are_not_finite_or_lie_at_their_sensor_are_no_returns():
    points = POINTS.astype("f4")
    points[3, 1], points[5] = np.inf, (0.1, 0.2, 0.3)
    for origins in [(0.1, 0.2, 0.3), np.tile((0.1, 0.2, 0.3), (50, 1))]:
        assert np.flatnonzero(np.isnan(rs.from_cloud(points, origins=origins).points).all(1)).tolist() == [3, 5]


def test_a_cloud_keeps_its_sides_through_pickle():
    cloud = pickle.loads(pickle.dumps(rs.from_cloud(POINTS, normals=-POINTS, direction=(0, 0, -2))))
    assert cloud.direction == (0, 0, -1) and cloud.origin is None and np.array_equal(cloud.normals, -POINTS)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"xyz": POINTS[:, :2]}, r"shape \(N, 3\)"),
        ({"xyz": POINTS.reshape(5, 10, 3)}, "from_points"),
        ({"xyz": POINTS, "normals": POINTS[:9]}, "normals need shape"),
        ({"xyz": POINTS, "origins": (0, 1)}, "origins needs 3"),
        ({"xyz": POINTS, "direction": (0, 0, 0)}, "non-zero"),
        ({"xyz": POINTS, "origins": POINTS, "direction": (0, 0, 1)}, "not both"),
        ({"xyz": np.broadcast_to(np.float32(0), (10**9 + 1, 3))}, "limit of 1,000,000,000"),
    ],
)
def test_bad_input_is_refused_by_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        rs.from_cloud(**arguments)
