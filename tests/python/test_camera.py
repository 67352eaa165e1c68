import pickle

import numpy as np
import pytest
import rangeseg as rs
from scipy.spatial.transform import Rotation

PINHOLE = (525.0, 520.0, 319.5, 239.5)
FULL = (-0.3, 0.1, 1e-3, -2e-3, 0.02, 0.05, -0.01, 0.003, 1e-3, -5e-4, 2e-3, 4e-4, 0.02, -0.03)


def rays(camera, step=16):
    return rs.from_depth(np.ones((480, 640)), camera)[::step, ::step].points[..., :2]


def pinhole_coordinates(step=16):
    v, u = np.mgrid[:480:step, :640:step]
    return np.dstack([(u - PINHOLE[2]) / PINHOLE[0], (v - PINHOLE[3]) / PINHOLE[1]])


def distort(xy, coefficients):
    """The equations of OpenCV's calib3d manual."""
    k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4, tau_x, tau_y = (*coefficients, *[0] * 14)[:14]
    x, y = np.moveaxis(xy, -1, 0)
    r2 = x * x + y * y
    gain = np.polyval([k3, k2, k1, 1], r2) / np.polyval([k6, k5, k4, 1], r2)
    u = x * gain + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + s1 * r2 + s2 * r2**2
    v = y * gain + p1 * (r2 + 2 * y * y) + 2 * p2 * x * y + s3 * r2 + s4 * r2**2
    r = Rotation.from_euler("xy", [-tau_x, -tau_y]).as_matrix()
    tilt = np.array([[r[2, 2], 0, -r[0, 2]], [0, r[2, 2], -r[1, 2]], [0, 0, 1]]) @ r
    tilted = np.dstack([u, v, np.ones_like(u)]) @ tilt.T
    return tilted[..., :2] / tilted[..., 2:]


@pytest.mark.parametrize("count", [4, 5, 8, 12, 14])
def test_each_ray_projects_back_onto_its_pixel(count):
    seen = distort(rays(rs.Camera(*PINHOLE, FULL[:count])), FULL[:count])
    np.testing.assert_allclose(seen, pinhole_coordinates(), atol=1e-10)


def test_rays_agree_with_opencv():
    cv2 = pytest.importorskip("cv2")
    xyz = np.insert(rays(rs.Camera(*PINHOLE, FULL)).reshape(-1, 2), 2, 1, axis=1)
    seen = cv2.projectPoints(xyz, np.zeros(3), np.zeros(3), np.eye(3), np.array(FULL))[0]
    np.testing.assert_allclose(seen.reshape(-1, 2), pinhole_coordinates().reshape(-1, 2), atol=1e-10)


def test_the_inverse_model_gives_the_rays_of_librealsense():
    """The truth is from rs2_deproject_pixel_to_point in librealsense 2.59, which works in single precision."""
    xy = rays(rs.Camera(*PINHOLE, (-0.1, 0.07, 0.004, -0.006, -0.02), lens="inverse_brown_conrady"), step=1)
    truth = [[-0.6278291, -0.4806947], [0.6459973, -0.4885273], [0.6406795, 0.4791578], [-0.4215496, 0.1168566]]
    np.testing.assert_allclose(xy[[0, 0, 479, 300], [0, 639, 639, 100]], truth, atol=1e-6)


@pytest.mark.parametrize("k", [(0, 0, 0, 0), (-0.02, 0.04, -0.03, 0.006)])
def test_a_fisheye_maps_angle_to_radius(k):
    xy = rays(rs.Camera(*PINHOLE, k, lens="fisheye"))
    radius = np.linalg.norm(xy, axis=2, keepdims=True)
    angle = np.arctan(radius)
    seen = xy / radius * angle * np.polyval([*k[::-1], 1], angle**2)
    np.testing.assert_allclose(seen, pinhole_coordinates(), atol=1e-10)


def test_pixels_beyond_a_fold_of_the_model_have_no_ray():
    # r (1 - 0.5 r² + 0.1 r⁴) peaks at 0.6 and later rises again, where a false ray waits.
    xy = rays(rs.Camera(*PINHOLE, (-0.5, 0.1, 0, 0)), step=4)
    radius = np.linalg.norm(pinhole_coordinates(4), axis=2)
    assert np.isnan(xy[radius > 0.6]).all()
    assert np.isfinite(xy[radius < 0.599]).all()


def test_cameras_are_values():
    camera = rs.Camera(*PINHOLE, np.array([FULL[:5]]), size=[640, 480])
    assert {camera} == {pickle.loads(pickle.dumps(camera)), rs.Camera(*PINHOLE, FULL[:5], size=(640, 480))}


@pytest.mark.parametrize(
    ("arguments", "keywords", "cause"),
    [
        ((0, 0, 0, 0), {}, "uncalibrated"),
        ((525, 525, np.nan, 1), {}, "finite"),
        (("525", 525, 1, 1), {}, "number"),
        ((*PINHOLE, [0.1, 0.2, 0.3]), {}, "4, 5, 8, 12 or 14"),
        ((*PINHOLE, [np.inf, 0, 0, 0]), {}, "finite"),
        ((*PINHOLE, FULL[:5]), {"lens": "fisheye"}, "4 numbers"),
        (PINHOLE, {"lens": "omni"}, "lens must be"),
        (PINHOLE, {"size": 640}, "size .width, height. needs"),
        (PINHOLE, {"size": (480, 640, 3)}, "size .width, height. needs"),
    ],
)
def test_a_bad_camera_is_refused_with_its_cause(arguments, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        rs.Camera(*arguments, **keywords)
