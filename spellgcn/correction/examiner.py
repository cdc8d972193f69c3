"""From passages to candidates with their evidence: one pass over each passage, and one look at each doubtful place."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial

from spellgcn.correction import proposers
from spellgcn.correction.candidate import UNNAMED, Candidate, Kind
from spellgcn.correction.evidence import (
    doubling,
    first_pass,
    likeness,
    masked,
    names,
    precedents,
    pronouns,
    variants,
    words,
)
from spellgcn.correction.masking import Asked, Look, Masker
from spellgcn.correction.passage import Passage, Reading, first_query
from spellgcn.correction.proposers.slips import fill_gap, without_twins
from spellgcn.correction.ranker import Judge
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import simplified

_Open = list[tuple[Candidate, masked.Questions | None]]
"""A passage's candidates, each with what must still be asked about it."""
_Texts = tuple[str, str]
"""A passage as it stands, and with the first pass's likely edits. Both are in simplified script."""


class Examiner:
    """What it finds depends on the passage alone, and not on its document or the threshold."""

    def __init__(self, blueprint: Blueprint, masker: Masker, judge: Judge) -> None:
        self._blueprint, self._vocabulary, self._masker, self._judge = blueprint, blueprint.vocabulary, masker, judge

    def examine(self, passages: Sequence[Passage], kinds: Collection[Kind]) -> Iterator[list[tuple[object, ...]]]:
        """Each passage's candidates of the given `kinds`, in text order, as the rows that the cache keeps."""
        tokens, askers = [self._vocabulary.encode(passage.text) for passage in passages], defaultdict(list)
        for index, passage in enumerate(passages):
            askers[passage.origin, first_query(passage, tokens[index], self._vocabulary)].append(index)
        found: list[_Open] = [[] for _ in passages]
        least_gain = min(self._judge.reach.character, self._judge.reach.word, -1)
        texts = [("", "")] * len(passages)
        for (origin, query), answer in self._masker.read(askers):
            for index in askers[origin, query] if len(answer.scores) else ():
                reading = Reading(passages[index], tokens[index], query, answer, self._vocabulary, least_gain)
                texts[index] = simplified(reading.text), simplified(reading.mended)
                found[index] = self._propose(reading, texts[index], kinds)

        looks = self._masker.look(one for own in found for _, asked in own if asked for one in asked.typed + asked.new)
        for passage, both, own in zip(passages, texts, found, strict=True):
            complete = without_twins(list(self._complete(passage, both, own, looks)), passage.text)
            yield [(int(one.start), one.original, one.replacement, one.kind, one.evidence) for one in complete]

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
        self, passage: Passage, texts: _Texts, candidates: _Open, looks: dict[Asked, Look]
    ) -> Iterator[Candidate]:
        for proposed, asked in candidates:
            if asked is None:
                yield proposed
                continue
            is_gap = proposed.replacement == UNNAMED
            for one in fill_gap(proposed, looks[asked.new[0]].scores[0], passage.script) if is_gap else [proposed]:
                if is_gap:
                    self._add_evidence(one, *texts)
                one.evidence |= masked.of(one, asked, looks)
                yield one

    def _add_evidence(self, one: Candidate, text: str, mended: str) -> None:
        """All that takes no more of the network's time."""
        if (judge := self._judge).wants_evidence:
            one.evidence |= words.of(one, text, mended, judge.lexicon) | doubling.of(one, text, judge.lexicon)
            one.evidence |= likeness.of(one, self._blueprint, judge.confusions) | precedents.of(
                one, text, judge.confusions
            )
            one.evidence |= names.of(one, text, judge.lexicon) | pronouns.of(one, text) | variants.of(one, text)
