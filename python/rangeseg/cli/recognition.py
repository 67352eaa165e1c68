"""rangeseg library, rangeseg recognize and rangeseg locate."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ..batch.inputs import explain, find_inputs, with_scan
from ..cloud import PointCloud
from ..export.result import stamp_of, strict_json
from ..image import RangeImage
from ..mesh import Mesh
from ..recognition import Library, Match
from ..wording import table
from . import arguments
from .poses import pose_cells
from .terminal import complain, say, with_progress

_ADD = """
rangeseg library add parts.rslib bracket front.ply side.ply back.ply
rangeseg library add parts.rslib flange flange.stl
rangeseg library add parts.rslib dome dome.csv --pitch 0.05 0.2
"""
_LIST = "\nrangeseg library list parts.rslib"
_REMOVE = "\nrangeseg library remove parts.rslib dome"
_RECOGNIZE = """
rangeseg recognize parts.rslib probe.ply
rangeseg recognize parts.rslib probes/ --pitch 0.05 0.2 --json
rangeseg recognize parts.rslib table.png --camera camera.json --scale 0.001 --each group
"""
_LOCATE = """
rangeseg locate parts.rslib bin.ply --picture bin.png
rangeseg locate parts.rslib frames/ --camera camera.json --scale 0.001 --json
"""


def declare(commands: Any) -> None:
    about, examples = "keep a library of models", _ADD.rstrip() + _LIST + _REMOVE
    library = commands.add_parser("library", help=about, description=f"{about.capitalize()}.", examples=examples)
    actions = library.add_subparsers(title="commands", metavar="COMMAND", required=True)
    adding = arguments.add_command(
        actions, "add", "add a model from its views or a mesh, to a new or old library", _ADD, add
    )
    listing = arguments.add_command(actions, "list", "list the models", _LIST, show)
    removing = arguments.add_command(actions, "remove", "take a model out", _REMOVE, remove)
    naming = arguments.add_command(commands, "recognize", "name scans against a library", _RECOGNIZE, recognize)
    locating = arguments.add_command(commands, "locate", "find a library's models and their poses", _LOCATE, locate)
    for parser in (adding, listing, removing, naming, locating):
        parser.add_argument("library", type=Path, metavar="LIBRARY", help="the library's file")
    for parser in (adding, removing):
        parser.add_argument("name", metavar="NAME", help="the model's name")
    for parser in (adding, naming, locating):
        arguments.add_inputs(parser)
    each = "segment first, and name each surface or each group of touching surfaces"
    naming.add_argument("--each", choices=("surface", "group"), help=each)
    locating.add_argument(
        "--picture", type=Path, metavar="FILE", help="draw the finds of a single scan, as PNG, PDF or SVG"
    )
    for parser in (naming, locating):
        arguments.add_threads(parser)


def add(args: argparse.Namespace) -> int:
    library, views = Library.load(args.library) if args.library.exists() else Library(), []
    for name, image in _images(args):
        if isinstance(image, str):
            raise ValueError(f"{name}: {image}")
        if isinstance(image, PointCloud):
            raise ValueError(f"{name}: It is no single view. Give the scans that it was merged from, or a mesh.")
        views.append(image)
    library.add(args.name, *views)
    args.library.parent.mkdir(parents=True, exist_ok=True)
    library.save(args.library)
    return _print_models(library, args)


def show(args: argparse.Namespace) -> int:
    return _print_models(Library.load(args.library), args)


def remove(args: argparse.Namespace) -> int:
    library = Library.load(args.library)
    if args.name not in library:
        raise ValueError(f"{args.library} has no model named {args.name!r}. `rangeseg library list` gives the names.")
    library.remove(args.name)
    library.save(args.library)
    return _print_models(library, args)


def recognize(args: argparse.Namespace) -> int:
    library, rows, status = _filled(args.library), [], 0
    for name, image in _images(args):
        try:
            if isinstance(image, str):
                raise ValueError(image)
            matches = _matches(library, image, args.each, args.threads)
        except ValueError as error:
            complain(f"{name}: {explain(error)}")
            status = 1
            continue
        for labels, match in matches.items():
            if args.json:
                about = {"input": name} | stamp_of(image) | ({"labels": labels} if labels else {})
                say(strict_json(about | match.to_dict()))
            else:
                rows.append((name, " ".join(map(str, labels)) or "all", *_cells(match)))
    if rows:
        say(table([("input", "labels", "name", "probability", "next likeliest"), *rows], "<<<><"))
    return status


def locate(args: argparse.Namespace) -> int:
    library, rows, status = _filled(args.library), [], 0
    for name, image in _images(args, only_one="--picture" if args.picture else None):
        try:
            if isinstance(image, str):
                raise ValueError(image)
            finds = library.locate(image, threads=args.threads)  # type: ignore[arg-type]
        except ValueError as error:
            complain(f"{name}: {explain(error)}")
            status = 1
            continue
        if args.json:
            say(strict_json({"input": name} | stamp_of(image) | {"finds": [find.to_dict() for find in finds]}))
        else:
            found = [(name, f.name, f"{f.score:.2f}", str(f.mask.sum()), *pose_cells(f.pose)) for f in finds]
            rows += found or [(name, "(nothing)", "", "", "", "")]
        if args.picture and not isinstance(image, Mesh):
            from ..plot_poses import plot_finds

            plot_finds(image, finds, args.picture, title=name)
    if rows:
        say(table([("input", "name", "score", "pixels", "shift", "rotation vector, degrees"), *rows], "<<>><<"))
    return status


def _filled(path: Path) -> Library:
    if len(library := Library.load(path)) == 0:
        raise ValueError(f"{path} is empty. Add a model with `rangeseg library add`.")
    return library


def _matches(library: Library, image: object, each: str | None, threads: int | None) -> dict[tuple[int, ...], Match]:
    if not isinstance(image, RangeImage):
        raise ValueError("It is no single view, which recognize needs. For a cloud, use `rangeseg locate`.")
    if each is None:
        return {(): library.recognize(image, threads=threads)}
    if matches := library.recognize_scene(image, groups=each == "group", threads=threads):
        return matches
    raise ValueError("It shows no surface that is large enough to judge. Check the length unit, or scan more finely.")


def _cells(match: Match) -> tuple[str, str, str]:
    """The answer and the runner-up, with probabilities that count "unknown" as one more answer."""
    chances: dict[str | None, float] = {name: p * (1 - match.unknown) for name, p in match.probabilities.items()}
    chances[None] = match.unknown
    chance = chances.pop(match.name)
    second = max(chances, key=chances.__getitem__)
    return match.name or "(unknown)", f"{chance:.3f}", f"{second or '(unknown)'} {chances[second]:.3f}"


def _images(
    args: argparse.Namespace, only_one: str | None = None
) -> Iterator[tuple[str, RangeImage | PointCloud | Mesh | str]]:
    reading, wanted = with_scan(arguments.reading(args), args.scan)
    inputs = find_inputs(args.inputs, reading, wanted)
    named = ((source.name(scan), image) for source in inputs for scan, image in source.images(reading))
    if (count := sum(len(source.scans) for source in inputs)) > 1 and only_one:
        raise ValueError(f"{only_one} needs a single scan, got {count}. Name one file, or choose with --scan.")
    return with_progress(named, count)


def _print_models(library: Library, args: argparse.Namespace) -> int:
    if args.json:
        say(strict_json({"library": str(args.library), "models": list(library)}))
    else:
        say(table([("", "model"), *enumerate(library, 1)], "><") if len(library) else "No models")
    return 0
