"""Public scans. Where each thing lies in its scan is model-labelled, but for the Kinect's own labels."""

import numpy as np
import pytest
import rangeseg as rs
from PIL import Image
from views import under


@pytest.fixture(scope="module")
def kitchen(data):
    """A Kinect's view of a table, and the data set's label for each part."""
    return rs.segment(rs.read(data / "osd/learn33.pcd")), np.array(Image.open(data / "osd/derived/learn33_label.png"))


def test_a_kinects_table_is_one_plane(kitchen):
    scene, parts = kitchen
    table = under(scene, parts == 1)
    assert table.kind == "plane"
    assert (scene.labels[parts == 1] == table.label).mean() > 0.98
    assert (parts[scene.labels == table.label] == 1).mean() > 0.98


@pytest.mark.parametrize("part", [2, 3])
def test_a_kinects_cans_are_cylinders(kitchen, part):
    scene, parts = kitchen
    assert any(s.kind == "cylinder" and np.median(parts[scene.labels == s.label]) // 10 == part for s in scene.surfaces)


@pytest.mark.parametrize("crop", range(8))
def test_a_board_that_is_level_with_a_globe_is_not_dropped_with_it(data, crop):
    image = rs.read(data / "formats/open3d/TUM_depth.png", rs.Camera(525, 525, 319.5, 239.5), scale=2e-4)
    scene = rs.segment(image[:, crop:])
    board = np.median(scene.labels[115:135, 130:290])
    assert board > 0 and scene.surfaces[int(board) - 1].kind == "plane"
    assert np.mean(scene.labels[35:85, 80:130] == board) < 0.05


@pytest.mark.parametrize("statue", ["bunny", "dragon", "buddha"])
def test_a_statue_gives_few_primitives(data, statue):
    counts = {path.stem: len(rs.segment(rs.read(path)).surfaces) for path in data.glob(f"stanford_{statue}/*.ply")}
    assert max(counts.values()) <= 20, counts


@pytest.mark.parametrize("name", ["hdl32_source.ply", "hdl32_target.ply", "xt16.pcd", "room_scan1.pcd"])
def test_a_lidars_surfaces_hold_no_points_that_lie_far_off_them(data, name):
    scene = rs.segment(rs.read(data / "lidars" / name))
    assert abs(scene.residuals[scene.labels > 0]).max() < 0.5


@pytest.mark.parametrize("name", ["room_scan1.pcd", "room_scan2.pcd"])
def test_a_scanners_view_of_its_own_mount_does_not_make_its_noise_grow_with_range(data, name):
    assert rs.segment(rs.read(data / "lidars" / name)).noise.exponent == pytest.approx(0, abs=0.3)


def profile(path):
    file = np.load(path)
    return rs.from_height_map(np.where(file["counts"] > 0, file["counts"] * file["unit"], np.nan), tuple(file["pitch"]))


THINGS = {
    "concrete floor": (rs.read, "e57_pump/pumpAVisualReferenceImage.e57", np.s_[100:200, 80:140], {"plane"}),
    "moulded dome": (rs.read, "heightmaps/gocator_replay.csv", np.s_[140:240, 160:210], {"sphere", "quadric"}),
    "scratched bullet": (rs.read, "heightmaps/sample-land.x3p", np.s_[:200, 80:680], {"cylinder"}),
    "tube": (profile, "sick/tube.npz", np.s_[400:740, 256:352], {"cylinder"}),
    "cupboard doors": (
        lambda path: rs.read(path, rs.Camera(585, 585, 320, 240), scale=1e-3),
        "kitchen/0453.png",
        np.s_[260:310, 330:500],
        {"plane"},
    ),
}


@pytest.mark.parametrize("thing", THINGS)
def test_a_real_thing_is_one_face_of_its_kind_wherever_the_cells_fall(data, thing):
    read, name, place, allowed = THINGS[thing]
    image = read(data / name)
    own = np.zeros(image.shape, bool)
    own[place] = np.isfinite(image.points[place][..., 2])
    for crop in (np.s_[:, :], np.s_[1:, 2:], np.s_[3:, 1:]):
        scene = rs.segment(image[crop])
        face = under(scene, own[crop])
        assert face.kind in allowed
        assert (scene.labels[own[crop]] == face.label).mean() > 0.7


@pytest.mark.parametrize("thing", THINGS)
def test_no_real_surface_is_absurd_or_hides_its_residuals(data, thing):
    read, name, *_ = THINGS[thing]
    scene = rs.segment(read(data / name))
    for surface in scene.surfaces:
        assert surface.rms == pytest.approx(
            np.sqrt(np.mean(scene.residuals[scene.labels == surface.label] ** 2)), rel=0.1
        )
        assert "radius" not in surface.std or surface.std["radius"] < surface.radius / 2


@pytest.mark.parametrize("name", ["stem1_17", "stem1_21", "stem2_22", "stem2_25"])
def test_a_tree_stem_is_a_cylinder_of_its_taped_girth(data, name):
    stem = rs.segment(
        rs.read(data / f"phones/{name}.png", rs.Camera(184.76, 184.73, 121.04, 87.68), scale=1e-3)
    ).surfaces[0]
    assert (stem.kind, 2 * np.pi * stem.radius) == (
        "cylinder",
        pytest.approx(0.67 if "1_" in name else 0.505, rel=0.15),
    )
