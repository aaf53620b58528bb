import gzip
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_nbwsd import rows
from spacy_nbwsd.jobs import tagging
from spacy_nbwsd.jobs.cutting import cut_text
from spacy_nbwsd.jobs.documents import Piece

CLEAN = {
    "in.txt": "She ordered an ice\ncream at the café.\n\nA crane lifted the beam.\n",
    "in.jsonl": '{"id": 1, "text": "A café."}\n{"id": 2, "text": "A crane lifted the beam."}\n',
    "in.csv": 'id,text\n1,"An ice\ncream at the café."\n2,A crane lifted the beam.\n',
}
SAVED = {
    "byte order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no last line end": str.rstrip,
}
SAVED_RECORDS = {
    "blank lines": lambda text: "\n" + text.replace("\n2", "\n\n,\n2").replace("}\n", "}\n \n"),
    "header case": lambda text: text.replace("text", "Text"),
}
SAVED_CSV = {
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs": lambda text: text.replace(",", "\t"),
    "spaces": lambda text: text.replace(",", ", "),
    "empty last column": lambda text: text.replace("text\n", "text,\n").replace('."\n', '.",\n'),
}


@pytest.mark.parametrize(
    ("name", "way"),
    [
        *((name, way) for name in CLEAN for way in SAVED),
        *((name, way) for name in ("in.jsonl", "in.csv") for way in SAVED_RECORDS),
        *(("in.csv", way) for way in SAVED_CSV),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_rows(tag_rows, name, way):
    Path(name).write_bytes(CLEAN[name].encode())
    expected = tag_rows(name)
    assert "café" in [row["text"] for row in expected]
    Path(name).write_bytes((SAVED | SAVED_RECORDS | SAVED_CSV)[way](CLEAN[name]).encode())
    assert tag_rows(name) == expected


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_must_be_named(tag, encoding):
    Path("in.txt").write_bytes("A café.".encode(encoding))
    assert "in.txt:1: not valid utf-8" in tag("in.txt", fails=True)
    assert "café" in tag("in.txt", "--encoding", encoding)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("in.txt", b"A dog.\nA caf\xe9.", "in.txt:2: not valid utf-8"),
        ("in.jsonl", b'{"text": "A dog."}\n\n{"text": "A', "in.jsonl:3: expected one JSON"),
        (
            "in.jsonl",
            b'{"text": ""}\n{"body": ""}',
            "in.jsonl:2: the record has no column 'text', only ['body']",
        ),
        ("in.jsonl", b'{"text": ["A"]}', "in.jsonl:1: 'text' holds ['A']"),
        ("in.csv", b"\nid;body\n", "in.csv:2: the first line, taken for the header, has no col"),
        ("in.csv", b'id,text\n1,"A\ndog"\n2,A dog, a cat\n', "in.csv:4: the record has 3 cells"),
        ("in.csv", b"id,text\n1\n", "in.csv:2: the record has 1 cells"),
        ("in.csv", b'id,text\n1,"A dog\n2,A cat\n', "in.csv:2: the record has a stray or open"),
        ("in.csv", b"id,text,id\n", "in.csv:1: two columns are named 'id'"),
        ("in.txt.gz", b"A dog.", "in.txt.gz: cannot be read"),
    ],
)
def test_bad_input_is_located_and_leaves_the_output_as_it_was(tag, name, content, message):
    Path(name).write_bytes(content)
    Path("out.jsonl").write_text("earlier")
    assert message in tag(name, "--output", "out.jsonl", fails=True)
    assert Path("out.jsonl").read_text() == "earlier"
    assert {path.name for path in Path().iterdir()} == {name, "out.jsonl"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.txt", "missing.txt: cannot be read"),
        (".", "has no file that ends in"),
        ("--text-column body", "Add --input-format"),
        ("--text dog in.txt", "takes the place of"),
        ("--text dog --output out.xlsx", "Add --format"),
        ("--text dog --output out/", "need input files"),
        ("--text dog --method best", "The methods are"),
        ("--text dog --pipeline no_such_pipeline", "Cannot load the pipeline"),
        ("--encoding klingon", "unknown text encoding"),
    ],
)
def test_a_wrong_argument_is_explained(tag, arguments, message):
    assert message in tag(*arguments.split(), fails=True)


