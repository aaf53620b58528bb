"""The corpus behind the bundled tables: SemCor and WordNet's usage examples."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..corpora.passage import Passage
from ..corpora.semcor import read_semcor
from .usage_examples import read_usage_examples

_HELD_OUT_EVERY = 6


class TrainingCorpus(NamedTuple):
    passages: list[Passage]
    is_held_out: Array  # (passages,)


def held_out_passages(semcor: list[Passage]) -> list[Passage]:
    """Every sixth fully tagged document, which takes some from each genre."""
    return [passage for passage in semcor if passage.fully_tagged][::_HELD_OUT_EVERY]


def read_training_corpus(semcor_path: Path) -> TrainingCorpus:
    semcor = list(read_semcor(semcor_path))
    held_out = {passage.id for passage in held_out_passages(semcor)}
    passages = [*semcor, *read_usage_examples()]
    return TrainingCorpus(passages, np.array([passage.id in held_out for passage in passages]))
