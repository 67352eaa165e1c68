import os
import struct
import sys

import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
from numpy.testing import assert_allclose, assert_array_equal
from rangeseg import _core
from sample_files import FLAT, POINTS, SWEEP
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
    # It has faces, so with no grid it is a mesh unless it is given a viewpoint.
    image = rs.read(tmp_path / "a.ply", origin=None if point_count is None else (0, 0, 0))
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


@pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes")
def test_an_e57_is_read_under_a_name_that_is_no_utf8(tmp_path):
    write.e57(path := tmp_path / "a.e57")
    assert_allclose(rs.read(path.rename(tmp_path / os.fsdecode(b"\xf1\xea.e57"))).points, POINTS)


@pytest.mark.parametrize("version", ["1.2", "1.4"])
@pytest.mark.parametrize("name", ["a.las", "a.LAZ"])
def test_las_keeps_site_coordinates_and_leaves_out_withheld_points(tmp_path, name, version):
    xyz = (SWEEP + SITE).round(3)
    write.las(path := tmp_path / name, xyz, version, withheld=2)
    assert_allclose(rs.read_points(path), xyz[2:], rtol=0, atol=1e-8)
    image = rs.read(path, origin=SITE)
    assert_allclose(image.per_point(image.points)[2:], xyz[2:], rtol=0, atol=1e-8)


def geo_keys(*pairs):
    return 34735, np.array([(1, 1, 0, len(pairs)), *((key, 0, 1, value) for key, value in pairs)], "<u2").tobytes()


def test_las_heights_come_in_the_unit_of_x_and_y(tmp_path):
    pyproj = pytest.importorskip("pyproj")
    # UTM in metres, and NAVD88 in US survey feet.
    texts = [pyproj.CRS("EPSG:26910+6360").to_wkt(kind).encode() + b"\0" for kind in ("WKT1_GDAL", "WKT2_2019")]
    for record in [geo_keys((3072, 26910), (4096, 6360)), *((2112, text) for text in texts)]:
        write.las(path := tmp_path / "a.las", records=[record])
        assert_allclose(rs.read_points(path), SWEEP * [1, 1, 1200 / 3937], atol=1e-3)


@pytest.mark.parametrize("record", [geo_keys((1024, 2), (2048, 4326)), (2112, b'GEOGCS["WGS 84"]\0')])
def test_las_in_degrees_is_refused(tmp_path, record):
    write.las(tmp_path / "a.las", records=[record])
    with pytest.raises(ValueError, match="degrees"):
        rs.read_points(tmp_path / "a.las")


@pytest.mark.parametrize("name", ["a.las", "a.laz"])
@pytest.mark.parametrize("place", [100, 243, 247], ids=["records", "extended records", "points"])
def test_a_las_header_that_claims_too_much_is_refused(tmp_path, name, place):
    write.las(path := tmp_path / name)
    data = bytearray(path.read_bytes())
    struct.pack_into("<I", data, place, 900_000_000)
    path.write_bytes(data)
    with pytest.raises(ValueError, match="truncated"):
        rs.read_points(path)


def test_a_laz_that_claims_too_many_chunks_is_refused(tmp_path):
    write.las(path := tmp_path / "a.laz")
    data = bytearray(path.read_bytes())
    (table,) = struct.unpack_from("<q", data, struct.unpack_from("<I", data, 96)[0])
    struct.pack_into("<I", data, table + 4, 4_000_000_000)
    path.write_bytes(data)
    with pytest.raises(ValueError, match="chunks"):
        rs.read_points(path)


@pytest.mark.parametrize("brightest", [1, 255])
def test_a_kitti_sweep_gives_its_points(tmp_path, brightest):
    np.c_[FLAT, np.linspace(0, brightest, len(FLAT))].astype("<f4").tofile(path := tmp_path / "a.bin")
    assert_array_equal(rs.read_points(path), SWEEP)
    image = rs.read(path)
    assert_array_equal(image.per_point(image.points), FLAT)


LIT = np.insert(SWEEP[:180], 3, 0.5, axis=1)
NO_SWEEPS = {
    "cut": LIT.tobytes()[:-4],
    "three floats": LIT[:, :3].tobytes(),
    "five floats": np.insert(LIT, 4, 7, axis=1).tobytes(),
    "doubles": LIT.astype("<f8").tobytes(),
    "big-endian": LIT.astype(">f4").tobytes(),
    "depth in floats": write.METRES.tobytes(),
    "depth in counts": write.MILLIMETRES.tobytes(),
    "noise": np.random.default_rng(0).bytes(1600),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", NO_SWEEPS)
def test_a_bin_of_another_layout_is_refused(tmp_path, kind):
    (tmp_path / "a.bin").write_bytes(NO_SWEEPS[kind])
    with pytest.raises(ValueError, match="four float32"):
        rs.read_points(tmp_path / "a.bin")


def test_from_points_ignores_an_intensity():
    image = rs.from_points(np.insert(FLAT, 3, np.nan, axis=1))
    assert_array_equal(image.per_point(image.points), FLAT)
    assert_array_equal(rs.from_points(np.dstack([POINTS, write.METRES])).points, POINTS)
