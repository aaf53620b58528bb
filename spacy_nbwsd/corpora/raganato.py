"""The unified all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Iterator
from pathlib import Path

from spacy_nbwsd.corpora.keys import UNIVERSAL_WORD_CLASSES, KeyFile, clean_lemma
from spacy_nbwsd.corpora.marked import MarkedText, Token
from spacy_nbwsd.corpora.passage import Instance, Passage
from spacy_nbwsd.corpora.xmltree import Element, read_xml


def read_raganato(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read `X.data.xml`, by default with the answers in `X.gold.key.txt` beside it."""
    texts = read_xml(path).require_all("text")
    stem = path.name.partition(".xml")[0].removesuffix(".data")
    gold = KeyFile(key_path or path.with_name(f"{stem}.gold.key.txt"))
    passages = [_passage(text, gold) for text in texts]
    gold.check_all_taken(path)
    yield from passages


def _passage(text: Element, gold: KeyFile) -> Passage:
    marked = MarkedText()
    for sentence in text.find_all("sentence"):
        marked.add_sentence([_token(element) for element in sentence.find_all("wf", "instance")])
    instances = [
        Instance(
            spans=marked.spans(instance),
            keys=gold.take(instance),
            lemma=clean_lemma(instance.attributes.get("lemma", "")),
            word_class=UNIVERSAL_WORD_CLASSES.get(instance.attributes.get("pos", ""), ""),
            id=instance.require("id"),
            where=instance.where,
        )
        for instance in text.find_all("instance")
    ]
    return Passage(text.attributes.get("id", ""), marked.text, instances)


def _token(element: Element) -> Token:
    if element.tag == "instance":
        return element
    # Some of the sets escape "&" twice, and write `` for closing quotes as well as opening ones.
    form = element.text.strip().replace("&amp;", "&")
    return '"' if form == "``" else form
