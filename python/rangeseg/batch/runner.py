"""Planning a batch: which frames there are, where their results go, and which are left to do."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from ..camera import Camera
from ..io.options import Options as Reading
from ..options import Options
from .frames import Frame, Job, Outcome
from .inputs import Input, PathLike, explain, find_inputs, fingerprint, identity, with_scan
from .outputs import EXTRAS, Names, clear_drafts

if TYPE_CHECKING:
    from concurrent.futures import Executor


class Batch:
    """Many scans to segment with the same settings. `len` counts their frames, and `run` does the work.

    Parameters
    ----------
    inputs : path-like, or several
        Files, bags and folders.
    out : path-like, optional
        The folder that gets each frame's JSON and labels. A frame that is already there, from the same input and
        settings, is not done again.
    settings : mapping, optional
        The fields of `Options`.
    extras : collection of {"picture", "report", "csv", "ply", "las", "laz"}
        What else to write for each frame.
    force : bool
        Do finished frames again.
    scan : int or "all", optional
        Take only this scan of each file, or all its stations as one cloud.
    **reading
        The other arguments of `read`, such as `camera`, `scale` and `pitch`.
    """

    def __init__(
        self,
        inputs: PathLike | Iterable[PathLike],
        out: PathLike | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
        extras: Collection[str] = (),
        force: bool = False,
        scan: int | Literal["all"] | None = None,
        **reading: Any,
    ) -> None:
        extras = (extras,) if isinstance(extras, str) else tuple(extras)
        if not set(extras) <= EXTRAS.keys():
            raise ValueError(f"extras needs some of {', '.join(EXTRAS)}; got {extras}.")
        if extras and out is None:
            raise ValueError(f"The {extras[0]} needs a folder to go to. Give out.")
        reading = {name: value for name, value in vars(Reading(**reading)).items() if value is not None}
        if isinstance(reading.get("camera"), str | os.PathLike):
            reading["camera"] = Path(reading["camera"]).absolute()  # A worker may be in another folder.
        reading, scan = with_scan(reading, scan)
        record = {name: _recorded(value) for name, value in reading.items()}
        self._job = Job(reading, record, Options.from_dict(settings or {}).to_dict(), extras, force)
        self._out = None if out is None else Path(out).absolute()
        self._inputs = find_inputs([inputs] if isinstance(inputs, str | os.PathLike) else inputs, reading, scan)

    def __len__(self) -> int:
        return sum(len(source.scans) for source in self._inputs)

    def run(self, jobs: int | None = None, executor: "Executor | None" = None) -> Iterator[Outcome]:
        """Yield each frame's outcome, in the order of the inputs. The work goes on only while you iterate.

        A bad file or frame gives an outcome with an `error`, and the others finish.

        Parameters
        ----------
        jobs : int, optional
            How many workers, of one thread each. By default, frames are done one at a time on every core.
        executor : concurrent.futures.Executor, optional
            Where to run, such as Dask's `client.get_executor(pure=False)`. Its workers must see the same files at the
            same paths. `jobs` then says how many it has; by default, as many as this machine has cores.
        """
        from . import executors

        if jobs is not None and not (isinstance(jobs, int) and jobs >= 1):
            raise ValueError(f"jobs needs a whole number of 1 or more, got {jobs!r}.")
        if self._out is not None:
            if self._out.is_file():
                raise ValueError(f"out needs a folder, and {self._out} is a file.")
            self._out.mkdir(parents=True, exist_ok=True)
        tasks = self._tasks(self._job if jobs is None and executor is None else replace(self._job, threads=1))
        if executor is not None:
            return executors.over(executor, tasks, jobs or os.cpu_count() or 1)
        return executors.in_processes(tasks, jobs) if jobs and jobs > 1 else executors.in_this_process(tasks)

    def _tasks(self, job: Job) -> Iterator[Frame | Outcome]:
        names = None if self._out is None else Names(self._out)
        for source in self._inputs:
            try:
                if source.error:
                    yield Outcome(str(source.path), source.error)
                elif source.count == 1:
                    yield _frame(job, source, 0, names)
                else:
                    yield from _streamed(job, source, names)
            except OSError as error:
                yield Outcome(str(source.path), explain(error, source.path))


def _frame(job: Job, source: Input, scan: int, names: Names | None, mark: str | None = None) -> Frame:
    path = identity(source.path)
    base = names.base(path, scan if source.count > 1 else None) if names else None
    if base is not None:
        clear_drafts(base, path)
    return Frame(job, source.name(scan), path, scan, base, mark)


def _streamed(job: Job, source: Input, names: Names | None) -> Iterator[Frame | Outcome]:
    """The frames of one file, read here in one pass: a worker would have to read up to its frame."""
    mark = fingerprint(source.path)
    for start in source.scans:
        if not (outcome := _frame(job, source, start, names, mark).reused()):
            break
        yield outcome
    else:
        return
    for scan, image in source.images(job.reading, start):
        frame = _frame(job, source, scan, names, mark)
        yield Outcome(frame.name, image) if isinstance(image, str) else replace(frame, image=image)


def _recorded(value: Any) -> Any:
    """An argument of `read` as plain values, with a camera's file by its contents."""
    if isinstance(value, Path):
        return fingerprint(value)
    if isinstance(value, Camera):
        return {name: np.asarray(field).tolist() for name, field in asdict(value).items()}
    return np.asarray(value).tolist()
