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
from spellgcn.engine.sessions import open_session
from spellgcn.storage.encoder import EMBEDDINGS, Weights
from spellgcn.storage.folder import Blueprint, merge_adapters

_OPSET = 20
_IR_VERSION = 9
_ACTIVATION_FLOOR = np.float32(-0.171)
"""Just below the least value of GELU."""
_ACTIVATION_ZERO = 16
"""The levels that GELU's negative values get."""
_PROBE = (
    "上周六早晨，我和两位同事坐3号线去参观新开的科技馆。"
    "讲解员介绍說：“這裡每年接待約20萬人！”政府还将依法扩大投资，你觉得怎么样？"
)

Operand = str | NDArray[Any] | np.generic


def convert(blueprint: Blueprint, weights: Weights) -> onnx.ModelProto:
    """The graph reads `ids` and `wanted`, both [batch, length], and `cutoffs`, one for each screen.

    A wanted position is dropped when a screen puts it at or below its cutoff, and a row when none of its positions is
    left. The outputs are `places`, the n positions that remain as indices into the flattened ids; `scores`,
    [n, n_han]; with the relation bias `gates`, [n, n_relation_classes]; and each screen's `odds0`, `odds1`, ...
    """
    weights, vocabulary = merge_adapters(weights), blueprint.vocabulary
    graph = _BertGraph(blueprint, weights, _measure_peaks(blueprint, weights))
    transformed = graph.transform()
    han_ids = [vocabulary.ids[char] for char in vocabulary.han]
    classifier = output_embeddings(blueprint, weights)[han_ids]
    bias = weights["cls.predictions.bias"][han_ids]
    outputs = {"places": graph.places, "scores": graph.smoothed_linear("classifier", transformed, classifier, bias)}
    if blueprint.network.relation_bias:
        outputs["gates"] = graph.exact_linear(transformed, "gate")
    return graph.finish(outputs | graph.odds)


def _measure_peaks(blueprint: Blueprint, weights: Weights) -> Weights:
    """The largest size of each input dimension of the layers that read a hidden state."""
    rough = _BertGraph(blueprint, weights, {})
    rough.hidden_inputs["classifier"] = rough.transform()
    vocabulary = blueprint.vocabulary
    ids = np.array([[vocabulary.first, *vocabulary.encode(_PROBE[: blueprint.network.window]).ids, vocabulary.last]])
    session = open_session(rough.finish(rough.hidden_inputs).SerializeToString())
    cutoffs = np.full(len(blueprint.network.screen_layers), -np.inf, np.float32)
    states = session.run(None, {"ids": ids, "wanted": np.ones(ids.shape, bool), "cutoffs": cutoffs})
    peaks = (np.abs(state).max(axis=0) for state in states)
    return dict(zip(rough.hidden_inputs, peaks, strict=True))


