import pickle

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_array_equal
from scipy.spatial.transform import Rotation


def wall(distortion=None):
    rays = rs.from_depth(np.ones((120, 160)), rs.Camera(131, 140, 70, 59.5, distortion)).points
    return rays * (2 / (1 - 0.3 * rays[..., :1]) + np.random.default_rng(0).normal(0, 0.002, (120, 160, 1)))


def room(elevations, columns=512, phases=0, beam_origin=(0, 0)):
    """A lidar in a 10×8×3 room. Its beams leave a ring of the given radius and height."""
    up = np.radians(elevations)[:, None]
    around = 2 * np.pi * (np.arange(columns) + np.reshape(phases, (-1, 1))) / columns + 0 * up
    out = np.dstack([np.cos(around), np.sin(around), 0 * around])
    rays = out * np.cos(up)[..., None] + np.sin(up)[..., None] * [0, 0, 1]
    ranges = (np.array([5, 4, 1.5]) / (abs(rays) + 1e-12)).min(2) + np.random.default_rng(0).normal(
        0, 0.01, around.shape
    )
    return rays * ranges[..., None] + beam_origin[0] * out + [0, 0, beam_origin[1]]


def profiles():
    v, u = np.mgrid[:80, :200]
    return np.dstack([0.05 * u, 0.2 * v, np.sin(u / 30) + (v > 40)])


EVEN = np.linspace(22.5, -22.5, 32)
UNEVEN = np.r_[15, 11, 8, 5, 3, np.arange(2, -6, -0.5), -7, -8, -9, -10, -14, -19, -25]
LATTICES = {
    "pinhole": (wall(), None),
    "lidar": (room(EVEN), None),
    "sector": (room(EVEN)[:, 200:330], None),
    "dome": (room(np.linspace(89, -60, 100), 240), None),
    "uneven rings": (room(UNEVEN, 900), None),
    "rings out of step": (room(EVEN, 900, np.tile([0, 0.3, 0.6, 0.15], 8)), None),
    "offset beams": (room(np.linspace(20, -20, 128), 512, beam_origin=(0.03, 0.06)), None),
    "parallel": (profiles(), np.array([0, 0, -1.0])),
}


def pixels_of(image):
    return image.per_point(np.dstack(np.indices(image.shape)))


def shuffled(points):
    return np.random.default_rng(1).permutation(points.reshape(-1, 3))


@pytest.mark.parametrize("turn", range(4))
@pytest.mark.parametrize("name", LATTICES)
def test_the_lattice_is_recovered_whatever_the_pose_and_order(name, turn):
    grid, direction = LATTICES[name]
    rotation = Rotation.random(random_state=turn).as_matrix() if turn else np.eye(3)
    origin = np.array([500_000, 5_400_000, 300]) * (turn == 3)
    order = np.random.default_rng(turn).permutation(grid[..., 0].size)
    points = (grid.reshape(-1, 3) @ rotation.T + origin)[order]

    image = rs.from_points(points, origin, None if direction is None else rotation @ direction)

    assert sorted(image.shape) == sorted(grid.shape[:2])
    assert_array_equal(image.per_point(image.points), points)
    pixels = pixels_of(image)[np.argsort(order)].reshape(*grid.shape[:2], 2)
    # Neighbours stay neighbours, but for one pair a row at the seam of a full turn.
    assert (abs(np.diff(pixels, axis=1)).sum(2) != 1).sum() <= len(grid)
    assert np.mean(abs(np.diff(pixels, axis=0)).max(2) == 1) > 0.99


@pytest.mark.parametrize("name", ["pinhole", "parallel"])
def test_a_scan_in_its_sensors_frame_comes_back_upright_with_its_gaps(name):
    grid, direction = LATTICES[name]
    grid = grid.astype(np.float32)
    grid[:, 40:90] = grid[20:23] = np.nan
    assert_array_equal(rs.from_points(shuffled(grid), direction=direction).points, grid)


def test_a_full_turn_keeps_azimuth_along_the_columns():
    grid = room(np.linspace(60, -60, 200), 100)
    assert rs.from_points(shuffled(grid) @ Rotation.random(random_state=5).as_matrix()).shape == (200, 100)


