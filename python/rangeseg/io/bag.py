"""ROS 1 and ROS 2 bags: the frames of one topic of depth images or point clouds."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from . import files, realsense, ros
from .scans import Request, Scan

CLOUD = "sensor_msgs/msg/PointCloud2"
IMAGES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")
CAMERA_INFO = "sensor_msgs/msg/CameraInfo"
# By ROS's convention only the name tells a rectified image from a raw one: image_rect, imageRectified and the like.
RECTIFIED = re.compile(r"(?<!non_)(?<!not_)(?<![^\W_])(image|img|depth)?(rect|undist)")


class _UriPath(type(Path())):  # type: ignore[misc]
    """rosbags formats a path into SQLite's URI as it is, where #, ?, % and bytes that are no UTF-8 need escapes."""

    def __format__(self, spec: str) -> str:
        return quote(os.fsencode(self), safe="")


def count(path: Path, request: Request) -> int:
    with _opened(path) as bag:
        return int(bag.topics[_topic(bag, request.channel)].msgcount)


def scans(path: Path, request: Request, start: int) -> Iterator[Scan]:
    with _opened(path) as bag:
        name = _topic(bag, request.channel)
        topic = bag.topics[name]
        infos = [] if topic.msgtype == CLOUD or request.has_camera else _camera_connections(bag, name)
        units = [connection for other in realsense.unit_topics(name) for connection in _connections(bag, other)]
        # The first frame often comes before its camera.
        info, unit, seen = _first(bag, infos), _first(bag, units), 0
        with closing(bag.messages(topic.connections + infos + units)) as messages:
            for connection, _, raw in messages:
                if connection.msgtype == CAMERA_INFO:
                    info = _message(bag, connection, raw)
                elif connection.topic != name:
                    unit = _message(bag, connection, raw)
                elif (seen := seen + 1) > start:
                    yield _scan(_message(bag, connection, raw), info, unit, name)
        if seen < topic.msgcount:
            raise files.damaged(f"{name} holds {seen:,} of its {topic.msgcount:,} frames")


def _scan(message: Any, info: Any, unit: Any, topic: str) -> Scan:
    if hasattr(message, "fields"):
        return ros.cloud(message)
    camera = None if info is None else ros.camera(info, _is_rectified(topic))
    return ros.raster(message, camera, None if unit is None else realsense.unit_of(unit))


def _is_rectified(topic: str) -> bool:
    return bool(RECTIFIED.search(re.sub("(?<=[a-z])(?=[A-Z])", "_", topic).lower()))


@contextmanager
def _opened(path: Path) -> Iterator[Any]:
    readers, types = files.optional("rosbags.highlevel", "ros"), files.optional("rosbags.typesys", "ros")
    with files.decoding("ROS bag"):
        # Older ROS 2 bags do not define their messages.
        defaults = None if path.suffix == ".bag" else types.get_typestore(types.Stores.ROS2_HUMBLE)
        with readers.AnyReader([_UriPath(path)], default_typestore=defaults) as bag:
            yield bag


def _connections(bag: Any, topic: str) -> list[Any]:
    return list(bag.topics[topic].connections) if topic in bag.topics and bag.topics[topic].msgcount else []


def _message(bag: Any, connection: Any, raw: bytes) -> Any:
    if not bag.is2 and realsense.FRAMES.fullmatch(connection.topic):
        return realsense.ros1_image(bag, connection, raw)
    return bag.deserialize(raw, connection.msgtype)


def _first(bag: Any, connections: list[Any]) -> Any:
    if not connections:
        return None
    with closing(bag.messages(connections)) as messages:
        connection, _, raw = next(messages)
        return _message(bag, connection, raw)


def _topic(bag: Any, channel: str | None) -> str:
    topics = {name: topic for name, topic in bag.topics.items() if topic.msgcount and topic.msgtype in (CLOUD, *IMAGES)}
    if channel is not None:
        return files.choose(list(topics), channel if channel in topics else "/" + channel, "image and cloud topics")

    def holds_ranges(name: str) -> bool:
        if topics[name].msgtype == CLOUD:
            return True
        if realsense.holds_no_depth(name):
            return False
        encoding = ros.encoding_of(_first(bag, topics[name].connections))
        # Infrared pictures are mono16 too.
        return encoding in ros.DEPTH_ENCODINGS and (encoding != "mono16" or "depth" in name.lower())

    return files.choose(list(filter(holds_ranges, topics)), None, "topics of depth images or point clouds")


def _camera_connections(bag: Any, image_topic: str) -> list[Any]:
    """Those of the CameraInfo topic that is nearest in name, and either its sibling or for the same optical frame."""
    frame = _first(bag, _connections(bag, image_topic)).header.frame_id
    parts = re.sub("/compressed(Depth)?$", "", image_topic).split("/")

    def shared(name: str) -> int:
        return sum(ours == theirs for ours, theirs in zip(name.split("/"), parts, strict=False))

    names = [name for name, topic in bag.topics.items() if topic.msgtype == CAMERA_INFO and topic.msgcount]
    for name in sorted(names, key=shared, reverse=True):
        connections = _connections(bag, name)
        is_sibling = name.split("/")[:-1] == parts[:-1] or name == realsense.camera_topic(image_topic)
        if is_sibling or (frame and _first(bag, connections).header.frame_id == frame):
            return connections
    return []
