import re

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


@pytest.mark.parametrize("saving", [*SAVINGS, "spaces", "spaces and decimal comma"])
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
        ("Index,PosX,PosY,PosZ", "{k},{x},{y},{z}"),
        ("x,y,height,z", "{x},{y},1.5,{z}"),
        (",0,1,2", "{k},{x},{y},{z}"),
        ("Site survey,,", "{x},{y},{z}"),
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
        ("Position,Height,\n0.0,0.11,,\n0.2,0.12,,\n", "x, y and z"),
        ("x,y,z\n1,2,\n3,4,\n", "Column 2 is empty"),
        ("name,x,y,z\nA,?,2,3\nB,4,5,6\n", "Line 2 holds '[?]'"),
        ("(1.5),2,3,7\n(4.5),5,6,7\n", "Line 1 holds '.1.5.'"),
        ("id x y z i\n1 2 3 4 5\n2 3 4 5\n", "Line 3 has 4 values"),
        ("1\n1 2 3\n2\n4 5 6\n7 8 9\n", "It holds 2 scans"),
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


CLOUD = np.random.default_rng(0).uniform(1, 9, (20, 3)).round(3)
IDS = np.delete(np.arange(1, 22), 7)


@pytest.mark.parametrize(
    ("header", "table", "columns"),
    [
        ("", np.c_[IDS, CLOUD], (1, 2, 3)),
        ("", np.c_[np.arange(20), CLOUD], (1, 2, 3)),
        ("", np.c_[np.arange(20), CLOUD], (0, 1, 2)),
        ("", np.c_[IDS / 30, CLOUD], (1, 2, 3)),
        ("range,azimuth,elevation\n", CLOUD, (2, 0, 1)),
        ("range,azimuth,elevation\n\n", CLOUD, (2, 0, 1)),
        ("u,v,w,t\n", np.c_[CLOUD, IDS], (0, 1, 2)),
        ("NormX,NormY,NormZ,PosX,PosY,PosZ\n", np.c_[CLOUD / 9, CLOUD], (3, 4, 5)),
        ("z,y,x\n", np.c_[CLOUD, CLOUD[:, :2]], (2, 1, 0)),
        ("", np.c_[IDS, np.tile(CLOUD, 5)], (13, 14, 15)),
    ],
)
def test_points_that_can_be_read_two_ways_need_their_columns(tmp_path, header, table, columns):
    path = saved(tmp_path / "a.csv", header + rows_text(table, ","))
    with pytest.raises(ValueError, match=r"[Gg]ive columns"):
        rs.read_points(path)
    assert_array_equal(rs.read_points(path, columns=columns), table[:, columns])


def test_columns_choose_among_those_of_an_array_too(tmp_path):
    np.save(tmp_path / "a.npy", np.c_[IDS, CLOUD])
    assert_array_equal(rs.read_points(tmp_path / "a.npy", columns=(1, 2, 3)), CLOUD)


def test_an_x_that_steps_by_one_is_kept(tmp_path):
    xyz = np.c_[np.arange(20), CLOUD[:, 1:]]
    assert_array_equal(rs.read_points(saved(tmp_path / "a.xyz", rows_text(xyz))), xyz)


def test_a_first_row_of_0_1_2_is_a_header_or_a_point_as_the_user_says(tmp_path):
    path = saved(tmp_path / "a.csv", "0,1,2\n" + rows_text(CLOUD, ","))
    with pytest.raises(ValueError, match="Give skip"):
        rs.read_points(path, columns=(0, 1, 2))
    assert_array_equal(rs.read_points(path, skip=(1, 0)), CLOUD)
    assert_array_equal(rs.read_points(path, skip=(0, 0)), [[0, 1, 2], *CLOUD])


@pytest.mark.parametrize(
    ("name", "row", "cause"),
    [("TOTAL", CLOUD.sum(0), "'TOTAL'"), ("Mean", CLOUD.mean(0), "'Mean'"), ("Gesamt", CLOUD.sum(0).round(2), "sum")],
)
def test_a_row_that_may_sum_up_the_points_is_refused(tmp_path, name, row, cause):
    rows = [*((f"P{k}", *point) for k, point in enumerate(CLOUD)), (name, *row)]
    path = saved(tmp_path / "a.csv", "name,x,y,z\n" + rows_text(rows, ","))
    with pytest.raises(ValueError, match=f"{cause} .*give skip"):
        rs.read_points(path)
    assert_array_equal(rs.read_points(path, skip=(0, 0)), [*CLOUD, row])


