"""Scenes in which shape could pass for noise, and unevenness for shape."""

import numpy as np
import pytest
import rangeseg as rs
import views
from rangeseg import simulate
from scipy import ndimage
from views import BALL, SMALL, VGA, WALL, gaussian, heights, kinds, segmented, under

SEEDS = pytest.mark.parametrize("seed", range(4))


def waves(shape, width, deviation, seed):
    smooth = ndimage.gaussian_filter(gaussian(shape, seed=seed), width)
    return deviation * (smooth - smooth.mean()) / smooth.std()


@pytest.mark.parametrize("offset", [0, 1, 2])
def test_a_frame_full_of_pads_is_not_one_noisy_plane(offset):
    y, x = np.indices((200, 300)) + offset
    scene = heights(3.0 * ((x % 20 >= 4) & (x % 20 < 18) & (y % 20 >= 4) & (y % 20 < 18)) + gaussian(x.shape, 0.05))
    assert kinds(scene).count("plane") == 1 + 10 * 15
    assert (scene.noise.sigma, scene.noise.correlation) == pytest.approx((0.05, 1), rel=0.1)


@SEEDS
def test_a_tray_full_of_balls_is_not_one_noisy_plane(seed):
    y, x = np.indices((250, 300)) % 50 - 24.5
    scene = heights(np.sqrt(np.maximum(23**2 - x**2 - y**2, 0)) + gaussian(x.shape, 0.5, seed))
    assert kinds(scene).count("sphere") == 30


@SEEDS
def test_a_mask_round_a_ball_keeps_it_under_blurred_noise(seed):
    exact = views.exact_depth([*WALL, simulate.ball(0.05).moved([0.2, 0, 1.2])], VGA)
    assert kinds(segmented(exact + waves(VGA, 2, 0.001, seed), mask=exact < 1.3)) == ["sphere"]


def test_the_ledges_of_an_exact_model_are_no_quantum():
    y, x = np.indices((200, 300))
    scene = heights(np.sqrt(np.maximum(30**2 - (y - 100) ** 2, 0)) * (abs(x - 150) < 80))
    assert (kinds(scene), scene.noise.quantum) == (["plane", "cylinder"], 0)


@pytest.mark.parametrize("degrees", [1, 2, 6])
def test_a_crease_far_beyond_the_noise_parts_two_planes(degrees):
    x = np.indices(SMALL)[1]
    scene = heights(-np.tan(np.radians(degrees)) * np.maximum(x - 230, 0) + gaussian(SMALL, 0.1))
    assert kinds(scene) == ["plane"] * 2
    assert np.degrees(rs.angle(*scene.surfaces).value) == pytest.approx(degrees, abs=0.02)


@SEEDS
def test_a_slightly_uneven_floor_is_one_plane(seed):
    y, x = np.mgrid[-1:1:240j, -1:1:320j]
    scene = heights(0.3 * (x**2 + y**2) + waves(SMALL, 16, 0.1, seed + 100) + gaussian(SMALL, 0.05, seed))
    assert kinds(scene) == ["plane"]
    assert scene.labels.mean() > 0.98


def test_the_same_bend_in_a_finely_measured_mirror_is_a_sphere():
    y, x = np.mgrid[-120:120, -160:160]
    (mirror,) = heights(np.sqrt(30_000**2 - x**2 - y**2) + gaussian(SMALL, 0.005)).surfaces
    assert (mirror.kind, mirror.radius) == ("sphere", pytest.approx(30_000, rel=0.01))


@SEEDS
def test_an_uneven_pipe_is_one_cylinder(seed):
    y = np.indices(SMALL)[0] - 120
    inside = abs(y) < 55
    z = inside * (np.sqrt(np.maximum(60**2 - y**2, 0)) + waves(SMALL, 14, 0.25, seed + 100))
    scene = heights(z + gaussian(SMALL, 0.05, seed))
    pipe = under(scene, inside)
    assert (pipe.kind, pipe.pixels) == ("cylinder", pytest.approx(inside.sum(), rel=0.1))
    assert pipe.radius == pytest.approx(60, abs=4 * pipe.std["radius"])


