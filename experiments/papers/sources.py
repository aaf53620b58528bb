"""Wang and Hirst: Lesk against Naive Bayes, for each source of the sense's text."""

import numpy as np

from spacy_nbwsd.evaluation.answers import answer_given, answer_splitting_ties
from spacy_nbwsd.methods._options import ADDED_SOURCES

from ..page import Page, Row
from .data import ALL, COARSE, SAMPLE, Data, make_model, percent

TEXTS = {"gloss": (), **{f"+ {one}": (one,) for one in ADDED_SOURCES}, "all": ADDED_SOURCES}
SYSTEMS = ("Lesk, ties split", "Naive Bayes, ties split", "Lesk, ties to the first sense")
TEST_SETS = (SAMPLE, COARSE, ALL)


def run(data: Data, page: Page) -> None:
    scores = np.zeros((len(TEST_SETS), len(SYSTEMS), len(TEXTS)))
    for column, sources in enumerate(TEXTS.values()):
        models = [make_model(method, sources=sources) for method in ("lesk", "wang_hirst")]
        for row, name in enumerate(TEST_SETS):
            lesk, bayes = (answer_splitting_ties(model, data.test_set(name)) for model in models)
            scores[row, :, column] = [*map(percent, (lesk.credits, bayes.credits, lesk.is_right))]
    first_sense = make_model("first_sense")
    baselines = [percent(answer_given(first_sense, data.test_set(n)).is_right) for n in TEST_SETS]

    rows: list[Row] = []
    for name, baseline, of_set in zip(TEST_SETS, baselines, scores, strict=True):
        rows.append([f"**{name}** (first sense {baseline:.1f})", *[""] * len(TEXTS)])
        rows += [[system, *row] for system, row in zip(SYSTEMS, of_set, strict=True)]
    page.table("sources", ["Sense text", *TEXTS], rows)

    with page.chart("wang-hirst-sources", 10, 3.8) as figure:
        places = np.arange(len(TEXTS))
        panels = figure.subplots(1, len(TEST_SETS), sharey=True)
        for axes, name, baseline, of_set in zip(panels, TEST_SETS, baselines, scores, strict=True):
            axes.bar(places - 0.2, of_set[0], 0.4, color="#aaaaaa", label=SYSTEMS[0])
            axes.bar(places + 0.2, of_set[1], 0.4, color="#2166ac", label=SYSTEMS[1])
            axes.plot(places - 0.2, of_set[2], "o", color="#d95f02", label=SYSTEMS[2])
            axes.axhline(baseline, color="black", linestyle="--", linewidth=1, label="first sense")
            axes.set_xticks(places, TEXTS, rotation=35, ha="right")
            axes.set_title(name)
        panels[0].set_ylabel("% right")
        figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
