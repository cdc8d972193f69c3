"""Stand-ins for weak models that keep to the form of a reply. Each suggests a made-up fix in nearly every passage."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from pypinyin import lazy_pinyin

from spellgcn.correction.lexicon import lexicon
from spellgcn.llm.prompt import CLEAN
from spellgcn.text.alignment import PARTICLES, Change
from spellgcn.text.han import HAN

_ANCHOR = 4


def weak_readers(prose: Sequence[str]) -> dict[str, Callable[[str], str]]:
    """Each gives its answer for a passage. All that they know of Chinese is counted from `prose`."""
    alike: dict[str, list[str]] = defaultdict(list)
    for char, _ in Counter(HAN.findall("".join(prose))).most_common():
        alike[lazy_pinyin(char)[0]].append(char)
    between: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for text in prose:
        for at in range(1, len(text) - 1):
            between[text[at - 1], text[at]][""] += 1
            if HAN.match(text[at]):
                between[text[at - 1], text[at + 1]][text[at]] += 1

    def homophones(text: str, at: int) -> Iterator[Change]:
        return (Change(at, text[at], char) for char in alike[lazy_pinyin(text[at])[0]][:3] if char != text[at])

    def words(text: str, at: int) -> Iterator[Change]:
        """Homophones that make a word with a neighbour, so that the change looks like a real fix."""
        for char in alike[lazy_pinyin(text[at])[0]]:
            pairs = text[at - 1 : at] + char, char + text[at + 1 : at + 2]
            if char != text[at] and any(len(pair) == 2 and lexicon().level(pair) for pair in pairs):
                yield Change(at, text[at], char)

    def particles(text: str, at: int) -> Iterator[Change]:
        return (Change(at, text[at], char) for char in sorted(PARTICLES - {text[at]}) if text[at] in PARTICLES)

    def polish(text: str, at: int) -> Iterator[Change]:
        """What other sentences have between the same neighbours, so that the change reads well."""
        for old in ("", text[at]):
            usual = between[text[at - 1 : at], text[at + len(old) : at + len(old) + 1]]
            yield from (Change(at, old, new) for new, count in usual.most_common(2) if new != old and count > 2)

    def answering(suggest: Callable[[str, int], Iterator[Change]]) -> Callable[[str], str]:
        def answer(text: str) -> str:
            if not (changes := [one for char in HAN.finditer(text) for one in suggest(text, char.start())]):
                return CLEAN
            one = random.Random(text).choice(changes)
            before, after = text[max(one.start - _ANCHOR, 0) : one.start], text[one.end : one.end + _ANCHOR]
            return f"{before}{one.original}{after}→{before}{one.replacement}{after}"

        return answer

    return {f"made-up {suggest.__name__}": answering(suggest) for suggest in (homophones, words, particles, polish)}
