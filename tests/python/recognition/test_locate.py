import json
import pickle
from pathlib import Path

import numpy as np
import pytest
import rangeseg as rs
from blocks import carried, mesh, miss, moved, returns, rigid, solids
from rangeseg import simulate
from rangeseg.cli import main
from rangeseg.recognition import Published

from benchmarks import trials

CAMERA = rigid([0, 0, 0.6], "x", 215)
PLACED = [
    ("bracket", CAMERA @ rigid([-0.15, 0.05, 0.01], "z", 30)),
    ("bracket", CAMERA @ rigid([0.12, -0.08, 0.03], "yz", [15, -50])),
    ("step", CAMERA @ rigid([0.02, 0.08, 0.02], "z", 125)),
    ("stranger", CAMERA @ rigid([-0.06, -0.1, 0.015], "z", 20)),
]
TABLE = moved([simulate.wall([0, 0, 1], 0)], CAMERA)
PIXEL = 0.6 / 435  # the footprint of one


def scan(world, seed=0):
    return simulate.scanner(seed, (360, 480), world)


@pytest.fixture(scope="module")
def image():
    return scan(TABLE + [solid for name, pose in PLACED for solid in solids(name, pose)]).image


@pytest.fixture(scope="module")
def library():
    library = rs.Library()
    for name in ("bracket", "step"):
        library.add(name, mesh(name))
    return library


@pytest.fixture(scope="module")
def finds(library, image):
    return library.locate(image)


def check_poses(finds, frame=None, unit=1, tolerance=PIXEL / 5):
    assert sorted(find.name for find in finds) == ["bracket", "bracket", "step"]
    for name, pose in PLACED[:3]:
        true = (np.eye(4) if frame is None else frame) @ pose
        true[:3, 3] *= unit
        corners = mesh(name).vertices * unit
        assert min(miss(find.pose, true, corners) for find in finds if find.name == name) < tolerance * unit


def test_each_copy_is_found_in_its_pose_and_the_stranger_is_not(finds):
    check_poses(finds)
    assert [find.score for find in finds] == sorted((find.score for find in finds), reverse=True)


def test_the_masks_are_the_parts_own_pixels(finds):
    assert sum(find.mask.astype(int) for find in finds).max() == 1
    for name, pose in PLACED[:3]:
        true = scan(solids(name, pose)).faces > 0
        assert max((find.mask & true).sum() / (find.mask | true).sum() for find in finds) > 0.93


def test_the_result_is_the_same_at_any_thread_count_and_after_a_round_trip(library, image, finds, tmp_path):
    library.save(tmp_path / "parts")
    copies = rs.Library.load(tmp_path / "parts"), pickle.loads(pickle.dumps(library))
    for again in (copy.locate(rs.segment(image), threads=count) for copy, count in zip(copies, (1, 3), strict=True)):
        assert [find.to_dict() for find in again] == [find.to_dict() for find in finds]


@pytest.mark.parametrize(("unit", "shift"), [(1e-4, (0, 0, 0)), (1e3, (0, 0, 0)), (1, (4e5, 5e6, 300))])
def test_neither_the_unit_nor_the_frame_matters(image, unit, shift):
    library, frame = rs.Library(), rigid(shift, "xz", [70, 10])
    for name in ("bracket", "step"):
        library.add(name, rs.from_mesh(mesh(name).vertices * unit, mesh(name).triangles[:, ::-1]))
    elsewhere = rs.from_points(carried(frame, image.points) * unit, origin=np.multiply(shift, unit))
    check_poses(library.locate(elsewhere), frame, unit)


def test_a_cloud_is_searched_too(library, image):
    points = np.random.default_rng(0).permutation(returns(image))
    finds = library.locate(rs.from_cloud(points, origins=(0, 0, 0)))
    check_poses(finds)
    for find in finds:
        assert np.linalg.norm(points[find.mask] - find.pose[:3, 3], axis=1).max() < 0.1


def test_a_view_gives_the_pose_from_its_own_frame(image):
    name, pose = PLACED[2]
    library, taught = rs.Library(), [CAMERA @ rigid([0, 0, 0.02], "z", degrees) for degrees in (300, 135)]
    views = [scan(TABLE + solids(name, at), seed=1).image for at in taught]
    library.add(name, *views, masks=[scan(solids(name, at)).faces > 0 for at in taught])
    (find,) = library.locate(image)
    assert miss(find.pose @ taught[find.view], pose, mesh(name).vertices) < PIXEL / 2


