import pickle
from pathlib import Path

import numpy as np
import pytest
import rangeseg as rs
from rangeseg.simulate import loose_points
from scipy.optimize import least_squares
from shapes import FREEDOM, KINDS, SITE, degrees, move, nudged, pose, tube, unit

NIST = Path(__file__).parents[3] / "shared/data/nist_spheres"
every_kind = pytest.mark.parametrize("kind", KINDS)


def cloud(seed, kind, count, **options):
    return loose_points(np.random.default_rng(seed), kind, count, **options)[0]


def exact(seed, kind, **options):
    """Other points on the same surface, without noise."""
    return cloud(seed, kind, 50, noise=0, **options)


def sheet(rng, count, noise, size=1.0):
    return np.column_stack([rng.uniform(-size, size, (count, 2)), rng.normal(0, noise, count)])


@every_kind
@pytest.mark.parametrize(
    ("count", "span", "noise"), [(2000, 180, 0.01), (2000, 360, 0.01), (300, 90, 0.002), (500, 180, 0)]
)
def test_the_right_kind_is_found_among_half_outliers(kind, count, span, noise):
    for seed in range(5):
        surface = rs.fit(cloud(seed, kind, count, arc=np.radians(span), noise=noise, outliers=0.5))
        assert surface.kind == kind
        assert abs(surface.distance(exact(seed, kind, arc=np.radians(span)))).mean() < noise / 2 + 1e-7
        assert surface.pixels == surface.inliers.sum() == pytest.approx(count / 2, rel=0.12)
        assert surface.rms == pytest.approx(noise, rel=0.25, abs=1e-6)


@every_kind
@pytest.mark.parametrize(("count", "noise", "outliers"), [(30, 0.002, 0), (400, 0.08, 0), (600, 0.003, 0.4)])
def test_deviations_match_the_errors_of_repeated_fits(kind, count, noise, outliers):
    z = []
    for seed in range(60):
        surface, truth = rs.fit(cloud(seed, kind, count, noise=noise, outliers=outliers), kind), exact(seed, kind)
        z.append(surface.distance(truth) / surface.distance_std(truth))
    # 60 fits of 3 or more parameters give this to 5%; allow four times that.
    assert np.sqrt(np.mean(np.square(z))) == pytest.approx(1, abs=0.2)


def test_clean_points_give_the_least_squares_sphere():
    points, truth = loose_points(np.random.default_rng(0), "sphere", 400)
    best = least_squares(lambda q: np.linalg.norm(points - q[:3], axis=1) - q[3], [*truth.center, 1], xtol=1e-14)
    sphere = rs.fit(points, "sphere")
    assert sphere.inliers.all()
    assert [*sphere.center, sphere.radius] == pytest.approx(best.x, abs=5e-5)  # a twentieth of a deviation
    assert sphere.covariance == pytest.approx(
        2 * best.cost / 396 * np.linalg.inv(best.jac.T @ best.jac), rel=0.02, abs=1e-9
    )


def test_a_plane_through_the_origin_is_no_special_case():
    plane = rs.fit(sheet(np.random.default_rng(0), 1000, 1e-3)[:, ::-1])
    assert plane.kind == "plane"
    assert np.degrees(np.arccos(abs(plane.normal[0]))) < 0.02
    assert abs(plane.offset) < 2e-4
    assert np.linalg.eigvalsh(plane.covariance).min() > 0


@pytest.mark.parametrize("axis", range(3))
@pytest.mark.parametrize("kind", ["cylinder", None])
def test_a_partial_arc_gives_its_radius_and_axis(axis, kind):
    rng = np.random.default_rng(axis)
    points = tube(rng.uniform(0, np.radians(60), 2000), rng.uniform(0, 0.5, 2000), rng.normal(0.1, 5e-4, 2000))
    pipe = rs.fit(np.roll(points, axis + 1, axis=1), kind)
    assert pipe.radius == pytest.approx(0.1, abs=1e-3)
    assert pipe.std["radius"] == pytest.approx(3e-4, rel=0.2)
    assert np.degrees(np.arccos(pipe.axis[axis])) < 0.1
    assert pipe.center[axis] == pytest.approx(points[:, 2].mean(), abs=1e-3)
    assert (pipe.length, np.degrees(pipe.arc)) == pytest.approx((0.5, 60), rel=0.02)


