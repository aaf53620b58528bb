"""WordNet's usage examples as a corpus: each shows one of its synset's lemmas in that sense."""

import re
from collections.abc import Iterator

from ..corpora.passage import Instance, Passage
from ..wordnet.inflection import inflections
from ..wordnet.inventory import WORD_CLASSES, entry_of_key, inventory
from ..wordnet.records import read_records

_WORD = re.compile(r"[a-z0-9]+")


def read_usage_examples() -> Iterator[Passage]:
    wordnet = inventory()
    for synset, record in enumerate(read_records()):
        if not record.examples:
            continue
        keys = {}
        for sense in wordnet.senses_of_synset(synset):
            lemma, word_class = entry_of_key(wordnet.keys[sense])
            for form in (lemma, *inflections(lemma, word_class)):
                keys[tuple(_WORD.findall(form))] = wordnet.keys[sense]
        for example in record.examples:
            if instance := _find_instance(example, keys):
                yield Passage(wordnet.synset_id(synset), example, [instance])


def _find_instance(example: str, keys: dict[tuple[str, ...], str]) -> Instance | None:
    matches = list(_WORD.finditer(example.lower()))
    words = tuple(match[0] for match in matches)
    for length in sorted({len(form) for form in keys}, reverse=True):
        for start in range(len(words) - length + 1):
            if key := keys.get(words[start : start + length]):
                span = (matches[start].start(), matches[start + length - 1].end())
                lemma, word_class = entry_of_key(key)
                return Instance((span,), (key,), lemma, WORD_CLASSES[word_class])
    return None
