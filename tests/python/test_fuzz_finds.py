"""What fuzzing found in the segmenter. Finds in the readers are with their tests."""

import numpy as np
import pytest
import rangeseg as rs

SHAPE = (50, 60)
CAMERA = rs.Camera(100, 100, 40, 40)


@pytest.mark.parametrize("kind", ["sphere", "cylinder"])
@pytest.mark.parametrize("image", [rs.from_depth(np.ones(SHAPE), CAMERA), rs.from_height_map(np.zeros(SHAPE), (1, 1))])
def test_an_exact_plane_is_no_curved_surface_even_if_planes_are_not_allowed(image, kind):
    assert rs.segment(image, kinds=[kind]).surfaces == []


@pytest.mark.parametrize("unit", [1e-160, 1e160])
def test_no_surface_has_a_covariance_that_overflowed(unit):
    depth = unit * np.random.default_rng(0).normal(2, 1e-3, SHAPE)
    surfaces = rs.segment(rs.from_depth(depth, CAMERA)).surfaces
    assert all(np.isfinite(surface.covariance).all() for surface in surfaces)


def test_a_radius_whose_square_overflows_is_refused():
    points = np.random.default_rng(0).normal(size=(200, 3)) * [1, 1, 1e-7]
    with pytest.raises(ValueError, match="overflow"):
        rs.fit(points, radius=1e160)
