import csv
import json
import tomllib
from pathlib import Path

import numpy as np
import pytest
import rangeseg as rs
import shapes
import tifffile
from frames import showcase, step
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from rangeseg.export import labels

VERSION_1 = Path(__file__).with_name("version_1.json")


def rows_of(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_json_gives_back_the_same_surfaces_and_settings(tmp_path):
    scene = showcase()[1]
    rs.save(scene, tmp_path / "a.JSON", name="tisch ü")
    result = rs.load(tmp_path / "a.JSON")
    assert result.surfaces == scene.surfaces
    assert [s.to_dict() for s in result.surfaces] == [s.to_dict() for s in scene.surfaces]
    assert rs.Options.from_dict(result.settings) == scene.options
    assert (result.name, result.noise) == ("tisch ü", vars(scene.noise))


@pytest.mark.parametrize("kind", shapes.KINDS)
def test_json_keeps_every_bit_at_site_coordinates(tmp_path, kind):
    rng = np.random.default_rng(1)
    surfaces = [shapes.example(kind, rng, k % 2 == 0).transformed(shapes.pose(rng, shapes.SITE)) for k in range(20)]
    rs.save(surfaces, tmp_path / "a.json")
    for loaded, saved in zip(rs.load(tmp_path / "a.json").surfaces, surfaces, strict=True):
        assert loaded == saved
        assert_array_equal(loaded.covariance, saved.covariance)


def test_infinite_deviations_make_strict_json_and_come_back(tmp_path):
    rs.save(rs.fit(np.eye(3), "plane"), tmp_path / "a.json")
    json.loads((tmp_path / "a.json").read_text(), parse_constant=pytest.fail)
    assert rs.load(tmp_path / "a.json").surfaces[0].std["offset"] == np.inf


@pytest.mark.parametrize("settings", [{"noise": np.where(step(1) > 0.5, np.nan, 0.01)}, {"published": True}])
def test_saved_settings_repeat_the_run(tmp_path, settings):
    image = rs.from_height_map(step(1), pitch=(1, 1))
    scene = rs.segment(image, **settings)
    rs.save(scene, tmp_path / "a.json")
    assert rs.segment(image, **rs.load(tmp_path / "a.json").settings).options == scene.options


def test_a_version_1_file_still_opens():
    """Never write this file again: it stands for those that users have kept."""
    result, written = rs.load(VERSION_1), json.loads(VERSION_1.read_text())["surfaces"]
    assert {surface.kind for surface in result.surfaces} == set(shapes.KINDS)
    for surface, fields in zip(result.surfaces, written, strict=True):
        assert_array_equal(surface.covariance, fields["covariance"])
        assert_allclose(surface.coefficients, fields["coefficients"], atol=1e-12)
        if surface.kind == "plane":
            assert (surface.flatness, surface.holes) == (fields["peak_to_valley"], None)
        for name, std in fields["std"].items():
            assert_allclose(surface.std[name], std)
    assert rs.Options.from_dict(result.settings).detail == "fine"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:2000], "cut short"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "version 2.*Upgrade"),
        (lambda text: text.replace('"surfaces"', '"faces"'), "damaged"),
        (lambda text: text.replace('"covariance"', '"c"'), "lacks 'covariance'"),
        (lambda text: text.replace('"radius": 0.07529366688128097', '"radius": null'), "no number"),
        (lambda text: text.replace("0.07529366688128097", "[[1], 2]"), "wrong type"),
        (lambda text: text.replace("0.07529366688128097", '"wide"'), "wrong type"),
        (lambda text: text.replace("0.07529366688128097", "9" * 400), "wrong type"),
        (lambda text: text.replace("0.07529366688128097", "[[1, 2]]"), "wrong size"),
        (lambda text: '{"fx": 525}', "no result"),
        (lambda text: "[]", "no result"),
    ],
)
def test_a_damaged_or_newer_file_is_named_with_its_fault(tmp_path, change, message):
    (tmp_path / "a.json").write_text(change(VERSION_1.read_text()))
    with pytest.raises(ValueError, match=f"a.json.*{message}"):
        rs.load(tmp_path / "a.json")


def test_results_carry_the_version_of_the_package():
    project = tomllib.loads((Path(__file__).parents[3] / "pyproject.toml").read_text())["project"]
    assert rs.__version__ == project["version"]


def test_json_and_csv_hold_the_form(tmp_path):
    scene = showcase()[1]
    for name in ("a.json", "a.csv"):
        rs.save(scene, tmp_path / name)
    loaded, rows = rs.load(tmp_path / "a.json").surfaces, rows_of(tmp_path / "a.csv")
    for surface, twin, row in zip(scene.surfaces, loaded, rows, strict=True):
        for name in ("flatness", "roundness"):
            form = getattr(surface, name, None)
            assert (getattr(twin, name, None), row[name]) == (form, "" if form is None else repr(form))


