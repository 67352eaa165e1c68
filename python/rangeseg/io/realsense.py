"""What is particular to the bags that librealsense records."""

import re
from typing import Any

import numpy as np

# The sensor and the stream of a topic of frames.
FRAMES = re.compile(r"(/device_\d+/sensor_\d+)/(\w+)/image/data(/\w+)?")
# In ROS 1, this frame name says that the depth unit follows the Image, as a float32 that its definition lacks.
WITH_UNIT = re.compile(rb"(?s).{12}\x01\0\0\x001")


def holds_no_depth(topic: str) -> bool:
    """Infrared frames are 16UC1 here."""
    found = FRAMES.fullmatch(topic)
    return found is not None and not found[2].startswith("Depth")


def camera_topic(topic: str) -> str | None:
    found = FRAMES.fullmatch(topic)
    return f"{found[1]}/{found[2]}/info/camera_info" if found else None


def unit_topics(topic: str) -> list[str]:
    found = FRAMES.fullmatch(topic)
    return [f"{found[1]}/option/Depth{gap}Units/value" for gap in " _"] if found else []


def unit_of(message: Any) -> float:
    """Metres a count, from a Float32 or a String. A float32 is taken as it prints, so that 0.001 stays that."""
    return float(str(np.float32(message.data)))


def ros1_image(bag: Any, connection: Any, raw: bytes) -> Any:
    """An Image of a .bag, whose frame name holds a version of the format and so is left out."""
    message = bag.deserialize(raw[:-4] if WITH_UNIT.match(raw) else raw, connection.msgtype)
    message.header.frame_id = ""
    return message
