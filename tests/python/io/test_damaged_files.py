import contextlib
import struct
import tracemalloc
import zipfile
import zlib

import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
import tifffile
from sample_files import CAMERA, METRES

SAMPLES = {
    "a.png": write.png,
    "a.tif": write.tiff,
    "packed.tif": lambda path: write.tiff(path, compression="zlib"),
    "pages.tif": lambda path: [write.tiff(path, append=True) for _ in range(3)],
    "a.exr": lambda path: write.exr(path, {"Z": METRES}),
    "a.npy": lambda path: np.save(path, METRES),
    "a.npz": lambda path: np.savez_compressed(path, METRES),
    "ascii.pcd": lambda path: write.pcd(path, "ascii"),
    "binary.pcd": write.pcd,
    "packed.pcd": lambda path: write.pcd(path, "binary_compressed"),
    "ascii.ply": lambda path: write.ply(path, "ascii"),
    "binary.ply": write.ply,
    "grid.ply": lambda path: write.ply(path, range_grid=True),
    "mesh.ply": write.mesh_ply,
    "ascii_mesh.ply": lambda path: write.mesh_ply(path, "ascii"),
    "binary.stl": lambda path: write.stl(path, triangles=write.MESH_TRIANGLES[:1]),
    "ascii.stl": write.text_stl,
    "a.ptx": write.ptx,
    "a.e57": write.e57,
    "a.las": write.las,
    "a.laz": write.las,
    "a.x3p": write.x3p,
    "gocator.csv": write.gocator,
    "esri.asc": write.esri,
    "a.pgm": write.pillow,
    "a.pfm": write.pillow,
}


def read(path):
    return list(rs.read_all(path, CAMERA, 0.001))


@pytest.mark.parametrize("name", SAMPLES)
def test_a_file_cut_anywhere_is_an_error(tmp_path, name):
    SAMPLES[name](path := tmp_path / name)
    whole = path.read_bytes()
    assert read(path)
    # A cut within the last number can leave a valid text file, if numbers vary in length.
    for size in np.linspace(0, len(whole) - 22, 40).astype(int):
        path.write_bytes(whole[:size])
        with pytest.raises(ValueError, match=name):
            read(path)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_changed_byte_gives_an_image_or_a_value_error(tmp_path, name):
    SAMPLES[name](path := tmp_path / name)
    whole, rng, refused = path.read_bytes(), np.random.default_rng(0), 0
    for place in rng.integers(min(len(whole), 400), size=60):
        path.write_bytes(whole[:place] + rng.bytes(1) + whole[place + 1 :])
        try:
            read(path)
        except ValueError:
            refused += 1
    assert refused > 0


@pytest.mark.parametrize("cut", range(2, 12))
def test_a_cut_within_the_last_of_fixed_point_numbers_is_an_error(tmp_path, cut):
    np.savetxt(path := tmp_path / "a.xyz", np.random.default_rng(0).random((100, 3)), "%.6f")
    whole = path.read_bytes().rstrip()
    path.write_bytes(whole)
    assert len(rs.read_points(path)) == 100
    path.write_bytes(whole[: 1 - cut])
    with pytest.raises(ValueError, match="truncated"):
        rs.read_points(path)


@pytest.mark.parametrize("name", ["a.las", "a.laz"])
def test_no_size_in_a_las_header_takes_memory_that_the_file_could_not_fill(tmp_path, name):
    write.las(path := tmp_path / name)
    whole = path.read_bytes()
    # The offset of the points; their length and count; an extended record that claims a terabyte.
    record = struct.pack("<20xQ32x", 1 << 40)
    claims = [
        {96: b"\xff" * 4},
        {105: b"\xff\xff", 247: struct.pack("<Q", 10**8)},
        {235: struct.pack("<QI", len(whole), 1)},
    ]
    tracemalloc.start()
    try:
        for claim in claims:
            data = bytearray(whole + record)
            for place, value in claim.items():
                data[place : place + len(value)] = value
            path.write_bytes(data)
            with contextlib.suppress(ValueError):
                rs.read_points(path)
        assert tracemalloc.get_traced_memory()[1] < 30e6
    finally:
        tracemalloc.stop()