@pytest.mark.parametrize(
    "points",
    [
        shuffled(wall((-0.3, 0.1, 0, 0))),
        shuffled(wall())[:3000],
        np.random.default_rng(2).uniform(-1, 1, (20_000, 3)) * [1, 1, 0] + [0, 0, 2],
    ],
    ids=["distorted", "thinned", "random"],
)
def test_points_off_any_lattice_are_all_kept_with_their_viewpoint(points):
    origin = np.array([1.0, 2.0, 3.0])
    cloud = rs.from_points(points + origin, origin)
    assert (type(cloud), cloud.origin) == (rs.PointCloud, tuple(origin))
    assert_array_equal(cloud.per_point(cloud.points), points + origin)
    scene = rs.segment(cloud)
    (plane,) = scene.surfaces
    assert plane.distance(origin[None])[0] > 0
    assert np.mean(scene.point_labels == 1) > 0.99


@pytest.mark.parametrize("seed", range(5))
def test_rings_that_turn_unevenly_keep_a_pixel_for_each_point(seed):
    rng = np.random.default_rng(seed)
    drift = 0.4 * np.sin(np.arange(900) / rng.uniform(20, 90, (32, 1))) + rng.uniform(-0.2, 0.2, (32, 900))
    up, around = np.radians(EVEN)[:, None], 2 * np.pi * (np.arange(900) + drift + rng.random((32, 1))) / 900
    points = shuffled(
        5 * np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up + 0 * around)])
    )
    image = rs.from_points(points)
    assert image.shape == (32, 900)
    assert np.mean(image.per_point(image.points) == points) > 0.998


def test_an_echo_in_front_of_a_wall_does_not_get_the_walls_label():
    behind = room(EVEN).reshape(-1, 3)
    scene = rs.segment(rs.from_points(np.vstack([0.6 * behind[::20], behind])))
    echoes, walls = np.split(scene.point_labels, [len(behind[::20])])
    assert scene.labels.shape == (32, 512)
    assert not echoes.any()
    assert np.mean(walls > 0) > 0.95


def test_a_wall_that_is_a_lattice_from_a_false_origin_does_not_hide_the_plate_before_it():
    points = wall()
    points[40:70, 60:90] *= 0.8
    scene = rs.segment(rs.from_points(points.reshape(-1, 3) + np.array([0.5, 0, 0])))
    labels = scene.point_labels.reshape(120, 160)
    assert len(scene.surfaces) == 2 and np.mean(labels[40:70, 60:90] == 2) > 0.95


def test_every_return_gets_a_value_and_no_other_point_does():
    points = np.concatenate([shuffled(wall()), [[np.nan, 1, 1], [0, 0, 0]], shuffled(wall())[:500]])
    image = pickle.loads(pickle.dumps(rs.from_points(points)))
    assert (image.shape, image.point_count) == ((120, 160), len(points))
    assert np.flatnonzero(image.per_point(np.ones(image.shape, int)) == 0).tolist() == [19200, 19201]
    assert np.flatnonzero(np.isnan(image.per_point(np.ones(image.shape)))).tolist() == [19200, 19201]


def test_a_slice_still_maps_back_to_the_points_in_it():
    points = wall().reshape(-1, 3)
    part = rs.from_points(points)[10:50:2, 100:]
    expected = np.full((120, 160, 3), np.nan)
    expected[10:50:2, 100:] = wall()[10:50:2, 100:]
    assert_array_equal(part.per_point(part.points), expected.reshape(-1, 3))


@pytest.mark.parametrize("count", [0, 1, 15, 16, 17, 200])
def test_a_few_points_are_no_error(count):
    points = wall().reshape(-1, 3)[:count]
    image = rs.from_points(points)
    assert_array_equal(image.per_point(image.points), points)


@pytest.mark.parametrize("shift", [-0.5, 0, 5])
@pytest.mark.parametrize("shape", ["cube", "whole sphere"])
def test_a_cloud_that_is_no_single_view_is_refused(shape, shift):
    points = np.random.default_rng(3).random((10_000, 3))
    if shape == "whole sphere":
        points = (points - 0.5) / np.linalg.norm(points - 0.5, axis=1, keepdims=True) + 2
    with pytest.raises(ValueError, match=r"no single view.*use fit"):
        rs.from_points(points + shift)


