"""WordNet's entries, senses and synsets as numbers.

An entry is a lemma in one word class, and a sense is one synset of an entry. Entries are numbered
alphabetically, senses by entry and WordNet's sense order, and synsets as the Interlingual Index
does, but from 0. Saved models and Docs hold these numbers, so they never change.
"""

from bisect import bisect_left
from functools import cache, cached_property

import numpy as np

from ..arrays import Array, Ragged
from ..tables import DATA, Table
from .records import FILE_OF_TYPE, Record, read_record

INVENTORY = DATA / "inventory.npz"
WORD_CLASSES = "nvar"
NOUN, VERB, ADJECTIVE, ADVERB, NO_CLASS = range(5)
CLASS_OF_KEY_TYPE = {"1": NOUN, "2": VERB, "3": ADJECTIVE, "4": ADVERB, "5": ADJECTIVE}

# What kind of word a sense is, as bits: dog, Monday, Paris, Einstein. The planet earth has two.
COMMON, CAPITALISED, NAMED_THING, NAMED_PERSON = 1, 2, 4, 8


def class_of_type(synset_type: str) -> int:
    return WORD_CLASSES.index(synset_type.replace("s", "a"))


def entry_of_key(key: str) -> tuple[str, int]:
    """The lemma and word class that a sense key spells out."""
    lemma, _, rest = key.partition("%")
    return lemma, CLASS_OF_KEY_TYPE.get(rest[:1], NO_CLASS)


class Inventory:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.entry_senses = Ragged(table["entry_sizes"].astype(np.intp))
        self.entry_classes = table["entry_classes"]
        self.sense_synsets = table["sense_synsets"]
        self.sense_kinds = table["sense_kinds"]
        self.tag_counts = table["tag_counts"]
        self.synset_offsets = table["synset_offsets"]
        self.synset_lexnames = table["synset_lexnames"]
        self.synset_types = table["synset_types"].tobytes().decode()
        self.lexnames: list[str] = table.meta["lexnames"]

    @cached_property
    def keys(self) -> list[str]:
        return self._table.strings("keys")

    @cached_property
    def sense_entries(self) -> Array:
        return self.entry_senses.rows()

    @cached_property
    def entry_tag_counts(self) -> Array:
        return self.entry_senses.sum(self.tag_counts.astype(int))

    @cached_property
    def entry_kinds(self) -> Array:
        return np.bitwise_or.reduceat(self.sense_kinds, self.entry_senses.starts)

    @cached_property
    def _synset_senses(self) -> tuple[Ragged, Array]:
        order = self.sense_synsets.argsort(kind="stable")
        return Ragged.from_rows(self.sense_synsets), order

    @cached_property
    def _file_offsets(self) -> dict[str, tuple[int, list[int]]]:
        """For each data file, the number of its first synset and its offsets."""
        files = self.synset_types.replace("s", "a")
        spans = {FILE_OF_TYPE[kind]: (files.index(kind), files.rindex(kind)) for kind in "arvn"}
        return {
            part: (first, self.synset_offsets[first : last + 1].tolist())
            for part, (first, last) in spans.items()
        }

    def senses_of_entry(self, entry: int) -> range:
        span = self.entry_senses.span(entry)
        return range(span.start, span.stop)

    def senses_of_synset(self, synset: int) -> list[int]:
        layout, senses = self._synset_senses
        found: list[int] = senses[layout.span(synset)].tolist()
        return found

    def lemma(self, sense: int) -> str:
        return self.keys[sense].partition("%")[0]

    def synset_id(self, synset: int) -> str:
        return f"{self.synset_offsets.item(synset):08d}-{self.synset_types[synset]}"

    def supersense(self, synset: int) -> str:
        return self.lexnames[self.synset_lexnames.item(synset)]

    def record(self, synset: int) -> Record:
        return read_record(self.synset_types[synset], self.synset_offsets.item(synset))

    def find_entry(self, lemma: str, word_class: int) -> int | None:
        sense = bisect_left(self.keys, (lemma, word_class), key=entry_of_key)
        if sense < len(self.keys) and entry_of_key(self.keys[sense]) == (lemma, word_class):
            return int(self.sense_entries[sense])
        return None

    def find_sense(self, key: str) -> int | None:
        entry = self.find_entry(*entry_of_key(key))
        senses = () if entry is None else self.senses_of_entry(entry)
        return next((sense for sense in senses if self.keys[sense] == key), None)

    def find_synset(self, synset_type: str, offset: int) -> int | None:
        first, offsets = self._file_offsets[FILE_OF_TYPE[synset_type]]
        place = bisect_left(offsets, offset)
        return first + place if offsets[place : place + 1] == [offset] else None


@cache
def inventory() -> Inventory:
    return Inventory(Table.read(INVENTORY))
