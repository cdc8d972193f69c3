"""From passages to candidates with their evidence: one pass over each passage, and one look at each doubtful place."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Protocol

from spellgcn.correction import proposers
from spellgcn.correction.candidate import UNNAMED, Candidate, Kind
from spellgcn.correction.evidence import doubling, first_pass, likeness, masked, names, pronouns, variants, words
from spellgcn.correction.passage import Passage, Reading, first_query
from spellgcn.correction.proposers.slips import fill_gap, without_twins
from spellgcn.correction.ranker import Judge
from spellgcn.engine.interface import Answer, Engine, Query
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import simplified
from spellgcn.text.origins import Origin

_Open = list[tuple[Candidate, masked.Questions | None]]
"""A passage's candidates, each with what must still be asked about it."""
_Texts = tuple[str, str]
"""A passage as it stands, and with the first pass's likely edits. Both are in simplified script."""


class Examines(Protocol):
    def examine(self, passages: Sequence[Passage], kinds: Collection[Kind]) -> list[list[Candidate]]: ...


class Examiner:
    """What it finds depends on the passage alone, and not on its document or the threshold."""

    def __init__(self, blueprint: Blueprint, engine: Engine, judge: Judge) -> None:
        self._blueprint, self._vocabulary, self._engine, self._judge = blueprint, blueprint.vocabulary, engine, judge

    def examine(self, passages: Sequence[Passage], kinds: Collection[Kind]) -> list[list[Candidate]]:
        """Each passage's candidates of the given `kinds`, in text order."""
        tokens = [self._vocabulary.encode(passage.text) for passage in passages]
        queries = [first_query(*pair, self._vocabulary) for pair in zip(passages, tokens, strict=True)]
        found: list[_Open] = [[] for _ in passages]
        least_gain = min(self._judge.reach.character, self._judge.reach.word, -1)
        texts = [("", "")] * len(passages)
        asked = (
            (passage.origin, query, index) for index, (passage, query) in enumerate(zip(passages, queries, strict=True))
        )
        for _, query, answer, indices in self._read(asked):
            for index in indices:
                reading = Reading(passages[index], tokens[index], query, answer, self._vocabulary, least_gain)
                texts[index] = simplified(reading.text), simplified(reading.mended)
                found[index] = self._propose(reading, texts[index], kinds)

        looks: dict[Origin, dict[Query, masked.Look]] = defaultdict(dict)
        for origin, query, answer, _ in self._read(_questions(passages, found)):
            looks[origin][query] = masked.Look.of(query, answer, self._vocabulary)
        return [
            without_twins(list(self._complete(passage, both, candidates, looks[passage.origin])), passage.text)
            for passage, both, candidates in zip(passages, texts, found, strict=True)
        ]

    def _propose(self, reading: Reading, texts: _Texts, kinds: Collection[Kind]) -> _Open:
        judge = self._judge
        if not (candidates := proposers.propose(reading, judge.reach, judge.lexicon, kinds)):
            return []
        for candidate in candidates:
            candidate.evidence |= first_pass.of(candidate, reading)
            if candidate.replacement != UNNAMED:
                self._add_evidence(candidate, *texts)
        ask = partial(masked.questions, reading=reading, vocabulary=self._vocabulary, width=judge.reach.look_width)
        return [
            (candidate, ask(candidate) if step == "look" else None)
            for candidate, step in zip(candidates, judge.triage(candidates), strict=True)
            if step != "drop"
        ]

    def _complete(
        self, passage: Passage, texts: _Texts, candidates: _Open, looks: dict[Query, masked.Look]
    ) -> Iterator[Candidate]:
        for proposed, asked in candidates:
            if asked is None:
                yield proposed
                continue
            is_gap = proposed.replacement == UNNAMED
            for one in fill_gap(proposed, looks[asked.new[0]].scores, passage.script) if is_gap else [proposed]:
                if is_gap:
                    self._add_evidence(one, *texts)
                one.evidence |= masked.of(one, asked, looks)
                yield one

    def _add_evidence(self, one: Candidate, text: str, mended: str) -> None:
        """All that takes no more of the network's time."""
        if (judge := self._judge).wants_evidence:
            one.evidence |= words.of(one, text, mended, judge.lexicon) | doubling.of(one, text, judge.lexicon)
            one.evidence |= likeness.of(one, self._blueprint, judge.confusions)
            one.evidence |= names.of(one, text, judge.lexicon) | pronouns.of(one, text) | variants.of(one, text)

    def _read(self, asked: Iterable[tuple[Origin, Query, int]]) -> Iterator[tuple[Origin, Query, Answer, list[int]]]:
        """Each distinct query is read once. It comes back with the passages that asked it."""
        askers: dict[Origin, dict[Query, list[int]]] = defaultdict(lambda: defaultdict(list))
        for origin, query, index in asked:
            if query.wanted:
                askers[origin][query].append(index)
        for origin, by_query in askers.items():
            queries = list(by_query)
            for number, answer in self._engine.read(queries, origin):
                yield origin, queries[number], answer, by_query[queries[number]]


def _questions(passages: Sequence[Passage], found: Sequence[_Open]) -> Iterator[tuple[Origin, Query, int]]:
    for index, (passage, candidates) in enumerate(zip(passages, found, strict=True)):
        for _, asked in candidates:
            yield from ((passage.origin, query, index) for query in (asked.typed + asked.new if asked else ()))
