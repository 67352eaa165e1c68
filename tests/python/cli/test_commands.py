import io
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import rangeseg as rs
from frames import ENVIRONMENT, PITCH, started, write_step, write_steps
from PIL import Image
from rangeseg import cli


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder. Gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = cli.main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_the_option_that_a_refusal_names_settles_a_table(run):
    y, x = np.mgrid[:20, :30].reshape(2, -1)
    z = 5 + np.random.default_rng(0).normal(0, 0.01, 600)
    np.savetxt("points.csv", np.c_[np.arange(600), x, y, z], delimiter=",")
    rows = [",".join(map(str, row)) for row in np.c_[np.arange(20) / 5, z.reshape(20, 30)]]
    Path("map.csv").write_text("\n".join([*rows[:9], "," * 30, *rows[9:]]))
    for line, option in [
        ("fit points.csv", "--columns 1 2 3"),
        ("segment map.csv --pitch 1 1 --skip 0 1", "--empty-rows drop"),
    ]:
        status, _, errors = run(line)
        assert status == 1 and "Give " + option.split()[0][2:].replace("-", "_") in errors
        (plane,) = json.loads(run(f"{line} {option} --json")[1])["surfaces"]
        assert abs(plane["offset"]) == pytest.approx(5, abs=0.01)


def test_the_demo_finds_each_kind_within_its_deviations(run):
    status, out, _ = run("demo --out tour --json")
    rows = json.loads(out)["comparison"]
    right = [row for row in rows if row["kind"] == row["true_kind"]]
    assert status == 0 and {row["kind"] for row in right} == {"plane", "sphere", "cylinder", "cone", "torus", "quadric"}
    assert all(abs(row["estimate"] - row["truth"]) < 5 * row["std"] for row in right)
    assert Image.open("tour/demo.png").width > 1000


def test_the_demo_prints_the_truth_beside_each_estimate(run):
    estimate, truth = re.search(r"sphere .* radius +(\S+) ± \S+ +(\S+)", run("demo")[1]).groups()
    assert [float(estimate), float(truth)] == pytest.approx([0.8 * 0.8 / 8.5] * 2, abs=1e-5)


def test_segment_prints_a_table_and_writes_what_the_library_finds(run):
    Image.fromarray(np.full((48, 64), 2000, np.uint16)).save("wall.png")
    Path("camera.json").write_text('{"fx": 60, "fy": 60, "cx": 32, "cy": 24}')
    line = "segment wall.png --camera camera.json --scale 0.001 --out out"
    status, out, errors = run(line)
    scene = rs.segment(rs.read("wall.png", "camera.json", 0.001))
    assert (status, errors) == (0, "") and re.search(r"1 +plane +3072 .* extent 2\.1 × 1\.567", out)
    assert scene.surfaces[0].offset == pytest.approx(2.0)
    assert sorted(path.name for path in Path("out").iterdir()) == ["wall.json", "wall.labels.png"]
    assert rs.load("out/wall.json").surfaces == scene.surfaces
    assert np.array_equal(Image.open("out/wall.labels.png"), scene.labels)
    assert run(line)[1] == out
    printed = run(f"{line} --json --picture --report --csv --ply")[1]
    assert json.loads(printed) == json.loads(Path("out/wall.json").read_text())
    assert len(list(Path("out").iterdir())) == 6


def test_a_batch_names_a_bad_file_and_fails_at_the_end(run):
    write_steps(Path("in"), 3)[1].write_text("no scan")
    status, out, errors = run("segment in --pitch 1 1 --out out")
    assert status == 1 and re.fullmatch(r"rangeseg: in.1\.npy: .*\n", errors)
    assert "2.npy -> 2.json: 2 planes" in out and out.endswith("3 frames: 2 segmented, 1 failed\n")
    assert run("segment in --pitch 1 1")[1].count("standard deviation") == 2


def test_settings_come_from_toml_as_notepad_saves_it(run):
    write_step(Path("a.npy"), 1)
    Path("s.toml").write_bytes(b"\xef\xbb\xbf# mine\r\nmin_pixels = 1500\r\n")
    document = json.loads(run("segment a.npy --pitch 1 1 --config s.toml --json")[1])
    assert (document["settings"]["min_pixels"], len(document["surfaces"])) == (1500, 1)
    Path("s.toml").write_text("[published]\nthreshold = 30")
    document = json.loads(run("segment a.npy --pitch 1 1 --config s.toml --json")[1])
    assert document["settings"]["published"]["threshold"] == 30


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("segment missing.png", "missing.png: No such file"),
        ("segment 'two\nlines.png'", "No such file"),
        ("segment a.npy", "camera.*pitch"),
        ("segment a.npy --camera missing.json", "missing.json: No such file"),
        ("segment a.npy --pitch 1 1 --config unknown.toml", "unknown.toml.*'min_pixel'"),
        ("segment a.npy --pitch 1 1 --config broken.toml", "broken.toml.*line 1"),
        ("segment a.npy --pitch 1 1 --out a.npy", "is a file"),
        ("segment a.npy --pitch 1 1 --scan 1", "from 0 to 0"),
        ("segment a.npy --pitch 1 1 --picture", "--out"),
        ("segment a.npy --scale 0,001", "--scale.*0.001"),
        ("segment a.npy --jobs 0", "--jobs.*1 or more"),
        ("segment a.npy --jobs 2 --scheduler a", "not allowed"),
        ("segment a.npy --scheduler nonsense://a", "nonsense"),
        ("segment", "required: INPUT"),
        ("fit few.xyz --kind sphere", "few.xyz.*points"),
        ("fit few.xyz --kind helix", "invalid choice"),
        ("recognize missing.rslib a.npy", "missing.rslib"),
        ("library add a.npy name a.npy --pitch 1 1", "a.npy"),
        ("library", "required"),
        ("demo --out a.npy", "a.npy"),
    ],
)
def test_bad_input_gives_one_line_and_a_failure(run, line, message):
    if "--scheduler nonsense" in line:
        pytest.importorskip("distributed")
    write_step(Path("a.npy"), 1)
    texts = {"unknown.toml": "min_pixel = 5", "broken.toml": "detail = coarse", "few.xyz": "0 0 1\n1 0 1\n0 1 1\n"}
    for name, text in texts.items():
        Path(name).write_text(text)
    status, out, errors = run(line)
    assert status != 0 and out == ""
    assert re.fullmatch(f"rangeseg: .*{message}.*\n", errors)


