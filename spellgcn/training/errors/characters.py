"""Write one character for another."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from spellgcn.confusion.graph import Graph
from spellgcn.corpora.pairs import Pair, count_confusions
from spellgcn.text.han import PRONOUNS, Script, scripts, simplified
from spellgcn.text.origins import Origin
from spellgcn.text.words import dictionary


class Habits(NamedTuple):
    """How the wrong characters of one origin arise."""

    graph_shares: dict[str, float]
    seen_share: float
    """How often a character that people have miswritten is miswritten as they did."""
    stray_share: float
    """How often the wrong character is a neighbour's neighbour."""
    unrelated_share: float
    rare_share: float
    """How often a rare neighbour is as likely as a common one. A scanner knows no frequencies."""
    least_closeness: float
    """What the most distant neighbours weigh, beside 1 for a homophone. A recogniser mishears whole consonants."""


HABITS: dict[Origin, Habits] = {
    "typing": Habits({"sound": 0.85, "shape": 0.13}, 0.4, 0.0, 0.03, 0.05, 0.015),
    "speech": Habits({"sound": 1.0, "shape": 0.0}, 0.15, 0.06, 0.03, 0.0, 0.12),
    "learner": Habits({"sound": 0.75, "shape": 0.25}, 0.4, 0.0, 0.03, 0.05, 0.1),
    "ocr": Habits({"sound": 0.0, "shape": 1.0}, 0.0, 0.3, 0.1, 0.25, 0.015),
}

_Choices = tuple[list[str], list[float]]
"""Options with their cumulative weights."""


class CharacterErrors:
    """Draws from the graphs, and from the real errors of `pairs`."""

    def __init__(self, graphs: Sequence[Graph], characters: Sequence[str], pairs: Sequence[Pair]) -> None:
        self._characters = list(characters)
        self._index = {char: index for index, char in enumerate(characters)}
        self._graphs = [(graph, graph.labels(characters)) for graph in graphs]
        self._choices: dict[tuple[str, Origin, bool], _Choices] = {}

        self._seen: dict[str, list[str]] = defaultdict(list)
        for (wrong, right), count in count_confusions(pairs).items():
            self._seen[right] += [wrong] * count
        self._written = Counter(char for pair in pairs for char in pair.target)
        self._error_rate = (sum(map(len, self._seen.values())) + 1) / (self._written.total() + 1)

        self._frequency: Counter[str] = Counter()
        for text, word in dictionary().items():
            for char in text:
                self._frequency[char] += word.frequency
        common = [char for char, _ in self._frequency.most_common(2000) if char in self._index]
        self._common = common or self._characters

    def knows(self, text: str) -> bool:
        return all(char in self._index for char in text)

    def proneness(self, char: str) -> float:
        """How much more often than others people get `char` wrong, damped so that every character is practised."""
        expected = self._written[char] * self._error_rate
        return ((len(self._seen.get(char, ())) + 4) / (expected + 4)) ** 0.5

    def miswrite(
        self, char: str, script: Script, rng: random.Random, origin: Origin = "typing", *, rare: bool = False
    ) -> str:
        """A wrong character in the place of `char`, or `char` if none is found. With `rare`, any neighbour will do."""
        habits = HABITS[origin]
        for _ in range(5):  # A draw may be of the other script.
            if char in self._seen and rng.random() < habits.seen_share:
                wrong = rng.choice(self._seen[char])
            elif rng.random() < habits.unrelated_share:
                wrong = rng.choice(self._common)
            else:
                near = self._neighbour(char, origin, False, rng) if rng.random() < habits.stray_share else char
                wrong = self._neighbour(near, origin, rare or rng.random() < habits.rare_share, rng)
            if self.is_error(wrong, char, script):
                return wrong
        return char

    def is_error(self, wrong: str, right: str, script: Script) -> bool:
        """Whether a corrector should undo the change: it keeps the script, and swaps no pronoun for another."""
        changes = [(new, old) for new, old in zip(wrong, right, strict=True) if new != old]
        return bool(changes) and not any(
            new not in self._index
            or new in scripts().foreign(script)
            or scripts().changes_script(new, old, script)
            or {new, old} <= PRONOUNS
            for new, old in changes
        )

    def _neighbour(self, char: str, origin: Origin, rare: bool, rng: random.Random) -> str:
        if (char, origin, rare) not in self._choices:
            self._choices[char, origin, rare] = self._weigh_neighbours(char, origin, rare)
        options, cumulative = self._choices[char, origin, rare]
        return rng.choices(options, cum_weights=cumulative)[0] if options else rng.choice(self._common)

    def _weigh_neighbours(self, char: str, origin: Origin, rare: bool) -> _Choices:
        """Each graph's share, spread over the neighbours by closeness and by how common they are."""
        options, weights = [], []
        least = HABITS[origin].least_closeness
        power = 0 if rare else 0.35 if origin == "ocr" else 0.7
        for graph, labels in self._graphs:
            if share := HABITS[origin].graph_shares.get(graph.name, 0.5):
                row = labels[[self._index[char]]]
                others = [self._characters[index] for index in row.indices]
                raw = [
                    (graph.relations[label - 1].weight + least) * self._commonness(other) ** power
                    for other, label in zip(others, row.data, strict=True)
                ]
                total = sum(raw)
                options += others
                weights += [share * weight / total for weight in raw]
        return options, list(accumulate(weights))

    def _commonness(self, char: str) -> float:
        return self._frequency[simplified(char)] + 10
