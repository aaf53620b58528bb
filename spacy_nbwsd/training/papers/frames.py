"""Count the frames from which Yuret's local collocations are drawn."""

import numpy as np

from ...arrays import Array
from ...evidence.local_collocations import read_frames
from ...labelled import Labelled
from ...lexicon.candidates import Candidates
from ...tables import Table
from ...wordnet.inventory import inventory


def frames_table(labelled: Labelled, is_counted: Array) -> Table:
    targets, senses = labelled.gold_targets()
    frames = read_frames(Candidates(labelled.tokens, targets), is_counted)
    examples = np.column_stack([inventory().sense_synsets[senses], frames])
    distinct, counts = np.unique(examples.astype(np.int32), axis=0, return_counts=True)
    columns = distinct.T  # which compress better than rows
    return Table({"synsets": columns[0], "frames": columns[1:], "counts": counts.astype(np.int32)})
