"""Tag text, JSON Lines or CSV, from files, folders or standard input."""

import argparse
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import SettingError
from ...jobs.formats import SUFFIXES
from ...jobs.sources import STDIN, Sources
from ..options import add_model_options, add_text_options, comma_list, component_config

if TYPE_CHECKING:
    from ...jobs.job import Job


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("input").add_argument
    add("inputs", nargs="*", metavar="PATH", help="files and folders; - or none for standard input")
    add("--text", help="the text itself")
    add_text_options(add)
    add("--keep", type=comma_list, metavar="LIST", help="the columns to carry through; default all")

    add = parser.add_argument_group("output").add_argument
    add("-f", "--format", choices=SUFFIXES, help="by default as the output's name says, or table")
    add("-o", "--output", metavar="PATH", help="a file, or FOLDER/ for a part for each input file")
    add("--bom", action="store_true", help="start CSV with the byte order mark that Excel needs")

    add = parser.add_argument_group("parallel work").add_mutually_exclusive_group().add_argument
    add("--workers", type=_positive, default=1, metavar="N", help="processes on this machine")
    add("--scheduler", metavar="ADDRESS", help="a Dask cluster, which writes to an output folder")
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    from ...jobs.chunks import make_chunks
    from ...jobs.running import write_folder, write_stream

    sources = _sources(arguments)
    output = None if arguments.output in (None, STDIN) else Path(arguments.output)
    is_folder = bool(
        output
        and (arguments.scheduler or output.is_dir() or arguments.output.endswith(("/", os.sep)))
    )
    if (is_folder or arguments.scheduler) and not (output and arguments.inputs):
        raise SettingError(
            "Parts, as a cluster writes them, need input files and --output FOLDER/."
        )
    job = _job(arguments, _output_format(arguments.format, output, is_folder))
    sources.check(output)
    if output and is_folder:
        counts = write_folder(job, sources, output, arguments.workers, arguments.scheduler)
        _tell("{} parts written, {} finished before".format(*counts))
    elif arguments.text is None:
        write_stream(job, job.read(sources), output, arguments.workers)
    else:
        chunks = make_chunks(job.reader.cut("", [arguments.text]), ())
        write_stream(job, chunks, output, arguments.workers)
    others = sources.passed_over()
    if example := next(others, None):
        count = 1 + sum(1 for _ in others)
        _tell(f"passed over {count} file(s) such as {example}; --input-format reads any name")


def _sources(arguments: argparse.Namespace) -> Sources:
    if arguments.text is not None:
        if arguments.inputs or arguments.input_format:
            raise SettingError("--text is plain text, and takes the place of input files.")
        return Sources([])
    if not arguments.inputs and sys.stdin.isatty():
        raise SettingError("Name a file or folder, give --text, or pipe the text in.")
    sources = Sources(arguments.inputs or [STDIN], arguments.input_format)
    if arguments.text_column and all(source.format == "text" for source in sources):
        raise SettingError("Plain text has no --text-column. Add --input-format jsonl or csv.")
    return sources


def _output_format(given: str | None, output: Path | None, is_folder: bool) -> str:
    if given or not output or is_folder:
        return given or ("jsonl" if is_folder else "table")
    for name, suffix in SUFFIXES.items():
        if output.suffix.lower() == suffix:
            return name
    raise SettingError(f"The name {output} does not say which format to write. Add --format.")


def _job(arguments: argparse.Namespace, output_format: str) -> "Job":
    from ...jobs.cutting import PIECE_LENGTH
    from ...jobs.documents import Reader
    from ...jobs.job import Job

    if arguments.bom and output_format != "csv":
        raise SettingError("--bom is for --format csv.")
    # A parser needs about a gigabyte for each 100,000 characters.
    longest = PIECE_LENGTH if arguments.pipeline else Reader.longest
    reader = Reader(arguments.encoding, arguments.text_column or "text", arguments.keep, longest)
    # A cluster's workers start in folders of their own.
    pipeline, config = arguments.pipeline, component_config(arguments)
    if pipeline and Path(pipeline, "config.cfg").exists():
        pipeline = str(Path(pipeline).resolve())
    if "model" in config:
        config["model"] = str(Path(config["model"]).resolve())
    return Job(reader, output_format, pipeline, config, arguments.bom)


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, not {text!r}")
    return int(text)


def _tell(message: str) -> None:
    print(f"nbwsd: {message}", file=sys.stderr)
