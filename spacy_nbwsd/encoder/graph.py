"""A BERT or RoBERTa encoder as an ONNX graph, written straight from its weights.

It takes `embeddings`, (windows, pieces, width), and gives the last layer's vectors for the pieces
that `wanted` lists. Quantized, it scales each piece's activations on their own. The usual scale for
a whole batch is less exact, and makes a window's vectors depend on the other windows.
"""

from typing import Any, NamedTuple

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from ..arrays import Array
from .checkpoint import Checkpoint

_CONTRIB = "com.microsoft"
_CONTRIB_OPERATORS = {"BiasGelu", "MatMulIntegerToFloat", "MultiHeadAttention"}
# Processors without VNNI add two products in 16 bits, which eight-bit weights would overflow.
_LARGEST_WEIGHT = 63
_GELU_FLOOR = np.float32(0.17)  # GELU is never further below 0


class _Input(NamedTuple):
    """(pieces, width): `values`, or if quantized, `(values - zero) * scales - shift`."""

    values: str
    scales: str = ""
    zero: int = 0
    shift: np.float32 = np.float32(0)


def write_graph(checkpoint: Checkpoint, quantized: bool) -> bytes:
    return _Writer(checkpoint, quantized).write()


class _Writer:
    def __init__(self, checkpoint: Checkpoint, quantized: bool) -> None:
        self._checkpoint = checkpoint
        self._quantized = quantized
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._width = len(checkpoint["embeddings.LayerNorm.bias"])
        self._by_window = self._add("Shape", "embeddings")

    def write(self) -> bytes:
        checkpoint = self._checkpoint
        states = self._normalize(self._by_piece("embeddings"), "embeddings")
        for number in range(checkpoint.layers):
            states = self._layer(states, f"encoder.layer.{number}", number == checkpoint.layers - 1)
        describe = helper.make_tensor_value_info
        inputs = [
            describe("embeddings", TensorProto.FLOAT, ["windows", "pieces", self._width]),
            describe("wanted", TensorProto.INT64, ["wanted"]),
        ]
        outputs = [describe(states, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()

    def _layer(self, states: str, name: str, is_last: bool) -> str:
        attended = self._attend(states, f"{name}.attention.self")
        if is_last:  # no piece looks at another from here on
            attended, states = (self._add("Gather", one, "wanted") for one in (attended, states))
        states = self._join(self._signed(attended), states, f"{name}.attention.output")
        inner = self._add(
            "BiasGelu", *self._multiply(self._signed(states), f"{name}.intermediate.dense")
        )
        return self._join(self._after_gelu(inner), states, f"{name}.output")

    def _attend(self, states: str, name: str) -> str:
        source = self._signed(states)
        parts = [self._multiply(source, f"{name}.{part}") for part in ("query", "key", "value")]
        attended = self._add(
            "MultiHeadAttention",
            *[self._add("Reshape", product, self._by_window) for product, _ in parts],
            np.concatenate([bias for _, bias in parts]),
            num_heads=self._checkpoint.heads,
        )
        return self._by_piece(attended)

    def _join(self, source: _Input, states: str, name: str) -> str:
        product, bias = self._multiply(source, f"{name}.dense")
        # Three operators, which take a quarter of the time of the fused SkipLayerNormalization.
        return self._normalize(self._add("Add", self._add("Add", product, bias), states), name)

    def _normalize(self, values: str, name: str) -> str:
        parameters = self._parameters(f"{name}.LayerNorm")
        return self._add(
            "LayerNormalization", values, *parameters, epsilon=self._checkpoint.epsilon
        )

    def _multiply(self, source: _Input, name: str) -> tuple[str, Array]:
        """A dense layer's product, and the bias that the caller must add."""
        weights, bias = self._parameters(name)
        if not self._quantized:
            return self._add("MatMul", source.values, weights.T), bias
        scales = np.maximum(abs(weights).max(axis=1), 1e-12) / _LARGEST_WEIGHT
        rounded = np.rint(weights / scales[:, None])
        product = self._add(
            "MatMulIntegerToFloat",
            *(source.values, rounded.astype(np.int8).T),
            *(np.float32(1), scales, np.uint8(source.zero)),
        )
        shifted_bias = bias - source.shift * scales * rounded.sum(axis=1)
        return self._add("Mul", product, source.scales), shifted_bias

    def _signed(self, values: str) -> _Input:
        if not self._quantized:
            return _Input(values)
        return self._quantize(values, self._add("Abs", values), levels=127, zero=128)

    def _after_gelu(self, values: str) -> _Input:
        """Shifted to be positive, these can use all 256 levels."""
        if not self._quantized:
            return _Input(values)
        shifted = self._add("Add", values, _GELU_FLOOR)
        return self._quantize(shifted, shifted, levels=255, zero=0)._replace(shift=_GELU_FLOOR)

    def _quantize(self, values: str, sizes: str, levels: int, zero: int) -> _Input:
        largest = self._add("Max", self._add("ReduceMax", sizes, np.array([1])), np.float32(1e-6))
        scales = self._add("Div", largest, np.float32(levels))
        row_scales = self._add("Reshape", scales, np.array([-1]))
        zeros = self._add("Expand", np.uint8(zero), self._add("Shape", row_scales))
        return _Input(self._add("QuantizeLinear", values, row_scales, zeros, axis=0), scales, zero)

    def _by_piece(self, values: str) -> str:
        return self._add("Reshape", values, np.array([-1, self._width]))

    def _parameters(self, name: str) -> tuple[Array, Array]:
        return self._checkpoint[f"{name}.weight"], self._checkpoint[f"{name}.bias"]

    def _add(self, operator: str, *inputs: str | Array | np.generic, **attributes: Any) -> str:
        """Append a node, and name its output. Inputs that are no names are constants."""
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        output = f"{operator}_{len(self._nodes)}"
        domain = _CONTRIB if operator in _CONTRIB_OPERATORS else ""
        self._nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def _constant(self, values: Array | np.generic) -> str:
        name = f"constant_{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(values), name))
        return name
