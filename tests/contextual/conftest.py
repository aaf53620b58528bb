"""A tiny RoBERTa with random weights, and a model whose tables name it."""

import json

import numpy as np
import pytest

from spacy_nbwsd.model import Model, bundled_tables
from spacy_nbwsd.settings import Settings
from spacy_nbwsd.store import write_model
from spacy_nbwsd.tables import Table

WIDTH, LAYERS, HEADS, POSITIONS = 32, 2, 4, 66


def random_weights(pieces, seed):
    generator = np.random.default_rng(seed)
    shapes = {"embeddings.LayerNorm": (WIDTH,)}
    for number in range(LAYERS):
        layer = {f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")}
        layer |= {"attention.output.dense": (WIDTH, WIDTH), "attention.output.LayerNorm": (WIDTH,)}
        layer |= {"intermediate.dense": (64, WIDTH), "output.dense": (WIDTH, 64)}
        layer |= {"output.LayerNorm": (WIDTH,)}
        shapes |= {f"encoder.layer.{number}.{name}": shape for name, shape in layer.items()}
    weights = {}
    for name, shape in shapes.items():
        weights[f"{name}.weight"] = generator.normal("LayerNorm" in name, 0.2, shape)
        weights[f"{name}.bias"] = generator.normal(0, 0.2, shape[0])
    for name, rows in {"word": pieces, "position": POSITIONS, "token_type": 1}.items():
        weights[f"embeddings.{name}_embeddings.weight"] = generator.normal(0, 1, (rows, WIDTH))
    return {name: values.astype(np.float32) for name, values in weights.items()}


@pytest.fixture(scope="session")
def make_encoder(tmp_path_factory, story):
    from safetensors.numpy import save_file
    from tokenizers import ByteLevelBPETokenizer
    from tokenizers.processors import RobertaProcessing

    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator([story], 600, 1, False, ["<s>", "</s>"])
    tokenizer.post_processor = RobertaProcessing(("</s>", 1), ("<s>", 0), add_prefix_space=False)

    def make(seed=0, prefix="", **changes):
        folder = tmp_path_factory.mktemp("encoder")
        tokenizer.save(str(folder / "tokenizer.json"))
        weights = random_weights(tokenizer.get_vocab_size(), seed)
        save_file(
            {prefix + name: one for name, one in weights.items()}, folder / "model.safetensors"
        )
        config = {"model_type": "roberta", "hidden_act": "gelu", "layer_norm_eps": 1e-5}
        config |= {"num_hidden_layers": LAYERS, "num_attention_heads": HEADS, **changes}
        (folder / "config.json").write_text(json.dumps(config))
        return str(folder)

    return make


@pytest.fixture(scope="session")
def encoder(make_encoder):
    from spacy_nbwsd.encoder.running import shared_encoder

    return shared_encoder(make_encoder(), "cpu")


@pytest.fixture(scope="session")
def tiny_model(encoder, tmp_path_factory):
    """The folder of a model with random sense vectors."""
    generator, tables, rank = np.random.default_rng(0), bundled_tables(), 16
    has_vector = tables["sense_vectors"]["has_vector"]
    rows = has_vector.sum() + 1
    arrays = {
        "has_vector": has_vector,
        "vectors": generator.integers(-15, 16, (rows, rank), np.int8),
        "scales": np.full(rows, 0.03, np.float16),
        "biases": generator.normal(0, 0.1, rows).astype(np.float16),
        "projection": generator.integers(-999, 999, (WIDTH, rank), np.int16),
        "projection_scales": np.full(rank, 3e-4, np.float32),
        "centre": np.zeros(rank, np.float32),
    }
    meta = {"encoder": encoder.name, "fingerprint": encoder.fingerprint}
    meta["evidence_weights"] = {"collocations": 0.25, "gloss bag": 0.75, "word vectors": 0.5}
    tables = tables.replace(
        contextual_vectors=Table(arrays, meta), contextual_prior=Table(tables["prior"].arrays)
    )
    folder = tmp_path_factory.mktemp("model")
    write_model(Model(tables, Settings("contextual")).own_tables(), folder)
    return str(folder)
