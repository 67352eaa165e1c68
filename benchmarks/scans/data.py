"""Reads the real scans. Each function takes the folder that --data names."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import rangeseg as rs
from numpy.typing import NDArray
from rangeseg.surfaces import Floats
from scipy.spatial.transform import Rotation

from ..pose_trials import carried, kitchen, rigid

KINECT = rs.Camera(525, 525, 319.5, 239.5)
SWEEPS = ("hdl32_source.ply", "livox.pcd", "room_scan2.pcd", "vls128.pcd", "xt16.pcd", "vlp16.pcd", "kitti.bin")
# From the second station in the room to the first, by ICP.
ROOM_POSE = rigid(Rotation.from_rotvec([-0.32, 1.54, 40.76], degrees=True).as_matrix(), [1.968, 0.056, 0.026])


def png(path: Path) -> NDArray[Any]:
    return cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED)


def osd(folder: Path, stem: str) -> tuple[rs.RangeImage, NDArray[Any]]:
    """A frame of the Object Segmentation Database, and each pixel's object: 0 for none, 1 for the table."""
    labels = png(folder / f"osd/{stem}_label.png")
    owners = np.where(labels >= 10, labels // 10, np.minimum(labels, 1))
    return rs.read(folder / f"osd/{stem}_depth.png", KINECT, scale=1e-3), owners


def assorted(folder: Path) -> Iterator[rs.RangeImage]:
    """Six scans from consumer cameras, six from industrial scanners and four from survey scanners and lidars."""
    yield rs.read(folder / "formats/open3d/TUM_depth.png", KINECT, scale=2e-4)
    yield rs.read(folder / "formats/bop_lmo/depth.png", KINECT, scale=1e-3)
    yield osd(folder, "derived/learn33")[0]
    yield rs.read(folder / "ycb_video/000001-depth.png", rs.Camera(1066.8, 1067.5, 313.0, 241.3), scale=1e-4)
    realsense = folder / "cleargrasp_d435"
    yield rs.read(realsense / "000000080-opaque-depth-img.exr", realsense / "camera_intrinsics.yaml")
    yield rs.read(folder / "pcl_organized/table_scene_mug_stereo_textured.pcd")

    lens = json.loads((folder / "phoxi_bin/phoxi.intr").read_text())
    yield rs.read(folder / "phoxi_bin/depth_0.npy", rs.Camera(*(lens[key] for key in ("_fx", "_fy", "_cx", "_cy"))))
    yield rs.read(folder / "heightmaps/gocator_replay.csv")
    yield rs.read(folder / "heightmaps/sample-land.x3p")
    for name in ("pads", "tube", "cover_a"):
        file = np.load(folder / f"sick/{name}.npz")
        heights = np.where(file["counts"] > 0, file["counts"] * file["unit"], np.nan)
        yield rs.from_height_map(heights, tuple(file["pitch"]))

    yield rs.read(folder / "e57_pump/pumpAVisualReferenceImage.e57")
    yield rs.read(folder / "tls_andreashaus/scan000.pcd")
    yield rs.read(folder / "lidars/hdl32_source.ply")
    file = np.load(folder / "ouster/derived/OS-0-128-U1_v2.3.0_1024x10.npz")
    yield rs.from_points(np.where(file["range_mm"][..., None] > 0, file["xyz"], np.nan))


def sweeps(folder: Path) -> Iterator[Floats]:
    """Lidar scans as loose points, with the sensor at the origin."""
    for name in SWEEPS:
        points = rs.read_points(folder / "lidars" / name)
        yield points[np.isfinite(points).all(1) & points.any(1)]


def merged(folder: Path) -> Iterator[Floats]:
    """Shuffled clouds from several viewpoints: two lidar sweeps, two stations in a room, and eight Kinect frames."""
    lidars, frames = folder / "lidars", kitchen(folder / "kitchen")[::8]
    groups = [
        [(rs.read(lidars / source), pose), (rs.read(lidars / target), np.eye(4))]
        for source, target, pose in (
            ("hdl32_source.ply", "hdl32_target.ply", np.loadtxt(lidars / "hdl32_pose.txt")),
            ("room_scan2.pcd", "room_scan1.pcd", ROOM_POSE),
        )
    ]
    groups.append([(image[::2, ::2], np.linalg.inv(frames[0][1]) @ pose) for image, pose in frames])
    for views in groups:
        points = np.concatenate([carried(pose, image.points.reshape(-1, 3)) for image, pose in views])
        yield np.random.default_rng(0).permutation(points[np.isfinite(points).all(1)])
