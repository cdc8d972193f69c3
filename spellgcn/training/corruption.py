"""Make the mistakes that people make, in correct text."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate

from spellgcn.confusion.graph import Graph
from spellgcn.confusion.sound import fuzzy_syllables, syllables
from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.text.han import PRONOUNS, Script, scripts
from spellgcn.text.names import SURNAMES
from spellgcn.text.words import dictionary, segment

WORD_SHARE = 0.35
"""How often a word that has a homophone is mistyped as a whole."""
SEEN_SHARE = 0.4
"""How often a character that people have miswritten is miswritten as they did."""
GRAPH_SHARES = {"sound": 0.85, "shape": 0.12}
UNRELATED_SHARE = 0.03
IDIOM_LENGTH = 4
IDIOM_APPEAL = 1.5
CHARACTER_APPEAL = 0.2

_LEAST_WORD_FREQUENCY = 10
_LEAST_NAME_FREQUENCY = 500

Choices = tuple[list[str], list[float]]
"""Options with their cumulative weights."""


class Corruptor:
    """Imitates a pinyin input method, a slip between look-alikes, and the real errors of `pairs`."""

    def __init__(self, graphs: Sequence[Graph], characters: Sequence[str], pairs: Sequence[Pair]) -> None:
        self._characters = list(characters)
        self._index = {char: index for index, char in enumerate(characters)}
        self._graphs = [(graph, graph.labels(characters)) for graph in graphs]
        self._choices: dict[str, Choices] = {}

        self._seen: dict[str, list[str]] = defaultdict(list)
        for (wrong, right), count in count_confusions(pairs).items():
            self._seen[right] += [wrong] * count
        self._seen_words = _miswritten_words(pairs)
        self._written = Counter(char for pair in pairs for char in pair.target)
        self._error_rate = (sum(map(len, self._seen.values())) + 1) / (self._written.total() + 1)

        self._frequency: Counter[str] = Counter()
        self._by_sound: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for text, word in dictionary().items():
            for char in text:
                self._frequency[char] += word.frequency
            if len(text) > 1 and word.frequency >= _LEAST_WORD_FREQUENCY and self._knows(text):
                self._by_sound[_sound(text)].append(text)
        common = [char for char, _ in self._frequency.most_common(2000) if char in self._index]
        self._common = common or self._characters

    def corrupt(self, pair: Pair, rate: float, rng: random.Random, homophone_rate: float = 0.0) -> str:
        """The source of `pair`, with about `rate` of its Han characters made wrong. Its own errors stay.

        On top of those come the errors that are hardest to see: at `homophone_rate`, a word with a close rival is
        typed as that rival, and an idiom is miswritten.
        """
        if not rate and not homophone_rate:
            return pair.source
        script = scripts().detect(pair.target)
        words = segment(pair.target.translate(scripts().to_simplified))
        text = list(pair.source)
        for word, start in words:
            end = start + len(word)
            right = pair.target[start:end]
            if pair.source[start:end] != right or not self._knows(right) or not _is_fair_game(word):
                continue
            weights = [self._proneness(char) for char in right]
            if rng.random() < rate * sum(weights):
                wrong = self._mistype(word, right, script, rng) or self._miswrite(right, weights, script, rng)
                text[start:end] = wrong or right
            elif homophone_rate and rng.random() < homophone_rate * self._appeal(word):
                text[start:end] = self._confuse(word, right, script, rng) or right
        return "".join(text)

    def rename(self, pair: Pair, rate: float, rng: random.Random) -> Pair:
        """Respell `rate` of the personal names on both sides, to teach that a name is right however it is written."""
        if not rate:
            return pair
        script, source, target = scripts().detect(pair.target), list(pair.source), list(pair.target)
        for word, start in segment(pair.target.translate(scripts().to_simplified)):
            if _is_name(word) and self._knows(pair.target[start : start + len(word)]) and rng.random() < rate:
                place = start + rng.randrange(1, len(word))
                source[place] = target[place] = self._miswrite(target[place], [1.0], script, rng) or target[place]
        return Pair("".join(source), "".join(target))

    def _knows(self, text: str) -> bool:
        return all(char in self._index for char in text)

    def _proneness(self, char: str) -> float:
        """How much more often than others people get `char` wrong, damped so that every character is practised."""
        expected = self._written[char] * self._error_rate
        return ((len(self._seen.get(char, ())) + 4) / (expected + 4)) ** 0.5

    def _mistype(self, word: str, right: str, script: Script, rng: random.Random) -> str | None:
        """Another word that an input method offers for the same keys, or for nearly the same."""
        if len(word) == 1 or rng.random() >= WORD_SHARE:
            return None
        sound = _sound(word)
        weights = dict.fromkeys(self._by_sound.get(sound, ()), 1.0)
        for place, syllable in enumerate(sound):
            for near in sorted(fuzzy_syllables(syllable)):
                weights |= dict.fromkeys(self._by_sound.get((*sound[:place], near, *sound[place + 1 :]), ()), 0.15)
        weights.pop(word, None)
        if not weights:
            return None
        for other in weights:
            shares_a_character = any(a == b for a, b in zip(word, other, strict=True))
            weights[other] *= dictionary()[other].frequency ** 0.5 * (3 if shares_a_character else 1)
        (other,) = rng.choices(list(weights), list(weights.values()))
        return self._in_script(word, other, right, script)

    def _rivals(self, word: str) -> dict[str, float]:
        """The words that the same keys give. An input method offers common ones first, and the eye misses like ones."""
        rivals = {
            other: min((dictionary()[other].frequency / dictionary()[word].frequency) ** 0.3, 1.5)
            * (1.0 if any(a == b for a, b in zip(word, other, strict=True)) else 0.15)
            for other in self._by_sound.get(_sound(word), ())
            if other != word and not dictionary()[other].is_name
        }
        for other, count in self._seen_words.get(word, {}).items():
            rivals[other] = rivals.get(other, 0.0) + (0.3 if other in dictionary() else 0.06) * count**0.5
        return rivals

    def _appeal(self, word: str) -> float:
        """How readily `word` is confused, with 1 for a word that has one rival as common as itself."""
        if len(word) == 1:
            return CHARACTER_APPEAL * self._proneness(word)
        return IDIOM_APPEAL if len(word) == IDIOM_LENGTH else min(sum(self._rivals(word).values()), 1.5)

    def _confuse(self, word: str, right: str, script: Script, rng: random.Random) -> str | None:
        if rivals := self._rivals(word):
            (other,) = rng.choices(list(rivals), list(rivals.values()))
            return self._in_script(word, other, right, script)
        return self._miswrite(right, [1.0] * len(right), script, rng)

    def _in_script(self, word: str, other: str, right: str, script: Script) -> str | None:
        """`right`, whose simplified form is `word`, with the changes that make `other` of that."""
        converted = other.translate(scripts().to_traditional) if script == "traditional" else other
        wrong = "".join(kept if a == b else new for kept, a, b, new in zip(right, word, other, converted, strict=True))
        return wrong if self._is_error(wrong, right, script) else None

    def _miswrite(self, right: str, weights: list[float], script: Script, rng: random.Random) -> str | None:
        """`right` with one character replaced."""
        (place,) = rng.choices(range(len(right)), weights)
        char = right[place]
        for _ in range(5):  # A draw may be of the other script.
            options, cumulative = self._neighbours(char)
            if char in self._seen and rng.random() < SEEN_SHARE:
                wrong = rng.choice(self._seen[char])
            elif not options or rng.random() < UNRELATED_SHARE:
                wrong = rng.choice(self._common)
            else:
                (wrong,) = rng.choices(options, cum_weights=cumulative)
            if self._is_error(wrong, char, script):
                return right[:place] + wrong + right[place + 1 :]
        return None

    def _neighbours(self, char: str) -> Choices:
        """Each graph's share, spread over the neighbours by closeness and by how common they are."""
        if char not in self._choices:
            options, weights = [], []
            for graph, labels in self._graphs:
                row = labels[[self._index[char]]]
                others = [self._characters[index] for index in row.indices]
                raw = [
                    (graph.relations[label - 1].weight + 0.015) * self._commonness(other)
                    for other, label in zip(others, row.data, strict=True)
                ]
                share = GRAPH_SHARES.get(graph.name, 0.5) / (sum(raw) or 1)
                options += others
                weights += [share * weight for weight in raw]
            self._choices[char] = options, list(accumulate(weights))
        return self._choices[char]

    def _commonness(self, char: str) -> float:
        return (self._frequency[char.translate(scripts().to_simplified)] + 10) ** 0.7

    def _is_error(self, wrong: str, right: str, script: Script) -> bool:
        """Whether a corrector should undo the change: it keeps the script, and swaps no pronoun for another."""
        changes = [(new, old) for new, old in zip(wrong, right, strict=True) if new != old]
        return bool(changes) and not any(
            new not in self._index
            or new in scripts().foreign(script)
            or scripts().changes_script(new, old, script)
            or {new, old} <= PRONOUNS
            for new, old in changes
        )


def _is_fair_game(word: str) -> bool:
    """Names and unknown words are spared: nothing in a sentence tells how they should be written."""
    entry = dictionary().get(word)
    return entry is not None and not (entry.is_name and entry.frequency < _LEAST_NAME_FREQUENCY)


def _is_name(word: str) -> bool:
    return (
        word[0] in SURNAMES
        and not _is_fair_game(word)
        and (len(word) == 3 or (len(word) == 2 and word not in dictionary()))
    )


def _miswritten_words(pairs: Sequence[Pair]) -> dict[str, Counter[str]]:
    """For each simplified word, what people wrote in its place."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        if pair.source != pair.target:
            source, target = (text.translate(scripts().to_simplified) for text in (pair.source, pair.target))
            for word, start in segment(target):
                if len(word) > 1 and (written := source[start : start + len(word)]) != word:
                    seen[word][written] += 1
    return seen


def _sound(word: str) -> tuple[str, ...]:
    return tuple((syllables(char) or (char,))[0] for char in word)