class _BertGraph:
    """Collects nodes. Each method takes and returns the names of values. States are [n_tokens, width]."""

    def __init__(self, blueprint: Blueprint, weights: Weights, peaks: Weights) -> None:
        self.architecture, self.screen_layers = blueprint.architecture, blueprint.network.screen_layers
        self.weights, self.peaks = weights, peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.hidden_inputs: dict[str, str] = {}
        self.odds: dict[str, str] = {}
        # These three describe the rows that are left.
        self.wanted, self.shape = "wanted", self.add("Shape", "ids")
        self.places = self.add(
            "Reshape", self.add("Range", np.int64(0), self.add("Size", "ids"), np.int64(1)), self.shape
        )

    def add(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        self.nodes.append(helper.make_node(operator, inputs, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def transform(self) -> str:
        """The encoder, and then the masked-LM transform at the positions that are left."""
        states, depth = self._embed(), self.architecture["num_hidden_layers"]
        for index in range(depth):
            if index in self.screen_layers:
                states = self._screen(states, self.screen_layers.index(index))
            name = f"bert.encoder.layer.{index}"
            context = self._attend(states, name)
            if index == depth - 1:  # No later layer reads the other positions.
                chosen = self._true_indices(self.wanted)
                states, context = (self.add("Gather", values, chosen) for values in (states, context))
                self.places = self.add("Gather", self.add("Reshape", self.places, np.array([-1])), chosen)
            states = self._finish_layer(states, context, name)
        dense = self._read_hidden(states, "cls.predictions.transform.dense")
        return self._normalise(self._activate(dense), "cls.predictions.transform.LayerNorm")

    def linear(
        self, states: str, weight: NDArray[np.float32], bias: NDArray[np.float32], *, signed: bool = True
    ) -> str:
        """states · weightᵀ + bias, with one scale for each token and one for each output.

        Unless `signed`, the states come from the activation, and most levels go to the positive range.
        """
        weight_scales = np.maximum(np.abs(weight).max(axis=1), 1e-12) / np.float32(127)
        integers = np.rint(weight.T / weight_scales).astype(np.int8)
        zero = np.uint8(128 if signed else _ACTIVATION_ZERO)
        largest = self.add("ReduceMax", self.add("Abs", states) if signed else states, np.array([1]))
        least_scale = np.float32(1e-12) if signed else -_ACTIVATION_FLOOR / zero
        scales = self.add("Max", self.add("Div", largest, np.float32(255 - zero)), least_scale)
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

    def exact_linear(self, states: str, name: str) -> str:
        weight, bias = self._parameters(name)
        return self.add("Add", self.add("MatMul", states, weight.T), bias)

    def finish(self, outputs: dict[str, str]) -> onnx.ModelProto:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        inputs = [
            helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "length"]),
            helper.make_tensor_value_info("wanted", TensorProto.BOOL, ["batch", "length"]),
            helper.make_tensor_value_info("cutoffs", TensorProto.FLOAT, ["n_screens"]),
        ]
        kinds = {"places": TensorProto.INT64}
        results = [helper.make_tensor_value_info(name, kinds.get(name, TensorProto.FLOAT), None) for name in outputs]
        graph = helper.make_graph(self.nodes, "spellgcn", inputs, results, self.constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)

    def _embed(self) -> str:
        places = self.weights["bert.embeddings.position_embeddings.weight"]
        places = places + self.weights["bert.embeddings.token_type_embeddings.weight"][0]
        first_places = self.add("Slice", places, np.array([0]), self.add("Shape", "ids", start=1))
        words = self.add("Gather", self.weights[EMBEDDINGS].astype(np.float16), "ids")
        summed = self.add("Add", self.add("Cast", words, to=TensorProto.FLOAT), first_places)
        return self._normalise(self.add("Flatten", summed, axis=2), "bert.embeddings.LayerNorm")

    def _screen(self, states: str, index: int) -> str:
        """Drop the positions that the screen clears, and the rows that have none left."""
        hidden = self.add("Relu", self._read_hidden(states, f"screens.{index}.hidden"))
        weight, bias = self._parameters(f"screens.{index}.output")
        # A matrix product of one column sums in an order that depends on the number of rows.
        sums = self.add("CumSum", self.add("Mul", hidden, weight), np.int64(1))
        odds = self._by_row(self.add("Add", self.add("Gather", sums, np.int64(-1), axis=1), bias))
        self.odds[f"odds{index}"] = odds
        doubted = self.add("Greater", odds, self.add("Gather", "cutoffs", np.int64(index)))
        wanted = self.add("And", self.wanted, doubted)
        counts = self.add("ReduceSum", self.add("Cast", wanted, to=TensorProto.FLOAT), np.array([1]))
        rows = self._true_indices(counts)
        states = self.add("Gather", self._by_row(states, self.architecture["hidden_size"]), rows)
        self.wanted, self.places = (self.add("Gather", values, rows) for values in (wanted, self.places))
        self.shape = self.add("Shape", self.wanted)
        return self.add("Flatten", states, axis=2)

    def _attend(self, states: str, name: str) -> str:
        n_heads, width = self.architecture["num_attention_heads"], self.architecture["hidden_size"]
        joined = self._read_hidden(states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        heads = self._by_row(joined, 3, n_heads, width // n_heads)
        stacked = self.add("Transpose", heads, perm=[2, 0, 3, 1, 4])  # [3, batch, n_heads, length, head_width]
        query, key, value = (self.add("Gather", stacked, np.int64(index)) for index in range(3))
        scale = (width // n_heads) ** -0.5
        scores = self.add("FusedMatMul", query, key, transB=1, alpha=scale, domain="com.microsoft")
        context = self.add("MatMul", self.add("Softmax", scores), value)
        return self.add("Flatten", self.add("Transpose", context, perm=[0, 2, 1, 3]), axis=2)

    def _finish_layer(self, states: str, context: str, name: str) -> str:
        attended = self.linear(context, *self._parameters(f"{name}.attention.output.dense"))
        states = self._normalise(self.add("Add", attended, states), f"{name}.attention.output.LayerNorm")
        inner = self._activate(self._read_hidden(states, f"{name}.intermediate.dense"))
        outer = self.linear(inner, *self._parameters(f"{name}.output.dense"), signed=False)
        return self._normalise(self.add("Add", outer, states), f"{name}.output.LayerNorm")

    def _by_row(self, values: str, *sizes: int) -> str:
        """[n_tokens, ...] -> [batch, length, *sizes], where the batch may be empty."""
        shape = self.add("Concat", self.shape, np.array(sizes), axis=0) if sizes else self.shape
        return self.add("Reshape", values, shape, allowzero=1)

    def _true_indices(self, values: str) -> str:
        return self.add("Squeeze", self.add("NonZero", self.add("Reshape", values, np.array([-1]))), np.array([0]))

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