def test_csv_has_each_number_exactly(tmp_path):
    scene = showcase()[1]
    rs.save(scene, tmp_path / "a.csv")
    for row, s in zip(rows_of(tmp_path / "a.csv"), scene.surfaces, strict=True):
        assert (int(row["label"]), row["kind"], int(row["pixels"])) == (s.label, s.kind, s.pixels)
        assert (row["radius"] == "") == (s.kind not in ("sphere", "cylinder"))
        for name in s.std.keys() & {"radius", "offset"}:
            assert (float(row[name]), float(row[f"{name}_std"])) == (getattr(s, name), s.std[name])
        for name in s.std.keys() & {"center", "normal", "axis", "apex"}:
            assert [float(row[f"{name}_{x}"]) for x in "xyz"] == list(getattr(s, name))
            assert [float(row[f"{name}_{x}_std"]) for x in "xyz"] == list(s.std[name])
        if s.kind == "cone":
            assert float(row["half_angle_deg"]) == pytest.approx(np.degrees(s.half_angle))
            assert [float(row[f"end_{x}"]) for x in "xyz"] == list(s.ends[1])


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "\t=1", " =1"])
def test_a_name_is_no_formula_in_csv(tmp_path, name):
    rs.save(showcase()[1], tmp_path / "a.csv", name=name)
    assert rows_of(tmp_path / "a.csv")[0]["name"] == "'" + name


def test_a_name_stays_in_its_cell(tmp_path):
    rs.save(showcase()[1], tmp_path / "a.csv", name='a,"b";\nc')
    assert rows_of(tmp_path / "a.csv")[0]["name"] == 'a,"b";\nc'


@pytest.mark.parametrize(("suffix", "read"), [(".png", Image.open), (".tif", tifffile.imread), (".npy", np.load)])
def test_label_images_read_back(tmp_path, suffix, read):
    rs.save(showcase()[1], tmp_path / f"a{suffix}")
    assert_array_equal(read(tmp_path / f"a{suffix}"), showcase()[1].labels)


def test_labels_never_wrap(tmp_path):
    many = np.arange(257 * 256, dtype=np.int32).reshape(257, 256)
    with (tmp_path / "a.tif").open("wb") as tiff, (tmp_path / "a.png").open("wb") as png:
        with pytest.raises(ValueError, match=r"65,535 labels.*\.tif"):
            labels.write(png, many, ".png")
        labels.write(png, many[:256], ".png")
        labels.write(tiff, many, ".tif")
    assert_array_equal(Image.open(tmp_path / "a.png"), many[:256])
    assert_array_equal(tifffile.imread(tmp_path / "a.tif"), many)


@pytest.fixture
def site_ply(tmp_path):
    scene = rs.segment(rs.from_points(showcase()[0].image.points + shapes.SITE, origin=shapes.SITE))
    rs.save(scene, tmp_path / "a.ply")
    return tmp_path / "a.ply", scene, np.isfinite(scene.image.points[..., 0])


def test_ply_keeps_site_coordinates(site_ply):
    path, scene, seen = site_ply
    assert_array_equal(rs.read_points(path), scene.image.points[seen])


def test_open3d_reads_the_labels_and_residuals_of_a_ply(site_ply):
    path, scene, seen = site_ply
    cloud = pytest.importorskip("open3d").t.io.read_point_cloud(str(path)).point
    assert_array_equal(cloud.positions.numpy(), scene.image.points[seen])
    assert_array_equal(cloud.scalar_label.numpy()[:, 0], scene.labels[seen])
    assert_array_equal(cloud.scalar_residual.numpy()[:, 0], scene.residuals[seen].astype(np.float32))


@pytest.mark.parametrize("shape", [(1, 1), (20, 30)])
@pytest.mark.parametrize("suffix", [".json", ".csv", ".png", ".tif", ".ply", ".html"])
def test_a_scene_with_no_returns_can_be_saved(tmp_path, suffix, shape):
    rs.save(rs.segment(rs.from_depth(np.zeros(shape), rs.Camera(5, 5, 0, 0))), tmp_path / f"a{suffix}")
    assert (tmp_path / f"a{suffix}").stat().st_size > 0


def test_a_refused_save_leaves_the_old_file_and_no_other(tmp_path):
    (path := tmp_path / "a.ply").write_text("old")
    with pytest.raises(ValueError, match="needs a scene"):
        rs.save(showcase()[1].surfaces, path)
    with pytest.raises(ValueError, match=r"'\.xlsx' cannot be written"):
        rs.save(showcase()[1], tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="scene or surfaces"):
        rs.save(np.eye(3), tmp_path / "a.json")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
