"""MASC as Google's crowd workers tagged it with New Oxford American Dictionary (NOAD) senses."""

import tarfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path, PurePosixPath

from spacy_nbwsd.corpora.files import numbered_lines, reading
from spacy_nbwsd.corpora.keys import UNIVERSAL_WORD_CLASSES, clean_keys, clean_lemma
from spacy_nbwsd.corpora.passage import Instance, Passage
from spacy_nbwsd.corpora.text import TextBuilder
from spacy_nbwsd.corpora.xmltree import Element, parse_xml
from spacy_nbwsd.errors import InputError

_MAP = "manual_map.txt"
_GAPS = {"NO_BREAK": "", "LINE_BREAK": "\n"}


def read_masc(path: Path) -> Iterator[Passage]:
    """Read the tar archive, keeping the tags that its manual map gives exactly one WordNet key.

    The map has some keys that WordNet never had, for modal verbs above all, and some whose lemma
    is not the tagged word's ("sooner" for "soon").
    """
    files = _read_archive(path)
    map_name = next((name for name in files if name.name == _MAP), None)
    if map_name is None:
        raise InputError(f"{path}: holds no {_MAP}, so is not Google's MASC archive")
    wordnet_keys = _unambiguous_senses(files[map_name], f"{path}/{map_name}")
    for name in sorted(files):
        # The same repository also has a copy of SemCor.
        if name.suffix == ".xml" and "masc" in name.parts:
            passage_id = "/".join(name.with_suffix("").parts[name.parts.index("masc") + 1 :])
            yield _passage(passage_id, parse_xml(files[name], f"{path}/{name}"), wordnet_keys)


def _read_archive(path: Path) -> dict[PurePosixPath, bytes]:
    # All in one pass, since the map comes last and a compressed stream cannot seek back.
    with reading(path), tarfile.open(path, "r|*") as archive:
        return {
            PurePosixPath(member.name): stream.read()
            for member in archive
            if member.isfile() and (stream := archive.extractfile(member))
        }


def _unambiguous_senses(data: bytes, name: str) -> dict[str, tuple[str, ...]]:
    senses: dict[str, tuple[str, ...]] = {}
    for _, line in numbered_lines(BytesIO(data), name=name):
        sense, _, listed = line.partition("\t")
        # A few entries carry SemCor's double tags, as "lemma%sense;sense".
        keys = clean_keys(listed.replace(",", " ").replace(";", " ").split())
        if len(keys) == 1:
            senses[sense] = keys
    return senses


def _passage(passage_id: str, root: Element, wordnet_keys: dict[str, tuple[str, ...]]) -> Passage:
    builder = TextBuilder()
    instances: list[Instance] = []
    for words in _sentences(root):
        breaks = [word.attributes.get("break_level") for word in words]
        if breaks[0] == "PARAGRAPH_BREAK":
            builder.end_paragraph()
        gaps = {position: _GAPS[level] for position, level in enumerate(breaks) if level in _GAPS}
        spans = builder.add_sentence([word.require("text") for word in words], gaps)
        for word, span in zip(words, spans, strict=True):
            if keys := wordnet_keys.get(word.attributes.get("sense", "")):
                instances.append(
                    Instance(
                        spans=(span,),
                        keys=keys,
                        lemma=clean_lemma(word.attributes.get("lemma", "")),
                        word_class=UNIVERSAL_WORD_CLASSES.get(word.attributes.get("pos", ""), ""),
                        id=f"{passage_id}.t{len(instances)}",
                        where=word.where,
                    )
                )
    return Passage(passage_id, builder.text, instances)


def _sentences(root: Element) -> list[list[Element]]:
    sentences: list[list[Element]] = []
    for word in root.find_all("word"):
        level = word.attributes.get("break_level")
        if not sentences or level in ("SENTENCE_BREAK", "PARAGRAPH_BREAK"):
            sentences.append([])
        sentences[-1].append(word)
    return sentences
