"""Rings, elbows and fillets in range images."""

from collections import Counter

import numpy as np
import pytest
import rangeseg as rs
from rangeseg import simulate

Y, X = np.indices((240, 320)) - np.array([119.5, 159.5])[:, None, None]
FROM_AXIS = np.hypot(X, Y)
RING = np.where(abs(FROM_AXIS - 80) < 20, 20 + np.sqrt(abs(20**2 - (FROM_AXIS - 80) ** 2)), 0)


def segmented(z, sigma, seed=0, **options):
    return rs.segment(rs.from_height_map(z + np.random.default_rng(seed).normal(0, sigma, z.shape), (1, 1)), **options)


def kinds(scene):
    return Counter(surface.kind for surface in scene.surfaces)


def tori(scene):
    return [surface for surface in scene.surfaces if surface.kind == "torus"]


def test_a_ring_is_one_torus_with_honest_radii():
    errors = []
    for seed in range(20):
        scene = segmented(RING, 0.1, seed)
        assert kinds(scene) == {"plane": 2, "torus": 1}
        (ring,) = tori(scene)
        errors += [
            (ring.major_radius - 80) / ring.std["major_radius"],
            (ring.minor_radius - 20) / ring.std["minor_radius"],
        ]
    # The root mean square of 40 unit normals varies by 0.11.
    assert np.sqrt(np.mean(np.square(errors))) == pytest.approx(1, abs=0.4)
    assert ring.convex
    assert ring.area == pytest.approx(2 * np.pi**2 * 80 * 20, rel=0.15)


@pytest.mark.parametrize("sigma", [0.02, 0.3])
def test_an_elbow_ends_where_the_straight_pipes_begin(sigma):
    bend = (X < 0) & (Y < 0)
    off = np.where(bend, FROM_AXIS, -np.minimum(X, Y)) - 70
    scene = segmented(np.where(abs(off) < 25, 50 + np.sqrt(abs(25**2 - off**2)), 0), sigma)
    (elbow,) = tori(scene)
    assert kinds(scene)["cylinder"] == 2
    assert np.mean(bend[scene.labels == elbow.label]) > 0.95
    assert np.mean(scene.labels[bend & (abs(off) < 23)] == elbow.label) > 0.9


def test_a_boss_has_a_convex_and_a_concave_fillet():
    world = [simulate.wall((0, 0, 1), 0), simulate.boss(0.12, 0.15, 0.03, 0.04)]
    world = [solid.moved((0, 0, 0.8), simulate.turn("x", 150)) for solid in world]
    scene = rs.segment(simulate.scanner(world=world).image)
    assert kinds(scene) == {"plane": 2, "cylinder": 1, "torus": 2}
    foot, rim = sorted(tori(scene), key=lambda torus: torus.convex)
    assert (foot.convex, rim.convex) == (False, True)
    sizes = foot.major_radius, foot.minor_radius, rim.major_radius, rim.minor_radius
    assert sizes == pytest.approx((0.16, 0.04, 0.09, 0.03), abs=3e-4)


def test_the_halves_of_a_ring_are_one_surface_and_join():
    scene = segmented(RING, 0.1, mask=abs(X) > 10)
    halves = tori(scene)
    assert sorted(half.label for half in halves) in map(sorted, scene.same_surface)
    whole = scene.join(*halves)
    assert abs(whole.major_radius - 80) < 4 * whole.std["major_radius"] < 4 * halves[0].std["major_radius"]


def test_kinds_can_leave_tori_out_or_allow_nothing_else():
    assert not tori(segmented(RING, 0.1, kinds=["plane", "sphere", "cylinder", "cone", "quadric"]))
    assert kinds(segmented(np.where(RING > 0, RING, np.nan), 0.1, kinds=["torus"])) == {"torus": 1}


def test_threads_do_not_change_a_torus():
    assert segmented(RING, 0.1, threads=1).surfaces == segmented(RING, 0.1, threads=3).surfaces
