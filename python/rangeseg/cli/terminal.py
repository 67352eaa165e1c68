"""Results, messages and the progress bar."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from contextvars import ContextVar
from typing import TextIO, TypeVar

from ..wording import printable

Item = TypeVar("Item")
_results: ContextVar[TextIO] = ContextVar("results")


@contextmanager
def only_results_on_stdout() -> Iterator[None]:
    """Keep standard output for `say`. What libraries print, such as OpenEXR's warnings, goes to standard error."""
    token = _results.set(sys.stdout)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _results.reset(token)


def say(text: str) -> None:
    _write(text, is_error=False)


def complain(message: str) -> None:
    _write(f"rangeseg: {printable(message)}", is_error=True)


def with_progress(items: Iterable[Item], total: int) -> Iterator[Item]:
    """Shows a bar while there are several items and someone to watch it."""
    if total < 2 or not sys.stderr.isatty():
        return iter(items)
    from tqdm import tqdm

    return iter(tqdm(items, total=total, unit="frame", leave=False))


def _write(text: str, is_error: bool) -> None:
    stream = sys.stderr if is_error else _results.get(sys.stdout)
    if "tqdm" in sys.modules and stream.isatty():
        sys.modules["tqdm"].tqdm.write(text, stream)  # which keeps the bar below the text
    else:
        print(text, file=stream, flush=True)
