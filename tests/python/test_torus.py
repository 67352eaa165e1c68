"""The torus as a shape, and fitted to loose points."""

import csv
import pickle
import re

import numpy as np
import pytest
import rangeseg as rs
import shapes
from numpy.testing import assert_allclose
from rangeseg import simulate
from rangeseg.simulate.casting import cast

# The major radius, and the angles spanned round the axis and round a tube of radius 1, from its outer equator.
FACES = {
    "ring": (3, 2 * np.pi, (-np.pi, np.pi)),
    "thin ring": (12, 2 * np.pi, (0, np.pi)),
    "elbow": (3, np.pi / 2, (0, np.pi)),
    "rim": (4, 2 * np.pi, (0, np.pi / 2)),
    "foot": (4, np.pi, (np.pi, 1.5 * np.pi)),
    "knob": (0.5, 2 * np.pi, (0, np.pi / 2)),
    "barrel": (-0.4, 2 * np.pi, (-0.8, 0.8)),
}
Z = np.array([0.0, 0.0, 1.0])


def sample(face, rng, count=1000, noise=0.01):
    major, arc, (low, high) = FACES[face]
    around, over = rng.uniform(0, arc, count), rng.uniform(low, high, count)
    tube = 1 + rng.normal(0, noise, count)
    radius = major + tube * np.cos(over)
    return np.c_[radius * np.cos(around), radius * np.sin(around), tube * np.sin(over)]


def torus(major=3.0, covariance=None, **fields):
    defaults = {"center": np.zeros(3), "axis": Z, "major_radius": major, "minor_radius": 1.0}
    return shapes.make("torus", np.zeros((7, 7)) if covariance is None else covariance, **defaults | fields)


@pytest.mark.parametrize("face", FACES)
def test_a_torus_is_found_among_outliers_with_an_honest_covariance(face):
    rng, squares = np.random.default_rng(1), []
    for _ in range(12):
        points, pose = sample(face, rng), shapes.pose(rng)
        points = np.r_[points, rng.uniform(points.min(0) - 1, points.max(0) + 1, (400, 3))]
        found = rs.fit(shapes.move(points, pose))
        assert found.kind == "torus"
        found = found.transformed(np.linalg.inv(pose))
        tilts = rs.tangent_basis(found.axis) @ Z * -np.sign(found.axis[2])
        error = np.r_[found.center, tilts, found.major_radius - FACES[face][0], found.minor_radius - 1]
        squares.append(error @ np.linalg.solve(found.covariance, error) / 7)
    # A mean of 84 squared unit normals varies by 0.15.
    assert np.mean(squares) == pytest.approx(1, abs=0.5)


@pytest.mark.parametrize("face", FACES)
@pytest.mark.parametrize("outliers", [True, False])
def test_a_few_exact_points_give_the_exact_torus(face, outliers):
    found = rs.fit(sample(face, np.random.default_rng(2), 40, 0) + shapes.SITE, outliers=outliers)
    assert (found.major_radius, found.minor_radius) == pytest.approx((FACES[face][0], 1), abs=1e-5)


@pytest.mark.parametrize("convex", [True, False])
def test_the_sensor_tells_a_rim_from_a_fillet(convex):
    found = rs.fit(sample("rim" if convex else "foot", np.random.default_rng(3)), origin=(0, 0, 500))
    assert (found.kind, found.convex) == ("torus", convex)


def test_a_known_axis_is_kept():
    found = rs.fit(sample("elbow", np.random.default_rng(4)), "torus", axis=Z)
    assert_allclose([*found.axis, *found.std["axis"]], [*Z, 0, 0, 0], atol=1e-7)
    assert abs(found.major_radius - 3) < 4 * found.std["major_radius"] < 0.03


@pytest.mark.parametrize("kind", ["plane", "sphere", "cylinder", "cone"])
def test_exact_points_of_a_simpler_kind_fix_no_torus(kind):
    with pytest.raises(ValueError, match="do not fix a torus"):
        rs.fit(simulate.loose_points(np.random.default_rng(5), kind, 300, noise=0)[0], "torus")


