"""Scanned meshes and clouds: their faces, and what is measured on them."""

from functools import cache

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_allclose
from parts import HUB_AREAS, HUB_KINDS, circle, hub, owners, placed, prism, sampled, scanned_hub, soup, turned

NOISE = 0.01
PLATE = [(0, 0), (60, 0), (60, 40), (0, 40)]


@cache
def scanned(kind):
    if kind == "mesh":
        vertices, triangles, faces = scanned_hub(NOISE)
        scene = rs.segment(rs.from_mesh(vertices, triangles))
    else:
        points, faces = sampled(*turned(hub(24), 360), 60_000, NOISE)
        scene = rs.segment(rs.from_cloud(points))
    return scene, faces, owners(scene, faces)


BOTH = pytest.mark.parametrize("kind", ["mesh", "cloud"])


@BOTH
def test_a_scanned_part_has_its_faces_and_sizes(kind):
    scene, faces, found = scanned(kind)
    assert [face.kind for face in found] == HUB_KINDS and len(scene.surfaces) == 8
    assert np.mean(scene.labels == np.array([face.label for face in found])[faces]) > 0.9
    for index, radius in ((2, 20), (5, 10), (7, 4)):
        assert abs(found[index].radius - radius) < 4 * found[index].std["radius"] < NOISE
    assert found[6].normal[2] > 0.999 and not found[7].convex
    assert scene.noise.sigma == pytest.approx(NOISE, rel=0.2)


@BOTH
def test_a_scanned_part_is_measured(kind):
    scene, _, found = scanned(kind)
    # The fillet's border with a face that it touches tangentially is anywhere within a band.
    assert_allclose([found[k].area for k in (0, 2, 6, 7)], HUB_AREAS[[0, 2, 6, 7]], rtol=0.04)
    assert sum(face.area for face in found) == pytest.approx(HUB_AREAS.sum(), rel=0.03)
    assert_allclose(found[7].ends, [[0, 0, 0], [0, 0, 20]], atol=0.15)
    assert found[7].arc > 6.2 and found[0].flatness < 2 * NOISE < found[0].peak_to_valley
    assert_allclose(np.hypot(*found[0].outline.T[:2]), 18, atol=0.6)
    assert_allclose([[*hole.center, hole.radius] for hole in found[0].holes], [[0, 0, 0, 4]], atol=0.01)
    assert found[3].holes == []
    assert scene.touching == sorted(tuple(sorted((found[k - 1].label, found[k].label))) for k in range(8))
    assert np.array_equal(np.isnan(scene.residuals), scene.labels == 0) and np.nanmax(abs(scene.residuals)) < 8 * NOISE


@BOTH
def test_one_face_joins_to_itself(kind):
    scene, _, found = scanned(kind)
    assert scene.same_surface == []
    assert scene.join(found[2]).radius == pytest.approx(20, abs=NOISE / 4)


def test_a_smooth_scan_with_an_exact_base_has_both():
    vertices, triangles, faces = scanned_hub(0)
    waves = np.sin(vertices @ np.random.default_rng(0).normal(0, 1.5, (3, 30))) @ np.random.default_rng(1).normal(
        size=(30, 3)
    )
    scene = rs.segment(rs.from_mesh(vertices + 0.002 * waves * (vertices[:, 2:] > 0), triangles))
    found = owners(scene, faces)
    assert [found[k].kind for k in (0, 2, 6, 7)] == ["plane", "cylinder", "plane", "cylinder"]
    assert found[0].rms < 1e-6 and found[2].radius == pytest.approx(20, abs=0.005)


def test_a_decimated_scan_has_the_faces_on_which_it_has_few_vertices():
    # Fine along the fillet and the chamfer, and two steps across every other face.
    profiles = [np.linspace(*line[[0, -1]], 3) if len(line) == 2 else line for line in hub(10)]
    corners, faces = turned(profiles, 90)
    vertices, triangles = np.unique(corners.reshape(-1, 3).round(9) + 0.0, axis=0, return_inverse=True)
    vertices += np.random.default_rng(0).normal(0, NOISE, vertices.shape)
    scene = rs.segment(rs.from_mesh(vertices, triangles.reshape(-1, 3)))
    found = owners(scene, faces)
    assert [found[k].kind for k in (0, 3, 5, 7)] == ["plane", "plane", "cylinder", "cylinder"]
    assert_allclose([found[5].radius, scene.join(found[7]).radius], [10, 4], atol=NOISE)


def test_an_unwelded_scan_is_a_scan_too():
    vertices, triangles, faces = scanned_hub(NOISE, 1)
    scene = rs.segment(rs.from_mesh(*soup(placed(vertices[triangles], 0)[0].astype(np.float32))))
    assert [face.kind for face in owners(scene, faces)] == HUB_KINDS


def test_holes_with_no_wall_are_found_within_their_deviations_and_a_square_is_none():
    corners, faces = prism(PLATE, [circle((15, 20), 6, 200), circle((45, 10), 3, 200), circle((45, 28), 6, 4)])
    z = []
    for seed in range(8):
        points = sampled(corners[faces == 0], faces[faces == 0], 30_000, NOISE, seed)[0]
        (top,) = rs.segment(rs.from_cloud(points)).surfaces
        assert len(top.holes) == 2 and top.area == pytest.approx(2400 - 45 * np.pi - 72, rel=0.02)
        z += [(hole.radius - radius) / hole.std["radius"] for hole, radius in zip(top.holes, (6, 3), strict=True)]
    assert np.abs(z).max() < 2.5


def test_the_outline_of_a_cloud_follows_a_notch():
    x, y = np.random.default_rng(0).uniform(0, 10, (2, 20_000))
    points = np.c_[x, y, np.random.default_rng(1).normal(0, 0.01, len(x))][(x < 4) | (y < 4)]
    (plane,) = rs.segment(rs.from_cloud(points, direction=(0, 0, -1))).surfaces
    x, y, _ = plane.outline.T
    assert (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2 == pytest.approx(64, rel=0.04)


def test_a_dent_in_a_cloud_counts_in_its_flatness_though_it_has_no_label():
    x, y = np.indices((150, 150)).reshape(2, -1) / 10
    z = np.random.default_rng(0).normal(0, 0.005, len(x)) - 0.1 * (np.hypot(x - 7, y - 7) < 0.25)
    assert rs.segment(rs.from_cloud(np.c_[x, y, z])).surfaces[0].flatness == pytest.approx(0.1, rel=0.1)


def test_the_two_sides_of_a_thin_wall_do_not_touch():
    x, y = np.random.default_rng(0).uniform(0, 100, (2, 20_000))
    z = np.arange(len(x)) % 2 + np.random.default_rng(1).normal(0, 0.03, len(x))
    scene = rs.segment(rs.from_cloud(np.c_[x, y, z]))
    assert len(scene.surfaces) == 2 and scene.touching == []
