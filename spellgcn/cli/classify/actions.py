"""The actions of `spellgcn classify`."""

import logging
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import spellgcn.classify
from spellgcn.classify import reports, saving
from spellgcn.classify.base import TextClassifier
from spellgcn.classify.baseline import LinearBaseline
from spellgcn.classify.fitting import InputError, hold_out
from spellgcn.classify.nodes import NodeClassifier
from spellgcn.classify.textgcn import TextGCNClassifier
from spellgcn.cli.classify.columns import other_columns, readable_twice
from spellgcn.corpora.documents import DocumentOptions, TextToClassify, read_documents
from spellgcn.corpora.networks import read_network
from spellgcn.errors import SpellGCNError
from spellgcn.text.json_lines import json_line

BASELINE = "baseline"
"""The SVM's folder, inside the model's."""
TEST_SHARE = 0.2
_NAMES = {"TextGCNClassifier": "TextGCN", "HybridClassifier": "hybrid", "LinearBaseline": "linear SVM"}

log = logging.getLogger(__name__)


def train(arguments: Namespace) -> None:
    model, folder = _new_model(arguments.model, arguments.settings), arguments.output
    for path in (folder, arguments.details):
        if path and path.is_file():
            raise SpellGCNError(f"{path} is a file. Name a folder to write to.")
    if (folder / saving.FILE).exists() and not arguments.overwrite:
        raise SpellGCNError(f"{folder} already holds a classifier. Name another folder, or pass --overwrite.")
    training, test = _split(_read(arguments, model), arguments.test_share, model.get_params()["seed"])
    if arguments.details:
        if not test:
            raise SpellGCNError("--details describes the test rows, and there are none. Set a --test-share.")
        from spellgcn.classify.plots import find_font

        find_font({document.label for document in training + test}, arguments.font)  # Fail now, and not after training.
    folder.mkdir(parents=True, exist_ok=True)
    texts, labels = [one.text for one in training], [one.label for one in training]
    log.info("Training on %d documents, with %d kept to test on.", len(training), len(test))
    in_graph = {"unlabelled": [one.text for one in test]} if arguments.model == "textgcn-paper" else {}
    try:
        model.fit(texts, labels, **in_graph)
    except InputError as error:
        raise SpellGCNError(f"{arguments.data}: {error}") from error
    model.save(folder)
    log.info("Saved the model to %s.", folder)
    try:
        LinearBaseline(encoder=model.get_params().get("encoder")).fit(texts, labels).save(folder / BASELINE)
    except InputError as error:
        log.warning("There is no SVM to compare with. %s", error)
    if test:
        transduced = model.transduction_.tolist() if in_graph and isinstance(model, TextGCNClassifier) else None
        _report(arguments, model, folder, test, transduced)


def evaluate(arguments: Namespace) -> None:
    model = _load(arguments)
    documents = _read(arguments, model)
    test = [document for document in documents if document.split == "test"]
    if not test:
        seen = model.was_trained_on(document.text for document in documents)
        test = [documents[row] for row in np.flatnonzero(~seen)]
        if not test:
            log.warning("The model was trained on all these documents, so their scores flatter it.")
        elif seen.any():
            log.info("Left out %d documents that the model was trained on.", seen.sum())
    _report(arguments, model, arguments.folder, test or documents)


def predict(arguments: Namespace) -> None:
    """A document with no known word gets no label, since that would be only the commonest one."""
    _check_output(arguments, [arguments.data])
    model, names = _load(arguments), ("line", "label", "confidence", "status", "text")
    reading = _reading(arguments, model, labelled=False)
    with readable_twice(arguments.data) as path:
        documents = read_documents(path, reading, labelled=False)
        other_names, others = other_columns(path, reading, documents, names)
    probabilities, statuses = model.predict_with_status(document.text for document in documents)
    classes, rows = model.classes_.tolist(), []
    for index, (document, shares, status) in enumerate(zip(documents, probabilities, statuses, strict=True)):
        answer = (classes[shares.argmax()], round(float(shares.max()), 4)) if status == "ok" else (None, None)
        rows.append((document.line, *answer, status, document.text, *others.get(index, ())))
    _write(arguments.output, (*names, *other_names), rows)


def nodes(arguments: Namespace) -> None:
    _check_output(arguments, [path for path in (arguments.nodes, arguments.edges, arguments.features) if path])
    network = read_network(arguments.nodes, arguments.edges, arguments.features, arguments.encoding)
    marked = list(zip(network.labels, network.splits, strict=True))
    usable = ("train", "validation") if "train" in network.splits else ("validation", None)
    known = [label if label and split in usable else None for label, split in marked]
    validation = [node for node, (label, split) in enumerate(marked) if label and split == "validation"]
    model = NodeClassifier(**arguments.settings)
    model.fit(network.adjacency, known, network.features, validation=validation or None)
    labels, confidences = model.transduction_.tolist(), model.probabilities_.max(axis=1).round(4).tolist()
    rows = zip(network.names, labels, confidences, network.labels, strict=True)
    _write(arguments.output, ("node", "label", "confidence", "given"), rows)
    if test := [node for node, (label, split) in enumerate(marked) if label and split == "test"]:
        scores = reports.measure([network.labels[node] for node in test], {"GCN": [labels[node] for node in test]})
        print(reports.format_scores(scores), file=sys.stdout if arguments.output else sys.stderr)


