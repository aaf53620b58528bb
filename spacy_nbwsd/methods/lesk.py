"""Simplified Lesk: the sense whose text shares most words with the sentence, or else the first."""

from types import MappingProxyType

from ..evidence.bags import counted_words
from ..evidence.base import Evidence
from ..evidence.overlap import Overlap
from ..evidence.sense_texts import SenseTexts
from ..lexicon.words import Vocabulary
from ..tables import Tables
from ._options import text_sources
from .base import Method


class Lesk(Method):
    TABLES = ("sense_texts",)
    OPTIONS = MappingProxyType({"sources": ()})
    BLOCK_SIZE = 512

    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        is_counted = counted_words(vocabulary)
        texts = SenseTexts.compose(tables["sense_texts"], text_sources(self.options), is_counted)
        return [Overlap(texts, is_counted)]


METHOD = Lesk