@pytest.mark.parametrize("arc", [2 * np.pi, 2.0])
def test_a_long_thin_pipe_is_found_among_outliers(arc):
    for seed in range(5):
        rng = np.random.default_rng(seed)
        points = tube(rng.uniform(0, arc, 1000), rng.uniform(0, 10, 1000), rng.normal(0.05, 5e-4, 1000))
        pipe = rs.fit(np.vstack([points, rng.uniform([-0.2, -0.2, 0], [0.2, 0.2, 10], (900, 3))]))
        assert pipe.kind == "cylinder"
        assert pipe.radius == pytest.approx(0.05, abs=1e-3)


@pytest.mark.parametrize(("circles", "each"), [(2, 4), (2, 12), (3, 8), (4, 60)])
def test_a_bore_probed_in_circles_is_a_cylinder(circles, each):
    angles, heights = (a.ravel() for a in np.meshgrid(np.arange(each) * 2 * np.pi / each, np.arange(circles) * 8.0))
    for seed in range(10):
        points = tube(angles, heights, np.random.default_rng(seed).normal(12.5, 0.002, angles.size))
        bore = rs.fit(points, "cylinder" if circles == 2 else None)  # two circles lie on a sphere too
        assert bore.kind == "cylinder"
        assert abs(bore.distance(tube(angles, heights, 12.5))).max() < 0.008
        assert bore.pixels >= angles.size - 1


@pytest.mark.parametrize("convex", [True, False])
def test_an_origin_removes_the_bias_of_noise_along_the_rays(convex):
    z = []
    for seed in range(100):
        rng = np.random.default_rng(seed)
        points = tube(rng.uniform(-0.6, 0.6, 1500) + convex * np.pi, rng.uniform(-50, 50, 1500), 40) + np.array(
            [600, 0, 0]
        )
        pipe = rs.fit(points + unit(points) * rng.normal(0, 1.5, (1500, 1)), "cylinder", origin=(0, 0, 0))
        assert pipe.convex == convex
        z.append((pipe.radius - 40) / pipe.std["radius"])
    assert np.mean(z) == pytest.approx(0, abs=0.4)
    assert np.std(z) == pytest.approx(1, abs=0.28)


@pytest.mark.parametrize("kind", ["sphere", "cylinder"])
@pytest.mark.parametrize(("count", "half_arc", "lean"), [(30_000, 0.8, 0), (3000, 0.5, 0), (10_000, 0.6, 0.5)])
def test_without_an_origin_that_bias_is_reduced_and_the_rest_is_in_the_error_bar(kind, count, half_arc, lean):
    errors, deviations = [], []
    for seed in range(20):
        rng = np.random.default_rng(seed)
        height, angle = rng.uniform((np.cos(half_arc), -np.pi), (1, np.pi), (count, 2)).T
        cap = tube(angle, height, np.sqrt(1 - height**2))[:, ::-1]
        points = cap if kind == "sphere" else tube(angle * half_arc / np.pi, rng.uniform(-1, 1, count), 1)
        points = points + rng.normal(0, 0.02, (count, 1)) * [np.cos(lean), np.sin(lean), 0]
        fits = [rs.fit(points, kind, outliers=outliers) for outliers in (True, False)]
        errors.append([found.radius - 1 for found in fits])
        deviations.append([found.std["radius"] for found in fits])
    robust, plain = np.sqrt(np.mean(np.square(errors), axis=0))
    assert robust < 0.8 * plain
    assert np.sqrt(np.mean(np.square(np.divide(errors, deviations)), axis=0)).max() < 1.6
    assert np.mean(deviations) < 1.3 * plain


