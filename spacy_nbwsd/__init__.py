"""WordNet senses for spaCy: `nlp.add_pipe("nb_wsd")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError, ModelError, NbWsdError, SettingError, UnknownSenseError

if TYPE_CHECKING:
    from .annotations.extensions import register_extensions
    from .annotations.occurrences import Occurrence
    from .component import SenseTagger
    from .display import render
    from .explanation import Explanation
    from .tabular import rows
    from .wordnet.lookup import synset

# spaCy imports this package for every pipeline, and the command line for --help, so each name
# loads its module only when it is used.
_MODULES = {
    "Explanation": "explanation",
    "Occurrence": "annotations.occurrences",
    "SenseTagger": "component",
    "register_extensions": "annotations.extensions",
    "render": "display",
    "rows": "tabular",
    "synset": "wordnet.lookup",
}

__all__ = [
    "Explanation",
    "InputError",
    "ModelError",
    "NbWsdError",
    "Occurrence",
    "SenseTagger",
    "SettingError",
    "UnknownSenseError",
    "register_extensions",
    "render",
    "rows",
    "synset",
]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
