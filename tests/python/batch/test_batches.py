import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import rangeseg as rs
import tifffile
from frames import height_in, step, write_step, write_steps
from rangeseg.batch import inputs, outputs


def run(paths, out, **options):
    return list(rs.Batch(paths, out, **{"pitch": (1, 1)} | options).run())


def reused(*arguments, **options):
    return [outcome.reused for outcome in run(*arguments, **options)]


def heights(outcomes):
    return [outcome.error or height_in(rs.load(outcome.output)) for outcome in outcomes]


def write_pages(path, pages):
    with tifffile.TiffWriter(path) as file:
        for page in pages:
            file.write(page)
    return path


def test_a_folder_gives_its_scans_once_in_counting_order(tmp_path):
    files = write_steps(tmp_path, 11)
    for stray in ("notes.md", "._0.npy"):
        (tmp_path / stray).write_text("no scan")
    for _ in range(2):  # The second run finds the results of the first among its inputs.
        assert heights(run([tmp_path, files[3]], tmp_path, extras=["csv", "ply"])) == list(range(1, 12))


def test_a_camera_file_among_the_frames_is_no_scan_and_is_not_overwritten(tmp_path):
    np.save(tmp_path / "a.npy", step(1) + 10)
    cameras = {"k.txt": "60 0 32\n0 60 24\n0 0 1", "a.json": '{"fx": 60, "fy": 60, "cx": 32, "cy": 24}'}
    for name, text in reversed(cameras.items()):
        (tmp_path / name).write_text(text)
        assert heights(run(tmp_path, tmp_path, pitch=None, camera=tmp_path / name)) == [1]
        assert (tmp_path / name).read_text() == text


def test_labels_of_the_users_own_beside_the_input_are_kept(tmp_path):
    (tmp_path / "a.labels.png").write_text("mine")
    assert heights(run(write_step(tmp_path / "a.npy", 1), tmp_path)) == [1]
    assert (tmp_path / "a.labels.png").read_text() == "mine"


def test_bad_inputs_are_named_and_the_others_finish(tmp_path):
    files = write_steps(tmp_path / "in", 3)
    files[1].write_bytes(files[1].read_bytes()[:500])
    (tmp_path / "empty").mkdir()
    outcomes = run([tmp_path / "missing.npy", tmp_path / "empty", *files], tmp_path / "out")
    missing, empty, first, cut, last = heights(outcomes)
    assert (first, last) == (1, 3)
    assert "No such file" in missing and "no scans" in empty and "truncated" in cut
    with pytest.raises(ValueError, match=r"1\.npy: The file is truncated"):
        outcomes[3].result()


def test_inputs_with_one_stem_keep_their_own_results_in_any_order_of_runs(tmp_path):
    names = ["a/x.npy", "b/x.npy", "c/X.npy", "d/x@00000.npy", "e/x_00000.npy"]
    files = [write_step(tmp_path / name, k + 1) for k, name in enumerate(names)]
    files.append(write_pages(tmp_path / "a/x.tif", [step(6), step(7)]))
    rng, places = np.random.default_rng(0), {}
    for count in (2, 1, 3, 2, 6, 6):
        for outcome in run(rng.permutation(files)[:count], tmp_path / "out", force=True):
            assert places.setdefault(outcome.name, outcome.output) == outcome.output
    assert sorted(height_in(rs.load(path)) for path in places.values()) == list(range(1, 8))


def test_a_second_run_does_only_what_is_missing(tmp_path):
    files, out = write_steps(tmp_path / "in", 5), tmp_path / "out"
    run(files[:4], out)
    (out / "1.json").unlink()
    (out / "2.labels.png").unlink()
    (out / "3.json").write_text((out / "3.json").read_text()[:-50])
    written = (out / "0.json").stat().st_mtime_ns
    assert reused(files, out) == [True, False, False, False, False]
    assert (out / "0.json").stat().st_mtime_ns == written
    assert len(list(out.iterdir())) == 10
    assert not any(reused(files, out, force=True))


@pytest.mark.parametrize(
    "change",
    [{"settings": {"min_pixels": 50}}, {"settings": {"published": True}}, {"pitch": (1, 2)}, {"scale": 2}],
)
def test_other_settings_are_not_served_an_old_result(tmp_path, change):
    file, out = write_step(tmp_path / "a.npy", 1), tmp_path / "out"
    assert [reused(file, out, **options) for options in ({}, change, change, {})] == [[False], [False], [True], [False]]


@pytest.mark.parametrize("most_hashed", [0, inputs._MOST_HASHED])
def test_a_changed_input_is_done_again_though_its_size_and_date_stay(tmp_path, monkeypatch, most_hashed):
    monkeypatch.setattr(inputs, "_MOST_HASHED", most_hashed)
    file = write_step(tmp_path / "a.npy", 1)
    status = file.stat()
    run(file, tmp_path / "out", extras=["report"])
    os.utime(write_step(file, 2), ns=(status.st_atime_ns, status.st_mtime_ns))
    assert heights(run(file, tmp_path / "out")) == [2]


