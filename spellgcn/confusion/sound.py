"""The sound graph, built from pypinyin's readings."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from string import ascii_lowercase
from unicodedata import normalize

from spellgcn.confusion.graph import Graph, Relation
from spellgcn.text.han import scripts

# Sounds that regional accents merge, and that input methods therefore offer to treat as one.
FUZZY_INITIALS = (("zh", "z"), ("ch", "c"), ("sh", "s"), ("n", "l"), ("r", "l"), ("f", "h"))
FUZZY_FINALS = (("ang", "an"), ("eng", "en"), ("ing", "in"), ("eng", "ong"), ("v", "u"), ("uo", "ou"))
_TONE_MARKS = dict.fromkeys((0x300, 0x301, 0x304, 0x30C))


def readings(char: str) -> tuple[str, ...]:
    """The readings of `char` with tone marks, the usual one first."""
    return _readings().get(char, ())


@cache
def syllables(char: str) -> tuple[str, ...]:
    """The readings of `char` as typed."""
    return tuple(dict.fromkeys(map(toneless, readings(char))))


@cache
def toneless(reading: str) -> str:
    """`reading` as it is typed: without its tone, and with v for ü."""
    return normalize("NFC", normalize("NFD", reading).translate(_TONE_MARKS)).replace("ü", "v")


@cache
def _readings() -> dict[str, tuple[str, ...]]:
    """The table that `graphs/build_readings.py` derives. pypinyin itself would cost every check 50 MB."""
    table = (files("spellgcn.confusion") / "data" / "readings.tsv").read_text(encoding="utf-8")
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
    return b"\xb0" <= char.translate(scripts().to_simplified).encode("gb2312", "ignore") < b"\xd8"
