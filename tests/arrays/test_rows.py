import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_nbwsd.arrays import distinct, summed_rows


@pytest.mark.parametrize("count", [0, 1, 5000])
def test_summed_rows_are_the_same_in_any_number_of_chunks(count):
    random = np.random.default_rng(count)
    table, rows = random.integers(-99, 99, (50, 96), np.int16), random.integers(0, 60, (6, count))
    assert np.array_equal(summed_rows(table, rows), table[np.minimum(rows, 49)].sum(axis=0))


@given(st.lists(st.integers(0, 9)))
def test_distinct_values_restore_the_whole(numbers):
    found, inverse = distinct(np.array(numbers, int), limit=10)
    assert sorted(found) == sorted(set(numbers))
    assert found[inverse].tolist() == numbers
