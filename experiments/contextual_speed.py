"""Chart the contextual method's accuracy on Raganato ALL against its speed, over thresholds."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure

from spacy_nbwsd.corpora.formats import read_corpus
from spacy_nbwsd.evaluation.answers import answer_given, answer_raw
from spacy_nbwsd.labelled import Labelled
from spacy_nbwsd.model import Model
from spacy_nbwsd.pipelines import make_pipeline, sense_tagger

THRESHOLDS = (1, 0.9, 0.8, 0.7, 0.5, 0.3, 0.2, 0)
_TICKS = (2_500, 5_000, 10_000, 20_000, 40_000)


class Result(NamedTuple):
    threshold: float
    given: float  # F1 with the lemma and word class given
    raw: float  # the percentage right on raw text
    speed: float  # words a second on raw text, tokenizing included
    cores: float  # busy on average: fewer than the machine has if other work ran too


def measure(test: Labelled, device: str) -> list[Result]:
    words = sum(len(passage.text.split()) for passage in test.passages)
    results = []
    for threshold in THRESHOLDS:
        config = {"method": "contextual", "options": {"device": device, "threshold": threshold}}
        nlp = make_pipeline(None, config)
        given = answer_given(sense_tagger(nlp).sense_model, test).is_right.mean()
        wall, cpu = time.perf_counter(), time.process_time()
        raw = answer_raw(nlp, test.passages)
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
        results.append(
            Result(threshold, 100 * given, 100 * raw.is_right.mean(), words / wall, cpu / wall)
        )
    return results


def draw(results: list[Result], path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    speeds = [one.speed for one in results]
    axes.plot(speeds, [one.given for one in results], "o-", label="lemma given (F1)")
    axes.plot(speeds, [one.raw for one in results], "s-", label="raw text (% right)")
    for one in results:
        if one.threshold in (1, 0.5, 0.3, 0.2, 0):  # the others stand too close to 1
            place = (one.speed, one.given)
            axes.annotate(f"{one.threshold:g}", place, (6, 3), textcoords="offset points")
    axes.set(xscale="log", xlabel="words a second", ylabel="accuracy on ALL")
    axes.set_title('method="contextual" by threshold')
    axes.set_xticks(_TICKS, [f"{tick:,}" for tick in _TICKS])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path, help="the folder that holds raganato")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--chart", type=Path, metavar="OUT.png", help="draw the chart")
    arguments = parser.parse_args()
    passages = list(read_corpus(arguments.assets / "raganato" / "ALL.data.xml"))
    results = measure(Labelled(passages, Model().vocabulary), arguments.device)
    print("| `threshold` | F1, lemma given | % right, raw text | Words a second | Cores busy |")
    print("|---|---|---|---|---|")
    for one in results:
        print("| {:g} | {:.1f} | {:.1f} | {:,.0f} | {:.1f} |".format(*one))
    if arguments.chart:
        draw(results, arguments.chart)


if __name__ == "__main__":
    main()