def test_a_changed_camera_is_not_served_an_old_result(tmp_path):
    np.save(file := tmp_path / "a.npy", step(1) + 10)
    for focal, expected in [(60, False), (60, True), (61, False)]:
        (tmp_path / "k.txt").write_text(f"{focal} 0 32\n0 60 24\n0 0 1")
        assert reused(file, tmp_path / "out", pitch=None, camera=tmp_path / "k.txt") == [expected]
    for focal, expected in [(60, False), (60, True), (61, False)]:
        assert reused(file, tmp_path / "out", pitch=None, camera=rs.Camera(focal, 60, 32, 24)) == [expected]


def test_extras_add_up_and_never_outlive_their_result(tmp_path):
    file, out = write_step(tmp_path / "a.npy", 1), tmp_path / "out"
    run(file, out, extras=["csv"])
    run(file, out, extras=["ply"])
    assert reused(file, out, extras=["csv", "ply"]) == [True]
    run(file, out, scale=2)
    assert sorted(path.name for path in out.iterdir()) == ["a.json", "a.labels.png"]


def test_too_many_labels_for_a_png_go_to_a_tiff(tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "MOST_IN_PNG", 1)
    file = write_step(tmp_path / "a.npy", 1)
    assert reused(file, tmp_path / "out") + reused(file, tmp_path / "out") == [False, True]
    assert tifffile.imread(tmp_path / "out/a.labels.tif").max() == 2


def test_a_bad_frame_does_not_end_its_file_and_frames_resume(tmp_path):
    file = write_pages(tmp_path / "a.tif", [step(1), step(2), np.zeros((8, 8), np.uint16), step(4)])
    assert heights(run(file, tmp_path / "out", scan=1)) == [2]
    outcomes = run(file, tmp_path / "out")
    first, second, bad, last = heights(outcomes)
    assert (first, second, last) == (1, 2, 4) and "scale" in bad
    assert [outcome.reused for outcome in outcomes] == [False, True, False, False]
    assert (outcomes[2].name, outcomes[3].output.name) == (f"{file}, scan 2", "a@00003.json")


def test_a_file_of_nothing_but_bad_frames_is_given_up(tmp_path):
    outcomes = run(write_pages(tmp_path / "a.tif", np.zeros((100, 8, 8), np.uint16)), None)
    assert outcomes[-1].error.endswith(f"Scans {len(outcomes)} to 99 were not tried.")


def test_a_ros_2_folder_is_one_input_with_many_frames(tmp_path):
    rosbag2, typesys = (pytest.importorskip(f"rosbags.{name}") for name in ("rosbag2", "typesys"))
    store, kind = typesys.get_typestore(typesys.Stores.ROS2_HUMBLE), "sensor_msgs/msg/Image"
    header = store.types["std_msgs/msg/Header"](store.types["builtin_interfaces/msg/Time"](0, 0), "optical")
    with rosbag2.Writer(tmp_path / "in" / "run", version=9) as bag:
        topic = bag.add_connection("/depth", kind, typestore=store)
        for k in range(3):
            data = (step(k + 1) + 10).astype("<f4").view("u1").ravel()
            bag.write(topic, k, store.serialize_cdr(store.types[kind](header, 48, 64, "32FC1", 0, 256, data), kind))
    batch = rs.Batch(tmp_path / "in", tmp_path / "out", camera=rs.Camera(60, 60, 32, 24))
    assert heights(batch.run(jobs=2)) == [1, 2, 3]
    assert [outcome.reused for outcome in batch.run()] == [True] * len(batch)


@pytest.mark.parametrize("count", [20, 60])
def test_the_frames_in_flight_do_not_grow_with_the_batch(tmp_path, count):
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *arguments):
            self.submitted += 1
            return super().submit(*arguments)

    batch = rs.Batch(write_pages(tmp_path / "a.tif", [step(1)] * count), pitch=(1, 1))
    with Counting(2) as pool:
        assert max(pool.submitted - done for done, _ in enumerate(batch.run(2, pool))) == 8
    assert pool.submitted == count


@pytest.mark.parametrize(
    ("options", "message"),
    [({"extras": ["pdf"]}, "picture, report"), ({"extras": "csv"}, "Give out"), ({"settings": {"a": 1}}, "no setting")],
)
def test_bad_arguments_are_refused_before_any_work(options, message):
    with pytest.raises(ValueError, match=message):
        rs.Batch([], **options)


@pytest.mark.parametrize("scan", [0.5, "first"])
def test_a_scan_that_is_no_whole_number_is_refused(tmp_path, scan):
    with pytest.raises(ValueError, match="scan needs a whole number"):
        rs.Batch(tmp_path, scan=scan)
