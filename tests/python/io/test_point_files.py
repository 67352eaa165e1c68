import struct

import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
from numpy.testing import assert_allclose, assert_array_equal
from rangeseg import _core
from sample_files import FLAT, POINTS
from scipy.spatial.transform import Rotation

TURN = Rotation.from_rotvec([0.3, -0.5, 1.1])
SITE = np.array([500_000.0, 5_400_000, 300])
POSE = np.block([[TURN.as_matrix(), SITE[:, None]], [np.eye(4)[3]]])
E57_POSE = (*np.roll(TURN.as_quat(), 1), *SITE)
AT_SITE = POINTS @ TURN.as_matrix().T + SITE


def edit(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


@pytest.mark.parametrize("encoding", ["ascii", "binary", "binary_compressed"])
@pytest.mark.parametrize(
    "layout",
    [
        ("x y z", "4 4 4", "F F F", "1 1 1"),
        ("x y z _ ring _", "4 4 4 1 2 1", "F F F U U U", "1 1 1 4 1 14"),
        ("x y z _ ring _", "4 4 4 1 2 1", "F F F U U U", "1 1 1 4 1 0"),
        ("normal z label x y", "4 8 2 8 4", "F F I F F", "3 1 1 1 1"),
    ],
)
def test_pcd_points_are_exact_whatever_else_a_record_holds(tmp_path, encoding, layout):
    write.pcd(tmp_path / "a.pcd", encoding, *layout)
    assert_array_equal(rs.read(tmp_path / "a.pcd").points, POINTS)


def test_a_pcd_viewpoint_moves_the_sensor_and_not_the_points(tmp_path):
    write.pcd(path := tmp_path / "a.pcd")
    edit(path, b"VIEWPOINT 0 0 0 1 0 0 0", b"VIEWPOINT 1 2 3 0 1 0 0")
    assert rs.read(path).origin == (1, 2, 3)
    assert_array_equal(rs.read(path).points, POINTS)
    assert rs.read(path, origin=(4, 5, 6)).origin == (4, 5, 6)
    assert rs.read(path, direction=(0, 0, 2)).direction == (0, 0, 1)


@pytest.mark.parametrize("shape", [(1, len(FLAT)), (len(FLAT), 1)])
def test_a_pcd_without_a_grid_gets_it_back(tmp_path, shape):
    write.pcd(tmp_path / "a.pcd", shape=shape)
    image = rs.read(tmp_path / "a.pcd")
    assert_array_equal(image.points, POINTS)
    assert_array_equal(image.per_point(image.points), FLAT)


def test_lzf_copies_literals_and_overlapping_references():
    packed = bytes([2, 1, 2, 3, 0b010_00000, 1, 0b111_00000, 3, 6])
    expected = [1, 2, 3, 2, 3, 2, 3, 1, 2, 3, 2, 3, 2, 3, 1, 2, 3, 2, 3]
    assert _core.decompress_lzf(np.frombuffer(packed, np.uint8), len(expected)).tolist() == expected


@pytest.mark.parametrize(("packed", "size"), [([0, 1, 32, 1], 4), ([5, 1], 6), ([0, 1, 224], 12), ([0, 1], 2**40)])
def test_lzf_never_reads_or_writes_out_of_bounds(packed, size):
    with pytest.raises(ValueError, match="damaged"):
        _core.decompress_lzf(np.array(packed, np.uint8), size)


@pytest.mark.parametrize("encoding", ["ascii", "binary_little_endian", "binary_big_endian"])
def test_a_stanford_range_grid_is_seen_from_above(tmp_path, encoding):
    write.ply(tmp_path / "a.ply", encoding, range_grid=True)
    image = rs.read(tmp_path / "a.ply")
    assert_array_equal(image.points, POINTS)
    assert image.direction == (0, 0, -1)


@pytest.mark.parametrize("encoding", ["ascii", "binary_little_endian", "binary_big_endian"])
@pytest.mark.parametrize(
    ("comments", "point_count"),
    [
        ("comment width 16\ncomment height 12\n", None),
        ("obj_info Photoneo PLY PointCloud ( Width = 16; Height = 12)\n", None),
        ("comment made by hand\n", len(FLAT)),
    ],
)
def test_ply_vertices_take_their_grid_from_comments_or_from_their_rays(tmp_path, encoding, comments, point_count):
    write.ply(tmp_path / "a.ply", encoding, comments=comments)
    image = rs.read(tmp_path / "a.ply")
    assert_array_equal(image.points, POINTS)
    assert (image.origin, image.point_count) == ((0, 0, 0), point_count)


def test_a_ply_from_pcl_has_its_grid_and_viewpoint_in_a_camera_element(tmp_path):
    floats = "".join(f"property float {name}\n" for name in ("view_px", "view_py", "view_pz"))
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {len(FLAT)}\nproperty float x\nproperty float y\n"
        f"property float z\nelement face 0\nelement camera 1\n{floats}property int viewportx\nproperty int viewporty\n"
        "end_header\n"
    )
    (tmp_path / "a.ply").write_bytes(header.encode() + FLAT.tobytes() + struct.pack("<fffii", 1, 2, 3, 16, 12))
    image = rs.read(tmp_path / "a.ply")
    assert_array_equal(image.points, POINTS)
    assert image.origin == (1, 2, 3)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.ptx", lambda path: write.ptx(path, [np.eye(4), POSE])),
        ("a.e57", lambda path: write.e57(path, [(1, 0, 0, 0, 0, 0, 0), E57_POSE], first_index=70_000)),
        ("a.e57", lambda path: write.e57(path, [(1, 0, 0, 0, 0, 0, 0), E57_POSE], spherical=True)),
    ],
)
def test_each_scan_moves_with_its_pose_and_keeps_its_precision(tmp_path, name, make):
    make(path := tmp_path / name)
    local, posed = rs.read_all(path)
    assert_allclose(local.points, POINTS, rtol=0, atol=1e-12)
    assert_allclose(posed.points, AT_SITE, rtol=0, atol=1e-8)
    assert posed.origin == tuple(SITE)
    assert rs.io.count_scans(path) == 2
    assert [image.origin for image in rs.read_all(path, start=1)] == [rs.read(path, scan=1).origin] == [posed.origin]
    assert [image.origin for image in rs.read_all(path, stop=1)] == [(0, 0, 0)]
    with pytest.raises(ValueError, match=r"2 scans.*scan"):
        rs.read(path)
    with pytest.raises(ValueError, match="from 0 to 1"):
        rs.read(path, scan=2)


