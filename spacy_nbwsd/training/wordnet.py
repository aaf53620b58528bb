"""Make the package's copy of WordNet and its inventory from Princeton's files."""

import zipfile
from pathlib import Path

import numpy as np

from ..tables import Table, pack_strings
from ..wordnet import records
from ..wordnet.inventory import (
    CAPITALISED,
    COMMON,
    INVENTORY,
    NAMED_PERSON,
    NAMED_THING,
    class_of_type,
    entry_of_key,
)

# The inventory holds all that this file does, in less space.
_SENSE_INDEX = "index.sense"
_PERSON_LEXNAME = 18


def install_wordnet(source: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/")]
        files = {Path(name).name: archive.read(name) for name in names}
    sense_index = files.pop(_SENSE_INDEX).decode()
    with zipfile.ZipFile(records.ARCHIVE, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    lexnames = [line.split()[1] for line in files["lexnames"].decode().splitlines()]
    _inventory_table(sense_index, lexnames).write(INVENTORY)


def _inventory_table(sense_index: str, lexnames: list[str]) -> Table:
    synsets = records.read_records()
    numbers = {
        (class_of_type(record.type), record.offset): number for number, record in enumerate(synsets)
    }
    senses = []
    for line in sense_index.splitlines():
        key, offset, rank, tag_count = line.split()
        lemma, word_class = entry_of_key(key)
        synset = numbers[word_class, int(offset)]
        senses.append((lemma, word_class, int(rank), key, synset, int(tag_count)))
    lemmas, classes, _, keys, sense_synsets, tag_counts = zip(*sorted(senses), strict=True)
    entries = list(zip(lemmas, classes, strict=True))
    firsts = [at for at, entry in enumerate(entries) if at == 0 or entry != entries[at - 1]]
    kinds = [_kind(lemma, synsets[at]) for lemma, at in zip(lemmas, sense_synsets, strict=True)]
    arrays = {
        "keys": pack_strings(keys),
        "entry_sizes": np.diff([*firsts, len(keys)]).astype(np.uint8),
        "entry_classes": np.array(classes, np.uint8)[firsts],
        "sense_synsets": np.array(sense_synsets, np.int32),
        "sense_kinds": np.array(kinds, np.uint8),
        "tag_counts": np.array(tag_counts, np.uint16),
        "synset_offsets": np.array([record.offset for record in synsets], np.int32),
        "synset_lexnames": np.array([record.lexname for record in synsets], np.uint8),
        "synset_types": pack_strings(["".join(record.type for record in synsets)]),
    }
    return Table(arrays, {"lexnames": lexnames})


def _kind(lemma: str, record: records.Record) -> int:
    if all(pointer.symbol != "@i" for pointer in record.pointers):
        with_capital = CAPITALISED
    else:
        with_capital = NAMED_PERSON if record.lexname == _PERSON_LEXNAME else NAMED_THING
    spellings = {spelling for spelling in record.lemmas if spelling.lower() == lemma}
    return COMMON * (lemma in spellings) | with_capital * (spellings != {lemma})
