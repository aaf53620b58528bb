import io
import json

import pytest

from spacy_nbwsd.cli import main


@pytest.fixture(autouse=True)
def in_temporary_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def tag(capsys, monkeypatch):
    """Run `nbwsd tag`, and give its output, or with `fails` its message."""

    def run(*arguments, stdin=b"", fails=False):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["tag", *arguments])
        captured = capsys.readouterr()
        assert status == fails, captured.err
        return captured.err if fails else captured.out

    return run


@pytest.fixture
def tag_rows(tag):
    def run(*arguments, **options):
        lines = tag(*arguments, "--format", "jsonl", **options).split("\n")
        return list(map(json.loads, lines[:-1]))

    return run
