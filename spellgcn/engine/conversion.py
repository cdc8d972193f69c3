"""Write a trained network as an int8 ONNX graph.

ONNX Runtime's own dynamic quantisation takes one scale for a whole batch, so a sentence's scores would depend on its
neighbours. Here a normalised state has fixed scales, which cost the product nothing. Others get one for each token.

A few of BERT's hidden dimensions are far larger than the rest, and would leave those only a few levels. As in
SmoothQuant (Xiao et al. 2023), part of their size moves into the weights. A first, rough graph measures which they are.
"""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data

from spellgcn.atomic import replacing
from spellgcn.engine.batching import batches
from spellgcn.engine.embeddings import input_embeddings, output_bias, output_embeddings
from spellgcn.engine.int8_engine import graph_inputs
from spellgcn.engine.interface import Query
from spellgcn.engine.sessions import open_session
from spellgcn.storage.encoder import Weights
from spellgcn.storage.folder import Blueprint, merge_adapters

_OPSET = 20
_IR_VERSION = 9
_ALIGNMENT = 1 << 16
"""Windows maps a file only from a multiple of this."""
_ACTIVATION_FLOOR = np.float32(-0.171)
"""Just below the least value of GELU."""
_ACTIVATION_ZERO = 16
"""The levels that GELU's negative values get."""
_MOVED_SHARE = 0.65
"""Of a dimension's size, on a log scale. This kept scores nearest to those of float32 on validation text."""
_HEADROOM = 1.2
"""A state is clipped at this many times the peak of its fullest dimension."""
_PROBES = (
    "上周六早晨，我和两位同事坐3号线去参观新开的科技馆。讲解员介绍說：“這裡每年接待約20萬人！”政府还将依法扩大投资，你觉得怎么样？",
    "如果 config.json 不存在，函数 load() 会反回 None（见第 4.2 节）；患者服药后血压下降了 15%，但但是仍需观查",
    "他慢慢的抬起头，望着远处连绵起伏的群山……《合同法》第五十二条规定：恶意串通、损害第三人利益的，合同无效。",
    "妈妈你快来吧我们明天再说",
    "目录",
)

_INPUTS: dict[str, tuple[int, list[str | int]]] = {
    "ids": (TensorProto.INT64, ["n_tokens"]),
    "positions": (TensorProto.INT64, ["n_tokens"]),
    "slots": (TensorProto.INT64, ["batch", "length"]),
    "padding": (TensorProto.FLOAT, ["batch", 1, 1, "length"]),
    "filled": (TensorProto.INT64, ["n_tokens"]),
    "wanted": (TensorProto.INT64, ["n_wanted"]),
    "repeats": (TensorProto.FLOAT, ["n_tokens", "n_distances"]),
    "origin": (TensorProto.INT64, []),
}

Operand = str | NDArray[Any] | np.generic


def convert(blueprint: Blueprint, weights: Weights) -> onnx.ModelProto:
    """The graph reads the tokens of a batch end to end, with no padding, as `ids` and their `positions` in their rows.

    Attention alone needs rows. `slots` gives the token at each place of them, `padding` is -inf where there is none,
    and `filled` gives each token's place. The outputs are `scores`, [n_wanted, n_han]; with the relation bias `gates`,
    [n_wanted, n_relation_classes]; and with the slip head `slips`, [n_tokens, n_slips].
    """
    weights = merge_adapters(weights)
    han_ids = [blueprint.vocabulary.ids[char] for char in blueprint.vocabulary.han]
    weights |= {
        "embeddings": input_embeddings(blueprint, weights),
        "classifier.weight": output_embeddings(blueprint, weights)[han_ids],
        "classifier.bias": output_bias(blueprint, weights)[han_ids],
    }
    graph = _BertGraph(blueprint, weights, _measure_peaks(blueprint, weights))
    return graph.finish(graph.outputs())


def save(graph: onnx.ModelProto, path: Path) -> None:
    """The large matrices go to a file beside `path`. ONNX Runtime maps that, where it would copy them twice."""
    with replacing(path.with_suffix(".weights")) as partial, partial.open("wb") as file:
        for tensor in graph.graph.initializer:
            if len(data := tensor.raw_data) >= _ALIGNMENT:
                file.write(bytes(-file.tell() % _ALIGNMENT))
                set_external_data(tensor, path.with_suffix(".weights").name, file.tell(), len(data))
                file.write(data)
                tensor.ClearField("raw_data")
    with replacing(path) as partial:
        partial.write_bytes(graph.SerializeToString())


