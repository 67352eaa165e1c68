import pickle
from itertools import product

import numpy as np
import pytest
import rangeseg as rs
from shapes import KINDS, SITE, draws, example, make, move, pose, quadric, random_covariance, tube, unit

X, Y, Z = np.eye(3)


def pipe(center, axis, covariance=None):
    return make("cylinder", covariance, center=center, axis=unit(axis), radius=0.1)


def test_distances_are_those_of_elementary_geometry():
    floor, ball = make("plane", center=X, normal=Z), make("sphere", center=[3, 4, 2], radius=1)
    post = pipe([0, 0, 7], Z)
    cases = [
        (floor, make("plane", center=[9, 9, -0.5], normal=unit([0, 0.01, 1])), 0.5),
        (floor, ball, 2),
        (floor, pipe([5, 5, 3], X), 3),
        (floor, make("cone", apex=[1, 1, 4], axis=-Z, half_angle=0.3), 4),
        (ball, quadric([1, 2, 3], 0, X), 29**0.5),
        (ball, (3, 4, 0), 2),
        (post, ball, 5),
        (post, pipe([3, 4, 0], [-0.006, -0.008, 1]), 5),  # these would cross 500 further on
        (post, pipe([50, 2, 1], [1, 0, 1]), 2),
        (quadric([1, 2, 0], 0, X), ball, 5),
    ]
    for a, b, expected in cases:
        assert rs.distance(a, b).value == pytest.approx(expected)
    assert rs.distance(ball, floor) == rs.distance(floor, ball)
    assert rs.distance(floor, (0, 0, -2), signed=True).value == -2


def test_angles_are_those_of_elementary_geometry():
    floor, slope = make("plane", center=X, normal=Z), [0, np.sqrt(3), -1]
    cases = [
        (floor, make("plane", center=X, normal=unit(slope)), 120),
        (floor, pipe(X, slope), 30),
        (pipe(X, Z), pipe(Y, slope), 60),
        (floor, (0, 0, -9.8), 90),
        (floor, make("plane", center=Y, normal=unit([1e-9, 0, 1])), np.degrees(1e-9)),
    ]
    for a, b, degrees in cases:
        assert np.degrees(rs.angle(a, b).value) == pytest.approx(degrees)


def check_against_draws(measure, a, b, rng):
    values = [measure(p, q).value for p, q in zip(draws(a, rng, 400), draws(b, rng, 400), strict=True)]
    assert measure(a, b).std == pytest.approx(np.std(values), rel=0.15)  # four times the sampling error
    matrix = pose(rng, SITE)
    moved = measure(a.transformed(matrix), b.transformed(matrix))
    assert (moved.value, moved.std) == pytest.approx((measure(a, b).value, measure(a, b).std), rel=1e-6)


@pytest.mark.parametrize("kinds", [(a, b) for a, b in product(KINDS, KINDS) if a <= b])
def test_deviations_match_the_scatter_of_draws_and_hold_at_site_coordinates(kinds):
    rng = np.random.default_rng(1)
    a, b = (example(kind, rng) for kind in kinds)
    check_against_draws(rs.distance, a, b, rng)
    if not {"sphere", "quadric"} & set(kinds):
        check_against_draws(rs.angle, a, b, rng)


def test_the_spacing_of_parallel_pipes_has_an_honest_deviation():
    rng = np.random.default_rng(2)
    a, b = (pipe(center, Z, random_covariance("cylinder", rng)) for center in ([0, 0, 0], [1, 0, 3]))
    check_against_draws(rs.distance, a, b, rng)


def test_a_quadric_cylinder_is_measured_by_its_axis():
    rng = np.random.default_rng(3)
    covariance = random_covariance("quadric", rng)
    duct = quadric([1, 2, 0], 0, X, covariance)
    others = [o for o in draws(duct, rng, 400) if o.type == duct.type]
    slanted = rs.angle(duct, (1, 1, 1))
    assert slanted.value == pytest.approx(np.arccos(3**-0.5))
    assert slanted.std == pytest.approx(np.std([rs.angle(o, (1, 1, 1)).value for o in others]), rel=0.15)


def test_coincident_features_have_a_finite_deviation():
    rng = np.random.default_rng(4)
    for kind, measure in [("sphere", rs.distance), ("cylinder", rs.distance), ("plane", rs.angle)]:
        s = example(kind, rng)
        result = measure(s, s)
        assert result.value == 0
        assert 0 < result.std < 1e-2
        assert pickle.loads(pickle.dumps(result)) == result


def test_what_cannot_be_measured_is_refused():
    ball = make("sphere", center=X, radius=1)
    with pytest.raises(ValueError, match="no normal or axis"):
        rs.angle(ball, Z)
    with pytest.raises(ValueError, match="paraboloid has no center"):
        rs.distance(ball, quadric([1, 2, 0], Z, X))
    with pytest.raises(ValueError, match="not zero"):
        rs.angle(Z, (0, 0, 0))
    with pytest.raises(ValueError, match="no surface"):
        rs.distance(ball, 3)


