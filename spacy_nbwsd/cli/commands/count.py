"""Count word co-occurrences in your own untagged text, and save a model for wang_hirst."""

import argparse
from tempfile import TemporaryFile

from ...jobs.sources import Sources
from ..options import add_model_output, add_text_options, model_output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", metavar="PATH", help="files and folders; - for standard input")
    add_model_output(parser)
    add_text_options(add)
    add("--partners", type=int, metavar="N", help="the most pairs to keep for each word")
    add("--min-count", type=int, metavar="N", help="keep the pairs seen in this many sentences")


def run(arguments: argparse.Namespace) -> None:
    from ...jobs.cutting import PIECE_LENGTH
    from ...jobs.documents import Reader, without_surrogates
    from ...model import Model
    from ...settings import Settings
    from ...store import write_model
    from ...training.papers.cooccurrences import Cooccurrences, Pruning

    given = {name: getattr(arguments, name) for name in ("partners", "min_count")}
    pruning = Pruning(**{name: value for name, value in given.items() if value is not None})
    sources, output = Sources(arguments.inputs, arguments.input_format), model_output(arguments)
    sources.check()
    reader = Reader(arguments.encoding, arguments.text_column or "text", longest=PIECE_LENGTH)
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
