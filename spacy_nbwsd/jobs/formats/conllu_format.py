"""CoNLL-U, with the senses in the MISC column."""

import json
from collections.abc import Iterator

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Token

from ...annotations.occurrences import read_columns
from ...tabular import describe
from ..chunks import Chunk
from ..documents import Piece
from . import Tagged


def format_chunk(chunk: Chunk, tagged: Tagged) -> str:
    return "".join(line + "\n" for piece, doc in tagged for line in _lines(piece, doc))


def _lines(piece: Piece, doc: Doc) -> Iterator[str]:
    name, senses = "_".join(piece.document.split()) or "text", _sense_attributes(doc, piece.offset)
    comments = [] if piece.offset else [f"# newdoc id = {name}"]
    if piece.fields and not piece.offset:
        comments.append(f"# fields = {json.dumps(piece.fields)}")
    for words in _sentences(doc):
        yield from comments
        comments = []
        yield f"# sent_id = {name}@{piece.offset + words[0].idx}"
        glued = [_is_glued(word) for word in words]
        spaced = (
            word.text + " " * (not is_glued) for word, is_glued in zip(words, glued, strict=True)
        )
        yield f"# text = {''.join(spaced).rstrip()}"
        numbers = {word.i: number for number, word in enumerate(words, 1)}
        for word, is_glued in zip(words, glued, strict=True):
            misc = senses.get(word.i, []) + ["SpaceAfter=No"] * is_glued
            cells = [str(numbers[word.i]), word.text, word.lemma_, word.pos_, word.tag_]
            cells += str(word.morph), *_dependency(word, numbers), "", "|".join(misc)
            yield "\t".join(cell or "_" for cell in cells)
        yield ""


def _sentences(doc: Doc) -> Iterator[list[Token]]:
    """The tokens of each, but for white space. Without a parser, a blank line ends one too."""
    is_given = doc.has_annotation("SENT_START")
    starts = [token.is_sent_start for token in doc] if is_given else Sentencizer().predict([doc])[0]
    words: list[Token] = []
    for token, is_start in zip(doc, starts, strict=True):
        if words and (is_start or (not is_given and token.text.count("\n") > 1)):
            yield words
            words = []
        if not token.is_space:
            words.append(token)
    if words:
        yield words


def _sense_attributes(doc: Doc, offset: int) -> dict[int, list[str]]:
    """By token. Those of an expression have the same, with the offset at which it starts."""
    firsts, senses, probabilities, expressions = read_columns(doc)
    attributes = {}
    for place, (first, cells) in enumerate(zip(firsts, map(describe, senses), strict=True)):
        shared = [f"Expression={offset + doc[first].idx}"] if place in expressions else []
        shared += f"SenseId={cells.sense_id}", f"SenseKey={cells.key}"
        shared += f"SenseProb={probabilities[place]:.4f}", f"Supersense={cells.supersense}"
        for index in expressions.get(place, [first]):
            attributes[index] = shared
    return attributes


def _is_glued(word: Token) -> bool:
    return not (word.whitespace_ or word.i + 1 == len(word.doc) or word.nbor().is_space)


def _dependency(word: Token, numbers: dict[int, int]) -> tuple[str, str]:
    if not word.dep_:
        return "", ""
    head = next((numbers[above.i] for above in word.ancestors if above.i in numbers), 0)
    return str(head), word.dep_ if head else "root"
