"""The plane finders of OpenCV and Open3D, on the checks that suit a plane finder.

Each peer has the best of the settings that were tried for each sensor, on three to six Kinect frames that are not
scored here, on both rooms and on three or more of the sweeps. Three or four thresholds were tried for each, within 2 to
20 mm for the Kinect, 2 to 10 mm for the rooms and 2.5 to 20 cm for the lidars. So were blocks of 5 to 40 pixels for
OpenCV, and normals from 10 to 200 neighbours for the planar patches. A least-squares plane is fitted to each label.
"""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import rangeseg as rs
from rangeseg.surfaces import Floats

from .. import plane_finders
from . import flat_points, kinect, rooms
from .results import Finder, Found, Results, segment

KINECT_FRAMES = kinect.FRAMES[::3]

Settings = dict[str, Any]


class Peer(NamedTuple):
    """A plane finder, and its settings for each sensor. Thresholds are in metres."""

    contender: Callable[..., plane_finders.Contender]
    kinect: Settings
    rooms: Settings
    lidars: Settings | None  # None if it needs a grid


PEERS = {
    "OpenCV `findPlanes`": Peer(
        plane_finders.opencv,
        kinect={"threshold": 0.005, "block": 20},
        rooms={"threshold": 0.005, "block": 5},
        lidars=None,
    ),
    "Open3D plane RANSAC": Peer(
        plane_finders.open3d_ransac,
        kinect={"threshold": 0.004},
        rooms={"threshold": 0.005, "most": 60},  # more planes than either room has
        lidars={"threshold": 0.05},
    ),
    "Open3D planar patches": Peer(
        plane_finders.open3d_patches,
        kinect={"threshold": 0.01, "neighbours": 200},
        rooms={"threshold": 0.005},
        lidars={"threshold": 0.2, "neighbours": 100},
    ),
}


class Plane:
    """The least-squares plane of some points, with the attributes of `rs.Plane` that the checks read."""

    kind = "plane"

    def __init__(self, points: Floats) -> None:
        self.center, self.normal = np.zeros(3), np.zeros(3)
        if len(points) >= 3:
            self.center, self.normal = points.mean(0), np.linalg.eigh(np.cov(points.T))[1][:, 0]

    def distance(self, points: Floats) -> Floats:
        return (points - self.center) @ self.normal


def finder(peer: Peer, settings: Settings) -> Finder:
    def find(source: rs.RangeImage | Floats) -> Found:
        points = (source.points if isinstance(source, rs.RangeImage) else source).astype(float)
        plane_finders.use_one_thread()  # This also seeds Open3D, so that no result depends on an earlier call.
        contender = peer.contender(points.reshape(-1, *points.shape[-2:]), **settings)
        labels = contender.labels(contender.run()).reshape(points.shape[:-1]) * np.isfinite(points[..., 0])
        return labels, [Plane(points[labels == label]) for label in range(1, labels.max() + 1)]

    return find


def rows(folder: Path) -> Iterator[str]:
    def compared(title: str, check: Callable[[Finder], Results], finders: list[Finder]) -> Iterator[str]:
        columns = [check(find) for find in (segment, *finders)]
        for measure in columns[0]:
            yield " | ".join([f"{title}: {measure[0].lower()}{measure[1:]}", *(each[measure] for each in columns)])

    peers = PEERS.values()
    yield from compared(
        f"{len(KINECT_FRAMES)} Kinect frames",
        lambda find: kinect.score(folder, find, KINECT_FRAMES).shapes(),
        [finder(peer, peer.kinect) for peer in peers],
    )
    yield from compared("Two rooms", partial(rooms.results, folder), [finder(peer, peer.rooms) for peer in peers])
    loose = {name: finder(peer, peer.lidars) for name, peer in PEERS.items() if peer.lidars}
    ours, *theirs = flat_points.sweep_shares(folder, flat_points.segment_sweep, *loose.values())
    shares = {name: f"{share:.0%}" for name, share in zip(loose, theirs, strict=True)}
    cells = [f"{ours:.0%}", *(shares.get(name, "needs a grid") for name in PEERS)]
    yield " | ".join(["Seven lidar sweeps: plainly flat points that are on a plane", *cells])
