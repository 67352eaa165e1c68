import json
import pickle

import numpy as np
import pytest
import rangeseg as rs
from scipy import ndimage
from shapes import SITE, labelled_plate, make, move, pose, unit

Y, X = np.indices((120, 140), float)
NOISE = 0.01


def plate(z, pitch=0.2, seed=0):
    rng = np.random.default_rng(seed)
    noisy = np.where(rng.random(z.shape) < 0.005, np.nan, z + rng.normal(0, NOISE, z.shape))
    return labelled_plate(noisy, abs(noisy) < 3 * NOISE, pitch, NOISE)


@pytest.mark.parametrize(("floor", "blur"), [(np.nan, 0), (-3.0, 0), (-3.0, 1)])
@pytest.mark.parametrize("radius", [6, 12.5, 40])
def test_holes_are_measured_to_a_fraction_of_a_pixel_with_honest_deviations(floor, blur, radius):
    errors, deviations = [], []
    for seed in range(40):
        x, y, r = truth = np.random.default_rng(seed).random(3) + np.array([70, 60, radius])
        z = np.where(np.hypot(X - x, Y - y) < r, floor, 0)
        (hole,) = plate(ndimage.gaussian_filter(z, blur), seed=seed).holes
        errors.append(np.array([*hole.center[:2], hole.radius]) / 0.2 - truth)
        deviations.append(np.array([*hole.std["center"][:2], hole.std["radius"]]) / 0.2)
    assert abs(np.array(errors)).max() < 0.3
    ratios = np.sqrt(np.mean(np.square(np.divide(errors, deviations)), axis=0))
    assert 0.4 < ratios.min() <= ratios.max() < 1.4


def test_holes_come_largest_first_whatever_the_pitch():
    x, y = 0.1 * X, 0.3 * Y
    inside = (np.hypot(x - 4, y - 8) < 1.5) | (np.hypot(x - 8, y - 22) < 4)
    holes = plate(np.where(inside, np.nan, 0), (0.1, 0.3)).holes
    found = np.array([[*hole.center, hole.radius] for hole in holes])
    assert found == pytest.approx(np.array([[8, 22, 0, 4], [4, 8, 0, 1.5]]), abs=0.04)
    assert rs.distance(*holes).value == pytest.approx(np.hypot(4, 14), abs=0.05)


@pytest.mark.parametrize("thickness", [0.001, 0.01, 0.2])
def test_a_bore_seen_at_a_slant_has_its_true_size_whether_its_wall_or_the_floor_shows(thickness):
    camera, center, normal = rs.Camera(500, 500, 69.5, 59.5), np.array([0, 0, 1]), unit([0.5, 0.2, -1])
    rays = np.dstack([(X - 69.5) / 500, (Y - 59.5) / 500, np.ones(X.shape)])
    top = (center @ normal) / (rays @ normal)
    # The far root of |across(t ray - center)| = radius is on the wall.
    way, start = (v - (v @ normal)[..., None] * normal for v in (rays, center))
    a, b = (way * way).sum(2), way @ start
    wall = (b + np.sqrt(np.maximum(b * b - a * (start @ start - 0.05**2), 0))) / a
    inside = np.linalg.norm(top[..., None] * rays - center, axis=2) < 0.05
    bottom, floor = ((center @ normal - depth) / (rays @ normal) for depth in (thickness, 0.3))
    depth = np.where(inside, np.where(wall < bottom, wall, floor), top)
    core = make("plane", center=center, normal=normal, rms=1e-4).core
    (plane,) = rs.Scene(rs.from_depth(depth, camera), (~inside).astype(np.int32), [core], None, None, list).surfaces
    (hole,) = plane.holes
    assert [*hole.center, hole.radius] == pytest.approx([0, 0, 1, 0.05], abs=0.3 / 500)


def polygon(sides, radius):
    angles = 0.3 + np.arange(sides) * 2 * np.pi / sides
    return np.all([(X - 70) * np.cos(a) + (Y - 60) * np.sin(a) < radius for a in angles], axis=0)


@pytest.mark.parametrize(
    "z",
    [
        np.where(polygon(4, 6), np.nan, 0),
        np.where(polygon(6, 12), -3, 0),
        np.where(np.hypot((X - 70) / 1.5, Y - 60) < 15, np.nan, 0),
        np.where(np.hypot(X - 70, Y - 60) < 15, 3, 0),
        np.where(np.hypot(X - 70, Y - 60) < 6, -0.3, 0),
        np.where(np.hypot(X - 70, Y - 5) < 15, np.nan, 0),
        np.where(ndimage.gaussian_filter(np.random.default_rng(0).random(X.shape), (0.5, 2)) < 0.47, np.nan, 0),
    ],
    ids=["square", "hexagon", "oval", "boss", "dent", "notch", "streaks of dropouts"],
)
def test_nothing_else_is_a_hole(z):
    assert plate(z).holes == []


def test_holes_and_form_survive_pickle_json_and_motion():
    plane = plate(np.where(np.hypot(X - 70, Y - 60) < 15, np.nan, 0))
    for copy in (pickle.loads(pickle.dumps(plane)), rs.Surface.from_dict(json.loads(json.dumps(plane.to_dict())))):
        assert (copy.holes, copy.flatness) == (plane.holes, plane.flatness)
    matrix = pose(np.random.default_rng(0), SITE)
    moved = plane.transformed(matrix)
    assert moved.extremes == pytest.approx(move(plane.extremes, matrix), rel=0, abs=1e-8)
    (before,), (after,) = plane.holes, moved.holes
    assert after.center == pytest.approx(move(before.center, matrix), rel=0, abs=1e-8)
    turn = matrix[:3, :3]
    assert after.covariance[:3, :3] == pytest.approx(turn @ before.covariance[:3, :3] @ turn.T)


def test_a_real_plate_has_its_round_holes_and_no_others(data):
    file = np.load(data / "sick/pads.npz")
    z = np.where(file["counts"] > 0, file["counts"] * file["unit"], np.nan)
    scene = rs.segment(rs.from_height_map(z, tuple(file["pitch"])))
    radii = sorted(hole.radius for s in scene.surfaces if s.kind == "plane" for hole in s.holes)
    # Half the width of each opening, in the picture of the scan.
    assert radii == pytest.approx([4.8, 4.8, 14.3], abs=0.25)
