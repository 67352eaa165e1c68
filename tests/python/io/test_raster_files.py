import sys

import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from sample_files import CAMERA, HEIGHTS, METRES, MILLIMETRES, POINTS

HEIGHT_POINTS = rs.from_height_map(HEIGHTS, (2, 3)).points + np.array([10, 20, 0])
COLOURS = np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8)


@pytest.mark.parametrize(
    ("name", "make", "scale"),
    [
        ("a.PNG", write.png, 0.001),
        ("a.pgm", write.pillow, 0.001),
        ("a.pgm", lambda path: path.write_bytes(b"P5 16 12 4095\n" + MILLIMETRES.astype(">u2").tobytes()), 0.001),
        ("a.pgm", lambda path: path.write_text("P2\n# mm\n16 12\n9999\n" + write.rows_text(MILLIMETRES)), 0.001),
        ("a.pfm", write.pillow, None),
        (
            "a.pfm",
            lambda path: path.write_bytes(b"PF\n16 12\n0.5\n" + (2 * POINTS[::-1]).astype(">f4").tobytes()),
            None,
        ),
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
    [("exr", "OpenEXR", "exr"), ("e57", "pye57", "e57"), ("laz", "laspy", "las"), ("bag", "rosbags.highlevel", "ros")],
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
        ("a.pgm", lambda path: Image.fromarray(COLOURS).convert("L").save(path)),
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


NO_DATA, METADATA, PIXEL_SCALE, TIE_POINT, TRANSFORMATION, KEYS = 42113, 42112, 33550, 33922, 34264, 34735
PLACE = [(PIXEL_SCALE, "d", 3, (2, 3, 0)), (TIE_POINT, "d", 6, (1, 2, 0, 1000, 2000, 0))]


def keys(*pairs):
    values = [1, 1, 0, len(pairs), *(number for key, value in pairs for number in (key, 0, 1, value))]
    return KEYS, "H", len(values), values


def heights(path, **options):
    return rs.read(path, pitch=(1, 1), scale=1, **options).points[..., 2]


@pytest.mark.parametrize(
    ("dtype", "gap", "stated"),
    [
        ("f4", np.finfo("f4").min, "-3.4028234663852886e+38"),
        ("f4", np.finfo("f4").min, "-3.40282e+38"),
        ("f8", np.finfo("f8").min, "-1.79769313486232e+308"),
        ("f4", -9999.9, "-9999.9"),
        ("i2", 32767, "32767.0"),
        ("u2", 65535, "65535"),
    ],
)
def test_a_tiffs_no_data_value_replaces_the_default(tmp_path, dtype, gap, stated):
    lowest = np.iinfo(dtype).min if dtype[0] != "f" else -1
    write.tiff(
        path := tmp_path / "a.tif", np.array([[gap, 0], [lowest, 2]], dtype), extratags=[(NO_DATA, "s", 0, stated)]
    )
    assert_array_equal(heights(path), [[np.nan, 0], [lowest, 2]])


def test_a_grid_of_points_has_its_no_data_value_too(tmp_path):
    values = np.nan_to_num(POINTS, nan=-9999)
    write.tiff(tmp_path / "a.tif", values, photometric="rgb", extratags=[(NO_DATA, "s", 0, "-9999")])
    assert_array_equal(rs.read(tmp_path / "a.tif").points, POINTS)


def with_mask_page(path, values, is_valid):
    with tifffile.TiffWriter(path) as file:
        file.write(values)
        file.write(is_valid, subfiletype=4, photometric="mask")


def with_alpha(path, values, is_valid):
    write.tiff(path, np.dstack([values, is_valid]), photometric="minisblack", extrasamples=["unassalpha"])


def repeated_with_alpha(path, values, is_valid):
    extras = ["unspecified", "unspecified", "unassalpha"]
    write.tiff(path, np.dstack([values] * 3 + [is_valid]), photometric="minisblack", extrasamples=extras)


def sparse(path, values, is_valid):
    tiles = (values[:, k : k + 16] if is_valid[0, k] else None for k in (0, 16))
    write.tiff(path, tiles, shape=values.shape, dtype="u2", tile=(16, 16), extratags=[(NO_DATA, "s", 0, "65535.0")])


def transparent(path, values, is_valid):
    Image.fromarray(np.where(is_valid, values, 999)).save(path, transparency=999)


@pytest.mark.parametrize(
    ("name", "make"),
    [*(("a.tif", make) for make in (with_mask_page, with_alpha, repeated_with_alpha, sparse)), ("a.png", transparent)],
)
def test_pixels_that_a_file_marks_as_absent_are_no_return(tmp_path, name, make):
    values = np.arange(512, dtype="u2").reshape(16, 32)
    make(tmp_path / name, values, is_valid := values % 32 < 16)
    assert_array_equal(heights(tmp_path / name), np.where(is_valid, values, np.nan))


@pytest.mark.parametrize(
    ("tags", "corner"),
    [
        (PLACE, (999, 2004.5)),
        ([*PLACE, keys((1025, 2))], (998, 2006)),
        ([(TRANSFORMATION, "d", 16, (2, 0, 0, 998, 0, -3, 0, 2006, *[0] * 7, 1))], (999, 2004.5)),
    ],
)
def test_a_geotiff_states_its_pitch_and_place(tmp_path, tags, corner):
    write.tiff(path := tmp_path / "a.tif", HEIGHTS, extratags=tags)
    assert_array_equal(rs.read(path).points, rs.from_height_map(HEIGHTS, (2, -3)).points + np.array([*corner, 0]))
    assert_array_equal(rs.read(path, pitch=(1, 5)).points, rs.from_height_map(HEIGHTS, (1, 5)).points)


SCALED = '<GDALMetadata><Item role="scale">0.5</Item><Item role="offset">7</Item></GDALMetadata>'
IN_FEET = '<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">ft</Item></GDALMetadata>'


@pytest.mark.parametrize(
    ("tags", "scale", "z"),
    [
        (PLACE, None, 100),
        (PLACE, 0.01, 1),
        ([*PLACE, (METADATA, "s", 0, SCALED)], None, 57),
        ([*PLACE, keys((3076, 9001), (4099, 9002))], None, 30.48),
        ([*PLACE, keys((3076, 9001)), (METADATA, "s", 0, IN_FEET)], None, 30.48),
        ([(PIXEL_SCALE, "d", 3, (2, 3, 0.5)), (TIE_POINT, "d", 6, (0, 0, 0, 0, 0, 7)), keys((4096, 5773))], None, 57),
    ],
)
def test_a_geotiffs_counts_become_heights_and_leave_its_pitch_alone(tmp_path, tags, scale, z):
    write.tiff(tmp_path / "a.tif", np.full((2, 2), 100, "i2"), extratags=tags)
    points = rs.read(tmp_path / "a.tif", scale=scale).points
    assert_allclose([*(points[1, 1] - points[0, 0])[:2], points[0, 0, 2]], [2, -3, z])


# EPSG's codes: UTM 10 in metres, California 3 in US survey feet, and NAVD88 in each.
UTM, CALIFORNIA, NAVD_METRES, NAVD_FEET = (3072, 26910), (3072, 2227), (4096, 5703), (4096, 6360)


@pytest.mark.parametrize(
    ("stated", "factor"),
    [
        ((UTM, NAVD_FEET), 1200 / 3937),
        ((CALIFORNIA, NAVD_METRES), 3937 / 1200),
        ((CALIFORNIA, (4099, 9001)), 3937 / 1200),
        ((UTM, NAVD_METRES, (4099, 9002)), 0.3048),
        ((CALIFORNIA, NAVD_FEET), 1),
        ((CALIFORNIA, (4096, 5103)), 1),
        ((CALIFORNIA,), 1),
    ],
)
def test_heights_come_in_the_unit_that_a_geotiffs_codes_imply(tmp_path, stated, factor):
    pytest.importorskip("pyproj")
    write.tiff(tmp_path / "a.tif", np.array([[100, -32768]], "i2"), extratags=[*PLACE, keys(*stated)])
    assert_allclose(rs.read(tmp_path / "a.tif").points[0, :, 2], [100 * factor, np.nan])


def test_units_that_cannot_be_looked_up_are_not_assumed(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pyproj", None)
    write.tiff(tmp_path / "a.tif", HEIGHTS, extratags=[*PLACE, keys(UTM, NAVD_FEET)])
    with pytest.raises(ImportError, match=r"rangeseg\[geo\]"):
        rs.read(tmp_path / "a.tif")


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ([*PLACE, keys((1024, 2))], "degrees"),
        ([*PLACE, keys((3076, 9036), (4099, 9001))], "code 9036"),
        ([(TRANSFORMATION, "d", 16, (2, 1, 0, 0, 1, -2, *[0] * 9, 1))], "do not run along x"),
        ([(274, "H", 1, 4)], "Orientation"),
    ],
)
def test_a_tiff_whose_pixels_lie_otherwise_is_refused(tmp_path, tags, cause):
    write.tiff(tmp_path / "a.tif", HEIGHTS, extratags=tags)
    with pytest.raises(ValueError, match=cause):
        rs.read(tmp_path / "a.tif")


@pytest.mark.parametrize(("dtype", "sky"), [("f4", 1e10), ("f4", np.finfo("f4").max), ("f2", 65504), ("f2", np.inf)])
def test_a_renderers_sky_is_no_return(tmp_path, dtype, sky):
    depth = np.where(METRES > 0, 2, sky).astype(dtype)
    write.exr(tmp_path / "a.exr", {"View.Depth.Z": depth, "View.Normal.X": METRES, "View.Normal.Z": METRES})
    assert_array_equal(rs.read(tmp_path / "a.exr", CAMERA).points[..., 2], np.where(METRES > 0, 2, np.nan))


def window(left, top, right, bottom):
    return np.array([left, top], "i4"), np.array([right, bottom], "i4")


def test_an_exrs_data_window_keeps_its_place_in_the_cameras_frame(tmp_path):
    pixels = np.pad(METRES[4:9], ((0, 0), (3, 0)), constant_values=1)[:, :13]
    write.exr(
        tmp_path / "a.exr",
        {"Z": pixels},
        dataWindow=window(97, 204, 109, 208),
        displayWindow=window(100, 200, 115, 211),
    )
    expected = np.full(POINTS.shape, np.nan)
    expected[4:9, :10] = POINTS[4:9, :10]
    assert_allclose(rs.read(tmp_path / "a.exr", CAMERA).points, expected, atol=1e-6)


def test_every_part_of_an_exr_is_searched(tmp_path):
    exr = pytest.importorskip("OpenEXR")

    def write_parts(**layers):
        parts = [exr.Part({"type": exr.scanlineimage}, channels, name) for name, channels in layers.items()]
        exr.File(parts).write(str(tmp_path / "a.exr"))
        return tmp_path / "a.exr"

    assert_allclose(rs.read(write_parts(grey={"Y": METRES + 1}, far={"Z": METRES}), CAMERA).points, POINTS, atol=1e-6)
    path = write_parts(left={"Z": 2 * METRES}, right={"Z": METRES})
    with pytest.raises(ValueError, match=r"channel: left\.Z, right\.Z"):
        rs.read(path, CAMERA)
    assert_allclose(rs.read(path, CAMERA, channel="right.Z").points, POINTS, atol=1e-6)
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(ValueError, match="truncated"):
        rs.read(path, CAMERA)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("largest", [256, 4095, 65534, 65535])
def test_a_pgm_keeps_every_stored_value(tmp_path, largest, newline):
    counts = np.arange(1, largest + 1).reshape(1, -1)
    for kind, body in (("P5", counts.astype(">u2").tobytes()), ("P2", write.rows_text(counts).encode())):
        (tmp_path / "a.pgm").write_bytes(newline.join([kind, f"{largest} 1", str(largest), ""]).encode() + body)
        assert_array_equal(heights(tmp_path / "a.pgm"), counts)


@pytest.mark.parametrize("content", [b"P5 1 1 2047\n\xff\x07", b"P2 1 1 2047\n2048", b"P2 1 1 2047\n5 6"])
def test_a_pgm_that_belies_its_header_is_refused(tmp_path, content):
    (tmp_path / "a.pgm").write_bytes(content)
    with pytest.raises(ValueError, match="inconsistent"):
        heights(tmp_path / "a.pgm")
