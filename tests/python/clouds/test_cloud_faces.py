"""Clouds of known solids give their faces."""

import numpy as np
import pytest
import rangeseg as rs
from sampled import BUSH_KINDS, Solid, ball, box, bush, joined, kinds, moved, owners, turned

SEEDS = pytest.mark.parametrize("seed", range(3))


def segment(points, **settings):
    return rs.segment(rs.from_cloud(points), **settings)


def faces_out(surface, solid, face):
    points, normals = solid.points[solid.faces == face], solid.normals[solid.faces == face]
    return np.median(surface.distance(points + 0.01 * normals) - surface.distance(points)) > 0


@SEEDS
@pytest.mark.parametrize(("count", "sigma"), [(6000, 0), (6000, 5e-4), (30_000, 0.005)])
def test_a_turned_part_gives_each_face_its_kind_and_its_outside(count, sigma, seed):
    rng = np.random.default_rng(seed)
    solid = moved(bush(rng, count))
    scene = segment(solid.noisy(sigma, rng))
    found = owners(scene, solid.faces)
    assert [surface.kind for surface in found] == BUSH_KINDS and len(scene.surfaces) == len(BUSH_KINDS)
    assert all(faces_out(surface, solid, face) for face, surface in enumerate(found))
    assert found[5].radius == pytest.approx(1.8, abs=sigma / 5 + 1e-6)


def test_an_exact_tight_ring_with_no_neighbour_is_a_torus():
    u, v = np.random.default_rng(0).uniform(0, 2 * np.pi, (2, 2500))
    (torus,) = segment(np.c_[(3 + np.cos(v)) * np.cos(u), (3 + np.cos(v)) * np.sin(u), np.sin(v)]).surfaces
    assert (torus.major_radius, torus.minor_radius, torus.pixels) == pytest.approx((3, 1, 2500), abs=1e-5)


@SEEDS
def test_the_sides_of_a_thin_tube_stay_apart(seed):
    rng = np.random.default_rng(seed)
    tube = moved(turned(rng, 30_000, [[(2.06, 0), (2.06, 5)], [(2, 5), (2, 0)]]))
    outer, inner = owners(segment(tube.noisy(0.004, rng)), tube.faces, 0.95)
    assert (outer.radius, inner.radius) == pytest.approx((2.06, 2), abs=3e-4)


def test_density_may_vary_fifty_fold_over_one_part():
    rng = np.random.default_rng(0)
    solid = bush(rng, 150_000)
    kept = rng.random(150_000) < np.exp(solid.points[:, 0] / 2 - 2)
    solid = moved(Solid(*(values[kept] for values in solid)))
    assert [surface.kind for surface in owners(segment(solid.noisy(0.004, rng)), solid.faces)] == BUSH_KINDS


def test_as_many_strays_as_points_get_no_surface():
    rng = np.random.default_rng(0)
    solid = moved(box(rng, 20_000))
    scene = segment(np.r_[solid.noisy(0.005, rng), rng.uniform(-5, 5, (20_000, 3))])
    assert kinds(scene) == {"plane": 6} and len(set(owners(scene, solid.faces, 0.95))) == 6
    assert np.mean(scene.labels[20_000:] > 0) < 0.02


def test_noise_wider_than_the_spacing_is_measured_whole():
    rng = np.random.default_rng(0)
    scene = segment(np.c_[rng.random((100_000, 2)), rng.normal(0, 0.008, 100_000)])
    assert kinds(scene) == {"plane": 1} and scene.noise.sigma == pytest.approx(0.008, rel=0.15)


def test_scan_lines_that_disagree_are_one_wall():
    rng = np.random.default_rng(0)
    line, along = np.indices((16, 900)).reshape(2, -1)
    depth = rng.normal(0, 0.006, 16)[line] + rng.normal(0, 0.003, line.size)
    scene = segment(np.c_[along * 0.008, 4 + depth, line * 0.12])
    assert kinds(scene) == {"plane": 1} and np.mean(scene.labels == 1) > 0.95


@pytest.mark.parametrize("turn", [(0.02, 0.01, 0.03), (0.3, -0.5, 0.4)])
def test_the_steps_of_rounded_coordinates_are_no_faces(turn):
    rng = np.random.default_rng(0)
    solid = moved(box(rng, 40_000), turn=turn)
    scene = segment(np.round(solid.noisy(0.002, rng) / 0.02) * 0.02)
    assert kinds(scene) == {"plane": 6} and scene.noise.quantum == pytest.approx(0.02, rel=0.01)


def test_the_depth_steps_of_a_camera_that_was_moved_are_no_faces():
    rays = np.c_[(np.indices((300, 200)).reshape(2, -1).T - (150, 100)) / 300, np.ones(60_000)]
    depth = np.round(1 / (rays @ (0.3, 0.2, 1)) / 0.003) * 0.003
    scene = segment(moved(Solid(rays * depth[:, None], rays, None)).points)
    assert kinds(scene) == {"plane": 1} and np.mean(scene.labels == 1) > 0.95


@pytest.mark.parametrize("count", [0, 1, 5, 100, 3000, 50_000])
def test_scattered_points_give_no_surfaces(count):
    scene = segment(np.random.default_rng(0).random((count, 3)))
    assert scene.surfaces == [] and scene.labels.shape == (count,) and (scene.reasons == rs.Reason.ROUGH).all()


@pytest.mark.parametrize(
    "points", [np.ones((40_000, 3)), np.outer(np.arange(3000), (1, 2, 3)), np.full((9, 3), np.nan)]
)
def test_points_that_span_no_area_give_no_surfaces(points):
    assert segment(points).surfaces == []


def test_normals_and_then_origins_say_which_way_faces_look():
    rng = np.random.default_rng(0)
    room = box(rng, 8000)
    points = room.noisy(0.004, rng)
    stations = rng.uniform(-1, 1, (2, 3))[np.arange(8000) % 2]
    sides = [({"origins": (0, 0, 0)}, False), ({"origins": stations}, False), ({"normals": -room.normals}, False)]
    for given, is_out in [*sides, ({"normals": room.normals, "origins": stations}, True)]:
        found = owners(rs.segment(rs.from_cloud(points, **given)), room.faces)
        assert [faces_out(surface, room, face) for face, surface in enumerate(found)] == [is_out] * 6


def test_a_table_faces_the_things_on_it():
    rng = np.random.default_rng(0)
    things = joined(moved(box(rng, 12_000, (2, 2, 2)), (3, 0, 2)), moved(ball(rng, 12_000, 1.5), (-3, 0, 2)))
    seen = things.normals[:, 2] > 0.2
    table = np.c_[rng.uniform(-9, 9, (50_000, 2)), np.zeros(50_000)]
    table = table[np.hypot(abs(table[:, 0]) - 3, table[:, 1]) > 1.6]
    points = np.r_[table, things.points[seen]] * (1, -1, -1)
    assert segment(points + rng.normal(0, 0.004, points.shape)).surfaces[0].normal[2] < -0.999


def test_a_real_depth_camera_with_no_viewpoint_gives_its_table_whole(data):
    image = rs.read(data / "osd/derived/learn33_depth.png", rs.Camera(525, 525, 319.5, 239.5), scale=1e-3)
    table = rs.segment(image).labels.ravel() == 1
    scene = segment(image.points.reshape(-1, 3))
    assert len(scene.surfaces) < 30 and np.mean(scene.labels[table] == 1) > 0.95
