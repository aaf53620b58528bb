"""Learn when the words of a multiword expression mean it."""

import numpy as np

from ...arrays import Array, Ragged
from ...labelled import Labelled, locate_spans
from ...lexicon import expressions as shapes
from ...lexicon.expressions import Readings, expression_features, expression_readings
from ...lexicon.forms import Forms
from ...lexicon.word_class import WordClassifier
from ...tables import Table
from ...wordnet.inventory import VERB, inventory
from ...wordnet.records import read_records
from ..optimize import fit_weights
from . import word_lists

# WordNet's sentence frames in which a verb takes a noun phrase as its object.
_TRANSITIVE_FRAMES = frozenset((5, 8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21, 24, 25, 30, 31))
_PRIOR_STRENGTH = 1.0


def expression_tables(
    labelled: Labelled,
    chosen_docs: Array,
    forms_table: Table,
    classifier: WordClassifier,
    spellings: list[str],
) -> tuple[Table, Table]:
    """The table of expressions, and `forms_table` with each expression's log odds."""
    tokens, forms = labelled.tokens, Forms(forms_table)
    traits = _entry_traits(spellings)
    readings = expression_readings(forms, forms.match_expressions(tokens))
    docs = tokens.docs_at(readings.first)
    is_meant, is_known = _labels(labelled, readings, docs)
    rows = (is_known & chosen_docs[docs]).nonzero()[0]
    readings = Readings(*(column[rows] for column in readings))
    is_meant, docs = is_meant[rows], docs[rows]

    def totals(keys: Array, size: int = 0) -> Array:
        return np.array([np.bincount(keys, kind, size) for kind in (is_meant, ~is_meant)])

    # A new text adds nothing to the counts, so each document is judged by the others' alone.
    counts = totals(readings.entries, len(traits))
    _, in_doc = np.unique(readings.entries * np.int64(len(chosen_docs)) + docs, return_inverse=True)
    priors = _log_odds(counts[:, readings.entries] - totals(in_doc)[:, in_doc])
    row_traits = traits[readings.entries]
    features = expression_features(
        tokens, classifier.scores(tokens), readings._replace(priors=priors), row_traits
    )
    weights = _fit_by_shape(features, row_traits & shapes.SHAPE, is_meant)

    log_weights = forms_table["reading_weights"].copy()
    start = forms.readings.bounds[len(tokens.vocabulary)]
    log_weights[start:] = _log_odds(counts)[forms.entries[start:]]
    return (
        Table({"entry_traits": traits, "weights": weights}),
        Table({**forms_table.arrays, "reading_weights": log_weights}),
    )


def _log_odds(counts: Array) -> Array:
    meant, literal = np.log(counts + _PRIOR_STRENGTH / 2)
    return np.asarray(meant - literal)


def _fit_by_shape(features: Array, row_shapes: Array, is_meant: Array) -> Array:
    """(shapes, features): weights that all shapes share, plus each shape's own."""
    shape_count = shapes.PHRASAL_SHAPE + 1
    own = [features * (row_shapes == shape)[:, None] * 0.7 for shape in range(shape_count)]
    terms = np.zeros((2 * len(features), features.shape[1] * (shape_count + 1)), np.float32)
    terms[1::2] = np.concatenate([features, *own], axis=1)  # the literal reading scores 0
    pairs = Ragged(np.full(len(features), 2))
    shared, *differences = fit_weights(terms, pairs, pairs.starts + is_meant).reshape(
        shape_count + 1, -1
    )
    return np.array(shared + 0.7 * np.array(differences), np.float32)


def _labels(labelled: Labelled, readings: Readings, docs: Array) -> tuple[Array, Array]:
    """Whether each reading is the gold one, and whether the corpus tells at all."""
    wordnet, tokens = inventory(), labelled.tokens
    gold, _ = labelled.gold_targets()
    gold_entries, gold_last = np.full((2, len(tokens)), -1)
    gold_entries[gold.first], gold_last[gold.first] = gold.entries, gold.last
    same_span = gold_last[readings.first] == readings.last
    classes = wordnet.entry_classes
    is_meant = same_span & (classes[gold_entries[readings.first]] == classes[readings.entries])

    # Words inside a name or a longer expression, or tagged with a lost sense, tell nothing.
    spans = [
        (doc, (word.start, word.end))
        for doc, passage in enumerate(labelled.passages)
        for word in passage.words
        if word.kind != "untagged" or " " in passage.text[word.start : word.end]
    ]
    first, last = (
        np.concatenate(pair)
        for pair in zip(locate_spans(tokens, spans), (labelled.first, labelled.last), strict=True)
    )
    covered_until = np.zeros(len(tokens), int)
    np.maximum.at(covered_until, first, last)
    is_inside = np.maximum.accumulate(covered_until)[readings.first] >= readings.last
    fully_tagged = np.array([passage.fully_tagged for passage in labelled.passages])
    tags_verbs = np.array([bool(passage.words) for passage in labelled.passages])
    is_tagged = fully_tagged[docs] | (tags_verbs[docs] & (classes[readings.entries] == VERB))
    return is_meant, is_tagged & (same_span | ~is_inside)


def _entry_traits(spellings: list[str]) -> Array:
    wordnet = inventory()
    is_transitive = np.array([bool(_TRANSITIVE_FRAMES & set(r.frames)) for r in read_records()])
    takes_object = wordnet.entry_senses.max(is_transitive[wordnet.sense_synsets])
    traits = wordnet.entry_classes.copy()
    for entry, spelling in enumerate(spellings):
        words = spelling.split("_")
        if traits[entry] == VERB and len(words) == 2 and words[1] in word_lists.PARTICLES:
            traits[entry] = shapes.PHRASAL_SHAPE | shapes.SEPARABLE * int(takes_object[entry])
        if "-" in spelling:
            traits[entry] |= shapes.HYPHENATED
        if (len(words) > 1 or "-" in spelling) and spelling[0].isupper():
            traits[entry] |= shapes.NAME * (not words[-1].islower())
        elif len(words) == 1 and spelling.isalpha():
            traits[entry] |= shapes.HYPHENATED  # it matches only as "re-use" does
    return traits
