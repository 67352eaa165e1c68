import multiprocessing
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_array_equal
from rangeseg import simulate

SHAPE = (120, 160)
only_posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork or interval timers")


@pytest.fixture(scope="module")
def images():
    return [sensor(seed, SHAPE).image for seed in (1, 2) for sensor in (simulate.scanner, simulate.tof)]


@pytest.fixture(scope="module")
def library():
    library = rs.Library()
    for radius in (50, 80):
        library.add(f"ball {radius}", ball(radius))
    return library


def ball(radius):
    y, x = np.mgrid[-30:31, -30:31]
    return rs.from_height_map(np.sqrt(radius**2 - x**2 - y**2), pitch=(1, 1))


def content(scene):
    assert scene.surfaces
    return scene.labels.tobytes(), [surface.to_dict() for surface in scene.surfaces]


def everything(image):
    """The result of each call that uses the pool of threads or releases the GIL."""
    scene = rs.segment(image, threads=3)
    fitted = rs.fit(image.points[scene.labels == 1][::20])
    return content(scene), fitted.to_dict(), rs.curvature(image, threads=3).k1.tobytes()


def test_calls_from_several_threads_give_what_they_give_alone(images):
    alone = [everything(image) for image in images]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(everything, images * 4)) == alone * 4


def test_threads_may_share_one_segmenter(images):
    segmenter = rs.Segmenter()
    alone = content(segmenter(images[0]))
    with ThreadPoolExecutor(4) as pool:
        assert [content(scene) for scene in pool.map(segmenter, images[:1] * 16)] == [alone] * 16


def test_threads_may_share_one_library(library):
    with ThreadPoolExecutor(4) as pool:
        matches = pool.map(library.recognize, [ball(50), ball(80)] * 4)
        assert [match.name for match in matches] == ["ball 50", "ball 80"] * 4


@only_posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_child_forked_while_the_pool_is_busy_gives_the_same_results(images):
    alone = [everything(image) for image in images]
    with ThreadPoolExecutor(1) as threads:
        in_parent = threads.map(everything, images * 2)
        with multiprocessing.get_context("fork").Pool(2) as children:
            assert children.map_async(everything, images).get(timeout=120) == alone
        assert list(in_parent) == alone * 2


@pytest.mark.parametrize("sensor", simulate.SENSORS.values())
def test_a_pickled_image_gives_the_same_scene(sensor):
    image = sensor(1, SHAPE).image
    assert content(rs.segment(pickle.loads(pickle.dumps(image)))) == content(rs.segment(image))


@pytest.mark.parametrize("settings", [{}, {"stages": True, "published": True}])
def test_a_scene_and_a_library_unpickle_in_another_process(images, library, settings):
    scene = rs.segment(images[0], **settings)
    echo = "import pickle, sys; pickle.dump(pickle.load(sys.stdin.buffer), sys.stdout.buffer)"
    sent = subprocess.check_output([sys.executable, "-c", echo], input=pickle.dumps((scene, library)))
    scene_copy, library_copy = pickle.loads(sent)
    assert content(scene_copy) == content(scene)
    assert (scene_copy.options, scene_copy.same_surface) == (scene.options, scene.same_surface)
    assert_array_equal(scene_copy.residuals, scene.residuals)
    assert library_copy.recognize(ball(80)) == library.recognize(ball(80))


@pytest.fixture(scope="module")
def large():
    """Many faces in nine million pixels: work that outlasts the 50 ms between two looks for a signal."""
    return rs.from_height_map(np.tile(simulate.profiler(1, (300, 500)).image.points[..., 2], (10, 6)), (0.2, 0.27))


LONG_CALLS = {
    "segment": ("segment", lambda image: rs.segment(image, threads=2)),
    "published": ("segment", lambda image: rs.segment(image, published=True)),
    "curvature": ("curvature", lambda image: rs.curvature(image, scale=5)),
    "fit": ("fit", lambda image: rs.fit(image[:1000, :].points.reshape(-1, 3))),
}


@only_posix
@pytest.mark.parametrize(("name", "call"), LONG_CALLS.values(), ids=LONG_CALLS)
def test_ctrl_c_stops_a_long_call_from_within_and_leaves_all_usable(large, images, name, call):
    before, ends = everything(images[0]), []

    def watch(_frame, event, function):
        if event.startswith("c_") and function is getattr(rs._core, name):
            if event == "c_call":
                signal.setitimer(signal.ITIMER_PROF, 0.01)  # In CPU time, so a busy machine makes no difference.
            else:
                ends.append(event)

    previous = signal.signal(signal.SIGPROF, signal.default_int_handler)
    sys.setprofile(watch)
    try:
        with pytest.raises(KeyboardInterrupt):
            call(large)
    finally:
        sys.setprofile(None)
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, previous)
    assert ends == ["c_exception"]
    assert everything(images[0]) == before
