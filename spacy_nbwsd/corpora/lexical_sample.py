"""The English lexical samples of Senseval-2 and Senseval-3."""

import re
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError
from . import bnc
from .files import numbered_lines
from .keys import KeyFile, clean_keys, clean_lemma, find_key_file
from .marked import MarkedText, Token
from .passage import Instance, Passage
from .xmltree import Element, read_xml

_ITEM = re.compile(r"(.+)[.-]([nvar])")
_PHRASAL_VERB = re.compile(r"([a-z]+(?:_[a-z]+)+)\.")
_WORDSMYTH_MAP = "*.mapping.xml"
_WORDSMYTH_ENTRY = re.compile(r'<sense id="(\d+)"[^>]*? wn="([^"]+)"')
_SPACE_AND_WORD = re.compile(r"(\s*)(\S+)")
_CAN_FOLLOW_HEAD = tuple("-/.,;:!?)]'”…")


def read_lexical_sample(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read one passage for each instance, labelled from the key file, not the inline answers.

    The lemma is the sampled word, or the phrasal verb that the file marks with satellites. Other
    expressions are not marked, so an instance of "art" can have a key of "art_gallery". Where a
    context marks the word more than once, the first is the instance.

    Senseval-3 tags verbs with Wordsmyth numbers. They become the WordNet keys that the map beside
    the file gives; one that the map lacks stays a number.
    """
    items = read_xml(path, bnc.ENTITIES).require_all("lexelt")
    gold = KeyFile(key_path or find_key_file(path), id_column=1)
    wordsmyth = _read_wordsmyth_map(path.parent)
    passages = []
    for item in items:
        lemma, word_class = _lemma_and_class(item)
        for element in item.find_all("instance"):
            context = element.require_all("context")[0]
            head = context.require_all("head")[0]
            marked = _marked_text(context)
            phrasal_verb = _PHRASAL_VERB.match(head.attributes.get("sats", ""))
            instance = Instance(
                spans=marked.spans(head),
                keys=_wordnet_keys(gold.take(element), wordsmyth, element),
                lemma=phrasal_verb[1] if phrasal_verb else lemma,
                word_class=word_class,
                id=element.require("id"),
                where=element.where,
            )
            passages.append(Passage(instance.id, marked.text, [instance]))
    gold.check_all_taken(path)
    yield from passages


def _lemma_and_class(item: Element) -> tuple[str, str]:
    name = item.require("item")
    match = _ITEM.fullmatch(name)
    return (clean_lemma(match[1]), match[2]) if match else (clean_lemma(name), "")


def _read_wordsmyth_map(folder: Path) -> dict[str, list[str]]:
    # Despite its name the map is not XML: it has no root, and bare quotes inside attributes.
    return {
        entry[1]: entry[2].split(";")
        for path in sorted(folder.glob(_WORDSMYTH_MAP))
        for _, line in numbered_lines(path, "latin-1")
        if (entry := _WORDSMYTH_ENTRY.search(line))
    }


def _wordnet_keys(
    labels: tuple[str, ...], wordsmyth: dict[str, list[str]], instance: Element
) -> tuple[str, ...]:
    if not wordsmyth and any(label.isdecimal() for label in labels):
        raise InputError(
            f"{instance.where}: the gold sense is a Wordsmyth number, "
            f"but the map to WordNet ({_WORDSMYTH_MAP}) is not beside the file"
        )
    return clean_keys(key for label in labels for key in wordsmyth.get(label, [label]))


def _marked_text(context: Element) -> MarkedText:
    """Rebuild a context, which has a sentence a line, some as typed and some tokenized."""
    marked = MarkedText()
    sentence: list[Token] = []
    gaps: dict[int, str] = {}
    for space, token in _spaced_tokens(context):
        if "\n" in space:
            marked.add_sentence(sentence, gaps)
            sentence, gaps = [], {}
            if space.count("\n") > 1:
                marked.end_paragraph()
        # Tokenized contexts space their hyphens, and spell a dash otherwise.
        if not space or token == "-" or sentence[-1:] == ["-"]:
            gaps[len(sentence)] = ""
        sentence.append(token)
    marked.add_sentence(sentence, gaps)
    return marked


def _spaced_tokens(context: Element) -> Iterator[tuple[str, Token]]:
    """Yield each word or element with the whitespace before it."""
    pending = ""
    for part in context.content:
        if isinstance(part, Element):
            yield pending, part
            pending = " "
            continue
        text = bnc.strip_markup(part)
        # Senseval-2 lost the space after </head>, so only punctuation really touches it.
        if not text.startswith(_CAN_FOLLOW_HEAD):
            text = pending + text
        yield from _SPACE_AND_WORD.findall(text.rstrip())
        pending = text[len(text.rstrip()) :]
