"""A passage as it is shown to the network: cut, with names respelt and errors made."""

import random
import re

from spellgcn.corpora.pairs import Pair
from spellgcn.text.origins import Origin
from spellgcn.training.errors.corruptor import Corruptor, Rates
from spellgcn.training.recipe import Recipe

DENSITIES: dict[Origin, float] = {"typing": 1.0, "speech": 3.0, "ocr": 7.0, "learner": 1.0}
"""How many wrong characters each origin has, beside a typist."""

_CLAUSE = re.compile(r"[^，。；！？：,;!?]+[，。；！？：,;!?]*")
_PUNCTUATION = re.compile(r"[\W_]+")


def error_rates(recipe: Recipe, origin: Origin, *, is_dense: bool) -> Rates:
    """Machines seldom drop or double a character. Text that `is_dense` with real errors gets few made ones."""
    if is_dense:
        slips = recipe.slip_rate / 3 * (origin == "typing")
        return Rates(recipe.pair_corruption_rate, slips=slips, recorded=recipe.recorded_rate * (origin != "typing"))
    characters = min(recipe.corruption_rate * DENSITIES[origin], 1)
    if origin == "ocr":
        return Rates(characters, slips=recipe.slip_rate / 10)
    slips = recipe.slip_rate / (5 if origin == "speech" else 1)
    return Rates(characters, recipe.homophone_rate, slips, recipe.particle_rate, recipe.recorded_rate)


def shorten(text: str, length: int, origin: Origin, rng: random.Random) -> str:
    """Whole clauses of about `length` characters, with the punctuation that short text of that origin has."""
    clauses = _CLAUSE.findall(text) or [text]
    fitting = [index for index, clause in enumerate(clauses) if 4 <= len(clause) <= length]
    first = rng.choice(fitting) if fitting else min(range(len(clauses)), key=lambda index: len(clauses[index]))
    piece = clauses[first]
    for clause in clauses[first + 1 :]:
        if len(piece) + len(clause) > length:
            break
        piece += clause
    if origin == "speech":
        return _PUNCTUATION.sub("", piece) or piece
    return piece.rstrip("，。；：,;").strip() or piece


def make_example(
    pair: Pair, rates: Rates, origin: Origin, recipe: Recipe, corruptor: Corruptor, rng: random.Random
) -> Pair:
    pair = corruptor.rename(pair, recipe.name_rate, rng)
    is_clean = rng.random() < recipe.clean_share
    return Pair(pair.target if is_clean else corruptor.corrupt(pair, rates, rng, origin), pair.target)
