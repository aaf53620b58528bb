"""A system's scores beside the first sense's: overall, and for each kind of instance."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..corpora.passage import Instance
from ..settings import CLASS_NAMES
from ..wordnet.inventory import WORD_CLASSES
from .answers import Answers
from .measures import Score, calibration_error

ALL, FIRST_SENSE_WRONG = "all", "first sense wrong"


class Report(NamedTuple):
    name: str
    measure: str  # "f1", or "recall": the share of all instances that are right
    system: dict[str, Score]
    baseline: dict[str, Score]
    calibration_error: float

    def percent(self, score: Score) -> float:
        return 100 * float(getattr(score, self.measure))

    def to_json(self) -> dict[str, Any]:
        groups = {
            group: {
                "instances": score.instances,
                self.measure: round(self.percent(score), 2),
                "first_sense": round(self.percent(self.baseline[group]), 2),
            }
            for group, score in self.system.items()
        }
        return {"groups": groups, "calibration_error": round(self.calibration_error, 4)}

    def __str__(self) -> str:
        title = "F1" if self.measure == "f1" else "% right"
        lines = [f"{title:<20}{'instances':>10}{self.name:>14}{'first sense':>14}"]
        for group, score in self.system.items():
            own, baseline = self.percent(score), self.percent(self.baseline[group])
            lines.append(f"{group:<20}{score.instances:>10}{own:>14.1f}{baseline:>14.1f}")
        total = self.system[ALL]
        if total.answered < total.instances:
            lines.append(
                f"unanswered: {total.instances - total.answered}; "
                f"precision of the rest: {100 * total.precision:.1f}"
            )
        return "\n".join([*lines, f"calibration error: {self.calibration_error:.3f}"])


def compare(name: str, answers: Answers, baseline: Answers, measure: str = "f1") -> Report:
    credits, is_baseline_right = answers.credits, baseline.is_right
    groups = {**_groups(answers.instances), FIRST_SENSE_WRONG: ~is_baseline_right}

    def scores(is_answered: Array, right: Array) -> dict[str, Score]:
        return {
            group: Score(int(rows.sum()), int(is_answered[rows].sum()), float(right[rows].sum()))
            for group, rows in groups.items()
            if rows.any() or group == ALL
        }

    answered = answers.is_answered
    return Report(
        name,
        measure,
        scores(answered, credits),
        scores(baseline.is_answered, is_baseline_right),
        calibration_error(answers.probabilities[answered], credits[answered]),
    )


def _groups(instances: Sequence[Instance]) -> dict[str, Array]:
    classes = np.array([instance.word_class for instance in instances])
    groups = {ALL: np.ones(len(instances), bool)}
    groups |= {name: classes == c for name, c in zip(CLASS_NAMES, WORD_CLASSES, strict=True)}
    # In a union of sets an id starts with its source: senseval2.d000.s000.t000.
    sources = [one.id.split(".")[0] if one.id.count(".") == 3 else "" for one in instances]
    return groups | {name: np.array(sources) == name for name in dict.fromkeys(sources) if name}
