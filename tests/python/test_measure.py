import pickle
from itertools import product

import numpy as np
import pytest
import rangeseg as rs
from shapes import KINDS, SITE, draws, example, make, pose, quadric, random_covariance, unit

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
