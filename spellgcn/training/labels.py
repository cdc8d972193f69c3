"""What the network should say at each token of a pair."""

import random
from typing import NamedTuple

from spellgcn.confusion.confusables import confusables, listed_words
from spellgcn.corpora.pairs import Pair
from spellgcn.text.alignment import align
from spellgcn.text.han import simplified
from spellgcn.text.slips import LONGEST_EXTRA, Slip
from spellgcn.text.vocabulary import Vocabulary

MASKED_WEIGHT = 0.3
"""Guessing a masked character costs far more loss than fixing a typo, and would otherwise drown it."""
EMPTY_MASK_SHARE = 0.3
"""For each mask that hides a character, this many stand where nothing belongs."""
LONGEST_GAP = 2


class Cell(NamedTuple):
    id: int
    label: int
    """The right token."""
    weight: float = 0.0
    """Its share in the loss, 0 where there is nothing to learn."""
    slip: int = Slip.NONE
    slip_weight: float = 0.0


def label(pair: Pair, vocabulary: Vocabulary) -> list[Cell]:
    """A cell for each token of the source, without `[CLS]` and `[SEP]`."""
    rights, slips, unknowable = list(pair.source), {}, _customary_errors(pair)
    for change in align(pair.source, pair.target):
        start, old, new = change
        if len(old) == len(new) == 1:
            rights[start] = new
        elif len(old) == len(new):
            slips[start] = Slip.SWAP_WITH_NEXT
        elif not new and len(old) <= LONGEST_EXTRA:
            slips |= dict.fromkeys(range(start, change.end), Slip.EXTRA)
        elif not old and start and len(new) <= LONGEST_GAP and new[0] in vocabulary.han_index:
            slips[len(pair.source[:start].rstrip()) - 1] = Slip.GAP_AFTER
        else:
            unknowable |= set(range(start - 1, change.end + 1))
    cells = []
    for token, offset in zip(*vocabulary.encode(pair.source), strict=True):
        right, is_known = rights[offset], offset not in unknowable
        editable = pair.source[offset] in vocabulary.han_index and right in vocabulary.han_index
        # The published network learns every position. A folded one learns only those that it may edit.
        weight = float(is_known and (editable or not vocabulary.fold))
        slip = slips.get(offset, Slip.NONE)
        cells.append(Cell(token, vocabulary.ids.get(right, vocabulary.unknown), weight, slip, float(is_known)))
    return cells


def mask(cells: list[Cell], rate: float, vocabulary: Vocabulary, rng: random.Random, *, empty: bool) -> list[Cell]:
    """Hide `rate` of the correct characters. With `empty`, add masks that hide nothing.

    So one look at a mask tells both whether a character belongs there, and which.
    """
    masked: list[Cell] = []
    for cell in cells:
        is_right = (
            cell.id == cell.label and cell.slip == Slip.NONE and vocabulary.tokens[cell.id] in vocabulary.han_index
        )
        is_free = cell.weight > 0 and is_right and not (masked and masked[-1].slip != Slip.NONE)
        if is_free and rng.random() < rate:
            masked.append(Cell(vocabulary.mask, cell.label, MASKED_WEIGHT, Slip.NONE, 1.0))
            continue
        if empty and is_free and masked and rng.random() < rate * EMPTY_MASK_SHARE:
            masked.append(Cell(vocabulary.mask, vocabulary.mask, 0.0, Slip.EXTRA, 1.0))
        masked.append(cell)
        if empty and is_free and rng.random() < rate * EMPTY_MASK_SHARE / 8:  # Some must come before punctuation.
            masked.append(Cell(vocabulary.mask, vocabulary.mask, 0.0, Slip.EXTRA, 1.0))
    return masked


def _customary_errors(pair: Pair) -> set[int]:
    """Where the target itself has a miswriting such as 阀值, which must not be learned as right."""
    source, target = (simplified(text) for text in (pair.source, pair.target))
    wrong = [(at, word) for at, word in listed_words(source) if confusables().is_always_wrong(word) and word in target]
    return {offset for start, word in wrong for offset in range(start, start + len(word))}
