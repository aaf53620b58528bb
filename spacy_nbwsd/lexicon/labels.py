"""What the tags, dependencies and entities of an earlier component say about a token."""

from collections.abc import Mapping

import numpy as np

from ..arrays import Array, KeyIndex
from .words import hash_strings


class LabelMap:
    """Maps spaCy's ids of labels to small numbers, and any other id to 0."""

    def __init__(self, groups: Mapping[int, str]) -> None:
        numbers = {label: number for number, labels in groups.items() for label in labels.split()}
        self._index = KeyIndex(hash_strings(list(numbers)))
        self._numbers = np.array(list(numbers.values()))

    def __call__(self, labels: Array) -> Array:
        known, rows = self._index.probe(labels)
        numbers: Array = self._numbers.take(rows) * known
        return numbers


NO_ENTITY, PERSON_ENTITY, PLACE_ENTITY, BRAND_ENTITY, OTHER_ENTITY = range(5)
entity_kinds = LabelMap(
    {
        PERSON_ENTITY: "PERSON PER",
        PLACE_ENTITY: "GPE LOC",
        BRAND_ENTITY: "ORG PRODUCT",
        OTHER_ENTITY: "NORP LANGUAGE FAC EVENT MISC",
    }
)

OTHER_ROLE, AUXILIARY_ROLE, PARTICLE_ROLE, PREPOSITION_ROLE = range(4)
roles = LabelMap(
    {
        AUXILIARY_ROLE: "aux auxpass aux:pass",
        PARTICLE_ROLE: "prt compound:prt",
        PREPOSITION_ROLE: "prep case",
    }
)

# For each tag: the classes that it may mean, then the neighbours to try when WordNet has the word
# in none of those. "-" is no sense. Among several, the bundled classifier decides.
_TAG_CLASSES = {
    "": ("nvar-", ""),
    "NOUN NN NNS": ("n", "avr"),
    "PROPN NNP NNPS": ("na-", ""),
    "VERB VB VBD VBP VBZ": ("v", "a"),
    "ADJ JJ JJR JJS": ("a", "nv"),
    "ADV RB RBR RBS": ("r", "an"),
    "AUX": ("v-", ""),
    "NUM CD": ("na-", ""),
    "ADP PART INTJ IN RP UH": ("r-", ""),
    "DET PRON CCONJ SCONJ PUNCT SYM DT PDT PRP PRP$ WDT WP WP$ WRB EX CC MD POS TO": ("-", ""),
    "VBG VBN": ("va", "n"),
}
UNTAGGED, VERB_TAG, AUXILIARY_TAG, CLOSED_TAG, PARTICIPLE_TAG = 0, 3, 6, 9, 10
tag_groups = LabelMap(dict(enumerate(_TAG_CLASSES)))

_STEP = 100.0  # more than any difference between the classifier's scores


def _class_hint(meant: str, neighbours: str) -> list[float]:
    tiers = (meant, neighbours, "-", "nvar")
    return [-_STEP * next(at for at, tier in enumerate(tiers) if c in tier) for c in "nvar-"]


# (tag groups, classes): added to the classifier's scores
CLASS_HINTS = np.array([_class_hint(*tiers) for tiers in _TAG_CLASSES.values()], np.float32)
