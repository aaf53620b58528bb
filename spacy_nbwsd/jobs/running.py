"""Run a job into one stream or into a folder of parts, and show how far it is."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..errors import SettingError
from ..whole_files import open_whole
from .chunks import Chunk
from .job import Job
from .parts import PartFolder
from .sources import Sources
from .workers import cluster_workers, local_workers


def write_stream(job: Job, chunks: Iterable[Chunk], output: Path | None, workers: int) -> None:
    """Write to a file, or with None to standard output."""
    is_on_screen = output is None and sys.stdout.isatty()
    if is_on_screen and job.format == "spacy":
        raise SettingError("The spacy format is not text. Name a file with --output.")

    def counted() -> Iterator[Chunk]:
        for chunk in chunks:
            for piece in chunk.pieces[-1:]:
                progress.set_postfix_str(piece._replace(fields={}).title, refresh=False)
            yield chunk
            progress.update(sum(len(piece.text) for piece in chunk.pieces))

    with (
        _progress(" characters", is_hidden=is_on_screen, unit_scale=True) as progress,
        open_whole(output) if output else nullcontext(sys.stdout.buffer) as file,
        local_workers(workers) as map_in_order,
    ):
        job.write(counted(), file, map_in_order)


def write_folder(
    job: Job, sources: Sources, output: Path, workers: int, scheduler: str | None
) -> tuple[int, int]:
    """Give the number of parts written, and of those that were finished before."""
    folder = PartFolder(output, sources, job)
    folder.claim()
    total = sum(1 for _ in folder.unfinished())
    with (
        cluster_workers(scheduler) if scheduler else local_workers(workers) as map_in_order,
        _progress(" files", total=total) as progress,
    ):
        for count in folder.write(map_in_order, share_chunks=not scheduler):
            progress.update(count)
    return total, sum(1 for _ in sources) - total


def _progress(unit: str, is_hidden: bool = False, **options: Any) -> Any:
    return tqdm(unit=unit, leave=False, disable=is_hidden or not sys.stderr.isatty(), **options)
