import struct

import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
from numpy.testing import assert_allclose, assert_array_equal

ENCODINGS = ["ascii", "binary_little_endian", "binary_big_endian"]
CORNERS = write.MESH_VERTICES[write.MESH_TRIANGLES]
# An L that starts at a corner from which a fan would leave it.
ELL = np.array([[2, 1, 0], [1, 1, 0], [1, 2, 0], [0, 2, 0], [0, 0, 0], [2, 0, 0]], float)


def corners_of(path):
    mesh = rs.read(path)
    return mesh.vertices[mesh.triangles]


def crosses(corners):
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.stl", write.stl),
        ("a.STL", lambda path: write.stl(path, title=b"solid of a binary file")),
        ("a.stl", write.text_stl),
        ("a.obj", write.obj),
        *(("a.ply", lambda path, encoding=encoding: write.mesh_ply(path, encoding)) for encoding in ENCODINGS),
    ],
)
def test_each_format_gives_the_triangles_that_were_written(tmp_path, name, make):
    make(path := tmp_path / name)
    assert_array_equal(corners_of(path), CORNERS)
    assert sorted(rs.read_points(path).tolist()) == sorted(write.MESH_VERTICES.tolist())
    assert_array_equal(rs.read(path, scale=4).vertices, 4 * rs.read(path).vertices)


@pytest.mark.parametrize("make", [write.text_stl, write.obj])
@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "\n\n  ").replace(" ", " \t"),
        lambda text: text.replace(".", ","),
        lambda text: "\ufeff" + text.upper().rstrip(),
    ],
)
def test_a_text_reads_the_same_however_it_was_saved(tmp_path, make, change):
    make(path := tmp_path / ("a.obj" if make is write.obj else "a.stl"))
    path.write_bytes(change(path.read_text()).encode())
    assert_array_equal(corners_of(path), CORNERS)


def test_a_text_ply_may_end_its_lines_with_carriage_returns(tmp_path):
    write.mesh_ply(path := tmp_path / "a.ply", "ascii")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r"))
    assert_array_equal(corners_of(path), CORNERS)


def test_an_stl_may_hold_several_solids_with_any_names(tmp_path):
    write.text_stl(path := tmp_path / "a.stl")
    path.write_text(2 * path.read_text().replace("part", "vertex endloop"))
    assert_array_equal(corners_of(path), np.r_[CORNERS, CORNERS])


def test_an_obj_counts_from_one_or_backward_and_passes_over_what_is_no_geometry(tmp_path):
    (path := tmp_path / "a.obj").write_text(
        "# a part\nmtllib a.mtl\no lid\nv 0 0 0 1 0 0\nv 1 0 0 # red\nvt 0 0\nvn 0 0 1\nv 0 1 0\nusemtl steel\ns off\n"
        "f 1/1/1 2//1 \\\n 3/1\nl 1 2\nv 0 0 1\nf -1 -2 -3\n"
    )
    assert rs.read(path).triangles.tolist() == [[0, 1, 2], [3, 2, 1]]