def _new_model(kind: str, settings: dict[str, Any]) -> TextClassifier:
    model: TextClassifier
    if kind == "hybrid":
        model = spellgcn.classify.HybridClassifier()
    else:
        model = TextGCNClassifier.paper() if kind == "textgcn-paper" else TextGCNClassifier()
    if foreign := settings.keys() - model.get_params().keys():
        raise SpellGCNError(f"--model {kind} has no setting --{min(foreign).replace('_', '-')}. Leave it out.")
    return model.set_params(**settings)


def _load(arguments: Namespace) -> TextClassifier:
    model = TextClassifier.load(arguments.folder)
    if arguments.encoder and not model.encoder_:
        raise SpellGCNError(f"The classifier in {arguments.folder} was trained with no encoder. Leave out --encoder.")
    return model.set_params(encoder=arguments.encoder) if arguments.encoder else model


def _reading(arguments: Namespace, model: TextClassifier, *, labelled: bool) -> DocumentOptions:
    label_column, cleaned = arguments.label_column if labelled else None, not model.get_params().get("clean", True)
    return DocumentOptions(arguments.text_column, label_column, arguments.encoding, cleaned)


def _read(arguments: Namespace, model: TextClassifier) -> list[TextToClassify]:
    return read_documents(arguments.data, _reading(arguments, model, labelled=True), labelled=True)


def _split(
    documents: list[TextToClassify], share: float | None, seed: int
) -> tuple[list[TextToClassify], list[TextToClassify]]:
    """Training and test rows. Those marked validation are trained on, as each model holds out its own."""
    if share is not None and not 0 <= share < 1:
        raise SpellGCNError(f"--test-share must be from 0 to below 1, not {share}.")
    documents = [document for document in documents if document.split != "unused"]
    is_test = np.array([document.split == "test" for document in documents], bool)
    if is_test.any() and share is not None:
        raise SpellGCNError("The split column already marks the test rows. Leave out --test-share.")
    if not is_test.any():
        targets = np.unique([document.label for document in documents], return_inverse=True)[1]
        is_test[hold_out(targets, TEST_SHARE if share is None else share, abs(seed))[1]] = True
    training, test = ([documents[row] for row in np.flatnonzero(side)] for side in (~is_test, is_test))
    return training, test


def _report(
    arguments: Namespace,
    model: TextClassifier,
    folder: Path,
    documents: Sequence[TextToClassify],
    predicted: list[str] | None = None,
) -> None:
    texts, classes = [document.text for document in documents], model.classes_.astype(str)
    spellings = {label.lower(): label for label in classes.tolist()}
    documents = [
        one if one.label in classes else one._replace(label=spellings.get(one.label.lower(), one.label))
        for one in documents
    ]
    gold = [document.label for document in documents]
    probabilities, statuses = model.predict_with_status(texts)
    predicted = predicted or classes[probabilities.argmax(axis=1)].tolist()
    systems = {_NAMES[type(model).__name__]: predicted}
    if baseline := _baseline(model, folder):
        systems[_NAMES["LinearBaseline"] + (" + encoder" if baseline.encoder_ else "")] = (
            baseline.predict(texts).astype(str).tolist()
        )
    scores = reports.measure(gold, systems)
    print(json_line(scores) if arguments.json else reports.format_scores(scores))
    for status, count in Counter(status for status in statuses if status != "ok").items():
        log.warning('%d of the documents have the status "%s", and count as the commonest class.', count, status)
    if unseen := sorted(set(gold) - set(classes)):
        log.warning(
            "Labels that the model was not trained on, and can't get right: %s", ", ".join(map(repr, unseen[:10]))
        )
    if arguments.details:
        from spellgcn.classify.details import write_details

        write_details(arguments.details, model, documents, predicted, arguments.font)


def _baseline(model: TextClassifier, folder: Path) -> LinearBaseline | None:
    if (folder / BASELINE / saving.FILE).exists():
        baseline = LinearBaseline.load(folder / BASELINE)
        if baseline.training_digest_ == model.training_digest_:
            return baseline.set_params(encoder=model.get_params().get("encoder"))
    log.info("%s holds no SVM that was trained on the same rows, so the model is scored alone.", folder)
    return None


def _check_output(arguments: Namespace, inputs: Iterable[Path]) -> None:
    if (output := arguments.output) is None:
        return
    if output.suffix.lower() not in (".csv", ".tsv", ".jsonl"):
        raise SpellGCNError(f"{output}: the format is unclear. End the name with .csv, .tsv or .jsonl.")
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise SpellGCNError(f"{output} is an input as well. Name another output.")
    if output.exists() and not arguments.overwrite:
        raise SpellGCNError(f"{output} already exists. Name another file, or pass --overwrite.")


def _write(output: Path | None, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    if output is None:
        reports.write_rows(sys.stdout, names, rows, "tsv")
    else:
        reports.save_rows(output, names, rows)
