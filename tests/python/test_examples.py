"""Each script in examples/, on its own simulation, whose truth is known, and on a real scan."""

import json
import re
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest
import rangeseg as rs

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *map(str, arguments)])
        runpy.run_path(str(EXAMPLES / f"{name}.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


def numbers(name, text):
    return [float(number) for number in re.findall(rf"{name} (\S+) ±", text)]


def test_the_step_is_measured(run):
    out = run("step_height")
    assert numbers("step", out) == pytest.approx([0.02], abs=0.001)
    assert numbers("(?:x|y|radius)", out) == pytest.approx([4, 20, 1.5], abs=0.03)
    assert np.nanstd(np.load("residuals.npy")) == pytest.approx(0.005, rel=0.05)


def test_the_faces_of_a_bushing_are_called_out(run):
    out = run("part_faces")
    assert sorted(numbers("(?:diameter|radius|taper,)", out)) == pytest.approx([2, 12, 20, 32, 45], abs=1e-3)
    assert sorted(numbers("plane,", out)) == pytest.approx([4, 20], abs=1e-4)


def test_each_pipe_gets_its_catalogue_size_alone(run):
    assert re.findall(r"diameter .*, (.*)", run("pipes")) == ["DN300", "DN150", "DN200"]


def test_a_run_is_followed_through_its_elbow(run):
    bent = run("pipes").split("run ")[3]
    ((degrees, radius),) = re.findall(r"bend of (\S+) degrees at radius (\S+)", bent)
    assert bent.count("straight") == 2
    assert (float(degrees), float(radius)) == pytest.approx((90, 0.305), rel=0.05)
    assert float(re.search(r"length (\S+),", bent)[1]) == pytest.approx(1.6 + 0.305 * np.pi / 2, abs=0.08)


@pytest.mark.parametrize(
    ("value", "std", "size"),
    [(0.0605, 0.0005, "DN50"), (0.0605, 0.005, "size uncertain"), (0.068, 0.0005, "no listed size")],
)
def test_a_size_is_named_only_if_the_others_are_ruled_out(value, std, size):
    assert runpy.run_path(str(EXAMPLES / "pipes.py"))["catalogue_size"](rs.Measurement(value, std)) == size


def test_the_table_goes_and_the_objects_stay(run):
    assert set(re.findall(r"  <(\w+)", run("tabletop"))) == {"Plane", "Sphere", "Cylinder", "Cone", "Quadric"}
    assert 0.2 < np.mean(np.load("objects_0.npy") > 0) < 0.3


def test_a_room_has_six_landmarks_that_replay_alike(run):
    out = run("plane_landmarks")
    planes = [json.loads(line) for line in out.splitlines()]
    assert sorted(plane["landmark"] for plane in planes) == sorted([1, 2, 3, 4, 5, 6] * 3)
    assert sorted(plane["d"] for plane in planes[:6]) == pytest.approx([1.5, 1.5, 4, 4, 5, 5], abs=0.002)
    assert all(np.linalg.eigvalsh(plane["covariance"]).min() > 0 for plane in planes)
    assert run("plane_landmarks") == out


def test_the_target_is_found_beside_its_stand(run):
    assert numbers("(?:x|y|z|radius)", run("sphere_target")) == pytest.approx([0, 0, 0.4, 0.05], abs=5e-5)


def test_a_real_base_plate_is_the_datum(run, data):
    assert float(re.search(r"datum, rms (\S+),", run("step_height", data / "heightmaps/gocator_replay.csv"))[1]) < 0.1


def test_the_inspection_guide_measures_a_real_plate(data, monkeypatch):
    (block,) = re.findall(
        r"```py\n(.*?)```", (EXAMPLES.parent / "docs/jobs/step-height.md").read_text("utf-8"), re.DOTALL
    )
    monkeypatch.chdir(data / "sick")
    exec(block, names := {})
    datum, pads = names["datum"], names["pads"]
    assert len(pads) >= 10
    assert [rs.distance(datum, pad).value for pad in pads] == pytest.approx([5] * len(pads), abs=0.3)
    assert sorted(hole.radius for pad in pads for hole in pad.holes) == pytest.approx([4.8, 4.8, 14.3], abs=0.25)


def test_a_real_sequence_gives_landmarks_in_every_frame(run, data):
    Path("k.txt").write_text("585 0 320\n0 585 240\n0 0 1")
    frames = sorted((data / "kitchen").glob("*.png"))[::6]
    planes = list(map(json.loads, run("plane_landmarks", *frames, "--camera", "k.txt", "--scale", 0.001).splitlines()))
    assert {plane["frame"] for plane in planes} == set(range(len(frames)))
    assert all(np.linalg.eigvalsh(plane["covariance"]).min() > 0 for plane in planes)


def test_the_twin_risers_of_a_real_pump_have_one_radius(run, data):
    pytest.importorskip("pye57")
    runs = run("pipes", data / "e57_pump/pumpAVisualReferenceImage.e57").split("run ")

    def rises(text):
        return any(abs(float(z1) - float(z0)) > 0.9 for z0, z1 in re.findall(r"(\S+)\] to .* (\S+)\]", text))

    first, second = numbers("diameter", "".join(filter(rises, runs)))[:2]
    assert first == pytest.approx(second, rel=0.05)


def test_a_real_table_goes_and_its_cans_stay(run, data):
    reading = ("--camera", data / "formats/open3d/camera_primesense.json", "--scale", 0.001)
    assert run("tabletop", data / "osd/derived/learn33_depth.png", *reading).count("<Cylinder") >= 2
    assert np.mean(np.load("objects_0.npy") > 0) < 0.2


def test_a_real_frame_seen_twice_adds_no_landmark(run, data):
    frame, camera = data / "formats/tum/1341848230.910894.png", data / "formats/tum/TUM_fr3_long_val.K"
    planes = list(
        map(json.loads, run("plane_landmarks", frame, frame, "--camera", camera, "--scale", 2e-4).splitlines())
    )
    assert max(plane["landmark"] for plane in planes) == len(planes) / 2


def test_a_real_target_has_its_nominal_radius(run, data):
    assert numbers("radius", run("sphere_target", data / "nist_spheres/SPH101.xyz")) == pytest.approx([0.05], abs=3e-4)
