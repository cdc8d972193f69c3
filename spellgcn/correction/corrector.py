"""The public corrector."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from spellgcn.correction.categories import category_in, choose, known
from spellgcn.correction.context import Context
from spellgcn.correction.loading import Loaded, Source, load
from spellgcn.correction.pipeline import SLIPS
from spellgcn.correction.proposers.llm import propose
from spellgcn.correction.result import Result, apply_edits
from spellgcn.correction.thresholds import Threshold, threshold_value
from spellgcn.correction.wordlists import WordLists
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.storage.results import ResultStore
from spellgcn.text.origins import Origin, origin_named

if TYPE_CHECKING:
    from spellgcn.llm.reader import Reads

PartsOf = str | Context | Sequence[Context | tuple[Context, int]] | None
"""The document of all the texts, or that of each one. A text is looked for there, unless its offset is given."""

_CHARACTERS_AT_ONCE = 30_000
_TEXTS_AT_ONCE = 512


class Corrector:
    """Corrects miswritten Chinese characters. Make one with `Corrector.load`.

    The model replaces, adds, drops and swaps only Han characters, and keeps the text's script.
    Threads may share a corrector. Its pickle holds its options and where its model is, not the model.
    """

    def __init__(self, model: Loaded, word_lists: WordLists, threshold: float, origin: Origin) -> None:
        self._model, self._word_lists, self._threshold, self._origin = model, word_lists, threshold, origin
        self._rules, self._ignored = tuple(sorted(choose())), tuple[str, ...]()
        self._llm: Reads | None = None

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        *,
        threshold: Threshold | None = None,
        protect: Iterable[str] = (),
        replace: Mapping[str, str] | None = None,
        terms: Iterable[str] = (),
        select: Iterable[str] | None = None,
        ignore: Iterable[str] = (),
        origin: str = "typing",
        device: str = "cpu",
        engine: Literal["int8", "torch"] | None = None,
        encoder: str | os.PathLike[str] | None = None,
        threads: int | None = None,
        llm: "Reads | None" = None,
    ) -> "Corrector":
        """Load the model in the folder `model`, or the shipped one.

        Args:
            threshold: The least confidence of an edit, from 0 to 1, "cautious" or "thorough". The default is the
                model's own.
            protect: Words that are never changed.
            replace: Rules from wrong to right, which fire wherever they match and may change the length.
            terms: Names and terms of the text's field. They are never changed, and near-misses are mended toward them.
            select: What to find: categories such as "spelling", ids such as "punctuation/ellipsis", or the groups
                "default", "publishing" and "all".
            ignore: What to leave out of that. The rules in `replace` always fire.
            origin: How the text was made: by "typing", from "speech", by "ocr", or by a "learner" of Chinese.
            device: "cpu", or a torch device such as "cuda".
            engine: By default "int8" on the CPU. "torch" runs the network in float32, and needs the train extra.
            encoder: A folder that holds the model's base encoder, to use in place of a download.
            threads: How many the int8 engine uses. The default is `OMP_NUM_THREADS`, or else one for each core.
            llm: A `SecondReader`. The prose is sent to its large model, whose edits are weighed with the others.
        """
        least = None if threshold is None else threshold_value(threshold)
        word_lists, made_by = WordLists(protect, replace, terms), origin_named(origin)
        select, ignore = None if select is None else known(select, "select"), known(ignore, "ignore")
        loaded = load(Source(_absolute(model), _absolute(encoder), str(device), engine, threads))
        corrector = cls(loaded, word_lists, loaded.threshold if least is None else least, made_by)
        return corrector.with_options(select=select, ignore=ignore).with_llm(llm)

    def with_options(
        self,
        *,
        threshold: Threshold | None = None,
        protect: Iterable[str] = (),
        replace: Mapping[str, str] | None = None,
        terms: Iterable[str] = (),
        select: Iterable[str] | None = None,
        ignore: Iterable[str] = (),
        origin: str | None = None,
    ) -> "Corrector":
        """A corrector that shares this one's model, with other settings, or with more words, rules and terms."""
        other = copy(self)
        other._threshold = self._threshold if threshold is None else threshold_value(threshold)
        other._word_lists = WordLists(protect, replace, terms, self._word_lists)
        select, ignore = None if select is None else known(select, "select"), known(ignore, "ignore")
        # A rule that was ignored by its id does not come back with its category.
        ignore |= set(self._ignored).difference(select or ())
        other._rules = tuple(sorted(choose(select, ignore, self._rules)))
        other._ignored = tuple(sorted(name for name in ignore if "/" in name))
        other._origin = self._origin if origin is None else origin_named(origin)
        return other

    def with_llm(self, llm: "Reads | None") -> "Corrector":
        """A corrector with this `SecondReader`, or with none."""
        if not (llm is None or hasattr(llm, "read")):
            raise SpellGCNError(tr("llm takes a reader. Write llm=spellgcn.SecondReader(url, model)."))
        other = copy(self)
        other._llm = llm
        return other

    def with_cache(self, store: ResultStore) -> "Corrector":
        """A corrector that reads no passage twice while `store` has its results. Its pickle has no cache."""
        cached = copy(self)
        cached._model = self._model.with_cache(store)
        return cached

    @property
    def categories(self) -> frozenset[str]:
        return frozenset(map(category_in, self._rules))

    @property
    def rules(self) -> frozenset[str]:
        """The ids of all that is selected."""
        return frozenset(self._rules)

    @property
    def llm(self) -> "Reads | None":
        return self._llm

    @property
    def origin(self) -> Origin:
        return self._origin

    @property
    def threshold(self) -> float:
        return self._threshold

    def correct(self, text: str, *, format: str | None = None) -> Result:
        """Correct a text of any length.

        With a `format`, such as "markdown", "html" or "python", only its prose is read, and no fix breaks its markup.
        """
        return self.correct_batch([text], format=format)[0]

    def correct_batch(self, texts: Iterable[str], *, format: str | None = None) -> list[Result]:
        """Correct many texts, faster than one by one. Results come in the same order."""
        if format is None or isinstance(texts, str):
            return list(self.correct_iter(texts))
        from spellgcn.proofreading.marked_up import correct_marked_up  # The readers are slow to import.

        return list(correct_marked_up(self, texts, format))

    def correct_iter(self, texts: Iterable[str], *, parts_of: PartsOf = None) -> Iterator[Result]:
        """Like `correct_batch`, but lazy: it reads at most a few hundred texts ahead of what it has yielded.

        A term that a text uses consistently is left alone. If the texts are `parts_of` one document, give its whole
        text. Terms, other spellings and closing quotes are then looked for there.
        """
        if isinstance(texts, str):
            raise TypeError(tr("Expected many texts, not one string. Use correct(text), or put the text in a list."))
        return (result for group in _groups(self._contexts(texts, parts_of)) for result in self._correct(group))

    def _contexts(self, texts: Iterable[str], parts_of: PartsOf) -> Iterator[Context]:
        given = Context(parts_of) if isinstance(parts_of, str) else parts_of
        places, last, done = given if isinstance(given, Sequence) else repeat(given), None, 0
        for index, (text, place) in enumerate(zip(texts, places, strict=False)):
            if not isinstance(text, str):
                raise TypeError(
                    tr(
                        "A text must be a str, but the one at index {index} is of type {kind}.",
                        index=index,
                        kind=type(text).__name__,
                    )
                )
            document, offset = place if isinstance(place, tuple) else (place, 0)
            if isinstance(place, Context):
                offset = place.text.find(text, done if place is last else 0)
                offset = place.text.find(text) if offset < 0 else offset
            last, done = document, offset + len(text)
            yield Context(text, self._origin, self._word_lists, document, offset)

    def _correct(self, contexts: list[Context]) -> Iterator[Result]:
        pipeline, proposers, unread = self._model.pipeline, [], [0] * len(contexts)
        if self._llm and self.rules & SLIPS:
            opinions = self._llm.read([context.text for context in contexts])
            changes, unread = [one.changes for one in opinions], [one.n_unread for one in opinions]
            proposers = [partial(propose, changes=changes, threshold=self._threshold, likeness=pipeline.likeness)]
        found = pipeline.suggest(contexts, self._threshold, self.rules, proposers)
        for context, edits, n_unread in zip(contexts, found, unread, strict=True):
            yield Result(context.text, apply_edits(context.text, edits), tuple(edits), n_unread)


def _absolute(path: str | os.PathLike[str] | None) -> Path | None:
    return None if path is None else Path(path).expanduser().absolute()


def _groups(contexts: Iterable[Context]) -> Iterator[list[Context]]:
    group, size = [], 0
    for context in contexts:
        group.append(context)
        size += len(context.text)
        if size >= _CHARACTERS_AT_ONCE or len(group) >= _TEXTS_AT_ONCE:
            yield group
            group, size = [], 0
    if group:
        yield group
