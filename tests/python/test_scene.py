"""Scenes built from a simulator's true labels and shapes, so that only the measuring is under test."""

import json
import pickle
import weakref

import numpy as np
import pytest
import rangeseg as rs
from rangeseg import simulate
from shapes import SITE, make, move, pose

WALL = simulate.wall([0, 0, 1], 1.2)
PIXEL = 1.0 / 290  # at a range of 1, for an image of SHAPE
SHAPE = (240, 320)


def true_scene(scan):
    """One label for each face, in the order of the world."""
    faces = sorted(set(scan.face_of.values()))
    labels = np.where(
        np.isin(scan.faces, faces) & (abs(scan.error) < 5 * scan.sigma), np.searchsorted(faces, scan.faces) + 1, 0
    )
    rms = float(np.nanmedian(scan.sigma))
    cores = [make(**vars(scan.truths[face]), label=k + 1, rms=rms).core for k, face in enumerate(faces)]
    return rs.Scene(scan.image, labels.astype(np.int32), cores, None, None, list)


def seen(*world, noise=1.0):
    return true_scene(simulate.scanner(0, SHAPE, world, noise))


def flat_scene(labels, pitch=(1.0, 1.0)):
    cores = [make("plane", center=[0, 0, 0], normal=[0, 0, 1]).core] * labels.max()
    return rs.Scene(rs.from_height_map(np.zeros(labels.shape), pitch), labels.astype(np.int32), cores, None, None, list)


def enclosed_area(plane):
    corners = plane.outline - plane.outline[0]
    return np.cross(corners, np.roll(corners, -1, axis=0)).sum(0) @ plane.normal / 2


@pytest.mark.parametrize("noise", [1, 50])
def test_a_tilted_rectangle_has_its_true_size_however_noisy(noise):
    tile = simulate.box([0.2, 0.1, 1e-5]).moved([0, 0, 1], simulate.turn("zx", [25, 40]))
    (plane,) = seen(tile, noise=noise).surfaces
    assert plane.area == pytest.approx(0.08, rel=0.02)
    assert plane.extent == pytest.approx([0.4, 0.2, 0], abs=PIXEL)
    assert enclosed_area(plane) == pytest.approx(0.08, rel=0.05)
    assert len(plane.outline) <= 8
    assert abs(plane.distance(plane.outline)).max() < 1e-12


def test_an_outline_follows_a_notch_and_ignores_holes():
    labels = np.zeros((60, 80), int)
    labels[10:51, 10:71] = 1
    labels[10:30, 41:] = labels[35:40, 20:30] = 0
    (plane,) = flat_scene(labels, (0.5, 0.5)).surfaces
    assert len(plane.outline) == 6
    assert enclosed_area(plane) == pytest.approx((60 * 40 - 30 * 20) / 4, rel=0.02)
    assert plane.area == pytest.approx(labels.sum() / 4)


def test_a_plane_in_pieces_is_outlined_by_their_hull():
    labels = np.ones((21, 51), int)
    labels[:, 30:45] = 0
    assert enclosed_area(flat_scene(labels).surfaces[0]) == pytest.approx(20 * 50)


def test_any_speckle_of_labels_has_finite_measures():
    rng = np.random.default_rng(0)
    for shape in [(1, 1), (1, 9), (9, 1), (2, 2), (30, 30)]:
        for plane in flat_scene(rng.integers(1, 4, shape)).surfaces:
            assert np.isfinite([plane.area, *plane.extent, *plane.outline.ravel()]).all()
            assert plane.extent[0] <= np.hypot(*shape)


def test_a_cylinder_has_its_true_ends_arc_and_area():
    can = simulate.lathe([(0.1, -0.15), (0.1, 0.15)]).moved([0, 0, 1], simulate.turn("x", 90))
    (cylinder,) = seen(can).surfaces
    incidence = np.radians(78)
    arc = 2 * (incidence - np.arcsin(0.1 * np.sin(incidence)))
    assert cylinder.ends == pytest.approx(np.array([[0, 0.15, 1], [0, -0.15, 1]]), abs=PIXEL)
    assert cylinder.length == pytest.approx(0.3, abs=PIXEL)
    assert cylinder.arc == pytest.approx(arc, abs=2 * PIXEL / 0.1 / np.cos(incidence))
    assert cylinder.area == pytest.approx(0.3 * 0.1 * arc, rel=0.05)
    half = cylinder.arc / 2
    assert cylinder.extent == pytest.approx([0.3, 0.2 * np.sin(half), 0.1 * (1 - np.cos(half))], abs=PIXEL)


def test_a_sphere_has_the_area_and_depth_of_its_cap():
    (sphere,) = seen(simulate.ball(0.3).moved([0, 0, 1])).surfaces
    half = np.radians(78) - np.arcsin(0.3 * np.sin(np.radians(78)))
    depth, width = 0.3 * (1 - np.cos(half)), 0.6 * np.sin(half)
    assert sphere.area == pytest.approx(2 * np.pi * 0.3 * depth, rel=0.02)
    assert sphere.extent == pytest.approx([width, width, depth], abs=2 * PIXEL)


