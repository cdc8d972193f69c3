"""The text that is timed."""

import random
from pathlib import Path

from spellgcn.corpora.reading import read_pairs
from spellgcn.errors import SpellGCNError


def sentences(data: Path, name: str) -> list[str]:
    """A test set's distinct sentences in a seeded order. None has an ASCII character, so none reads as markup."""
    pairs = read_pairs(data / "test" / f"{name}.tsv").pairs
    kept = sorted({pair.source for pair in pairs if not any(map(str.isascii, pair.source))})
    return random.Random(0).sample(kept, len(kept))


def document(data: Path, size: int) -> str:
    """`size` characters of native documents, with a sentence in each paragraph."""
    text = "\n\n".join(pair.source for pair in read_pairs(data / "test" / "cctc.tsv").pairs)
    if len(text) < size:
        raise SpellGCNError(f"test/cctc.tsv has only {len(text):,} characters. Ask for a smaller size.")
    return text[:size]
