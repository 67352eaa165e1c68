"""Points of which a subset, or the average, fits more closely than the surface that the user is after."""

import numpy as np
import pytest
import rangeseg as rs
from shapes import SITE, degrees, move, pose, tube, unit

SEEDS = range(8)


def beams(elevations, azimuths):
    e, a = (np.radians(angles).ravel() for angles in np.meshgrid(elevations, azimuths))
    return np.column_stack([np.cos(e) * np.cos(a), np.cos(e) * np.sin(a), np.sin(e)])


def box(rng, count, noise, half=(0.3, 0.2, 0.15)):
    side, half = np.arange(count) % 6, np.array(half)
    points = rng.uniform(-1, 1, (count, 3)) * half
    points[np.arange(count), side // 2] = half[side // 2] * (side % 2 * 2 - 1) + rng.normal(0, noise, count)
    return points, side


@pytest.mark.parametrize("kind", ["plane", None])
@pytest.mark.parametrize("origin", [None, (0, 0, 0)])
@pytest.mark.parametrize(
    ("rings", "step", "clutter"), [((-2, 0, 2), 0.2, 0), ((-1, 1), 0.2, 0), ((-2, 0, 2), 0.02, 0.2), ((0, 3, 6), 1, 0)]
)
def test_a_lidar_ring_does_not_pass_for_the_board_that_it_crosses(kind, origin, rings, step, clutter):
    rays, normal = beams(rings, np.arange(-6, 6, step)), unit([0.9, 0.3, 0.1])
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        errors = rng.normal(0, 0.01, len(rays)) + (rng.random(len(rays)) < clutter) * rng.uniform(0, 2, len(rays))
        board = rs.fit(rays * (4 * normal[0] / (rays @ normal) + errors)[:, None], kind, origin)
        assert board.kind == "plane"
        assert degrees(board.normal, normal) < 3


@pytest.mark.parametrize("kind", ["cylinder", None])
def test_a_scan_line_does_not_pass_for_the_pipe_that_it_crosses(kind):
    angles, heights = (a.ravel() for a in np.meshgrid(np.linspace(-1.2, 1.2, 150), [0, 0.1, 0.2]))
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        pipe = rs.fit(move(tube(angles, heights, rng.normal(0.2, 0.003, angles.size)), pose(rng)), kind)
        assert pipe.kind == "cylinder"
        assert pipe.radius == pytest.approx(0.2, abs=0.003)


def test_a_flange_probed_on_one_circle_is_still_its_plane():
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        ring = tube(rng.uniform(0, 2 * np.pi, 300), rng.normal(0, 0.002, 300), rng.normal(50, 0.5, 300))
        flange = rs.fit(np.vstack([ring, rng.uniform(-60, 60, (100, 3))]))
        assert flange.kind == "plane"
        assert flange.rms == pytest.approx(0.002, rel=0.2)


@pytest.mark.parametrize("kind", ["cylinder", None])
@pytest.mark.parametrize(("count", "place"), [(300, (12, 7, 1.3)), (100, SITE), (5000, (0, 0, 0))])
def test_a_level_of_rounded_points_does_not_pass_for_the_stem(kind, count, place):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        stem = tube(np.arcsin(rng.uniform(-1, 1, count)), rng.uniform(0, 0.1, count), rng.normal(0.11, 0.003, count))
        found = rs.fit(np.round(stem + place + rng.uniform(0, 0.01, 3), 2), kind)
        assert found.kind == "cylinder"
        assert found.radius == pytest.approx(0.11, abs=0.005)


@pytest.mark.parametrize("decimals", [(2, 2, 2), (12, 12, 2)])
@pytest.mark.parametrize(("slope", "noise"), [(0.002, 0.002), (0.006, 0.0005), (0.1, 0.002), (0.002, 0.006)])
def test_rounding_is_in_the_error_bar(decimals, slope, noise):
    z = []
    for seed in range(30):
        rng = np.random.default_rng(seed)
        (x, y), height = rng.uniform(-2, 2, (2, 5000)), 100 + rng.uniform(0, 0.01)
        columns = x, y, height + slope * x + rng.normal(0, noise, 5000)
        floor = rs.fit(np.column_stack(list(map(np.round, columns, decimals))), "plane")
        ends = [[x, 0, height + slope * x] for x in (-2, 0, 2)]
        z.append(floor.distance(ends) / floor.distance_std(ends))
        assert floor.distance_std(ends).max() < 0.01
    # The error bar is a bound over where the levels fall, so it may be some times too wide.
    assert 0.2 < np.sqrt(np.mean(np.square(z))) < 1.3


def test_a_floor_that_rounds_to_one_level_is_uncertain_by_the_step():
    points = np.random.default_rng(0).uniform((0, 0, 1.004), (4, 4, 1.0041), (2000, 3))
    assert rs.fit(np.round(points, 2)).std["center"][2] == pytest.approx(0.01 / np.sqrt(12), rel=0.05)


def test_the_nodes_of_a_grid_are_not_taken_for_rounding():
    x, y = np.indices((40, 40)).reshape(2, -1)
    assert rs.fit(np.column_stack([x, y, 0 * x])).std["offset"] < 1e-9


@pytest.mark.parametrize("kind", ["plane", None])
@pytest.mark.parametrize(("count", "noise"), [(6000, 0.002), (600, 0.002), (1200, 0)])
def test_the_sides_of_a_box_are_not_averaged(kind, count, noise):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        points, side = box(rng, count, noise)
        found = rs.fit(move(points, pose(rng)), kind)
        assert found.kind == "plane"
        assert found.rms < 1.5 * noise + 1e-9
        assert np.bincount(side[found.inliers]).max() > 0.95 * count / 6


@pytest.mark.parametrize(("steps", "rise"), [(2, 0.02), (5, 0.03), (10, 0.1)])
def test_the_treads_of_stairs_are_not_averaged(steps, rise):
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        x, y = rng.random((2, 4000))
        found = rs.fit(np.column_stack([3 * x, y, rise * np.floor(steps * x) + rng.normal(0, 0.001, 4000)]), "plane")
        assert found.rms == pytest.approx(0.001, rel=0.2)


def test_the_pipes_of_a_bundle_are_not_averaged():
    centers = tube(np.arange(6) * np.pi / 3, 0, 0.15)
    for seed in SEEDS:
        rng = np.random.default_rng(seed)
        pipes = tube(rng.uniform(0, 2 * np.pi, 6000), rng.uniform(0, 0.3, 6000), rng.normal(0.05, 5e-4, 6000))
        found = rs.fit(pipes + centers[np.arange(6000) % 6], "cylinder")
        assert found.radius == pytest.approx(0.05, abs=5e-4)


@pytest.mark.parametrize("kind", ["cylinder", None])
def test_a_facet_does_not_pass_for_a_tessellated_cylinder(kind):
    rng = np.random.default_rng(0)
    facet, share, heights = rng.integers(0, 24, 3000), rng.random((3000, 1)), rng.uniform(0, 2, 3000)
    ends = [tube((facet + k) * np.pi / 12, heights, 1) for k in (0, 1)]
    assert rs.fit(share * ends[0] + (1 - share) * ends[1], kind).radius == pytest.approx(0.994, abs=0.002)


@pytest.mark.parametrize("each", [8, 20, 100])
@pytest.mark.parametrize(("kind", "top"), [("cylinder", 10), ("cone", 14)])
def test_two_rings_are_a_bore_or_countersink_and_no_sphere(each, kind, top):
    rings = tube(np.arange(2 * each) * 2 * np.pi / each, np.repeat([0, 15], each), np.repeat([10, top], each))
    kinds = [rs.fit(rings + np.random.default_rng(seed).normal(0, 0.002, rings.shape)).kind for seed in range(20)]
    assert "sphere" not in kinds
    assert kinds.count(kind) >= 19  # a test at three deviations errs now and then


@pytest.mark.parametrize(("elevations", "each"), [([0], 8), ([0, 45], 4), ([-10, 0, 10], 12)])
def test_a_probed_ball_is_still_a_sphere(elevations, each):
    ways = beams(elevations, np.arange(each) * 360 / each)
    ball = 10 * (ways if len(elevations) == 3 else np.vstack([ways, [0, 0, 1]]))
    kinds = [rs.fit(ball + np.random.default_rng(seed).normal(0, 0.002, ball.shape)).kind for seed in range(20)]
    assert kinds.count("sphere") >= 19


def test_the_exact_rings_of_a_shallow_cone_are_not_taken_for_rounded_heights():
    angles, heights = (a.ravel() for a in np.meshgrid(np.arange(150) * 2 * np.pi / 150, [0, 0.13, 0.27, 0.4]))
    assert rs.fit(tube(angles, heights, 11.5 + heights)).half_angle == pytest.approx(np.pi / 4)


@pytest.mark.parametrize("outliers", [True, False])
def test_a_point_at_the_apex_does_not_spoil_a_cone(outliers):
    rng = np.random.default_rng(0)
    heights = np.r_[0, rng.uniform(0, 2, 150)]
    cone = rs.fit(np.round(tube(rng.uniform(0, 7, 151), heights, 1.5 * heights), 6), outliers=outliers)
    assert cone.kind == "cone"
    assert [*cone.apex, np.tan(cone.half_angle)] == pytest.approx([0, 0, 0, 1.5], abs=1e-5)


def test_the_exact_faces_of_cad_parts_get_their_own_kind(data):
    right = []
    for path in sorted((data / "fit4cad").glob("*.npz"))[:12]:
        part = dict(np.load(path))
        for face, kind in zip(np.split(part["members"], np.cumsum(part["counts"])[:-1]), part["kinds"], strict=True):
            if len(face) >= 15 and kind in ("plane", "sphere", "cylinder", "cone"):
                right.append(rs.fit(part["points"][face]).kind == kind)
    assert len(right) > 100
    assert all(right)
