"""The all-words tasks of Senseval-3 and SemEval-2007, in their original files."""

import re
from collections.abc import Iterator
from pathlib import Path

from spacy_nbwsd.corpora.keys import KeyFile, clean_lemma, find_key_file, split_key
from spacy_nbwsd.corpora.marked import MarkedText, Token
from spacy_nbwsd.corpora.passage import Instance, Passage
from spacy_nbwsd.corpora.xmltree import Element, read_xml

_TREEBANK_TRACE = re.compile(r"0$|\*")


def read_senseval_all_words(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read Senseval-3's all-words file.

    It gives neither lemma nor word class (participants had the Treebank's tags), so both are taken
    from the first gold key, and are empty where that is "unassignable". Words marked for tagging
    that the organisers left out of the key file are not instances.
    """
    texts = read_xml(path).require_all("text")
    gold = KeyFile(key_path or find_key_file(path), id_column=1)
    passages = []
    for text in texts:
        marked = MarkedText()
        marked.add_sentence(_treebank_tokens(text))  # the file does not mark sentences
        instances = []
        for head in text.find_all("head"):
            if head.require("id") in gold:
                keys = gold.take(head)
                lemma, word_class = split_key(keys[0]) if keys else ("", "")
                instances.append(
                    Instance(
                        marked.spans(head), keys, lemma, word_class, head.require("id"), head.where
                    )
                )
        passages.append(Passage(text.attributes.get("id", ""), marked.text, instances))
    gold.check_all_taken(path)
    yield from passages


def read_semeval_coarse(path: Path, key_path: Path | None = None) -> Iterator[Passage]:
    """Read SemEval-2007's coarse all-words file. An instance's keys are its whole gold cluster."""
    texts = read_xml(path).require_all("text")
    gold = KeyFile(key_path or find_key_file(path), id_column=1)
    passages = []
    for text in texts:
        marked = MarkedText()
        for sentence in text.find_all("sentence"):
            marked.add_sentence(_tokens(sentence))
        instances = [
            Instance(
                spans=marked.spans(instance),
                keys=gold.take(instance),
                lemma=clean_lemma(instance.require("lemma")),
                word_class=instance.require("pos"),
                id=instance.require("id"),
                where=instance.where,
            )
            for instance in text.find_all("instance")
        ]
        passages.append(Passage(text.attributes.get("id", ""), marked.text, instances))
    gold.check_all_taken(path)
    yield from passages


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
