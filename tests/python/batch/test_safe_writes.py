"""A batch loses no file: neither an earlier result nor one of the user's."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import rangeseg as rs
from frames import height_in, step, write_step
from rangeseg.export import ply

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes")


@pytest.fixture
def out(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


@pytest.fixture
def run(tmp_path, out):
    def one(name="a.npy", **options):
        (outcome,) = rs.Batch(write_step(tmp_path / "in" / name, 1), out, pitch=(1, 1), **options).run()
        return outcome

    return one


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def full_disk(*_):
    raise OSError(28, "No space left on device")


def test_a_failed_write_leaves_the_earlier_result_whole(run, out, monkeypatch):
    run(extras=["csv", "ply"])
    before = contents(out)
    monkeypatch.setattr(ply, "write", full_disk)
    assert "No space" in run(extras=["ply"], scale=2).error
    assert contents(out) == before


@pytest.mark.parametrize("failing", range(7))
def test_a_failed_move_leaves_the_earlier_result_whole(run, out, monkeypatch, failing):
    run(extras=["csv", "ply"])
    before, moves, replace = contents(out), [], Path.replace

    def flaky(source, target):
        if out in (source.parent, target.parent):
            moves.append(source)
            if len(moves) == failing + 1:
                full_disk()
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", flaky)
    assert "No space" in run(extras=["ply"], scale=2).error
    assert contents(out) == before


@pytest.mark.parametrize("extras", [[], ["ply"]])
@pytest.mark.parametrize(("name", "text"), [("a.labels.ply", "mine"), ("a.labels.png", "mine"), ("a.json", "")])
def test_a_file_of_the_users_own_is_neither_deleted_nor_replaced(run, out, name, text, extras):
    (out / name).write_text(text)
    outcomes = [run(extras=extras, scale=scale) for scale in (1, 2, 2)]
    assert (out / name).read_text() == text
    assert [height_in(rs.load(outcome.output)) for outcome in outcomes] == [2, 2, 2]
    assert [outcome.reused for outcome in outcomes] == [False, False, True]


def test_a_file_that_the_user_adds_or_edits_outlives_the_result(run, out):
    run(extras=["csv"])
    for name in ("a.labels.ply", "a.surfaces.csv"):
        (out / name).write_text("mine")
    assert run(scale=2).error is None
    assert "a.labels.ply is in the way" in run(scale=2, extras=["ply"], force=True).error
    assert (out / "a.labels.ply").read_text() == (out / "a.surfaces.csv").read_text() == "mine"


def test_a_grid_is_done_again_when_its_units_change(tmp_path, out):
    rows = "".join(" ".join(map(str, row)) + "\n" for row in step(1))
    header = "nrows {}\nncols {}\nxllcorner 0\nyllcorner 0\ncellsize 1\n".format(*step(1).shape)
    (path := tmp_path / "a.asc").write_text(header + rows)
    heights = []
    for metres in (1, 2):
        path.with_suffix(".prj").write_text(f'PROJCS["a",UNIT["m",1]],VERTCS["b",UNIT["c",{metres}]]')
        (outcome,) = rs.Batch(path, out).run()
        heights.append(height_in(outcome.result()))
    assert heights == [1, 2]


@linux
@pytest.mark.parametrize("name", ["скан.npy".encode("cp1251"), b"...npy", b"..npy", b"\xff" * 240 + b".npy"])
def test_results_stay_in_their_folder_whatever_the_name(run, out, tmp_path, name):
    assert run(os.fsdecode(name)).output.parent == out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in", "out"] and len(contents(out)) == 2


@linux
@pytest.mark.parametrize("name", ["a.json", "a.labels.png"])
def test_no_result_leaves_its_folder_through_a_link(run, out, tmp_path, name):
    (out / name).symlink_to(tmp_path / "elsewhere")
    assert run().error is None
    assert (out / name).is_symlink() and not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize("scale", [None, 2])
def test_a_resume_clears_what_a_killed_run_left_and_nothing_else(run, out, tmp_path, scale):
    run()
    (out / ".mine.tmp").write_text("mine")
    before = contents(out).keys()
    script = (
        "import os, sys, rangeseg\n"
        "rangeseg.export.ply.write = lambda *_: os._exit(9)\n"
        "list(rangeseg.Batch(*sys.argv[1:], pitch=(1, 1), scale=2, extras='ply').run())"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "in", out]).returncode == 9
    assert len(list(out.iterdir())) > len(before)
    assert run(scale=scale).reused == (scale is None)
    assert contents(out).keys() == before


@linux
def test_no_library_sends_a_name_to_the_terminal_raw(tmp_path, out):
    exr = pytest.importorskip("OpenEXR")
    write_step(tmp_path / "in" / "a\x1b[31m.npy", 1)
    exr.File({}, {"Z": step(1).astype("f4")}).write(str(cut := tmp_path / "in" / "b\x1b[31m.exr"))
    cut.write_bytes(cut.read_bytes()[:-20])
    words = [
        "-m",
        "rangeseg",
        "segment",
        tmp_path / "in",
        "--pitch",
        "1",
        "1",
        "--out",
        out,
        "--picture",
        "--jobs",
        "2",
    ]
    done = subprocess.run([sys.executable, *words], capture_output=True)
    assert b"1 segmented, 1 failed" in done.stdout and b"\x1b" not in done.stdout + done.stderr


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_no_librarys_warning_lands_among_the_results(tmp_path, jobs):
    exr = pytest.importorskip("OpenEXR")
    write_step(tmp_path / "in" / "a.npy", 1)
    exr.File({}, {"Z": step(1).astype("f4")}).write(str(cut := tmp_path / "in" / "b.exr"))
    cut.write_bytes(cut.read_bytes()[:-20])
    words = ["-m", "rangeseg", "segment", tmp_path / "in", "--pitch", "1", "1", "--json", "--jobs", jobs]
    done = subprocess.run([sys.executable, *words], capture_output=True)
    assert json.loads(done.stdout)["name"] == "a.npy" and b"truncated" in done.stderr
