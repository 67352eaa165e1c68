import json
from dataclasses import replace

import pytest
import rangeseg as rs
import sample_files as write
from numpy.testing import assert_allclose
from sample_files import CAMERA, POINTS, K

D = [-0.3, 0.1, 0.001, 2e-5, 0.01]
SIZED = replace(CAMERA, size=(16, 12))
FLAT = {"fx": 20, "fy": 21, "cx": 7.5, "cy": 5.5}
NAMED = dict(zip(("k1", "k2", "p1", "p2", "k3"), D, strict=True))
REALSENSE = {"fx": 20, "fy": 21, "ppx": 7.5, "ppy": 5.5, "width": 16, "height": 12, "coeffs": D}
OPEN3D = {"width": 16, "height": 12, "intrinsic_matrix": [20, 0, 0, 0, 21, 0, 7.5, 5.5, 1]}
ROS = f"""image_width: 16
image_height: 12
camera_matrix: {{rows: 3, cols: 3, data: {K}}}
distortion_model: plumb_bob
distortion_coefficients: {{rows: 1, cols: 5, data: {D}}}
"""
OPENCV = f"""%YAML:1.0
---
cameraMatrix: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: {K}
distCoeffs: !!opencv-matrix
   data: {D}
"""
XML = "<{0}_camera_matrix type_id='opencv-matrix'><rows>3</rows><data>{1}</data></{0}_camera_matrix>"


def saved(tmp_path, content):
    (path := tmp_path / "camera").write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return path


@pytest.mark.parametrize("as_on_windows", [False, True])
@pytest.mark.parametrize(
    ("content", "camera"),
    [
        (FLAT, CAMERA),
        (OPEN3D, SIZED),
        ({"extrinsic": list(range(16)), "intrinsic": OPEN3D}, SIZED),
        ({"cam_K": K, "depth_scale": 1}, CAMERA),
        ({"K": [K[:3], K[3:6], K[6:]], "dist": [D]}, replace(CAMERA, distortion=D)),
        ({**FLAT, "k1": -0.3, "k2": 0.1, "p1": 0.001, "p2": 2e-5, "k3": 0.01}, replace(CAMERA, distortion=D)),
        ({"color": {**FLAT, "fx": 99}, "depth": FLAT}, CAMERA),
        ({**REALSENSE, "model": "distortion.brown_conrady"}, replace(SIZED, distortion=D)),
        ({**REALSENSE, "model": 2}, replace(SIZED, distortion=D, lens="inverse_brown_conrady")),
        (
            {**REALSENSE, "model": "Kannala Brandt4", "coeffs": [*D[:4], 0]},
            replace(SIZED, distortion=D[:4], lens="fisheye"),
        ),
        ({**REALSENSE, "model": "Modified Brown Conrady", "coeffs": [0] * 5}, SIZED),
        ({**REALSENSE, "model": 1}, replace(SIZED, distortion=D, lens="inverse_brown_conrady")),
        ({**REALSENSE, "model": "distortion.none"}, SIZED),
        ({"camera_matrix": K, "dist_coefs": D}, replace(CAMERA, distortion=D)),
        ({"camera_matrix": FLAT, "distortion": NAMED}, replace(CAMERA, distortion=D)),
        ({**FLAT, **NAMED, "D": D, "model": "D455", "distortion_model": "radtan"}, replace(CAMERA, distortion=D)),
        ({**FLAT, "camera_model": "ZED 2", "max_dist": 9, "undistorted": 1, "RadialDistortion": [0, 0]}, CAMERA),
        (
            {"depth_intrinsic": FLAT, "depth_distortion": NAMED, "rgb_intrinsic": FLAT, "rgb_distortion": {"k1": 9}},
            replace(CAMERA, distortion=D),
        ),
        ({"color": {**FLAT, "fx": 99, "radial": [0.1]}, "depth": FLAT}, CAMERA),
        (
            f"cam0:\n  camera_model: pinhole\n  intrinsics: [20, 21, 7.5, 5.5]\n  distortion_model: equidistant\n"
            f"  distortion_coeffs: {D[:4]}\n",
            replace(CAMERA, distortion=D[:4], lens="fisheye"),
        ),
        (
            {"Camera.type": "KannalaBrandt8", **{f"Camera1.{key}": n for key, n in (FLAT | {"k1": 0.1}).items()}},
            replace(CAMERA, distortion=[0.1, 0, 0, 0], lens="fisheye"),
        ),
        (ROS, replace(SIZED, distortion=D)),
        (
            ROS.replace("plumb_bob", "equidistant").replace(", 0.01]", "]"),
            replace(SIZED, distortion=D[:4], lens="fisheye"),
        ),
        (OPENCV, replace(CAMERA, distortion=D)),
        ("# depth\nFX: 2e1\nFY: 21\nCX: 7.5\nCY: 5.5\n", CAMERA),
        ("%YAML:1.0\nCamera.fx: 20\nCamera.fy: 21\nCamera.cx: 7.5\nCamera.cy: 5.5\n", CAMERA),
        (f"height: 12\nwidth: 16\nD: []\nK: {K}\nbinning_x: 0\nbinning_y: 0\nroi:\n  width: 0\n---\n", SIZED),
        ("<s>" + XML.format("rgb", "9 0 1 0 9 1 0 0 1") + XML.format("ir", " ".join(map(str, K))) + "</s>", CAMERA),
        ("20 0 7.5\n0 21 5.5\n0 0 1", CAMERA),
        ("Camera matrix:\n\n20;0;7,5\n0;21;5,5\n;;\n0;0;1\n", CAMERA),
        ("[[20, 0, 7.5],\n [0, 21, 5.5],\n [0, 0, 1]]", CAMERA),
        ("20 0 7.5 0\n0 21 5.5 0\n0 0 1 0\n0 0 0 1\n", CAMERA),
    ],
)
def test_each_tools_file_gives_its_camera(tmp_path, content, camera, as_on_windows):
    text = content if isinstance(content, str) else json.dumps(content, indent="\t")
    assert rs.read_camera(saved(tmp_path, "\ufeff" + text.replace("\n", "\r\n") if as_on_windows else text)) == camera


