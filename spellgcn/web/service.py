"""Admit requests within the limits, and correct their texts in turns."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from itertools import islice, repeat

from fastapi import HTTPException, Request

from spellgcn.correction.context import Context
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit, Result, apply_edits
from spellgcn.llm.reader import SecondReader
from spellgcn.messages import tr
from spellgcn.proofreading.languages import name_for_format
from spellgcn.proofreading.marked_up import checker_for, result_of
from spellgcn.storage.results import ResultStore
from spellgcn.web.limits import Limits
from spellgcn.web.options import Options, with_options
from spellgcn.web.scheduler import TURN, Scheduler, Work
from spellgcn.web.second_reader import Opinions, read_ahead
from spellgcn.web.slices import owned_edits, slices, without_overlaps

_CORRECTORS_KEPT = 8
"""An editor sends the same word lists at every pause in typing."""
_CACHE_BYTES = 32 << 20


class Service:
    def __init__(self, corrector: Corrector, limits: Limits) -> None:
        self.corrector, self.limits = corrector, limits
        self.llm = corrector.llm if isinstance(corrector.llm, SecondReader) else None
        self.n_queued = 0
        self._scheduler, self._store = Scheduler(), ResultStore(most_bytes=_CACHE_BYTES)
        self._corrector_for = lru_cache(_CORRECTORS_KEPT)(partial(with_options, corrector))

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue."""
        if self.n_queued >= self.limits.queue:
            raise HTTPException(503, tr("The queue is full. Try again shortly."), {"Retry-After": "2"})
        self.n_queued += 1
        try:
            yield
        finally:
            self.n_queued -= 1

    async def correct(self, request: Request, text: str, options: Options) -> list[Edit]:
        return list((await self.correct_batch(request, [text], options))[0].edits)

    async def correct_batch(
        self, request: Request, texts: Sequence[str], options: Options, format: str | None = None
    ) -> list[Result]:
        """What `Corrector.correct_batch` gives. The texts count as one against the limits."""
        refuse_over(self.limits.characters, "".join(texts))
        with self.place():
            if format is None:
                found = await self._edits(request, options, [(text, Context(text), 0) for text in texts])
                pairs = zip(texts, found, strict=True)
                return [Result(text, apply_edits(text, edits), tuple(edits)) for text, edits in pairs]
            name = name_for_format(format)
            checkers = await asyncio.to_thread(
                lambda: [checker_for(self.corrector, text, name, index) for index, text in enumerate(texts)]
            )
            parts = [
                (
                    "" if checker.is_silenced(paragraph) else paragraph.text,
                    checker.whole,
                    checker.offsets[id(paragraph)],
                )
                for checker in checkers
                for paragraph in checker.document.paragraphs
            ]
            edits = iter(await self._edits(request, options, parts))
            return await asyncio.to_thread(lambda: [result_of(checker, name, edits) for checker in checkers])

    async def _edits(
        self, request: Request, options: Options, parts: Sequence[tuple[str, Context, int]]
    ) -> list[list[Edit]]:
        """Of each text, which comes with its document and its offset there."""
        cuts = [slices(text, TURN * 3 // 4) for text, _, _ in parts]
        pieces = [(part, window) for part, windows in zip(parts, cuts, strict=True) for window in windows]
        texts = [text[window.start : window.end] for (text, _, _), window in pieces]
        places = [(document, offset + window.start) for (_, document, offset), window in pieces]
        results = iter([result async for turn in self.turns(request, options, texts, places) for result in turn])
        return [
            without_overlaps(edit for window in windows for edit in owned_edits(window, next(results).edits))
            for windows in cuts
        ]

    async def turns(
        self,
        request: Request,
        options: Options,
        texts: Sequence[str],
        parts_of: Context | Sequence[tuple[Context, int]],
        *,
        remembers: bool = False,
    ) -> AsyncIterator[list[Result]]:
        """The results of `texts` in order, a turn's worth at a time. Each text must be short, as a slice is.

        For texts that will come again, it `remembers` what the model found.
        """
        places = repeat(parts_of) if isinstance(parts_of, Context) else iter(parts_of)
        turns = partial(self._turns_of, request, options, places, remembers)
        if not self.llm:
            async for results in turns(texts, None):
                yield results
            return
        await asyncio.to_thread(self._corrector_for, options.key())  # Bad options fail before anything is paid for.
        async for run, opinions in read_ahead(self.llm, request, texts):
            async for results in turns(run, opinions):
                yield results

    async def _turns_of(
        self,
        request: Request,
        options: Options,
        places: Iterator[Context | tuple[Context, int]],
        remembers: bool,
        texts: Sequence[str],
        opinions: Opinions | None,
    ) -> AsyncIterator[list[Result]]:
        key, is_short = options.key(), len(texts) == 1 or sum(map(len, texts)) <= TURN

        @cache
        def corrector() -> Corrector:
            own = self._corrector_for(key).with_llm(opinions) if opinions else self._corrector_for(key)
            return own.with_cache(self._store) if remembers else own

        for group in _turns(texts, lambda: max(self._scheduler.turn(is_short=False) // (self.n_queued or 1), TURN)):
            own_places = list(islice(places, len(group)))
            work = Work(corrector, (key, id(opinions)), group, own_places, is_short, request.is_disconnected)
            yield await self._scheduler.run(work)


def refuse_over(limit: int, text: str) -> None:
    if len(text) > limit:
        raise HTTPException(
            413,
            tr(
                "The text has {count} characters, and the limit is {limit}. Send it in parts.",
                count=len(text),
                limit=limit,
            ),
        )


def _turns(texts: Sequence[str], share: Callable[[], int]) -> Iterator[list[str]]:
    """`share` gives the characters that a request may have in a turn, as the load then stands."""
    group: list[str] = []
    size = 0
    for text in texts:
        if group and size + len(text) > share():
            yield group
            group, size = [], 0
        group.append(text)
        size += len(text)
    if group:
        yield group
