"""What a corrector returns."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from itertools import takewhile
from operator import eq
from typing import Any, Literal, get_args

from spellgcn.text.alignment import Change, applied
from spellgcn.text.han import HAN

Reason = Literal["sound", "shape", "context", "rule"]
Language = Literal["en", "zh"]

OWN_READER, SECOND_READER, BOTH_READERS = "spellgcn", "llm", "both"


@dataclass(frozen=True, slots=True)
class Message:
    en: str
    zh: str

    def __getitem__(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en

    def format(self, **values: object) -> "Message":
        """Fill both texts. A value that is itself a message gives each its own language."""
        pairs = {name: one if isinstance(one, Message) else Message(f"{one}", f"{one}") for name, one in values.items()}
        en, zh = ({name: one[language] for name, one in pairs.items()} for language in get_args(Language))
        return Message(self.en.format_map(en), self.zh.format_map(zh))


@dataclass(frozen=True, slots=True)
class Alternative:
    replacement: str
    confidence: float
    reason: Reason


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace `source[start:end]`, which is `original`. Offsets count code points, as Python's strings do.

    An insertion has `start == end`, and a deletion has an empty `replacement`.
    """

    start: int
    end: int
    original: str
    replacement: str
    confidence: float
    reason: Reason
    """`sound` or `shape` if the characters are alike in that way, and `context` if they aren't.

    It is `rule`, with a confidence of 1, if a rule decided: one of the user's, or one of the category's own.
    """
    alternatives: tuple[Alternative, ...] = ()
    """Other replacements, the likeliest first."""
    category: str = "spelling"
    """A key of `categories.CATEGORIES`."""
    prefix: str = ""
    suffix: str = ""
    """The rest of the word, before and after the edit. Neither reaches into another edit or its word."""
    rule: str = ""
    """The id of the rule that found it, such as `punctuation/ellipsis`. With no named rule, it is the category."""
    message: Message | None = None
    """The rule's reason, in both languages."""
    reader: str = OWN_READER
    """Who believes it: "spellgcn", the user's large model ("llm"), or "both"."""
    needs_review: bool = False
    """Only another reader believes it. It then has no fix, and the suggestion is the first of its alternatives."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rule", self.rule or self.category)

    @property
    def has_fix(self) -> bool:
        """A finding with no safe fix, such as an unclosed quote, has its original as its replacement."""
        return self.replacement != self.original

    def whole_word(self) -> "Edit":
        """The same change as a person would name it: 问提 to 问题, and not 提 to 题."""
        prefix, suffix = self.prefix, self.suffix
        return replace(
            self,
            start=self.start - len(prefix),
            end=self.end + len(suffix),
            original=prefix + self.original + suffix,
            replacement=prefix + self.replacement + suffix,
            alternatives=tuple(
                replace(one, replacement=prefix + one.replacement + suffix) for one in self.alternatives
            ),
            prefix="",
            suffix="",
        )

    def withheld(self) -> "Edit":
        """The same finding with no fix. What it would have written becomes its alternatives."""
        word = self.whole_word()
        return replace(word, replacement=word.original, alternatives=word.options)

    def offered(self) -> "Edit":
        """A withheld edit with its fix again, for a user who decides on this one edit."""
        first, last, new = changed_span(self.original, self.alternatives[0].replacement)
        prefix, suffix = self.original[:first], self.original[last:]
        others = tuple(
            replace(one, replacement=one.replacement[first : len(one.replacement) - len(suffix)])
            for one in self.alternatives[1:]
            if one.replacement.startswith(prefix) and one.replacement[first:].endswith(suffix)
        )
        span: dict[str, Any] = {
            "start": self.start + first,
            "end": self.start + last,
            "prefix": prefix,
            "suffix": suffix,
        }
        return replace(self, original=self.original[first:last], replacement=new, alternatives=others, **span)

    @property
    def options(self) -> tuple[Alternative, ...]:
        """The edit's own replacement, and then the others."""
        return Alternative(self.replacement, self.confidence, self.reason), *self.alternatives


@dataclass(frozen=True, slots=True)
class Result:
    source: str
    target: str
    edits: tuple[Edit, ...]
    """In text order, and never overlapping."""
    n_unread: int = 0
    """The passages that the second reader failed to read. They have only SpellGCN's own edits."""

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data, ready for `json.dumps`."""
        edits = tuple(asdict(edit) | {"has_fix": edit.has_fix} for edit in self.edits)
        unread = {"n_unread": self.n_unread} if self.n_unread else {}
        return {"source": self.source, "target": self.target, "edits": edits} | unread


def apply_edits(source: str, edits: Iterable[Edit]) -> str:
    """`source` with `edits` made. They must be in text order."""
    return applied(source, (Change(edit.start, source[edit.start : edit.end], edit.replacement) for edit in edits))


def character_fixes(edits: Iterable[Edit]) -> dict[Change, float]:
    """The fixes that labels of miswritten characters can judge, with their confidences."""
    fixes = (one for one in edits if one.has_fix and one.category != "lookalike")
    return {
        Change(one.start, one.original, one.replacement): one.confidence
        for one in fixes
        if not HAN.sub("", one.original + one.replacement)
    }


def changed_span(old: str, new: str) -> tuple[int, int, str]:
    """The start and end of the part of `old` that differs from `new`, and what `new` has in its place."""
    head = sum(takewhile(bool, map(eq, old, new)))
    tail = sum(takewhile(bool, map(eq, old[head:][::-1], new[head:][::-1])))
    return head, len(old) - tail, new[head : len(new) - tail]
