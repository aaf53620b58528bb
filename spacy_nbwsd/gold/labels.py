"""Gold senses on a Doc. They are senses set by a user, so `token._.sense = key` makes one."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from ..annotations.occurrences import Occurrence, read_occurrences
from ..annotations.storage import write_user_sense
from ..wordnet.inventory import inventory
from ..wordnet.lookup import find_sense, find_synset

# A token holds one sense. Others that are right too are the labels of spans in this group.
ALSO_RIGHT = "also_right_senses"


class Label(NamedTuple):
    occurrence: Occurrence
    sense: int
    synsets: list[int]  # all that are right


def write_label(doc: Doc, indices: Sequence[int], senses: Sequence[int]) -> None:
    first, *others = senses
    write_user_sense([doc[index] for index in indices], first)
    for sense in others:
        span = Span(doc, indices[0], indices[0] + 1, inventory().keys[sense])
        doc.spans[ALSO_RIGHT] = [*doc.spans.get(ALSO_RIGHT, ()), span]


def read_labels(doc: Doc) -> list[Label]:
    also_right = defaultdict(list)
    for span in doc.spans.get(ALSO_RIGHT, ()):
        also_right[span.start].append(find_synset(span.label_))
    labels = []
    for occurrence in read_occurrences(doc):
        sense = find_sense(occurrence.key)
        own = inventory().sense_synsets.item(sense)
        labels.append(Label(occurrence, sense, [own, *also_right[occurrence.indices[0]]]))
    return labels
