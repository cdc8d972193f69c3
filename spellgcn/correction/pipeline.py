"""The model's edits of whole texts: windows, candidates with their evidence, the ranker, and the choice."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.blanks import Filler
from spellgcn.correction.cache import CachedExaminer
from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.categories import GROUPS
from spellgcn.correction.choice import choose
from spellgcn.correction.concordance import Concordance
from spellgcn.correction.evidence import likeness, usage
from spellgcn.correction.examiner import Examiner, Examines
from spellgcn.correction.passage import Passage
from spellgcn.correction.ranker import Judge
from spellgcn.correction.result import Edit
from spellgcn.engine.interface import Engine
from spellgcn.storage.folder import Blueprint
from spellgcn.storage.results import ResultStore
from spellgcn.text.han import scripts, simplified
from spellgcn.text.origins import Origin
from spellgcn.text.windows import windows

_PASSAGES_AT_ONCE = 256
_CATEGORIES_OF: dict[Kind, set[str]] = {
    "character": {"spelling", "particle"},
    "word": {"spelling"},
    "extra": {"extra"},
    "missing": {"missing"},
    "order": {"order"},
}


class Job(NamedTuple):
    text: str
    document: Concordance
    """The whole that the text is a part of, in which its terms are looked for."""
    origin: Origin = "typing"
    locked: frozenset[int] = frozenset()


class Examined(NamedTuple):
    job: int
    start: int
    """Of the passage in the job's text."""
    passage: Passage
    candidates: list[Candidate]


class Pipeline:
    def __init__(self, blueprint: Blueprint, engine: Engine, judge: Judge) -> None:
        self.judge, self._blueprint = judge, blueprint
        self._examiner: Examines = Examiner(blueprint, engine, judge)
        self.filler = Filler(blueprint.vocabulary, engine)

    def with_cache(self, store: ResultStore, model: str) -> "Pipeline":
        cached = copy(self)
        cached._examiner = CachedExaminer(self._examiner, store, model)
        return cached

    def suggest(
        self, jobs: Sequence[Job], threshold: float, categories: frozenset[str] = GROUPS["default"]
    ) -> list[list[Edit]]:
        """For each job, its edits in order."""
        return self.decide(jobs, self.examine(jobs, categories), threshold, categories)

    def examine(self, jobs: Sequence[Job], categories: frozenset[str] = GROUPS["default"]) -> Iterator[Examined]:
        """Each passage that has candidates. One that repeats within a few hundred is examined once."""
        kinds = {kind for kind in self.judge.kinds if _CATEGORIES_OF[kind] & categories}
        places = ((index, *place) for index, job in enumerate(jobs) for place in self._passages(job))
        while kinds and (group := list(islice(places, _PASSAGES_AT_ONCE))):
            passages = list(dict.fromkeys(passage for _, _, passage in group))
            found = dict(zip(passages, self._examiner.examine(passages, kinds), strict=True))
            yield from (Examined(*place, found[place[2]]) for place in group if found[place[2]])

    def decide(
        self,
        jobs: Sequence[Job],
        examined: Iterable[Examined],
        threshold: float,
        categories: frozenset[str] = GROUPS["default"],
    ) -> list[list[Edit]]:
        """Weigh what `examine` found, now with the evidence of each job's document."""
        edits: dict[int, list[Edit]] = defaultdict(list)
        reason = partial(likeness.reason, blueprint=self._blueprint)
        for job, start, passage, candidates in examined:
            probabilities = self.judge.probabilities(candidates)
            if probabilities.max().round(4) < threshold:
                continue
            if terms := self._terms(candidates, probabilities, passage, jobs[job].document):
                marked = [
                    replace(one, evidence=one.evidence | terms.get((one.start, one.end), {})) for one in candidates
                ]
                probabilities = self.judge.probabilities(marked)
            for edit in choose(candidates, probabilities, categories, reason, threshold):
                edits[job].append(replace(edit, start=start + edit.start, end=start + edit.end))
        return [edits[index] for index in range(len(jobs))]

    def _terms(
        self, candidates: list[Candidate], probabilities: NDArray[np.float64], passage: Passage, document: Concordance
    ) -> dict[tuple[int, int], dict[str, float]]:
        """The spans whose likeliest reading would respell a term of the document. That counts against all readings."""
        if not self.judge.wants_evidence:
            return {}
        likeliest = {(one.start, one.end): one for one in (candidates[index] for index in probabilities.argsort())}
        text = simplified(passage.text)
        found = {span: usage.of(one, text, document, self.judge.lexicon) for span, one in likeliest.items()}
        return {span: evidence for span, evidence in found.items() if evidence}

    def _passages(self, job: Job) -> Iterator[tuple[int, Passage]]:
        script = scripts().detect(job.text)
        for start, end, first, last in windows(job.text, self._blueprint.network.window):
            piece = job.text[start:end]
            locked = (
                frozenset(at - start for at in range(start - 1, end + 1) if at in job.locked)
                if job.locked
                else job.locked
            )
            yield (
                start,
                Passage(piece, scripts().detect(piece, script), job.origin, first - start, last - start, locked),
            )
