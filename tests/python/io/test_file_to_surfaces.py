"""Inputs that break other tools, from the file or array to the segmented scene."""

import json

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_allclose

PINHOLE = (525, 525, 319.5, 239.5)
NORMAL = np.array([0.3, 0, -1]) / np.hypot(0.3, 1)


def noise(shape, deviation=0.002):
    return np.random.default_rng(0).normal(0, deviation, shape)


def wall_depth(x):
    """Of the plane z = 2 + 0.3 x, for rays (x, y, 1)."""
    return 2 / (1 - 0.3 * x) + noise(x.shape)


def pinhole_rays():
    v, u = np.mgrid[:480, :640]
    return np.dstack([(u - 319.5) / 525, (v - 239.5) / 525, np.ones(u.shape)])


def wall_points():
    return pinhole_rays() * wall_depth(pinhole_rays()[..., 0])[..., None]


def assert_is_the_wall(scene):
    (plane,) = scene.surfaces
    assert plane.kind == "plane"
    assert np.degrees(np.linalg.norm(plane.normal - NORMAL)) < 0.05


def test_a_wall_through_a_distorted_lens_is_one_plane_to_its_corners(tmp_path):
    ideal = np.linspace(0, 2, 100_000)
    seen = np.linalg.norm(pinhole_rays()[..., :2], axis=2)
    x = pinhole_rays()[..., 0] / seen * np.interp(seen, ideal * (1 - 0.3 * ideal**2 + 0.1 * ideal**4), ideal)
    np.save(tmp_path / "depth.npy", wall_depth(x))
    camera = dict(zip(("fx", "fy", "cx", "cy"), PINHOLE, strict=True), distortion=[-0.3, 0.1, 0, 0, 0])
    (tmp_path / "camera.json").write_text(json.dumps(camera))
    scene = rs.segment(rs.read(tmp_path / "depth.npy", tmp_path / "camera.json"))
    assert_is_the_wall(scene)
    assert scene.labels[::479, ::639].all()


def test_ray_lengths_are_a_plane_only_when_passed_as_points():
    length = 2 * np.linalg.norm(pinhole_rays(), axis=2)
    measured = length + noise(length.shape)
    as_depth = rs.segment(rs.from_depth(measured, rs.Camera(*PINHOLE)))
    assert [surface.kind for surface in as_depth.surfaces] != ["plane"]
    (plane,) = rs.segment(rs.from_points(2 * pinhole_rays() * (measured / length)[..., None])).surfaces
    assert plane.offset == pytest.approx(2, abs=1e-4)


def test_a_shuffled_wall_is_one_plane_with_a_label_for_each_point():
    points = np.random.default_rng(1).permutation(wall_points().reshape(-1, 3))
    image = rs.from_points(points)
    scene = rs.segment(image)
    assert_is_the_wall(scene)
    labels = image.per_point(scene.labels)
    assert labels.shape == (len(points),)
    assert np.mean(labels == 1) > 0.999


def test_a_staggered_sweep_from_a_file_gives_the_six_faces_of_a_room(tmp_path):
    up, around = np.meshgrid(np.radians(np.linspace(22.5, -22.5, 64)), np.arange(1024) * np.pi / 512, indexing="ij")
    rays = np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)])
    sweep = rays * ((np.array([5, 4, 1.5]) / (abs(rays) + 1e-12)).min(2) + noise(up.shape, 0.01))[..., None]
    np.save(tmp_path / "sweep.npy", [np.roll(row, 6 * (k % 4), axis=0) for k, row in enumerate(sweep)])
    expected, found = rs.segment(rs.from_points(sweep)), rs.segment(rs.read(tmp_path / "sweep.npy"))
    assert {round(plane.offset, 1) for plane in found.surfaces} == {1.5, 4, 5}
    assert_allclose(*(sorted(plane.offset for plane in scene.surfaces) for scene in (found, expected)), atol=0.01)


@pytest.mark.parametrize(
    ("name", "options", "shape", "returns"),
    [
        ("osd/learn33.pcd", {}, (480, 640), 179_131),
        ("tls_andreashaus/scan000.pcd", {}, (633, 513), 310_733),
        ("stanford_bunny/bun000.ply", {}, (400, 512), 40_256),
        ("e57_pump/pumpAVisualReferenceImage.e57", {}, (1074, 345), 155_201),
        ("formats/ptx/cottage_01_head.ptx", {}, (868, 5), 4340),
        ("heightmaps/gocator_replay.csv", {}, (428, 452), 55_246),
        ("heightmaps/sample-land.x3p", {}, (256, 918), 209_716),
        ("heightmaps/matrix-3.txt", {}, (256, 256), 65_536),
        ("formats/bop_lmo/depth.png", {"camera": "formats/bop_lmo/camera.json"}, (480, 640), 291_323),
        ("phoxi_bin/depth_0.npy", {"camera": "phoxi_bin/phoxi.intr"}, (386, 516), 135_649),
        (
            "cleargrasp_d435/000000080-opaque-depth-img.exr",
            {"camera": "cleargrasp_d435/camera_intrinsics.yaml"},
            (720, 1280),
            840_522,
        ),
    ],
)
def test_files_from_other_software_keep_their_grid_and_returns(data, name, options, shape, returns):
    image = rs.read(data / name, **{key: data / path for key, path in options.items()})
    assert (image.shape, np.isfinite(image.points[..., 0]).sum()) == (shape, returns)


def test_a_depth_image_and_the_cloud_made_from_it_agree(data):
    depth = rs.read(data / "osd/derived/learn33_depth.png", data / "formats/open3d/camera_primesense.json", 0.001)
    assert_allclose(depth.points, rs.read(data / "osd/learn33.pcd").points, atol=1e-6)
