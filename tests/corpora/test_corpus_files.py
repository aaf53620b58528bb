import gzip
from io import BytesIO
from pathlib import Path

import pytest

from spacy_nbwsd.corpora.files import numbered_lines, numbered_records
from spacy_nbwsd.errors import InputError, SettingError


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_are_numbered_and_the_stream_stays_open(newline: str, encoding: str) -> None:
    stream = BytesIO(newline.join(["café", "", "a\u2028b"]).encode(encoding))
    lines = list(numbered_lines(stream, encoding))
    assert lines == [("<stdin>:1", "café"), ("<stdin>:2", ""), ("<stdin>:3", "a\u2028b")]
    assert not stream.closed


def test_an_undecodable_byte_is_reported_on_its_own_line() -> None:
    with pytest.raises(InputError, match=r"^<stdin>:5001: not valid utf-8"):
        list(numbered_lines(BytesIO(b"fine\n" * 5000 + b"caf\xe9\nfine\n")))


def test_utf16_without_a_byte_order_mark_is_an_input_error() -> None:
    with pytest.raises(InputError, match=":1: not valid utf-16"):
        list(numbered_lines(BytesIO(b"plain text"), "utf-16"))


def test_an_unknown_encoding_is_a_setting_error() -> None:
    with pytest.raises(SettingError, match="'runes'"):
        list(numbered_lines(BytesIO(b""), "runes"))


def test_compressed_records_are_read(tmp_path: Path) -> None:
    path = tmp_path / "a.jsonl.gz"
    path.write_bytes(gzip.compress(b'\xef\xbb\xbf{"a": 1}\n \n{"a": 2}'))
    assert list(numbered_records(path)) == [(f"{path}:1", {"a": 1}), (f"{path}:3", {"a": 2})]


@pytest.mark.parametrize(
    "content",
    [None, b"not gzip", gzip.compress(b"line\n" * 99)[:-12]],
    ids=["missing", "plain", "cut"],
)
def test_a_missing_or_damaged_file_is_named(tmp_path: Path, content: bytes | None) -> None:
    path = tmp_path / "a.gz"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"a\.gz: cannot be read"):
        list(numbered_lines(path))


@pytest.mark.parametrize("line", [b"{", b"[1]", b"[" * 100_000], ids=["cut", "list", "deep"])
def test_a_line_that_is_no_object_is_reported(line: bytes) -> None:
    with pytest.raises(InputError, match=r"^<stdin>:2: expected one JSON object"):
        list(numbered_records(BytesIO(b"{}\n" + line)))
