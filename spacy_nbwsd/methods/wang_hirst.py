"""Wang and Hirst (2014): Lesk with Naive Bayes in place of string matching, and no sense prior."""

from types import MappingProxyType

from ..evidence.association import Association
from ..evidence.bags import counted_words
from ..evidence.base import Evidence
from ..evidence.sense_texts import SenseTexts
from ..lexicon.words import Vocabulary
from ..tables import Tables
from ._options import ADDED_SOURCES, text_sources
from .base import Method


class WangHirst(Method):
    TABLES = ("sense_texts", "associations")
    OPTIONS = MappingProxyType({"sources": ADDED_SOURCES})
    BLOCK_SIZE = 512

    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        is_counted = counted_words(vocabulary)
        texts = SenseTexts.compose(tables["sense_texts"], text_sources(self.options), is_counted)
        return [Association(tables["associations"], texts, is_counted)]


METHOD = WangHirst
