import json
import pickle

import numpy as np
import pytest
import rangeseg as rs
from scipy.optimize import minimize
from shapes import KINDS, SITE, draws, example, gtsam_basis, make, move, pose, quadric, random_covariance, unit

every_kind = pytest.mark.parametrize("kind", KINDS)
SCATTER = 0.1  # over four times the sampling error of `draws`


def monomials(p):
    x, y, z = np.moveaxis(p, -1, 0)
    return np.stack([x * x, y * y, z * z, x * y, x * z, y * z, x, y, z, np.ones_like(x)], -1)


def test_distances_are_those_of_elementary_geometry():
    origin, up = np.zeros(3), np.array([0, 0, 1.0])
    points = [[3, 0, 4], [0, 0, 0], [0, 0, -2]]
    assert make("plane", center=up, normal=-up).distance(points) == pytest.approx([-3, 1, 3])
    assert make("sphere", center=origin, radius=1).distance(points) == pytest.approx([4, -1, 1])
    assert make("sphere", center=origin, radius=1, convex=False).distance(points) == pytest.approx([-4, 1, -1])
    assert make("cylinder", center=origin, axis=up, radius=1).distance(points) == pytest.approx([2, -1, -1])
    assert make("cone", apex=origin, axis=up, half_angle=np.pi / 4).distance(points) == pytest.approx(
        [-(0.5**0.5), 0, 2]
    )


@pytest.mark.parametrize("diagonal", [(1, 2, 4), (1, 2, -1), (-1, -2, 1), (1, -2, 0), (-1, -3, 0), (1, 0, 0)])
def test_a_quadrics_distance_is_the_least_that_a_search_finds(diagonal):
    rng = np.random.default_rng(1)
    s = quadric(diagonal, [0, 0, 0.5], [0.3, 0.4, 1.0])
    on_surface = {"type": "eq", "fun": lambda x: monomials(x) @ s.coefficients}
    for p in [*rng.normal(size=(3, 3)), np.array([0, 0, -1.0]), np.array([0, 0.1, 0])]:
        starts = p + rng.normal(size=(6, 3))
        found = [minimize(lambda x, p=p: (x - p) @ (x - p), x, constraints=on_surface, tol=1e-12) for x in starts]
        assert abs(s.distance(p)) == pytest.approx(min(f.fun for f in found if f.success) ** 0.5, abs=1e-5)


def test_an_ellipsoids_center_is_its_shortest_semi_axis_away():
    assert quadric([1, 4, 16], 0, [1, 0, 0]).distance([0, 0, 0]) == pytest.approx(-0.25)


@every_kind
@pytest.mark.parametrize("convex", [True, False])
def test_coefficients_have_the_sign_of_the_distance(kind, convex):
    rng = np.random.default_rng(2)
    s, points = example(kind, rng, convex), rng.normal(size=(2000, 3))
    if kind == "cone":
        points = points[(points - s.apex) @ s.axis > 0]
    assert np.array_equal(monomials(points) @ s.coefficients > 0, s.distance(points) > 0)
    assert s.convex == (None if kind == "plane" else convex)


@every_kind
def test_every_deviation_matches_the_scatter_of_draws_from_the_covariance(kind):
    rng = np.random.default_rng(3)
    s = example(kind, rng)
    others, points = draws(s, rng), rng.normal(size=(8, 3))
    if kind == "cone":
        points = s.apex + 2 * s.axis + 0.5 * points
    for name, std in s.std.items():
        if (kind, name) not in [("quadric", "form"), ("quadric", "normal")]:  # a draw restates them about another point
            assert std == pytest.approx(np.std([getattr(o, name) for o in others], axis=0), rel=SCATTER), name
    assert s.distance_std(points) == pytest.approx(np.std([o.distance(points) for o in others], axis=0), rel=SCATTER)

    theta, covariance = s.unit_constant_form()
    thetas = np.array([o.coefficients[:9] / o.coefficients[9] for o in others])
    mixes = rng.normal(size=(9, 20))
    assert theta == pytest.approx(s.coefficients[:9] / s.coefficients[9])
    assert np.diag(mixes.T @ covariance @ mixes) ** 0.5 == pytest.approx((thetas @ mixes).std(0), rel=SCATTER)


