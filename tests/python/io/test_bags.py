import io
import os
import pickle
import struct
import sys
from dataclasses import replace

import numpy as np
import pytest
import rangeseg as rs
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from sample_files import CAMERA, FLAT, METRES, MILLIMETRES, POINTS, K

rosbag1, rosbag2, typesys = (pytest.importorskip(f"rosbags.{name}") for name in ("rosbag1", "rosbag2", "typesys"))
D = [-0.3, 0.1, 0, 0, 0]


class Recorder:
    def __init__(self, folder, kind):
        self.kind, self.path = kind, folder / ("a.bag" if kind == "ros1" else "recording")
        self.store = typesys.get_typestore(typesys.Stores.ROS1_NOETIC if kind == "ros1" else typesys.Stores.ROS2_HUMBLE)
        self.stamp, self.frame, self.after_images = (0, 0), "optical", b""

    def message(self, name, *fields):
        types = self.store.types
        stamp = types["builtin_interfaces/msg/Time"](*self.stamp)
        header = types["std_msgs/msg/Header"](*[0] * (self.kind == "ros1"), stamp, self.frame)
        return types[f"sensor_msgs/msg/{name}"](header, *fields)

    def image(self, values, encoding):
        padded = np.pad(values, ((0, 0), (0, 3))).astype(values.dtype)
        is_big = values.dtype.byteorder == ">"
        return self.message("Image", *values.shape, encoding, is_big, padded.strides[0], padded.ravel().view("u1"))

    def compressed(self, counts, encoding, gain=0, offset=0):
        Image.fromarray(counts).save(png := io.BytesIO(), "png")
        data = np.frombuffer(struct.pack("<iff", 0, gain, offset) + png.getvalue(), "u1")
        return self.message("CompressedImage", f"{encoding}; compressedDepth png", data)

    def picture(self, values, stated, kind="png"):
        Image.fromarray(values).save(packed := io.BytesIO(), kind)
        return self.message("CompressedImage", stated, np.frombuffer(packed.getvalue(), "u1"))

    def info(self, k=K, d=(), size=(12, 16), binning=0, roi=(0, 0, 0, 0)):
        p = np.insert(np.reshape(K, (3, 3)), 3, 0, axis=1).ravel()
        region = self.store.types["sensor_msgs/msg/RegionOfInterest"](*roi, False)
        matrices = np.array(d, float), np.array(k, float), np.eye(3).ravel(), p
        return self.message("CameraInfo", *size, "plumb_bob", *matrices, binning, binning, region)

    def cloud(self, grid, order="<"):
        rows, columns = grid.shape[:2]
        record = np.dtype({"names": list("xyz"), "formats": [order + "f4"] * 3, "offsets": [12, 4, 0], "itemsize": 22})
        padded = np.zeros((rows, columns + 1), record)
        padded["x"][:, :-1], padded["y"][:, :-1], padded["z"][:, :-1] = np.moveaxis(grid, 2, 0)
        fields = [self.store.types["sensor_msgs/msg/PointField"](n, record.fields[n][1], 7, 1) for n in "zyx"]
        data = padded.ravel().view("u1")
        return self.message("PointCloud2", rows, columns, fields, order == ">", 22, 22 * (columns + 1), data, False)

    def record(self, *messages):
        if self.kind == "ros1":
            writer, serialize = rosbag1.Writer(self.path), self.store.serialize_ros1
        else:
            plugin = rosbag2.StoragePlugin[self.kind.upper()]
            writer, serialize = rosbag2.Writer(self.path, version=9, storage_plugin=plugin), self.store.serialize_cdr
        with writer:
            kinds = {topic: message.__msgtype__ for topic, message in messages}
            connections = {t: writer.add_connection(t, kind, typestore=self.store) for t, kind in kinds.items()}
            for time, (topic, message) in enumerate(messages):
                tail = self.after_images if hasattr(message, "step") else b""
                writer.write(connections[topic], time, bytes(serialize(message, kinds[topic])) + tail)
        return self.path


@pytest.fixture(params=["ros1", "sqlite3", "mcap"])
def ros(request, tmp_path):
    return Recorder(tmp_path, request.param)