def test_a_laz_whose_layer_claims_gigabytes_is_refused(tmp_path):
    write.las(path := tmp_path / "a.laz")
    data = bytearray(path.read_bytes())
    (points,) = struct.unpack_from("<I", data, 96)
    struct.pack_into("<I", data, points + 8 + 30 + 4, 4_000_000_000)
    path.write_bytes(data)
    with pytest.raises(ValueError, match="longer than the file"):
        rs.read_points(path)


def png_claiming(path, side):
    write.png(path)
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", *side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)


def npy_claiming(path, side):
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f8", "fortran_order": False, "shape": side})


def tiff_claiming(path, side):
    write.tiff(path)
    with tifffile.TiffFile(path, mode="r+") as file:
        for tag, value in (("ImageWidth", side[0]), ("ImageLength", side[1]), ("RowsPerStrip", side[1])):
            file.pages[0].tags[tag].overwrite(value)


def edited(make, old, new):
    def claim(path, side):
        make(path)
        path.write_bytes(path.read_bytes().replace(old, new(*side)))

    return claim


CLAIMS = {
    "a.png": png_claiming,
    "a.npy": npy_claiming,
    "a.tif": tiff_claiming,
    **{
        f"{kind}.pcd": lambda path, side, kind=kind: write.pcd(path, kind, shape=side)
        for kind in ("ascii", "binary", "binary_compressed")
    },
    "a.x3p": lambda path, side: write.x3p(path, size=side),
    "a.exr": edited(SAMPLES["a.exr"], struct.pack("<ii", 15, 11), lambda w, h: struct.pack("<ii", w - 1, h - 1)),
    **dict.fromkeys(("a.pgm", "a.pfm"), edited(write.pillow, b"16 12", lambda w, h: b"%d %d" % (w, h))),
    "a.asc": edited(write.esri, b"16\nnrows 12", lambda w, h: b"%d\nnrows %d" % (w, h)),
    "a.ply": edited(write.ply, b"vertex 192", lambda w, h: b"vertex %d" % (w * h)),
    "a.ptx": edited(write.ptx, b"16\n12\n", lambda w, h: b"%d\n%d\n" % (w, h)),
}


@pytest.mark.parametrize("name", CLAIMS)
@pytest.mark.parametrize(
    ("side", "cause"), [((16, 13), "truncated"), ((25_000, 25_000), "truncated"), ((10**5, 10**5), "limit")]
)
def test_a_header_that_claims_too_much_is_refused_before_memory_is_taken(tmp_path, name, side, cause):
    CLAIMS[name](tmp_path / name, side)
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=cause):
            read(tmp_path / name)
        assert tracemalloc.get_traced_memory()[1] < 20e6
    finally:
        tracemalloc.stop()


def test_an_unknown_ending_or_a_folder_is_refused_with_what_can_be_read(tmp_path):
    (tmp_path / "a.jpg").write_bytes(b"content")
    with pytest.raises(ValueError, match=r"'\.jpg'.*\.png"):
        rs.read(tmp_path / "a.jpg")
    with pytest.raises(ValueError, match="folder"):
        rs.read(tmp_path)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("absolute", [False, True])
def test_a_height_that_overflows_is_no_return(tmp_path, absolute):
    write.x3p(tmp_path / "whole.x3p", absolute=absolute)
    with zipfile.ZipFile(tmp_path / "whole.x3p") as whole, zipfile.ZipFile(tmp_path / "a.x3p", "w") as spoilt:
        values = np.frombuffer(whole.read("bindata/data.bin")).copy()
        values[-1] = 1e308
        spoilt.writestr("bindata/data.bin", values.tobytes())
        spoilt.writestr("main.xml", whole.read("main.xml").replace(b"<Increment>1<", b"<Increment>2<"))
    heights = 2 * write.HEIGHTS
    heights[-1, -1] = np.nan
    np.testing.assert_allclose(rs.read(tmp_path / "a.x3p").points[..., 2], heights)


def test_reading_frames_in_turn_leaves_the_callers_warnings_on(tmp_path):
    SAMPLES["pages.tif"](tmp_path / "pages.tif")
    frames = rs.read_all(tmp_path / "pages.tif", CAMERA, 0.001)
    next(frames)
    with pytest.warns(RuntimeWarning, match="overflow"):
        np.multiply(1e308, 2)
