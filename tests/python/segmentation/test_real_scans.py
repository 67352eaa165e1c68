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


@pytest.mark.parametrize("statue", ["bunny", "dragon", "buddha"])
def test_a_statue_gives_few_primitives(data, statue):
    counts = {path.stem: len(rs.segment(rs.read(path)).surfaces) for path in data.glob(f"stanford_{statue}/*.ply")}
    assert max(counts.values()) <= 20, counts
