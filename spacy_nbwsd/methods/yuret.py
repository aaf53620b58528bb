"""Yuret (2004): a bag-of-words model and a collocation model. The more confident one answers."""

from types import MappingProxyType

import numpy as np

from ..arrays import Array
from ..errors import SettingError
from ..evidence.bag_of_words import BagOfWords, Smoothing
from ..evidence.bags import counted_words
from ..evidence.base import Clues, Evidence
from ..evidence.local_collocations import LocalCollocations
from ..evidence.prior import Prior
from ..evidence.sense_texts import SenseTexts
from ..lexicon.candidates import Candidates
from ..lexicon.words import Vocabulary
from ..tables import Tables
from ..wordnet.inventory import inventory
from ._options import names, number
from .base import Method

BAG_SOURCES = ("gloss", "examples", "forms", "neighbours")
WIDEST_RADIUS = 1024
_SMOOTHING_RANGE = (1e-9, 1e12)


class Yuret(Method):
    TABLES = ("sense_texts", "frames")
    OPTIONS = MappingProxyType(
        {
            "models": ("collocations", "bag"),
            "bag_a": 2,
            "bag_n": 65536,
            "collocations_a": 0.15,
            "collocations_n": 5000,
            "radius": 128,
            "skip_words": None,
        }
    )
    BLOCK_SIZE = 1024

    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        options = self.options
        models = names(options, "models", self.OPTIONS["models"])
        if not models:
            raise SettingError("models must list collocations, bag or both.")
        radius = number(options, "radius", 0, WIDEST_RADIUS)
        if radius % 1:
            raise SettingError(f"radius must be a whole number of words, not {radius!r}.")
        for_collocations, for_bag = (
            Smoothing(*[number(options, f"{model}_{name}", *_SMOOTHING_RANGE) for name in "an"])
            for model in self.OPTIONS["models"]
        )
        skip_words = None if options["skip_words"] is None else names(options, "skip_words")
        is_counted = counted_words(vocabulary, skip_words)

        evidences: list[Evidence] = [Prior(np.log(inventory().tag_counts + 1.0))]
        if "collocations" in models:
            evidences.append(LocalCollocations(tables["frames"], for_collocations, is_counted))
        if "bag" in models:
            texts = SenseTexts.compose(tables["sense_texts"], BAG_SOURCES, is_counted)
            evidences.append(BagOfWords(texts, for_bag, int(radius), is_counted))
        return evidences

    def parts(self, candidates: Candidates) -> dict[str, Array]:
        """The model that does not answer for an occurrence gives its candidates 0."""
        parts = super().parts(candidates)
        return parts | {name: parts[name] * won for name, won in _wins(candidates, parts).items()}

    def clues(self, candidates: Candidates) -> dict[str, Clues]:
        clues = super().clues(candidates)
        for name, won in _wins(candidates, super().parts(candidates)).items():
            clues[name] = Clues(*[column[won[clues[name].candidates]] for column in clues[name]])
        return clues


def _wins(candidates: Candidates, parts: dict[str, Array]) -> dict[str, Array]:
    """For each model, whether it answers for each candidate's occurrence; of equals, the first."""
    occurrences, prior = candidates.by_occurrence, candidates.log_weights + parts[Prior.name]
    models = [name for name in parts if name != Prior.name]
    confidences = [occurrences.max(occurrences.softmax(prior + parts[name])) for name in models]
    winners = occurrences.spread(np.argmax(confidences, axis=0))
    return {name: winners == place for place, name in enumerate(models)}


METHOD = Yuret