def test_depth_frames_come_in_metres_with_their_own_camera(ros):
    path = ros.record(
        ("/color/camera_info", ros.info([99, *K[1:]])),
        ("/color/image_raw", ros.image(MILLIMETRES.astype("u1"), "mono8")),
        ("/depth/image_raw", ros.image(MILLIMETRES.astype(">u2"), "16UC1")),
        ("/depth/camera_info", ros.info()),
        ("/depth/image_raw", ros.image(2 * METRES, "32FC1")),
        ("/depth/camera_info", ros.info(d=D)),
        ("/depth/image_raw", ros.image(METRES, "32FC1")),
    )
    expected = [POINTS, 2 * POINTS, rs.from_depth(METRES, replace(CAMERA, distortion=D)).points]
    assert rs.io.count_scans(path) == 3
    assert_allclose([image.points for image in rs.read_all(path)], expected, atol=1e-6)
    assert_allclose([image.points for image in rs.read_all(path, start=2, stop=9)], expected[2:], atol=1e-6)


@pytest.mark.parametrize("name", ["image_rect_raw", "image_rectified", "imageRect", "rectified/image", "UNDISTORTED"])
def test_a_rectified_image_takes_p_and_no_distortion(ros, name):
    info = ros.info([99, *K[1:]], D)
    path = ros.record(("/depth/camera_info", info), (f"/depth/{name}", ros.image(METRES, "32FC1")))
    assert_allclose(rs.read(path).points, POINTS, atol=1e-6)


@pytest.mark.parametrize("name", ["image_unrectified", "non_rectified", "direct", "corrected"])
def test_a_raw_image_keeps_its_lens_whatever_its_name_holds(ros, name):
    path = ros.record(("/depth/camera_info", ros.info(d=D)), (f"/depth/{name}", ros.image(METRES, "32FC1")))
    assert_array_equal(rs.read(path).points, rs.from_depth(METRES, replace(CAMERA, distortion=D)).points)


@pytest.mark.parametrize(("stated", "scale"), [("16UC1; png compressed ", None), ("png", 0.001)])
def test_depth_as_a_plain_png_is_found_among_pictures(ros, stated, scale):
    ros.frame = ""
    path = ros.record(
        ("/depth/camera_info", ros.info()),
        ("/depth/preview/compressed", ros.picture(MILLIMETRES.astype("u1"), "16UC1; jpeg compressed ", "jpeg")),
        ("/depth/mask/compressed", ros.picture(MILLIMETRES.astype("u1"), "png")),
        ("/depth/image/compressed", ros.picture(MILLIMETRES, stated)),
    )
    assert_allclose(rs.read(path, scale=scale).points, POINTS, atol=1e-6)


def test_frames_with_no_name_do_not_share_a_camera(ros):
    ros.frame = ""
    with pytest.raises(ValueError, match="Give camera"):
        rs.read(ros.record(("/color/camera_info", ros.info()), ("/depth/image", ros.image(METRES, "32FC1"))))


@pytest.mark.parametrize(
    ("kind", "version", "option"),
    [("ros1", "0", "Depth Units"), ("ros1", "1", "Depth_Units"), ("sqlite3", "", "Depth_Units")],
)
def test_a_realsense_recording_states_its_camera_and_unit(tmp_path, kind, version, option):
    """The three layouts that librealsense has written."""
    ros, sensor = Recorder(tmp_path, kind), "/device_0/sensor_0"
    ros.frame, info, is_ros1 = version, ros.info(), kind == "ros1"
    ros.after_images = struct.pack("<f", 1e-4) if version == "1" else b""
    unit = (
        ros.store.types["std_msgs/msg/Float32"](1e-4) if is_ros1 else ros.store.types["std_msgs/msg/String"]("0.000100")
    )
    path = ros.record(
        (f"{sensor}/option/{option}/value", unit),
        (f"{sensor}/Depth_0/{'info' if is_ros1 else 'image'}/camera_info", info),
        (f"{sensor}/Infrared_1/image/data", ros.image(MILLIMETRES, "16UC1")),
        (f"{sensor}/Depth_0/image/data", ros.image(MILLIMETRES, "mono16" if is_ros1 else "16UC1")),
    )
    image = rs.read(path)
    assert_allclose(image.points, POINTS / 10, atol=1e-7)
    assert image.frame_id is None


def test_a_real_realsense_recording_needs_no_options(data):
    image = rs.read(data / "formats/realsense/single_depth_color_640x480.bag", scan=0)
    assert (image.layout.scale, image.layout.camera.fx) == (0.001, pytest.approx(390.4315))
    assert (image.shape, image.stamp_ns) == ((480, 640), 360_815_089_000)


