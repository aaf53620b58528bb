"""One row for each occurrence: the table that `nbwsd tag` writes and a DataFrame takes."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from operator import add
from typing import Any, NamedTuple

from spacy import attrs
from spacy.tokens import Doc

from .annotations.occurrences import definition_of, read_columns, written_text
from .wordnet.inventory import inventory

# A row starts with its document and the fields carried over from the input. These follow.
COLUMNS = (
    *("start_char", "end_char", "text", "lemma", "sense_id", "key"),
    *("probability", "supersense", "definition"),
)


class Sense(NamedTuple):
    """The cells that depend on the sense alone."""

    lemma: str
    sense_id: str
    key: str
    supersense: str
    definition: str


def rows(docs: Doc | Iterable[Doc | tuple[Doc, Mapping[str, Any]]]) -> Iterator[dict[str, Any]]:
    """A dictionary for each occurrence in tagged Docs, as for `pandas.DataFrame`.

    Documents are numbered from 0. A Doc may come with a dictionary of further columns, as from
    `nlp.pipe(..., as_tuples=True)`.
    """
    for number, item in enumerate([docs] if isinstance(docs, Doc) else docs):
        doc, fields = item if isinstance(item, tuple) else (item, {})
        if not (isinstance(doc, Doc) and isinstance(fields, Mapping)):
            raise TypeError(f"rows takes Docs, or pairs of a Doc and a dict, not {item!r:.60}.")
        leading = leading_cells(number, fields)
        for start, end, text, sense, probability in read_rows(doc):
            lemma, sense_id, key, supersense, definition = describe(sense)
            yield {
                **leading,
                "start_char": start,
                "end_char": end,
                "text": text,
                "lemma": lemma,
                "sense_id": sense_id,
                "key": key,
                "probability": probability,
                "supersense": supersense,
                "definition": definition,
            }


def leading_cells(document: int | str, fields: Mapping[str, Any]) -> dict[str, Any]:
    """The cells that a document's rows share. A field never takes the name of another column."""
    cells = {"document": document}
    for name, value in fields.items():
        column = name
        while column in cells or column in COLUMNS or (column != name and column in fields):
            column = f"input_{column}"
        cells[column] = value
    return cells


def read_rows(doc: Doc, offset: int = 0) -> Iterator[tuple[int, int, str, int, float]]:
    """Each occurrence's start, end, text, sense and probability. The Doc starts at `offset`."""
    firsts, senses, probabilities, expressions = read_columns(doc)
    offsets, orths = doc.to_array([attrs.IDX, attrs.ORTH]).take(firsts, axis=0).T.tolist()
    texts: list[Any] = list(map(doc.vocab.strings.__getitem__, orths))
    starts = [offset + start for start in offsets] if offset else offsets
    ends = list(map(add, starts, map(len, texts)))
    for place, indices in expressions.items():
        last = doc[indices[-1]]
        ends[place], texts[place] = offset + last.idx + len(last), written_text(doc, indices)
    rounded = [int(probability * 1e4 + 0.5) / 1e4 for probability in probabilities]
    return zip(starts, ends, texts, senses, rounded, strict=True)


@cache
def describe(sense: int) -> Sense:
    wordnet = inventory()
    synset = wordnet.sense_synsets.item(sense)
    return Sense(
        wordnet.lemma(sense),
        wordnet.synset_id(synset),
        wordnet.keys[sense],
        wordnet.supersense(synset),
        definition_of(synset),
    )
