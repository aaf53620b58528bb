"""The entry point. Every pipeline in the environment imports this module, so it stays light."""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.util import registry

from .errors import SettingError

FACTORY = "nb_wsd"
SCORER = "spacy_nbwsd.sense_scorer.v1"
DEFAULT_CONFIG: dict[str, Any] = {
    "method": "full",
    "options": {},
    "model": None,
    "min_prob": 0.0,
    "word_classes": ["NOUN", "VERB", "ADJ", "ADV"],
    "proper_names": True,
    "overrides": {},
    "overwrite": False,
    "scorer": {"@scorers": SCORER},
}
_COPIED_MODEL = "nb_wsd_model"
ASSIGNS = [
    *("token._.sense", "token._.sense_id", "token._.sense_key", "token._.sense_prob"),
    *("token._.supersense", "doc._.senses"),
]


@registry.scorers(SCORER)  # type: ignore[untyped-decorator]
def make_sense_scorer() -> Callable[..., dict[str, Any]]:
    return _score_senses


def _score_senses(examples: Iterable[Any], **options: Any) -> dict[str, Any]:
    from .scorer import score_senses

    return score_senses(examples, **options)


@Language.factory(
    FACTORY,
    default_config=DEFAULT_CONFIG,
    assigns=ASSIGNS,
    default_score_weights={"sense_f": 1.0, "sense_p": 0.0, "sense_r": 0.0},
)
def make_nb_wsd(
    nlp: Language,
    name: str,
    method: str,
    options: dict[str, Any],
    model: str | None,
    min_prob: float,
    word_classes: list[str],
    proper_names: bool,
    overrides: dict[str, Any],
    overwrite: bool,
    scorer: Callable[..., dict[str, Any]] | None,
) -> Any:
    from .component import SenseTagger

    if others := [other for other, factory in nlp.pipe_factories.items() if factory == FACTORY]:
        raise SettingError(
            f"The pipeline has an {FACTORY} component already, {others[0]!r}, and a token holds "
            "one sense. Replace that component, or use a pipeline for each method."
        )
    # A saved pipeline carries its own copy of the model, whose folder may be gone by now. Its meta
    # data is the one thing that tells a factory so before `from_disk` is called.
    is_saved_copy = nlp.meta.get(_COPIED_MODEL, False) == model
    if model is None and (method != DEFAULT_CONFIG["method"] or options or overrides):
        is_saved_copy = False  # only loading checks these, and the component may be a new one
    tagger = SenseTagger(
        nlp.vocab,
        name,
        model=model,
        defer_loading=is_saved_copy,
        scorer=scorer,
        overwrite=overwrite,
        method=method,
        options=options,
        min_prob=min_prob,
        word_classes=word_classes,
        proper_names=proper_names,
        overrides=overrides,
    )
    nlp.meta[_COPIED_MODEL] = model
    return tagger
