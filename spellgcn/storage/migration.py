"""Read model folders of format 1 as folders of format 2. The files themselves are never rewritten."""

from typing import Any, TypeVar

from spellgcn.confusion.graph import Graph

Value = TypeVar("Value")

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


def without_screens(weights: dict[str, Value]) -> dict[str, Value]:
    """Format 1 had small heads that stopped the encoder early on sentences that were plainly right."""
    return {name: value for name, value in weights.items() if "screens." not in name}
