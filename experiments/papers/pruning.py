"""What it costs to prune the co-occurrence table of `wang_hirst`."""

from tempfile import TemporaryFile

from spacy_nbwsd.corpora.untagged import read_articles
from spacy_nbwsd.evaluation.answers import answer_splitting_ties
from spacy_nbwsd.model import bundled_tables
from spacy_nbwsd.training.papers.cooccurrences import Cooccurrences, Pruning

from ..page import Page, Row
from .data import ALL, Data, make_model, percent


def run(data: Data, page: Page) -> None:
    with TemporaryFile() as scratch:
        counts = Cooccurrences(read_articles(data.assets / "wikipedia"), data.vocabulary, scratch)
        unpruned = counts.table(Pruning(partners=len(data.vocabulary), min_count=1))
    rows: list[Row] = []
    for name, table in {"bundled": bundled_tables()["associations"], "unpruned": unpruned}.items():
        tables = bundled_tables().replace(associations=table)
        models = make_model("wang_hirst", tables, sources=[]), make_model("wang_hirst", tables)
        scores = [percent(answer_splitting_ties(m, data.test_set(ALL)).credits) for m in models]
        size = sum(array.nbytes for array in table.arrays.values()) / 1e6
        rows.append([name, len(table["log_ratios"]), size, *scores])
    page.table("pruning", ["Table", "Pairs", "MB on disk", "Gloss", "All sources"], rows)
