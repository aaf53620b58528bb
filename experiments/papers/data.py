"""The corpora of the experiments, each read once, and how a method scores on them."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.corpora.passage import Passage
from spacy_nbwsd.labelled import Labelled
from spacy_nbwsd.lexicon.words import Vocabulary
from spacy_nbwsd.model import Model, bundled_tables
from spacy_nbwsd.settings import Settings
from spacy_nbwsd.tables import Tables

SENSEVAL_3_ORIGINAL, SENSEVAL_3, SENSEVAL_2 = "Senseval-3, original", "Senseval-3", "Senseval-2"
SAMPLE, COARSE, ALL = "Senseval-2 lexical sample", "SemEval-2007 coarse", "ALL"
TEST_SETS = {
    SENSEVAL_3_ORIGINAL: "senseval3-aw/english-all-words.xml",
    SENSEVAL_3: "raganato/senseval3.data.xml",
    SENSEVAL_2: "raganato/senseval2.data.xml",
    ALL: "raganato/ALL.data.xml",
    SAMPLE: "senseval2-ls/test/eng-lex-samp.evaluation.xml",
    COARSE: "semeval2007-coarse/eng-coarse-all-words.xml",
}


class Data:
    def __init__(self, assets: Path) -> None:
        self.assets = assets
        self.vocabulary = Vocabulary(bundled_tables()["vocabulary"])
        self._test_sets: dict[str, Labelled] = {}

    def read(self, *paths: str) -> list[Passage]:
        return [passage for path in paths for passage in read_corpus(self.assets / path)]

    def labelled(self, passages: Iterable[Passage]) -> Labelled:
        return Labelled(list(passages), self.vocabulary)

    def test_set(self, name: str) -> Labelled:
        if name not in self._test_sets:
            self._test_sets[name] = self.labelled(self.read(TEST_SETS[name]))
        return self._test_sets[name]

    @cached_property
    def semcor(self) -> Labelled:
        return self.labelled(self.read("semcor.zip"))


def make_model(method: str, tables: Tables | None = None, **options: Any) -> Model:
    return Model(tables, Settings(method, options))


def percent(credits: Array) -> float:
    return 100 * float(credits.mean())
