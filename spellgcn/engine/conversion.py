"""Write a trained network as an int8 ONNX graph.

ONNX Runtime's own dynamic quantisation takes one scale for a whole batch, so a sentence's scores would depend on its
neighbours. This graph takes one scale for each token.

A few of BERT's hidden dimensions are far larger than the rest, and would leave those only a few levels. As in
SmoothQuant (Xiao et al. 2023), part of their size moves into the weights. A first, rough graph measures which they are.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from spellgcn.engine.classifier import output_embeddings
from spellgcn.engine.int8_engine import open_session
from spellgcn.storage.encoder import EMBEDDINGS, Weights
from spellgcn.storage.folder import Blueprint, merge_adapters

_OPSET = 20
_IR_VERSION = 9
_ACTIVATION_FLOOR = np.float32(-0.171)
"""Just below the least value of GELU."""
_PROBE = (
    "上周六早晨，我和两位同事坐3号线去参观新开的科技馆。"
    "讲解员介绍說：“這裡每年接待約20萬人！”政府还将依法扩大投资，你觉得怎么样？"
)

Operand = str | NDArray[Any] | np.generic


def convert(blueprint: Blueprint, weights: Weights) -> onnx.ModelProto:
    """The graph maps `ids`, [batch, length], and `positions`, [n] indices into the flattened ids, to two outputs.

    They are `scores`, [n, n_han], and, with the relation bias, `gates`, [n, n_relation_classes].
    """
    weights, vocabulary = merge_adapters(weights), blueprint.vocabulary
    graph = _BertGraph(blueprint.architecture, weights, _measure_peaks(blueprint, weights))
    transformed = graph.transform()
    han_ids = [vocabulary.ids[char] for char in vocabulary.han]
    classifier = output_embeddings(blueprint, weights)[han_ids]
    bias = weights["cls.predictions.bias"][han_ids]
    outputs = {"scores": graph.smoothed_linear("classifier", transformed, classifier, bias)}
    if blueprint.network.relation_bias:
        gates = graph.add("MatMul", transformed, weights["gate.weight"].T)
        outputs["gates"] = graph.add("Add", gates, weights["gate.bias"])
    return graph.finish(outputs)


def _measure_peaks(blueprint: Blueprint, weights: Weights) -> Weights:
    """The largest size of each input dimension of the layers that read a hidden state."""
    rough = _BertGraph(blueprint.architecture, weights, {})
    rough.hidden_inputs["classifier"] = rough.transform()
    vocabulary = blueprint.vocabulary
    ids = np.array([[vocabulary.first, *vocabulary.encode(_PROBE[: blueprint.network.window]).ids, vocabulary.last]])
    session = open_session(rough.finish(rough.hidden_inputs).SerializeToString())
    states = session.run(None, {"ids": ids, "positions": np.arange(ids.size)})
    peaks = (np.abs(state).reshape(ids.size, -1).max(axis=0) for state in states)
    return dict(zip(rough.hidden_inputs, peaks, strict=True))


class _BertGraph:
    """Collects nodes. Each method takes and returns the names of values."""

    def __init__(self, architecture: dict[str, Any], weights: Weights, peaks: Weights) -> None:
        self.architecture, self.weights, self.peaks = architecture, weights, peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.hidden_inputs: dict[str, str] = {}

    def add(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        self.nodes.append(helper.make_node(operator, inputs, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def transform(self) -> str:
        """The encoder, and then the masked-LM transform at the wanted positions."""
        states = self._embed()
        for index in range(self.architecture["num_hidden_layers"]):
            states = self._layer(states, f"bert.encoder.layer.{index}")
        flat = self.add("Reshape", states, np.array([-1, self.architecture["hidden_size"]]))
        dense = self._read_hidden(self.add("Gather", flat, "positions"), "cls.predictions.transform.dense")
        return self._normalise(self._activate(dense), "cls.predictions.transform.LayerNorm")

    def linear(
        self, states: str, weight: NDArray[np.float32], bias: NDArray[np.float32], *, signed: bool = True
    ) -> str:
        """states · weightᵀ + bias, with one scale for each token and one for each output.

        Unless `signed`, the states come from the activation, and all 256 levels go to the range above its floor.
        """
        weight_scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(127)
        integers = np.rint(weight.T / weight_scales).astype(np.int8)
        if signed:
            sizes, levels, zero = self.add("Abs", states), np.float32(127), np.uint8(128)
        else:
            states = sizes = self.add("Sub", states, _ACTIVATION_FLOOR)
            levels, zero = np.float32(255), np.uint8(0)
            bias = bias + _ACTIVATION_FLOOR * weight_scales * integers.sum(axis=0, dtype=np.float32)
        largest = self.add("Max", self.add("ReduceMax", sizes, np.array([-1])), np.float32(1e-12))
        scales = self.add("Div", largest, levels)
        quantised = self.add("QuantizeLinear", self.add("Div", states, scales), np.float32(1), zero)
        operands = quantised, integers, np.float32(1), weight_scales, zero, np.int8(0)
        product = self.add("MatMulIntegerToFloat", *operands, domain="com.microsoft")
        return self.add("Add", self.add("Mul", product, scales), bias)

    def smoothed_linear(self, name: str, states: str, weight: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """`linear`, having evened out the dimensions of `states` by the peaks measured for `name`."""
        self.hidden_inputs[name] = states
        if name in self.peaks:
            smoothing = np.sqrt((self.peaks[name] + 1e-3) / (np.abs(weight).max(axis=0) + 1e-5))
            states, weight = self.add("Mul", states, 1 / smoothing), weight * smoothing
        return self.linear(states, weight, bias)

    def finish(self, outputs: dict[str, str]) -> onnx.ModelProto:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        inputs = [
            helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "length"]),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["n"]),
        ]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "spellgcn", inputs, results, self.constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)

    def _embed(self) -> str:
        places = self.weights["bert.embeddings.position_embeddings.weight"]
        places = places + self.weights["bert.embeddings.token_type_embeddings.weight"][0]
        first_places = self.add("Slice", places, np.array([0]), self.add("Shape", "ids", start=1))
        words = self.add("Gather", self.weights[EMBEDDINGS].astype(np.float16), "ids")
        summed = self.add("Add", self.add("Cast", words, to=TensorProto.FLOAT), first_places)
        return self._normalise(summed, "bert.embeddings.LayerNorm")

    def _layer(self, states: str, name: str) -> str:
        attended = self.linear(self._attend(states, name), *self._parameters(f"{name}.attention.output.dense"))
        states = self._normalise(self.add("Add", attended, states), f"{name}.attention.output.LayerNorm")
        inner = self._activate(self._read_hidden(states, f"{name}.intermediate.dense"))
        outer = self.linear(inner, *self._parameters(f"{name}.output.dense"), signed=False)
        return self._normalise(self.add("Add", outer, states), f"{name}.output.LayerNorm")

    def _attend(self, states: str, name: str) -> str:
        n_heads, width = self.architecture["num_attention_heads"], self.architecture["hidden_size"]
        joined = self._read_hidden(states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        heads = self.add("Reshape", joined, np.array([0, 0, 3, n_heads, width // n_heads]))
        stacked = self.add("Transpose", heads, perm=[2, 0, 3, 1, 4])  # [3, batch, n_heads, length, head_width]
        query, key, value = (self.add("Gather", stacked, np.int64(index)) for index in range(3))
        scale = (width // n_heads) ** -0.5
        scores = self.add("FusedMatMul", query, key, transB=1, alpha=scale, domain="com.microsoft")
        context = self.add("MatMul", self.add("Softmax", scores), value)
        return self.add("Reshape", self.add("Transpose", context, perm=[0, 2, 1, 3]), np.array([0, 0, width]))

    def _read_hidden(self, states: str, *names: str) -> str:
        """Apply one or more linear layers side by side."""
        weights, biases = zip(*map(self._parameters, names), strict=True)
        return self.smoothed_linear(names[0], states, np.concatenate(weights), np.concatenate(biases))

    def _normalise(self, states: str, name: str) -> str:
        return self.add(
            "LayerNormalization", states, *self._parameters(name), epsilon=self.architecture["layer_norm_eps"]
        )

    def _activate(self, states: str) -> str:
        name = self.architecture["hidden_act"]
        if name == "relu":
            return self.add("Relu", states)
        return self.add("Gelu", states, approximate="none" if name == "gelu" else "tanh")

    def _parameters(self, name: str) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _constant(self, value: NDArray[Any] | np.generic) -> str:
        self.constants.append(numpy_helper.from_array(np.asarray(value), f"c{len(self.constants)}"))
        return self.constants[-1].name
