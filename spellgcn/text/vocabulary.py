"""Text to token ids, with the place in the text that each token came from."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from spellgcn.text.han import is_han

SPECIAL_TOKENS = ("[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]")

_PIECE = re.compile(r"[A-Za-z0-9Ａ-Ｚａ-ｚ０-９]+|…+|—+|\S")
_STAND_INS = {"“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "—": "-", "–": "-"}
_INVISIBLE = {"Cc", "Cf", "Mn"}
_LONGEST_TOKEN = 20


class Tokens(NamedTuple):
    """One text, without `[CLS]` and `[SEP]`."""

    ids: list[int]
    offsets: list[int]


class Vocabulary:
    """A BERT vocabulary in which every Han character is a token of its own.

    With `fold`, the encoder reads text as it did in pretraining: no white space, one token for a word or a number, and
    stand-ins for the punctuation that it lacks. Without it, every code point is one token, as in the SpellGCN paper.
    """

    def __init__(self, tokens: Sequence[str], *, fold: bool = True) -> None:
        self.tokens = list(tokens)
        self.fold = fold
        self.ids = {token: index for index, token in enumerate(tokens)}
        self.pad, self.unknown, self.first, self.last, self.mask = (self.ids[token] for token in SPECIAL_TOKENS)
        self.han = [token for token in self.ids if is_han(token)]
        """The characters that a model can read and write. Their order is that of its scores."""
        self.han_index = {char: index for index, char in enumerate(self.han)}

    def encode(self, text: str) -> Tokens:
        if not self.fold:
            return Tokens([self.ids.get(char, self.unknown) for char in text], list(range(len(text))))
        pieces = [piece for piece in _PIECE.finditer(text) if unicodedata.category(piece[0][0]) not in _INVISIBLE]
        return Tokens([self._fold(piece[0]) for piece in pieces], [piece.start() for piece in pieces])

    def _fold(self, piece: str) -> int:
        if len(piece) == 1 and piece in self.ids:
            return self.ids[piece]
        folded = _STAND_INS.get(piece[0]) or unicodedata.normalize("NFKC", piece[:_LONGEST_TOKEN]).lower()
        prefixes = (folded[:end] for end in range(len(folded), 0, -1))
        return next((self.ids[prefix] for prefix in prefixes if prefix in self.ids), self.unknown)