def test_fit_measures_a_sphere_with_its_radius_free_or_fixed(run):
    rng = np.random.default_rng(0)
    ways = rng.normal(size=(500, 3)) - [0, 0, 2]
    np.savetxt("a.xyz", ways / np.linalg.norm(ways, axis=1)[:, None] * rng.normal(2, 1e-3, (500, 1)) + [0, 0, 30])
    assert float(re.search(r"radius +(\S+) ±", run("fit a.xyz")[1])[1]) == pytest.approx(2, abs=1e-3)
    (sphere,) = json.loads(run("fit a.xyz --kind Sphere --origin -1e-3 0 0 --radius 2 --json")[1])["surfaces"]
    assert sphere["radius"] == 2 and sphere["center"] == pytest.approx([0, 0, 30], abs=1e-3)


def test_fit_takes_a_known_axis_and_can_keep_every_point(run):
    points = np.random.default_rng(0).normal(0, (1, 1, 1e-3), (200, 3))
    points[0, 2] = 0.2
    np.savetxt("a.xyz", points)
    result = json.loads(run("fit a.xyz --kind plane --axis 0 0 -1 --no-outliers --json")[1])
    assert (result["settings"]["outliers"], result["settings"]["axis"]) == (False, [0, 0, -1])
    assert result["surfaces"][0]["center"][2] == pytest.approx(points[:, 2].mean())
    assert "199 of 200" in run("fit a.xyz --axis 0 0 1")[1]


def test_a_library_grows_and_names_probes(run):
    y, x = np.mgrid[-30:31, -30:31]
    squares = {"ball": x**2 + y**2, "pipe": x**2, "probe": y**2, "stranger": 0.3 * x**2, "tiny": np.zeros((3, 4))}
    for name, square in squares.items():
        np.save(name, np.sqrt(50**2 - square) + np.random.default_rng(0).normal(0, 0.01, square.shape))
    for name in ("ball", "pipe"):
        assert run(f"library add lib {name} {name}.npy --pitch 1 1")[0] == 0
    assert "already has" in run("library add lib ball pipe.npy --pitch 1 1")[2]
    assert run("library add lib half pipe.npy missing.npy --pitch 1 1")[0] == 1
    assert json.loads(run("library list lib --json")[1])["models"] == ["ball", "pipe"]

    status, out, errors = run("recognize lib tiny.npy probe.npy stranger.npy --pitch 1 1")
    assert status == 1 and re.fullmatch("rangeseg: tiny.npy: .*too small.*\n", errors)
    assert re.search(r"probe.npy +all +pipe .*\nstranger.npy +all +\(unknown\)", out)
    match = json.loads(run("recognize lib ball.npy --pitch 1 1 --each surface --json")[1].splitlines()[0])
    assert (match["name"], match["labels"]) == ("ball", [1])

    assert [run(f"library remove lib {name}")[0] for name in ("ball", "ball", "pipe")] == [0, 1, 0]
    assert "is empty" in run("recognize lib probe.npy --pitch 1 1")[2]


@pytest.mark.parametrize("command", ["", "demo", "segment", "fit", "library", "library add", "recognize"])
def test_help_shows_examples_that_parse(run, command):
    examples = run(f"{command} --help")[1].split("examples:\n")[1].splitlines()
    assert examples
    for example in (line for line in examples if "--help" not in line):
        assert cli._parser().parse_args(shlex.split(example)[1:]).run


def test_a_terminal_gets_a_progress_bar(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    write_steps(Path("in"), 3)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    run("segment in --pitch 1 1 --out out")
    assert "0/3" in terminal.getvalue()


def test_segment_starts_without_the_heavy_libraries(tmp_path):
    script = "import sys; from rangeseg.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "segment", write_step(tmp_path / "a.npy", 1), *PITCH, "--out", tmp_path]
    loaded = set(subprocess.check_output(command, env=ENVIRONMENT, encoding="utf-8").split())
    assert "plane" in loaded and not loaded & {"matplotlib", "scipy", "distributed", "tqdm", "tifffile", "yaml"}


def test_a_reader_that_leaves_early_causes_no_traceback(tmp_path):
    with started("segment", *write_steps(tmp_path, 2), *PITCH) as process:
        process.stdout.close()
        assert process.stderr.read() == ""
