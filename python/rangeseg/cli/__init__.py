"""The command line. Each command's module declares its arguments and runs it."""

import io
import os
import sys
from collections.abc import Sequence

from .._version import __version__
from ..batch.inputs import explain
from . import demo, fit, poses, recognition, segment
from .arguments import Parser
from .terminal import complain, only_results_on_stdout

_EXAMPLES = """
rangeseg demo
rangeseg segment depth.png --camera camera.json --scale 0.001 --out out --report
rangeseg fit target.xyz --kind sphere
rangeseg segment --help
"""
_INTERRUPTED, _PIPE_CLOSED = 130, 141  # as a shell reports SIGINT and SIGPIPE


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    args = parser.parse_args(arguments)
    if "run" not in args:
        parser.print_help()
        return 2
    try:
        with only_results_on_stdout():
            status: int = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        complain("Interrupted.")
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more on exit.
        return _PIPE_CLOSED
    except (ValueError, OSError, ImportError, MemoryError) as error:
        complain(explain(error))
        return 1
    return status


def _parser() -> Parser:
    about = "Planes, spheres, cylinders, cones, tori and quadrics from range images, clouds and meshes."
    parser = Parser(prog="rangeseg", description=about, examples=_EXAMPLES)
    parser.add_argument("--version", action="version", version=f"rangeseg {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (demo, segment, fit, recognition, poses):
        module.declare(commands)
    return parser
