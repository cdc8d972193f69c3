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
from spellgcn.text.slips import Slip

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
    "wanted": (TensorProto.BOOL, ["n_tokens"]),
    "least_doubts": (TensorProto.FLOAT, ["n_tokens"]),
    "repeats": (TensorProto.FLOAT, ["n_tokens", "n_distances"]),
    "origin": (TensorProto.INT64, []),
}

Operand = str | NDArray[Any] | np.generic


def convert(blueprint: Blueprint, weights: Weights) -> onnx.ModelProto:
    """The graph reads the tokens of a batch end to end, with no padding, as `ids` and their `positions` in their rows.

    Attention alone needs rows. `slots` gives the token at each place of them, `padding` is -inf where there is none,
    and `filled` gives each token's place. The outputs are `scores`, [n_scored, n_han]; with the relation bias `gates`,
    [n_scored, n_relation_classes]; with the slip head `slips`, [n_tokens, n_slips]; and with a probe `doubts` and
    `kept`, [n_tokens]. A token is scored if it is wanted and kept.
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
        self._n_heads = self.architecture["num_attention_heads"]
        self._head_width = self.architecture["hidden_size"] // self._n_heads
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self.hidden_inputs: dict[str, str] = {}

    def add(self, operator: str, *operands: Operand, **attributes: Any) -> str:
        inputs = [operand if isinstance(operand, str) else self._constant(operand) for operand in operands]
        self.nodes.append(helper.make_node(operator, inputs, [f"v{len(self.nodes)}"], **attributes))
        return self.nodes[-1].output[0]

    def outputs(self) -> dict[str, str]:
        network, layers, outputs = self.blueprint.network, [self._embed()], dict[str, str]()
        names = [f"bert.encoder.layer.{index}" for index in range(self.architecture["num_hidden_layers"])]
        for name in names[: self.blueprint.dense_layers]:
            layers.append(self._finish_layer(layers[-1], self._attend(layers[-1], name), name))
        scored, kept = "wanted", self.add("Range", np.int64(0), self._length("ids"), np.int64(1))
        if network.sparse_layers:
            outputs = self._probe(layers[-1], kept)
            scored, kept = self.add("And", scored, outputs["kept"]), self._where_true(outputs["kept"])
            places = self._kept_places(outputs["kept"], kept)
            for name in names[self.blueprint.dense_layers :]:
                own = self.add("Gather", layers[-1], kept)
                own = self._finish_layer(own, self._attend_from(own, layers[-1], places, name), name)
                layers.append(self._with_rows(layers[-1], kept, own))
        last = self.add("Gather", layers[-1], self._where_true(scored))
        dense = self._read_hidden(last, "cls.predictions.transform.dense")
        transformed = self._normalise(self._activate(dense), "cls.predictions.transform.LayerNorm")
        outputs["scores"] = self._read_hidden(transformed, "classifier")
        if network.relation_bias:
            outputs["gates"] = self._with_origin(self.exact_linear(transformed, "gate"), "origins.gate_bias")
        if network.slip_head:
            slips = self._token_head("slips", [layers[n] for n in self.blueprint.slip_layers], kept)
            none = self.add("Concat", self.add("Shape", "ids"), np.array([len(Slip)]), axis=0)
            outputs["slips"] = self._with_rows(self.add("ConstantOfShape", none), kept, slips)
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
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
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

    def _token_head(self, name: str, layers: list[str], tokens: str) -> str:
        """`TokenHead` at the `tokens`, from their own rows. The results of `[CLS]` and `[SEP]` mean nothing."""
        last = self.add("Sub", self._length("ids"), np.int64(1))
        near = self.add("Clip", self.add("Add", self._column(tokens), np.arange(-1, 2)), np.int64(0), last)
        states = self.add("Flatten", self.add("Concat", *(self.add("Gather", one, near) for one in layers), axis=2))
        weight = np.hstack(np.split(self.weights[f"{name}.states.weight"], 3))
        projected = self.smoothed_linear(name, states, weight, np.zeros(len(weight), np.float32))
        repeated = self.exact_linear(self.add("Gather", "repeats", tokens), f"{name}.repeats")
        return self.exact_linear(self.add("Gelu", self.add("Add", projected, repeated)), f"{name}.output")

    def _probe(self, states: str, tokens: str) -> dict[str, str]:
        logits = self._token_head("probe", [states], tokens)
        doubts = self.add("Sub", *(self.add("Gather", logits, np.int64(column), axis=1) for column in (1, 0)))
        padded = self.add("Pad", self.add("Greater", doubts, "least_doubts"), np.array([1, 1]))
        before, own, after = (self.add("Gather", padded, self.add("Add", tokens, np.int64(step))) for step in range(3))
        return {"doubts": doubts, "kept": self.add("Or", self.add("Or", before, after), own)}

    def _attend(self, states: str, name: str) -> str:
        joined = self._heads(states, name, "query", "key", "value")
        *inwards, outwards = self._dense_places
        query, key, value = (self.add("Gather", joined, places) for places in inwards)
        return self._mix(query, key, value, outwards)

    def _attend_from(self, own: str, states: str, places: list[str], name: str) -> str:
        """The kept tokens, whose states are `own`, attend to all."""
        of_queries, *of_others, outwards = places
        joined = self._heads(states, name, "key", "value")
        key, value = (self.add("Gather", joined, places) for places in of_others)
        return self._mix(self.add("Gather", self._heads(own, name, "query"), of_queries), key, value, outwards)

    def _heads(self, states: str, name: str, *parts: str) -> str:
        """[n_tokens * n_parts * n_heads, head_width]"""
        joined = self._read_hidden(states, *(f"{name}.attention.self.{part}" for part in parts))
        return self.add(
            "Flatten", self.add("Reshape", joined, np.array([0, len(parts) * self._n_heads, self._head_width])), axis=2
        )

    def _mix(self, query: str, key: str, value: str, outwards: str) -> str:
        scores = self.add("FusedMatMul", query, key, transB=1, alpha=self._head_width**-0.5, domain="com.microsoft")
        context = self.add("MatMul", self.add("Softmax", self.add("Add", scores, "padding")), value)
        return self.add("Flatten", self.add("Gather", self.add("Flatten", context, axis=3), outwards))

    @cached_property
    def _dense_places(self) -> list[str]:
        """Only keys and values are summed over, so the queries need no padding beyond the longest row."""
        longest = self.add("Add", self.add("ReduceMax", "positions"), np.int64(1))
        query, *others = self._inwards("slots", 3)
        query = self.add("Slice", query, np.array([0]), longest, np.array([2]))
        return [query, *others, self._outwards(self._rows, "positions", longest)]

    def _kept_places(self, is_kept: str, kept: str) -> list[str]:
        """The same as `_dense_places`, where each row has only its kept tokens as queries."""
        in_rows = self.add(
            "And",
            self.add("Gather", is_kept, "slots"),
            self.add("Equal", self.add("Flatten", "padding"), np.float32(0)),
        )
        counts = self.add("ReduceSum", self.add("Cast", in_rows, to=TensorProto.INT64), np.array([1]), keepdims=0)
        firsts, width = self.add("CumSum", counts, np.int64(0), exclusive=1), self.add("ReduceMax", counts, keepdims=0)
        slots = self.add("Add", self._column(firsts), self.add("Range", np.int64(0), width, np.int64(1)))
        slots = self.add("Min", slots, self.add("Sub", self._length(kept), np.int64(1)))
        rows, numbers = (
            self.add("Gather", self._rows, kept),
            self.add("Range", np.int64(0), self._length(kept), np.int64(1)),
        )
        ranks = self.add("Sub", numbers, self.add("Gather", firsts, rows))
        return [*self._inwards(slots, 1), *self._inwards("slots", 2), self._outwards(rows, ranks, width)]

    def _inwards(self, slots: str, n_parts: int) -> list[str]:
        """For each part, the indices with which one copy both pads and transposes: [batch, n_heads, length]."""
        starts = self.add("Mul", self._column(slots), np.int64(n_parts * self._n_heads))
        return [
            self.add("Add", starts, heads[:, None]) for heads in np.arange(n_parts * self._n_heads).reshape(n_parts, -1)
        ]

    def _outwards(self, rows: str, positions: str, length: str) -> str:
        """The indices that undo that: [n_tokens, n_heads]."""
        heads = self.add("Add", self._column(self.add("Mul", rows, np.int64(self._n_heads))), np.arange(self._n_heads))
        return self.add("Add", self.add("Mul", heads, length), self._column(positions))

    @cached_property
    def _rows(self) -> str:
        return self.add("Div", "filled", self._length("slots", 1))

    def _length(self, values: str, axis: int = 0) -> str:
        return self.add("Gather", self.add("Shape", values), np.int64(axis))

    def _column(self, values: str) -> str:
        return self.add("Unsqueeze", values, np.array([1]))

    def _where_true(self, flags: str) -> str:
        return self.add("Squeeze", self.add("NonZero", flags), np.array([0]))

    def _with_rows(self, table: str, indices: str, rows: str) -> str:
        return self.add("ScatterND", table, self._column(indices), rows)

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
