"""Build the bundled tables of the `yuret`, `lesk` and `wang_hirst` methods."""

import argparse
from pathlib import Path
from tempfile import TemporaryFile

from ..corpora.untagged import read_articles
from ..evidence.bags import counted_words
from ..labelled import Labelled
from ..lexicon.words import Vocabulary
from ..model import bundled_tables
from .build import write_tables
from .cooccurrences import Cooccurrences, Pruning
from .corpus import read_training_corpus
from .frames import frames_table
from .sense_texts import sense_texts_table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["sense_texts", "frames", "associations"])
    parser.add_argument("assets", type=Path)
    arguments = parser.parse_args()
    vocabulary = Vocabulary(bundled_tables()["vocabulary"])
    if arguments.table == "sense_texts":
        table = sense_texts_table(vocabulary)
    elif arguments.table == "frames":
        corpus = read_training_corpus(arguments.assets / "semcor.zip")
        table = frames_table(Labelled(corpus.passages, vocabulary), counted_words(vocabulary))
    else:
        with TemporaryFile() as scratch:
            texts = read_articles(arguments.assets / "wikipedia")
            table = Cooccurrences(texts, vocabulary, scratch).table(Pruning())
    write_tables({arguments.table: table})


if __name__ == "__main__":
    main()