@pytest.mark.parametrize(
    ("content", "unit"),
    [
        ({**FLAT, "depth_scale": 0.001}, 1),
        ({**OPEN3D, "depth_scale": 1000}, 1),
        ({"6": {"cam_K": [9, *K[1:]], "depth_scale": 5}, "7": {"cam_K": K, "depth_scale": 0.1}}, 100),
    ],
)
def test_a_stated_scale_is_used_unless_one_is_given(tmp_path, content, unit):
    write.png(depth := tmp_path / "000007.png")
    assert_allclose(rs.read(depth, saved(tmp_path, content)).points, unit * POINTS, rtol=1e-6)
    assert_allclose(rs.read(depth, saved(tmp_path, content), 1).points, 1000 * POINTS, rtol=1e-6)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({**OPEN3D, "width": 32, "height": 24}, "16×12.*32×24"),
        ("40 0 15.5\n0 42 11.5\n0 0 1", "16×12.*32×24"),
        ({"K": [0] * 9}, "uncalibrated"),
        ("0 0 0\n0 0 0\n0 0 0", "uncalibrated"),
        ({**FLAT, "depth_scale": 1000}, "need a scale"),
        ({"fx": 20, "fy": 21, "cx": 7.5}, "no cy"),
        ({"name": "D435"}, "no intrinsics"),
        ({"left": FLAT, "right": {**FLAT, "fx": 22}}, "several cameras"),
        ({**REALSENSE, "model": "ftheta"}, "ftheta"),
        ("20 1 7.5\n0 21 5.5\n0 0 1", "skew"),
        ("20 0 7.5\n0 21 5.5\n", "3×3"),
        (json.dumps(OPEN3D)[:-9], "truncated"),
        (ROS[:-9], "truncated"),
    ],
)
def test_a_wrong_camera_file_is_refused_with_its_cause(tmp_path, content, cause):
    write.png(tmp_path / "depth.png")
    with pytest.raises(ValueError, match=cause):
        rs.read(tmp_path / "depth.png", saved(tmp_path, content))


@pytest.mark.parametrize(
    ("fields", "key"),
    [
        ({"RadialDistortion": D[:2], "TangentialDistortion": [0, 0]}, "RadialDistortion"),
        ({"kc": D}, "kc"),
        ({"cam_D": D[:4]}, "cam_D"),
        ({"Verzeichnung": [D]}, "Verzeichnung"),
        ({"depth_dist": "-0.3 0.1 0 0"}, "depth_dist"),
        ({"calibration": {"lens": {"a": -0.3}}}, "lens"),
        ({"calibration": {"K1": -0.3}}, "K1"),
        ({"distortion": {"k1": -0.3, "decentring": 0.01}}, "distortion"),
        ({"D": D, "thin_prism": [0.004, 0, 0, 0]}, "thin_prism"),
        ({"xi": 0.9}, "xi"),
        ({"distortion_model": "division"}, "distortion_model"),
        ({"camera_model": "EQUIRECTANGULAR"}, "camera_model"),
        ({"camera_model": "omni", "distortion_model": "radtan", "D": D}, "camera_model"),
        ({"model": "ftheta"}, "model"),
        ({"model": "my own", "D": D}, "model"),
        ({"is_fisheye": True, "D": D[:4]}, "is_fisheye"),
        ({"projection": "equidistant"}, "projection"),
    ],
)
@pytest.mark.parametrize("is_nested", [False, True])
def test_a_lens_that_is_not_understood_is_refused_by_its_key(tmp_path, fields, key, is_nested):
    with pytest.raises(ValueError, match=f"'{key}'"):
        rs.read_camera(saved(tmp_path, ({"intrinsics": FLAT} if is_nested else FLAT) | fields))