def _measure_peaks(blueprint: Blueprint, weights: Weights) -> Weights:
    """The largest size of each input dimension of the layers that read a hidden state."""
    rough = _BertGraph(blueprint, weights, {})
    rough.outputs()
    vocabulary = blueprint.vocabulary
    rows = [tuple(vocabulary.encode(text[: blueprint.network.window]).ids) for text in _PROBES]
    rows += [(*row[: len(row) // 3], vocabulary.mask, *row[len(row) // 3 + 1 : 25]) for row in rows]
    session = open_session(rough.finish(rough.hidden_inputs).SerializeToString())
    found = [
        [np.abs(state).max(axis=0) for state in session.run(None, graph_inputs(batch, "typing"))]
        for batch in batches([Query(row, tuple(range(len(row)))) for row in rows], vocabulary, 512)
    ]
    return {name: np.max(peaks, axis=0) for name, *peaks in zip(rough.hidden_inputs, *found, strict=True)}


class _BertGraph:
    """Collects nodes. Each method takes and returns the names of values. States are [n_tokens, width]."""

    def __init__(self, blueprint: Blueprint, weights: Weights, peaks: Weights) -> None:
        self.blueprint, self.architecture = blueprint, blueprint.architecture
        self.weights, self.peaks = weights, peaks
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.hidden_inputs: dict[str, str] = {}

    def add(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        self.nodes.append(helper.make_node(operator, inputs, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def outputs(self) -> dict[str, str]:
        network, layers = self.blueprint.network, [self._embed()]
        for index in range(self.architecture["num_hidden_layers"]):
            name = f"bert.encoder.layer.{index}"
            layers.append(self._finish_layer(layers[-1], self._attend(layers[-1], name), name))
        dense = self._read_hidden(self.add("Gather", layers[-1], "wanted"), "cls.predictions.transform.dense")
        transformed = self._normalise(self._activate(dense), "cls.predictions.transform.LayerNorm")
        outputs = {"scores": self._read_hidden(transformed, "classifier")}
        if network.relation_bias:
            outputs["gates"] = self._with_origin(self.exact_linear(transformed, "gate"), "origins.gate_bias")
        if network.slip_head:
            outputs["slips"] = self._slips(self.add("Concat", *(layers[n] for n in self.blueprint.slip_layers), axis=1))
        return outputs

    def linear(
        self, states: str, weight: NDArray[np.float32], bias: NDArray[np.float32], *, signed: bool = True
    ) -> str:
        """states · weightᵀ + bias, with one scale for each token.

        Unless `signed`, the states come from the activation, and most levels go to the positive range.
        """
        zero = np.uint8(128 if signed else _ACTIVATION_ZERO)
        largest = self.add("ReduceMax", self.add("Abs", states) if signed else states, np.array([1]), keepdims=0)
        least_scale = np.float32(1e-12) if signed else -_ACTIVATION_FLOOR / zero
        scales = self.add("Max", self.add("Div", largest, np.float32(255 - zero)), least_scale)
        zeros = self.add("Expand", zero, self.add("Shape", scales))
        product = self._product(self.add("QuantizeLinear", states, scales, zeros, axis=0), zero, weight)
        return self.add("Add", self.add("Mul", product, self.add("Unsqueeze", scales, np.array([1]))), bias)

    def smoothed_linear(self, name: str, states: str, weight: NDArray[np.float32], bias: NDArray[np.float32]) -> str:
        """The same for normalised states, with fixed scales from the peaks measured for `name`."""
        self.hidden_inputs[name] = states
        if name not in self.peaks:
            return self.linear(states, weight, bias)
        peaks = self.peaks[name] + 1e-3
        scales = peaks**_MOVED_SHARE / (np.abs(weight).max(axis=0) + 1e-5) ** (1 - _MOVED_SHARE)
        scales *= _HEADROOM * (peaks / scales).max() / 127
        zero = np.uint8(128)
        quantised = self.add("QuantizeLinear", self.add("Mul", states, 1 / scales), np.float32(1), zero)
        return self._product(quantised, zero, weight * scales, bias)

    def _product(self, quantised: str, zero: np.uint8, weight: NDArray[np.float32], *bias: NDArray[np.float32]) -> str:
        """The weights get one scale for each output.

        An x86 processor without VNNI adds the products of two neighbouring inputs in 16 bits. That can't overflow while
        the sum of their two weights is within 128, and every processor then gets the same integers.
        """
        neighbours = np.add.reduceat(weight, np.arange(0, weight.shape[1], 2), axis=1)
        largest = np.maximum(np.abs(weight).max(axis=1), np.abs(neighbours).max(axis=1))
        scales = np.maximum(largest, 1e-12) / np.float32(127)
        operands = quantised, np.rint(weight.T / scales).astype(np.int8), np.float32(1), scales, zero, np.int8(0)
        return self.add("MatMulIntegerToFloat", *operands, *bias, domain="com.microsoft")

    def exact_linear(self, states: str, name: str) -> str:
        weight, bias = self._parameters(name)
        return self.add("Add", self.add("MatMul", states, weight.T), bias)

    def finish(self, outputs: dict[str, str]) -> onnx.ModelProto:
        self.nodes += [helper.make_node("Identity", [value], [name]) for name, value in outputs.items()]
        inputs = [helper.make_tensor_value_info(name, *kind) for name, kind in _INPUTS.items()]
        results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self.nodes, "spellgcn", inputs, results, self.constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)

    def _embed(self) -> str:
        places = self.weights["bert.embeddings.position_embeddings.weight"]
        places = places + self.weights["bert.embeddings.token_type_embeddings.weight"][0]
        words = self.add("Gather", self.weights["embeddings"].astype(np.float16), "ids")
        summed = self.add("Add", self.add("Cast", words, to=TensorProto.FLOAT), self.add("Gather", places, "positions"))
        return self._normalise(self._with_origin(summed, "origins.embeddings"), "bert.embeddings.LayerNorm")

    def _with_origin(self, states: str, name: str) -> str:
        if not self.blueprint.network.reads_origin:
            return states
        return self.add("Add", states, self.add("Gather", np.pad(self.weights[name], ((1, 0), (0, 0))), "origin"))

    def _slips(self, states: str) -> str:
        """A token's neighbours are in its own row, but for `[CLS]` and `[SEP]`, whose results are not used."""
        weight = self.weights["slips.states.weight"]
        projected = self.smoothed_linear("slips", states, weight, np.zeros(len(weight), np.float32))
        width, total = len(weight) // 3, self.exact_linear("repeats", "slips.repeats")
        padded = self.add("Pad", projected, np.array([1, 0, 1, 0]))
        for part, end in enumerate((-2, -1, 2**31)):
            piece = self.add("Slice", padded, np.array([part, part * width]), np.array([end, (part + 1) * width]))
            total = self.add("Add", total, piece)
        return self.exact_linear(self.add("Gelu", total), "slips.output")

    def _attend(self, states: str, name: str) -> str:
        n_heads, width = self.architecture["num_attention_heads"], self.architecture["hidden_size"]
        joined = self._read_hidden(states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        heads, (*inwards, outwards) = self.add("Reshape", joined, np.array([-1, width // n_heads])), self._head_places
        query, key, value = (self.add("Gather", heads, places) for places in inwards)
        scale = (width // n_heads) ** -0.5
        scores = self.add("FusedMatMul", query, key, transB=1, alpha=scale, domain="com.microsoft")
        context = self.add("MatMul", self.add("Softmax", self.add("Add", scores, "padding")), value)
        return self.add("Flatten", self.add("Gather", self.add("Flatten", context, axis=3), outwards))

    @cached_property
    def _head_places(self) -> list[str]:
        """Indices with which one copy both pads and transposes, and one more undoes that.

        The first three, [batch, n_heads, length], pick queries, keys and values. The last is [n_tokens, n_heads].
        """
        n_heads = self.architecture["num_attention_heads"]
        heads, second = np.arange(n_heads), np.array([1])
        starts = self.add("Mul", self.add("Unsqueeze", "slots", second), np.int64(3 * n_heads))
        inwards = [self.add("Add", starts, heads[:, None] + part * n_heads) for part in range(3)]
        rows = self.add("Mul", self.add("Sub", "filled", "positions"), np.int64(n_heads))
        firsts = self.add("Unsqueeze", self.add("Add", rows, "positions"), second)
        return [*inwards, self.add("Add", firsts, self.add("Mul", self.add("Shape", "slots", start=1), heads))]

    def _finish_layer(self, states: str, context: str, name: str) -> str:
        attended = self.linear(context, *self._parameters(f"{name}.attention.output.dense"))
        states = self._normalise(self.add("Add", attended, states), f"{name}.attention.output.LayerNorm")
        inner = self._activate(self._read_hidden(states, f"{name}.intermediate.dense"))
        outer = self.linear(inner, *self._parameters(f"{name}.output.dense"), signed=False)
        return self._normalise(self.add("Add", outer, states), f"{name}.output.LayerNorm")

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