@pytest.mark.parametrize("channel", ["/image", "/points"])
def test_each_frame_keeps_its_time_stamp_and_frame_name(ros, tmp_path, channel):
    messages = [("/camera_info", ros.info())]
    for ros.stamp in [(1_700_000_000, 1), (1_700_000_001, 999_999_999)]:
        messages += [("/image", ros.image(METRES, "32FC1")), ("/points", ros.cloud(FLAT[None]))]
    path = ros.record(*messages)
    images = [pickle.loads(pickle.dumps(image))[::2] for image in rs.read_all(path, channel=channel)]
    results = [rs.load(outcome.output) for outcome in rs.Batch(path, tmp_path / "out", channel=channel).run()]
    for frames in (images, results):
        assert [frame.stamp_ns for frame in frames] == [1_700_000_000_000_000_001, 1_700_000_001_999_999_999]
        assert {frame.frame_id for frame in frames} == {"optical"}


def test_binning_and_the_region_of_interest_are_applied(ros):
    info = ros.info([40, 0, 25, 0, 42, 31, 0, 0, 1], size=(100, 100), binning=2, roi=(10, 20, 24, 32))
    assert_allclose(
        rs.read(ros.record(("/camera_info", info), ("/image", ros.image(METRES, "32FC1")))).points, POINTS, atol=1e-6
    )


def test_compressed_depth_is_unpacked(ros):
    inverse = np.divide(1e5, METRES, out=np.full(METRES.shape, -3.0), where=METRES > 0) + 3
    path = ros.record(
        ("/depth/camera_info", ros.info()),
        ("/depth/image/compressedDepth", ros.compressed(MILLIMETRES, "16UC1")),
        ("/depth/image/compressedDepth", ros.compressed(inverse.round().astype("u2"), "32FC1", 1e5, 3)),
    )
    # One count of inverse depth is 0.04 mm here.
    assert_allclose([image.points for image in rs.read_all(path)], [POINTS, POINTS], atol=4e-5)


def test_clouds_follow_their_layout_with_or_without_a_grid(ros):
    path = ros.record(("/points", ros.cloud(POINTS, ">")), ("/points", ros.cloud(FLAT[None, ::-1])))
    organized, loose = rs.read_all(path)
    assert_array_equal([organized.points, loose.points], [POINTS, POINTS])
    assert_array_equal(loose.per_point(loose.points), FLAT[::-1])


def test_a_frame_on_no_grid_is_seen_from_its_sensor(ros):
    ways = np.random.default_rng(0).normal(size=(1, 3000, 3))
    cloud = rs.read(ros.record(("/points", ros.cloud(ways / np.linalg.norm(ways, axis=2, keepdims=True)))))
    assert isinstance(cloud, rs.PointCloud) and cloud.origin == (0, 0, 0)


def test_no_topic_and_no_camera_is_guessed(ros):
    path = ros.record(("/points", ros.cloud(POINTS)), ("/depth", ros.image(METRES, "32FC1")))
    with pytest.raises(ValueError, match="channel: /depth, /points"):
        rs.read(path)
    with pytest.raises(ValueError, match="Give camera"):
        rs.read(path, channel="/depth")
    assert_allclose(rs.read(path, CAMERA, channel="depth").points, POINTS, atol=1e-6)


def test_an_uncalibrated_camera_info_is_refused(ros):
    path = ros.record(("/camera_info", ros.info([0] * 9)), ("/image_rect", ros.image(METRES, "32FC1")))
    with pytest.raises(ValueError, match="uncalibrated"):
        rs.read(path)


def test_a_message_shorter_than_its_size_is_refused(ros):
    with pytest.raises(ValueError, match="inconsistent"):
        rs.read(ros.record(("/points", replace(ros.cloud(POINTS), height=13))))


def test_a_truncated_bag_is_refused(ros):
    path = ros.record(*[("/points", ros.cloud(POINTS))] * 20)
    file = path if path.is_file() else max(path.iterdir(), key=lambda file: file.stat().st_size)
    assert rs.io.count_scans(file) == 20
    file.write_bytes(file.read_bytes()[: file.stat().st_size * 2 // 3])
    with pytest.raises(ValueError, match="truncated"):
        list(rs.read_all(path))


@pytest.mark.skipif(sys.platform != "linux", reason="needs names of any bytes")
@pytest.mark.parametrize("name", [b"run #2", b"why?", b"100%41", b"\xf1\xea"])
def test_a_bag_is_read_under_any_name(ros, name):
    path = ros.record(("/points", ros.cloud(POINTS)))
    path = path.rename(path.with_stem(os.fsdecode(name)))
    assert_array_equal(rs.read(path).points, POINTS)
    for file in [*path.glob("*.db3"), *path.glob("*.mcap")]:
        assert_array_equal(rs.read(file.rename(path.with_suffix(file.suffix))).points, POINTS)