@pytest.mark.parametrize(("header", "factor"), [("X (mm);Y [mm];Z (µm)", 1e-3), ("x_m;y_m;z_ft", 0.3048)])
def test_coordinates_in_different_units_come_in_that_of_x(tmp_path, header, factor):
    path = saved(tmp_path / "a.csv", header + "\n" + rows_text(CLOUD, ";"))
    assert_allclose(rs.read_points(path), CLOUD * [1, 1, factor])


FULL = np.nan_to_num(HEIGHTS)
ACROSS, DOWN = np.arange(16) / 20, 100 - np.arange(12) ** 1.1


def heights(path, **options):
    return rs.read(path, pitch=(1, 1), **options).points[..., 2]


def test_empty_rows_in_a_full_matrix_are_kept_or_dropped_as_the_user_says(tmp_path):
    z = np.insert(FULL, [4, 4], np.nan, axis=0)
    path = saved(tmp_path / "a.csv", rows_text(z, ",").replace("nan", ""))
    with pytest.raises(ValueError, match=r"Row 5 .* empty_rows"):
        heights(path)
    assert_array_equal(heights(path, empty_rows="keep"), z)
    assert_array_equal(heights(path, empty_rows="drop"), FULL)


def test_missed_first_rows_keep_the_others_in_place(tmp_path):
    z = np.insert(HEIGHTS, [0, 0], np.nan, axis=0)
    assert_array_equal(heights(saved(tmp_path / "a.csv", rows_text(z, ",").replace("nan", ""))), z)


@pytest.mark.parametrize("saving", SAVINGS)
def test_positions_round_an_empty_corner_are_not_heights(tmp_path, saving):
    text = "," + rows_text([ACROSS], ",") + rows_text(np.c_[DOWN, HEIGHTS], ",")
    assert_array_equal(heights(saved(tmp_path / "a.csv", SAVINGS[saving](text))), HEIGHTS)


@pytest.mark.parametrize(
    ("table", "skip"),
    [
        (np.r_[[ACROSS], FULL], (1, 0)),
        (np.c_[DOWN, FULL], (0, 1)),
        (np.r_[[[0, *ACROSS]], np.c_[DOWN, FULL]], (1, 1)),
    ],
)
def test_an_edge_that_may_hold_positions_needs_skip(tmp_path, table, skip):
    path = saved(tmp_path / "a.csv", rows_text(table, ","))
    with pytest.raises(ValueError, match=re.escape(f"Give skip {skip}")):
        heights(path)
    assert_array_equal(heights(path, skip=skip), FULL)
    assert_array_equal(heights(path, skip=(0, 0)), table)


def test_positions_close_above_a_slope_like_theirs_need_skip(tmp_path):
    z = 0.3 + 1.2 * ACROSS + np.random.default_rng(0).normal(0, 0.001, FULL.shape)
    with pytest.raises(ValueError, match=re.escape("Give skip (1, 0)")):
        heights(saved(tmp_path / "a.csv", rows_text([ACROSS, *z], ",")))
    assert_array_equal(heights(saved(tmp_path / "a.csv", rows_text(z, ","))), z)


@pytest.mark.parametrize("step", [1, 0.9])
@pytest.mark.parametrize("columns", [4, 16])
def test_positions_are_found_round_a_slope_that_runs_like_them(tmp_path, step, columns):
    z = 500 + np.indices(FULL.shape).sum(0)[:, :columns] + FULL[:, :columns] / 8
    text = "," + rows_text([step * np.arange(columns)], ",") + rows_text(np.c_[step * np.arange(12), z], ",")
    assert_array_equal(heights(saved(tmp_path / "a.csv", text)), z)


@pytest.mark.parametrize("slopes", [(1, 1), (0.3, -2), (0, 1)])
def test_a_tilted_plane_keeps_its_edges_though_its_corner_is_missing(tmp_path, slopes):
    z = np.tensordot(slopes, np.indices((12, 16)), 1).astype(float)
    z[0, 0] = np.nan
    assert_array_equal(heights(saved(tmp_path / "a.csv", rows_text(z, ",").replace("nan", ""))), z)