@pytest.mark.parametrize("kind", ["plane", "cylinder", "cone"])
@pytest.mark.parametrize("named", [True, False])
def test_a_known_axis_is_kept_with_honest_deviations(kind, named):
    z = []
    for seed in range(50):
        points, truth = loose_points(np.random.default_rng(seed), kind, 400, arc=2, outliers=0.4)
        name = "normal" if kind == "plane" else "axis"
        found = rs.fit(points, kind if named else None, axis=-3 * getattr(truth, name))
        assert found.kind == kind
        assert degrees(getattr(found, name), getattr(truth, name)) < 1e-9
        assert found.std[name].max() < 1e-7  # the root of a rounded zero
        z.append(found.distance(exact(seed, kind, arc=2)) / found.distance_std(exact(seed, kind, arc=2)))
    assert np.sqrt(np.mean(np.square(z))) == pytest.approx(1, abs=0.3)


def test_a_known_axis_makes_one_ring_a_cylinder():
    rng = np.random.default_rng(0)
    ring = tube(rng.uniform(0, 2, 200), 1.3, rng.normal(0.11, 0.003, 200))
    stem = rs.fit(ring, "cylinder", axis=(0, 0, 1))
    assert abs(stem.radius - 0.11) < 3 * stem.std["radius"] < 0.01
    assert rs.fit(ring, radius=0.11, axis=(0, 0, 1)).center == pytest.approx([0, 0, 1.3], abs=0.002)


@every_kind
def test_without_outliers_no_change_lowers_the_sum_of_all_squared_distances(kind):
    points = cloud(0, kind, 1500, noise=0.02)
    points[:30] += 0.1
    points = np.vstack([points, np.repeat(points[:5], 20, axis=0), [np.nan, 0, 0]])
    found = rs.fit(points, kind, origin=(9, 9, 9), outliers=False)
    assert np.array_equal(found.inliers, np.arange(1601) < 1600)
    best = least_squares(lambda step: nudged(found, step).distance(points[:-1]), np.zeros(FREEDOM[kind]), "3-point")
    assert abs(best.x / np.sqrt(np.diag(found.covariance))).max() < 1e-3


def test_without_outliers_the_fits_are_nists_reference_fits(data):
    paths = sorted((data / "nist_fits").glob("*.ds"))
    assert len(paths) == 13
    for path in paths:
        kind = next(kind for kind in KINDS if kind.startswith(path.stem[:3]))
        found, truth = rs.fit(np.loadtxt(path, skiprows=1), kind, outliers=False), np.loadtxt(path.with_suffix(".fit"))
        if kind == "cone":
            from_surface = (truth[:3] - found.apex) @ found.axis * np.sin(found.half_angle)
            assert abs(from_surface) == pytest.approx(truth[6], abs=1e-6)
            assert np.degrees(2 * found.half_angle) == pytest.approx(truth[7], abs=1e-6)
        else:
            assert rs.distance(found, truth[:3]).value < 1e-6
        if kind != "sphere":
            assert degrees(found.normal if kind == "plane" else found.axis, truth[3:6]) < 1e-6
        if kind in ("sphere", "cylinder"):
            assert 2 * found.radius == pytest.approx(truth[-1], abs=1e-6)


@pytest.mark.parametrize("clutter", [300, 1000, 4000])
def test_clutter_stretches_neither_a_pipe_nor_a_plate(clutter):
    for seed in range(8):
        rng = np.random.default_rng(seed)
        strays, matrix = rng.uniform((-0.6, -0.6, -1), (0.6, 0.6, 2), (clutter, 3)), pose(rng)
        pipe = tube(rng.uniform(0, np.pi, 4000), rng.random(4000), rng.normal(0.1, 0.001, 4000))
        found = rs.fit(move(np.vstack([pipe, strays]), matrix), "cylinder")
        assert found.length == pytest.approx(1, abs=0.05)
        found = rs.fit(move(np.vstack([sheet(rng, 4000, 0.002, size=0.25), strays]), matrix), "plane")
        assert found.extent[:2] == pytest.approx([0.5, 0.5], abs=0.04)


