"""The only place where overlaps are settled."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import compress

from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.ranker import rivalries
from spellgcn.correction.result import OWN_READER, Alternative, Edit
from spellgcn.text.alignment import Change
from spellgcn.text.han import HAN, is_han, simplified

LEAST_ALTERNATIVE = 0.02
"""Below this confidence, an alternative is noise."""
MOST_ALTERNATIVES = 4
_IN_WORDS = ("particle", "spelling", "missing", "extra", "order", "lookalike", "script", "pinyin")


def choose(edits: Iterable[Edit], threshold: float = 0.0) -> list[Edit]:
    """At each place the edit that ranks first, in text order. Its alternatives are other replacements of its span."""
    ranked, at, chosen = sorted(edits, key=_rank), defaultdict(set), []
    for index, edit in enumerate(ranked):
        for place in range(edit.start, edit.end + 1):
            at[place].add(index)
    beaten: set[int] = set()
    for index, best in enumerate(ranked):
        if index in beaten or (best.confidence < threshold and not best.needs_review):
            continue
        near = sorted({other for place in range(best.start - 1, best.end + 2) for other in at[place]} - {index})
        near = [other for other in near if _may_clash(best, ranked[other])]
        is_rival = rivalries([best, *(ranked[other] for other in near)])[0, 1:].tolist() if near else []
        rivals = {other: ranked[other] for other in compress(near, is_rival)}
        open_rivals = [one for other, one in rivals.items() if other not in beaten]
        beaten.add(index)
        if not any(one.confidence >= threshold and _yields(best, one) for one in open_rivals):
            beaten.update(rivals)
            chosen.append(replace(best, alternatives=best.alternatives or _alternatives(best, open_rivals)))
    return sorted(chosen, key=lambda edit: (edit.start, edit.end))


def _rank(edit: Edit) -> tuple[float, ...]:
    """The user's rule, then the likeliest. A look-alike comes after the others, since they read it as mended."""
    tier = edit.category != "rule", edit.needs_review, edit.category == "lookalike"
    return *tier, -edit.confidence, not edit.has_fix, edit.start - edit.end


def _may_clash(one: Edit, other: Edit) -> bool:
    """Neighbouring guesses are two accounts of one error. What a rule is certain of bars only what overlaps it."""
    if max(one.confidence, other.confidence) < 1:
        return True
    return (one.start < other.end and other.start < one.end) or (one.start, one.end) == (other.start, other.end)


def _yields(one: Edit, other: Edit) -> bool:
    """Whether the network's edit is only a part of a fuller account, such as a whole term or a word for its pinyin."""
    is_networks = [edit.reader == OWN_READER and edit.rule == edit.category != "rule" for edit in (one, other)]
    if is_networks != [True, False] or other.needs_review:
        return False
    if not one.original:
        return len(HAN.findall(other.replacement)) > len(HAN.findall(other.original))
    own, others = (set(Change(edit.start, edit.original, edit.replacement).substitutions) for edit in (one, other))
    if other.reader == OWN_READER:  # A list knows the right character better than the network guesses it.
        return bool(own) and {at for at, *_ in own} <= {at for at, *_ in others}
    return bool(own) and own <= others


def _alternatives(best: Edit, rivals: Iterable[Edit]) -> tuple[Alternative, ...]:
    found: dict[str, Alternative] = {}
    for other in rivals:
        is_inside = best.start <= other.start and other.end <= best.end
        is_peer = other.rule == best.rule or max(best.confidence, other.confidence) < 1
        new = best.original[: other.start - best.start] + other.replacement + best.original[other.end - best.start :]
        is_likely = other.confidence >= LEAST_ALTERNATIVE and (other.original or not _yields(other, best))
        if is_inside and is_peer and is_likely and new not in (best.original, best.replacement):
            found.setdefault(new, Alternative(new, other.confidence, other.reason))
    return tuple(found.values())[:MOST_ALTERNATIVES]


def with_words(text: str, edits: Sequence[Edit]) -> Iterator[Edit]:
    """Each edit with the rest of its word, which stops short of the other edits and their words."""
    folded, done = simplified(text), 0
    for edit, limit in zip(edits, [*(edit.start for edit in edits[1:]), len(text)], strict=False):
        n_before = n_after = 0
        if edit.category in _IN_WORDS:
            n_before, n_after = lexicon().word_around(folded, edit.start, edit.end, simplified(edit.replacement))
        if edit.category == "extra" and text.endswith(edit.original, 0, edit.start):
            n_before = max(n_before, len(edit.original))  # So that 了了 shows as 了了 to 了.
        elif not edit.original and not n_before + n_after:
            n_before, n_after = (1, 0) if is_han(text[edit.start - 1 : edit.start]) else (0, 1)
        first, done = max(edit.start - n_before, done), min(edit.end + n_after, limit)
        yield replace(edit, prefix=text[first : edit.start], suffix=text[edit.end : done])
