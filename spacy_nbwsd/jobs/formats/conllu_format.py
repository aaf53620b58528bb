"""CoNLL-U, with the senses in the MISC column. It reads arrays, as `Token`s cost far more."""

import json
from collections.abc import Iterator
from functools import cache
from itertools import compress, count, pairwise, repeat
from typing import Any

from spacy import attrs
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

from ...annotations.occurrences import read_columns
from ...tabular import describe
from ..chunks import Chunk
from ..documents import Piece
from . import Tagged

_LAYOUT = [attrs.ORTH, attrs.IDX, attrs.SPACY, attrs.IS_SPACE, attrs.SENT_START]
_GRAMMAR = [attrs.LEMMA, attrs.POS, attrs.TAG, attrs.MORPH, attrs.DEP]
_NO_GRAMMAR = "_\t_\t_\t_\t_\t_"
_GLUED = "SpaceAfter=No"
_SENTENCIZER = Sentencizer()


def format_chunk(chunk: Chunk, tagged: Tagged) -> str:
    return "".join(["".join(_sentences(piece, doc)) for piece, doc in tagged])


def _sentences(piece: Piece, doc: Doc) -> Iterator[str]:
    table = doc.to_array(_LAYOUT + _GRAMMAR)
    orths, offsets, has_space, is_space, starts = table[:, : len(_LAYOUT)].T.tolist()
    has_grammar = table[:, len(_LAYOUT) :].any()
    forms: list[Any] = list(map(doc.vocab.strings.__getitem__, orths))
    before_space = [*is_space[1:], True]
    gaps = [" " * (one or other) for one, other in zip(has_space, before_space, strict=False)]
    misc = ["_" if gap else _GLUED for gap in gaps]
    for index, sense in _sense_attributes(doc, piece.offset):
        misc[index] = sense if gaps[index] else f"{sense}|{_GLUED}"

    name = "_".join(piece.document.split()) or "text"
    comments = "" if piece.offset else f"# newdoc id = {name}\n"
    if piece.fields and not piece.offset:
        comments += f"# fields = {json.dumps(piece.fields)}\n"
    for start, end in pairwise(_sentence_bounds(doc, starts, forms, is_space)):
        if words := [index for index in range(start, end) if not is_space[index]]:
            text = "".join([forms[index] + gaps[index] for index in words]).rstrip()
            grammar = _grammar([doc[i] for i in words]) if has_grammar else repeat(_NO_GRAMMAR)
            lines = [
                f"{number}\t{forms[index]}\t{cells}\t_\t{misc[index]}\n"
                for number, index, cells in zip(count(1), words, grammar)
            ]
            yield f"{comments}# sent_id = {name}@{piece.offset + offsets[words[0]]}\n"
            yield f"# text = {text}\n{''.join(lines)}\n"
            comments = ""


def _sentence_bounds(
    doc: Doc, starts: list[int], forms: list[str], is_space: list[int]
) -> list[int]:
    """The pipeline's, or else those that punctuation and blank lines show."""
    if any(starts[1:]):
        found = [index for index, start in enumerate(starts) if start == 1]
    else:
        found = [index for index in compress(count(), is_space) if forms[index].count("\n") > 1]
        found += compress(count(), _SENTENCIZER.predict([doc])[0])
    return sorted({0, *found, len(doc)})


def _sense_attributes(doc: Doc, offset: int) -> Iterator[tuple[int, str]]:
    """By token. Those of an expression have the same, with the offset at which it starts."""
    firsts, senses, probabilities, expressions = read_columns(doc)
    for place, first in enumerate(firsts):
        before, after = _around_probability(senses[place])
        attributes = f"{before}{probabilities[place]:.4f}{after}"
        if place in expressions:
            shared = f"Expression={offset + doc[first].idx}|{attributes}"
            yield from zip(expressions[place], repeat(shared))
        else:
            yield first, attributes


@cache
def _around_probability(sense: int) -> tuple[str, str]:
    _, sense_id, key, supersense, _ = describe(sense)
    return f"SenseId={sense_id}|SenseKey={key}|SenseProb=", f"|Supersense={supersense}"


def _grammar(words: list[Token]) -> Iterator[str]:
    """The columns from LEMMA to DEPREL for each word of a sentence."""
    numbers = {word.i: number for number, word in enumerate(words, 1)}
    for word in words:
        cells = word.lemma_, word.pos_, word.tag_, str(word.morph), *_dependency(word, numbers)
        yield "\t".join([cell or "_" for cell in cells])


def _dependency(word: Token, numbers: dict[int, int]) -> tuple[str, str]:
    if not word.dep_:
        return "", ""
    head = next((numbers[above.i] for above in word.ancestors if above.i in numbers), 0)
    return str(head), word.dep_ if head else "root"
