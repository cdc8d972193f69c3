"""How often the training text holds the same error, with or without a neighbouring character."""

from collections.abc import Iterator, Mapping
from math import log1p

from spellgcn.text.alignment import Change
from spellgcn.text.han import is_han, simplified


def of(change: Change, text: str, counts: Mapping[str, int]) -> dict[str, float]:
    """`text` is in simplified script."""
    alone, *beside = (counts.get(key, 0) for key in keys(change, text))
    return {"precedents": log1p(alone), "precedents_in_place": log1p(sum(beside))}


def keys(change: Change, text: str) -> Iterator[str]:
    """What a ranker counts the change under, such as 陆>录 and 登陆>登录."""
    old, new = simplified(change.original), simplified(change.replacement)
    before, after = text[max(change.start - 1, 0) : change.start], text[change.end : change.end + 1]
    yield f"{old}>{new}"
    if is_han(before):
        yield f"{before}{old}>{before}{new}"
    if is_han(after):
        yield f"{old}{after}>{new}{after}"