def test_an_e57_scan_without_indices_is_regridded_at_its_site(tmp_path):
    write.e57(tmp_path / "a.e57", [E57_POSE], first_index=None)
    image = rs.read(tmp_path / "a.e57")
    assert sorted(image.shape) == [12, 16]
    assert_allclose(image.per_point(image.points), AT_SITE.reshape(-1, 3), rtol=0, atol=1e-8)


def test_a_scale_given_alone_converts_points_and_their_origin(tmp_path):
    write.ptx(path := tmp_path / "a.ptx", [POSE])
    assert_allclose(rs.read(path, scale=1000).points, 1000 * AT_SITE)
    assert rs.read(path, scale=1000).origin == tuple(1000 * SITE)
    assert_allclose(rs.read(path, write.CAMERA, scale=1000).points, AT_SITE)


def test_loose_points_need_be_no_single_view(tmp_path):
    cube = np.random.default_rng(0).random((1000, 3))
    np.save(tmp_path / "cube.npy", np.insert(cube, 3, 0.5, axis=1))
    write.pcd(tmp_path / "a.pcd")
    assert_array_equal(rs.read_points(tmp_path / "cube.npy"), cube)
    assert_array_equal(rs.read_points(tmp_path / "a.pcd"), FLAT[np.isfinite(FLAT[:, 0])])


@pytest.mark.parametrize(
    ("name", "make", "old", "new"),
    [
        ("a.pcd", write.pcd, b"POINTS 192", b"POINTS 191"),
        ("a.pcd", write.pcd, b"SIZE 4 4 4", b"SIZE 4 4"),
        ("a.pcd", write.pcd, b"HEIGHT 12\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS 192", b"HEIGHT 11"),
        ("a.pcd", lambda path: write.pcd(path, "ascii"), b"nan nan nan", b"nan nan"),
        ("a.ply", write.ply, b"num_rows 12", b"num_rows 11"),
        ("a.ply", lambda path: write.ply(path, "ascii", range_grid=True), b"\n1 190\n", b"\n1 191\n"),
        ("a.ply", lambda path: write.ply(path, "ascii", range_grid=True), b"\n1 190\n", b"\n1\n"),
        ("a.ptx", write.ptx, b"16\n12\n", b"15\n12\n"),
    ],
)
def test_a_header_that_disagrees_with_its_data_is_refused(tmp_path, name, make, old, new):
    make(tmp_path / name)
    edit(tmp_path / name, old, new)
    with pytest.raises(ValueError, match="inconsistent"):
        rs.read(tmp_path / name)
