"""An output folder, with a file for each input file. A second run does only what is missing."""

import json
import os
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path

from ..errors import SettingError
from ..whole_files import UNFINISHED, write_whole
from .chunks import CHUNK_LENGTH, batches
from .formats import SUFFIXES
from .job import Job, Map
from .sources import Source, Sources, visible_files

Part = tuple[Source, Path]

RECORD = ".nbwsd-job.json"
_LARGE_FILE = 10 * CHUNK_LENGTH  # bytes


class PartFolder:
    def __init__(self, folder: Path, sources: Sources, job: Job) -> None:
        self.folder, self.sources, self.job = folder.resolve(), sources, job
        inputs = [Path(os.path.abspath(argument)) for argument in sources.arguments]  # noqa: PTH100
        for argument, path in zip(sources.arguments, map(Path.resolve, inputs), strict=True):
            if argument == "-":
                raise SettingError("An output folder needs input files, not standard input.")
            if path.is_relative_to(self.folder) or self.folder.is_relative_to(path):
                raise SettingError(f"The output folder {folder} must lie apart from {argument}.")
        # Parts are named by their path from here, so no two inputs share one.
        self.root = Path(
            os.path.commonpath([one if one.is_dir() else one.parent for one in inputs])
        )

    def claim(self) -> None:
        """Refuse a folder whose files another job made, as they would pass for finished parts."""
        settings = asdict(self.job) | {
            "inputs": str(self.root),
            "input_format": self.sources.format,
        }
        del settings["id"]
        content = json.dumps(settings, indent=2, sort_keys=True).encode()
        record = self.folder / RECORD
        if record.exists() and record.read_bytes() == content:
            return
        if self.folder.exists() and any(visible_files(self.folder)):
            raise SettingError(
                f"{self.folder} holds files that were not made from these inputs with these "
                "settings. Name another output folder, or empty it."
            )
        write_whole(record, content)

    def unfinished(self) -> Iterator[Part]:
        """The parts that are missing, or older than their input. All paths are absolute."""
        for source in self.sources:
            path = Path(os.path.abspath(source.name))  # noqa: PTH100
            part = self.folder / f"{path.relative_to(self.root)}{SUFFIXES[self.job.format]}"
            if not part.exists() or part.stat().st_mtime_ns < source.stat().st_mtime_ns:
                yield source._replace(path=path), part

    def write(self, map_in_order: Map, share_chunks: bool) -> Iterator[int]:
        """Write the unfinished parts, and count them as they are done.

        Workers take small files several at a time. With `share_chunks` they share each large one.
        """

        def is_shared(part: Part) -> bool:
            return share_chunks and _size(part) > _LARGE_FILE

        for shared, parts in groupby(self.unfinished(), is_shared):
            if shared:
                yield from (self.job.write_parts([part], map_in_order) for part in parts)
            else:
                yield from map_in_order(self.job.write_parts, batches(parts, _size))
        for leftover in self.folder.rglob(UNFINISHED):  # of workers that were killed
            leftover.unlink(missing_ok=True)


def _size(part: Part) -> int:
    return part[0].stat().st_size