@SEEDS
def test_profiles_with_large_offsets_are_one_face(seed):
    right = np.indices(SMALL)[1] >= 150
    scene = heights(20.0 * right + gaussian(SMALL, 0.2, seed) + gaussian((240, 1), 1, seed + 100), (20, 20))
    assert kinds(scene) == ["plane"] * 2
    assert rs.distance(*scene.surfaces).value == pytest.approx(20, abs=0.3)


@SEEDS
def test_sixteen_rings_with_offsets_of_their_own_find_a_room(seed):
    up, around = np.meshgrid(np.radians(np.linspace(15, -15, 16)), np.radians(np.arange(0, 360, 0.2)), indexing="ij")
    rays = np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    reaches = np.concatenate([[4, 3] / np.maximum(rays[..., :2], 1e-9), [5, 3.5, 0.7] / np.maximum(-rays, 1e-9)], 2)
    ranges = reaches.min(2) + gaussian(up.shape, 0.01, seed) + gaussian((16, 1), 0.008, seed + 100)
    scene = rs.segment(rs.from_points(rays * ranges[..., None]))
    for wall in range(4):
        pixels = reaches.argmin(2) == wall
        found = under(scene, pixels)
        assert found.kind == "plane" and (scene.labels[pixels] == found.label).mean() > 0.8


@SEEDS
def test_one_spike_in_five_pixels_loses_no_face(seed):
    spiked = np.random.default_rng(seed + 100).random(VGA) < 0.2
    scene = segmented(views.depth(BALL, VGA, 0.001) + spiked * gaussian(VGA, 0.1, seed + 200))
    views.assert_is_the_ball(scene)
    assert (scene.labels[~spiked] > 0).mean() > 0.98


@SEEDS
def test_leaves_before_a_wall_are_not_a_lidars_noise(seed):
    rng = np.random.default_rng(seed)
    turn, up = np.meshgrid(np.radians(np.arange(-40, 40, 0.2)), np.radians(np.linspace(20, -20, 32)))
    rays = np.dstack([np.cos(up) * np.cos(turn), np.cos(up) * np.sin(turn), np.sin(up)])
    ranges = 6 / rays[..., 0] + rng.normal(0, 0.008, up.shape)
    bush = ranges[10:, 120:240]
    bush -= (rng.random(bush.shape) < 0.1) * rng.lognormal(-1.5, 1, bush.shape).clip(0, 3)
    scene = rs.segment(rs.from_points(rays * ranges[..., None]))
    assert kinds(scene) == ["plane"] and scene.labels.mean() > 0.95
    assert abs(ranges * rays[..., 0] - 6)[scene.labels > 0].max() < 0.08


def test_each_unlabelled_pixel_has_the_reason_that_made_it():
    z, mask = gaussian(SMALL, 0.01), np.ones(SMALL, bool)
    places = {
        rs.Reason.NO_RETURN: np.s_[20:40, 20:40],
        rs.Reason.MASKED: np.s_[20:40, 60:80],
        rs.Reason.EDGE: np.s_[30, 121],
        rs.Reason.SMALL: np.s_[24:32, 160:168],
        rs.Reason.ROUGH: np.s_[120:200, 20:100],
        rs.Reason.FREE_FORM: np.s_[100:220, 160:300],
    }
    z[places[rs.Reason.NO_RETURN]] = np.nan
    mask[places[rs.Reason.MASKED]] = False
    z[places[rs.Reason.EDGE]] += 1
    z[places[rs.Reason.SMALL]] += 1
    z[places[rs.Reason.ROUGH]] += 50 + gaussian((80, 80), 10, seed=1)
    z[places[rs.Reason.FREE_FORM]] += 20 + waves((120, 140), 10, 4, seed=2)
    reasons = heights(z, mask=mask).reasons
    assert {reason: np.bincount(np.ravel(reasons[place])).argmax() for reason, place in places.items()} == {
        reason: reason for reason in places
    }
