import json
import os
import signal
import sys

import pytest
import rangeseg as rs
from frames import PITCH, height_in, started, write_steps
from rangeseg.batch import executors
from rangeseg.batch.frames import Job

# More lines than a pipe holds, so that a run whose output is not being read cannot finish.
FRAMES = 120
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def saved_heights(out):
    return [height_in(rs.load(out / f"{k}.json")) for k in range(FRAMES)]


def test_workers_give_the_bytes_of_one_process(tmp_path):
    batch = rs.Batch(write_steps(tmp_path, 12), pitch=(1, 1))
    assert list(batch.run(jobs=2)) == list(batch.run())


class Fatal:
    """Ends the process that receives it, as running out of memory would."""

    name = "fatal"

    def __reduce__(self):
        return os._exit, (1,)


def test_a_frame_that_kills_its_worker_is_the_only_one_lost(tmp_path):
    job = Job({"pitch": (1, 1)}, {}, {}, (), force=False)
    frames = [executors.Frame(job, path.name, str(path), 0, None) for path in write_steps(tmp_path, 12)]
    outcomes = list(executors.in_processes([*frames[:2], Fatal(), *frames[2:]], 2))
    assert "died" in outcomes.pop(2).error
    assert [height_in(outcome.result()) for outcome in outcomes] == list(range(1, 13))


@posix
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_run_leaves_no_worker_and_resumes(tmp_path, how):
    # A shell's background job ignores SIGINT, and would pass that on to the command.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    write_steps(tmp_path / "in", FRAMES)
    with started("segment", tmp_path / "in", *PITCH, "--out", tmp_path / "out", "--jobs", 2, "--json") as process:
        for _ in range(5):
            process.stdout.readline()
        process.send_signal(getattr(signal, how))
        errors = process.communicate(timeout=60)[1]  # The pipes close only when the workers have gone too.
    if how == "SIGINT":
        assert (process.returncode, errors) == (130, "rangeseg: Interrupted.\n")
    done = len(list((tmp_path / "out").glob("*.json")))
    outcomes = list(rs.Batch(tmp_path / "in", tmp_path / "out", pitch=(1.0, 1.0)).run())
    assert 5 <= sum(outcome.reused for outcome in outcomes) == done < FRAMES
    assert saved_heights(tmp_path / "out") == list(range(1, FRAMES + 1))


@posix
def test_a_dask_cluster_finishes_though_a_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    write_steps(tmp_path / "in", FRAMES)
    (tmp_path / "in" / "bad.npy").write_text("no scan")
    local = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        where = ("--out", "out", "--scheduler", cluster.scheduler_address)
        with started("segment", "in", *PITCH, *where, "--json", cwd=tmp_path) as process:
            lines = [process.stdout.readline() for _ in range(5)]
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
            assert process.poll() is None
            lines += process.stdout.readlines()
            errors = process.stderr.read()
    assert process.returncode == 1 and "bad.npy" in errors and "Traceback" not in errors
    assert [json.loads(line)["name"] for line in lines] == [f"{k}.npy" for k in range(FRAMES)]
    assert saved_heights(tmp_path / "out") == list(range(1, FRAMES + 1))
