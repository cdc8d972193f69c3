"""Classify documents with TextGCN or the hybrid network, or the nodes of a graph."""

import argparse
from pathlib import Path
from typing import Any

from spellgcn.cli.options import encoding_name
from spellgcn.errors import require_extra

_COUNT: dict[str, Any] = {"type": int, "metavar": "N"}
_SHARE: dict[str, Any] = {"type": float, "metavar": "X"}
_SWITCH: dict[str, Any] = {"action": argparse.BooleanOptionalAction}
SETTINGS: dict[str, dict[str, dict[str, Any]]] = {
    "training": {
        "width": _COUNT | {"help": "of the hidden layers"},
        "dropout": _SHARE,
        "learning_rate": _SHARE,
        "epochs": _COUNT | {"help": "at most"},
        "validation_share": _SHARE | {"help": "of the training rows (default: 0.1)"},
        "seed": _COUNT,
    },
    "graph of words": {"window": _COUNT | {"help": "words that share one are joined"}},
    "TextGCN": {
        "encoder": {"metavar": "NAME", "help": "add a pretrained encoder's features: a Hub name, a folder or auto"},
        "clean": _SWITCH | {"help": "--no-clean takes text as it is, with spaces between its words"},
        "stop_words": _SWITCH | {"help": "drop them"},
        "min_count": _COUNT | {"help": "drop rarer terms"},
        "pieces": _SWITCH | {"help": "add stems, and pairs of words or characters"},
        "max_terms": _COUNT,
        "patience": _COUNT | {"help": "stop once the validation loss exceeds its mean over this many epochs"},
        "refit": _SWITCH | {"help": "train again with the validation rows"},
    },
    "hybrid network": {
        "vectors": {"metavar": "SOURCE", "help": "a .vec file, or an encoder's folder or Hub name"},
        "tune_vectors": _SWITCH | {"help": "train the word vectors too"},
        "without": {"nargs": "+", "metavar": "BLOCK", "help": "switch off gcn, lstm, cnn, pooling or second"},
        "k": _COUNT | {"help": "nodes that pooling keeps"},
        "max_nodes": _COUNT,
        "adverbs": _SWITCH | {"help": "keep adverbs and negations as nodes"},
        "linear": _SWITCH | {"help": "add a linear path from all the words to the output"},
        "input_dropout": _SHARE,
        "batch_size": _COUNT,
    },
    "network": {
        "rule": {"help": "renormalised (the default), symmetric, first-order, laplacian or plain"},
        "weight_decay": _SHARE,
        "patience": _COUNT,
    },
}
"""The estimators' settings, in groups. Each keeps the estimator's own default."""


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, dest="action", metavar="ACTION")

    def action(name: str, summary: str) -> argparse.ArgumentParser:
        return actions.add_parser(name, help=summary, description=summary)

    train = action("train", "Train and save a classifier, and score it beside a linear SVM.")
    _add_data(train, labelled=True)
    train.add_argument("--output", type=Path, required=True, metavar="DIR", help="a new folder for the model")
    train.add_argument("--overwrite", action="store_true", help="replace a classifier that is already there")
    train.add_argument(
        "--model",
        choices=("textgcn", "textgcn-paper", "hybrid"),
        default="textgcn",
        help="textgcn-paper has the published settings, and puts the test texts in its graph",
    )
    train.add_argument(
        "--test-share", **_SHARE, help="held out to score on if no split column does that (default: 0.2; 0 for none)"
    )
    _add_report(train)
    _add_settings(train, "training", "graph of words", "TextGCN", "hybrid network")

    evaluate = action(
        "evaluate", "Score a saved classifier: on the rows marked test, or else on those it has not seen."
    )
    _add_model(evaluate)
    _add_data(evaluate, labelled=True)
    _add_report(evaluate)

    predict = action("predict", "Label each row of a file, and keep its other columns.")
    _add_model(predict)
    _add_data(predict, labelled=False)
    _add_output(predict)

    nodes = action("nodes", "Label the nodes of a graph, from the labels of some.")
    nodes.add_argument("nodes", type=Path, metavar="NODES", help="columns: node, label and optionally split")
    nodes.add_argument("edges", type=Path, metavar="EDGES", help="columns: source, target and optionally weight")
    nodes.add_argument("--features", type=Path, metavar="FILE", help="columns: node, and features or numbers")
    nodes.add_argument("--encoding", type=encoding_name, help="default: detected")
    _add_output(nodes)
    _add_settings(nodes, "training", "network")


def run(arguments: argparse.Namespace) -> None:
    needed = "torch", "sklearn", "jieba", "matplotlib", "textblob", "transformers"
    require_extra("Classifying", needed, "classify")
    from spellgcn.cli.classify import actions

    names = {name for group in SETTINGS.values() for name in group}
    arguments.settings = {name: value for name, value in vars(arguments).items() if name in names}
    getattr(actions, arguments.action)(arguments)


def _add_model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="MODEL")
    parser.add_argument("--encoder", metavar="DIR", help="a copy of the encoder that the model was trained with")


def _add_data(parser: argparse.ArgumentParser, *, labelled: bool) -> None:
    plain = "" if labelled else ", a .txt file with a document on each line"
    parser.add_argument("data", type=Path, metavar="DATA", help=f"CSV, TSV, JSON Lines{plain} or TextGCN's NAME.txt")
    parser.add_argument("--text-column", metavar="NAME", help="or its number, in a file with no header")
    if labelled:
        parser.add_argument("--label-column", metavar="NAME")
    parser.add_argument("--encoding", type=encoding_name, help="default: detected")


def _add_report(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the scores as JSON")
    parser.add_argument("--details", type=Path, metavar="DIR", help="write plots, top words and embeddings there")
    parser.add_argument("--font", type=Path, metavar="FILE", help="for the plots (default: an installed one that fits)")


def _add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--output", type=Path, metavar="FILE", help="a new .csv, .tsv or .jsonl (default: print TSV)")
    parser.add_argument("--overwrite", action="store_true", help="replace the output if it exists")


def _add_settings(parser: argparse.ArgumentParser, *titles: str) -> None:
    for title in titles:
        group = parser.add_argument_group(title)
        for name, options in SETTINGS[title].items():
            group.add_argument(f"--{name.replace('_', '-')}", default=argparse.SUPPRESS, **options)
