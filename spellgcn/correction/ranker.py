"""Turn candidates' evidence into their probabilities."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any, Literal, Protocol, get_args

import numpy as np
from numpy.typing import NDArray

from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.lexicon import Lexicon, lexicon
from spellgcn.correction.proposers.reach import Reach
from spellgcn.correction.result import Edit

KINDS: tuple[Kind, ...] = get_args(Kind)
LOOK_PREFIX = "masked_"
"""The names of the evidence that costs a look."""
WIDE_DOUBT = 0.02
"""A word or a swap that rivals a likelier reading gets its look from here up. The first pass scores each character
alone and so underrates these, and to drop one would let half a fix through."""

Step = Literal["drop", "keep", "look"]


class Judge(Protocol):
    """What a model decides with, and what its proposers and evidence need to know."""

    kinds: frozenset[Kind]
    reach: Reach
    lexicon: Lexicon
    confusions: Mapping[str, int]
    wants_evidence: bool
    """Whether it reads more than the first pass's."""

    def probabilities(self, candidates: Sequence[Candidate]) -> NDArray[np.float64]:
        """For the candidates of one passage."""
        ...

    def triage(self, candidates: Sequence[Candidate]) -> list[Step]:
        """What to do with each of one passage's candidates, by the evidence that costs no look."""
        ...


class ArgMax:
    """The judge of a model with no ranker. The probabilities are the network's own."""

    kinds: frozenset[Kind] = frozenset(KINDS) - {"word"}
    reach, lexicon, wants_evidence = Reach(), Lexicon(), False
    confusions: Mapping[str, int] = {}

    def probabilities(self, candidates: Sequence[Candidate]) -> NDArray[np.float64]:
        facts = (candidate.evidence for candidate in candidates)
        return np.array([one["likelihood"] * one.get("masked_new_probability", 1) for one in facts])

    def triage(self, candidates: Sequence[Candidate]) -> list[Step]:
        return ["look" if one.kind == "missing" else "keep" for one in candidates]


class Ranker:
    """Leaving the text scores 0, and a softmax over that and a candidate's rivals gives its probability.

    It has two sets of weights. The quick ones read no look, and say where one is worth its cost.
    """

    wants_evidence = True

    def __init__(self, record: Mapping[str, Any]) -> None:
        # Up to format 2, a ranker stored the dictionary that it was fitted with.
        stored = [[level, *words.split()] for level, words in record.get("words", {}).items()]
        self.reach, self.lexicon = Reach(**record["reach"]), Lexicon(stored) if "words" in record else lexicon()
        self.confusions: Mapping[str, int] = record["confusions"]
        self._scorers = {kind: Scorer(weights) for kind, weights in record["weights"].items()}
        self._quick = {kind: Scorer(weights) for kind, weights in record.get("quick_weights", {}).items()}
        self.kinds: frozenset[Kind] = frozenset(self._scorers)

    def probabilities(self, candidates: Sequence[Candidate]) -> NDArray[np.float64]:
        scorers = [self._scorers if "masked_new" in one.evidence else self._quick for one in candidates]
        return _softmax(candidates, scorers)

    def triage(self, candidates: Sequence[Candidate]) -> list[Step]:
        """One look serves all the characters for one place, so those that share it with a doubtful one stay."""
        probabilities = _softmax(candidates, [self._quick] * len(candidates))
        is_alive = (probabilities >= self.reach.least_doubt) | np.array(
            [one.kind not in self._quick for one in candidates], bool
        )
        rivals, is_wide = rivalries(candidates), np.array([one.kind in ("word", "order") for one in candidates], bool)
        is_alive |= is_wide & (probabilities >= WIDE_DOUBT) & (rivals @ is_alive)
        is_settled = (probabilities > self.reach.most_doubt) & ((rivals & is_alive).sum(axis=1) == 1)
        looks = [(one.kind, one.start, one.end, one.kind == "word" and one.replacement) for one in candidates]
        taken = set(compress(looks, is_alive & ~is_settled))
        return [
            "look" if look in taken else "keep" if sure else "drop"
            for look, sure in zip(looks, is_settled, strict=True)
        ]


class Scorer:
    """Evidence x scores x·linear + tanh(x·hidden + hidden_bias)·output + bias. Evidence with no weights is unused."""

    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._names = list(weights["evidence"])
        self._matrix = np.array([[row["linear"], *row["hidden"]] for row in weights["evidence"].values()])
        self._bias, self._output = np.array([weights["bias"], *weights["hidden_bias"]]), np.array(weights["output"])

    def __call__(self, evidence: Mapping[str, float]) -> float:
        sums = np.array([evidence.get(name, 0) for name in self._names], float) @ self._matrix + self._bias
        return float(sums[0] + np.tanh(sums[1:]) @ self._output)


def _softmax(candidates: Sequence[Candidate], scorers: Sequence[Mapping[Kind, Scorer]]) -> NDArray[np.float64]:
    pairs = zip(candidates, scorers, strict=True)
    strengths = np.exp(
        np.clip([own[one.kind](one.evidence) if one.kind in own else -60 for one, own in pairs], -60, 60)
    )
    return strengths / (1 + rivalries(candidates) @ strengths)


def rivalries(candidates: Sequence[Candidate] | Sequence[Edit]) -> NDArray[np.bool_]:
    """[n, n]: which are readings of one place, so that at most one of them is right. Each rivals itself.

    A character that is added or dropped beside another change is, nearly always, a second account of one error.
    So are two that are added on either side of one character.
    """
    starts, ends = np.array([(one.start, one.end) for one in candidates], int).reshape(-1, 2).T
    resizes = np.array([len(one.original) != len(one.replacement) for one in candidates], bool)
    overlap = np.minimum.outer(ends, ends) - np.maximum.outer(starts, starts)
    return overlap + np.logical_or.outer(resizes, resizes) + np.outer(starts == ends, starts == ends) > 0
