"""Make the lexicon's tables, in the order in which they need each other."""

from itertools import compress

import numpy as np

from ...arrays import Array
from ...labelled import Labelled
from ...lexicon.forms import Forms
from ...lexicon.word_class import WordClassifier
from ...lexicon.words import Vocabulary
from ...tables import Table
from ..corpus import TrainingCorpus
from .expressions import expression_tables
from .forms import forms_table
from .vocabulary import vocabulary_table
from .word_class import word_class_table
from .word_counts import WordCounts
from .word_vectors import LENGTH, SourceVectors, word_vectors_table
from .written_forms import WrittenForms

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
