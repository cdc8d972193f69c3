"""Pictures of a classifier: its confusions, its learning and its documents."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from numpy.typing import NDArray
from sklearn.manifold import TSNE
from sklearn.metrics import confusion_matrix

from spellgcn.classify.fitting import Epoch
from spellgcn.errors import SpellGCNError

MOST_POINTS = 3000
MOST_SHOWN = 60
"""Beyond this many, the pictures show the commonest classes."""


def find_font(labels: Iterable[str], font: Path | None = None) -> Path | None:
    """`font`, or an installed one, that has all that matplotlib's own lacks of `labels`. None if it lacks nothing."""
    needed = {ord(char) for label in labels for char in label if char.isalnum()}
    needed -= FT2Font(font_manager.findfont("DejaVu Sans")).get_charmap().keys()
    if not needed and font is None:
        return None
    # Not matplotlib's own list, which is cached and misses a font that was just installed.
    installed = sorted(font_manager.findSystemFonts(), key=lambda path: ("Bold" in path, "Sans" not in path, path))
    for path in [font] if font else map(Path, installed):
        try:
            if needed <= FT2Font(str(path)).get_charmap().keys():
                return path
        except (OSError, RuntimeError):
            continue
    raise SpellGCNError(
        f"{f'{font} is not a font that' if font else 'No installed font'} can draw the labels. "
        "Install one such as Noto Sans CJK (apt install fonts-noto-cjk), or name a font file with --font."
    )


def plot_confusions(gold: Sequence[str], predicted: Sequence[str], path: Path, font: Path | None = None) -> None:
    classes = _commonest([*gold, *predicted])
    counts = confusion_matrix(gold, predicted, labels=classes)
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = 3 + 0.36 * len(classes)
    with _figure(path, (side, side), font or find_font(classes)) as figure:
        axes = figure.subplots()
        axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        for row, column in zip(*counts.nonzero(), strict=True):
            colour = "white" if shares[row, column] > 0.5 else "black"
            axes.text(column, row, counts[row, column], ha="center", va="center", color=colour, fontsize=8)
        axes.set_xticks(range(len(classes)), map(_short, classes), rotation=45, ha="right", rotation_mode="anchor")
        axes.set_yticks(range(len(classes)), map(_short, classes))
        axes.set(xlabel="Predicted", ylabel="True")


def plot_learning(history: Sequence[Epoch], path: Path) -> None:
    epochs, (training, validation, accuracy) = range(1, len(history) + 1), np.array(history, float).T
    with _figure(path, (9, 3.6), None) as figure:
        left, right = figure.subplots(1, 2)
        left.plot(epochs, training, label="Training")
        left.plot(epochs, validation, label="Validation")
        left.set(xlabel="Epoch", ylabel="Loss")
        left.legend()
        right.plot(epochs, 100 * accuracy, color="C1")
        right.set(xlabel="Epoch", ylabel="Validation accuracy, %")


def plot_documents(
    embeddings: NDArray[np.float32], labels: Sequence[str], path: Path, font: Path | None = None
) -> None:
    """A t-SNE map of up to `MOST_POINTS` documents."""
    rows = np.random.default_rng(0).permutation(len(labels))[:MOST_POINTS]
    points, shown, classes = np.zeros((len(rows), 2)), np.array(labels)[rows], _commonest(labels)
    if len(rows) > 1:
        perplexity = min(30, len(rows) / 3)
        points = TSNE(perplexity=perplexity, init="random", random_state=0).fit_transform(embeddings[rows])
    across, up = points.T
    with _figure(path, (9 + len(classes) // 25, 7), font or find_font(classes)) as figure:
        axes = figure.subplots()
        marks = [
            axes.scatter(
                across[shown == label], up[shown == label], s=9, color=f"C{number % 10}", marker="o^sDvP"[number // 10]
            )
            for number, label in enumerate(classes)
        ]
        figure.legend(
            marks, map(_short, classes), loc="outside right center", ncols=1 + len(classes) // 31, markerscale=2
        )
        axes.set(xticks=[], yticks=[])


def _commonest(labels: Sequence[str]) -> list[str]:
    classes, counts = np.unique(labels, return_counts=True)
    return sorted(classes[np.argsort(-counts, kind="stable")[:MOST_SHOWN]].tolist())


def _short(label: str) -> str:
    return label if len(label) <= 28 else label[:27] + "…"


@contextmanager
def _figure(path: Path, size: tuple[float, float], font: Path | None) -> Iterator[Figure]:
    families = ["DejaVu Sans"]
    if font:
        font_manager.fontManager.addfont(font)
        families.append(font_manager.FontProperties(fname=font).get_name())
    with matplotlib.rc_context({"font.family": families, "text.parse_math": False}):
        figure = Figure(size, layout="constrained")
        yield figure
        figure.savefig(path, dpi=130)