@pytest.mark.parametrize("start", range(6))
@pytest.mark.parametrize("sense", [1, -1])
def test_a_concave_polygon_is_covered_once_and_keeps_its_side(tmp_path, start, sense):
    turn = np.linalg.qr(np.random.default_rng(start).normal(size=(3, 3)))[0]
    turn *= np.linalg.det(turn)
    write.obj(path := tmp_path / "a.obj", np.roll(ELL, start, axis=0)[::sense] @ turn.T, [range(6)])
    areas = sense * crosses(corners_of(path)) @ turn[:, 2] / 2
    assert areas.min() > -1e-12 and areas.sum() == pytest.approx(3)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_ply_may_have_polygons_or_strips(tmp_path, encoding):
    write.mesh_ply(path := tmp_path / "a.ply", encoding, ELL, [range(6), [0, 1]])
    assert abs(crosses(corners_of(path))).sum() / 2 == 3
    ladder = np.array([[k // 2, 1 - k % 2, 0] for k in range(8)], float)
    write.mesh_ply(path, encoding, ladder, [[0, 1, 2, 3, 4, -1, 3, 5, 4], [4, 5, 6, 7]], "tristrips")
    assert crosses(corners_of(path)).tolist() == [[0, 0, 1]] * 6


def test_a_file_with_no_faces_is_a_cloud_and_keeps_its_normals(tmp_path):
    points, normals = np.random.default_rng(0).normal(size=(2, 3000, 3)).astype("f4")
    write.obj(tmp_path / "a.obj", points, [])
    assert_array_equal(rs.read(tmp_path / "a.obj").points, points)
    names = "".join(f"property float {name}\n" for name in ("nx", "ny", "nz", "x", "y", "z"))
    header = f"ply\nformat binary_little_endian 1.0\nelement vertex 3000\n{names}"
    header += "element face 0\nproperty list uchar int vertex_indices\nend_header\n"
    (tmp_path / "a.ply").write_bytes(header.encode() + np.c_[normals, points].tobytes())
    header = "FIELDS x y z normal_x normal_y normal_z\nSIZE 4 4 4 4 4 4\nTYPE F F F F F F\nPOINTS 3000\nDATA binary\n"
    (tmp_path / "a.pcd").write_bytes(header.encode() + np.c_[points, normals].tobytes())
    for cloud in (rs.read(tmp_path / "a.ply"), rs.read(tmp_path / "a.pcd")):
        assert_array_equal(np.c_[cloud.points, cloud.normals], np.c_[points, normals])
        assert cloud.origin is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n", "vertex 4, which is out of range"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 0 1 2\n", "Line 4 names vertex 0.*from 1"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf -4 1 2\n", "Line 4 names vertex -4"),
        ("a.obj", b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2", "Line 4 has a face of fewer than three"),
        ("a.obj", b"v 0 0 0\nv 1 0", "Line 2 lacks some of x, y and z"),
        ("a.obj", b"v 0 0 0mm\n", "Line 1 holds '0mm', which is no number"),
        ("a.obj", b"v 0 0 0\nv 1 0 nan\nv 0 1 0\nf 1 2 3\n", "not finite"),
        ("a.obj", b"v 0 0 0\ncstype bspline\nsurf 0 1 0 1 1\n", "spline"),
        ("a.obj", b"\x64\x86\x03\x00.text", "no Wavefront OBJ"),
        ("a.obj", "v 0 0 0\n".encode("utf-16"), "UTF-16"),
        ("a.stl", b"<html>Not found</html>", "neither a binary STL nor"),
        ("a.stl", bytes(80) + struct.pack("<I", 4_000_000_000) + bytes(50), "truncated"),
        ("a.stl", bytes(84) + b"\x01" * 50, "more data than its header declares"),
        ("a.stl", b"solid\nfacet\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nendloop\n", "Line 6 ends a facet of fewer"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        rs.read(tmp_path / name)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("index", [-1, 6])
def test_a_ply_face_that_names_no_vertex_is_refused(tmp_path, encoding, index):
    write.mesh_ply(tmp_path / "a.ply", encoding, ELL, [[0, 1, 2], [0, 1, index]])
    with pytest.raises(ValueError, match=f"Face 1 names vertex {index}, which is out of range"):
        rs.read(tmp_path / "a.ply")


@pytest.mark.parametrize("name", ["a.xyz", "a.npy", "a.las", "a.laz"])
def test_merged_points_need_no_option_and_keep_their_order(tmp_path, name):
    points = np.random.default_rng(0).uniform(-1, 1, (5000, 3)).round(3) + np.array([5e5, 54e5, 300])
    {"a.xyz": np.savetxt, "a.npy": np.save}.get(name, write.las)(tmp_path / name, points)
    cloud = rs.read(tmp_path / name)
    assert isinstance(cloud, rs.PointCloud) and cloud.origin is None
    assert_allclose(cloud.points, points, rtol=0, atol=1e-8)


def test_a_part_round_the_origin_is_not_taken_as_seen_from_within(tmp_path):
    rng = np.random.default_rng(0)
    ball = rng.normal(size=(5000, 3))
    np.save(path := tmp_path / "a.npy", ball * rng.normal(25, 0.02, (5000, 1)) / np.linalg.norm(ball, axis=1)[:, None])
    assert [face.convex for face in rs.segment(rs.read(path)).surfaces] == [True]
    assert [face.convex for face in rs.segment(rs.read(path, origin=(0, 0, 0))).surfaces] == [False]


@pytest.mark.parametrize("name", ["a.ptx", "a.e57"])
def test_all_stations_make_one_cloud_in_which_each_point_knows_its_own(tmp_path, name):
    moved = np.array([[0, -1, 0, 5], [1, 0, 0, 6], [0, 0, 1, 7], [0, 0, 0, 1.0]])
    if name == "a.ptx":
        write.ptx(path := tmp_path / name, (np.eye(4), moved))
    else:
        write.e57(path := tmp_path / name, ((1, 0, 0, 0, 0, 0, 0), (0.5**0.5, 0, 0, 0.5**0.5, 5, 6, 7)))
    seen = write.FLAT[np.isfinite(write.FLAT[:, 0])]
    cloud = rs.read(path, scan="all")
    assert_allclose(cloud.points, np.r_[seen, seen @ moved[:3, :3].T + (5, 6, 7)], atol=1e-5)
    assert_array_equal(cloud.origins, np.repeat([[0, 0, 0], [5, 6, 7]], len(seen), axis=0))
    assert_array_equal(rs.read_points(path, scan="all"), cloud.points)
    with pytest.raises(ValueError, match='give scan "all" for one cloud'):
        rs.read(path)


def test_frames_with_no_poses_are_not_merged(tmp_path):
    for _ in range(2):
        write.tiff(tmp_path / "a.tif", append=True)
    with pytest.raises(ValueError, match="no poses"):
        rs.read(tmp_path / "a.tif", write.CAMERA, scan="all")
