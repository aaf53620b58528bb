"""The all-words tasks of Senseval-3 and SemEval-2007, in their original files."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from .keys import KeyFile, find_key_file, split_key
from .marked import MarkedText, Token
from .passage import Instance, Passage
from .raganato import passage_of_sentences
from .xmltree import Element, read_xml

_TREEBANK_TRACE = re.compile(r"0$|\*")


def read_senseval_all_words(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read Senseval-3's all-words file.

    It gives neither lemma nor word class (participants had the Treebank's tags), so both are taken
    from the first gold key, and are empty where that is "unassignable". Words marked for tagging
    that the organisers left out of the key file are not instances.
    """
    return _read_texts(path, key_path, _passage_of_heads)


def read_semeval_coarse(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read SemEval-2007's coarse all-words file. An instance's keys are its whole gold cluster."""
    return _read_texts(path, key_path, _coarse_passage)


def _read_texts(
    path: Path, key_path: Path | None, read: Callable[[Element, KeyFile], Passage]
) -> Iterator[Passage]:
    texts = read_xml(path).require_all("text")
    gold = KeyFile(key_path or find_key_file(path), id_column=1)
    passages = [read(text, gold) for text in texts]
    gold.check_all_taken(path)
    yield from passages


def _coarse_passage(text: Element, gold: KeyFile) -> Passage:
    for instance in text.find_all("instance"):
        instance.require("lemma")
        instance.require("pos")
    return passage_of_sentences(text, gold, _tokens)


def _passage_of_heads(text: Element, gold: KeyFile) -> Passage:
    marked = MarkedText()
    marked.add_sentence(_treebank_tokens(text))  # the file does not mark sentences
    instances = []
    for head in text.find_all("head"):
        if (name := head.require("id")) in gold:
            keys = gold.take(head)
            lemma, word_class = split_key(keys[0]) if keys else ("", "")
            instances.append(
                Instance(marked.spans(head), keys, lemma, word_class, name, head.where)
            )
    return Passage(text.attributes.get("id", ""), marked.text, instances)


def _tokens(parent: Element) -> list[Token]:
    tokens: list[Token] = []
    for part in parent.content:
        tokens += part.split() if isinstance(part, str) else [part]
    return tokens


def _treebank_tokens(text: Element) -> list[Token]:
    tokens: list[Token] = []
    for token in _tokens(text):
        is_doubled_mark = token in ("?", "!", ";") and tokens[-1:] == [token]  # a Brown convention
        if not (is_doubled_mark or (isinstance(token, str) and _TREEBANK_TRACE.match(token))):
            tokens.append(token)
    return tokens
