"""Make the contextual method's tables for an encoder, as `project.yml` runs it."""

import argparse
from pathlib import Path

from ..encoder.running import Encoder
from ..labelled import Labelled
from ..lexicon.words import Vocabulary
from ..tables import BUNDLED_MODEL, Tables
from .build import write_tables
from .contextual import ContextualTrainer
from .contextual_vectors import CachedEncoder
from .corpus import read_training_corpus
from .full import FullTrainer


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("encoder", help="a name on the Hugging Face hub, or a folder")
    parser.add_argument("cache", type=Path, help="a folder that keeps the encoder's vectors")
    arguments = parser.parse_args()
    encoder = CachedEncoder(Encoder(arguments.encoder), arguments.cache)
    corpus, tables = read_training_corpus(arguments.assets / "semcor.zip"), Tables(BUNDLED_MODEL)
    static = FullTrainer(Labelled(corpus.passages, Vocabulary(tables["vocabulary"])), tables)
    write_tables(ContextualTrainer(static, encoder).train(corpus.is_held_out))


if __name__ == "__main__":
    main()
