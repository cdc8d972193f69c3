"""Keep an encoder's features on disk, a part at a time, so that a benchmark that was stopped resumes."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from spellgcn.atomic import replacing
from spellgcn.classify.encoders import MOST_TOKENS, TextEncoder

TEXTS_IN_A_PART = 1000


def preload(encoder: TextEncoder, texts: Sequence[str], folder: Path) -> None:
    """Afterwards `encoder` remembers every one of `texts`."""
    folder.mkdir(parents=True, exist_ok=True)
    ordered = sorted(texts, key=len)
    for start in range(0, len(ordered), TEXTS_IN_A_PART):
        part = ordered[start : start + TEXTS_IN_A_PART]
        path = folder / f"{hashlib.sha256(ascii((encoder.digest, MOST_TOKENS, part)).encode()).hexdigest()[:32]}.npy"
        if not path.exists():
            with replacing(path) as partial, partial.open("wb") as file:
                np.save(file, encoder.encode(part).astype(np.float16))
        encoder.remember(part, np.load(path))
