"""The work on one frame, wherever it runs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from .._version import __version__
from ..export.result import Result, as_json, from_json
from ..io import read
from ..io.options import Source
from ..segmentation import segment
from . import outputs
from .inputs import explain, fingerprint


@dataclass(frozen=True)
class Outcome:
    """What became of one frame of a batch.

    Attributes
    ----------
    name : str
        The input as it was given, and the scan if the file holds several.
    error : str or None
        Why there is no result.
    json : str or None
        The result as text.
    output : Path or None
        The file that holds that text, if the batch has a folder.
    reused : bool
        Whether an earlier run had finished the frame.
    """

    name: str
    error: str | None = None
    json: str | None = None
    output: Path | None = None
    reused: bool = False

    def result(self) -> Result:
        """The surfaces and what else the JSON holds. For a frame that failed, it raises the error as a ValueError."""
        if self.json is None:
            raise ValueError(f"{self.name}: {self.error}")
        return from_json(self.json)


@dataclass(frozen=True)
class Job:
    """What all frames of a run share."""

    reading: Mapping[str, Any]
    reading_record: Mapping[str, Any]  # as the JSON gives it
    settings: Mapping[str, Any]
    extras: tuple[str, ...]
    force: bool
    threads: int | None = None


@dataclass(frozen=True)
class Frame:
    """A task. A frame of a file with several brings its `image` and `fingerprint`; any other is read where it runs."""

    job: Job
    name: str
    path: str
    scan: int
    base: Path | None
    fingerprint: str | None = None
    image: Source | None = None

    def run(self) -> Outcome:
        try:
            frame = self if self.fingerprint else replace(self, fingerprint=fingerprint(Path(self.path)))
            return frame.reused() or frame._segmented()
        except Exception as error:
            return Outcome(self.name, explain(error, Path(self.path)))

    def reused(self) -> Outcome | None:
        """The outcome of an earlier run, if it is what this one would give."""
        if self.base is None or self.job.force:
            return None
        made_from = {"rangeseg": __version__, "source": self._source(), "settings": self.job.settings}
        text = outputs.finished(self.base, made_from, self.job.extras)
        return None if text is None else Outcome(self.name, None, text, outputs.json_path(self.base), reused=True)

    def _segmented(self) -> Outcome:
        image = self.image or read(self.path, **{"scan": 0, **self.job.reading})
        scene = segment(image, threads=self.job.threads, **self.job.settings)
        name = Path(self.name).name or Path(self.path).name
        document = partial(as_json, scene.surfaces, scene, name=name, source=self._source())
        if self.base is None:
            return Outcome(self.name, json=document())
        output, text = outputs.write(self.base, self.path, scene, name, self.job.extras, document)
        return Outcome(self.name, json=text, output=output)

    def _source(self) -> dict[str, Any]:
        return {"path": self.path, "scan": self.scan, "fingerprint": self.fingerprint, **self.job.reading_record}
