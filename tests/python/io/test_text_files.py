import numpy as np
import pytest
import rangeseg as rs
import sample_files as write
from numpy.testing import assert_allclose, assert_array_equal
from sample_files import HEIGHTS, POINTS, rows_text

XYZ = np.array([[1, -2, 3], [500000.125, 5400000.5, 1e-7], [7.25, 8.5, -9.75], [0, 0, 0], [4.5, 5.5, 6.5]])


def each_line(change):
    return lambda text: "".join(change(line) + "\n" for line in text.splitlines())


# Each takes comma-separated text to the way that some program saves it.
SAVINGS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "macintosh": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "decimal comma": lambda text: text.replace(",", ";").replace(".", ","),
    "tabs": lambda text: text.replace(",", "\t"),
    "tabs and decimal comma": lambda text: text.replace(",", "\t").replace(".", ","),
    "padded": lambda text: text.replace(",", ", "),
    "quoted": each_line(lambda line: ",".join(f'"{cell.replace(".", ",")}"' for cell in line.split(","))),
    "trailing separator": each_line(lambda line: line + ","),
    "title": lambda text: "Scan 3 of 12, Müller & Co.\n2024-05-01\n\n" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "upper case": str.upper,
}
SPACED = {
    "spaces": lambda text: text.replace(",", "   "),
    "spaces and decimal comma": lambda text: text.replace(",", " ").replace(".", ","),
    "empty rows": lambda text: text.replace("\n", "\n" + "," * text.partition("\n")[0].count(",") + "\n", 2),
}


def saved(path, text):
    path.write_bytes(text.encode())
    return path


@pytest.mark.parametrize("saving", SAVINGS | SPACED)
@pytest.mark.parametrize("header", ["", "X,Y,Z\n"])
def test_points_read_the_same_however_they_were_saved(tmp_path, saving, header):
    path = saved(tmp_path / "a.csv", (SAVINGS | SPACED)[saving](header + rows_text(XYZ, ",")))
    assert_array_equal(rs.read_points(path), XYZ)


@pytest.mark.parametrize("saving", SAVINGS | SPACED)
def test_a_full_matrix_reads_the_same_however_it_was_saved(tmp_path, saving):
    z = np.nan_to_num(HEIGHTS)[:, :5]
    path = saved(tmp_path / "a.txt", (SAVINGS | SPACED)[saving](rows_text(z, ",")))
    assert_array_equal(rs.read(path, pitch=(1, 1)).points[..., 2], z)


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("mark", ["", "nan", "#N/A", "-99999.9999"])
def test_missing_heights_keep_their_places(tmp_path, saving, mark):
    z = HEIGHTS.copy()
    z[0, 0] = z[0, -1] = z[5] = z[:, 7] = np.nan
    path = saved(tmp_path / "a.csv", SAVINGS[saving](rows_text(z, ",").replace("nan", mark)))
    assert_array_equal(rs.read(path, pitch=(1, 1)).points[..., 2], z)


@pytest.mark.parametrize("saving", SAVINGS)
def test_a_gocator_file_survives_a_spreadsheet(tmp_path, saving):
    write.gocator(clean := tmp_path / "clean.csv")
    path = saved(tmp_path / "a.csv", SAVINGS[saving](clean.read_text()))
    assert_array_equal(rs.read(path).points, rs.read(clean).points)


