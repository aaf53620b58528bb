"""The default: one Naive Bayes over all the evidences that need only table look-ups."""

from ..evidence.base import Evidence
from ..evidence.collocations import Collocations
from ..evidence.gloss_bag import GlossBag
from ..evidence.prior import CountedPrior
from ..evidence.word_vectors import WordVectors
from ..lexicon.words import Vocabulary
from ..tables import Tables
from .base import Method


class Full(Method):
    TABLES = ("prior", "collocations", "gloss_bag", "word_vectors", "sense_vectors")

    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        return [
            CountedPrior(tables["prior"]),
            Collocations(tables["collocations"], tables["prior"]["sense_counts"]),
            GlossBag(tables["gloss_bag"]),
            WordVectors(tables["word_vectors"], tables["sense_vectors"]),
        ]


METHOD = Full