def test_a_free_form_is_found_beside_another():
    rng, (a, b) = np.random.default_rng(0), (trials.altitudes(trials.SURFACES[n]) for n in trials.FREEFORM_IDS[:2])
    scene = np.hstack([b, np.rot90(a) + 5])
    library = trials.library_of({"a": a})
    (find,) = library.locate(trials.image_of(scene + rng.normal(0, 0.3, scene.shape)))
    true = rigid([a.shape[1], a.shape[0] - 1, 5], "z", -90)
    assert miss(find.pose, true, returns(trials.image_of(a))) < 0.3


def test_only_the_masked_part_of_a_scene_is_searched(library, image):
    left = np.indices(image.shape)[1] < 200
    assert [find.name for find in library.locate(rs.segment(image, mask=left))] == ["bracket"]


def test_a_bare_or_empty_scene_has_no_finds(library):
    assert library.locate(scan(TABLE).image) == []
    for z in (np.full((9, 9), np.nan), np.zeros((1, 1)), np.zeros((0, 0))):
        assert library.locate(rs.from_height_map(z, (1, 1))) == []


def test_a_mesh_model_is_recognised(library, image):
    names = [library.recognize(image, scan(solids(name, pose)).faces > 0).name for name, pose in PLACED]
    assert names == ["bracket", "bracket", "step", None]


def test_a_version_1_library_says_that_its_models_must_be_added_again(image, tmp_path):
    old = rs.Library.load(Path(__file__).with_name("version1_mixture.rslib"))
    old.add("step", mesh("step"))
    old.save(tmp_path / "grown")
    library = rs.Library.load(tmp_path / "grown")
    with pytest.raises(ValueError, match=r"'ball'.*added again"):
        library.locate(image)
    for name in list(library)[:2]:
        library.remove(name)
    assert [find.name for find in library.locate(image)] == ["step"]


def test_a_thread_count_beyond_32_bits_is_capped(library, image):
    part = image[::4, ::4]
    assert library.recognize(part, threads=2**40) == library.recognize(part, threads=1)


def test_misuse_is_named(library, image):
    for message, call in {
        "empty": lambda: rs.Library().locate(image),
        "needs a RangeImage": lambda: library.locate(image.points),
        "threads": lambda: library.locate(image, threads=0),
        "one mesh": lambda: library.add("b", mesh("step"), image),
        "too little surface": lambda: library.add("b", rs.from_mesh(np.ones((3, 3)), [[0, 1, 2]])),
        "only range images": lambda: rs.Library(Published()).add("b", mesh("step")),
    }.items():
        with pytest.raises(ValueError, match=message):
            call()
    assert list(library) == ["bracket", "step"]


def test_the_command_finds_a_part_from_its_file_and_draws_it(image, tmp_path, capsys):
    pytest.importorskip("matplotlib")
    part = mesh("step")
    lines = [f"v {x} {y} {z}" for x, y, z in part.vertices] + [f"f {a} {b} {c}" for a, b, c in part.triangles + 1]
    library, obj, scene, picture = (str(tmp_path / name) for name in ("parts", "step.obj", "bin.npy", "bin.png"))
    Path(obj).write_text("\n".join(lines))
    np.save(scene, image.points)
    assert main(["library", "add", library, "$step$", obj]) == 0
    capsys.readouterr()
    assert main(["locate", library, scene, "--json", "--picture", picture]) == 0
    (find,) = json.loads(capsys.readouterr().out)["finds"]
    assert miss(np.array(find["pose"]), PLACED[2][1], part.vertices) < PIXEL / 5
    assert Path(picture).read_bytes().startswith(b"\x89PNG")
    assert main(["locate", library, obj]) == 1
    assert "got Mesh" in capsys.readouterr().err


def test_the_command_takes_the_stations_of_a_file_as_one_cloud(library, image, tmp_path, capsys):
    halves = np.array_split(returns(image[::2, ::2]), 2)
    with (tmp_path / "site.pts").open("w") as file:
        for half in halves:
            np.savetxt(file, half, "%.6f", header=str(len(half)), comments="")
    library.save(tmp_path / "parts")
    assert main(["locate", str(tmp_path / "parts"), str(tmp_path / "site.pts"), "--scan", "all", "--json"]) == 0
    finds = library.locate(rs.read(tmp_path / "site.pts", scan="all"))
    assert finds and json.loads(capsys.readouterr().out)["finds"] == [find.to_dict() for find in finds]
