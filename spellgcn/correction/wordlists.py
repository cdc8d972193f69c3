"""The user's protected words, replacement rules and terms."""

import heapq
import os
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.glossary import Glossary
from spellgcn.correction.result import Edit, apply_edits, changed_span
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr
from spellgcn.text.addresses import ADDRESS
from spellgcn.text.alignment import Change

_NEAR = 32


class Claims(NamedTuple):
    """What the lists say about one text."""

    candidates: list[Candidate]
    locked: set[int]
    """The positions that the model must leave."""


class WordLists:
    """A protected word or a term outranks a rule, and a rule outranks the model."""

    def __init__(
        self,
        protect: Iterable[str] = (),
        replace: Mapping[str, str] | None = None,
        terms: Iterable[str] = (),
        base: "WordLists | None" = None,
    ) -> None:
        """The lists add to those of `base`, which are shared and not copied, since they may be long."""
        protected, listed = _words(protect, "protect"), _words(terms, "terms")
        if not isinstance(replace, Mapping | None):
            raise SpellGCNError(tr("replace takes a dict from wrong to right, as in replace={'帐号': '账号'}."))
        rules = dict(replace or {})
        _words([*rules, *rules.values()], "replace")
        if "" in rules:
            raise SpellGCNError(tr("A rule in replace has nothing to look for. Remove the entry whose key is empty."))
        self._rules: ChainMap[str, str] = ChainMap(rules, *(base._rules.maps if base else ()))
        self._protected: _Finder = _Finder([*protected, *listed], base._protected if base else None)
        self.glossary: Glossary = Glossary(listed, base.glossary if base else None)
        self._wrong: _Finder = _Finder(rules, base._wrong if base else None)
        # A word that a rule asks for is right wherever it stands. One character alone says too little for that.
        self._right: _Finder = _Finder(
            (word for word in rules.values() if len(word) > 1), base._right if base else None
        )

    def claim(self, text: str) -> Claims:
        protected = self._protected.positions(text)
        fired = list(self._fire(text, text, protected))
        ruled = {place for one in fired for place in range(one.start, one.end)}
        addresses = {place for found in ADDRESS.finditer(text) for place in range(*found.span())}
        return Claims(fired, protected | ruled | addresses | self._right.positions(text))

    def overrule(self, text: str, edits: list[Edit], locked: set[int]) -> Iterator[Candidate]:
        """Where `edits` would write a rule's wrong form, the rule decides."""
        if self._rules and edits:
            in_place = (one for one in edits if len(one.original) == len(one.replacement) and one.category != "rule")
            ruled = {at for one in edits if one.category == "rule" for at in range(one.start, one.end)}
            fired = self._fire(text, apply_edits(text, (one for one in in_place if not one.needs_review)), locked)
            yield from (one for one in fired if ruled.isdisjoint(range(one.start, one.end)))

    def spells_wrong_form(self, text: str, change: Change) -> bool:
        """Only a change of length counts, since `overrule` mends the others."""
        if len(change.original) == len(change.replacement) or not self._rules:
            return False
        left = text[max(change.start - _NEAR, 0) : change.start]
        spans = self._wrong.spans(left + change.replacement + text[change.end : change.end + _NEAR])
        return any(start < len(left) + len(change.replacement) and end > len(left) for start, end in spans)

    def _fire(self, source: str, text: str, protected: set[int]) -> Iterator[Candidate]:
        """Changes of `source` by the rules that match `text`, which is as long. The leftmost wins, then the longest."""
        done = 0
        for start, end in self._wrong.spans(text):
            right = self._rules[text[start:end]]
            # A rule such as 北京大 to 北京大学 must not fire inside its own right form.
            is_done = len(right) > end - start and right in text[max(end - len(right), 0) : start + len(right)]
            if start >= done and not is_done and not alters(source[start:end], right, start, protected):
                yield Candidate(start, source[start:end], right, rule="rule")
                done = end


class _Finder:
    """Finds every occurrence of many words, in time that does not grow with their number."""

    def __init__(self, words: Iterable[str], base: "_Finder | None") -> None:
        self._base = base
        self._words = set(words) - {""}
        lengths = defaultdict(set)
        for word in self._words:
            lengths[word[0]].add(len(word))
        self._lengths = {char: sorted(sizes, reverse=True) for char, sizes in lengths.items()}

    def spans(self, text: str) -> Iterable[tuple[int, int]]:
        """From left to right, and at one place the longest first."""
        inherited = self._base.spans(text) if self._base else ()
        return heapq.merge(self._own_spans(text), inherited, key=lambda span: (span[0], -span[1]))

    def _own_spans(self, text: str) -> Iterator[tuple[int, int]]:
        for start, char in enumerate(text if self._words else ""):
            for size in self._lengths.get(char, ()):
                if start + size <= len(text) and text[start : start + size] in self._words:
                    yield start, start + size

    def positions(self, text: str) -> set[int]:
        return {place for start, end in self.spans(text) for place in range(start, end)}


def _words(given: Iterable[str] | None, option: str) -> list[str]:
    if isinstance(given, str | os.PathLike):
        raise SpellGCNError(
            tr("{option} takes a list of words, not one string or file. Write {option}=['鲜果食光'].", option=option)
        )
    words = list(() if given is None else given)
    for word in words:
        if not isinstance(word, str):
            raise SpellGCNError(tr("{option} must hold strings, not {word!r}.", option=option, word=word))
    return [word.strip() for word in words]


def alters(old: str, new: str, start: int, protected: set[int]) -> bool:
    """Whether writing `new` over `old`, which stands at `start`, changes or splits protected text."""
    if len(old) == len(new):
        return any(start + place in protected for place in range(len(old)) if old[place] != new[place])
    first, last = (start + offset for offset in changed_span(old, new)[:2])
    if first == last:
        return first - 1 in protected and first in protected
    return not protected.isdisjoint(range(first, last))
