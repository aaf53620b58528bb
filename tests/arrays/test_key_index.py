import numpy as np
import pytest

from spacy_nbwsd.arrays import KeyIndex


@pytest.mark.parametrize("size", [0, 1, 2, 50, 20_000])
def test_it_finds_what_a_dictionary_finds(size):
    random = np.random.default_rng(size)
    pool = random.permutation(np.unique(random.integers(0, 2**64, 2 * size + 5, np.uint64)))
    rows = {key: row for row, key in enumerate(pool[:size].tolist())}
    wanted = random.permutation(np.append(pool, np.uint64(0)))
    places, found = KeyIndex(pool[:size]).find(wanted)
    expected = {at: rows[key] for at, key in enumerate(wanted.tolist()) if key in rows}
    assert dict(zip(places.tolist(), found.tolist(), strict=True)) == expected