def test_the_sparse_far_end_of_a_floor_is_no_clutter():
    rng = np.random.default_rng(0)
    floor = np.column_stack([np.exp(rng.uniform(0, 4, 5000)), rng.uniform(0, 3, 5000), rng.normal(0, 0.01, 5000)])
    found = rs.fit(np.vstack([floor, rng.uniform(0, (55, 3, 3), (1000, 3))]), "plane")
    assert found.extent[0] == pytest.approx(np.ptp(floor[:, 0]), rel=0.02)


def test_a_plane_faces_the_origin_given_or_else_that_of_the_coordinates():
    points = sheet(np.random.default_rng(0), 200, 1e-3) + np.array([0, 0, 2])
    assert rs.fit(points).normal[2] < -0.99
    assert rs.fit(points, origin=(0, 0, 5)).normal[2] > 0.99


@pytest.mark.parametrize("kind", ["sphere", "cylinder"])
def test_a_known_radius_is_kept_and_sharpens_the_center(kind):
    z = []
    for seed in range(40):
        points, truth = loose_points(np.random.default_rng(seed), kind, 300, arc=1.2, outliers=0.3)
        fixed = rs.fit(points, radius=1)
        assert (fixed.kind, fixed.radius, fixed.std["radius"]) == (kind, 1, 0)
        z.append(fixed.distance(exact(seed, kind, arc=1.2)) / fixed.distance_std(exact(seed, kind, arc=1.2)))
    assert rs.distance(fixed, truth.center).value < 0.02
    assert fixed.std["center"].max() < rs.fit(points, kind).std["center"].max()
    assert np.sqrt(np.mean(np.square(z))) == pytest.approx(1, abs=0.3)


@pytest.mark.parametrize("kind", ["sphere", "cylinder"])
@pytest.mark.parametrize("on_wall", [500, 1000, 2000])
def test_a_wall_is_not_taken_for_a_huge_radius(kind, on_wall):
    for seed in range(5):
        points, truth = loose_points(np.random.default_rng(seed), kind, 1000, noise=0.005)
        wall = sheet(np.random.default_rng(seed), on_wall, 0.005, size=3) + truth.center + [0, 0, 2]
        assert rs.fit(np.vstack([points, wall]), kind).radius == pytest.approx(1, abs=0.005)


def test_the_larger_of_two_planes_is_no_quadric():
    for seed in range(5):
        rng = np.random.default_rng(seed)
        for other in (sheet(rng, 800, 0.002)[:, ::-1] + 1, sheet(rng, 800, 0.002) + np.array([0, 0, 0.3])):
            surface = rs.fit(np.vstack([sheet(rng, 1200, 0.002), other]))
            assert surface.kind == "plane"
            assert surface.inliers[:1200].mean() > 0.99 > 0.02 > surface.inliers[1200:].mean()


@pytest.mark.parametrize(("low", "high"), [(-20, 20), (5, 50), (1e3, 1e30)])
def test_outliers_may_be_close_one_sided_or_absurd(low, high):
    rng = np.random.default_rng(0)
    errors = np.r_[rng.normal(size=1000), rng.uniform(low, high, 900)] * 1e-3
    sphere = rs.fit(unit(rng.normal(size=(1900, 3))) * (1 + errors[:, None]), "sphere")
    assert sphere.radius == pytest.approx(1, abs=2e-4)


@pytest.mark.parametrize("kind", ["plane", "sphere", "cylinder"])
def test_a_tight_knot_of_outliers_does_not_draw_the_surface(kind):
    for seed in range(5):
        points = cloud(seed, kind, 1100)
        knot = np.random.default_rng(seed).normal(points.mean(0) + 2, 0.003, (900, 3))
        for asked in (kind, None):
            assert rs.fit(np.vstack([points, knot]), asked).inliers[:1100].mean() > 0.99


def test_a_small_object_among_far_flung_outliers_is_found():
    for seed in range(5):
        sphere = rs.fit(
            np.vstack([cloud(seed, "sphere", 1000), np.random.default_rng(seed).uniform(-30, 30, (1000, 3))])
        )
        assert sphere.radius == pytest.approx(1, abs=0.005)


