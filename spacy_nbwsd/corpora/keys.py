"""Sense keys as corpora spell them, and the files that list them by instance."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from .files import numbered_lines
from .xmltree import Element

_ADJECTIVE_POSITION = re.compile(r"\((?:a|p|ip)\)")
_MARKS = ("P", "U")  # Senseval's "proper name" and "unassignable"
_WORD_CLASSES = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def clean_keys(labels: Iterable[str]) -> tuple[str, ...]:
    """Spell keys as WordNet's index does, without repeats or marks that are not senses.

    >>> clean_keys(["P", "few%5:00:00:some(a):00"])
    ('few%5:00:00:some:00',)
    """
    keys = (_ADJECTIVE_POSITION.sub("", label) for label in labels if label not in _MARKS)
    return tuple(dict.fromkeys(keys))


def clean_lemma(lemma: str) -> str:
    """Spell a lemma as WordNet's index does."""
    return "_".join(lemma.lower().split())


def split_key(key: str) -> tuple[str, str]:
    """Return the lemma and word class that a sense key names."""
    lemma, _, sense = key.partition("%")
    return lemma, _WORD_CLASSES.get(sense[:1], "")


def find_key_file(data_path: Path) -> Path:
    """Find the answers beside a Senseval or SemEval file; each task named them differently."""
    keys = sorted(
        path
        for path in data_path.parent.iterdir()
        if (path.name == "key" or path.suffix == ".key") and "baseline" not in path.name
    )
    namesakes = [path for path in keys if path.stem in (data_path.name, data_path.stem)]
    candidates = namesakes or keys
    if len(candidates) != 1:
        found = ", ".join(path.name for path in candidates) or "none"
        raise InputError(
            f"{data_path}: expected one file of gold sense keys (*.key) beside it, found {found}; "
            "name the one to use"
        )
    return candidates[0]


class KeyFile:
    """Gold answers, from lines of `instance-id key...`, matched one to one with instances."""

    def __init__(self, path: Path, *, id_column: int = 0) -> None:
        """Senseval's files start each line with a word or document, so have `id_column=1`."""
        if not path.exists():
            raise InputError(f"{path}: the file of gold sense keys is missing")
        self._path = path
        self._answers: dict[str, tuple[str, tuple[str, ...]]] = {}
        self._taken: set[str] = set()
        for where, line in numbered_lines(path):
            fields = line.partition("!!")[0].split()  # "!!" starts a comment
            if not fields:
                continue
            if len(fields) < id_column + 2:
                layout = "item " * id_column + "instance-id sense-key..."
                raise InputError(f"{where}: expected '{layout}', not {line.strip()!r:.80}")
            instance_id, *labels = fields[id_column:]
            if instance_id in self._answers:
                first, _ = self._answers[instance_id]
                raise InputError(f"{where}: {instance_id!r} already has an answer, at {first}")
            self._answers[instance_id] = where, clean_keys(labels)

    def __contains__(self, instance_id: str) -> bool:
        return instance_id in self._answers

    def take(self, instance: Element) -> tuple[str, ...]:
        """Return the gold keys for an element's id."""
        instance_id = instance.require("id")
        if instance_id in self._taken:
            raise InputError(f"{instance.where}: the instance id {instance_id!r} is used twice")
        if instance_id not in self._answers:
            raise InputError(f"{instance.where}: {instance_id!r} has no gold key in {self._path}")
        self._taken.add(instance_id)
        return self._answers[instance_id][1]

    def check_all_taken(self, data_path: Path) -> None:
        """Refuse answers that no instance asked for: the two files do not belong together."""
        for instance_id, (where, _) in self._answers.items():
            if instance_id not in self._taken:
                raise InputError(f"{where}: {instance_id!r} is not an instance in {data_path}")