def test_edges_and_corners_are_those_of_elementary_geometry():
    floor, wall = make("plane", center=[5, 2, 1], normal=Z), make("plane", center=[3, 4, 7], normal=X)
    roof = make("plane", center=[0, 0, 9], normal=unit([0, -1, -1]))
    line, point = rs.edge(floor, wall), rs.corner(floor, wall, roof)
    assert [*line.center, *line.axis] == pytest.approx([3, 3, 1, 0, 1, 0])
    assert point.center == pytest.approx([3, 8, 1])
    assert rs.distance(line, (0, 0, 5)).value == pytest.approx(5)
    assert rs.distance(point, line).value == pytest.approx(0)
    assert np.degrees(rs.angle(line, roof).value) == pytest.approx(45)
    assert pickle.loads(pickle.dumps(line)) == line
    assert repr(point) == "<Corner: center (3.00000, 8.00000, 1.00000) ± 0>"


def test_the_covariances_of_edges_and_corners_match_the_scatter_of_draws():
    rng = np.random.default_rng(5)
    planes = [example("plane", rng).transformed(pose(rng, SITE)) for _ in range(3)]
    drawn = list(zip(*(draws(plane, rng) for plane in planes), strict=True))
    line, edges = rs.edge(*planes[:2]), [rs.edge(a, b) for a, b, _ in drawn]
    basis = rs.tangent_basis(line.axis)
    # Each line is compared where it passes the same place.
    shifts = [e.center - line.center - (e.center - line.center) @ line.axis * e.axis for e in edges]
    of_edges = np.hstack([shifts @ basis.T, [e.axis for e in edges] @ basis.T])
    of_corners = [rs.corner(*three).center - SITE for three in drawn]
    for feature, scatter in [(line, of_edges), (rs.corner(*planes), of_corners)]:
        ratios = np.linalg.eigvals(np.linalg.solve(feature.covariance, np.cov(np.transpose(scatter))))
        assert ratios == pytest.approx(1, abs=0.2)


def test_planes_that_do_not_meet_are_refused():
    rng = np.random.default_rng(6)
    floor = make("plane", random_covariance("plane", rng), center=X, normal=Z)
    step, wall, ramp = (make("plane", center=Z, normal=unit(n)) for n in ([1e-5, 0, 1], X, X + Z))
    with pytest.raises(ValueError, match="parallel"):
        rs.edge(floor, step)
    with pytest.raises(ValueError, match="no corner"):
        rs.corner(floor, wall, ramp)
    with pytest.raises(ValueError, match="needs planes"):
        rs.edge(floor, pipe(X, Z))


def slab(rng, slopes=(0, 0), noise=1e-4, count=60):
    """Points on z = slopes . (x, y), over 40 by 20."""
    x, y = (a.ravel() for a in np.meshgrid(np.linspace(0, 40, count), np.linspace(0, 20, count)))
    return np.column_stack([x, y, slopes[0] * x + slopes[1] * y + rng.normal(0, noise, x.size)])


def test_parallelism_and_squareness_are_the_widths_of_their_zones():
    rng = np.random.default_rng(7)
    matrix = pose(rng, SITE)

    def fitted(points, kind):
        return rs.fit(move(points, matrix), kind)

    datum, wedge, dented = slab(rng), slab(rng, (0.002, 0.001)), slab(rng)
    dented[np.hypot(dented[:, 0] - 20, dented[:, 1] - 10) < 1.5, 2] -= 0.5
    pin = tube(rng.uniform(0, 7, 3000), np.linspace(0, 30, 3000), rng.normal(4, 1e-4, 3000))
    pin[:, 0] += 0.003 * pin[:, 2]
    base, upright = fitted(datum, "plane"), fitted(pin, "cylinder")
    cases = [
        (rs.parallelism, base, fitted(wedge + 5, "plane"), 0.002 * 40 + 0.001 * 20),
        (rs.parallelism, base, fitted(dented + 5, "plane"), 0.5),
        (rs.squareness, base, fitted(wedge[:, [2, 0, 1]], "plane"), 0.001 * 20),
        (rs.squareness, base, upright, 0.003 * 30),
        (rs.parallelism, base, fitted(pin[:, ::-1], "cylinder"), 0.003 * 30),
        (rs.squareness, upright, base, 0.003 * 40),
        (rs.parallelism, matrix[:3, 2], upright, 0.003 * 30),
    ]
    for measure, reference, face, width in cases:
        assert measure(reference, face).value == pytest.approx(width, abs=0.001)
    with pytest.raises(ValueError, match="measured on its points"):
        rs.parallelism(base, make("plane", center=X, normal=Z))
    with pytest.raises(ValueError, match="datum needs"):
        rs.squareness(make("sphere", center=X, radius=1), base)


def test_the_deviation_of_parallelism_matches_the_scatter_of_repeated_scans():
    rng = np.random.default_rng(8)
    scans = [[rs.fit(slab(rng, slopes, 0.01, 20), "plane") for slopes in [(0, 0), (0.01, 0.01)]] for _ in range(200)]
    widths = [rs.parallelism(*scan) for scan in scans]
    assert np.std([w.value for w in widths]) == pytest.approx(np.mean([w.std for w in widths]), rel=0.2)
