"""The extension attributes. Their functions stand at module level, so that `spawn` pickles them."""

from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Token

from ..errors import SettingError
from ..lexicon.words import plain_spelling
from ..wordnet.inventory import inventory
from ..wordnet.lookup import find_sense, synset_object
from . import storage
from .occurrences import read_occurrences

if TYPE_CHECKING:
    from nltk.corpus.reader.wordnet import Synset


def _synset_number(token: Token) -> int | None:
    packed = storage.read_token(token)
    return inventory().sense_synsets.item(storage.sense_of(packed)) if packed else None


def get_sense(token: Token) -> "Synset | None":
    synset = _synset_number(token)
    return None if synset is None else synset_object(synset)


def get_sense_id(token: Token) -> str:
    synset = _synset_number(token)
    return "" if synset is None else inventory().synset_id(synset)


def get_supersense(token: Token) -> str:
    synset = _synset_number(token)
    return "" if synset is None else inventory().supersense(synset)


def get_sense_key(token: Token) -> str:
    packed = storage.read_token(token)
    return inventory().keys[storage.sense_of(packed)] if packed else ""


def get_sense_prob(token: Token) -> float:
    probability: float = storage.probability_of(storage.read_token(token))
    return probability


def set_sense(token: Token, value: Any) -> None:
    """Take a Synset, a key, an id or None from a user, or a stored value from `Doc.from_json`."""
    if storage.is_packed(value):
        # spaCy hands a leftover of a merge to the last token, which must keep its own.
        if storage.belongs_to(value, token.orth):
            token.doc.user_data[storage.key_at(token.idx)] = value
        return
    if value is None or value == "":
        sense = storage.NO_SENSE
    else:
        sense = find_sense(value, plain_spelling(token.text))
    storage.write_user_sense([token], sense)


_EXTENSIONS: list[tuple[Any, str, dict[str, Any]]] = [
    (Token, storage.ATTRIBUTE, {"getter": get_sense, "setter": set_sense}),
    (Token, "sense_id", {"getter": get_sense_id}),
    (Token, "sense_key", {"getter": get_sense_key}),
    (Token, "sense_prob", {"getter": get_sense_prob}),
    (Token, "supersense", {"getter": get_supersense}),
    (Doc, "senses", {"getter": read_occurrences}),
]


def register_extensions() -> None:
    """Make `token._.sense` and the rest available, as to a process that only reads saved Docs."""
    for owner, name, functions in _EXTENSIONS:
        if owner.has_extension(name):
            _, _, getter, _ = owner.get_extension(name)
            if getter is not functions["getter"]:
                raise SettingError(
                    f"Other code has registered the extension {owner.__name__}._.{name}, which "
                    f"nb_wsd needs. Rename that one, or call {owner.__name__}.remove_extension."
                )
    for owner, name, functions in _EXTENSIONS:
        owner.set_extension(name, force=True, **functions)  # any that exists is ours
