"""Make the pipeline that a command runs."""

from collections.abc import Mapping
from typing import Any

import spacy
from spacy.language import Language

from .component import SenseTagger
from .errors import SettingError
from .factory import FACTORY


def make_pipeline(name: str | None, config: Mapping[str, Any]) -> Language:
    """A blank or named pipeline that ends in the component, with the settings in `config`."""
    try:
        nlp = spacy.load(name) if name else spacy.blank("en")
    except OSError as error:
        raise SettingError(
            f"Cannot load the pipeline {name!r}. Is it installed? For spaCy's own, run "
            f"'python -m spacy download {name}'."
        ) from error
    if FACTORY not in nlp.pipe_factories.values():
        nlp.add_pipe(FACTORY, config=dict(config))
    elif config:
        raise SettingError(f"The pipeline {name!r} has its own {FACTORY}, which takes no settings.")
    return nlp


def sense_tagger(nlp: Language) -> SenseTagger:
    return next(pipe for _, pipe in reversed(nlp.pipeline) if isinstance(pipe, SenseTagger))
