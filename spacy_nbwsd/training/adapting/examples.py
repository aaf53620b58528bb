"""What `initialize` learns from: a `corpus` setting, or else spaCy's training examples."""

import warnings
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import dot_to_object

from ...errors import SettingError
from ...gold.conversion import Converter
from ...gold.files import read_docs
from ...labelled import blank_english
from ...model import Model
from ...tables import Tables
from .adaptation import adapt


def learn_from_examples(
    model: Model,
    get_examples: Callable[[], Iterable[Example]],
    corpus: Any = None,
    nlp: Language | None = None,
) -> Tables | None:
    """`corpus` is a path, a list of paths or a spaCy reader. None means nothing to learn."""
    nlp = nlp or blank_english()
    if corpus is None:
        _warn_of_lost_senses(nlp)
        return adapt(model, (example.reference for example in get_examples()))
    if callable(corpus):
        tables = adapt(model, (example.reference for example in corpus(nlp)))
    else:
        tables = adapt(model, _read_paths(corpus, nlp))
    if tables is None:
        warnings.warn(f"The corpus {corpus} has no gold senses to learn from.", stacklevel=2)
    return tables


def _read_paths(corpus: Any, nlp: Language) -> Iterable[Doc]:
    paths = corpus if isinstance(corpus, list | tuple) else [corpus]
    if not all(path and isinstance(path, str | Path) for path in paths):
        raise SettingError(f"corpus must be a path, a list of paths or a reader, not {corpus!r}.")
    converter = Converter(nlp.tokenizer)
    for path in paths:
        yield from read_docs(Path(path), converter)
    print(converter.summary())


def _warn_of_lost_senses(nlp: Language) -> None:
    """Under three of its settings spaCy withholds gold senses from `initialize`, in silence."""
    training = nlp.config["training"]
    try:
        reader = dot_to_object(nlp.config, training["train_corpus"])
    except KeyError:
        reader = {}
    causes = [name for name in ("gold_preproc", "max_length") if reader.get(name)]
    if training["max_epochs"] == -1:
        causes.append("max_epochs = -1")
    if causes:
        warnings.warn(
            f"With {' and '.join(causes)}, spaCy does not give nb_wsd all the gold senses. To "
            "train it, set corpus = ${paths.train} in its block of [initialize.components].",
            stacklevel=2,
        )
