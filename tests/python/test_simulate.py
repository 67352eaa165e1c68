import numpy as np
import pytest
from rangeseg import simulate
from rangeseg.simulate import grids
from scipy import ndimage
from scipy.spatial.transform import Rotation

SMALL = (120, 160)
every_sensor = pytest.mark.parametrize("sensor", simulate.SENSORS.values())


def miss(truth, p):
    match truth.kind:
        case "plane":
            return p @ truth.normal + truth.offset
        case "sphere":
            return np.linalg.norm(p - truth.center, axis=1) - truth.radius
        case "cylinder":
            return np.linalg.norm(np.cross(p - truth.center, truth.axis), axis=1) - truth.radius
        case "cone":
            return (p - truth.apex) @ truth.axis - np.linalg.norm(p - truth.apex, axis=1) * np.cos(truth.half_angle)
    reach = np.linalg.norm(p - truth.center, axis=1)
    return reach - reach.clip(truth.semi_axes[0], truth.semi_axes[2])


@every_sensor
def test_exact_points_lie_on_their_true_faces_which_face_the_sensor(sensor):
    scan = sensor(3, SMALL)
    assert len(scan.face_of) >= 4
    for face in np.unique(scan.faces[scan.faces > 0]):
        truth, mine = scan.truths[face], scan.faces == face
        assert abs(miss(truth, scan.exact[mine])).max() < 1e-8
        assert truth.kind != "plane" or (scan.rays[mine] @ truth.normal < 0).all()


@every_sensor
def test_noise_runs_along_the_rays_at_the_stated_level(sensor):
    scan = sensor(4, SMALL, noise=3)
    assert np.nanmax(abs(np.cross(scan.image.points - scan.exact, scan.rays))) < 1e-5
    assert 1.4826 * np.nanmedian(abs(scan.error / scan.sigma)) == pytest.approx(1, abs=0.1)


def test_a_seed_fixes_the_scan():
    first, again, other = (simulate.tof(seed, SMALL).image.points for seed in (1, 1, 2))
    assert np.array_equal(first, again, equal_nan=True)
    assert not np.array_equal(first, other, equal_nan=True)


def test_nearer_solids_hide_farther_ones():
    world = [simulate.wall([0, 0, 1], 2), simulate.ball(0.2).moved([0, 0, 1])]
    scan = simulate.scanner(shape=(121, 161), world=world)
    assert scan.exact[60, 80] == pytest.approx([0, 0, 0.8])
    assert scan.truth_under(scan.exact[..., 2] < 1.5).radius == 0.2


def test_image_operations_and_turns_agree_with_scipy():
    values = np.random.default_rng(0).normal(size=(40, 50))
    assert grids.blur(values, 2) == pytest.approx(ndimage.gaussian_filter(values, 2))
    assert np.array_equal(grids.least_nearby(values), ndimage.minimum_filter(values, 3))
    mask = values > -0.2
    ours, (theirs, count) = grids.pieces(mask.astype(np.int32)), ndimage.label(mask)
    assert len(set(zip(ours[mask], theirs[mask], strict=True))) == len(set(ours[mask])) == count
    expected = Rotation.from_euler("zxy", [10, 20, 30], degrees=True).as_matrix()
    assert simulate.turn("zxy", [10, 20, 30]) == pytest.approx(expected)


def test_matching_finds_true_labels_and_faults_a_split_face():
    scan = simulate.scanner(0, SMALL, simulate.showcase())
    assert simulate.match(scan, scan.regions) == ({region: region for region in scan.face_of}, set())
    table, extra = np.bincount(scan.regions.ravel())[1:].argmax() + 1, scan.regions.max() + 1
    found, spurious = simulate.match(
        scan, np.where((scan.regions == table) & (scan.exact[..., 0] > 0), extra, scan.regions)
    )
    assert table not in found
    assert spurious == {table, extra}


def test_the_ideal_estimators_error_is_proportional_to_the_noise():
    world = [simulate.ball(0.2).moved([0, 0, 1])]
    errors = [simulate.scanner(5, SMALL, world, noise).ideal_radius_error(1) for noise in (1, 10)]
    assert 0 < abs(errors[0]) < 3e-5
    assert errors[1] == pytest.approx(10 * errors[0], rel=0.01)
