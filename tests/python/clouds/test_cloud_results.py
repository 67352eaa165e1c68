"""What holds for the scene of any cloud: its settings, its invariances and its intervals."""

import pickle

import numpy as np
import pytest
import rangeseg as rs
from sampled import BUSH_KINDS, ball, bush, joined, kinds, moved, owners, turned

RNG = np.random.default_rng(5)
SOLID = moved(bush(RNG, 20_000))
POINTS = SOLID.noisy(0.004, RNG)


def segment(points=POINTS, **settings):
    return rs.segment(rs.from_cloud(points), **settings)


def test_the_result_is_the_same_at_any_thread_count():
    rng = np.random.default_rng(0)
    points = joined(*(moved(bush(rng, 30_000), (9 * k, 0, 0)) for k in range(3))).noisy(0.005, rng)
    one, four = segment(points, threads=1), segment(points, threads=4)
    assert len(one.surfaces) == 24 and np.array_equal(one.labels, four.labels)
    assert all(np.array_equal(a.covariance, b.covariance) for a, b in zip(one.surfaces, four.surfaces, strict=True))


@pytest.mark.parametrize(("scale", "shift"), [(1e-9, 0), (1e9, 0), (1, (5e5, 5.4e6, 100))])
def test_no_default_depends_on_the_unit_or_the_origin(scale, shift):
    found = owners(segment(POINTS * scale + shift), SOLID.faces)
    assert [surface.kind for surface in found] == BUSH_KINDS
    assert found[1].radius / scale == pytest.approx(4, abs=4e-4)


def test_repeated_points_share_a_label_and_add_no_certainty():
    once, thrice = segment(), segment(np.tile(POINTS, (3, 1)))
    assert (thrice.labels.reshape(3, -1) == thrice.labels[:20_000]).all()
    assert [surface.pixels for surface in thrice.surfaces] == np.bincount(thrice.labels)[1:].tolist()
    a, b = (owners(scene, SOLID.faces)[1].std["radius"] for scene in (once, thrice))
    assert b == pytest.approx(a, rel=0.1)


def test_every_point_without_a_label_has_its_reason():
    points = POINTS.copy()
    points[0], points[1], points[2] = np.nan, 1e30, SOLID.points[2] + 0.05 * SOLID.normals[2]
    mask = SOLID.faces != 7
    mask[:3] = True
    scene = segment(points, mask=mask)
    assert scene.reasons[:3].tolist() == [rs.Reason.NO_RETURN, rs.Reason.ROUGH, rs.Reason.EDGE]
    assert np.array_equal(scene.reasons == rs.Reason.MASKED, ~mask) and len(scene.surfaces) == 7
    assert np.array_equal(scene.reasons == rs.Reason.LABELLED, scene.labels > 0)


def test_settings_hold():
    assert set(kinds(segment(kinds=["plane", "cylinder"]))) == {"plane", "cylinder"}
    assert len(segment(min_pixels=2000).surfaces) == np.sum(np.bincount(SOLID.faces) > 2000)
    assert len(owners(segment(detail="coarse"), np.where(SOLID.faces == 0, 0, -1))) == 1
    assert segment(noise=0.008).noise.sigma == pytest.approx(0.008, rel=0.05)
    assert segment(noise=np.full(20_000, 0.008)).noise.sigma == pytest.approx(0.008, rel=0.05)
    assert segment().noise.sigma == pytest.approx(0.004, rel=0.1)
    assert np.mean(segment(stages=True).stages.regions > 0) > 0.5


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"mask": np.ones(5)}, "mask needs"),
        ({"noise": np.ones(5)}, "noise needs"),
        ({"published": True}, "range image"),
    ],
)
def test_settings_that_do_not_suit_a_cloud_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        segment(**settings)


def test_the_pieces_of_a_pipe_are_one_surface_and_join_to_a_surer_one():
    rng = np.random.default_rng(0)
    pipe = turned(rng, 12_000, [[(1, 0), (1, 3)], [(1, 6), (1, 9)]])
    scene = pickle.loads(pickle.dumps(segment(joined(pipe, moved(ball(rng, 5000), (6, 0, 0))).noisy(0.004, rng))))
    assert kinds(scene) == {"cylinder": 2, "sphere": 1} and scene.same_surface == [(1, 2)]
    whole = scene.join(1, 2)
    assert whole.radius == pytest.approx(1, abs=4 * whole.std["radius"])
    assert whole.std["radius"] < 0.8 * scene.surfaces[0].std["radius"]


def errors_in_deviations(seed, count, sigma, misregistration):
    """Of the places and sizes of a bush, whose points come from eight views. None if a kind is wrong."""
    rng = np.random.default_rng(seed)
    solid = moved(bush(rng, count))
    views = (solid.normals + rng.normal(0, 0.4, (count, 3)) > 0) @ (1, 2, 4)
    found = owners(segment(solid.noisy(sigma, rng) + rng.normal(0, misregistration, (8, 3))[views]), solid.faces, 0.7)
    if [surface.kind for surface in found] != BUSH_KINDS:
        return None
    places = [solid.points[solid.faces == face][:1] for face in range(len(found))]
    sizes = [
        (1, "radius", 4),
        (5, "radius", 1.8),
        (7, "radius", 1),
        (4, "minor_radius", 0.8),
        (2, "half_angle", np.pi / 4),
    ]
    positions = [(s.distance(place) / s.distance_std(place))[0] for s, place in zip(found, places, strict=True)]
    return positions + [(getattr(found[k], name) - truth) / found[k].std[name] for k, name, truth in sizes]


def test_the_intervals_match_the_scatter_of_repeated_scans():
    z = np.array([errors for seed in range(60) if (errors := errors_in_deviations(seed, 10_000, 0.005, 0))])
    # A sphere misses the chamfer by only one deviation.
    assert len(z) >= 57
    # The share of 780 varies by 0.008, and the root mean square of 60 by 0.09.
    assert 0.92 < np.mean(abs(z) < 1.96) < 0.985
    assert np.sqrt(np.mean(z**2, axis=0)) == pytest.approx(np.ones(13), abs=0.35)


def test_the_intervals_hold_where_views_are_misregistered_by_half_the_noise():
    z = [errors_in_deviations(seed, 60_000, 0.005, 0.0025 / np.sqrt(3)) for seed in range(20)]
    assert 0.9 < np.mean(np.abs(z) < 1.96) < 0.995