def test_gtsam_covariance_is_of_two_tilts_and_the_offset():
    rng = np.random.default_rng(4)
    s = example("plane", rng)
    errors = np.array([[*gtsam_basis(s.normal) @ o.normal, o.offset - s.offset] for o in draws(s, rng)])
    whitened = errors @ np.linalg.cholesky(np.linalg.inv(s.gtsam_covariance))
    assert np.cov(whitened.T) == pytest.approx(np.eye(3), abs=2 * SCATTER)
    assert rs.tangent_basis(s.normal) == pytest.approx(gtsam_basis(s.normal))


@every_kind
def test_a_move_to_site_coordinates_keeps_distances_and_their_deviations(kind):
    rng = np.random.default_rng(5)
    s, points, matrix = example(kind, rng), rng.normal(size=(50, 3)), pose(rng, SITE)
    moved, there = s.transformed(matrix), move(points, matrix)
    assert moved.distance(there) == pytest.approx(s.distance(points), abs=1e-8)
    assert moved.distance_std(there) == pytest.approx(s.distance_std(points), rel=1e-6)
    assert np.linalg.eigvalsh(moved.covariance).min() > 0


@pytest.mark.parametrize(
    ("matrix", "cause"),
    [
        (np.eye(3), "shape"),
        (np.diag([2, 2, 2, 1]), "scales"),
        (np.diag([1, 1, -1, 1]), "mirrors"),
        (pose(np.random.default_rng(0)).T, "transpose"),
        (np.full((4, 4), np.nan), "NaN"),
    ],
)
def test_a_pose_that_is_not_rigid_is_refused(matrix, cause):
    with pytest.raises(ValueError, match=cause):
        example("plane", np.random.default_rng(0)).transformed(matrix)


@pytest.mark.parametrize(
    ("name", "diagonal", "linear", "point", "semi_axes", "convex"),
    [
        ("ellipsoid", (1, 1 / 4, 1 / 9), 0, (0.6, 1.6, 0), (1, 2, 3), True),
        ("hyperboloid of one sheet", (1, 1 / 4, -1 / 9), 0, (0.6, 1.6, 0), (1, 2, 3), None),
        ("hyperboloid of two sheets", (-1, -1 / 4, 1 / 9), 0, (0.75, 0, 3.75), (1, 2, 3), False),
        ("elliptic cone", (1, 2, -3), 0, (1, 1, 1), None, True),
        ("elliptic paraboloid", (1, 2, 0), (0, 0, 1), (1, 1, 1), None, True),
        ("hyperbolic paraboloid", (1, -2, 0), (0, 0, 1), (1, 1, 1), None, None),
        ("elliptic cylinder", (-1, -1 / 4, 0), 0, (0.6, 1.6, 0), (1, 2, np.inf), False),
        ("hyperbolic cylinder", (1, -1 / 4, 0), 0, (1, 0, 0), (1, 2, np.inf), False),
        ("parabolic cylinder", (1, 0, 0), (0, 0, 1), (1, 1, 1), None, True),
    ],
)
def test_a_quadric_keeps_its_type_through_noise_and_motion(name, diagonal, linear, point, semi_axes, convex):
    rng = np.random.default_rng(6)
    matrix = pose(rng, SITE)
    s = quadric(diagonal, linear, point, random_covariance("quadric", rng)).transformed(matrix)
    assert (s.type, s.convex) == (name, convex)
    assert s.semi_axes is None if semi_axes is None else s.semi_axes == pytest.approx(semi_axes)
    assert s.center is None if "parabol" in name else s.center == pytest.approx(SITE, rel=0, abs=1e-6)
    if semi_axes:
        assert abs(s.axes @ matrix[:3, :3]) == pytest.approx(np.eye(3), abs=1e-9)
    assert np.mean([o.type == name for o in draws(s, rng, 300)]) > 0.97


