"""Write what a classifier has learned into a folder."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spellgcn.classify import plots
from spellgcn.classify.base import TextClassifier
from spellgcn.classify.reports import save_rows
from spellgcn.classify.textgcn import TextGCNClassifier
from spellgcn.corpora.documents import TextToClassify


def write_details(
    folder: Path,
    model: TextClassifier,
    documents: Sequence[TextToClassify],
    predicted: Sequence[str],
    font: Path | None,
) -> None:
    gold = [document.label for document in documents]
    font = plots.find_font({*gold, *predicted}, font)
    folder.mkdir(parents=True, exist_ok=True)
    plots.plot_confusions(gold, predicted, folder / "confusions.png", font)
    plots.plot_learning(model.history_, folder / "learning.png")
    if not isinstance(model, TextGCNClassifier):
        return
    rows = ((str(label), " ".join(words)) for label, words in model.top_words().items())
    save_rows(folder / "top_words.tsv", ("class", "words"), rows)
    embeddings = model.document_embeddings(document.text for document in documents)
    plots.plot_documents(embeddings, gold, folder / "documents.png", font)
    _write_vec(folder / "documents.vec", [str(document.line) for document in documents], embeddings)
    _write_vec(folder / "words.vec", *model.word_embeddings())


def _write_vec(path: Path, names: Sequence[str], vectors: np.ndarray) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        file.write(f"{len(names)} {vectors.shape[1]}\n")
        for name, vector in zip(names, vectors.tolist(), strict=True):
            file.write(f"{name} {' '.join(f'{value:.5g}' for value in vector)}\n")
