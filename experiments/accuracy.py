"""Write the tables and the chart of `docs/accuracy.md`, from the bundled tables."""

import argparse
from itertools import compress
from pathlib import Path

import numpy as np

from spacy_nbwsd.arrays import Array
from spacy_nbwsd.corpora.passage import Passage
from spacy_nbwsd.corpora.raganato import read_raganato
from spacy_nbwsd.evaluation.answers import Answers, answer_given, answer_raw
from spacy_nbwsd.evaluation.report import ALL, compare
from spacy_nbwsd.labelled import Labelled
from spacy_nbwsd.lexicon.words import Vocabulary
from spacy_nbwsd.model import Model, bundled_tables
from spacy_nbwsd.pipelines import make_pipeline, sense_tagger
from spacy_nbwsd.settings import Settings
from spacy_nbwsd.store import model_to_bytes
from spacy_nbwsd.training.corpus import TrainingCorpus, read_training_corpus
from spacy_nbwsd.training.lexicon.build import finder_tables
from spacy_nbwsd.training.lexicon.written_forms import list_forms
from spacy_nbwsd.training.senses.full import FullTrainer, fit_groups
from spacy_nbwsd.wordnet.inventory import inventory
from spacy_nbwsd.wordnet.lookup import known_senses

from .page import Page

METHODS = ("first_sense", "full", "contextual")
THRESHOLDS = (0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
PIPELINES = {"blank": None, "`en_core_web_sm`": "en_core_web_sm"}


def scores(page: Page, answers: dict[str, Answers], docs: Array) -> None:
    reports = [compare(name, answers[name], answers["first_sense"]) for name in METHODS]
    rows = [
        [group, score.instances, *(100 * report.system[group].f1 for report in reports)]
        for group, score in reports[0].system.items()
    ]
    count = reports[0].system[ALL].instances
    rows += [
        ["95% interval of all", "", *(interval(answers[name].is_right, docs) for name in METHODS)],
        ["supersense right", count, *(supersense_accuracy(answers[name]) for name in METHODS)],
        ["calibration error", "", *(f"{report.calibration_error:.3f}" for report in reports)],
    ]
    page.table("scores", ["F1", "instances", *(f"`{name}`" for name in METHODS)], rows)


def interval(is_right: Array, docs: Array) -> str:
    """Whole documents are resampled, since a document's errors go together."""
    right, sizes = np.bincount(docs, is_right), np.bincount(docs)
    draws = np.random.default_rng(0).integers(len(sizes), size=(10_000, len(sizes)))
    low, high = np.percentile(100 * right[draws].sum(1) / sizes[draws].sum(1), [2.5, 97.5])
    return f"{low:.1f} to {high:.1f}"


def supersense_accuracy(answers: Answers) -> float:
    supersenses = inventory().synset_lexnames[inventory().sense_synsets]
    pairs = zip(answers.instances, answers.senses, strict=True)
    return 100 * np.mean([supersenses[s] in supersenses[known_senses(i.keys)] for i, s in pairs])


def coverage(page: Page, answers: dict[str, Answers]) -> None:
    columns = []
    with page.chart("coverage", 6, 3.6) as figure:
        axes = figure.subplots()
        for name in METHODS[1:]:
            is_right = answers[name].is_right
            kept = [answers[name].probabilities >= least for least in THRESHOLDS]
            shares = [100 * rows.mean() for rows in kept]
            precisions = [100 * is_right[rows].mean() for rows in kept]
            axes.plot(shares, precisions, "o-", label=name)
            columns += [shares, precisions]
        axes.set(xlabel="% of instances answered", ylabel="% of answers right")
        axes.grid(alpha=0.3)
        axes.legend()
    header = [f"`{name}` {what}" for name in METHODS[1:] for what in ("answered", "right")]
    page.table(
        "coverage", ["`min_prob`", *header], zip(map(str, THRESHOLDS), *columns, strict=True)
    )


def raw_text(page: Page, test: list[Passage], corpus: TrainingCorpus) -> None:
    held_out, rows = list(compress(corpus.passages, corpus.is_held_out)), []
    tables = bundled_tables()
    labelled = Labelled(corpus.passages, Vocabulary(tables["vocabulary"]))
    unseen = finder_tables(labelled, ~corpus.is_held_out, list_forms(), tables["word_vectors"])
    without_held_out = model_to_bytes({**Model().own_tables(), **unseen})
    for label, name in PIPELINES.items():
        nlp = make_pipeline(name, {})
        report = compare(label, answers := answer_raw(nlp, test), answers, "recall")
        sense_tagger(nlp).from_bytes(without_held_out)
        kinds: list[str] = []
        for passage, doc in zip(held_out, nlp.pipe(one.text for one in held_out), strict=True):
            kind_at = {word.start: word.kind for word in passage.words}
            kinds += [kind_at.get(one.start_char, "") for one in doc._.senses]
        extra = [100 * kinds.count(kind) / len(kinds) for kind in ("untagged", "name", "senseless")]
        total = report.system[ALL]
        rows.append([label, 100 * total.recall, f"{report.calibration_error:.3f}", *extra])
    header = ["Pipeline", "% right", "calibration error", "untagged", "name", "no 3.0 sense"]
    page.table("raw", header, rows)


def ablation(page: Page, test: Labelled, corpus: TrainingCorpus) -> None:
    """The weights are fitted anew for each set of evidences. Nothing is folded."""
    labelled = Labelled([*corpus.passages, *test.passages], test.tokens.vocabulary)
    is_test = np.arange(len(labelled.passages)) >= len(corpus.passages)
    is_held_out = np.pad(corpus.is_held_out, (0, len(test.passages)))
    trainer = FullTrainer(labelled, bundled_tables())
    held_terms, held_out = trainer.held_out_terms(is_held_out, is_training=~is_held_out & ~is_test)
    tested = trainer.examples(is_test)
    counts = trainer.count(trainer.examples(~is_test))
    test_terms = trainer.terms(counts, tested, inventory().tag_counts)

    def row(label: str, groups: list[str]) -> list[str | float]:
        weights = fit_groups({name: held_terms[name] for name in groups}, held_out)
        held_best, test_best = (
            examples.candidates.by_target.argmax(sum(weights[g] @ terms[g] for g in groups))
            for examples, terms in ((held_out, held_terms), (tested, test_terms))
        )
        answers = Answers(test.instances, tested.candidates.senses[test_best], test_best * 0)
        return [label, 100 * np.mean(held_best == held_out.gold), 100 * answers.is_right.mean()]

    prior, others = list(held_terms)[:2], list(held_terms)[2:]
    rows = [row("prior", prior)]
    rows += [row(f"+ {name}", prior + others[: at + 1]) for at, name in enumerate(others)]
    rows += [row(f"all but {name}", [g for g in held_terms if g != name]) for name in others[:-1]]
    page.table("ablation", ["Evidences", "held-out SemCor", "ALL"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("--page", type=Path, default=Path("docs/accuracy.md"))
    arguments = parser.parse_args()
    page, passages = (
        Page(arguments.page),
        list(read_raganato(arguments.assets / "raganato" / "ALL.data.xml")),
    )
    models = {name: Model(settings=Settings(name)) for name in METHODS}
    test = Labelled(passages, models["full"].vocabulary)
    answers = {name: answer_given(model, test) for name, model in models.items()}
    scores(page, answers, test.docs)
    coverage(page, answers)
    corpus = read_training_corpus(arguments.assets / "semcor.zip")
    raw_text(page, passages, corpus)
    ablation(page, test, corpus)


if __name__ == "__main__":
    main()
