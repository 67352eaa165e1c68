"""What holds for every segmentation, tried on random scenes of each sensor."""

import numpy as np
import pytest
import rangeseg as rs
import views
from rangeseg import _core, simulate
from rangeseg.simulate.worlds import random_rotation
from scipy import ndimage

SHAPES = {"lidar": (64, 512)}
# Rounding may tip a close decision, and with it one small face.
SAME, MUCH_THE_SAME = 0.99, 0.95


@pytest.fixture(scope="module", params=[(name, seed) for name in simulate.SENSORS for seed in (1, 2)], ids=str)
def scan(request):
    name, seed = request.param
    return simulate.SENSORS[name](seed, SHAPES.get(name, views.SMALL))


@pytest.fixture(scope="module", params=[{}, {"detail": "coarse"}], ids=["fine", "coarse"])
def scene(request, scan):
    scene = rs.segment(scan.image, **request.param)
    assert scene.surfaces
    return scene


def as_points(image, rotation=None, shift=(0, 0, 0), unit=1, arrange=np.asarray):
    """The scene of an image's points, moved and rearranged."""
    rotation = np.eye(3) if rotation is None else rotation
    points = arrange(unit * image.points.astype(float) @ rotation.T + shift)
    if image.direction is None:
        return rs.segment(rs.from_points(points, origin=shift))
    return rs.segment(rs.from_points(points, direction=rotation @ image.direction))


def assert_same_large_surfaces(scene, labels, other, move=np.asarray, unit=1):
    """`labels` are those of `other`, on the grid of `scene`."""
    for surface in scene.surfaces[:3]:
        pixels = scene.labels == surface.label
        twin = other.surfaces[np.bincount(labels[pixels]).argmax() - 1]
        probe = np.nanmedian(scene.image.points[pixels], axis=0)
        deviation = surface.distance_std(probe)
        assert twin.kind == surface.kind
        assert twin.distance(move(probe)) / unit == pytest.approx(surface.distance(probe), abs=3 * deviation)
        assert 0.5 < twin.distance_std(move(probe)) / unit / deviation < 2


def test_labels_and_surfaces_correspond_largest_first(scene):
    counts = np.bincount(scene.labels.ravel())[1:].tolist()
    assert [(s.label, s.pixels) for s in scene.surfaces] == list(enumerate(counts, 1))
    assert counts == sorted(counts, reverse=True)
    assert counts[-1] >= 100
    assert np.isfinite(scene.image.points[scene.labels > 0]).all()


def test_each_covariance_is_finite_symmetric_and_positive_definite(scene):
    for surface in scene.surfaces:
        deviations = np.sqrt(np.diag(surface.covariance))
        correlation = surface.covariance / np.outer(deviations, deviations)
        assert np.isfinite(correlation).all()
        np.testing.assert_allclose(correlation, correlation.T, atol=1e-9)
        assert np.linalg.eigvalsh(correlation).min() > 0


def test_the_rms_is_that_of_the_residuals(scene):
    measured = [np.sqrt(np.mean(scene.residuals[scene.labels == s.label] ** 2)) for s in scene.surfaces]
    assert [s.rms for s in scene.surfaces] == pytest.approx(measured, rel=0.02)  # inexact off a cone or quadric


def test_each_pixel_has_a_label_or_a_reason(scene):
    assert ((scene.reasons == rs.Reason.LABELLED) == (scene.labels > 0)).all()
    assert ((scene.reasons == rs.Reason.NO_RETURN) == np.isnan(scene.image.points[..., 2])).all()


def test_each_label_is_connected(scan):
    scene = rs.segment(scan.image)
    for surface in scene.surfaces:
        own = scene.labels == surface.label
        dropouts = ndimage.binary_dilation(own) & np.isnan(scan.image.points[..., 2])  # one at a neck cuts nothing
        pieces, count = ndimage.label(own | dropouts, np.ones((3, 3)))
        if scan.name.startswith("lidar"):
            count -= len({(a, b) for a, b in pieces[:, [0, -1]] if a and b and a != b})
        assert count <= 1, surface


def test_a_rigid_motion_moves_the_surfaces(scan):
    rng = np.random.default_rng(0)
    rotation, shift = random_rotation(rng), rng.normal(0, 100, 3)
    still, moved = as_points(scan.image), as_points(scan.image, rotation, shift)
    assert views.agreement(still.labels, moved.labels) > SAME
    assert_same_large_surfaces(still, moved.labels, moved, lambda p: rotation @ p + shift)


@pytest.mark.parametrize("unit", [1e-3, 39.37])
def test_a_change_of_unit_scales_the_surfaces(scan, unit):
    before, scaled = as_points(scan.image), as_points(scan.image, unit=unit)
    assert views.agreement(before.labels, scaled.labels) > SAME
    assert_same_large_surfaces(before, scaled.labels, scaled, lambda p: unit * p, unit)


@pytest.mark.parametrize("arrange", [np.flipud, np.fliplr, lambda a: a.swapaxes(0, 1)], ids=["up", "left", "swap"])
def test_a_flipped_or_transposed_grid_gives_the_same_surfaces(scan, arrange):
    before, after = as_points(scan.image), as_points(scan.image, arrange=arrange)
    assert views.agreement(before.labels, arrange(after.labels)) > MUCH_THE_SAME
    assert_same_large_surfaces(before, arrange(after.labels), after)


def test_an_image_and_its_points_give_the_same_surfaces(scan):
    native, points = rs.segment(scan.image), as_points(scan.image)
    assert views.agreement(native.labels, points.labels) > MUCH_THE_SAME
    assert_same_large_surfaces(native, points.labels, points)


def test_each_simd_target_agrees_with_scalar_code(scan):
    def run(target):
        _core.use_simd_target(target)
        return rs.segment(scan.image[:-1, :-3])

    try:
        *vectors, scalar = map(run, _core.simd_targets())
    finally:
        _core.use_simd_target(_core.simd_targets()[0])
    for vector in vectors:
        assert views.agreement(scalar.labels, vector.labels) > SAME
        assert_same_large_surfaces(scalar, vector.labels, vector)