def test_standard_input_with_a_named_column(tag_rows):
    records = (
        b'{"body": "A dog.", "text": "x", "tags": [1]}\n{"body": null}\n{"body": "\\ud83d A cat."}'
    )
    dog, cat = tag_rows("--input-format", "jsonl", "--text-column", "body", stdin=records)
    assert (dog["document"], dog["text"], dog["input_text"], dog["tags"]) == (
        "<stdin>#1",
        "dog",
        "x",
        [1],
    )
    assert (cat["document"], cat["start_char"]) == ("<stdin>#3", 4)


@pytest.mark.parametrize("name", ["in.jsonl", "in.csv"])
def test_the_text_can_be_carried_through(tag_rows, name):
    Path(name).write_text(CLEAN[name], "utf-8")
    assert tag_rows(name, "--keep", "text")[-1]["input_text"] == "A crane lifted the beam."
    assert "input_text" not in tag_rows(name, "--keep", "id")[-1]


def test_one_column_and_long_cells(tag_rows):
    Path("in.csv").write_text(f"text\nA dog, a cat; a cow\n{'the ' * 40_000}goose\n")
    assert [row["text"] for row in tag_rows("in.csv")] == ["dog", "cat", "cow", "goose"]


def test_a_folder_is_read_in_order(tag_rows, capsys):
    Path("in/b").mkdir(parents=True)
    Path("in/b/one.TXT.gz").write_bytes(gzip.compress(b"A cat."))
    for name in ("c.txt", "a.txt", ".hidden.txt", "picture.png"):
        Path("in", name).write_text("A dog.")
    names = [Path(row["document"]).name for row in tag_rows("in")]
    assert names == ["a.txt", "one.TXT.gz", "c.txt"]
    assert len(tag_rows("in", "--input-format", "text")) == 4


def test_a_text_gives_the_rows_of_its_doc(tag_rows, nlp, story):
    Path("in.txt").write_text(story, "utf-8")
    assert tag_rows("in.txt") == [row | {"document": "in.txt"} for row in rows(nlp(story))]


def test_the_components_settings_are_options(tag_rows, make_nlp, story):
    config = {
        "method": "first_sense",
        "min_prob": 0.5,
        "word_classes": ["NOUN", "ADJ"],
        "proper_names": False,
        "overrides": {"bank": "bank%1:14:00::"},
    }
    options = "--method first_sense --min-prob .5 --word-classes noun,adj --no-proper-names"
    found = tag_rows("--text", story, *options.split(), "--override", "bank=bank%1:14:00::")
    assert found == [row | {"document": ""} for row in rows(make_nlp(**config)(story))]


def test_a_file_longer_than_a_doc_may_be(tag, nlp, story):
    text = (story + "\n" + "the " * 5000 + "\n\n") * 50
    assert len(text) > nlp.max_length
    Path("in.txt").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    found = list(map(json.loads, tag("in.txt", "-f", "jsonl").splitlines()))
    assert [row["text"] for row in found].count("ice cream") == 50
    for row in found:
        written = text[row["start_char"] : row["end_char"]].split()
        assert [written[0], written[-1]] == [row["text"].split()[0], row["text"].split()[-1]]


@given(st.lists(st.text("aB. \n", max_size=60)), st.integers(2, 40))
def test_pieces_are_short_and_make_up_the_text(strings, longest):
    text, pieces = "".join(strings), list(cut_text(strings, longest))
    assert "".join(piece for _, piece in pieces) == text
    assert all(text.startswith(piece, offset) and len(piece) <= longest for offset, piece in pieces)
    assert pieces == list(cut_text([text], longest))


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("One two three.\n\nGo. So on it goes", "One two three.\n\n"),
        ('One two three." Go\nor e.g. stay here', 'One two three." '),
        ("One two three four five sixteen", "One two three four five "),
    ],
)
def test_a_cut_falls_at_the_best_break(text, first):
    assert next(cut_text([text], 26)) == (0, first)


def test_the_strings_of_a_pipeline_stay_bounded(monkeypatch):
    monkeypatch.setattr(tagging, "MOST_NEW_STRINGS", 1500)
    sizes = []
    for number in range(6):
        text = " ".join(f"w{number}x{word}" for word in range(1000))
        (doc,) = tagging.tag_pieces([Piece("", {}, 0, text)], "a job", None, {})
        sizes.append(len(doc.vocab.strings))
    assert max(sizes) < min(sizes) + 2500
