"""Geometry and noise that tempt a segmenter into wrong surfaces."""

import numpy as np
import pytest
import rangeseg as rs
import views
from rangeseg import simulate
from scipy import ndimage
from views import BALL, SMALL, VGA, WALL, gaussian, heights, kinds, segmented, under

from benchmarks.scenes import hostile


def test_a_rippled_wall_is_one_plane_that_is_less_certain():
    v, u = np.indices(VGA)
    z = views.depth(WALL, VGA)
    flat, wavy = segmented(z), segmented(z + 0.003 * np.sin(u / 12) * np.sin(v / 9))
    views.assert_is_the_wall(wavy)
    assert (np.diag(wavy.surfaces[0].covariance) > np.diag(flat.surfaces[0].covariance)).all()


def test_coplanar_patches_have_a_label_each():
    scene = segmented(views.squares(VGA))
    assert kinds(scene) == ["plane"] * 3
    assert [plane.offset for plane in scene.surfaces] == pytest.approx([2, 1.5, 1.5], abs=0.002)
    assert {under(scene, np.s_[165:315, 140:290]).label, under(scene, np.s_[165:315, 350:500]).label} == {2, 3}


@pytest.mark.parametrize("tilt", [0, 0.05])
@pytest.mark.parametrize("edge", [150, 157])
def test_a_step_of_four_deviations_is_two_planes(edge, tilt):
    y, x = np.indices((200, 300))
    scene = heights(gaussian(x.shape, 0.005) + 0.02 * (x >= edge) + tilt * (0.05 * x + 0.2 * y), (0.05, 0.2))
    assert kinds(scene) == ["plane"] * 2
    assert rs.distance(*scene.surfaces).value == pytest.approx(0.02, abs=0.001)


