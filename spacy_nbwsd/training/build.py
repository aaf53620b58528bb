"""The steps that make the bundled tables, as `project.yml` runs them."""

import argparse
from collections.abc import Mapping
from itertools import compress
from pathlib import Path

import numpy as np

from ..arrays import Array
from ..corpora.untagged import read_articles
from ..labelled import Labelled
from ..lexicon.forms import Forms
from ..lexicon.word_class import WordClassifier
from ..lexicon.words import Vocabulary
from ..tables import BUNDLED_MODEL, SUFFIX, Table, Tables
from .corpus import TrainingCorpus, read_training_corpus
from .expressions import expression_tables
from .forms import WrittenForms, list_forms
from .full import FullTrainer
from .lexicon import forms_table, vocabulary_table
from .word_class import word_class_table
from .word_counts import WordCounts, count_words
from .word_vectors import LENGTH, SourceVectors, load_vectors, word_vectors_table
from .wordnet import install_wordnet

_TAGGED_SHARE = 0.2  # of a word's frequency; Wikipedia alone would make "said" and "you" rare


def lexicon_tables(
    corpus: TrainingCorpus, forms: WrittenForms, counts: WordCounts, source: SourceVectors
) -> dict[str, Table]:
    vocabulary = Vocabulary(words := vocabulary_table(forms, counts, source.rows))
    labelled = Labelled(corpus.passages, vocabulary)
    untagged = np.array([counts.total[word] for word in vocabulary.strings])
    tagged = np.bincount(labelled.tokens.words, minlength=len(vocabulary))
    frequencies = (1 - _TAGGED_SHARE) * untagged / untagged.sum()
    frequencies += _TAGGED_SHARE * tagged / tagged.sum()
    vectors = word_vectors_table(source, vocabulary, frequencies)
    finder = finder_tables(labelled, np.ones_like(corpus.is_held_out), forms, vectors)
    return {"vocabulary": words, "word_vectors": vectors, **finder}


def finder_tables(
    labelled: Labelled, chosen_docs: Array, forms: WrittenForms, vectors: Table
) -> dict[str, Table]:
    """All that `TargetFinder` learns from labelled documents."""
    strings = labelled.tokens.vocabulary.strings
    readings = forms_table(forms, strings, compress(labelled.passages, chosen_docs))
    classes = word_class_table(labelled, chosen_docs, Forms(readings), vectors["vectors"] / LENGTH)
    expressions, readings = expression_tables(
        labelled, chosen_docs, readings, WordClassifier(classes), forms.spellings
    )
    return {"forms": readings, "word_classes": classes, "expressions": expressions}


def write_tables(tables: Mapping[str, Table], folder: Path = BUNDLED_MODEL) -> None:
    for name, table in tables.items():
        table.write(folder / (name + SUFFIX))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=["wordnet", "lexicon", "full"])
    parser.add_argument("assets", type=Path)
    parser.add_argument("--vectors", default="en_core_web_lg", help="a spaCy model with vectors")
    arguments = parser.parse_args()
    assets = arguments.assets
    if arguments.step == "wordnet":
        install_wordnet(assets / "wordnet.zip")
        return
    corpus = read_training_corpus(assets / "semcor.zip")
    if arguments.step == "lexicon":
        source = load_vectors(arguments.vectors)
        counts = count_words(read_articles(assets / "wikipedia"))
        write_tables(lexicon_tables(corpus, list_forms(), counts, source))
    else:
        tables = Tables(BUNDLED_MODEL)
        labelled = Labelled(corpus.passages, Vocabulary(tables["vocabulary"]))
        write_tables(FullTrainer(labelled, tables).train(corpus.is_held_out))


if __name__ == "__main__":
    main()
