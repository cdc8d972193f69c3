"""A piece of text that fits one window, and what the network's first pass says of it."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.confusion.confusables import confusables, listed_words
from spellgcn.correction.candidate import Candidate
from spellgcn.engine.interface import Answer, Query
from spellgcn.text.han import Script, is_chinese, scripts, simplified
from spellgcn.text.origins import Origin
from spellgcn.text.slips import DOUBLED_WORD, Slip
from spellgcn.text.vocabulary import Tokens, Vocabulary

N_OPTIONS = 5


class Passage(NamedTuple):
    text: str
    script: Script
    origin: Origin
    first: int
    last: int
    """`text[first:last]` may be edited. The rest is context."""
    locked: frozenset[int] = frozenset()
    """The offsets that must stay as they are."""

    def allows(self, start: int, end: int) -> bool:
        """Whether the span may be replaced. An insertion may touch locked text, but not split it."""
        if start == end:
            return self.first < start <= self.last and not self.locked.issuperset((start - 1, start))
        return self.first <= start and end <= self.last and self.locked.isdisjoint(range(start, end))


class Examined(NamedTuple):
    owner: int
    start: int
    """The number of the passage's text in its batch, and the passage's offset in that text."""
    passage: Passage
    candidates: list[Candidate]


def first_query(passage: Passage, tokens: Tokens, vocabulary: Vocabulary) -> Query:
    """Characters that the model can't read stay as they are, and so do those of the other script.

    Known miswritings and doubled words are scored whatever the probe thinks, since the network overlooks some.
    """
    text, foreign = passage.text, scripts().foreign(passage.script)
    wanted = [
        token
        for token, offset in enumerate(tokens.offsets)
        if text[offset] in vocabulary.han_index and text[offset] not in foreign and passage.allows(offset, offset + 1)
    ]
    spans = [found.span() for found in DOUBLED_WORD.finditer(text)]
    spans += [
        (at, at + len(word)) for at, word in listed_words(simplified(text)) if confusables().is_always_wrong(word)
    ]
    needed = (token for token in wanted if any(start <= tokens.offsets[token] < end for start, end in spans))
    return Query(tuple(tokens.ids), tuple(wanted), tuple(needed) if spans else ())


class Scores:
    """The network's log-probabilities of the Han characters at one place."""

    def __init__(self, logits: NDArray[np.float32], vocabulary: Vocabulary) -> None:
        shifted = logits - logits.max()
        self._values, self._vocabulary = shifted - np.log(np.exp(shifted).sum()), vocabulary

    def __getitem__(self, char: str) -> float:
        return float(self._values[self._vocabulary.han_index[char]])

    @property
    def highest(self) -> float:
        return float(self._values.max())

    def best(self, script: Script) -> Iterator[str]:
        """The leading characters that text in `script` uses, the likeliest first."""
        count = min(4 * N_OPTIONS, len(self._values))
        leading = np.flatnonzero(self._values >= np.partition(self._values, -count)[-count])
        chars = (self._vocabulary.han[index] for index in leading[np.argsort(-self._values[leading], kind="stable")])
        return (char for char in chars if is_chinese(char) and char not in scripts().foreign(script))


class Reading:
    """Everything here goes by offsets into the passage's text."""

    def __init__(
        self, passage: Passage, tokens: Tokens, query: Query, answer: Answer, vocabulary: Vocabulary, least_gain: float
    ) -> None:
        """A place has `options` only if one of them has `least_gain`."""
        self._least_gain = least_gain
        self.passage, self.text, self.tokens = passage, passage.text, tokens
        self._vocabulary, self._logits = vocabulary, answer.scores
        kept = np.ones(len(tokens.ids), bool) if answer.kept is None else answer.kept
        scored = (token for token in query.wanted if kept[token])
        self._rows = {tokens.offsets[token]: row for row, token in enumerate(scored)}
        self.doubts: NDArray[np.float32] | None = None
        """[len(text)]: the probe's log-odds of an error."""
        if answer.doubts is not None:
            self.doubts = np.full(len(self.text), -30, np.float32)
            self.doubts[tokens.offsets] = answer.doubts
        self._scores: dict[int, Scores] = {}
        self.slips: NDArray[np.float32] | None = None
        """[len(text), n_slips]: the log-odds of each slip against none. They are very low off the kept tokens."""
        if answer.slips is not None:
            self.slips = np.full((len(self.text), len(Slip)), -30, np.float32)
            self.slips[tokens.offsets] = np.where(kept[:, None], answer.slips - answer.slips[:, [Slip.NONE]], -30)

    def can_edit(self, start: int, end: int) -> bool:
        """Whether the span holds only Han characters that the model has scored and may change."""
        return all(offset in self._rows for offset in range(start, end))

    def can_write(self, offset: int, char: str) -> bool:
        typed, script = self.text[offset], self.passage.script
        return char != typed and char in self._vocabulary.han_index and scripts().may_edit(typed, char, script)

    def scores(self, offset: int) -> Scores:
        if offset not in self._scores:
            self._scores[offset] = Scores(self._logits[self._rows[offset]], self._vocabulary)
        return self._scores[offset]

    def gain(self, offset: int, char: str) -> float:
        """How many nats `char` scores above the typed character."""
        logits, index = self._logits[self._rows[offset]], self._vocabulary.han_index
        return float(logits[index[char]] - logits[index[self.text[offset]]])

    @cached_property
    def options(self) -> dict[int, list[str]]:
        """At each place where another character comes anywhere near the typed one, the likeliest others."""
        offsets = list(self._rows)
        typed = self._logits[np.arange(len(offsets)), [self._vocabulary.han_index[self.text[at]] for at in offsets]]
        found = {}
        for row in np.flatnonzero(np.count_nonzero(self._logits > typed[:, None] + self._least_gain, axis=1) > 1):
            offset = offsets[row]
            best = (char for char in self.scores(offset).best(self.passage.script) if self.can_write(offset, char))
            if options := list(islice(best, N_OPTIONS)):
                found[offset] = options
        return found

    @cached_property
    def likely(self) -> dict[int, str]:
        """The characters that the first pass prefers to the typed ones."""
        return {offset: best for offset, (best, *_) in self.options.items() if self.gain(offset, best) > 0}

    @cached_property
    def mended(self) -> str:
        return "".join(self.likely.get(offset, char) for offset, char in enumerate(self.text))
