from itertools import islice

import numpy as np
import pytest

from spacy_nbwsd import SettingError
from spacy_nbwsd.corpora.semcor import read_semcor
from spacy_nbwsd.labelled import Labelled, tokenize
from spacy_nbwsd.lexicon.tokens import Tokens
from spacy_nbwsd.model import Model, bundled_tables
from spacy_nbwsd.settings import Settings
from spacy_nbwsd.training.senses.full import FullTrainer, fit_groups

pytest.importorskip("spacy_nbwsd.encoder", exc_type=SettingError)

from spacy_nbwsd.encoder.running import Encoder
from spacy_nbwsd.training.senses import contextual_vectors
from spacy_nbwsd.training.senses.contextual import ContextualTrainer
from spacy_nbwsd.training.senses.contextual_vectors import CachedEncoder


def test_a_second_run_encodes_only_what_is_missing(
    encoder, make_encoder, story, tmp_path, monkeypatch
):
    monkeypatch.setattr(contextual_vectors, "_PART", 50)
    tokens = Tokens(tokenize([story]), Model().vocabulary)
    everything = tokens, tokens.positions, tokens.positions
    vectors = CachedEncoder(encoder, tmp_path).targets(*everything)
    windows = encoder.windows(tokens)
    direct = encoder.encode(windows, windows.spans(*everything[1:]))
    assert np.array_equal(vectors, direct.astype(np.float16))

    lost, *kept = tmp_path.iterdir()
    lost.unlink()
    files = [path.stat().st_ino for path in kept]
    assert np.array_equal(CachedEncoder(encoder, tmp_path).targets(*everything), vectors)
    assert lost.exists() and [path.stat().st_ino for path in kept] == files != []

    other = CachedEncoder(Encoder(make_encoder(seed=1)), tmp_path)
    assert not np.allclose(other.targets(*everything), vectors, atol=0.1)


@pytest.mark.corpora
def test_the_tables_score_what_was_fitted(encoder, data_dir, tmp_path):
    passages = list(islice(read_semcor(data_dir / "semcor.zip"), 6))
    static = FullTrainer(Labelled(passages, Model().vocabulary), bundled_tables())
    trainer = ContextualTrainer(static, CachedEncoder(encoder, tmp_path))
    is_held_out = np.arange(len(passages)) == 0
    terms, examples = trainer.held_out_terms(is_held_out)
    weights = fit_groups(terms, examples)
    tables = bundled_tables().replace(**trainer.tables(trainer.count(~is_held_out), weights))

    model = Model(tables, Settings("contextual", {"threshold": 1}))
    candidates = examples.candidates
    folded = model.method.evidences[-1].score(candidates)
    fitted = weights["encoder"] @ terms["encoder"]
    firsts = candidates.by_target.spread(candidates.by_target.starts)
    folded, fitted = folded - folded[firsts], fitted - fitted[firsts]
    assert (folded - fitted).std() < 0.1 * fitted.std()
