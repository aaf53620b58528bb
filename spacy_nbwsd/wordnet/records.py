"""Synset records, read from the package's copy of WordNet's database files."""

import re
import zipfile
from functools import cache
from typing import NamedTuple

from ..tables import DATA

ARCHIVE = DATA / "wordnet.zip"
FILE_OF_TYPE = {"a": "adj", "s": "adj", "r": "adv", "v": "verb", "n": "noun"}
HYPERNYMS = ("@", "@i")
HYPONYMS = ("~", "~i")

_EXAMPLE = re.compile(r'"([^"]*)"')


class Pointer(NamedTuple):
    symbol: str
    offset: int
    type: str


class Record(NamedTuple):
    offset: int
    lexname: int
    type: str
    lemmas: list[str]  # with their capitals and underscores
    pointers: list[Pointer]
    frames: list[int]
    definition: str
    examples: list[str]


def read_file(name: str) -> bytes:
    with zipfile.ZipFile(ARCHIVE) as archive:
        return archive.read(name)


@cache
def data_file(part: str) -> bytes:
    return read_file(f"data.{part}")


def read_record(synset_type: str, offset: int) -> Record:
    data = data_file(FILE_OF_TYPE[synset_type])
    return _parse(data[offset : data.index(b"\n", offset)].decode())


@cache
def read_records() -> list[Record]:
    """Every synset, in the order of its number."""
    files = (data_file(part).decode() for part in dict.fromkeys(FILE_OF_TYPE.values()))
    return [_parse(line) for file in files for line in file.splitlines() if line[0] != " "]


def _parse(line: str) -> Record:
    columns, _, gloss = line.partition("|")
    fields = columns.split()
    lemmas_end = 4 + 2 * int(fields[3], 16)
    pointers_end = lemmas_end + 1 + 4 * int(fields[lemmas_end])
    return Record(
        offset=int(fields[0]),
        lexname=int(fields[1]),
        type=fields[2],
        lemmas=[lemma.partition("(")[0] for lemma in fields[4:lemmas_end:2]],
        pointers=[
            Pointer(fields[at], int(fields[at + 1]), fields[at + 2])
            for at in range(lemmas_end + 1, pointers_end, 4)
        ],
        frames=[int(frame) for frame in fields[pointers_end + 2 :: 3]],
        definition=_EXAMPLE.sub("", gloss).strip().strip("; "),
        examples=_EXAMPLE.findall(gloss),
    )
