"""An encoder's files, from the Hugging Face hub or a folder. No code in them is ever run."""

import hashlib
from pathlib import Path

import numpy as np
import srsly
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from safetensors import safe_open
from tokenizers import Tokenizer

from ..arrays import Array
from ..errors import ModelError

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
# The architectures that `graph.py` writes out, and the row of their first position.
_FIRST_POSITIONS = {"bert": 0, "roberta": 2, "xlm-roberta": 2}


class Checkpoint:
    def __init__(self, name: str) -> None:
        self.name = name
        try:
            self._read()
        except ModelError:
            raise
        except Exception as error:  # four libraries, each with errors of its own
            raise ModelError(
                f"Cannot load the encoder {name!r}, which must be a folder or a model on the "
                f"Hugging Face hub with {', '.join(_FILES)}: {error}"
            ) from error

    def __getitem__(self, name: str) -> Array:
        if name not in self._weights:
            raise ModelError(f"The encoder {self.name!r} is damaged: it has no weights {name!r}.")
        return self._weights[name]

    def fingerprint(self) -> str:
        """The same for equal weights, whatever heads are saved with them."""
        digest = hashlib.sha256()
        for name in sorted(self._weights):
            digest.update(self._weights[name].data)
        return digest.hexdigest()

    def position_vectors(self) -> Array:
        """(positions, width): what is added to a piece's embedding."""
        positions = self["embeddings.position_embeddings.weight"][self._first_position :]
        return positions + self["embeddings.token_type_embeddings.weight"][0]

    def _read(self) -> None:
        config_path, tokenizer_path, weights_path = _FILES
        config = srsly.read_json(self._find(config_path))
        kind = config.get("model_type")
        design = (kind, config.get("hidden_act"), config.get("position_embedding_type", "absolute"))
        if kind not in _FIRST_POSITIONS or design[1:] != ("gelu", "absolute"):
            raise ModelError(
                f"The encoder {self.name!r} has an unsupported architecture, {design}. Supported "
                f"are {', '.join(_FIRST_POSITIONS)}, with gelu and absolute positions."
            )
        self._first_position = _FIRST_POSITIONS[kind]
        self.layers: int = config["num_hidden_layers"]
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config["layer_norm_eps"]

        self.tokenizer = Tokenizer.from_file(self._find(tokenizer_path))
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "<s>" in a user's text is text

        self._weights: dict[str, Array] = {}
        with safe_open(self._find(weights_path), "numpy") as file:
            for stored in file.keys():  # noqa: SIM118
                name = stored.removeprefix("bert.").removeprefix("roberta.")
                name = name.replace(".gamma", ".weight").replace(".beta", ".bias")
                if name.startswith(("embeddings.", "encoder.")) and not name.endswith("_ids"):
                    self._weights[name] = np.asarray(file.get_tensor(stored), np.float32)

    def _find(self, file: str) -> str:
        if (folder := Path(self.name).expanduser()).is_dir():
            return str(folder / file)
        # Once downloaded, an encoder loads without the network, and never changes.
        cached = try_to_load_from_cache(self.name, file)
        return cached if isinstance(cached, str) else hf_hub_download(self.name, file)
