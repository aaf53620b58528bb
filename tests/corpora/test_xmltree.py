from pathlib import Path

import pytest

from spacy_nbwsd.corpora.xmltree import parse_xml
from spacy_nbwsd.errors import InputError


def test_elements_know_their_lines() -> None:
    root = parse_xml(b"<a>\n<b><c>x &amp; y</c></b>\n<c/></a>", "f")
    assert [(c.where, c.text) for c in root.find_all("c")] == [("f:2", "x & y"), ("f:3", "")]


@pytest.mark.parametrize("encoding", ["utf8", "utf-8", "iso-8859-1", "utf-16"])
def test_the_declared_encoding_is_used(encoding: str) -> None:
    document = f'<?xml version="1.0" encoding="{encoding}"?><a>café</a>'
    assert parse_xml(document.encode(encoding), "f").text == "café"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "f:1: malformed XML"),
        (b"<a>\n<b>\n</a>", "f:3: malformed XML"),
        (b"<a>\ncaf\xe9</a>", "f:2: malformed XML"),
        (b'<?xml version="1.0" encoding="runes"?><a/>', "f:1: unsupported XML encoding"),
    ],
)
def test_broken_xml_is_reported_with_its_line(data: bytes, message: str) -> None:
    with pytest.raises(InputError, match=f"^{message}"):
        parse_xml(data, "f")


def test_a_dtd_is_never_opened(tmp_path: Path) -> None:
    dtd = tmp_path / "a.dtd"
    dtd.write_text('<!ENTITY bird "from the DTD">')
    data = f'<!DOCTYPE a SYSTEM "{dtd}">\n<a>an &bird;!</a>'.encode()
    assert parse_xml(data, "f", {"bird": "owl"}).content == ["an owl!"]
    with pytest.raises(InputError, match=r"^f:2: unknown entity &bird;"):
        parse_xml(data, "f")


def test_an_external_entity_is_refused(tmp_path: Path) -> None:
    other = tmp_path / "other.txt"
    other.write_text("private")
    data = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>&e;</a>'.encode()
    with pytest.raises(InputError, match="entity declarations are not allowed"):
        parse_xml(data, "f")


def test_an_entity_bomb_is_refused_at_its_first_declaration() -> None:
    levels = "\n".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    data = f'<!DOCTYPE a [<!ENTITY e0 "ha">\n{levels}]><a>&e12;</a>'.encode()
    with pytest.raises(InputError, match=r"^f:1: entity declarations are not allowed"):
        parse_xml(data, "f")


def test_deep_nesting_needs_no_recursion() -> None:
    root = parse_xml(b"<a>" * 5000 + b"<b/>" + b"</a>" * 5000, "f")
    assert len(root.require_all("b")) == 1
