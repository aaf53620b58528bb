import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_nbwsd.arrays import Ragged

filled_rows = st.lists(st.lists(st.integers(-3, 3), min_size=1, max_size=5), min_size=1, max_size=8)


def lay_out(rows):
    return Ragged(np.array([len(row) for row in rows])), np.array([x for row in rows for x in row])


@given(filled_rows)
def test_reductions_agree_with_each_row_alone(rows):
    layout, values = lay_out(rows)
    assert layout.sum(values).tolist() == [sum(row) for row in rows]
    assert (layout.argmax(values) - layout.starts).tolist() == [r.index(max(r)) for r in rows]
    expected = np.concatenate([np.exp(row) / np.exp(row).sum() for row in rows])
    assert np.allclose(layout.softmax(values.astype(float)), expected)


@given(st.lists(st.lists(st.integers(0, 9), max_size=4), min_size=1, max_size=6), st.data())
def test_select_takes_whole_rows_in_any_order(rows, data):
    layout, values = lay_out(rows)
    chosen = data.draw(st.lists(st.integers(0, len(rows) - 1)))
    selected, places = layout.select(np.array(chosen, int))
    taken = values[places]
    assert [taken[selected.span(at)].tolist() for at in range(len(chosen))] == [
        rows[row] for row in chosen
    ]


def test_runs_become_rows():
    assert Ragged.from_runs(np.array([4, 4, 7, 4])).sizes.tolist() == [2, 1, 1]
    assert len(Ragged.from_runs(np.array([]))) == 0
