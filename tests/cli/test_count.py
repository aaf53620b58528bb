import gzip
import json

import pytest

from spacy_nbwsd.cli import main
from spacy_nbwsd.store import read_model

# In this text a heron has to do with nothing but finance.
SENTENCES = ["The heron is a financial institution.", "Cats sleep.", "Dogs bark."] * 3


def count(*arguments):
    return main(["count", *map(str, arguments)])


def test_the_counts_decide(tmp_path, make_nlp, capsys):
    (tmp_path / "own.txt").write_text("\n".join(SENTENCES))
    assert count(tmp_path / "own.txt", "-o", tmp_path / "model") == 0
    assert "17 pairs from 9 sentences" in capsys.readouterr().out
    text = "A heron stood on the bank."
    own = make_nlp(method="wang_hirst", model=str(tmp_path / "model"), options={"sources": []})
    assert own(text)[5]._.sense_key == "bank%1:14:00::"


def test_every_format_gives_the_same_table(tmp_path):
    (tmp_path / "a.txt").write_bytes("\r\n".join(SENTENCES).encode("utf-8-sig"))
    lines = "\n".join(json.dumps({"text": one}) for one in SENTENCES)
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines.encode()))
    (tmp_path / "a.csv").write_text("\n".join(["id,text", *(f"1,{one}" for one in SENTENCES)]))
    tables = set()
    for name in ("a.txt", "a.jsonl.gz", "a.csv"):
        assert count(tmp_path / name, "-o", tmp_path / "model") == 0
        tables.add(read_model(tmp_path / "model")["associations"].to_bytes())
    assert len(tables) == 1


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", [], "too short"),
        (b"One bank.", [], "too short"),
        (b"caf\xe9", [], "own.txt:1: not valid utf-8"),
        (b"One bank.", ["--partners", "0"], "partners must be 1 or more"),
        (None, [], "own.txt: cannot be read"),
    ],
)
def test_bad_input_writes_nothing(tmp_path, capsys, content, options, message):
    if content is not None:
        (tmp_path / "own.txt").write_bytes(content)
    assert count(tmp_path / "own.txt", "-o", tmp_path / "model", *options) == 1
    assert message in capsys.readouterr().err
    assert not (tmp_path / "model").exists()


def test_a_file_is_never_replaced(tmp_path, capsys):
    for name in ("own.txt", "other.txt"):
        (tmp_path / name).write_text("kept")
    assert count(tmp_path / "own.txt", "-o", tmp_path / "other.txt") == 1
    assert "is a file" in capsys.readouterr().err
    assert (tmp_path / "other.txt").read_text() == "kept"
