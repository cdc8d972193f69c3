"""Measure what each speed-up gives, by undoing it alone, and compare the encoder with a bare int8 matrix product."""

import argparse
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from onnx import TensorProto, helper, numpy_helper
from speed import sentences
from speed_worker import seconds

from spellgcn import Corrector
from spellgcn.cli.running import run_command
from spellgcn.correction import decoding, suspects
from spellgcn.engine import int8_engine, sessions
from spellgcn.engine.cache import load_int8_engine
from spellgcn.storage.folder import ModelFolder

N_SENTENCES = 150
N_ROUNDS = 3
N_TOKENS = 512


def without_cutoffs() -> AbstractContextManager[Any]:
    score = int8_engine.Int8Engine.score
    return patch.object(int8_engine.Int8Engine, "score", lambda engine, ids, wanted, _: score(engine, ids, wanted))


UNDONE: dict[str, Callable[[], AbstractContextManager[Any]]] = {
    "As shipped": nullcontext,
    "No screens: every layer and the output layer at every character": without_cutoffs,
    "Masked checks within 3.5 nats, over 37 tokens": lambda: patch.multiple(suspects, MARGIN=3.5, MASKED_WIDTH=37),
    "No batches": lambda: patch.object(int8_engine.Int8Engine, "batch_tokens", 1),
    "The overflow-safe product that processors without VNNI need": lambda: patch.object(
        sessions, "_products_saturate", lambda: True
    ),
    "No second pass, which costs time": lambda: patch.object(decoding, "SETTLED", 2),
}


def product_rate(width: int, inner: int) -> float:
    """Operations a second in one product of a feed-forward layer's size."""
    weights = numpy_helper.from_array(np.ones((width, inner), np.int8), "b")
    source = helper.make_tensor_value_info("a", TensorProto.UINT8, None)
    result = helper.make_tensor_value_info("c", TensorProto.INT32, None)
    node = helper.make_node("MatMulInteger", ["a", "b"], ["c"])
    graph = helper.make_graph([node], "product", [source], [result], [weights])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)], ir_version=9)
    session = sessions.open_session(model.SerializeToString())
    return (
        2
        * N_TOKENS
        * width
        * inner
        / seconds(session.run, None, {"a": np.ones((N_TOKENS, width), np.uint8)}, repeats=200)
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="pairs, whose sources are corrected")
    samples = {path.stem: sentences(path)[:N_SENTENCES] for path in parser.parse_args().files}

    print(f"| Characters/s | {' | '.join(samples)} |\n|---|{'---:|' * len(samples)}")
    rates: dict[str, list[list[float]]] = {name: [] for name in UNDONE}
    for _ in range(N_ROUNDS):  # Taking turns spreads a machine's slow spells over all rows.
        for name, undo in UNDONE.items():
            with undo():
                correct = Corrector.load().correct_batch
                rates[name].append([sum(map(len, texts)) / seconds(correct, texts) for texts in samples.values()])
    for name, rounds in rates.items():
        print(f"| {name} | {' | '.join(f'{rate:,.0f}' for rate in np.max(rounds, axis=0))} |")

    model = ModelFolder.open()
    width, inner, depth = (
        model.blueprint.architecture[key] for key in ("hidden_size", "intermediate_size", "num_hidden_layers")
    )
    ids = np.full((N_TOKENS // 64, 64), model.blueprint.vocabulary.mask)
    # With one position wanted, the last layer only computes its queries, keys and values.
    operations = 2 * N_TOKENS * ((depth - 1) * (4 * width**2 + 2 * width * inner) + 3 * width**2)
    wanted = np.arange(N_TOKENS).reshape(ids.shape) % 64 == 1
    encoder, bare = (
        operations / seconds(load_int8_engine(model).score, ids, wanted, repeats=10),
        product_rate(width, inner),
    )
    print(f"\nEncoder: {encoder / 1e9:,.0f} G operations/s. Bare product: {bare / 1e9:,.0f} ({encoder / bare:.0%}).")


if __name__ == "__main__":
    sys.exit(run_command(main))
