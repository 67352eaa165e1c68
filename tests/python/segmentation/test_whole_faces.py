"""No face is dropped whole, swallowed by its neighbour, or given a kind for a slight bend."""

import numpy as np
import pytest
import rangeseg as rs
import views
from scipy import ndimage
from views import gaussian, heights, kinds, under


def smooth_field(shape, width, seed):
    field = ndimage.gaussian_filter(gaussian(shape, seed=seed), width, mode="wrap")
    return field / field.std()


def rounded_edge(x, radius):
    """The height of a plane that turns down by a quarter circle from x = 0."""
    return np.sqrt(np.maximum(radius**2 - np.maximum(x, 0) ** 2, 0)) - radius


@pytest.mark.parametrize("seed", range(5))
def test_a_plane_does_not_swallow_a_fillet_whose_pixels_each_fit_it(seed):
    y, x = np.indices((160, 160))
    across = (x - 100) * np.cos(0.3) + (y - 80) * np.sin(0.3)
    z = np.where(across < 9, rounded_edge(across, 14), np.nan)  # The last pixels lie 4 deviations low.
    scene = heights(z + gaussian(z.shape, 0.75, seed))
    assert kinds(scene) == ["plane", "cylinder"]
    assert np.mean(scene.labels[(across > 2) & (across < 9)] == 2) > 0.9


@pytest.mark.parametrize("seed", range(5))
def test_a_narrow_fillet_between_two_planes_is_a_cylinder(seed):
    y, x = np.indices((200, 200))
    across = (x - 100) * np.cos(0.3 + seed / 5) + (y - 100) * np.sin(0.3 + seed / 5)
    radius, half = 4, 4 / np.sqrt(2)
    z = np.where(abs(across) < half, np.sqrt(np.maximum(radius**2 - across**2, 0)), 2 * half - abs(across))
    scene = heights(z + gaussian(z.shape, 0.1, seed))
    assert kinds(scene) == ["plane", "plane", "cylinder"]
    assert scene.surfaces[2].radius == pytest.approx(radius, rel=0.1)


def ground(relief, seed):
    """A lidar 1.8 above undulating ground, with a hedge at the horizon; and where the ground is."""
    up, around = np.radians(np.linspace(3, -22, 64))[:, None], np.linspace(0, 2 * np.pi, 1200, endpoint=False)
    rays = np.dstack(np.broadcast_arrays(np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)))
    ranges = np.full(rays.shape[:2], 10.0)
    for _ in range(8):
        x, y, _ = np.moveaxis(rays * ranges[..., None], 2, 0)
        height = 1.8 + relief * (np.sin(x / 7 + seed) + np.sin(y / 9 + 2 * seed))
        ranges = np.minimum(height / np.maximum(-rays[..., 2], 1e-3), 45)
    is_ground = ranges < 45
    ranges += gaussian(ranges.shape, 0.02, seed) + ~is_ground * gaussian(ranges.shape, 2, seed + 1)
    return rs.from_points(rays * ranges[..., None]), is_ground


@pytest.mark.parametrize("relief", [0.02, 0.06])
@pytest.mark.parametrize("seed", range(3))
def test_undulating_ground_that_reaches_the_horizon_is_level_planes(relief, seed):
    image, is_ground = ground(relief, seed)
    scene = rs.segment(image)
    level = [s.label for s in scene.surfaces if s.kind == "plane" and views.degrees_between(s.normal, (0, 0, 1)) < 2]
    assert np.isin(scene.labels[is_ground], level).mean() > 0.8


@pytest.mark.parametrize(("name", "height"), [("vls128.pcd", -1.8), ("room_scan2.pcd", 1.65)])
def test_a_real_car_park_and_a_slightly_conical_ceiling_are_planes(data, name, height):
    image = rs.read(data / "lidars" / name)
    x, y, z = np.moveaxis(image.points, -1, 0)
    scene = rs.segment(image)
    face = under(scene, (abs(z - height) < 0.15) & (np.hypot(x, y) < 25))
    assert face.kind == "plane"
    assert abs(face.normal[2]) > np.cos(np.radians(3))


def test_curved_faces_show_the_slow_error_where_no_flat_area_does():
    y, x = np.indices((240, 320)) - np.array([120, 160])[:, None, None]
    exact = np.where(np.hypot(x, y) < 115, np.sqrt(np.maximum(140**2 - x**2 - y**2, 0)), np.nan)
    probe = [[160 + 60, 120, np.sqrt(140**2 - 60**2)]]
    scores = []
    for seed in range(40):
        slow = 0.2 * smooth_field(exact.shape, 16, seed + 100)
        ball = heights(exact + 0.1 * (gaussian(exact.shape, 1, seed) + slow)).surfaces[0]
        scores.append(ball.distance(probe)[0] / ball.distance_std(probe)[0])
    # The deviation of 40 unit normals varies by 0.11. By the noise alone these would be ten times as wide.
    assert 0.3 < np.std(scores) < 1.35


@pytest.mark.parametrize("seed", range(5))
def test_a_patch_of_hills_is_not_one_plane_and_its_relief_is_not_the_sensors_warp(seed):
    hills = 6 * smooth_field((128, 128), 10, seed)
    scene = heights(hills + gaussian(hills.shape, 0.3, seed + 100))
    assert all(surface.rms < 3.5 for surface in scene.surfaces)
    assert scene.noise.warp < 0.3
