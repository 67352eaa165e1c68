"""Writing files so that a reader, or a crash, finds either the old contents or the new."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` if the block ends without an error.

    A link is followed, and a file that is replaced keeps its permissions.
    """
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        with draft.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Move each file to a path that is free. If one move fails or is interrupted, the others are undone."""
    try:
        for source, target in moves:
            source.replace(target)
    except BaseException:
        for source, target in reversed(moves):
            if not os.path.lexists(source):
                with suppress(OSError):
                    target.replace(source)
        raise
