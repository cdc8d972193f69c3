"""Pretrained word vectors, from an encoder's embedding table or from a .vec file."""

import json
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer
from tokenizers.models import WordLevel

from spellgcn.classify.pretrained import find_folder, load_pretrained
from spellgcn.classify.tokens import normalise
from spellgcn.errors import SpellGCNError

N_SPARE_WORDS = 50_000
"""Of a .vec file, the training words are kept, and its first words up to this many, for new documents."""
_UNKNOWN = "[UNK]"


class WordVectors:
    """A word's vector is the sum of its pieces' rows in `table`, scaled to a root mean square of 1.

    A word that training has tuned has its own row in `tuned`.
    """

    def __init__(self, tokenizer: str, table: NDArray[np.floating]) -> None:
        """`tokenizer` is the JSON of a `tokenizers.Tokenizer`."""
        self.tokenizer, self.table = tokenizer, table.astype(np.float16)
        self._tokenizer = Tokenizer.from_str(tokenizer)
        self._tokenizer.no_padding()
        model = json.loads(tokenizer)["model"]
        self._unknown = model.get("unk_id", self._tokenizer.token_to_id(model.get("unk_token") or _UNKNOWN))
        self.set_tuned([], table[:0])

    def set_tuned(self, words: Sequence[str], vectors: NDArray[np.floating]) -> None:
        self.tuned_rows, self.tuned = {word: row for row, word in enumerate(words)}, vectors.astype(np.float16)

    def pieces(self, word: str) -> list[int]:
        return [piece for piece in self._tokenizer.encode(word, add_special_tokens=False).ids if piece != self._unknown]

    def of(self, words: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.zeros((len(words), self.table.shape[1]), np.float32)
        for row, word in enumerate(words):
            if word in self.tuned_rows:
                vectors[row] = self.tuned[self.tuned_rows[word]]
            else:
                total = self.table[self.pieces(word)].sum(axis=0, dtype=np.float32)
                vectors[row] = total / (np.sqrt(np.square(total).mean()) + 1e-9)
        return vectors


def load_vectors(source: str, words: Collection[str]) -> WordVectors:
    """`source` is a .vec file, an encoder's folder or its name on the Hub. `words` are those of the training set."""
    path = Path(source).expanduser()
    return _read_vec(path, words) if path.is_file() or path.suffix == ".vec" else _read_encoder(source)


def _read_encoder(name: str) -> WordVectors:
    tokenizer, model = load_pretrained(find_folder(name))
    table = model.get_input_embeddings().weight.detach().float().numpy()
    return WordVectors(tokenizer.backend_tokenizer.to_str(), table - table.mean(axis=0))


def _read_vec(path: Path, words: Collection[str]) -> WordVectors:
    """fastText's and GloVe's text format. Of words that differ only in case, the first counts."""
    rows: dict[str, NDArray[np.float32]] = {}
    width = 0
    with path.open(encoding="utf-8-sig", errors="replace", newline="\n") as file:
        for number, line in enumerate(file, start=1):
            first, *rest = line.rstrip("\r\n \t").replace("\t", " ").split(" ")
            if not rest or (not width and len(rest) == 1):  # An empty row, or the header: a count and a width.
                continue
            width, word = width or len(rest), normalise(first)
            if word in rows or (len(rows) >= N_SPARE_WORDS and word not in words) or len(rest) > width:
                continue  # A few of GloVe's words hold spaces.
            try:
                rows[word] = np.array(rest, np.float32).reshape(width)
                is_valid = bool((abs(rows[word]) < np.finfo(np.float16).max).all())
            except ValueError:
                is_valid = False
            if not is_valid:
                raise SpellGCNError(f"{path}:{number}: expected a word and {width} numbers. Is this a .vec text file?")
    if not rows:
        raise SpellGCNError(f"{path} holds no vectors. Each line must have a word and then its numbers.")
    vocabulary = {word: index for index, word in enumerate([*rows, _UNKNOWN])}
    return WordVectors(Tokenizer(WordLevel(vocabulary, _UNKNOWN)).to_str(), np.array(list(rows.values())))
