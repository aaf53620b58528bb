"""Labelled text as JSON Lines, the simplest form for a user's own examples.

One record a line::

    {"text": "The bank shut.", "senses": [{"start": 4, "end": 8, "sense": "bank%1:14:00::"}]}

`sense` is a sense key or synset id, or a list of acceptable ones. A split expression has
`"spans": [[start, end], ...]` in place of `start` and `end`. A record or a sense may have an `id`.
"""

import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from ..errors import InputError
from .files import numbered_records
from .keys import clean_keys
from .passage import Instance, Passage, Span


def read_jsonl(path: Path, encoding: str = "utf-8") -> Iterator[Passage]:
    """Stream one passage for each record. One with no `id` is named by its number, from 1."""
    for number, (where, record) in enumerate(numbered_records(path, encoding), 1):
        text = _text(record, where)
        labels = record.get("senses")
        if not isinstance(labels, list):
            raise _bad_field(record, "senses", "a list", where)
        passage_id = _id(record, str(number), where)
        instances = [
            _instance(label, text, f"{passage_id}.t{position}", where)
            for position, label in enumerate(labels)
        ]
        yield Passage(passage_id, text, instances)


def _text(record: dict[str, Any], where: str) -> str:
    text = record.get("text")
    if not isinstance(text, str):
        raise _bad_field(record, "text", "a string", where)
    try:
        text.encode()
    except UnicodeEncodeError as error:  # JSON can escape what spaCy cannot hash
        raise InputError(f'{where}: "text" has half a surrogate pair at {error.start}') from None
    return text


def _id(record: dict[str, Any], default: str, where: str) -> str:
    given = record.get("id")
    if given is None:
        return default
    if type(given) not in (str, int):
        raise _bad_field(record, "id", "a string or a whole number", where)
    return str(given)


def _instance(label: object, text: str, default_id: str, where: str) -> Instance:
    if not isinstance(label, dict):
        raise InputError(f'{where}: each item of "senses" must be an object, not {_show(label)}')
    return Instance(
        spans=_spans(label, text, where),
        keys=_keys(label, where),
        id=_id(label, default_id, where),
        where=where,
    )


def _keys(label: dict[str, Any], where: str) -> tuple[str, ...]:
    given = label.get("sense")
    senses: list[Any] = given if isinstance(given, list) else [given]
    if not senses or not all(isinstance(sense, str) and sense.strip() for sense in senses):
        raise _bad_field(label, "sense", "a sense key or id, or a list of them", where)
    return clean_keys(sense.strip() for sense in senses)


def _spans(label: dict[str, Any], text: str, where: str) -> tuple[Span, ...]:
    if ("spans" in label) == ("start" in label or "end" in label):
        raise InputError(f'{where}: give either "start" and "end", or "spans", in {_show(label)}')
    pairs = label.get("spans", [[label.get("start"), label.get("end")]])
    if not isinstance(pairs, list) or not pairs:
        raise _bad_field(label, "spans", "a list of [start, end] pairs", where)
    spans = sorted(_span(pair, text, where) for pair in pairs)
    if any(end > start for (_, end), (start, _) in pairwise(spans)):
        raise InputError(f"{where}: the spans {_show(pairs)} overlap")
    return tuple(spans)


def _span(pair: object, text: str, where: str) -> Span:
    if not (isinstance(pair, list) and len(pair) == 2 and all(map(_is_whole, pair))):
        raise InputError(f"{where}: start and end must be two whole numbers, not {_show(pair)}")
    start, end = map(int, pair)
    if start < 0 or end > len(text):
        raise InputError(f"{where}: the span {pair} is outside the text's {len(text)} characters")
    if end <= start or text[start:end].isspace():
        raise InputError(f"{where}: the span {pair} covers no word")
    return start, end


def _is_whole(number: object) -> bool:
    # Data frames export 4 as 4.0.
    return type(number) is int or (isinstance(number, float) and number.is_integer())


def _bad_field(record: dict[str, Any], field: str, expected: str, where: str) -> InputError:
    found = f"not {_show(record[field])}" if field in record else "but is missing"
    return InputError(f'{where}: "{field}" must be {expected}, {found}')


def _show(value: object) -> str:
    shown = json.dumps(value)
    return shown if len(shown) <= 80 else f"{shown[:77]}..."