def test_a_lidar_in_foliage_is_still_one_view():
    grid = room(EVEN) * np.random.default_rng(4).uniform(0.3, 1, (32, 512, 1))
    assert rs.from_points(shuffled(grid)).shape == (32, 512)


def staggered(grid, step=6):
    return np.array([np.roll(row, step * (k % 4), axis=0) for k, row in enumerate(grid)])


@pytest.mark.parametrize("step", [1, 6, -20])
def test_a_staggered_grid_is_refused_in_memory_and_put_right_from_a_file(step, tmp_path):
    grid = staggered(room(EVEN), step)
    with pytest.raises(ValueError, match="Destagger"):
        rs.from_points(grid)
    np.save(tmp_path / "sweep.npy", grid)
    image = rs.read(tmp_path / "sweep.npy")
    assert_array_equal(image.per_point(image.points), grid.reshape(-1, 3))
    assert np.ptp(image.points[..., 1] / np.hypot(*image.points[..., :2].T).T, axis=0).max() < 1e-9


@pytest.mark.parametrize("origin", [(0, 0, 0), (3, 0, 2.5), (0, 50, 0)])
def test_a_true_grid_is_left_alone_even_with_a_wrong_origin(origin):
    for grid, _ in LATTICES.values():
        assert rs.from_points(grid, origin).point_count is None


@pytest.mark.parametrize("name", ["OS-0-128-U1_v2.3.0_1024x10", "OS-1-32-G_v2.1.1_1024x10"])
def test_real_lidar_sweeps_pass_as_they_are_and_regrid_without_loss(data, name):
    grid = rs.read(data / "ouster" / "derived" / f"{name}.npz").points
    assert_array_equal(rs.from_points(grid).points, grid)
    with pytest.raises(ValueError, match="Destagger"):
        rs.from_points(staggered(grid))
    for seed in range(10):
        points = np.random.default_rng(seed).permutation(grid.reshape(-1, 3))
        image = rs.from_points(points @ Rotation.random(random_state=seed).as_matrix())
        assert image.shape == grid.shape[:2]
        assert np.isfinite(image.points).sum() > 0.999 * np.isfinite(grid).sum()


@pytest.mark.parametrize("name", ["osd/learn33.pcd", "synpeb/test_100.pcd", "nist_spheres/SPH102.xyz"])
def test_real_scans_regrid_without_loss(data, name):
    points = shuffled(rs.read_points(data / name))
    image = rs.from_points(points)
    assert_array_equal(image.per_point(image.points), points)
    assert np.isfinite(image.points).mean() > 0.75


@pytest.mark.parametrize("name", ["pinhole", "offset beams", "parallel"])
@pytest.mark.parametrize("unit", [1e-300, 1e-30, 1e30, 1e300])
def test_the_grid_is_the_same_in_any_unit(name, unit):
    grid, direction = LATTICES[name]
    images = (rs.from_points(grid.reshape(-1, 3) * factor, direction=direction) for factor in (1, unit))
    assert_array_equal(*map(pixels_of, images))


@pytest.mark.parametrize("name", ["pinhole", "lidar", "parallel"])
@pytest.mark.parametrize("mark", [np.finfo("f4").max, -np.finfo("f8").max, 1e20])
def test_points_marked_with_a_huge_value_are_no_return(name, mark):
    grid, direction = LATTICES[name]
    marked, missing = grid.reshape(-1, 3).copy(), grid.reshape(-1, 3).copy()
    marked[::97, 0], missing[::97, 0] = mark, np.nan
    assert_array_equal(*(rs.from_points(points, direction=direction).points for points in (marked, missing)))


def test_a_stray_point_far_beyond_a_fine_lattice_makes_no_huge_grid():
    points = profiles().reshape(-1, 3) * [1e-9, 1e-9, 1]
    points[7, 0] = 1e11
    assert rs.from_points(points, direction=(0, 0, -1)).shape == (len(points),)


def clusters():
    around = np.repeat(np.linspace(0, 6, 30), 40) + np.random.default_rng(0).normal(0, 5e-5, 1200)
    return np.column_stack([np.cos(around), np.sin(around), 0 * around])


def test_tight_clusters_along_one_ring_make_no_huge_grid():
    scan = rs.from_points(clusters())
    assert scan.point_count == len(clusters())
    assert np.prod(scan.shape) < 50 * len(clusters())