def test_an_elbow_ends_in_the_middle_of_its_tube():
    found = rs.fit(sample("elbow", np.random.default_rng(6), 3000, 0.001))
    assert_allclose(found.ends, [[3, 0, 0], [0, 3, 0]], atol=0.01)
    assert (found.arc, found.length) == pytest.approx((np.pi / 2, 1.5 * np.pi), abs=0.01)
    assert_allclose(found.extent[2], 1, atol=0.01)
    assert found.roundness < 0.003 < found.peak_to_valley


@pytest.mark.parametrize("major", [3, 0.5, -0.4])
def test_distances_are_those_to_the_nearest_place_on_the_profile(major):
    points = np.random.default_rng(7).normal(0, 1, (200, 3))
    profile = major + np.exp(1j * np.linspace(0, 2 * np.pi, 20000))
    meridian = np.hypot(*points.T[:2]) + 1j * points[:, 2]
    nearest = abs(meridian[:, None] - profile[profile.real >= 0]).min(1)
    assert_allclose(torus(major).distance(points), nearest * np.sign(abs(meridian - major) - 1), atol=5e-4)


def test_a_motion_keeps_distances_and_their_deviations():
    rng = np.random.default_rng(8)
    root, pose, points = 1e-3 * rng.normal(size=(7, 7)), shapes.pose(rng), rng.normal(0, 3, (20, 3))
    before = torus(covariance=root @ root.T)
    after = before.transformed(pose)
    assert_allclose(after.distance(shapes.move(points, pose)), before.distance(points))
    assert_allclose(after.distance_std(shapes.move(points, pose)), before.distance_std(points))


def test_a_torus_is_measured_by_its_center_and_axis():
    ring = torus(covariance=1e-6 * np.eye(7), center=[1, 2, 5])
    floor = shapes.make("plane", center=np.zeros(3), normal=Z)
    pipe = shapes.make("cylinder", center=[4, 6, 0], axis=Z, radius=1)
    assert (rs.distance(floor, ring).value, rs.distance(floor, ring).std) == pytest.approx((5, 1e-3))
    assert rs.distance(pipe, ring).value == pytest.approx(5)
    assert rs.angle(floor, ring).value == pytest.approx(np.pi / 2)
    with pytest.raises(ValueError, match="Use angle"):
        rs.squareness(floor, rs.fit(sample("elbow", np.random.default_rng(9))))


def test_a_torus_is_saved_and_has_no_coefficients(tmp_path):
    found = rs.fit(sample("elbow", np.random.default_rng(10)))
    rs.save([found], tmp_path / "a.json")
    rs.save([found], tmp_path / "a.csv")
    assert rs.load(tmp_path / "a.json").surfaces == [found] == [pickle.loads(pickle.dumps(found))]
    (row,) = csv.DictReader((tmp_path / "a.csv").read_text().splitlines())
    assert (float(row["major_radius"]), float(row["minor_radius_std"])) == (
        found.major_radius,
        found.std["minor_radius"],
    )
    assert re.search(r"radii 2\.99\d* ± .* and 0\.99\d* ±", repr(found))
    assert found.coefficients is None
    with pytest.raises(ValueError, match="no quadric"):
        found.unit_constant_form()


@pytest.mark.parametrize("major", [3, 0.5])
def test_simulated_rays_meet_the_top_of_a_ring(major):
    origins = np.c_[np.random.default_rng(11).uniform(-4, 4, (2000, 2)), np.full(2000, 100)]
    hits = cast([simulate.ring(major, 1)], origins, np.tile(-Z, (2000, 1)))
    squared = 1 - (np.hypot(*origins.T[:2]) - major) ** 2
    assert_allclose(hits.distance, np.where(squared > 0, 100 - np.sqrt(abs(squared)), np.inf), atol=1e-9)