@pytest.mark.parametrize("transposed", [False, True])
def test_faces_across_a_lidars_seam_are_measured_whole(transposed):
    scene = true_scene(simulate.lidar(0, (64, 512), [simulate.box([3, 2, 1.5])]))
    indices = [scene.labels[row, :5].max() - 1 for row in (32, -1)]
    if transposed:
        image, cores = rs.from_points(scene.image.points.swapaxes(0, 1)), [s.core for s in scene.surfaces]
        scene = rs.Scene(image, scene.labels.T.copy(), cores, None, None, list)
    on_seam, floor = (scene.surfaces[index] for index in indices)
    assert on_seam.extent == pytest.approx([4, 3, 0], abs=0.1)
    assert enclosed_area(on_seam) == pytest.approx(12, rel=0.08)
    assert enclosed_area(floor) == pytest.approx(24, rel=0.08)
    assert floor.area == pytest.approx(24 - np.pi * 1.5**2, rel=0.05)
    normal = {s.label: s.normal for s in scene.surfaces}
    assert scene.touching == [(a, b) for a in normal for b in normal if a < b and abs(normal[a] @ normal[b]) < 0.5]


def test_faces_touch_at_creases_but_not_across_jumps():
    cube = simulate.box([0.1] * 3).moved([-0.2, 0, 0.9], simulate.turn("yx", [30, 35]))
    sunk, afloat = (simulate.ball(0.1).moved([0.15, y, z]) for y, z in [(0.15, 1.25), (-0.15, 1.1 - 0.02)])
    scene = seen(WALL, cube, sunk, afloat)
    assert [s.kind for s in scene.surfaces] == ["plane"] * 4 + ["sphere"] * 2
    assert scene.touching == [(1, 5), (2, 3), (2, 4), (3, 4)]


def test_residuals_are_the_errors_across_each_surface():
    scan = simulate.scanner(0, SHAPE, [WALL, simulate.ball(0.1).moved([0, 0, 1])])
    scene = true_scene(scan)
    expected = np.where(scene.labels > 0, scan.error * (scan.rays * scan.normals).sum(2), np.nan)
    assert np.allclose(scene.residuals, expected, atol=2e-6, equal_nan=True)
    wall, ball = scene.surfaces
    assert wall.peak_to_valley == pytest.approx(np.ptp(expected[scene.labels == 1]), abs=4e-6)
    assert ball.peak_to_valley == pytest.approx(np.ptp(expected[scene.labels == 2]), abs=4e-6)


@pytest.fixture
def scene():
    return seen(WALL, simulate.lathe([(0.1, -0.15), (0.1, 0.15)]).moved([0, 0, 1], simulate.turn("x", 80)))


def test_measures_survive_pickle_json_and_motion(scene):
    matrix = pose(np.random.default_rng(1), SITE)
    for s, twin in zip(scene.surfaces, pickle.loads(pickle.dumps(scene)).surfaces, strict=True):
        copies = twin, pickle.loads(pickle.dumps(s)), rs.Surface.from_dict(json.loads(json.dumps(s.to_dict())))
        assert all(copy.to_dict() == s.to_dict() for copy in copies)
        name, moved = "outline" if s.kind == "plane" else "ends", s.transformed(matrix)
        assert getattr(moved, name) == pytest.approx(move(getattr(s, name), matrix), rel=0, abs=1e-8)
        assert moved.area == s.area > 0


def test_a_measured_surface_no_longer_holds_its_image():
    scene = seen(WALL)
    (wall,), image = scene.surfaces, weakref.ref(scene.image)
    del scene
    assert wall.area > 0
    assert image() is None


def test_a_scene_prints_a_row_for_each_surface(scene):
    assert [line.split()[:2] for line in str(scene).splitlines()] == [
        ["label", "kind"],
        ["1", "plane"],
        ["2", "cylinder"],
    ]
    wall = scene.surfaces[0]
    assert str(scene).splitlines()[1].split()[3:] == [
        f"{wall.rms:.2g}",
        "extent",
        f"{wall.extent[0]:.4g}",
        "×",
        f"{wall.extent[1]:.4g}",
    ]
    assert scene._repr_html_().count("<tr>") == 3
    assert str(flat_scene(np.zeros((4, 6), int))) == "No surfaces in 4×6 pixels"


def test_join_refuses_what_is_not_of_the_scene(scene):
    stranger = scene.surfaces[0].transformed(pose(np.random.default_rng(0)))
    for faces, cause in [
        ((), "needs surfaces"),
        ((1, 9), "1 to 2"),
        ((stranger, 2), "not a surface"),
        (("a",), "labels"),
    ]:
        with pytest.raises(ValueError, match=cause):
            scene.join(*faces)
