"""Where in a paragraph an edit could stand, and whether it rests on a join that the reader only guessed."""

from collections.abc import Iterator
from dataclasses import replace

from spellgcn.correction.result import Edit, changed_span
from spellgcn.proofreading.document import Guess, Paragraph, Span
from spellgcn.text.han import HAN


def guess_under(paragraph: Paragraph, edit: Edit) -> Guess | None:
    """The weakest guessed join that a deletion, an insertion or a swap rests on.

    If 打开设置 and 设置里面 are two steps, then nothing is doubled, missing or out of order where they meet.
    """
    old, new = edit.original, edit.replacement
    is_substitution = sorted(old) != sorted(new) and (len(old) == len(new) or (old and new and not HAN.search(old)))
    if is_substitution or not paragraph.guessed_joins:
        return None
    start, end = _reach(paragraph.text, edit)
    is_doubling = not new and end - start >= 2 * len(old)
    if is_doubling or (old and edit.reason == "rule"):  # All the evidence is in the span, so a join beside it is none.
        start, end = start + 1, end - 1
    else:
        start, end = min(start, edit.start - len(edit.prefix)), max(end, edit.end + len(edit.suffix))
    guesses = [paragraph.guessed_joins[at] for at in range(start, end + 1) if at in paragraph.guessed_joins]
    return min(guesses, default=None)


def equivalents(text: str, edit: Edit) -> Iterator[Edit]:
    """Edits with the same result: deleting another copy of a doubled word, or inserting across the markup in a gap."""
    if not edit.original:
        if edit.start:
            yield replace(edit, prefix=edit.prefix or text[edit.start - 1], suffix="")
        yield replace(edit, prefix="", suffix=edit.suffix or text[edit.start : edit.start + 1])
        return
    first, last, inserted = changed_span(edit.original, edit.replacement)
    if inserted or first == last:
        return
    word, size = edit.whole_word(), last - first
    low, high = _slide(text, edit.start + first, edit.start + last)
    for start in (at for at in (low, edit.start + first - size, high - size) if at >= low):
        end = start + size
        moved = replace(edit, start=start, end=end, original=text[start:end], replacement="", alternatives=())
        yield replace(moved, prefix=text[min(word.start, start) : start], suffix=text[end : word.end])


def _reach(text: str, edit: Edit) -> Span:
    """The edit's span, with every other place at which its deletion would have the same result."""
    first, last, inserted = changed_span(edit.original, edit.replacement)
    if inserted or first == last:
        return edit.start, edit.end
    low, high = _slide(text, edit.start + first, edit.start + last)
    return min(low, edit.start), max(high, edit.end)


def _slide(text: str, start: int, end: int) -> Span:
    size = end - start
    while start and text[start - 1] == text[start - 1 + size]:
        start -= 1
    while end < len(text) and text[end] == text[end - size]:
        end += 1
    return start, end
