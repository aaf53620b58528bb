"""Choose the reader for a corpus."""

from collections.abc import Callable, Iterator
from pathlib import Path

from ..errors import InputError, SettingError
from . import bnc
from .files import JSONL_SUFFIXES, plain_suffix, read_bytes, reading
from .jsonl import read_jsonl
from .keys import find_key_file
from .lexical_sample import read_lexical_sample
from .passage import Passage
from .raganato import gold_key_path, read_raganato
from .semcor import read_semcor
from .senseval import read_semeval_coarse, read_senseval_all_words
from .xmltree import Element, parse_xml

_READERS_WITH_KEY_FILE: dict[str, Callable[[Path, Path | None], Iterator[Passage]]] = {
    "raganato": read_raganato,
    "lexical-sample": read_lexical_sample,
    "senseval-all-words": read_senseval_all_words,
    "semeval-coarse": read_semeval_coarse,
}
FORMATS = ("jsonl", "semcor", *_READERS_WITH_KEY_FILE)

_FORMAT_OF_SUFFIX = {**dict.fromkeys(JSONL_SUFFIXES, "jsonl"), ".zip": "semcor"}


def read_corpus(
    path: Path,
    format: str | None = None,
    key_path: Path | None = None,
    *,
    encoding: str | None = None,
) -> Iterator[Passage]:
    """Read a corpus in one of `FORMATS`, by default the one that its name or its XML shows.

    `key_path` names the gold keys, for formats that keep them in a second file. `encoding` is for
    JSON Lines; XML declares its own.
    """
    format = format or detect_format(path)
    if format not in FORMATS:
        raise SettingError(f"unknown corpus format {format!r}; use one of {', '.join(FORMATS)}")
    if encoding and format != "jsonl":
        raise SettingError(f"{path}: an encoding can be given for jsonl only, not for {format}")
    if format in _READERS_WITH_KEY_FILE:
        return _READERS_WITH_KEY_FILE[format](path, key_path)
    if key_path:
        raise SettingError(f"{path}: the {format} format holds its own senses and has no key file")
    return read_jsonl(path, encoding or "utf-8") if format == "jsonl" else read_semcor(path)


def default_key_path(path: Path, format: str | None = None) -> Path | None:
    """The file of gold keys that `read_corpus` reads when it is given none."""
    format = format or detect_format(path)
    if format == "raganato":
        return gold_key_path(path)
    return find_key_file(path) if format in _READERS_WITH_KEY_FILE else None


def detect_format(path: Path) -> str:
    """Name the format of a file or folder, or raise an error that lists the formats."""
    with reading(path):
        path.stat()
    if path.is_dir():
        return "semcor"
    suffix = plain_suffix(path)
    if suffix in _FORMAT_OF_SUFFIX:
        return _FORMAT_OF_SUFFIX[suffix]
    data = read_bytes(path)
    is_xml = suffix == ".xml" or b"<" in data[:8]  # Senseval-3's file has no suffix
    if is_xml and (format := _xml_format(parse_xml(data, str(path), bnc.ENTITIES))):
        return format
    raise InputError(f"{path}: cannot tell the corpus format; name one of {', '.join(FORMATS)}")


def _xml_format(root: Element) -> str | None:
    if root.tag == "contextfile":
        return "semcor"
    first = next(root.find_all("lexelt", "head", "wf", "instance"), None)
    if first is None:
        return None
    if first.tag == "lexelt":
        return "lexical-sample"
    if root.tag != "corpus":
        return None
    if first.tag == "head":
        return "senseval-all-words"
    # These two share their elements, but spell a noun "n" and "NOUN".
    is_coarse = first.tag == "instance" and first.attributes.get("pos") in ("n", "v", "a", "r")
    return "semeval-coarse" if is_coarse else "raganato"
