"""Passages with gold senses, as the same token arrays that tagging uses."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from .arrays import Array
from .corpora.passage import Instance, Passage, Span
from .lexicon.targets import Targets
from .lexicon.tokens import Tokens
from .lexicon.words import Vocabulary, plain_spelling
from .wordnet.inventory import inventory
from .wordnet.lookup import known_senses


@cache
def blank_english() -> Language:
    return spacy.blank("en")


def tokenize(texts: Iterable[str]) -> list[Doc]:
    # The tokenizer alone has no length limit.
    return list(map(blank_english().tokenizer, texts))


def locate_spans(tokens: Tokens, spans: Sequence[tuple[int, Span]]) -> tuple[Array, Array]:
    """The first and last positions of each pair of a Doc's number and a character span."""
    columns = np.array([(doc, *span) for doc, span in spans], np.int64).reshape(-1, 3)
    return tokens.locate(*columns.T)


class Labelled:
    """Arrays have one item for each instance. A split expression stands at its first part."""

    def __init__(
        self, passages: Sequence[Passage], vocabulary: Vocabulary, docs: Sequence[Doc] | None = None
    ) -> None:
        self.passages = passages
        self.tokens = Tokens(docs or tokenize(passage.text for passage in passages), vocabulary)
        self.instances: list[Instance] = [one for passage in passages for one in passage.instances]
        sizes = [len(passage.instances) for passage in passages]
        self.docs = np.arange(len(passages)).repeat(sizes)
        spans = [instance.spans[0] for instance in self.instances]
        self.first, self.last = locate_spans(
            self.tokens, list(zip(self.docs.tolist(), spans, strict=True))
        )

    @cached_property
    def senses(self) -> Array:
        """The first gold sense that WordNet 3.0 has, or -1."""
        known = cache(known_senses)
        texts = (self.passages[doc].text for doc in self.docs.tolist())
        found = (
            known(one.keys, one.lemma or plain_spelling(text[slice(*one.spans[0])]))
            for one, text in zip(self.instances, texts, strict=True)
        )
        return np.array([senses[0] if senses else -1 for senses in found], int)

    def gold_targets(self, chosen: Array | None = None) -> tuple[Targets, Array]:
        """The usable instances, of those `chosen`, under their gold entries, and their senses."""
        usable = (self.senses >= 0) & (self.first <= self.last)
        rows = (usable if chosen is None else usable & chosen).nonzero()[0]
        senses = self.senses[rows]
        entries = inventory().sense_entries[senses]
        return Targets.given(self.first[rows], self.last[rows], entries), senses
