"""Measure the classifiers on a folder of data sets. Finished runs are kept in --runs, so the command resumes."""

import argparse
import json
import multiprocessing
import resource
import statistics
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from eval.encodings_on_disk import preload
from spellgcn import classify
from spellgcn.classify.features import link_encoder
from spellgcn.corpora.documents import DocumentOptions, read_documents
from spellgcn.corpora.networks import read_network
from spellgcn.gcn.propagation import RULES

FILES = {
    "R8": "R8.txt",
    "R52": "R52.txt",
    "Ohsumed": "ohsumed.txt",
    "MR": "mr.txt",
    "20NG": "20ng.txt",
    "THUCNews": "thucnews_titles.csv",
    "AG News": "ag_news_7600.txt",
}
PAPER_SETS = ("R8", "R52", "Ohsumed", "MR", "20NG")
ENCODER_SETS = ("MR", "THUCNews", "R8", "R52", "Ohsumed")
ABLATIONS: list[dict[str, Any]] = [
    {},
    *({"without": [block]} for block in ("gcn", "lstm", "cnn", "pooling", "second")),
    {"adverbs": False},
    {"tune_vectors": False},
    *({"window": window} for window in (2, 8)),
    *({"k": k} for k in (3, 10)),
]
Row = tuple[str, dict[str, Any], Sequence[str]]
"""A model, its settings, and the sets to run it on."""
TABLES: dict[str, list[Row]] = {
    "default": [("textgcn", {}, list(FILES)), ("svm", {}, list(FILES))],
    "encoder": [(kind, {"encoder": "auto"}, ENCODER_SETS) for kind in ("textgcn", "svm")],
    "paper": [("paper", {}, PAPER_SETS)],
    "hybrid": [("hybrid", settings, ("R8", "MR", "AG News")) for settings in ({}, {"linear": False})],
    "ablation": [("hybrid", {"linear": False} | settings, ("MR",)) for settings in ABLATIONS],
    "nodes": [("nodes", {"rule": rule}, ("Cora",)) for rule in RULES],
}


def run_text(data: Path, encodings: Path, kind: str, settings: dict[str, Any], name: str) -> dict[str, Any]:
    """The paper's model reads its authors' filtered text, with the test texts in the graph. The others see neither."""
    documents = read_documents(data / FILES[name], DocumentOptions(cleaned=kind == "paper"), labelled=True)
    training, test = ([one for one in documents if one.split == split] for split in ("train", "test"))
    texts, labels = [one.text for one in training], [one.label for one in training]
    unseen = [one.text for one in test]
    if link := link_encoder(settings.get("encoder"), texts):
        for part in (texts, unseen):
            preload(link.open(None), part, encodings)
    started = time.perf_counter()
    if kind == "paper":
        model: Any = classify.TextGCNClassifier.paper(clean=False, stop_words=False, min_count=1, **settings)
        predicted = model.fit(texts, labels, unlabelled=unseen).transduction_
    else:
        networks = {"textgcn": classify.TextGCNClassifier, "hybrid": classify.HybridClassifier}
        model = (
            classify.LinearBaseline(encoder=settings.get("encoder")) if kind == "svm" else networks[kind](**settings)
        )
        predicted = model.fit(texts, labels).predict(unseen)
    result = {"accuracy": np.mean(predicted == [one.label for one in test]), "seconds": time.perf_counter() - started}
    return result | ({"graph": model.graph_counts_._asdict()} if hasattr(model, "graph_counts_") else {})


def run_cora(data: Path, settings: dict[str, Any]) -> dict[str, Any]:
    network = read_network(data / "cora/nodes.tsv", data / "cora/edges.tsv", data / "cora/features.tsv")
    splits, labels, started = np.array(network.splits), np.array(network.labels, object), time.perf_counter()
    known = np.where((splits == "train") | (splits == "validation"), labels, np.array(None))
    model = classify.NodeClassifier(**settings)
    model.fit(network.adjacency, known.tolist(), network.features, validation=np.flatnonzero(splits == "validation"))
    accuracy = (model.transduction_ == labels)[splits == "test"].mean()
    return {"accuracy": accuracy, "seconds": time.perf_counter() - started}


def run_seeds(data: Path, encodings: Path, kind: str, settings: dict[str, Any], name: str) -> list[dict[str, Any]]:
    n_seeds = 10 if kind == "nodes" else 1 if kind == "svm" or name == "20NG" else 3
    seeded = [settings | {"seed": seed} for seed in range(n_seeds)]
    runs = [run_cora(data, one) if kind == "nodes" else run_text(data, encodings, kind, one, name) for one in seeded]
    return [run | {"peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} for run in runs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="laid out as docs/classifier-results.md says")
    parser.add_argument("--runs", type=Path, default=Path("runs/classifiers.json"))
    parser.add_argument("--encodings", type=Path, default=Path("runs/encodings"), help="made once, and not timed")
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    parser.add_argument("--sets", nargs="+", choices=[*FILES, "Cora"], default=[*FILES, "Cora"])
    arguments = parser.parse_args()
    arguments.runs.parent.mkdir(parents=True, exist_ok=True)
    done = json.loads(arguments.runs.read_text()) if arguments.runs.exists() else {}
    print("| Model | Set | Accuracy | Seeds | Seconds | Of them, the graph | Peak MB |\n|---|---|" + "---:|" * 5)
    for kind, settings, names in (row for table in arguments.tables for row in TABLES[table]):
        title = " ".join([kind, *(f"{name}={value}" for name, value in settings.items())])
        for name in (name for name in names if name in arguments.sets):
            if (key := f"{title} on {name}") not in done:
                with multiprocessing.get_context("spawn").Pool(1) as pool:  # So that the peak is this run's.
                    done[key] = pool.apply(run_seeds, (arguments.data, arguments.encodings, kind, settings, name))
                arguments.runs.write_text(json.dumps(done, indent=1))
            runs = done[key]
            scores = [100 * run["accuracy"] for run in runs]
            spread = f" ± {statistics.stdev(scores):.2f}" if len(runs) > 1 else ""
            graph = f"{max(run['graph']['seconds'] for run in runs):.1f}" if "graph" in runs[0] else ""
            seconds = statistics.mean(run["seconds"] for run in runs)
            cells = title, name, f"{statistics.mean(scores):.2f}{spread}", len(runs), f"{seconds:.0f}", graph
            print("|", " | ".join(map(str, (*cells, runs[0]["peak_mb"]))), "|", flush=True)


if __name__ == "__main__":
    main()
