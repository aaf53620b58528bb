"""The unified all-words format of Raganato, Camacho-Collados and Navigli (2017)."""

from collections.abc import Callable, Iterator
from pathlib import Path

from .keys import KeyFile, clean_lemma
from .marked import MarkedText, Token
from .passage import Instance, Passage
from .xmltree import Element, read_xml

_WORD_CLASSES = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"} | {one: one for one in "nvar"}


def read_raganato(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read `X.data.xml`, by default with the answers in `X.gold.key.txt` beside it."""
    texts = read_xml(path).require_all("text")
    gold = KeyFile(key_path or gold_key_path(path))
    passages = [passage_of_sentences(text, gold, _tokens) for text in texts]
    gold.check_all_taken(path)
    yield from passages


def gold_key_path(path: Path) -> Path:
    stem = path.name.partition(".xml")[0].removesuffix(".data")
    return path.with_name(f"{stem}.gold.key.txt")


def passage_of_sentences(
    text: Element, gold: KeyFile, tokens_of: Callable[[Element], list[Token]]
) -> Passage:
    """Read a <text> whose <sentence>s hold <instance>s, as SemEval-2007's coarse file has too."""
    marked = MarkedText()
    for sentence in text.find_all("sentence"):
        marked.add_sentence(tokens_of(sentence))
    instances = [
        Instance(
            spans=marked.spans(instance),
            keys=gold.take(instance),
            lemma=clean_lemma(instance.attributes.get("lemma", "")),
            word_class=_WORD_CLASSES.get(instance.attributes.get("pos", ""), ""),
            id=instance.require("id"),
            where=instance.where,
        )
        for instance in text.find_all("instance")
    ]
    return Passage(text.attributes.get("id", ""), marked.text, instances)


def _tokens(sentence: Element) -> list[Token]:
    return [
        one if one.tag == "instance" else _form(one) for one in sentence.find_all("wf", "instance")
    ]


def _form(word: Element) -> str:
    # Some of the sets escape "&" twice, and write `` for closing quotes as well as opening ones.
    form = word.text.strip().replace("&amp;", "&")
    return '"' if form == "``" else form
