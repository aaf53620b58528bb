"""The entry point. Every pipeline in the environment imports this module, so it stays light."""

from typing import Any

from spacy.language import Language

FACTORY = "nb_wsd"
DEFAULT_CONFIG: dict[str, Any] = {
    "method": "full",
    "options": {},
    "model": None,
    "min_prob": 0.0,
    "word_classes": ["NOUN", "VERB", "ADJ", "ADV"],
    "proper_names": True,
    "overrides": {},
    "overwrite": False,
}
ASSIGNS = [
    *("token._.sense", "token._.sense_id", "token._.sense_key", "token._.sense_prob"),
    *("token._.supersense", "doc._.senses"),
]


@Language.factory(FACTORY, default_config=DEFAULT_CONFIG, assigns=ASSIGNS)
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
) -> Any:
    from .component import SenseTagger

    return SenseTagger(
        nlp.vocab,
        name,
        model=model,
        overwrite=overwrite,
        method=method,
        options=options,
        min_prob=min_prob,
        word_classes=word_classes,
        proper_names=proper_names,
        overrides=overrides,
    )
