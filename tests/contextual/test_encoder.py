import numpy as np
import pytest
from scipy.special import erf, softmax

from spacy_nbwsd import ModelError, SettingError
from spacy_nbwsd.labelled import tokenize
from spacy_nbwsd.lexicon.tokens import ORTH, Tokens
from spacy_nbwsd.model import Model

pytest.importorskip("spacy_nbwsd.encoder", exc_type=SettingError)

import onnx
import onnxruntime

from spacy_nbwsd.encoder.checkpoint import Checkpoint
from spacy_nbwsd.encoder.graph import write_graph
from spacy_nbwsd.encoder.prose import write_sentences
from spacy_nbwsd.encoder.running import Encoder


@pytest.fixture(scope="module")
def read():
    vocabulary = Model().vocabulary
    return lambda *texts: Tokens(tokenize(texts), vocabulary)


def slow_states(weights, pieces, first_position):
    """(pieces, width), by the textbook."""

    def dense(values, name):
        return values @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(values, name):
        values = values - values.mean(axis=1, keepdims=True)
        values = values / np.sqrt(values.var(axis=1, keepdims=True) + weights.epsilon)
        return values * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    rows = {"word": pieces, "position": first_position + np.arange(len(pieces)), "token_type": 0}
    states = sum(weights[f"embeddings.{name}_embeddings.weight"][at] for name, at in rows.items())
    states = norm(states, "embeddings")
    for layer in (f"encoder.layer.{number}" for number in range(weights.layers)):
        parts = [dense(states, f"{layer}.attention.self.{n}") for n in ("query", "key", "value")]
        heads = zip(*[np.hsplit(part, weights.heads) for part in parts], strict=True)
        seen = np.hstack([softmax(q @ k.T / q.shape[1] ** 0.5, axis=1) @ v for q, k, v in heads])
        name = f"{layer}.attention.output"
        states = norm(states + dense(seen, f"{name}.dense"), name)
        inner = dense(states, f"{layer}.intermediate.dense")
        inner = inner * (1 + erf(inner / 2**0.5)) / 2
        states = norm(states + dense(inner, f"{layer}.output.dense"), f"{layer}.output")
    return states


@pytest.mark.parametrize(("kind", "first_position"), [("roberta", 2), ("bert", 0)])
@pytest.mark.parametrize(("quantized", "tolerance"), [(True, 0.15), (False, 1e-4)])
def test_vectors_match_the_textbook(make_encoder, read, kind, first_position, quantized, tolerance):
    encoder = Encoder(make_encoder(model_type=kind, prefix=f"{kind}."))
    checkpoint = Checkpoint(encoder.name)
    encoder._session = onnxruntime.InferenceSession(write_graph(checkpoint, quantized))
    tokens = read("Nobody ordered an ice cream.")
    windows, at = encoder.windows(tokens), tokens.positions
    vectors = encoder.encode(windows, windows.spans(at[[0, 3]], at[[0, 4]]))

    encoded = checkpoint.tokenizer.encode(" Nobody ordered an ice cream.")
    states = slow_states(checkpoint, encoded.ids, first_position)
    words = np.array(encoded.word_ids)
    expected = [states[np.isin(words, own)].mean(axis=0) for own in ([0], [3, 4])]
    np.testing.assert_allclose(vectors, expected, atol=tolerance)


def test_two_products_fit_in_sixteen_bits(encoder):
    graph = onnx.load_from_string(write_graph(Checkpoint(encoder.name), quantized=True)).graph
    constants = map(onnx.numpy_helper.to_array, graph.initializer)
    assert 2 * 255 * max(int(abs(one).max()) for one in constants if one.dtype == np.int8) < 2**15


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("“I don’t,” said Mr. Fox.\r\nCan't you?", " I don't, said Mr. Fox. Can't you?"),
        ("A well-\nknown, well-known (old) cafe\u0301", " A well-known, well-known (old) café."),
        ("It costs $5, or 10%.\n\nTHE END", " It costs $5, or 10%. the end."),
    ],
)
def test_prose(read, text, prose):
    written = "".join(sentence.text for sentence in write_sentences(read(text)))
    assert written == prose


def test_each_token_gets_its_own_pieces(encoder, read, story):
    tokens = read(story, "", "The bank", "The <s> is text")
    windows, tokenizer = encoder.windows(tokens), Checkpoint(encoder.name).tokenizer
    spans = windows.spans(tokens.positions, tokens.positions)
    assert windows.layout.sizes.max() <= 64
    assert windows.pieces.min() > 1  # no special piece
    for orth, start, size in zip(tokens.attribute(ORTH, tokens.positions), *spans[1:], strict=True):
        word = tokens.docs[0].vocab.strings[int(orth)]
        read_back = tokenizer.decode(windows.pieces[start : start + size].tolist()).strip()
        assert read_back == word or read_back in ("didn", "didn't", "weren", "weren't", "Mrs")
    firsts = tokens.sentence_starts[tokens.doc_sentences.starts[2:]]
    assert np.isin(windows.spans(firsts, firsts).starts, windows.layout.starts).all()


def test_only_windows_with_a_target_are_encoded(encoder, read, story, monkeypatch):
    tokens, seen, session = read(story), [], encoder._session
    monkeypatch.setattr(
        session, "run", lambda *args, run=session.run: seen.append(args[1]) or run(*args)
    )
    windows = encoder.windows(tokens)
    everything = encoder.encode(windows, windows.spans(tokens.positions, tokens.positions))
    assert sum(len(one["embeddings"]) for one in seen) == len(windows.layout) > 3
    seen.clear()
    last = tokens.positions[-1:]
    assert np.array_equal(encoder.encode(windows, windows.spans(last, last)), everything[-1:])
    assert [len(one["embeddings"]) for one in seen] == [1]


def test_encoders_that_cannot_be_used(make_encoder, tmp_path):
    with pytest.raises(ModelError, match=r"unsupported architecture.*mpnet.*roberta"):
        Encoder(make_encoder(model_type="mpnet"))
    with pytest.raises(ModelError, match="unsupported architecture"):
        Encoder(make_encoder(hidden_act="relu"))
    with pytest.raises(ModelError, match=r"has no weights 'encoder\.layer\.2"):
        Encoder(make_encoder(num_hidden_layers=3))
    with pytest.raises(ModelError, match=r"Cannot load the encoder.*config\.json"):
        Encoder(str(tmp_path))
    with pytest.raises(ModelError, match="must be a folder"):
        Encoder(str(tmp_path / "not" / "there"))