@every_kind
def test_infinite_variances_spread_no_nan(kind):
    rng = np.random.default_rng(7)
    fields = example(kind, rng).to_dict()
    fields["covariance"] = np.diag(np.full(len(fields["covariance"]), np.inf))
    s = rs.Surface.from_dict(fields).transformed(pose(rng))
    assert all(np.isinf(std).all() for std in s.std.values())
    assert np.isinf(s.distance_std(rng.normal(size=(5, 3)))).all()
    assert not np.isnan(s.covariance).any()
    assert "inf" in repr(s)


def test_a_fixed_parameter_stays_certain_beside_unbounded_ones():
    s = make("sphere", np.diag([np.inf, np.inf, np.inf, 0]), center=[0, 0, 1], radius=1)
    assert s.transformed(pose(np.random.default_rng(0))).std["radius"] == 0


@every_kind
def test_pickle_and_json_restore_a_surface_exactly(kind):
    rng = np.random.default_rng(8)
    s = example(kind, rng, convex=False).transformed(pose(rng, SITE))
    for copy in (pickle.loads(pickle.dumps(s)), rs.Surface.from_dict(json.loads(json.dumps(s.to_dict())))):
        assert copy == s
        assert hash(copy) == hash(s)
        assert copy.to_dict() == s.to_dict()
    assert s != example(kind, rng)


def test_missing_points_have_no_distance_and_grids_keep_their_shape():
    points = np.ones((4, 5, 3))
    points[1, 2] = np.nan
    s = make("cylinder", center=[0, 0, 0], axis=unit([1, 2, 3]), radius=1)
    for values in (s.distance(points), s.distance_std(points)):
        assert np.array_equal(np.isnan(values), np.isnan(points[..., 0]))
    with pytest.raises(ValueError, match="last axis"):
        s.distance(np.ones((3, 5)))


def test_repr_gives_the_digits_that_the_deviation_supports():
    s = make("sphere", np.diag([1e-6, 1e-6, 4e-6, 1.5e-8]), center=[0.1, -0.00001, 1.5], radius=0.0412345)
    assert repr(s) == "<Sphere 3: 500 pixels, radius 0.04123 ± 0.00012, center (0.1000, 0.0000, 1.5000) ± 0.0020>"


@pytest.mark.parametrize(
    ("normal", "center", "predicted"),
    [((0.3, -0.5, -0.81), (1, 0.5, 2), False), ((0.3, -0.5, -0.81), (1, 0.5, 2), True), ((0, 0, -1), (0, -1, 2), True)],
)
def test_gtsams_plane_factor_has_the_chi_square_that_its_noise_promises(normal, center, predicted):
    gtsam, rng, normal = pytest.importorskip("gtsam"), np.random.default_rng(0), unit(normal)
    patch = center + rng.uniform(-0.3, 0.3, (200, 2)) * [1, 0.3] @ rs.tangent_basis(normal)
    sensor = gtsam.Pose3(gtsam.Rot3(), [1, 2, 3])
    truth, chi_squares = gtsam.Values(), []
    truth.insert(0, sensor)
    truth.insert(1, gtsam.OrientedPlane3(gtsam.Unit3(normal), -normal @ sensor.transformFrom(center)))
    for _ in range(300):
        found = rs.fit(patch + rng.normal(0, 0.002, (200, 1)) * normal, "plane")
        model = gtsam.noiseModel.Gaussian.Covariance(found.gtsam_factor_covariance(normal if predicted else None))
        chi_squares.append(2 * gtsam.OrientedPlane3Factor([*found.normal, found.offset], model, 0, 1).error(truth))
    assert np.mean(chi_squares) == pytest.approx(3, abs=0.5)  # 3.5 times the sampling error


def test_a_predicted_normal_that_faces_away_is_refused():
    with pytest.raises(ValueError, match="same way"):
        make("plane", center=[0, 0, 1], normal=[0, 0, -1]).gtsam_factor_covariance((0, 0, 1))


def test_a_tangent_basis_is_orthonormal_or_refused():
    basis = rs.tangent_basis([0, 1, 2])
    assert basis @ basis.T == pytest.approx(np.eye(2))
    for bad in ([0, 0, 0], [0, 1]):
        with pytest.raises(ValueError, match="unit needs"):
            rs.tangent_basis(bad)