@pytest.mark.parametrize("table", [np.r_[FULL, [FULL.sum(0)]], np.c_[FULL, FULL.sum(1)]])
def test_totals_beside_a_matrix_are_refused(tmp_path, table):
    with pytest.raises(ValueError, match="the sum of the others"):
        heights(saved(tmp_path / "a.csv", rows_text(table, ",")))


@pytest.mark.parametrize("options", [{"columns": (0, 1)}, {"columns": (0, 1, 1)}, {"skip": (-1, 0)}, {"empty_rows": 1}])
def test_a_bad_table_option_is_refused_by_name(tmp_path, options):
    with pytest.raises(ValueError, match=f"{next(iter(options))}.* needs"):
        rs.read_points(tmp_path / "a.csv", **options)


@pytest.mark.parametrize("saving", ["plain", "windows", "macintosh", "title", "blank lines", "upper case"])
@pytest.mark.parametrize("columns", [3, 5])
def test_a_narrow_gwyddion_matrix_states_its_pitch_in_any_language(tmp_path, saving, columns):
    head = f"# Kanal: Z\n# Breite: {2 * columns},0e3 nm\n# Höhe: 0,036 mm\n# Einheiten: m\n"
    image = rs.read(saved(tmp_path / "a.txt", SAVINGS[saving](head + rows_text(FULL[:, :columns], "\t"))))
    assert_array_equal(image.points[..., 2], FULL[:, :columns])
    assert_allclose(image.points[1, 1, :2], [2e-6, 3e-6])


@pytest.mark.parametrize(("unit", "channels", "cause"), [("V", 1, "'v' is no known length"), ("m", 2, "several")])
def test_a_gwyddion_export_that_is_no_one_height_map_is_refused(tmp_path, unit, channels, cause):
    text = f"# Channel: Z\n# Width: 4 mm\n# Height: 3 mm\n# Value units: {unit}\n" + rows_text(FULL) + "\n"
    with pytest.raises(ValueError, match=cause):
        rs.read(saved(tmp_path / "a.txt", text * channels))


@pytest.mark.parametrize("saving", SAVINGS | SPACED)
@pytest.mark.parametrize(
    ("place", "gap", "per_line"),
    [
        ("xllcorner,9\nyllcorner,19\ncellsize,2\nNODATA_value,-32768\n", -32768, 16),
        ("xllcenter,10\nyllcenter,20\ndx,2\ndy,2\n", -9999, 6),
    ],
)
def test_an_esri_grid_states_its_place_and_gaps(tmp_path, saving, place, gap, per_line):
    text = "ncols,16\nnrows,12\n" + place + rows_text(np.nan_to_num(HEIGHTS, nan=gap).reshape(-1, per_line), ",")
    path = saved(tmp_path / "a.asc", (SAVINGS | SPACED)[saving](text))
    from_the_south = rs.from_height_map(HEIGHTS[::-1], (2, 2)).points + np.array([10, 20, 0])
    assert_array_equal(rs.read(path).points, from_the_south[::-1])
    assert_array_equal(rs.read(path, pitch=(1, 3)).points, rs.from_height_map(HEIGHTS, (1, 3)).points)


def test_an_esri_grids_heights_come_in_the_unit_of_its_positions(tmp_path):
    pyproj = pytest.importorskip("pyproj")
    write.esri(path := tmp_path / "a.asc")
    # UTM in metres, and NAVD88 in US survey feet.
    saved(tmp_path / "a.prj", pyproj.CRS("EPSG:26910+6360").to_wkt("WKT1_ESRI"))
    assert_allclose(rs.read(path).points[..., 2], HEIGHTS * 1200 / 3937)


def test_an_esri_grid_in_degrees_is_refused(tmp_path):
    write.esri(path := tmp_path / "a.asc")
    saved(tmp_path / "a.prj", 'GEOGCS["WGS 84"]')
    with pytest.raises(ValueError, match="degrees"):
        rs.read(path)


@pytest.mark.parametrize("saving", SAVINGS | SPACED)
def test_each_block_of_a_pts_file_is_a_scan(tmp_path, saving):
    table = np.c_[np.arange(20), CLOUD]
    text = "12\n" + rows_text(table[:12], ",") + "0\n8\n" + rows_text(table[12:], ",")
    path = saved(tmp_path / "a.pts", (SAVINGS | SPACED)[saving](text))
    assert rs.io.count_scans(path) == 2
    assert_array_equal(rs.read_points(path, scan=0), table[:12, :3])
    assert_array_equal(rs.read_points(path, scan=1), table[12:, :3])
