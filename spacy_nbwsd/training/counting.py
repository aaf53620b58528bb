"""Count senses and their collocations."""

import numpy as np

from ..arrays import Array, Ragged
from ..evidence.collocations import RARITY_STEPS, TEMPLATES, collocation_features
from ..evidence.postings import FEATURE_BITS, posting_keys
from ..lexicon.candidates import Candidates
from ..tables import Table
from ..wordnet.inventory import inventory

_RANK_BITS = 6
_MOST = np.iinfo(np.uint16).max


def count_senses(senses: Array) -> Array:
    counts = np.bincount(senses, minlength=len(inventory().sense_synsets))
    return np.minimum(counts, _MOST).astype(np.uint16)


def postings_arrays(keys: Array, ranks: Array, counts: Array) -> dict[str, Array]:
    """The arrays of a `Postings` table. The counts of equal keys and ranks are added."""
    joined, inverse = np.unique(keys.astype("u8") << _RANK_BITS | ranks.astype("u8"), False, True)
    keys = (joined >> _RANK_BITS).astype(np.int64)
    by_key = Ragged.from_runs(keys)
    return {
        "keys": keys[by_key.starts],
        "sizes": by_key.sizes.astype(np.uint8),
        "ranks": (joined & (1 << _RANK_BITS) - 1).astype(np.uint8),
        "counts": np.minimum(np.bincount(inverse, counts), _MOST).astype(np.uint16),
    }


def collocations_table(examples: Candidates, senses: Array, is_contested: Array) -> Table:
    """`is_contested` tells the entries that ever have a rival sense. The weights are all 1."""
    entries = examples.targets.entries
    features = collocation_features(examples)
    counted = is_contested[entries]
    ranks = senses - inventory().entry_senses.starts[entries]
    keys = posting_keys(entries[counted], features[counted]).ravel()
    arrays = postings_arrays(keys, ranks[counted].repeat(TEMPLATES), np.ones(len(keys)))

    distinct, uses = np.unique(features, return_counts=True)
    key_uses = uses[distinct.searchsorted(arrays["keys"] & (1 << FEATURE_BITS) - 1)]
    rarities = np.rint(-RARITY_STEPS * np.log(key_uses / len(features))).astype(np.uint8)
    return Table({**arrays, "rarities": rarities, "weights": np.ones(TEMPLATES + 1, np.float32)})
