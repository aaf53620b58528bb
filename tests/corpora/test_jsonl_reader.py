import json
from pathlib import Path

import pytest

from spacy_nbwsd.corpora.jsonl import read_jsonl
from spacy_nbwsd.corpora.passage import Instance, Passage
from spacy_nbwsd.errors import InputError

TEXT = "Turn the café lights off."
LIGHT = {"start": 14, "end": 20, "sense": "light%1:06:00::"}


def test_records_become_passages(tmp_path: Path) -> None:
    split = {
        "spans": [[21, 24], [0, 4.0]],
        "sense": ["turn_off%2:35:00::", "01510576-v"],
        "id": "x",
    }
    records = [{"text": TEXT, "senses": [LIGHT, split], "id": 7}, {"text": "", "senses": []}]
    path = tmp_path / "a.jsonl"
    path.write_bytes("\r\n\r\n".join(map(json.dumps, records)).encode("utf-8-sig"))
    where = f"{path}:1"
    instances = [
        Instance(((14, 20),), ("light%1:06:00::",), id="7.t0", where=where),
        Instance(((0, 4), (21, 24)), ("turn_off%2:35:00::", "01510576-v"), id="x", where=where),
    ]
    assert list(read_jsonl(path)) == [Passage("7", TEXT, instances), Passage("2", "", [])]


def test_another_encoding_must_be_named(tmp_path: Path) -> None:
    path = tmp_path / "a.jsonl"
    path.write_text(f'{{"text": "{TEXT}", "senses": []}}', encoding="cp1252")
    assert next(read_jsonl(path, "cp1252")).text == TEXT
    with pytest.raises(InputError, match=r"a\.jsonl:1: not valid utf-8"):
        list(read_jsonl(path))


def labelled(label: object) -> dict[str, object]:
    return {"text": TEXT, "senses": [label]}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"senses": []}, '"text" must be a string, but is missing'),
        ({"text": "\ud83d", "senses": []}, "half a surrogate pair"),
        ({"text": TEXT}, '"senses" must be a list'),
        ({"text": TEXT, "senses": [], "id": []}, '"id" must be'),
        (labelled("light"), "must be an object"),
        (labelled(LIGHT | {"sense": []}), '"sense" must be'),
        (labelled(LIGHT | {"sense": 3}), '"sense" must be'),
        (labelled(LIGHT | {"end": 26}), "outside the text's 25 characters"),
        (labelled(LIGHT | {"start": -1}), "outside the text"),
        (labelled(LIGHT | {"end": 14}), "covers no word"),
        (labelled(LIGHT | {"start": 13, "end": 14}), "covers no word"),
        (labelled(LIGHT | {"start": "14"}), "whole numbers"),
        (labelled(LIGHT | {"start": True}), "whole numbers"),
        (labelled(LIGHT | {"start": 14.5}), "whole numbers"),
        (labelled(LIGHT | {"spans": [[0, 4]]}), "give either"),
        (labelled({"sense": "x"}), "give either"),
        (labelled({"sense": "x", "spans": []}), '"spans" must be'),
        (labelled({"sense": "x", "spans": [0, 4]}), "whole numbers"),
        (labelled({"sense": "x", "spans": [[0, 4], [2, 8]]}), "overlap"),
    ],
)
def test_a_broken_record_is_reported_with_its_line(
    tmp_path: Path, record: object, message: str
) -> None:
    path = tmp_path / "a.jsonl"
    path.write_text(f"{json.dumps(labelled(LIGHT))}\n\n{json.dumps(record)}\n")
    with pytest.raises(InputError, match=rf"a\.jsonl:3: .*{message}"):
        list(read_jsonl(path))