@pytest.mark.parametrize("saving", ["windows", "no last newline", "blank lines", "upper case"])
@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("a.pcd", lambda p: write.pcd(p, "ascii")),
        ("a.ply", lambda p: write.ply(p, "ascii", True)),
        ("a.ptx", write.ptx),
    ],
)
def test_text_grids_survive_an_editor(tmp_path, name, make, saving):
    make(path := tmp_path / name)
    assert_array_equal(rs.read(saved(path, SAVINGS[saving](path.read_text()))).points, POINTS)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("//X,Y,Z,R,G,B", "{x},{y},{z},255,0,0"),
        ("name;normal_x;Z (mm);Y (mm);X (mm)", "P{k};0.5;{z};{y};{x}"),
        ("# id x [m] y [m] z [m]", "{k} {x} {y} {z}"),
        ("Point,Northing,Easting,Elevation", "{k},{y},{x},{z}"),
        (",x,y,z", "{k},{x},{y},{z}"),
        ('"x" "y" "z"', '"{k}" {x} {y} {z}'),
        ("", "{k} {x} {y} {z}"),
        ("Scan with x y z", "{x} {y} {z} 1 2 3 4"),
        ("", "P{k} {x} {y} {z}"),
        ("5", "{x} {y} {z} -1024 10 20 30"),
    ],
)
def test_x_y_and_z_are_found_among_other_columns(tmp_path, header, row):
    rows = [row.format(k=k, x=x, y=y, z=z) for k, (x, y, z) in enumerate(XYZ)]
    assert_array_equal(rs.read_points(saved(tmp_path / "a.pts", "\n".join([header, *rows]))), XYZ)


def test_a_dead_column_stays_in_its_place(tmp_path):
    z = np.nan_to_num(HEIGHTS)
    z[:, 7] = np.nan
    path = saved(tmp_path / "a.csv", rows_text(z, ",").replace("nan", ""))
    assert_array_equal(rs.read(path, pitch=(1, 1)).points[..., 2], z)


def test_repeated_zeros_are_no_returns(tmp_path):
    assert rs.read_points(saved(tmp_path / "a.xyz", "0 0 0\n1 2 3\n0 0 0\n")).tolist() == [[1, 2, 3]]


def test_row_and_column_numbers_are_not_heights(tmp_path):
    text = "," + rows_text([range(16)], ",") + rows_text(np.insert(HEIGHTS, 0, range(12), axis=1), ",")
    assert_array_equal(rs.read(saved(tmp_path / "a.csv", text), pitch=(1, 1)).points[..., 2], HEIGHTS)


def test_a_matrix_with_gwyddions_header_needs_no_pitch(tmp_path):
    text = "# Width: 32.0 µm\n# Height: 0.036 mm\n# Value units: m\n" + rows_text(HEIGHTS, "\t")
    assert_allclose(rs.read(saved(tmp_path / "a.txt", text)).points[1, 1, :2], [2e-6, 3e-6])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 2 3\n4 5 6\n7 8", "Line 3 has 2 values"),
        ("1 2 3\n4 5 6 7\n", "Line 2 has 4 values"),
        ("1 2 3\n4 5o 6\n", "Line 2 holds '5o'"),
        ("1,2,3\n#DIV/0!,5,6\n", "Line 2 holds '#DIV/0!'"),
        ("#REF!,2,3\n4,5,6\n", "Line 1 holds '#REF!'"),
        ("1 2o 3\n4 5 6\n", "Line 1 holds '2o'"),
        ("1,5;2,5;3,5\n1.234;5,5;6,5\n", "Line 2 holds '1.234'"),
        ("1.5;2.5;3.5\n1,234;5.5;6.5\n", "Line 2 holds '1,234'"),
        ("x,y,z\n1,5,2,5,3,5\n", "header names 3 columns"),
        ("1 2\n3 4\n", "x, y and z"),
        ("Nothing here\n", "no rows of numbers"),
        ("4\n1 2 3\n4 5 6\n", "holds 2 points, and says 4"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(tmp_path, text, cause):
    with pytest.raises(ValueError, match=cause):
        rs.read_points(saved(tmp_path / "a.pts", text))


@pytest.mark.filterwarnings("error")
def test_a_count_too_large_for_any_integer_is_no_return(tmp_path):
    counts = write.MILLIMETRES.astype(float)
    counts[5, 5] = 3.4e38
    (path := tmp_path / "a.csv").write_text(rows_text(counts, ","))
    assert np.argwhere(np.isnan(rs.read(path, write.CAMERA, 0.001).points[..., 2])).tolist() == [[2, 3], [5, 5]]
