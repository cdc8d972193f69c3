"""The public corrector."""

import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Literal

from spellgcn.correction.ranker import Ranker
from spellgcn.correction.result import Result, apply_edits
from spellgcn.correction.speller import Speller
from spellgcn.correction.wordlists import WordLists
from spellgcn.engine.interface import Engine
from spellgcn.errors import SpellGCNError, missing_extra
from spellgcn.storage.folder import ModelFolder

_CHARACTERS_AT_ONCE = 12_000
_TEXTS_AT_ONCE = 512


class Corrector:
    """Corrects miswritten Chinese characters. Make one with `Corrector.load`.

    Only Han characters change, one for one and within the text's script, unless a rule of the user's says otherwise.
    """

    def __init__(self, speller: Speller, word_lists: WordLists, threshold: float) -> None:
        self._speller, self._word_lists, self._threshold = speller, word_lists, threshold

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        *,
        threshold: float | None = None,
        protect: Iterable[str] = (),
        replace: Mapping[str, str] | None = None,
        device: str = "cpu",
        engine: Literal["int8", "torch"] | None = None,
        encoder: str | os.PathLike[str] | None = None,
    ) -> "Corrector":
        """Load the model in the folder `model`, or the shipped one.

        Args:
            threshold: The least confidence of an edit, from 0 to 1. The default is the model's own.
            protect: Words that are never changed.
            replace: Rules from wrong to right, which fire wherever they match and may change the length.
            device: "cpu", or a torch device such as "cuda".
            engine: By default "int8" on the CPU. "torch" runs the network in float32, and needs the train extra.
            encoder: A folder that holds the model's base encoder, to use in place of a download.
        """
        _check_threshold(threshold)
        word_lists = WordLists(protect, replace)
        folder = ModelFolder.open(model)
        ranker = Ranker(folder.blueprint, folder.ranker) if folder.ranker else None
        speller = Speller(folder.blueprint, _load_engine(folder, engine, str(device), encoder), ranker)
        return cls(speller, word_lists, folder.threshold if threshold is None else threshold)

    def with_options(
        self, *, threshold: float | None = None, protect: Iterable[str] = (), replace: Mapping[str, str] | None = None
    ) -> "Corrector":
        """A corrector that shares this one's model, with another threshold, or with more words and rules."""
        _check_threshold(threshold)
        word_lists = WordLists(protect, replace, self._word_lists)
        return Corrector(self._speller, word_lists, self._threshold if threshold is None else threshold)

    @property
    def threshold(self) -> float:
        return self._threshold

    def correct(self, text: str) -> Result:
        """Correct a text of any length."""
        return self.correct_batch([text])[0]

    def correct_batch(self, texts: Iterable[str]) -> list[Result]:
        """Correct many texts, faster than one by one. Results come in the same order."""
        return list(self.correct_iter(texts))

    def correct_iter(self, texts: Iterable[str]) -> Iterator[Result]:
        """Like `correct_batch`, but lazy: it reads at most a few hundred texts ahead of what it has yielded."""
        if isinstance(texts, str):
            raise TypeError("Expected many texts, not one string. Use correct(text), or put the text in a list.")
        return (result for group in _groups(texts) for result in self._correct(group))

    def _correct(self, texts: list[str]) -> Iterator[Result]:
        claims = [self._word_lists.claim(text) for text in texts]
        suggestions = self._speller.suggest(texts, [claim.locked for claim in claims], self._threshold)
        for text, claim, suggested in zip(texts, claims, suggestions, strict=True):
            edits = self._word_lists.combine(text, claim, suggested)
            yield Result(text, apply_edits(text, edits), edits)


def _check_threshold(threshold: float | None) -> None:
    if threshold is not None and not (isinstance(threshold, Real) and 0 <= float(threshold) <= 1):
        raise SpellGCNError(f"The threshold must be a number from 0 to 1, not {threshold!r}.")


def _groups(texts: Iterable[str]) -> Iterator[list[str]]:
    group: list[str] = []
    size = 0
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"A text must be a str, but the one at index {index} is of type {type(text).__name__}.")
        group.append(text)
        size += len(text)
        if size >= _CHARACTERS_AT_ONCE or len(group) >= _TEXTS_AT_ONCE:
            yield group
            group, size = [], 0
    if group:
        yield group


def _load_engine(folder: ModelFolder, name: str | None, device: str, encoder: str | os.PathLike[str] | None) -> Engine:
    if name not in (None, "int8", "torch"):
        raise SpellGCNError(f"The engine must be 'int8' or 'torch', not {name!r}.")
    if device == "cpu" and name != "torch":
        from spellgcn.engine.cache import load_int8_engine

        return load_int8_engine(folder, encoder)
    if name == "int8":
        raise SpellGCNError(f"The int8 engine runs on the CPU only. Leave the engine unset to use {device!r}.")
    try:
        from spellgcn.engine.torch_engine import TorchEngine, check_device
    except ModuleNotFoundError as error:
        raise missing_extra(f"The torch engine on {device!r}", str(error.name)) from error
    check_device(device)
    return TorchEngine(folder.blueprint, folder.all_weights(encoder), device)
