"""The default method's evidences, weighted anew, and a transformer's view of the target."""

import os

import numpy as np

from ..arrays import Array
from ..encoder.running import shared_encoder
from ..errors import SettingError
from ..evidence.base import Clues, Evidence
from ..evidence.encoder import EncoderVectors
from ..evidence.prior import CountedPrior
from ..evidence.weighted import Weighted
from ..lexicon.candidates import Candidates
from ..lexicon.words import Vocabulary
from ..tables import Tables
from ._options import number
from .base import Method
from .full import Full


class Contextual(Method):
    """An occurrence on which `full` is at least as sure as `threshold` keeps `full`'s scores."""

    TABLES = (*Full.TABLES, "contextual_prior", "contextual_vectors")
    OPTIONS = {"encoder": None, "device": "cpu", "threshold": 0.8}  # noqa: RUF012

    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        self._threshold = number(self.options, "threshold", 0, 1)
        name, device = self.options["encoder"], self.options["device"]
        if not (name is None or isinstance(name, str | os.PathLike)):
            raise SettingError(f"encoder must be a model's name or a folder, not {name!r}.")
        table = tables["contextual_vectors"]
        encoder = shared_encoder(str(name or table.meta["encoder"]), str(device))
        self._encoder = EncoderVectors(table, encoder)
        self._fast = Full(tables, vocabulary, {})
        weights = table.meta["evidence_weights"]
        self._static = [
            CountedPrior(tables["contextual_prior"]),
            *[
                Weighted(one, weights[one.name])
                for one in self._fast.evidences
                if one.name in weights
            ],
        ]
        return [*self._static, self._encoder]

    def parts(self, candidates: Candidates) -> dict[str, Array]:
        parts = self._fast.parts(candidates)
        is_unsure = self._is_unsure(candidates, parts)
        for evidence in self._static:
            parts[evidence.name][is_unsure] = evidence.score(candidates)[is_unsure]
        parts[self._encoder.name] = scores = np.zeros(len(candidates), np.float32)
        if is_unsure.any():
            unsure = candidates.targets[is_unsure[candidates.by_target.starts]]
            scores[is_unsure] = self._encoder.score(Candidates(candidates.tokens, unsure))
        return parts

    def clues(self, candidates: Candidates) -> dict[str, Clues]:
        is_unsure = self._is_unsure(candidates, self._fast.parts(candidates))
        clues = self._fast.clues(candidates)
        for evidence in self._static:
            fast, own = clues[evidence.name], evidence.clues(candidates)
            values = np.where(is_unsure[own.candidates], own.values, fast.values)
            clues[evidence.name] = own._replace(values=values)
        return clues

    def _is_unsure(self, candidates: Candidates, fast_parts: dict[str, Array]) -> Array:
        """(candidates,): whether the occurrence is left to the encoder."""
        occurrences = candidates.by_occurrence
        posteriors = occurrences.softmax(sum(fast_parts.values(), candidates.log_weights))
        # `full` knows nothing of a user's examples, so its certainty does not count against them.
        is_adapted = np.isin(
            candidates.senses, self._encoder.senses.table.arrays.get("adapted_senses", ())
        )
        is_unsure = occurrences.max(posteriors) < self._threshold
        return occurrences.spread(is_unsure | occurrences.max(is_adapted))


METHOD = Contextual
