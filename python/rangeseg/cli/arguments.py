"""The arguments that commands share."""

import argparse
import math
import re
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from ..wording import printable

XYZ = ("X", "Y", "Z")
_READING = ("camera", "scale", "pitch", "channel", "columns", "skip", "empty_rows")


class Parser(argparse.ArgumentParser):
    """Shows examples in its help, and a mistake in one line."""

    def __init__(self, *, examples: str, **options: Any) -> None:
        epilog = "examples:" + textwrap.indent(examples.rstrip(), "  ")
        super().__init__(epilog=epilog, formatter_class=argparse.RawDescriptionHelpFormatter, **options)
        # Before Python 3.14, argparse takes -1e-3 for an option.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"rangeseg: {printable(message)}. See {self.prog} --help.\n")


def add_command(commands: Any, name: str, about: str, examples: str, run: Callable[..., int]) -> Parser:
    parser: Parser = commands.add_parser(name, help=about, description=f"{about.capitalize()}.", examples=examples)
    parser.add_argument("--json", action="store_true", help="print JSON in place of the table, a line for each result")
    parser.set_defaults(run=run)
    return parser


def add_inputs(parser: Parser) -> None:
    parser.add_argument(
        "inputs", nargs="+", type=Path, metavar="INPUT", help="a scan, a cloud, a mesh, a bag, or a folder of them"
    )
    add_viewpoint(add_reading(parser))


def add_viewpoint(group: Any) -> None:
    view = group.add_mutually_exclusive_group()
    view.add_argument("--origin", nargs=3, type=float, metavar=XYZ, help="the sensor's position, if not the file's")
    view.add_argument("--direction", nargs=3, type=float, metavar=XYZ, help="the way that parallel rays run")


def add_reading(parser: Parser) -> Any:
    add = (group := parser.add_argument_group("reading")).add_argument
    add("--camera", type=Path, metavar="FILE", help="the intrinsics of a depth image")
    add("--scale", type=positive, metavar="S", help="the length of one count, such as 0.001 for millimetres in metres")
    add("--pitch", nargs=2, type=float, metavar=("DX", "DY"), help="the column and row spacing of a height map")
    add("--scan", type=scan, metavar="K", help="only this scan or frame, from 0; or all: the stations as one cloud")
    add("--channel", metavar="NAME", help="the topic of a bag, array of an NPZ or channel of an EXR")
    add("--columns", nargs=3, type=int, metavar=XYZ, help="which columns of a table hold x, y and z, from 0")
    add("--skip", nargs=2, type=int, metavar=("ROWS", "COLUMNS"), help="a table's first numbers that are only labels")
    add("--empty-rows", choices=("keep", "drop"), help="whether a matrix's empty rows are lines with no returns")
    return group


def add_threads(parser: Parser) -> None:
    parser.add_argument("--threads", type=count, metavar="N", help="how many to use; by default every core")


def reading(args: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `read_all`."""
    return point_reading(args) | {"origin": args.origin, "direction": args.direction}


def point_reading(args: argparse.Namespace) -> dict[str, Any]:
    """Those that `read_points` takes too."""
    return {name: getattr(args, name) for name in _READING}


def positive(text: str) -> float:
    return _checked(text, float, "a positive number, such as 0.001")


def count(text: str) -> int:
    return int(_checked(text, int, "a whole number of 1 or more"))


def scan(text: str) -> int | str:
    try:
        return "all" if text.lower() == "all" else int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"needs a whole number, or all; got {text!r}") from None


def _checked(text: str, kind: Callable[[str], float], wanted: str) -> float:
    try:
        if 0 < (number := kind(text)) < math.inf:
            return number
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"needs {wanted}, got {text!r}")
