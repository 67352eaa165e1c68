"""locate and register beside Open3D's FPFH, RANSAC and ICP, on one core: python -m benchmarks.poses --data DIR.

Both start from the depth image; what depends only on the models is prepared beforehand. Times are of the CPU. Open3D
has the settings of its global registration tutorial, is given a voxel size, and has the table removed for it.
"""

import os

os.environ["OMP_NUM_THREADS"] = "1"  # before Open3D starts

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import open3d as o3d
import rangeseg as rs
from rangeseg.surfaces import Floats

from . import pose_trials as trials
from .measuring import table, use_one_core
from .pose_trials import DIAMETER, Heap, Pair

LOPSIDED = (
    "827-9999-904 Ayar_saci_180 CatNozzle Component_IR Emax-es08A MaxSonar-MB1010 PVC_90d_Elbow_32mm "
    "hotend-3d-printer nist_ctc_01_asme1_ap203 nist_ctc_04_asme1_ap203"
)
VOXELS = 40  # across a part, or a scene
LEAST_FITNESS = 0.25  # of a part's surface: about half of the side that shows

Finds = list[tuple[int, Floats]]
icp = o3d.pipelines.registration


def described(points: Floats, voxel: float, normals: Floats | None = None) -> tuple[Any, Any]:
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points))
    if normals is not None:
        cloud.normals = o3d.utility.Vector3dVector(normals)
    cloud = cloud.voxel_down_sample(voxel)
    cloud.estimate_normals(o3d.geometry.KDTreeSearchParamHybrid(2 * voxel, 30))
    if normals is None:
        cloud.orient_normals_towards_camera_location()
    return cloud, icp.compute_fpfh_feature(cloud, o3d.geometry.KDTreeSearchParamHybrid(5 * voxel, 100))


def aligned(source: tuple[Any, Any], target: tuple[Any, Any], voxel: float) -> Any:
    checkers = [icp.CorrespondenceCheckerBasedOnEdgeLength(0.9), icp.CorrespondenceCheckerBasedOnDistance(1.5 * voxel)]
    rough = icp.registration_ransac_based_on_feature_matching(
        *(source[0], target[0], source[1], target[1], True, 1.5 * voxel),
        *(icp.TransformationEstimationPointToPoint(), 3, checkers, icp.RANSACConvergenceCriteria(100_000, 0.999)),
    )
    return icp.registration_icp(
        source[0], target[0], voxel, rough.transformation, icp.TransformationEstimationPointToPlane()
    )


def returns(image: rs.RangeImage) -> Floats:
    points = image.points
    return points[np.isfinite(points[..., 0])]


def peer_locator(meshes: Sequence[rs.Mesh]) -> Callable[[rs.RangeImage], Finds]:
    voxel, models = DIAMETER / VOXELS, []
    for mesh in meshes:
        solid = o3d.geometry.TriangleMesh(
            o3d.utility.Vector3dVector(mesh.vertices.copy()), o3d.utility.Vector3iVector(mesh.triangles.copy())
        )
        skin = solid.sample_points_uniformly(50_000, use_triangle_normal=True)
        models.append(described(np.asarray(skin.points), voxel, np.asarray(skin.normals)))

    def locate(image: rs.RangeImage) -> Finds:
        points = returns(image)
        plane = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(points[::20])).segment_plane(voxel / 2, 3, 100)[0]
        scene = described(points[abs(points @ plane[:3] + plane[3]) > voxel / 2], voxel)
        results = [aligned(model, scene, voxel) for model in models]
        return [(k, result.transformation) for k, result in enumerate(results) if result.fitness > LEAST_FITNESS]

    return locate


def own_locator(meshes: Sequence[rs.Mesh]) -> Callable[[rs.RangeImage], Finds]:
    library = rs.Library()
    for k, mesh in enumerate(meshes):
        library.add(str(k), mesh)
    return lambda image: [(int(find.name), find.pose) for find in library.locate(image, threads=1)]


def peer_register(pair: Pair) -> Floats | None:
    """Ends with ICP at a quarter of the voxel, which is about the spacing at which rangeseg ends."""
    voxel, points = pair.size / VOXELS, (returns(pair.source), returns(pair.target))
    pose = aligned(described(points[0], voxel), described(points[1], voxel), voxel).transformation
    source, target = (
        o3d.geometry.PointCloud(o3d.utility.Vector3dVector(x)).voxel_down_sample(voxel / 4) for x in points
    )
    target.estimate_normals(o3d.geometry.KDTreeSearchParamHybrid(voxel / 2, 30))
    method = icp.TransformationEstimationPointToPlane()
    return np.asarray(icp.registration_icp(source, target, 0.4 * voxel, pose, method).transformation)


