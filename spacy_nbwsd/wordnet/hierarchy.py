"""WordNet's hypernyms, without NLTK."""

from functools import lru_cache

from .inventory import inventory
from .records import HYPERNYMS, Record


def related(record: Record, symbols: tuple[str, ...] | None = None) -> list[int]:
    """The synsets that a record points to, by the given symbols or by any."""
    find_synset = inventory().find_synset
    found = (
        find_synset(pointer.type, pointer.offset)
        for pointer in record.pointers
        if symbols is None or pointer.symbol in symbols
    )
    return [synset for synset in found if synset is not None]


@lru_cache(maxsize=20_000)
def ancestors(synset: int) -> frozenset[int]:
    """A synset and all that it is a kind or an instance of."""
    found, waiting = {synset}, [synset]
    while waiting:  # not recursive, since two verbs are each other's hypernyms
        parents = set(related(inventory().record(waiting.pop()), HYPERNYMS)) - found
        found |= parents
        waiting += parents
    return frozenset(found)
