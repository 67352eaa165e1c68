import json
from functools import cache

import numpy as np
import pytest
import rangeseg as rs
from browser import visit
from numpy.testing import assert_allclose, assert_array_equal
from parts import hub, owners, sampled, soup, turned
from rangeseg.cli import main
from rangeseg.pictures.space import SpaceViews

SITE = np.array([5e5, 54e5, 300])
BOTH = pytest.mark.parametrize("kind", ["mesh", "cloud"])
VISITOR = """<script>onload = async () => {
  const stage = document.getElementById("stage"), box = stage.getBoundingClientRect();
  const send = (type, x, y, more) => stage.dispatchEvent(new PointerEvent(
    type, {clientX: box.left + x * box.width, clientY: box.top + y * box.height, bubbles: true, ...more}));
  const column = () => {
    const labels = [...Array(400).keys()].map(k => {
      send("pointermove", 0.5, k / 400);
      const tip = document.querySelector("aside");
      return tip.checkVisibility() ? parseInt(tip.innerText) : 0;
    });
    // A lone pixel may show through a gap between points.
    return [...new Set(labels.filter((label, k) => label && label === labels[k + 1] && label === labels[k + 2]))];
  };
  requestAnimationFrame = draw => queueMicrotask(draw);
  const seen = {first: column()};
  send("pointerdown", 0.5, 0.9);
  await send("pointermove", 0.5, 0.1, {buttons: 1});
  seen.turned = column();
  document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
}</script>"""


@cache
def part(kind):
    corners, faces = turned(hub(), 48 if kind == "mesh" else 360)
    if kind == "mesh":
        scene = rs.segment(rs.from_mesh(*soup(corners + SITE)))
    else:
        points, faces = sampled(corners + SITE, faces, 40_000, 0.02)
        points[5] = np.nan
        scene = rs.segment(rs.from_cloud(points))
    return scene, [face.label for face in owners(scene, faces)]


@BOTH
def test_the_result_the_table_and_the_labels_come_back(tmp_path, kind):
    scene = part(kind)[0]
    for suffix in ("json", "csv", "npy", "txt"):
        rs.save(scene, tmp_path / f"a.{suffix}")
    result = rs.load(tmp_path / "a.json")
    assert result.surfaces == scene.surfaces and result.elements == {"mesh": "triangles", "cloud": "points"}[kind]
    assert json.loads((tmp_path / "a.json").read_text())["surfaces"] == [face.to_dict() for face in scene.surfaces]
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 1 + len(scene.surfaces)
    assert_array_equal([np.load(tmp_path / "a.npy"), np.loadtxt(tmp_path / "a.txt")], [scene.labels] * 2)
    with pytest.raises(ValueError, match=r"as \.npy or \.txt"):
        rs.save(scene, tmp_path / "a.png")


def test_a_ply_keeps_the_triangles_in_order_and_each_vertex_has_its_own_faces_label(tmp_path):
    scene = part("mesh")[0]
    rs.save(scene, path := tmp_path / "a.ply")
    copy = rs.read(path)
    assert_array_equal(copy.vertices[copy.triangles], scene.source.vertices[scene.source.triangles])
    body = path.read_bytes().partition(b"end_header\n")[2]
    vertices = np.frombuffer(body, "V27,<i4,<f4", len(copy.vertices))
    assert (vertices["f1"][copy.triangles] == scene.labels[:, None]).all() and abs(vertices["f2"]).max() < 1e-6


@pytest.mark.parametrize("suffix", ["las", "laz"])
def test_a_las_has_each_return_with_its_label_and_residual(tmp_path, suffix):
    laspy, scene = pytest.importorskip("laspy"), part("cloud")[0]
    rs.save(scene, path := tmp_path / f"a.{suffix}")
    saved = laspy.read(path)
    assert saved.header.are_points_compressed == (suffix == "laz")
    assert_allclose(saved.xyz, np.delete(scene.source.points, 5, axis=0), rtol=0, atol=1e-6)
    assert_array_equal(saved.label, np.delete(scene.labels, 5))
    assert_allclose(saved.residual, np.delete(scene.residuals, 5), atol=1e-7)
    assert_array_equal([saved.return_number, saved.number_of_returns], 1)
    assert_allclose([saved.header.mins, saved.header.maxs], [saved.xyz.min(axis=0), saved.xyz.max(axis=0)], rtol=1e-12)


def test_a_command_labels_a_las_keeps_its_fields_and_resumes(tmp_path, capsys):
    laspy = pytest.importorskip("laspy")
    header = laspy.LasHeader(point_format=1)
    header.scales, header.offsets = np.full(3, 1e-4), SITE
    header.vlrs.append(laspy.VLR("survey", 7, record_data=b"site datum"))
    tile = laspy.LasData(header)
    tile.x, tile.y, tile.z = np.delete(part("cloud")[0].source.points, 5, axis=0).T
    tile.intensity, tile.withheld = np.arange(len(tile.x)), np.arange(len(tile.x)) == 3
    tile.write(tmp_path / "tile.las")
    for _ in range(2):
        assert main(["segment", str(tmp_path), "--out", str(tmp_path), "--laz"]) == 0
        assert capsys.readouterr().out.split()[:3] == ["label", "kind", "points"]
    assert next(rs.Batch(tmp_path, tmp_path, extras="laz").run()).reused
    saved, labels = laspy.read(tmp_path / "tile.labels.laz"), np.load(tmp_path / "tile.labels.npy")
    assert_array_equal([saved.X, saved.intensity, saved.label], [tile.X, tile.intensity, labels])
    assert labels[3] == 0 and labels.max() == 8 and saved.vlrs[0].record_data == b"site datum"
    with pytest.raises(ValueError, match="not this scene's file"):
        rs.save(part("cloud")[0], tmp_path / "a.las", original=tmp_path / "tile.las")


@BOTH
def test_the_picture_shows_the_part_upright_and_its_faces_in_turn(tmp_path, kind):
    scene, (base, _, rim, shoulder, fillet, neck, top, bore) = part(kind)
    column = SpaceViews(scene).labels[:, 360]
    first_rows = {label: np.flatnonzero(column == label).mean() for label in (bore, neck, fillet, rim)}
    assert list(first_rows.values()) == sorted(first_rows.values())
    assert {top, shoulder} < set(column) and np.mean(column == base) < 0.01
    assert len(scene.plot(tmp_path / "a.png").axes[0].texts) >= 5


@BOTH
def test_the_report_picks_the_faces_under_the_pointer_as_it_is_turned(tmp_path, kind):
    scene, (base, chamfer, rim, _, fillet, neck, top, bore) = part(kind)
    rs.save(scene, page := tmp_path / "a.html")
    seen = visit(page, VISITOR)
    assert [label for label in seen["first"] if label in (top, bore, fillet, rim)][-2:] == [fillet, rim]
    assert {top, bore, neck} < set(seen["first"])
    assert base in seen["turned"] and set(seen["turned"]) <= {base, chamfer, rim, bore}