def test_probing_the_same_places_again_does_not_hide_the_form_error():
    rng = np.random.default_rng(0)
    places = sheet(rng, 20, 0.01)
    once, again = rs.fit(places), rs.fit(np.repeat(places, 30, axis=0) + rng.normal(0, 1e-5, (600, 3)))
    assert again.kind == "plane"
    assert again.inliers.all()
    assert again.std["offset"] > once.std["offset"] / 2  # 600 independent points would give a fifth


def test_repeated_and_missing_points_change_nothing():
    points = cloud(0, "sphere", 40)
    once = rs.fit(points)
    again = rs.fit(np.vstack([np.repeat(points, 25, axis=0), np.full((9, 3), np.nan), [np.inf, 0, 0]]))
    assert (again.radius, again.std["radius"]) == (once.radius, once.std["radius"])
    assert np.array_equal(again.inliers, np.arange(1010) < 1000)
    assert rs.fit(np.vstack([np.zeros((500, 3)), points])).radius == pytest.approx(once.radius, abs=1e-4)


@pytest.mark.parametrize(("slope", "noise"), [(0, 5e-4), (1e-3, 3e-4), (3e-3, 0), (0.3, 0)])
def test_a_terrace_of_rounded_heights_is_not_the_plane(slope, noise):
    points = sheet(np.random.default_rng(0), 3000, noise)
    points[:, 2] = np.round(points[:, 2] + slope * points[:, 0] + 0.0003, 3)
    plane = rs.fit(points)
    assert plane.kind == "plane"
    assert plane.inliers.mean() > 0.99
    assert abs(plane.distance([[x, 0, slope * x + 0.0003] for x in (-1, 1)])).max() < 1e-4


@every_kind
def test_unit_and_place_do_not_matter(kind):
    points = cloud(1, kind, 1500, outliers=0.3)
    surface, probes = rs.fit(points), points[:20]
    for scale, shift in [(1e-6, 0), (1e3, 0), (1, SITE)]:
        other, moved = rs.fit(points * scale + shift), probes * scale + shift
        assert np.array_equal(other.inliers, surface.inliers)
        assert abs(other.distance(moved)) / scale == pytest.approx(abs(surface.distance(probes)), abs=1e-5)
        assert other.distance_std(moved) / scale == pytest.approx(surface.distance_std(probes), rel=1e-3)


def test_a_fit_repeats_exactly_and_does_not_depend_on_its_input_afterwards():
    points = cloud(2, "cylinder", 3000, outliers=0.3)
    first, second = rs.fit(points), rs.fit(np.asfortranarray(points).astype(">f8"))
    points[:] = 0
    copy = pickle.loads(pickle.dumps(first))
    assert copy.to_dict() == second.to_dict()
    assert np.array_equal(copy.inliers, second.inliers)
    assert rs.fit(cloud(2, "plane", 600).reshape(20, 30, 3)).inliers.shape == (20, 30)


@every_kind
def test_as_many_points_as_parameters_give_infinite_deviations_unless_the_noise_is_known(kind):
    points = cloud(4, kind, FREEDOM[kind], noise=0)
    surface = rs.fit(points, kind)
    assert abs(surface.distance(points)).max() < 1e-7
    assert np.isinf(np.diag(surface.covariance)).all()
    assert not np.isnan(surface.covariance).any()
    assert rs.fit(points, kind, noise=1e-5).distance_std(points) == pytest.approx(1e-5, rel=1e-3)


def test_a_given_noise_is_used_unless_the_residuals_refute_it():
    points = sheet(np.random.default_rng(0), 400, 1e-3)
    assert rs.fit(points, noise=5e-3).std["center"][2] == pytest.approx(5e-3 / 20, rel=0.01)
    assert rs.fit(points, noise=1e-5).std["center"][2] == pytest.approx(1e-3 / 20, rel=0.1)


def test_errors_that_neighbours_share_widen_the_covariance():
    points = sheet(np.random.default_rng(0), 20_000, 1e-3)
    wavy = points + np.outer(np.sin(7 * points[:, 0]) * np.sin(5 * points[:, 1]), [0, 0, 1e-3])
    assert rs.fit(wavy).kind == "plane"
    assert rs.fit(wavy).std["offset"] > 4 * rs.fit(points).std["offset"]


