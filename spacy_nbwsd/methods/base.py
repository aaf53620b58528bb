"""What every method offers."""

from collections.abc import Mapping
from typing import Any, ClassVar

from ..arrays import Array
from ..errors import SettingError
from ..evidence.base import Clues, Evidence
from ..lexicon.candidates import Candidates
from ..lexicon.words import Vocabulary
from ..tables import Tables


class Method:
    """By default a candidate's score is the sum of what the evidences give it."""

    TABLES: ClassVar[tuple[str, ...]] = ()  # those that it reads, besides the lexicon's
    OPTIONS: ClassVar[Mapping[str, Any]] = {}  # with their defaults
    BLOCK_SIZE: ClassVar[int] = 12_000  # targets scored at once

    def __init__(self, tables: Tables, vocabulary: Vocabulary, options: Mapping[str, Any]) -> None:
        if unknown := sorted(set(options) - set(self.OPTIONS)):
            allowed = ", ".join(self.OPTIONS) or "none"
            raise SettingError(f"Unknown option {unknown[0]!r}. This method's options: {allowed}.")
        self.options = {**self.OPTIONS, **options}
        self.evidences = self.load_evidences(tables, vocabulary)

    def load_evidences(self, tables: Tables, vocabulary: Vocabulary) -> list[Evidence]:
        raise NotImplementedError

    def parts(self, candidates: Candidates) -> dict[str, Array]:
        """By name, the terms that add up to each candidate's score."""
        return {evidence.name: evidence.score(candidates) for evidence in self.evidences}

    def clues(self, candidates: Candidates) -> dict[str, Clues]:
        """For the parts that have any, what single words of the context added to them."""
        return {evidence.name: evidence.clues(candidates) for evidence in self.evidences}
