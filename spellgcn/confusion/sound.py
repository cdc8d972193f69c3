"""The sound graph, built from pypinyin's readings."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from string import ascii_lowercase

from spellgcn.confusion.graph import Graph, Relation
from spellgcn.text.han import scripts

# Sounds that regional accents merge, and that input methods therefore offer to treat as one.
FUZZY_INITIALS = (("zh", "z"), ("ch", "c"), ("sh", "s"), ("n", "l"), ("r", "l"), ("f", "h"))
FUZZY_FINALS = (("ang", "an"), ("eng", "en"), ("ing", "in"), ("eng", "ong"), ("v", "u"), ("uo", "ou"))


@cache
def readings(char: str) -> tuple[str, ...]:
    """The readings of `char` with tone marks, the usual one first.

    pypinyin also lists archaic readings, which nobody types. Only those that one of its phrases uses are kept.
    """
    from pypinyin import Style, pinyin

    listed = pinyin(char, style=Style.TONE, heteronym=True, errors="ignore")
    if not listed:
        return ()
    usual, *others = listed[0]
    in_use = _readings_in_phrases().get(_simplified(char), ())
    return (usual, *(reading for reading in others if reading in in_use))


def syllables(char: str) -> tuple[str, ...]:
    """The readings of `char` as typed: without tones, and with v for ü."""
    return _syllables().get(char, ())


@cache
def _syllables() -> dict[str, tuple[str, ...]]:
    """The table that `graphs/build_syllables.py` derives. Every check needs it, and pypinyin is slow to import."""
    table = (files("spellgcn.confusion") / "data" / "syllables.tsv").read_text(encoding="utf-8")
    found: dict[str, tuple[str, ...]] = {}
    for sounds, chars in (line.split("\t") for line in table.splitlines() if not line.startswith("#")):
        found |= dict.fromkeys(chars, tuple(sounds.split()))
    return found


@cache
def fuzzy_syllables(syllable: str) -> frozenset[str]:
    """The syllables that differ from `syllable` by a fuzzy initial, a fuzzy final or both."""
    near = {syllable}
    for pair in FUZZY_INITIALS:
        near |= {new + syllable[len(old) :] for old, new in (pair, pair[::-1]) if syllable.startswith(old)}
    for start in list(near):
        for pair in FUZZY_FINALS:
            near |= {start[: -len(old)] + new for old, new in (pair, pair[::-1]) if start.endswith(old)}
    return frozenset(near - {syllable})


@cache
def one_letter_apart(syllable: str) -> frozenset[str]:
    """Every string that one added, dropped or changed letter makes of `syllable`."""
    splits = [(syllable[:cut], syllable[cut:]) for cut in range(len(syllable) + 1)]
    letters = ["", *ascii_lowercase]
    edits = {head + letter + rest for head, tail in splits for letter in letters for rest in (tail, tail[1:])}
    return frozenset(edits - {syllable})


def sound_graph(characters: Iterable[str]) -> Graph:
    """Join `characters` by five grades of likeness, the closest first."""
    nodes = sorted(char for char in set(characters) if readings(char))
    common = [char for char in nodes if _is_common(char)]
    joined: dict[str, set[str]] = defaultdict(set)

    def grade(
        name: str,
        weight: float,
        members: list[str],
        keys: Callable[[str], Iterable[str]],
        near: Callable[[str], Iterable[str]] = lambda key: (key,),
    ) -> Relation:
        by_key = defaultdict(list)
        for char in members:
            for key in keys(char):
                by_key[key].append(char)
        neighbours = {}
        for char in members:
            found = {other for key in keys(char) for close in near(key) for other in by_key.get(close, ())}
            later = {other for other in found if other > char} - joined[char]
            joined[char] |= later
            if later:
                neighbours[char] = "".join(sorted(later))
        return Relation(name, neighbours, weight)

    def usual_syllable(char: str) -> tuple[str, ...]:
        return syllables(char)[:1]

    relations = (
        grade("same syllable and tone", 1.0, nodes, lambda char: readings(char)[:1]),
        grade("same syllable", 1.0, nodes, usual_syllable),
        grade("shared reading", 0.5, nodes, syllables),
        grade("fuzzy sound", 0.25, nodes, usual_syllable, fuzzy_syllables),
        # This grade is many times the size of the others, so it joins common characters only and is not convolved.
        grade("one letter apart", 0.0, common, usual_syllable, one_letter_apart),
    )
    return Graph("sound", relations)


def _is_common(char: str) -> bool:
    """Whether `char` is in level 1 of GB2312, or is the traditional form of such a character."""
    return b"\xb0" <= _simplified(char).encode("gb2312", "ignore") < b"\xd8"


def _simplified(char: str) -> str:
    return char.translate(scripts().to_simplified)


@cache
def _readings_in_phrases() -> dict[str, set[str]]:
    from pypinyin.phrases_dict import phrases_dict

    used = defaultdict(set)
    for phrase, sounds in phrases_dict.items():
        for char, options in zip(phrase, sounds, strict=False):
            used[char].update(options)
    return used
