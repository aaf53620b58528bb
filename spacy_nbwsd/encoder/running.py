"""Run an encoder over windows, and average its vectors over each target's pieces."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

import numpy as np
import onnxruntime

from ..arrays import Array, Ragged
from ..errors import SettingError
from ..lexicon.tokens import Tokens
from .checkpoint import Checkpoint
from .graph import write_graph
from .windows import Spans, Windows

_BATCH_PIECES = 512  # few enough for the activations to stay in cache


class Encoder:
    """Threads may share it."""

    def __init__(self, name: str, device: str = "cpu") -> None:
        provider = _provider(device)
        checkpoint = Checkpoint(name)
        self.name = name
        self.fingerprint = checkpoint.fingerprint()
        self._tokenizer = checkpoint.tokenizer
        self._opening, self._closing = self._tokenizer.encode("").ids
        self._piece_vectors = checkpoint["embeddings.word_embeddings.weight"]
        self._position_vectors = checkpoint.position_vectors()
        self.width: int = self._piece_vectors.shape[1]
        options = onnxruntime.SessionOptions()
        # A thread for each batch is faster than several for one, and leaves none behind at a fork.
        options.intra_op_num_threads = 1
        graph = write_graph(checkpoint, quantized=device == "cpu")
        self._session = onnxruntime.InferenceSession(graph, options, [provider])
        self._windows: WeakKeyDictionary[Tokens, Windows] = WeakKeyDictionary()

    def windows(self, tokens: Tokens) -> Windows:
        """Made once for all the blocks in which a batch is scored."""
        if tokens not in self._windows:
            longest = len(self._position_vectors) - 2
            self._windows[tokens] = Windows(tokens, self._tokenizer, longest)
        return self._windows[tokens]

    def encode(self, windows: Windows, spans: Spans) -> Array:
        """(spans, width). Only the windows that hold a span are read."""
        vectors = np.empty((len(spans.starts), self.width), np.float32)

        def encode_batch(rows: Array) -> None:
            vectors[rows] = self._encode_batch(windows, Spans(*[one[rows] for one in spans]))

        with ThreadPoolExecutor(_thread_count()) as pool:
            list(pool.map(encode_batch, _batches(windows.layout, spans.windows)))
        return vectors

    def _encode_batch(self, windows: Windows, spans: Spans) -> Array:
        numbers, owners = np.unique(spans.windows, return_inverse=True)
        inner = windows.pieces[windows.layout.select(numbers)[1]].reshape(len(numbers), -1)
        pieces = np.pad(inner, ((0, 0), (1, 1)), constant_values=(self._opening, self._closing))
        length = pieces.shape[1]
        embeddings = self._piece_vectors[pieces] + self._position_vectors[:length]

        by_span = Ragged(spans.sizes)
        starts = owners * length + 1 + spans.starts - windows.layout.starts[spans.windows]
        wanted, places = np.unique(by_span.count_from(starts), return_inverse=True)
        (states,) = self._session.run(None, {"embeddings": embeddings, "wanted": wanted})
        return by_span.sum(states[places]) / spans.sizes[:, None]


_in_use: WeakValueDictionary[tuple[str, str], Encoder] = WeakValueDictionary()


def shared_encoder(name: str, device: str) -> Encoder:
    """Loading takes seconds, and reading or adapting a model makes the method anew."""
    return _in_use.get((name, device)) or _in_use.setdefault((name, device), Encoder(name, device))


def _thread_count() -> int:
    """One for each core, or the limit that numerical libraries commonly obey."""
    if (limit := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(limit):
        return int(limit)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(layout: Ragged, span_windows: Array) -> Iterator[Array]:
    """The spans of each batch. Its windows have one length, so none needs padding or a mask."""
    order = np.lexsort((span_windows, -layout.sizes[span_windows]))
    by_window = Ragged.from_runs(span_windows[order])
    lengths = layout.sizes[span_windows[order[by_window.starts]]]
    by_length = Ragged.from_runs(lengths)
    places = by_length.count_from(np.zeros_like(by_length.sizes))
    starts = by_window.starts[places % np.maximum(_BATCH_PIECES // lengths, 1) == 0]
    yield from np.split(order, starts)[1:]


def _provider(device: str) -> tuple[str, dict[str, Any]]:
    if device == "cpu":
        return "CPUExecutionProvider", {}
    if not (match := re.fullmatch(r"cuda(?::(\d+))?", device)):
        raise SettingError(f"device must be 'cpu', 'cuda' or like 'cuda:1', not {device!r}.")
    if "CUDAExecutionProvider" not in onnxruntime.get_available_providers():
        raise SettingError(f"device {device!r} needs onnxruntime-gpu in place of onnxruntime.")
    return "CUDAExecutionProvider", {"device_id": int(match[1] or 0)}