def own_register(pair: Pair) -> Floats | None:
    with suppress(ValueError):
        return rs.register(pair.source, pair.target, threads=1).pose
    return None


def in_turns(jobs: Sequence[Callable[[Any], Any]], inputs: Sequence[Any]) -> list[tuple[list[Any], Floats]]:
    """For each job, its results and its milliseconds, after one call to warm up."""
    results: list[list[Any]] = [[] for _ in jobs]
    times = np.zeros((len(jobs), len(inputs)))
    for job in jobs:
        job(inputs[0])
    for k, j in np.ndindex(len(inputs), len(jobs)):
        start = time.process_time()
        results[j].append(jobs[j](inputs[k]))
        times[j, k] = 1e3 * (time.process_time() - start)
    return list(zip(results, times, strict=True))


def timing(times: Floats, base: Floats) -> str:
    low, middle, high = np.percentile(times, [25, 50, 75])
    return f"{middle:.0f} ± {(high - low) / 2:.0f} | {middle / np.median(base):.1f}"


def locate_rows(meshes: Sequence[rs.Mesh], heaps: Sequence[Heap], peer: bool) -> Iterator[str]:
    jobs = {f"rangeseg, {n} models": own_locator(meshes[:n]) for n in (10, len(meshes))}
    jobs |= {"Open3D, 10 models": peer_locator(meshes[:10])} if peer else {}
    outcomes = in_turns(list(jobs.values()), [heap.image for heap in heaps])
    for name, (results, times) in zip(jobs, outcomes, strict=True):
        located = false = 0
        for heap, finds in zip(heaps, results, strict=True):
            right = {k for k, pose in finds if k in heap.poses and trials.misfit(meshes[k], pose, heap.poses[k]) < 0.02}
            located, false = located + len(right.intersection(heap.wanted)), false + len(finds) - len(right)
        wanted = sum(len(heap.wanted) for heap in heaps)
        yield f"{name} | {timing(times, outcomes[0][1])} | {located} of {wanted} | {false / len(heaps):.2f}"


def is_right(pair: Pair, pose: Floats) -> bool:
    rest, middle = np.linalg.inv(pose) @ pair.pose, returns(pair.source).mean(0)
    is_near = np.linalg.norm(trials.carried(rest, middle) - middle) < pair.tolerance
    return bool(is_near and np.trace(rest[:3, :3]) > 1 + 2 * np.cos(np.radians(3)))


def register_rows(title: str, pairs: Sequence[Pair]) -> Iterator[str]:
    outcomes = in_turns([own_register, peer_register], pairs)
    for name, (poses, times) in zip(("rangeseg", "Open3D"), outcomes, strict=True):
        right = [is_right(pair, pose) for pair, pose in zip(pairs, poses, strict=True) if pose is not None]
        counts = f"{sum(right)} | {len(right) - sum(right)} | {len(pairs) - len(right)}"
        yield f"{title} | {name} | {timing(times, outcomes[0][1])} | {counts}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds cad_parts and kitchen")
    parser.add_argument("--heaps", type=int, default=10)
    parser.add_argument("--only", choices=("locate", "library", "register"), help="library is locate without Open3D")
    args = parser.parse_args()
    if not (args.data / "cad_parts").is_dir():
        parser.error(f"{args.data} has no folder cad_parts")
    use_one_core()
    o3d.utility.random.seed(0)
    o3d.utility.set_verbosity_level(o3d.utility.VerbosityLevel.Error)

    if args.only != "register":
        meshes = trials.parts(args.data / "cad_parts", "*", 210)
        strangers, meshes = meshes[10:20], meshes[:10] + meshes[20:]
        heaps = [trials.heap(meshes[:10], strangers, seed) for seed in range(args.heaps)]
        table("locate | ms | ratio | located | false finds a heap", locate_rows(meshes, heaps, args.only != "library"))
    if args.only in (None, "register"):
        lopsided = [trials.parts(args.data / "cad_parts", name, 1)[0] for name in LOPSIDED.split()]
        sets = {
            "CAD parts": partial(trials.part_pairs, lopsided),
            "Kinect": partial(trials.kitchen_pairs, args.data / "kitchen"),
        }
        rows = (row for title, make in sets.items() for row in register_rows(title, list(make())))
        table("register | by | ms | ratio | right | wrong | refused", rows)


if __name__ == "__main__":
    main()