def test_a_warped_table_with_things_on_it_is_a_plane():
    for seed in range(5):
        points = sheet(np.random.default_rng(seed), 3000, 3e-3)
        points[:, 2] += 0.015 * np.hypot(points[:, 0] - 0.6, points[:, 1] - 0.8) + 0.004 * points[:, 0] ** 2
        points[:400, 2] += 0.2
        points[400:800, 2] -= np.linspace(0, 0.4, 400)
        assert rs.fit(points).kind == "plane"


def degenerate_cases():
    rng = np.random.default_rng(0)
    line, circle = np.outer(np.linspace(0, 1, 100), [1, 2, 3]), tube(np.linspace(0, 6, 100), 0, 1)
    jitter = rng.normal(0, 1e-3, (100, 3))
    return [
        ([], None, "too few"),
        (np.empty((0, 3)), "plane", "too few"),
        (np.eye(3), "sphere", "at least 4"),
        (np.ones((50, 3)), None, "got 1"),
        (line, "plane", "collinear"),
        (line, None, "collinear"),
        (line[:3], "plane", "collinear"),
        (line.astype(np.float32), "plane", "collinear"),
        (line + jitter, "plane", "collinear"),
        (line + jitter, "cylinder", "collinear|flat"),
        (circle, "sphere", "fix"),
        (circle + jitter, "sphere", "fix"),
        (circle, "cylinder", "fix"),
        (sheet(rng, 500, 0), "sphere", "flat"),
        (sheet(rng, 500, 1e-3), "sphere", "flat"),
        (sheet(rng, 500, 1e-3), "cylinder", "flat"),
        (sheet(rng, 500, 1e-3), "cone", "fix"),
        (sheet(rng, 500, 1e-3), "quadric", "flat"),
        (tube(*rng.uniform(0, 3, (2, 200)), 1), "cone", "taper"),
        (rng.uniform(size=(2000, 3)), "plane", "scatter"),
    ]


@pytest.mark.parametrize(("points", "kind", "cause"), degenerate_cases())
def test_points_that_cannot_fix_the_shape_are_refused(points, kind, cause):
    with pytest.raises(ValueError, match=cause):
        rs.fit(points, kind)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"kind": "helix"}, "one of plane"),
        ({"kind": "plane", "radius": 1}, "no radius"),
        ({"kind": "sphere", "axis": (0, 0, 1)}, "no axis"),
        ({"axis": (0, 0, 0)}, "not zero"),
        ({"axis": (0, 1)}, "axis"),
        ({"radius": -1}, "positive"),
        ({"noise": 0}, "positive"),
        ({"origin": (0, 0)}, "origin"),
        ({"points": np.ones((3, 50))}, "shape"),
        ({"points": "scan.xyz"}, "floats"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        rs.fit(**{"points": cloud(0, "sphere", 50)} | options)


def test_any_small_cloud_gives_finite_parameters_or_a_value_error():
    rng, fitted = np.random.default_rng(0), 0
    for _ in range(400):
        points = np.round(rng.normal(size=(rng.integers(3, 40), 3)) * 10.0 ** rng.integers(-1, 3, 3))
        try:
            surface = rs.fit(points, rng.choice([None, *KINDS]), origin=[None, points[0]][rng.integers(2)])
        except ValueError:
            continue
        fitted += 1
        assert np.isfinite([*surface.coefficients, surface.rms, *surface.extent]).all()
        assert not np.isnan(surface.covariance).any()
    assert fitted > 100


@pytest.mark.skipif(not NIST.is_dir(), reason="needs NIST's sphere scans")
def test_real_scans_of_a_target_with_its_stand_give_the_nominal_radius():
    spheres = [rs.fit(np.loadtxt(path), origin=(0, 0, 0)) for path in NIST.glob("*.xyz")]
    assert [sphere.radius for sphere in spheres] == pytest.approx([0.05] * 11, abs=0.35e-3)
