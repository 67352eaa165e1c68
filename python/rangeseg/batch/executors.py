"""Running frames in order over an executor, with few of them in flight."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from itertools import islice

from .frames import Frame, Outcome
from .inputs import explain

Task = Frame | Outcome
"""An outcome stands for a frame that needs no work."""

_QUEUED = 4  # frames in flight for each worker, so that one slow frame does not leave the others idle
_CRASHED = "The process that worked on it died, perhaps for lack of memory."


def in_this_process(tasks: Iterable[Task]) -> Iterator[Outcome]:
    return (task if isinstance(task, Outcome) else task.run() for task in tasks)


def over(executor: Executor, tasks: Iterable[Task], workers: int) -> Iterator[Outcome]:
    """An executor that breaks ends the run."""
    return _in_order(executor, iter(tasks), workers, deque())


def in_processes(tasks: Iterable[Task], workers: int) -> Iterator[Outcome]:
    """A worker that dies breaks its pool. The frames in flight then run singly, so that only the fatal one fails."""
    remaining, in_flight = iter(tasks), deque[Task]()
    while True:
        try:
            with _pool(workers) as pool:
                yield from _in_order(pool, remaining, workers, in_flight)
            return
        except BrokenExecutor:
            yield from _singly(in_flight)


def _in_order(executor: Executor, tasks: Iterator[Task], workers: int, in_flight: deque[Task]) -> Iterator[Outcome]:
    futures: deque[Future[Outcome] | Outcome] = deque()
    try:
        while True:
            for task in islice(tasks, _QUEUED * workers - len(futures)):
                in_flight.append(task)
                futures.append(task if isinstance(task, Outcome) else executor.submit(Frame.run, task))
            if not futures:
                return
            outcome = _awaited(futures[0], in_flight[0].name)
            futures.popleft()
            in_flight.popleft()
            yield outcome
    finally:
        for future in futures:
            if isinstance(future, Future):
                future.cancel()


def _awaited(future: Future[Outcome] | Outcome, name: str) -> Outcome:
    try:
        return future if isinstance(future, Outcome) else future.result()
    except BrokenExecutor:
        raise
    except Exception as error:  # such as Dask's, for a task that has killed several workers
        return Outcome(name, explain(error))


def _singly(tasks: deque[Task]) -> Iterator[Outcome]:
    while tasks:
        with _pool(1) as pool:
            try:
                while tasks:
                    task = tasks.popleft()
                    yield from over(pool, [task], 1)
            except BrokenExecutor:
                yield Outcome(task.name, _CRASHED)


def _pool(workers: int) -> Executor:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # Forking would copy the locks of the caller's other threads.
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _serve_parent)


def _serve_parent() -> None:
    """Leave Ctrl-C and standard output to the parent, and do not outlive it."""
    import multiprocessing

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()
