"""SemCor 3.0, in the XML form that NLTK distributes."""

import zipfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path, PurePath

from ..errors import InputError
from .detokenizing import TextBuilder, join_spans
from .files import read_bytes, reading
from .keys import clean_keys, clean_lemma, split_key
from .passage import Instance, Passage, Span, Word
from .xmltree import Element, parse_xml

_DOCUMENTS = "tagfiles/*.xml"
_FULLY_TAGGED_PARTS = ("brown1", "brown2")  # brownv tags verbs only
_MAX_REACH = 8  # tokens; further from its verb, an "up" or "to" is seldom the verb's own


def read_semcor(path: Path) -> Iterator[Passage]:
    """Read the zip, a folder that holds `tagfiles` at any depth, or one document's file.

    Every token belongs either to an instance or to `Passage.words`.
    """
    found = False
    for name, data in _documents(path):
        found = True
        yield _passage(parse_xml(data, str(name)), name)
    if not found:
        raise InputError(f"{path}: holds no SemCor documents ({_DOCUMENTS})")


def _documents(path: Path) -> Iterator[tuple[PurePath, bytes]]:
    if path.is_dir():
        for file in sorted(path.rglob("*.xml")):
            if file.absolute().match(_DOCUMENTS):
                yield file, read_bytes(file)
    elif path.suffix.lower() == ".zip":
        with reading(path), zipfile.ZipFile(path) as archive:
            for member in sorted(archive.namelist()):
                if PurePath(member).match(_DOCUMENTS):
                    yield path / member, archive.read(member)
    else:
        yield path, read_bytes(path)


def _passage(root: Element, name: PurePath) -> Passage:
    if root.tag != "contextfile":
        raise InputError(f"{root.where}: expected SemCor's <contextfile>, not <{root.tag}>")
    builder = TextBuilder()
    sentences = []
    for block in root.find_all("p", "s"):
        for sentence in block.find_all("s") if block.tag == "p" else [block]:
            tokens = list(sentence.find_all("wf", "punc"))
            sentences.append((tokens, builder.add_sentence([token.text for token in tokens])))
        if block.tag == "p":
            builder.end_paragraph()

    text = builder.text
    instances: list[Instance] = []
    words: list[Word] = []
    for tokens, spans in sentences:
        for item in _annotations(tokens, spans, text):
            if isinstance(item, Word):
                words.append(item)
            else:
                instances.append(item._replace(id=f"{name.stem}.t{len(instances)}"))
    fully_tagged = name.parent.parent.name in _FULLY_TAGGED_PARTS
    obsolete = [
        Instance((span,), keys, where=token.where)
        for tokens, spans in sentences
        for token, span in zip(tokens, spans, strict=True)
        if token.attributes.get("wnsn", "").startswith("0") and not _keys(token)
        if (keys := _keys(token, obsolete=True))
    ]
    return Passage(name.stem, text, instances, words, fully_tagged, obsolete)


def _annotations(tokens: list[Element], spans: list[Span], text: str) -> Iterator[Instance | Word]:
    keys = [_keys(token) for token in tokens]
    heads = _heads_of_detached_parts(tokens, keys)
    parts = defaultdict(list)
    for position, head in heads.items():
        parts[head].append(spans[position])
    for position, (token, span) in enumerate(zip(tokens, spans, strict=True)):
        if keys[position]:
            yield Instance(
                join_spans(text, [span, *parts[position]]),
                keys[position],
                *split_key(keys[position][0]),
                where=token.where,
            )
        elif position not in heads and span[0] < span[1]:
            yield Word(*span, token.attributes.get("pos", ""), _kind(token))


def _keys(token: Element, *, obsolete: bool = False) -> tuple[str, ...]:
    """Return a token's keys. The `obsolete` ones are numbered 0: WordNet 3.0 dropped them."""
    attributes = token.attributes
    if "lexsn" not in attributes or "pn" in attributes:
        return ()
    lemma = clean_lemma(token.require("lemma"))
    numbers = attributes.get("wnsn", "").split(";")
    return clean_keys(
        f"{lemma}%{sense}"
        for position, sense in enumerate(attributes["lexsn"].split(";"))
        if (numbers[position : position + 1] == ["0"]) == obsolete
    )


def _kind(token: Element) -> str:
    attributes = token.attributes
    if "pn" in attributes:
        return "name"
    if "lexsn" in attributes or attributes.get("ot", "notag") != "notag":
        return "senseless"
    return "untagged"


def _heads_of_detached_parts(tokens: list[Element], keys: list[tuple[str, ...]]) -> dict[int, int]:
    """Map the position of each later part of a split expression to that of its tagged part."""
    heads = {}
    for position, token in enumerate(tokens):
        distance = token.attributes.get("dc", "")
        if distance.removeprefix("-").isdecimal() and not keys[position]:
            head = position + int(distance)
            if 0 <= head < len(tokens) and keys[head]:
                heads[position] = head
    # Most split expressions have no dc attribute, only a lemma that is longer than the token.
    for head, head_keys in enumerate(keys):
        if head_keys and "rdf" in tokens[head].attributes and head not in heads.values():
            free = [
                position
                for position in range(head + 1, min(head + 1 + _MAX_REACH, len(tokens)))
                if not keys[position] and position not in heads
            ]
            heads |= dict.fromkeys(_unmarked_parts(tokens, head, free), head)
    return heads


def _unmarked_parts(tokens: list[Element], head: int, free: list[int]) -> list[int]:
    """Find the rest of the head's lemma, in order, among the free positions: all of it or none."""
    lemma = clean_lemma(tokens[head].attributes["lemma"]).split("_")
    written = tokens[head].text.lower().replace("-", "_").split("_")
    missing = lemma[len(written) :]
    if not missing or written[-1].endswith(missing[-1]):  # "homerun" for home_run is complete
        return []
    parts = []
    for position in free:
        words = tokens[position].text.lower().split("_")
        if missing[: len(words)] == words:
            parts.append(position)
            missing = missing[len(words) :]
    return [] if missing else parts
