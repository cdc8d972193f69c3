"""A text, with all that bears on correcting it."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from spellgcn.correction.candidate import Candidate
from spellgcn.correction.concordance import Concordance
from spellgcn.correction.expressions import Uses, uses_in
from spellgcn.correction.lexicon import lexicon
from spellgcn.correction.rules import Rule
from spellgcn.correction.wordlists import Claims, WordLists, alters
from spellgcn.text.alignment import Change
from spellgcn.text.han import Script, scripts, simplified
from spellgcn.text.languages import Span, foreign_spans, is_foreign, outside
from spellgcn.text.origins import Origin


@dataclass(eq=False)
class Context:
    """Each fact is worked out when first asked for. A caller that corrects a document in parts keeps one for it."""

    text: str
    origin: Origin = "typing"
    word_lists: WordLists = field(default_factory=WordLists)
    part_of: "Context | None" = None
    offset: int = 0
    """Of the text in its document, or -1 if it is not found there."""
    labels: dict[int, int] = field(default_factory=dict)
    """The start and the end of each number or heading mark that a format puts before a line, and that is in no part."""
    _found: dict[str, list[Candidate]] = field(default_factory=dict, init=False, repr=False)

    @property
    def document(self) -> "Context":
        return self.part_of or self

    @cached_property
    def script(self) -> Script:
        return scripts().detect(self.text, self.part_of.script if self.part_of else "simplified")

    @cached_property
    def folded(self) -> str:
        return simplified(self.text)

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance(self.folded)

    @cached_property
    def expressions(self) -> Uses:
        return uses_in(self.folded)

    @cached_property
    def is_foreign(self) -> bool:
        return is_foreign(self.text)

    @cached_property
    def foreign(self) -> list[Span]:
        return foreign_spans(self.text, self.document.is_foreign)

    @cached_property
    def claims(self) -> Claims:
        return self.word_lists.claim(self.text)

    @cached_property
    def locked(self) -> set[int]:
        """The offsets that the user's lists claim, and those of addresses, Japanese and Korean."""
        return self.claims.locked.union(*(range(*span) for span in self.foreign))

    def candidate(self, start: int, end: int, replacement: str | None = None, **fields: Any) -> Candidate:
        """With no replacement, it is a finding that has no fix."""
        original = self.text[start:end]
        return Candidate(start, original, original if replacement is None else replacement, **fields)

    def found_by(self, rule: Rule) -> list[Candidate]:
        """The rule's candidates in this text, in order, each with its id and message."""
        if rule.reads_document and self.part_of and self.offset >= 0:
            found, first, last = self.part_of.found_by(rule), self.offset, self.offset + len(self.text)
            low, high = (bisect_left(found, edge, key=lambda one: one.start) for edge in (first, last + 1))
            inside = (one for one in found[low:high] if one.end <= last)
            return [replace(one, start=one.start - first, evidence=dict(one.evidence)) for one in inside]
        if rule.id not in self._found:
            found = sorted(rule.find(self), key=lambda one: one.start)
            for one in found:
                one.rule, one.message = rule.id, rule.cite(one.message or rule.title)
            self._found[rule.id] = found
        return self._found[rule.id]

    def allows(self, change: Change) -> bool:
        """Whether it keeps off locked text, and spells none of the user's wrong forms."""
        if change.original == change.replacement:
            return self.locked.isdisjoint(range(change.start, change.end))
        is_barred = alters(change.original, change.replacement, change.start, self.locked)
        is_barred = is_barred or self.word_lists.spells_wrong_form(self.text, change)
        return not is_barred and bool(outside(self.foreign, [change]))

    def borrows_locked(self, change: Change) -> bool:
        """Whether its word extends a locked word or takes a part of one, as 方进一步 does with a protected 方进一."""
        start, end, locked = change.start, change.end, self.locked
        if locked.isdisjoint((start - 1, end)):
            return False
        n_before, n_after = lexicon().word_around(self.folded, start, end, simplified(change.replacement))
        first, last = start - n_before, end + n_after
        if not change.original:
            return not locked.isdisjoint(range(first, last))
        return locked.issuperset((first - 1, first)) or locked.issuperset((last - 1, last))

    def makes_word(self, start: int, end: int, piece: str) -> bool:
        """Whether `piece`, in the place of that span, joins a neighbour when the text is cut into words."""
        return any(lexicon().word_around(self.folded, start, end, piece))

    def is_one_word(self, start: int, word: str) -> bool:
        """Whether the simplified `word`, read at `start`, is no chance meeting of two others, as in 个人|材料."""
        end, text = start + len(word), self.folded
        n_before, n_after = lexicon().word_around(text, start, end, word)
        around = text[start - n_before : start] + word + text[end : end + n_after]
        return around == word or lexicon().level(around) > 0
