"""What fuzzing found in the core. Finds in the readers are with their tests."""

import numpy as np
import pytest
import rangeseg as rs

SHAPE = (50, 60)
CAMERA = rs.Camera(100, 100, 40, 40)


@pytest.mark.parametrize("kind", ["sphere", "cylinder"])
@pytest.mark.parametrize("image", [rs.from_depth(np.ones(SHAPE), CAMERA), rs.from_height_map(np.zeros(SHAPE), (1, 1))])
def test_an_exact_plane_is_no_curved_surface_even_if_planes_are_not_allowed(image, kind):
    assert rs.segment(image, kinds=[kind]).surfaces == []


@pytest.mark.parametrize("published", [False, True])
@pytest.mark.parametrize("unit", [1e-160, 1e160])
def test_no_surface_has_a_covariance_that_overflowed(unit, published):
    depth = unit * np.random.default_rng(0).normal(2, 1e-3, SHAPE)
    surfaces = rs.segment(rs.from_depth(depth, CAMERA), published=published).surfaces
    assert all(np.isfinite(surface.covariance).all() for surface in surfaces)


def test_a_radius_whose_square_overflows_is_refused():
    points = np.random.default_rng(0).normal(size=(200, 3)) * [1, 1, 1e-7]
    with pytest.raises(ValueError, match="overflow"):
        rs.fit(points, radius=1e160)


@pytest.mark.parametrize("noise", [0.03, 0.05, 0.07, 0.1, 0.3])
def test_nothing_is_located_in_noise_that_is_as_deep_as_the_object_is_wide(noise):
    rng, library = np.random.default_rng(0), rs.Library()
    library.add("card", rs.from_depth(rng.normal(1, 1e-4, (30, 60)), rs.Camera(500, 500, 30, 30)))  # 6 by 12 cm
    assert library.locate(rs.from_depth(rng.normal(1, noise, (160, 200)), rs.Camera(500, 500, 100, 80))) == []


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("mark", [np.finfo(np.float32).min, np.finfo(np.float32).max, -3.4e38])
def test_the_largest_float_is_no_height_even_where_it_fills_most_of_the_map(mark, dtype):
    z = np.full((80, 100), mark, dtype)
    z[10:40, 20:70] = np.random.default_rng(0).normal(2, 1e-3, (30, 50))
    scene = rs.segment(rs.from_height_map(z, (0.02, 0.02)))
    (plane,) = scene.surfaces
    assert abs(plane.offset) == pytest.approx(2, abs=1e-3) and scene.noise.sigma == pytest.approx(1e-3, rel=0.1)
    assert np.array_equal(np.isfinite(scene.image.points).all(axis=2), z == z.clip(1, 3))


@pytest.mark.parametrize("mark", [9.91e37, 3.3e30, 9.9e9])
@pytest.mark.parametrize(
    "image_of", [lambda z: rs.from_depth(z, CAMERA), lambda z: rs.from_height_map(z, (0.02, 0.02))]
)
def test_wild_values_do_not_set_the_step_of_the_others(image_of, mark):
    z = np.random.default_rng(0).normal(2, 3e-2, (80, 100)).round(3)
    z[:20] = mark
    noise = rs.segment(image_of(z)).noise
    assert noise.sigma == pytest.approx(3e-2, rel=0.15) and noise.quantum < 3e-3


@pytest.mark.parametrize("mark", [9999, -32768, 99999.9])
def test_a_mark_for_no_return_does_not_round_small_heights_to_nothing(mark):
    z = np.random.default_rng(0).normal(0, 3e-4, (80, 100))
    z[:20] = mark
    noise = rs.segment(rs.from_height_map(z, (0.02, 0.02))).noise
    assert noise.sigma == pytest.approx(3e-4, rel=0.15) and noise.quantum == 0


def test_values_that_are_rounded_far_beyond_the_size_of_the_scene_are_refused():
    z = np.full(SHAPE, -1e35)
    z[:10] = 2
    with pytest.raises(ValueError, match="marks no return"):
        rs.segment(rs.from_height_map(z, (0.02, 0.02)))
