"""rangeseg segment."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..batch import Batch, Outcome
from ..batch.outputs import EXTRAS
from ..options import Options
from ..surfaces import KINDS
from ..wording import printable, surface_table
from . import arguments
from .terminal import complain, say, with_progress

_EXAMPLES = """
rangeseg segment depth.png --camera camera.json --scale 0.001 --out out --picture --report
rangeseg segment plate.csv --pitch 0.05 0.2 --config settings.toml
rangeseg segment part.stl --out out --csv --report
rangeseg segment plant.e57 --scan all --out out --ply --csv
rangeseg segment frames/ --camera camera.json --scale 0.001 --out out --jobs 8
rangeseg segment run.bag --out out --scheduler tcp://head-node:8786
"""
_EXTRA_HELP = {
    "picture": "a picture of the surfaces and the residuals",
    "report": "a web page that shows each face's parameters",
    "csv": "a table of the surfaces",
    "ply": "the points or triangles with labels and residuals, for CloudCompare",
    "las": "the points with labels and residuals; a LAS input keeps all its fields",
    "laz": "the same, compressed",
}


def declare(commands: Any) -> None:
    parser = arguments.add_command(commands, "segment", "find the surfaces of scans and meshes", _EXAMPLES, run)
    arguments.add_inputs(parser)
    parser.add_argument("--config", type=Path, metavar="TOML", help=f"settings: {', '.join(Options().to_dict())}")
    parser.add_argument("--detail", choices=("fine", "coarse"), help="coarse is faster, and finds large surfaces only")
    add = parser.add_argument_group("writing").add_argument
    add("--out", type=Path, metavar="DIR", help="write <stem>.json and <stem>.labels.png or .npy; a second run resumes")
    for extra, ending in EXTRAS.items():
        add(f"--{extra}", action="store_true", help=f"also <stem>{ending}: {_EXTRA_HELP[extra]}")
    add("--force", action="store_true", help="do finished frames again")
    add = parser.add_argument_group("batches").add_mutually_exclusive_group().add_argument
    add("--jobs", type=arguments.count, metavar="N", help="N workers of one thread; by default one, on every core")
    add("--scheduler", metavar="ADDRESS", help="a Dask cluster whose workers see the same files")


def run(args: argparse.Namespace) -> int:
    settings = _settings(args.config) | ({"detail": args.detail} if args.detail else {})
    extras = [extra for extra in EXTRAS if getattr(args, extra)]
    if extras and args.out is None:
        raise ValueError(f"--{extras[0]} needs a folder to write to. Add --out DIR.")
    reading = arguments.reading(args)
    batch = Batch(args.inputs, args.out, settings=settings, extras=extras, force=args.force, scan=args.scan, **reading)
    total, tally = len(batch), Counter[str]()
    with _workers(args) as where:
        for outcome in with_progress(batch.run(*where), total):
            if outcome.json is None:
                tally["failed"] += 1
                complain(f"{outcome.name}: {outcome.error}")
                continue
            tally["already done" if outcome.reused else "segmented"] += 1
            if args.json:
                say(outcome.json.replace("\n", ""))
            elif total == 1:
                say(_table(outcome))
            else:
                say(_line(outcome) if args.out else f"{printable(outcome.name)}\n{_table(outcome)}\n")
    if total > 1 and not args.json:
        say(f"{total} frames: " + ", ".join(f"{count} {state}" for state, count in tally.items()))
    return int(tally["failed"] > 0)


def _settings(path: Path | None) -> dict[str, Any]:
    if path is None:
        return {}
    import tomllib

    try:
        return Options.from_dict(tomllib.loads(path.read_text("utf-8-sig"))).to_dict()
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        advice = 'It needs to be TOML in UTF-8, with lines such as min_pixels = 50 and detail = "coarse".'
        raise ValueError(f"{path}: {error}. {advice}") from error
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error


@contextmanager
def _workers(args: argparse.Namespace) -> Iterator[tuple[int | None, Any]]:
    """The arguments of `Batch.run`."""
    if args.scheduler is None:
        yield args.jobs, None
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise ImportError('--scheduler needs Dask: pip install "rangeseg[dask]"') from error
    with Client(args.scheduler, set_as_default=False) as client:  # type: ignore[no-untyped-call]
        if not client.nthreads():
            complain(f"Waiting for a worker to join {args.scheduler}.")
            client.wait_for_workers(1)
        yield sum(client.nthreads().values()), client.get_executor(pure=False)


def _table(outcome: Outcome) -> str:
    result = outcome.result()
    return surface_table(result.surfaces, result.elements) if result.surfaces else "No surfaces"


def _line(outcome: Outcome) -> str:
    """Counting in the text saves parsing it, which would hold up the workers of a large batch."""
    counts = {kind.kind: (outcome.json or "").count(f'"kind": "{kind.kind}"') for kind in KINDS}
    found = ", ".join(f"{count} {_plural(kind) if count > 1 else kind}" for kind, count in counts.items() if count)
    return printable(f"{outcome.name} -> {Path(outcome.output or '').name}: {found or 'no surfaces'}")


def _plural(kind: str) -> str:
    return "tori" if kind == "torus" else f"{kind}s"