def test_low_stairs_are_not_one_ramp():
    x = np.indices((200, 400))[1]
    assert kinds(heights(0.03 * (x // 40) + gaussian(x.shape, 0.01))) == ["plane"] * 10


def test_four_hundred_tiles_are_four_hundred_planes():
    tiles = np.kron(np.random.default_rng(0).permutation(400).reshape(20, 20), np.ones((20, 20)))
    scene = heights(tiles + gaussian(tiles.shape, 0.01))
    assert kinds(scene) == ["plane"] * 400
    assert sorted(round(plane.center[2]) for plane in scene.surfaces) == list(range(400))
    assert views.agreement(scene.labels, tiles.astype(int) + 1) > 0.99


def sweep(columns, turn=1.0):
    """A lidar in the middle of a 10 × 8 × 3 room. The first column faces a wall."""
    up, around = np.meshgrid(
        np.radians(np.linspace(22.5, -22.5, 64)), np.arange(columns) * turn * 2 * np.pi / columns, indexing="ij"
    )
    rays = np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    return rays * ((np.array([5, 4, 1.5]) / (abs(rays) + 1e-12)).min(2) + gaussian(up.shape, 0.01))[..., None]


@pytest.mark.parametrize("transposed", [False, True])
@pytest.mark.parametrize("columns", [1024, 1021, 902])
def test_the_wall_on_a_lidars_seam_has_one_label(columns, transposed):
    axes = (0, int(transposed))
    scene = rs.segment(rs.from_points(sweep(columns).swapaxes(*axes)))
    labels = scene.labels.swapaxes(*axes)
    assert set(kinds(scene)) == {"plane"}
    assert np.median(labels[20:44, :5]) == np.median(labels[20:44, -5:]) > 0
    assert sorted(plane.offset for plane in scene.surfaces) == pytest.approx([1.5, 1.5, 4, 4, 5, 5], abs=0.01)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("beams", [16, 32, 64])
def test_a_lidar_with_few_beams_finds_most_of_a_room(beams, seed):
    assert (rs.segment(simulate.lidar(seed, (beams, 1800)).image).labels > 0).mean() > 0.7


def test_the_ends_of_a_partial_sweep_stay_apart():
    labels = rs.segment(rs.from_points(sweep(1000, turn=0.95))).labels
    assert 0 < np.median(labels[20:44, :5]) != np.median(labels[20:44, -5:]) > 0


@pytest.mark.parametrize("sign", [1, -1], ids=["convex", "concave"])
@pytest.mark.parametrize(
    ("kind", "height", "name", "size"),
    [
        ("sphere", lambda x, y: np.sqrt(100**2 - x**2 - y**2), "radius", 100),
        ("cylinder", lambda x, y: np.sqrt(100**2 - (0.8 * x + 0.6 * y) ** 2), "radius", 100),
        ("cone", lambda x, y: -np.hypot(x, y) / np.tan(1), "half_angle", 1),
    ],
)
def test_a_hollow_is_found_as_well_as_a_bump(kind, height, name, size, sign):
    y, x = np.mgrid[-48:48, -60:60]
    scene = heights(sign * height(x, y) + gaussian(x.shape, 0.05))
    assert kinds(scene) == [kind]
    (surface,) = scene.surfaces
    assert getattr(surface, name) == pytest.approx(size, rel=1e-3)
    assert surface.convex == (sign > 0)
    assert surface.distance([20, 20, sign * height(-40, -28) + 1]) > 0


def test_a_tunnel_from_within_is_one_concave_cylinder():
    z = views.depth([simulate.pipe(1).moved([0.2, 0.1, 0])])
    scene = segmented(np.where(z < 8, z, 0))
    assert kinds(scene) == ["cylinder"]
    assert (scene.surfaces[0].radius, scene.surfaces[0].convex) == (pytest.approx(1, abs=0.002), False)


@pytest.mark.parametrize("height", [0.1, 0.3, 1.0])
def test_a_floor_at_a_grazing_angle_is_one_plane(height):
    z = views.depth([simulate.wall([0, 1, 0], height)])
    seen = z < 20 * height  # to an incidence of 87°
    scene = segmented(np.where(seen, z, 0))
    assert kinds(scene) == ["plane"]
    assert scene.surfaces[0].offset == pytest.approx(height, abs=0.001)
    assert scene.labels[seen].mean() > 0.97


@pytest.mark.parametrize(
    "level",
    [
        lambda x, y: 10**x,
        lambda x, y: 1 + 18 * ((x - 0.5) ** 2 + (y - 0.5) ** 2),
        lambda x, y: np.where(x > 0.47, 10, 1),
        lambda x, y: np.where((abs(x - 0.2) < 0.13) & (abs(y - 0.3) < 0.17), 10, 1),
    ],
    ids=["gradient", "corners", "half", "dark patch"],
)
def test_noise_that_varies_tenfold_splits_nothing(level):
    y, x = np.indices(SMALL) / np.reshape(SMALL, (2, 1, 1))
    scene = segmented(views.exact_depth(BALL) + level(x, y) * gaussian(SMALL, 0.0003))
    views.assert_is_the_ball(scene)
    assert (scene.labels > 0).mean() > 0.97


@pytest.mark.parametrize("width", [2, 3, 5])
def test_mixed_pixels_at_a_jump_form_no_surface(width):
    sharp = np.full(SMALL, 2.0)
    sharp[43:203, 61:262] = 1.5
    scene = segmented(ndimage.uniform_filter(sharp, width) + gaussian(SMALL))
    assert [plane.offset for plane in scene.surfaces if plane.kind == "plane"] == pytest.approx([2, 1.5], abs=0.001)
    assert len(scene.surfaces) == 2
    assert not scene.labels[abs(scene.image.points[..., 2] - 1.75) < 0.2].any()


@pytest.mark.parametrize(
    ("place", "thickness"),
    [
        (np.s_[83:141, 101:190], 4),
        (np.s_[83:141, 101:190], 10),
        (np.s_[101:107, 51:250], 6),
        (np.s_[101:104, 51:250], 10),
    ],
    ids=["card", "book", "ruler", "wire"],
)
def test_a_thin_object_is_kept_out_of_its_table(place, thickness):
    z = views.depth(WALL)
    z[place] -= thickness * views.NOISE
    scene = segmented(z)
    assert (scene.labels[place] == 1).mean() < 0.1
    assert scene.surfaces[0].pixels > 0.99 * (z.size - z[place].size)
    assert len(scene.surfaces) <= 2


@pytest.mark.parametrize("noise", [0.003, 0.03])
@pytest.mark.parametrize("wavelength", [6, 12, 24])
def test_a_free_form_surface_does_not_shatter(wavelength, noise):
    hills = ndimage.gaussian_filter(gaussian(SMALL, seed=1), wavelength)
    assert len(heights(hills * 0.4 * wavelength / hills.std() + gaussian(SMALL, noise)).surfaces) <= 15


def test_foliage_is_not_one_thick_plane():
    scene = rs.segment(hostile()["foliage"])
    assert all(surface.pixels < 0.1 * scene.labels.size for surface in scene.surfaces)


def test_random_depths_give_at_most_one_surface():
    assert len(segmented(np.random.default_rng(0).uniform(0.5, 5, SMALL)).surfaces) <= 1


@pytest.mark.parametrize(
    "keep",
    [
        lambda v, u: u < 101,
        lambda v, u: np.hypot(u - 50, v - 60) < 8,
        lambda v, u: (u >= 33) & (u < 45) & (v >= 21) & (v < 33),
        lambda v, u: (v >= 21) & (v < 27),
        lambda v, u: abs(u - v) < 6,
        lambda v, u: gaussian(SMALL, seed=1) > -0.003,
    ],
    ids=["side", "small disc", "small square", "strip", "diagonal", "speckled"],
)
def test_a_mask_keeps_its_pixels_and_no_others(keep):
    mask = keep(*np.indices(SMALL))
    scene = segmented(views.depth(WALL), mask=mask)
    assert kinds(scene) == ["plane"]
    assert not scene.labels[~mask].any()
    assert scene.labels[mask].mean() > 0.95


def test_what_a_mask_hides_has_no_influence():
    z, mask = views.depth(BALL), views.exact_depth(BALL) < 1.5
    masked = segmented(z, mask=mask)
    assert kinds(masked) == ["sphere"]
    assert views.content(masked) == views.content(segmented(np.where(mask, z, 0.7), mask=mask))
    assert not segmented(z, mask=np.zeros(SMALL)).surfaces
