"""What counts as a find in Python. A fuzzer reports each place of failure once, and goes on."""

import logging
import sys
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import atheris

MAX_CPU_SECONDS = 3


@contextmanager
def may_refuse() -> Iterator[None]:
    """Our own refusals are sentences. A ValueError that escapes from NumPy is none, and names no remedy."""
    try:
        yield
    except ValueError as error:
        if not str(error).endswith("."):
            raise


def fuzz(attempt: Callable[[bytes], None], corpus: str, *flags: str) -> None:
    seen = set()

    def judged(content: bytes) -> None:
        start = time.process_time()
        try:
            with may_refuse():
                attempt(content)
            assert time.process_time() - start < MAX_CPU_SECONDS, "too slow"
        except Exception as error:
            frames = traceback.extract_tb((error.__cause__ or error).__traceback__)
            last = next((frame for frame in reversed(frames) if "site-packages/numpy" not in frame.filename), frames[0])
            if (find := Path(f"{corpus}-{Path(last.filename).stem}-{last.lineno}")) not in seen:
                seen.add(find)
                find.write_bytes(content)
                print(f"FOUND {find}: {error!r}", traceback.format_exc(), sep="\n", file=sys.stderr)

    logging.disable()
    warnings.simplefilter("error", RuntimeWarning)
    atheris.Setup([sys.argv[0], corpus, *flags], judged)
    atheris.Fuzz()
