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
