"""Have the large model read texts: in batches, several at once, and no passage twice."""

import json
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.pool import ThreadPool
from typing import Any, Protocol

from tqdm import tqdm

from spellgcn.errors import SpellGCNError
from spellgcn.llm import prompt
from spellgcn.llm.client import ChatClient, RequestError
from spellgcn.llm.fixes import fixes_in
from spellgcn.llm.passages import passages_of
from spellgcn.llm.store import AnswerStore
from spellgcn.messages import tr
from spellgcn.text.alignment import Change
from spellgcn.text.han import scripts

BATCH_SIZES = 1200, 300
"""The characters in a request, and in a second try. With the reply, the first fits a context of 4,096 tokens."""
MOST_FAILURES = 6
"""After this many requests in a row have brought nothing, the rest of a try is not sent."""
_LINE_COST = 20
"""A passage counts as this much longer, since each has a line in the reply."""

log = logging.getLogger(__name__)


@dataclass
class Opinion:
    """What the large model says of one text."""

    changes: list[Change] = field(default_factory=list)
    n_unread: int = 0
    """Passages of the text that it failed to read."""
    is_sure: bool = True
    """Whether it read the whole text, and `changes` are all that it sees wrong."""


class Reads(Protocol):
    def read(self, texts: Sequence[str]) -> list[Opinion]: ...


class SecondReader:
    """A large model at a server that speaks the OpenAI chat protocol. The key, if any, is in `SPELLGCN_LLM_KEY`.

    Threads may share a reader. Its pickle holds its arguments, and not the key.
    """

    def __init__(self, url: str, model: str, *, jobs: int = 4, timeout: float = 300, cache: bool = True) -> None:
        """
        Args:
            url: The server's address, such as "http://localhost:11434/v1".
            model: The model's name there.
            jobs: How many requests may be open at once.
            timeout: The seconds to wait for one reply.
            cache: Whether to keep the replies in the user's cache folder, and not only in memory.
        """
        if not (isinstance(model, str) and model.strip() and model.isprintable()):
            raise SpellGCNError(tr("Give the large model's name, as its server lists it."))
        if not (isinstance(jobs, int) and 1 <= jobs <= 256):
            raise SpellGCNError(tr("The number of requests at once must be from 1 to 256, not {jobs!r}.", jobs=jobs))
        if not (isinstance(timeout, int | float) and 0 < timeout <= 86_400):
            raise SpellGCNError(
                tr("The timeout must be over 0 and at most 86400 seconds, not {timeout!r}.", timeout=timeout)
            )
        self._options: dict[str, Any] = {"jobs": jobs, "timeout": timeout, "cache": cache}
        self._client = ChatClient(url, model, timeout)
        self.address, self.model, self.jobs = self._client.address, model, jobs
        self._store = AnswerStore(json.dumps([self.address, model, prompt.INSTRUCTIONS]), on_disk=cache)
        self._slots, self._lock = threading.Semaphore(jobs), threading.Lock()
        self._has_announced, self._last_cause = False, ""
        self.n_passages = self.n_unread = self.n_dropped = 0
        """So far: the passages given to it, those that it failed to read, and its fixes that were dropped."""

    def __reduce__(self) -> tuple[object, ...]:
        return partial(SecondReader, **self._options), (self.address, self.model)

    def announce(self) -> None:
        """Say, once, what is sent and where. `read` does so before its first request."""
        with self._lock:
            if self._has_announced:
                return
            self._has_announced = True
            _say(
                tr(
                    "The Chinese prose is sent to {model} at {address}. "
                    "What SpellGCN knows to be code, markup or an address is left out.",
                    model=self.model,
                    address=self.address,
                )
            )
            if self.address.startswith("http:") and not self._client.is_local:
                _say(tr("That address is not encrypted, so others on the network can read what is sent."))

    def read(self, texts: Sequence[str]) -> list[Opinion]:
        """A failure raises nothing. It is logged, and counted here and in the text's opinion."""
        cut = [passages_of(text) for text in texts]
        answers = self._answers(list(dict.fromkeys(one.text for passages in cut for one in passages)))
        opinions, n_dropped = [Opinion() for _ in texts], 0
        for text, passages, opinion in zip(texts, cut, opinions, strict=True):
            script = scripts().detect(text)
            for passage in passages:
                answer = answers.get(passage.text)
                fixes = fixes_in(answer or prompt.UNSURE, passage.text, scripts().detect(passage.text, script))
                opinion.changes += passage.placed(fixes.changes)
                opinion.n_unread += answer is None
                opinion.is_sure &= fixes.is_sure
                n_dropped += fixes.n_dropped
        with self._lock:
            self.n_passages += sum(map(len, cut))
            self.n_unread += sum(opinion.n_unread for opinion in opinions)
            self.n_dropped += n_dropped
        return opinions

    def _answers(self, passages: list[str]) -> dict[str, str]:
        answers = self._store.get(passages)
        if len(answers) == len(passages):
            return answers
        self.announce()
        tries = _Tries(self._ask)
        bar = tqdm(desc=self.model, total=len(passages) - len(answers), unit="passage", leave=False, disable=None)
        # Unlike an executor's, this pool's threads don't hold up Ctrl-C until their replies have come.
        with bar, ThreadPool(self.jobs) as pool:
            for size in BATCH_SIZES:
                tries.n_failures = 0
                waiting = list(batches([one for one in passages if one not in answers], size))
                for found in pool.imap_unordered(tries.ask, waiting):
                    answers |= found
                    bar.update(len(found))
        if len(answers) < len(passages) and tries.cause != self._last_cause:
            self._last_cause = tries.cause
            _say(
                tr(
                    "{model} at {address} left passages unread. {cause}",
                    model=self.model,
                    address=self.address,
                    cause=tries.cause,
                )
            )
        elif len(answers) == len(passages):
            self._last_cause = ""
        return answers

    def _ask(self, batch: list[str]) -> tuple[dict[str, str], bool]:
        with self._slots:
            reply = self._client.ask(prompt.INSTRUCTIONS, prompt.request_for(batch))
        answers = prompt.answers_in(reply.text, batch, is_cut_off=reply.is_cut_off)
        self._store.put(answers)
        return answers, reply.is_cut_off


def _say(notice: str) -> None:
    with tqdm.external_write_mode():
        log.warning("%s", notice)


class _Tries:
    """The requests of one `read`. They stop when more would only cost time and money."""

    def __init__(self, ask: Callable[[list[str]], tuple[dict[str, str], bool]]) -> None:
        self._ask, self._has_ended = ask, False
        self.n_failures, self.cause = 0, ""

    def ask(self, batch: list[str]) -> dict[str, str]:
        if self._has_ended or self.n_failures >= MOST_FAILURES:
            return {}
        try:
            answers, is_cut_off = self._ask(batch)
        except RequestError as error:
            answers, self.cause = {}, str(error)
            self._has_ended |= error.is_lasting
        else:
            if is_cut_off and not self._has_ended:
                self.cause = tr(
                    "Its reply was cut off. Raise the server's limit on a reply's length, or on the context."
                )
            elif len(answers) < len(batch) and not self._has_ended:
                self.cause = tr("Its reply was not in the form that was asked for. Try a larger model.")
        self.n_failures = 0 if answers else self.n_failures + 1
        return answers


def batches(passages: Sequence[str], most: int) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for passage in passages:
        if batch and size + len(passage) + _LINE_COST > most:
            yield batch
            batch, size = [], 0
        batch.append(passage)
        size += len(passage) + _LINE_COST
    if batch:
        yield batch
