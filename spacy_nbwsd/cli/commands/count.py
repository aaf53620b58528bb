"""Count word co-occurrences in your own untagged text, and save a model for wang_hirst."""

import argparse
from pathlib import Path
from tempfile import TemporaryFile

from ...errors import SettingError
from ...jobs.sources import INPUT_FORMATS, Sources


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="PATH", help="files and folders; - for standard input")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="the new model's folder")
    add("--input-format", choices=INPUT_FORMATS, help="by default as each file's name says")
    add("--text-column", default="text", metavar="NAME", help="of JSON Lines or CSV")
    add("--encoding", default="utf-8", help="of the input; UTF-8 by default")
    add("--partners", type=int, metavar="N", help="the most pairs to keep for each word")
    add("--min-count", type=int, metavar="N", help="keep the pairs seen in this many sentences")


def run(arguments: argparse.Namespace) -> None:
    from ...jobs.cutting import PIECE_LENGTH
    from ...jobs.documents import Reader, without_surrogates
    from ...jobs.running import check_inputs
    from ...model import Model
    from ...settings import Settings
    from ...store import write_model
    from ...training.papers.cooccurrences import Cooccurrences, Pruning

    given = {name: getattr(arguments, name) for name in ("partners", "min_count")}
    pruning = Pruning(**{name: value for name, value in given.items() if value is not None})
    sources, output = Sources(arguments.inputs, arguments.input_format), arguments.output
    check_inputs(sources, output)
    if output.exists() and not output.is_dir():
        raise SettingError(f"{output} is a file, and a model is a folder. Name another output.")
    reader = Reader(arguments.encoding, arguments.text_column, longest=PIECE_LENGTH)
    texts = (without_surrogates(one.text) for source in sources for one in reader.pieces(source))
    model = Model(settings=Settings("wang_hirst"))
    with TemporaryFile() as scratch:
        counts = Cooccurrences(texts, model.vocabulary, scratch)
        table = counts.table(pruning)
    write_model({**model.own_tables(), "associations": table}, output)
    print(f"Kept {len(table['log_ratios']):,} pairs from {counts.sentence_count:,} sentences.")
    if example := next(sources.passed_over(), None):
        print(f"Passed over files such as {example}; --input-format reads any name.")
    print(f"Wrote {output}. Use it with --model {output} --method wang_hirst")
