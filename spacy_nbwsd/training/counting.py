"""Count senses and their collocations."""

import numpy as np

from ..arrays import Array, KeyIndex, Ragged
from ..evidence.collocations import RARITY_STEPS, TEMPLATES, collocation_features
from ..evidence.postings import FEATURE_BITS, posting_keys
from ..lexicon.candidates import Candidates
from ..tables import Table
from ..wordnet.inventory import inventory

_RANK_BITS = 6
_FEATURE_MASK = (1 << FEATURE_BITS) - 1


def count_senses(senses: Array) -> Array:
    return _saturate(np.bincount(senses, minlength=len(inventory().sense_synsets)))


def count_documents(senses: Array, docs: Array) -> Array:
    """In how many documents each sense occurs. Within one, a sense tends to repeat."""
    return count_senses(np.unique(np.column_stack([senses, docs]), axis=0)[:, 0])


def postings_arrays(keys: Array, ranks: Array, counts: Array) -> dict[str, Array]:
    """The arrays of a `Postings` table. The counts of equal keys and ranks are added."""
    joined, inverse = np.unique(keys.astype("u8") << _RANK_BITS | ranks.astype("u8"), False, True)
    keys = (joined >> _RANK_BITS).astype(np.int64)
    by_key = Ragged.from_runs(keys)
    return {
        "keys": keys[by_key.starts],
        "sizes": by_key.sizes.astype(np.uint8),
        "ranks": (joined & (1 << _RANK_BITS) - 1).astype(np.uint8),
        "counts": _saturate(np.bincount(inverse, counts)),
    }


def collocations_table(examples: Candidates, senses: Array, is_contested: Array) -> Table:
    """`is_contested` tells the entries that ever have a rival sense. The weights are all 1."""
    features = collocation_features(examples)
    counted = is_contested[examples.targets.entries]
    keys, ranks = _collocation_postings(features[:, counted], senses[counted])
    arrays = postings_arrays(keys, ranks, np.ones(len(keys)))

    distinct, uses = np.unique(features, return_counts=True)
    key_uses = uses[distinct.searchsorted(arrays["keys"] & _FEATURE_MASK)]
    rarities = np.rint(-RARITY_STEPS * np.log(key_uses / len(senses))).astype(np.uint8)
    return Table({**arrays, "rarities": rarities, "weights": np.ones(TEMPLATES + 1, np.float32)})


def with_user_counts(prior: Table, senses: Array) -> Table:
    """Count a user's examples apart from the bundled ones, which would drown them."""
    counts = count_senses(senses).astype(int) + prior.arrays.get("user_counts", 0)
    return Table({**prior.arrays, "user_counts": _saturate(counts)}, prior.meta)


def with_collocations(table: Table, features: Array, senses: Array) -> Table:
    """Add examples' `features`, (templates, examples). Every feature keeps its rarity."""
    keys, ranks = _collocation_postings(features, senses)
    arrays = postings_arrays(
        np.concatenate([table["keys"].repeat(table["sizes"]), keys]),
        np.concatenate([table["ranks"], ranks]),
        np.concatenate([table["counts"], np.ones(len(keys))]),
    )
    known, rows = np.unique(table["keys"] & _FEATURE_MASK, return_index=True)
    is_known, places = KeyIndex(known).probe(arrays["keys"] & _FEATURE_MASK)
    rarities = np.where(is_known, table["rarities"][rows[places]], table["rarities"].max())
    return Table({**table.arrays, **arrays, "rarities": rarities}, table.meta)


def _collocation_postings(features: Array, senses: Array) -> tuple[Array, Array]:
    """The key and the rank for each feature of each example."""
    entries = inventory().sense_entries[senses]
    ranks = senses - inventory().entry_senses.starts[entries]
    return posting_keys(entries, features).ravel(), np.tile(ranks, TEMPLATES)


def _saturate(counts: Array) -> Array:
    return np.minimum(counts, np.iinfo(np.uint16).max).astype(np.uint16)
