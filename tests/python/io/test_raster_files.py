import sys

import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from sample_files import CAMERA, HEIGHTS, METRES, MILLIMETRES, POINTS

HEIGHT_POINTS = rs.from_height_map(HEIGHTS, (2, 3)).points + np.array([10, 20, 0])
COLOURS = np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8)


@pytest.mark.parametrize(
    ("name", "make", "scale"),
    [
        ("a.PNG", write.png, 0.001),
        ("a.tif", lambda path: write.tiff(path, byteorder=">", compression="zlib"), 0.001),
        ("a.tiff", lambda path: write.tiff(path, METRES, tile=(16, 16)), None),
        ("a.tiff", lambda path: write.tiff(path, POINTS, photometric="rgb"), None),
        ("a.exr", lambda path: write.exr(path, {"Y": METRES}), None),
        ("a.exr", lambda path: write.exr(path, {"R": METRES, "G": METRES, "B": METRES, "A": METRES * 0}), None),
        ("a.exr", lambda path: write.exr(path, {"R": METRES + 1, "G": METRES + 2, "Z": METRES}), None),
        ("a.npy", lambda path: np.save(path, np.asfortranarray(MILLIMETRES[..., None].astype(">u2"))), 0.001),
        ("a.npy", lambda path: np.save(path, POINTS), None),
        ("a.npy", lambda path: np.save(path, np.dstack([POINTS, METRES])), None),
        ("a.npz", lambda path: np.savez(path, METRES), None),
        ("a.npz", lambda path: np.savez_compressed(path, colour=COLOURS, depth=METRES), None),
        ("a.csv", lambda path: path.write_text(write.rows_text(MILLIMETRES, ",")), 0.001),
    ],
)
def test_each_image_format_gives_the_cameras_points(tmp_path, name, make, scale):
    make(tmp_path / name)
    assert_allclose(rs.read(str(tmp_path / name), CAMERA, scale).points, POINTS, atol=1e-6)
    if scale:
        with pytest.raises(ValueError, match="need a scale"):
            rs.read(tmp_path / name, CAMERA)


def test_an_lzw_tiff_is_read_or_names_its_extra(tmp_path, monkeypatch):
    Image.fromarray(MILLIMETRES).save(tmp_path / "a.tif", compression="tiff_lzw")
    pytest.importorskip("imagecodecs")
    assert_allclose(rs.read(tmp_path / "a.tif", CAMERA, 0.001).points, POINTS, atol=1e-6)
    monkeypatch.setitem(sys.modules, "imagecodecs", None)
    with pytest.raises(ImportError, match=r'pip install "rangeseg\[tiff\]"'):
        rs.read(tmp_path / "a.tif", CAMERA, 0.001)


@pytest.mark.parametrize(
    ("suffix", "module", "extra"),
    [("exr", "OpenEXR", "exr"), ("e57", "pye57", "e57"), ("bag", "rosbags.highlevel", "ros")],
)
def test_a_missing_library_gives_its_install_command(tmp_path, monkeypatch, suffix, module, extra):
    monkeypatch.setitem(sys.modules, module, None)
    (tmp_path / f"a.{suffix}").write_bytes(b"content")
    with pytest.raises(ImportError, match=rf'pip install "rangeseg\[{extra}\]"'):
        rs.read(tmp_path / f"a.{suffix}")


def test_each_page_of_a_tiff_is_a_scan(tmp_path):
    write.tiff(path := tmp_path / "a.tif", np.stack([METRES, 2 * METRES]), photometric="minisblack")
    assert rs.io.count_scans(path) == 2
    assert_allclose(rs.read(path, CAMERA, scan=1).points, 2 * POINTS, atol=1e-6)


def test_several_arrays_need_a_choice(tmp_path):
    np.savez(path := tmp_path / "a.npz", left=METRES, right=2 * METRES)
    with pytest.raises(ValueError, match="channel: left, right"):
        rs.read(path, CAMERA)
    assert_allclose(rs.read(path, CAMERA, channel="right").points, 2 * POINTS, atol=1e-6)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        *(
            (f"a.{suffix}", lambda path, mode=mode: Image.fromarray(COLOURS).convert(mode).save(path))
            for suffix in ("png", "tif")
            for mode in ("RGB", "RGBA", "P", "L")
        ),
        ("a.npy", lambda path: np.save(path, COLOURS)),
        ("a.exr", lambda path: write.exr(path, {"RGB": COLOURS.astype("f4")})),
    ],
)
def test_a_picture_is_not_taken_for_depth(tmp_path, name, make):
    make(tmp_path / name)
    with pytest.raises(ValueError, match="picture, not depth"):
        rs.read(tmp_path / name, CAMERA, 0.001)


def test_neither_a_camera_nor_a_pitch_is_guessed(tmp_path):
    write.tiff(path := tmp_path / "a.tif", METRES)
    with pytest.raises(ValueError, match=r"a\.tif.*camera.*pitch"):
        rs.read(path)
    with pytest.raises(ValueError, match="not both"):
        rs.read(path, CAMERA, pitch=(1, 1))


def test_pickles_are_never_loaded(tmp_path):
    np.save(tmp_path / "a.npy", np.array([{"depth": METRES}]))
    with pytest.raises(ValueError, match="pickled"):
        rs.read(tmp_path / "a.npy", CAMERA)


@pytest.mark.parametrize(
    ("values", "tags"),
    [
        (np.nan_to_num(HEIGHTS * 16, nan=-32768).astype("i2"), []),
        (np.nan_to_num(HEIGHTS * 16, nan=-9999).astype("f4"), [(42113, "s", 0, "-9999")]),
    ],
)
def test_a_tiff_height_map_takes_a_pitch_and_a_scale_for_z(tmp_path, values, tags):
    write.tiff(tmp_path / "a.tif", values, extratags=tags)
    image = rs.read(tmp_path / "a.tif", scale=1 / 16, pitch=(2, 3))
    assert_array_equal(image.points, HEIGHT_POINTS - [10, 20, 0])


@pytest.mark.parametrize(
    ("kind", "absolute"), [*((kind, False) for kind in ("I", "L", "F", "D", None)), ("D", True), (None, True)]
)
def test_x3p_applies_increments_offsets_and_validity(tmp_path, kind, absolute):
    write.x3p(tmp_path / "a.x3p", kind, absolute=absolute)
    image = rs.read(tmp_path / "a.x3p")
    assert_array_equal(image.points, HEIGHT_POINTS)
    assert image.direction == (0, 0, -1)


def test_an_x3p_rotation_turns_the_points_and_the_view(tmp_path):
    turn = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
    cells = "".join(f"<r{i + 1}{j + 1}>{value}</r{i + 1}{j + 1}>" for (i, j), value in np.ndenumerate(turn))
    write.x3p(tmp_path / "a.x3p", rotation=f"<Rotation>{cells}</Rotation>")
    image = rs.read(tmp_path / "a.x3p")
    assert_array_equal(image.points, (HEIGHT_POINTS - [10, 20, 0]) @ turn.T + [10, 20, 0])
    assert image.direction == (0, 1, 0)


def test_a_gocator_table_carries_its_positions(tmp_path):
    write.gocator(tmp_path / "a.csv")
    assert_array_equal(rs.read(tmp_path / "a.csv").points, HEIGHT_POINTS)
    assert_allclose(rs.read(tmp_path / "a.csv", scale=0.001).points, HEIGHT_POINTS / 1000)
