"""From texts to their edits: candidates, masked looks, the document's evidence, scores and one choice."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from spellgcn.correction.cache import Cache
from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.categories import choose as choose_rules
from spellgcn.correction.choice import LEAST_ALTERNATIVE, choose, with_words
from spellgcn.correction.context import Context
from spellgcn.correction.deliberate import outside_deliberate
from spellgcn.correction.evidence import document, likeness
from spellgcn.correction.examiner import Examiner
from spellgcn.correction.masking import NEAR, Masker, Question
from spellgcn.correction.passage import Examined, Passage
from spellgcn.correction.ranker import Judge
from spellgcn.correction.result import Edit, Reason, apply_edits
from spellgcn.correction.rules import load, rule_ids
from spellgcn.correction.scores import score
from spellgcn.engine.interface import Engine
from spellgcn.storage.folder import Blueprint
from spellgcn.text.han import scripts
from spellgcn.text.languages import outside
from spellgcn.text.windows import windows

Proposer = Callable[[Sequence[Context]], Iterable[Iterable[Candidate]]]
"""Another reader. It is given a batch of texts, and gives the candidates of each."""

_DEFAULT = choose_rules()
_SIGNS = "lookalike/sign"
_RULES_OF: dict[Kind, set[str]] = {
    "character": {"spelling", "particle"},
    "word": {"spelling"},
    "extra": {"extra"},
    "missing": {"missing"},
    "order": {"order"},
}
SLIPS = frozenset[str]().union(*_RULES_OF.values())
"""What the network and the second reader look for."""


class Pipeline:
    def __init__(self, blueprint: Blueprint, engine: Engine, judge: Judge) -> None:
        self.judge, self._blueprint, self._cache = judge, blueprint, Cache()
        self._masker = Masker(blueprint.vocabulary, engine)
        self._examiner = Examiner(blueprint, self._masker, judge)

    def with_cache(self, cache: Cache) -> "Pipeline":
        cached = copy(self)
        cached._cache = cache
        return cached

    def suggest(
        self,
        contexts: Sequence[Context],
        threshold: float,
        rules: frozenset[str] = _DEFAULT,
        proposers: Sequence[Proposer] = (),
    ) -> list[list[Edit]]:
        """For each text, its edits in order. Look-alikes are mended first, so that all else reads real characters."""
        signs = [choose(score([], found)) for found in self.propose(contexts, frozenset({_SIGNS}))]
        mended = [
            replace(one, text=apply_edits(one.text, edits), part_of=one.document) if edits else one
            for one, edits in zip(contexts, signs, strict=True)
        ]
        proposed = self.propose(mended, rules - {_SIGNS}, proposers)
        chosen = self.decide(mended, self.examine(mended, rules), threshold, rules, proposed)
        return [
            _finish(one.text, context, edits, own_signs if _SIGNS in rules else [])
            for one, context, edits, own_signs in zip(contexts, mended, chosen, signs, strict=True)
        ]

    def propose(
        self, contexts: Sequence[Context], rules: frozenset[str], proposers: Sequence[Proposer] = ()
    ) -> list[list[Candidate]]:
        """Each text's candidates from the rules and the other readers. Those that are not certain get their look."""
        selected = [load(rule) for rule in rule_ids() if rule in rules]
        found = [[one for rule in selected for one in context.found_by(rule)] for context in contexts]
        for proposer in proposers:
            for own, more in zip(found, proposer(contexts), strict=True):
                own += (one for one in more if (one.rule or one.category) in rules)
        found = [list(filter(context.allows, own)) for context, own in zip(contexts, found, strict=True)]
        asking = [(one, context) for context, own in zip(contexts, found, strict=True) for one in own if one.weigh]
        answers = self._cache.fetch([_question(*pair) for pair in asking], self._masker.answer)
        for (one, _), (replacement, evidence) in zip(asking, answers, strict=True):
            one.replacement, one.evidence = replacement, one.evidence | evidence
        return found

    def examine(self, contexts: Sequence[Context], rules: frozenset[str] = _DEFAULT) -> Iterator[Examined]:
        """The network's candidates, for each passage that has some."""
        kinds = sorted(kind for kind in self.judge.kinds if _RULES_OF[kind] & rules)
        places = [(owner, *place) for owner, one in enumerate(contexts if kinds else ()) for place in self._cut(one)]
        found = self._cache.fetch([place[2] for place in places], partial(self._examiner.examine, kinds=kinds), kinds)
        for (owner, start, passage), rows in zip(places, found, strict=True):
            if rows:
                yield Examined(owner, start, passage, [Candidate(*row) for row in rows])

    def decide(
        self,
        contexts: Sequence[Context],
        examined: Iterable[Examined],
        threshold: float,
        rules: frozenset[str] = _DEFAULT,
        proposed: Sequence[Sequence[Candidate]] = (),
    ) -> list[list[Edit]]:
        """Weigh what `examine` and `propose` found, now with the evidence of each text's document, and choose."""
        ranked, least = defaultdict(list), min(threshold, LEAST_ALTERNATIVE)
        for owner, start, _, candidates in document.add(examined, contexts, self.judge.lexicon):
            for own, probability in zip(candidates, self.judge.probabilities(candidates).tolist(), strict=True):
                if own.category in rules and probability >= least:
                    placed = replace(own, start=start + own.start, reason=likeness.reason(own, self._blueprint))
                    ranked[owner].append((placed, probability))
        chosen = []
        for owner, context in enumerate(contexts):
            believed = [
                pair for pair in ranked[owner] if context.allows(pair[0]) and not context.borrows_locked(pair[0])
            ]
            others = (
                [one for one in proposed[owner] if not (one.weigh and context.borrows_locked(one))] if proposed else []
            )
            others += outside(context.foreign, context.claims.candidates)
            edits = score(sorted(believed, key=lambda pair: -pair[1]), others, least)
            chosen.append(choose(outside_deliberate(context, list(edits)), threshold))
        return chosen

    def likeness(self, old: str, new: str) -> Reason:
        """How two characters are alike. Another reader may name ones that the model lacks."""
        is_known = {old, new} <= self._blueprint.vocabulary.han_index.keys()
        return likeness.reason(Candidate(0, old, new), self._blueprint) if is_known else "context"

    def _cut(self, context: Context) -> Iterator[tuple[int, Passage]]:
        script = scripts().detect(context.text)
        for start, end, first, last in windows(context.text, self._blueprint.network.window):
            piece = context.text[start:end]
            locked = frozenset(at - start for at in context.locked.intersection(range(start - 1, end + 1)))
            yield (
                start,
                Passage(piece, scripts().detect(piece, script), context.origin, first - start, last - start, locked),
            )


def _question(one: Candidate, context: Context) -> Question:
    before = context.text[max(one.start - NEAR, 0) : one.start].rpartition("\n")[2]
    after, script = context.text[one.end : one.end + NEAR].partition("\n")[0], context.script
    return Question(before, one.original, one.replacement, after, context.origin, script if one.picks_forms else None)


def _finish(source: str, context: Context, edits: list[Edit], signs: list[Edit]) -> list[Edit]:
    """The edits of `source`, from those of `context`, in which its look-alikes are mended."""
    if late := [*score([], context.word_lists.overrule(context.text, edits, context.locked)), *signs]:
        edits = choose([*edits, *late])
    restored = []
    for edit in edits:
        original, has_fix = source[edit.start : edit.end], edit.has_fix
        if has_fix or edit.category != "rule":
            restored.append(replace(edit, original=original, replacement=edit.replacement if has_fix else original))
    return [edit.withheld() if edit.needs_review else edit for edit in with_words(source, restored)]
