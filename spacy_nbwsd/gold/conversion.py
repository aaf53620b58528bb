"""Put a corpus's labels on Docs, accounting for each one that cannot go there, and back."""

import re
import sys
from collections import Counter
from collections.abc import Callable
from functools import cache

from spacy.tokens import Doc

from ..corpora.detokenizing import join_spans
from ..corpora.passage import Instance, Passage
from ..lexicon.words import plain_spelling
from ..wordnet.inflection import inflections
from ..wordnet.inventory import entry_of_key, inventory
from ..wordnet.lookup import known_senses
from .labels import read_labels, write_label

NO_SENSE = "no sense given"
UNKNOWN_SENSE = "sense not in WordNet 3.0"
OFF_BOUNDARIES = "span off token boundaries"
OTHER_WORD = "sense of another word"
OVERLAP = "overlaps an earlier label"
UNKNOWN_ALTERNATIVE = "kept without a sense that is not in WordNet 3.0"

_WORD = re.compile(r"[^\W_]+")
_STEM_LETTERS = 3


class Converter:
    """Makes a Doc of each passage, and reports each label that is left out or changed."""

    def __init__(self, tokenizer: Callable[[str], Doc]) -> None:
        self.kept = 0
        self.problems: Counter[str] = Counter()
        self._tokenizer = tokenizer
        self._known_senses = cache(known_senses)

    def __call__(self, passage: Passage) -> Doc:
        doc = self._tokenizer(passage.text)
        taken: set[int] = set()
        for instance in passage.instances:
            form = plain_spelling(_words(passage, instance))
            if problem := self._label(doc, instance, form, taken):
                self._report(problem, passage, instance)
        for instance in passage.obsolete:
            self._report(UNKNOWN_SENSE, passage, instance)
        return doc

    def summary(self) -> str:
        left_out = self.problems.total() - self.problems[UNKNOWN_ALTERNATIVE]
        counts = [f"  {count} {problem}" for problem, count in self.problems.most_common()]
        return "\n".join([f"Labels: {self.kept} kept, {left_out} left out.", *counts])

    def _report(self, problem: str, passage: Passage, instance: Instance) -> None:
        self.problems[problem] += 1
        spans = ", ".join(f"{start}-{end}" for start, end in instance.spans)
        label = " ".join([f"{_words(passage, instance)!r:.60} at {spans}", *instance.keys])
        print(f"{instance.where}: {problem}: {label}", file=sys.stderr)

    def _label(self, doc: Doc, instance: Instance, form: str, taken: set[int]) -> str | None:
        """Write one label if it can be written, and name what is wrong with it."""
        if not instance.keys:
            return NO_SENSE
        senses = self._known_senses(instance.keys, instance.lemma or form)
        if not senses:
            return UNKNOWN_SENSE
        indices = []
        for start, end in instance.spans:
            if (span := doc.char_span(start, end)) is None:
                return OFF_BOUNDARIES
            indices += [token.i for token in span if not token.is_space]
        if not instance.lemma and not any(_may_spell(form, sense) for sense in senses):
            return OTHER_WORD
        if not taken.isdisjoint(indices):
            return OVERLAP
        taken.update(indices)
        write_label(doc, indices, senses)
        self.kept += 1
        return UNKNOWN_ALTERNATIVE if len(senses) < len(instance.keys) else None


def passage_of(doc: Doc, name: str) -> Passage:
    text, instances = doc.text, []
    for number, (occurrence, _, synsets) in enumerate(read_labels(doc)):
        spans = [(token.idx, token.idx + len(token)) for token in occurrence.tokens]
        keys = (occurrence.key, *map(inventory().synset_id, synsets[1:]))
        instances.append(Instance(join_spans(text, spans), keys, id=f"{name}.t{number}"))
    return Passage(name, text, instances)


def _words(passage: Passage, instance: Instance) -> str:
    return " ".join(passage.text[start:end] for start, end in instance.spans)


def _may_spell(form: str, sense: int) -> bool:
    """Whether `form` looks like the sense or a synonym. This only catches stray offsets and ids."""
    wordnet = inventory()
    stems = _stems(form)
    for synonym in wordnet.senses_of_synset(wordnet.sense_synsets.item(sense)):
        lemma, word_class = entry_of_key(wordnet.keys[synonym])
        if stems & _stems(lemma) or stems & _stems(" ".join(inflections(lemma, word_class))):
            return True
    return False


def _stems(text: str) -> set[str]:
    return {word[:_STEM_LETTERS] for word in _WORD.findall(text)}
