"""A system's answers and the first sense's, from one tokenization of a corpus."""

from collections.abc import Sequence

from spacy.language import Language

from ..component import SenseTagger
from ..corpora.passage import Passage
from ..evaluation.answers import (
    Answers,
    answer_given,
    answer_raw,
    answer_splitting_ties,
    read_answers,
)
from ..labelled import Labelled, tokenize
from ..model import Model
from ..settings import Settings

_BASELINE = "first_sense"


def given_with_baseline(
    model: Model, passages: Sequence[Passage], split_ties: bool
) -> tuple[Answers, Answers]:
    labelled = Labelled(passages, model.vocabulary)
    answer = answer_splitting_ties if split_ties else answer_given
    return answer(model, labelled), answer_given(Model(model.tables, Settings(_BASELINE)), labelled)


def raw_with_baseline(
    nlp: Language, passages: Sequence[Passage], *, is_blank: bool
) -> tuple[Answers, Answers]:
    """The baseline is always a blank pipeline's, so only a blank `nlp` can share its Docs."""
    docs = tokenize(passage.text for passage in passages)
    first_sense = SenseTagger(docs[0].vocab, method=_BASELINE)
    baseline = read_answers(passages, first_sense.pipe(docs))
    if is_blank:
        return read_answers(passages, nlp.pipe(docs)), baseline
    nlp.max_length = max(nlp.max_length, *(len(passage.text) for passage in passages))
    return answer_raw(nlp, passages), baseline
