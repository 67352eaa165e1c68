import pickle
from types import SimpleNamespace

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_allclose, assert_array_equal

CAMERA = rs.Camera(50, -40, 3.5, 2.5)
DEPTH = np.arange(1.0, 49).reshape(6, 8)
MAKERS = {
    "depth": lambda values: rs.from_depth(values, CAMERA, scale=0.5),
    "distorted": lambda values: rs.from_depth(values, rs.Camera(9, 9, 3, 2, (-0.2, 0.1, 0.01, 0)), scale=0.5),
    "heights": lambda values: rs.from_height_map(values, (0.5, 2)),
}
GRID = np.dstack([DEPTH, DEPTH % 7, DEPTH + 9])


def test_depth_is_z_along_the_pixels_ray():
    v, u = np.mgrid[:6, :8]
    expected = np.dstack([(u - 3.5) / 50, (v - 2.5) / -40, np.ones((6, 8))]) * DEPTH[..., None] / 2
    assert_allclose(rs.from_depth(DEPTH[..., None], CAMERA, 0.5).points, expected)


def test_a_height_map_has_columns_along_x_and_is_seen_from_above():
    image = rs.from_height_map(-DEPTH, (0.5, 2))
    assert_array_equal(image.points[2, 3], [1.5, 4, -20])
    assert (image.origin, image.direction) == (None, (0, 0, -1))


@pytest.mark.parametrize(
    "row", [np.array([7, 0, 65535], ">u2"), np.array([7, 0, -1], "i4"), np.array([7, 0, -1, np.nan, np.inf, -np.inf])]
)
def test_invalid_depths_are_no_return(row):
    points = rs.from_depth([row], CAMERA, 1).points[0]
    assert np.isfinite(points[0]).all()
    assert np.isnan(points[1:]).all()


def test_a_point_at_the_origin_is_no_return_unless_rays_are_parallel():
    grid = np.array([[[0.1, 0.2, 0.3], [1, np.nan, 1], [0, 0, 0]]], np.float32)
    assert np.isnan(rs.from_points(grid, origin=(0.1, 0.2, 0.3)).points[0]).all(1).tolist() == [True, True, False]
    assert np.isnan(rs.from_points(grid, direction=(0, 0, 2)).points[0]).all(1).tolist() == [False, True, False]


@pytest.mark.parametrize("dtype", ["u1", "i1", "<u2", ">u2", ">i2", "u4", ">i8", "f2", ">f4", ">f8", "longdouble"])
@pytest.mark.parametrize(("make", "values"), [*((make, DEPTH) for make in MAKERS.values()), (rs.from_points, GRID)])
def test_type_strides_and_byte_order_do_not_matter(make, values, dtype):
    awkward = np.asfortranarray(values[::-1].astype(dtype))[::-1]
    awkward.flags.writeable = False
    assert_array_equal(make(awkward).points, make(values).points)


@pytest.mark.parametrize("dtype", ["u2", "i4", "f4"])
@pytest.mark.parametrize(("make", "values"), [*((make, DEPTH) for make in MAKERS.values()), (rs.from_points, GRID)])
def test_masked_values_are_no_return(make, values, dtype):
    masked = np.ma.array(values.astype(dtype))
    assert np.isfinite(make(masked).points).all()
    masked[1, 2] = np.ma.masked
    assert np.argwhere(np.isnan(make(masked).points[..., 0])).tolist() == [[1, 2]]
    assert_array_equal(masked.data, values)


def test_an_image_does_not_follow_later_changes_of_its_input():
    depth = DEPTH.copy()
    image = rs.from_depth(depth, CAMERA)
    depth[:] = 0
    assert_array_equal(image.points[..., 2], DEPTH)


@pytest.mark.parametrize("key", [np.s_[1:5, 2:], np.s_[::2, 1::3], np.s_[::-1, -2::-2], np.s_[2:4], np.s_[3:3, :]])
@pytest.mark.parametrize("image", [*(make(DEPTH) for make in MAKERS.values()), rs.from_points(GRID, (1, 2, 3))])
def test_slicing_and_pickling_keep_the_points_and_the_viewpoint(image, key):
    part = pickle.loads(pickle.dumps(image[key]))
    assert_allclose(part.points, image.points[key], atol=1e-12)
    assert (part.origin, part.direction) == (image.origin, image.direction)


def test_a_grid_maps_to_its_points_row_by_row():
    image = rs.from_points(GRID)
    assert image.point_count is None
    assert_array_equal(image.per_point(image.points), GRID.reshape(-1, 3))


def test_open3d_clouds_are_taken_by_their_points():
    points = rs.from_depth(DEPTH, CAMERA).points.reshape(-1, 3)
    legacy = SimpleNamespace(points=points)
    for cloud in (legacy, SimpleNamespace(to_legacy=lambda: legacy)):
        image = rs.from_points(cloud)
        assert_array_equal(image.per_point(image.points), points)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: rs.from_depth(DEPTH.astype("u2"), CAMERA), "need a scale"),
        (lambda: rs.from_depth(DEPTH, CAMERA, 0), "positive"),
        (lambda: rs.from_depth(DEPTH, CAMERA, "mm"), "positive"),
        (lambda: rs.from_depth(DEPTH, None), "Camera"),
        (lambda: rs.from_depth(DEPTH > 1, CAMERA, 1), "bool"),
        (lambda: rs.from_depth("depth.png", CAMERA), "use read"),
        (lambda: rs.from_depth(GRID, CAMERA), "from_points"),
        (lambda: rs.from_depth(DEPTH, rs.Camera(9, 9, 3, 2, size=(640, 480))), "8×6.*640×480"),
        (lambda: rs.from_depth(np.broadcast_to(1.0, (10**5, 10**5)), CAMERA), "limit"),
        (lambda: rs.from_points(DEPTH), "from_depth"),
        (lambda: rs.from_points(GRID, origin=(0, 0)), "origin"),
        (lambda: rs.from_points(GRID, direction=(0, 0, 0)), "non-zero"),
        (lambda: rs.from_height_map(DEPTH, 1), "pitch"),
        (lambda: rs.from_height_map(DEPTH, (1, 0)), "pitch"),
        (lambda: rs.from_points(GRID)[1, 2], "slices"),
        (lambda: rs.from_points(GRID).per_point(DEPTH.T), "shape"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
