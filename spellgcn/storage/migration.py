"""Read model folders of the older formats as current ones. The files themselves are never rewritten."""

from typing import Any

import numpy as np

from spellgcn.confusion.graph import Graph
from spellgcn.storage.encoder import Weights
from spellgcn.text.origins import ORIGINS

_COLUMNS_1 = (
    *("typed", "masked_typed", "masked_highest", "typed_word_level", "typed_word_length", "typed_is_word"),
    *("has_wrong_neighbour", "other_errors", "new", "masked_new", "new_probability", "masked_new_probability"),
    *("word_gain", "new_word_level", "new_word_length", "new_is_word"),
    *("confusions", "reverse_confusions", "pronouns", "particles"),
)
"""The evidence that format 1 weighed, in its order. One column for each relation of each graph came after these."""
_VETOES_1 = ("blind_pronoun", "in_name", "own_term")
_VETO = -30.0


def config_from_1(config: dict[str, Any]) -> dict[str, Any]:
    network = {name: value for name, value in config["network"].items() if name != "screen_layers"}
    return config | {"network": network, "outside_characters": ""}


def ranker_from_1(record: dict[str, Any], graphs: list[Graph]) -> dict[str, Any]:
    """Its weights by name. It judges single characters alone, and what were vetoes outweigh all other evidence."""
    weights = record["weights"]
    names = [*_COLUMNS_1, *(graph.label_name(label) for graph in graphs for label in range(len(graph.relations) + 1))]
    rows = zip(names, weights["linear"], weights["hidden"], strict=False)  # A model may have used no graph.
    evidence = {name: {"linear": linear, "hidden": hidden} for name, linear, hidden in rows}
    evidence |= {name: {"linear": _VETO, "hidden": [0.0] * len(weights["output"])} for name in _VETOES_1}
    scorer = {name: weights[name] for name in ("bias", "hidden_bias", "output")} | {"evidence": evidence}
    return {"reach": {"character": -2.0}, "weights": {"character": scorer}} | {
        name: record[name] for name in ("confusions", "words")
    }


def current_weights(weights: Weights) -> Weights:
    """Format 1 had small heads that stopped the encoder early, which go. Format 2 reads a learner as any typist."""
    return {
        name: np.pad(value, ((0, len(ORIGINS) - 1 - len(value)), (0, 0)))
        if "origins." in name and value.ndim
        else value
        for name, value in weights.items()
        if "screens." not in name
    }
