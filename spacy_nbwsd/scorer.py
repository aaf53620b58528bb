"""The scores that `nlp.evaluate` and `spacy evaluate` report."""

import warnings
from collections.abc import Iterable
from typing import Any

from spacy.training import Example

from .annotations.storage import BY_USER, NO_SENSE, read_doc, read_token, sense_of
from .evaluation.measures import Score
from .gold.labels import read_labels
from .wordnet.inventory import inventory


def score_senses(examples: Iterable[Example], **_: Any) -> dict[str, float | None]:
    """Score the synset of each gold label's first token. With no label, the scores are None.

    Few corpora label every word, so an answer for a token without a label is not counted, unless
    the gold Doc says that the token has no sense.
    """
    labels = answered = right = set_by_user = 0
    for example in examples:
        for label in read_labels(example.reference):
            labels += 1
            if packed := _answer(example, label.occurrence.indices[0]):
                answered += 1
                right += inventory().sense_synsets.item(sense_of(packed)) in label.synsets
                set_by_user += bool(packed & BY_USER)
        indices, gold = read_doc(example.reference)
        senseless = indices[sense_of(gold) == NO_SENSE].tolist()
        answered += sum(bool(_answer(example, index)) for index in senseless)
    if not labels:
        return dict.fromkeys(("sense_p", "sense_r", "sense_f"))
    if set_by_user == labels:
        warnings.warn(
            "Every scored sense was set on the predicted Doc by a user, not by the component. If "
            "that Doc is a copy of the gold one, use Example(nlp.make_doc(gold.text), gold).",
            stacklevel=2,
        )
    score = Score(labels, answered, right)
    return {"sense_p": score.precision, "sense_r": score.recall, "sense_f": score.f1}


def _answer(example: Example, gold_index: int) -> int:
    """The packed sense that was predicted for a gold token, or 0. Tokenizations may differ."""
    aligned = example.alignment.y2x[gold_index]
    return read_token(example.predicted[int(aligned[0])]) if len(aligned) else 0
