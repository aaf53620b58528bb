import io

from spacy_nbwsd.cli import main


def test_a_character_that_standard_output_lacks_is_escaped(monkeypatch):
    printed = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(printed, "cp1252"))
    assert main(["explain", "bank", "--text", "The bank of the Wisła."]) == 0
    assert printed.getvalue().startswith(b"The [bank] of the Wis\\u0142a.")
