"""Admit requests within the limits, and correct their texts in turns."""

from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, partial

from fastapi import HTTPException, Request

from spellgcn.correction.context import Context
from spellgcn.correction.corrector import Corrector
from spellgcn.correction.result import Edit, Result
from spellgcn.storage.results import ResultStore
from spellgcn.web.limits import Limits
from spellgcn.web.options import Options, with_options
from spellgcn.web.scheduler import TURN, Scheduler, Work
from spellgcn.web.slices import owned_edits, slices, without_overlaps

_CORRECTORS_KEPT = 8
"""An editor sends the same word lists at every pause in typing."""
_CACHE_BYTES = 32 << 20


class Service:
    def __init__(self, corrector: Corrector, limits: Limits) -> None:
        self.corrector, self.limits = corrector, limits
        self.n_queued = 0
        self._scheduler, self._store = Scheduler(), ResultStore(most_bytes=_CACHE_BYTES)
        self._corrector_for = lru_cache(_CORRECTORS_KEPT)(partial(with_options, corrector))

    @contextmanager
    def place(self) -> Iterator[None]:
        """Hold a place in the queue."""
        if self.n_queued >= self.limits.queue:
            raise HTTPException(503, "The queue is full. Try again shortly.", {"Retry-After": "2"})
        self.n_queued += 1
        try:
            yield
        finally:
            self.n_queued -= 1

    async def correct(self, request: Request, text: str, options: Options) -> list[Edit]:
        refuse_over(self.limits.characters, text)
        with self.place():
            windows = slices(text, TURN * 3 // 4)
            texts = [text[window.start : window.end] for window in windows]
            turns = self.turns(request, options, texts, Context(text))
            results = [result async for turn in turns for result in turn]
        pairs = zip(windows, results, strict=True)
        return without_overlaps(edit for window, result in pairs for edit in owned_edits(window, result.edits))

    async def turns(
        self, request: Request, options: Options, texts: Sequence[str], parts_of: Context, *, remembers: bool = False
    ) -> AsyncIterator[list[Result]]:
        """The results of `texts` in order, a turn's worth at a time. Each text must be short, as a slice is.

        For texts that will come again, it `remembers` what the model found.
        """
        key, is_short = options.key(), len(texts) == 1 or sum(map(len, texts)) <= TURN

        @cache
        def corrector() -> Corrector:
            return self._corrector_for(key).with_cache(self._store) if remembers else self._corrector_for(key)

        for group in _turns(texts, lambda: max(self._scheduler.turn(is_short=False) // (self.n_queued or 1), TURN)):
            work = Work(corrector, key, group, parts_of, is_short, request.is_disconnected)
            yield await self._scheduler.run(work)


def refuse_over(limit: int, text: str) -> None:
    if len(text) > limit:
        raise HTTPException(413, f"The text has {len(text)} characters, and the limit is {limit}. Send it in parts.")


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
