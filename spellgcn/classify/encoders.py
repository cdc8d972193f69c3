"""A frozen pretrained encoder, which gives each text the mean of its tokens' last hidden states."""

import hashlib
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from spellgcn.classify.pretrained import find_folder, load_pretrained
from spellgcn.text.spreadsheets import without_surrogates

MOST_TOKENS = 256
"""The rest of a longer text is not encoded."""
TOKENS_AT_ONCE = 2048
TEXTS_REMEMBERED = 200_000
"""300 MB at BERT's width. Past that, the texts that were asked for longest ago are forgotten."""
_MOST_CHARACTERS = 20 * MOST_TOKENS


class TextEncoder:
    """Get one from `open_encoder`, so that all the classifiers of a process share its weights and its memory."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._tokenizer, self._model = load_pretrained(folder)
        self.width: int = self._model.config.hidden_size
        self.digest = _digest(folder)
        """Tells these weights from any others, wherever they are kept."""
        # RoBERTa and MPNet start counting positions at 2.
        self._most_tokens = min(MOST_TOKENS, getattr(self._model.config, "max_position_embeddings", 512) - 2)
        self._memory: OrderedDict[bytes, NDArray[np.float16]] = OrderedDict()
        self._lock = threading.Lock()

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """[n_texts, width]. Each row has a length of 1."""
        keys = [_key(text) for text in texts]
        with self._lock:
            found = {key: self._memory[key] for key in keys if key in self._memory}
            missing = {key: text for key, text in zip(keys, texts, strict=True) if key not in found}
            found |= zip(missing, self._run(list(missing.values())), strict=True)
        vectors = np.array([found[key] for key in keys], np.float32).reshape(len(keys), self.width)
        self.remember(texts, vectors)
        return vectors

    def can_read(self, text: str) -> bool:
        """Whether the text has a letter or digit, and most of its tokens are in the vocabulary."""
        ids = self._ids(text, add_special_tokens=False)
        return any(map(str.isalnum, text)) and 2 * ids.count(self._tokenizer.unk_token_id) < len(ids)

    def remember(self, texts: Sequence[str], vectors: NDArray[np.floating]) -> None:
        """Take what `encode` gave for these texts before, as in another process."""
        with self._lock:
            for key, vector in zip(map(_key, texts), vectors, strict=True):
                self._memory[key] = vector.astype(np.float16)
                self._memory.move_to_end(key)
            while len(self._memory) > TEXTS_REMEMBERED:
                self._memory.popitem(last=False)

    def _run(self, texts: list[str]) -> NDArray[np.float16]:
        vectors = np.empty((len(texts), self.width), np.float16)
        if not texts:
            return vectors
        ids = [self._ids(text) or [0] for text in texts]
        interval = 0.5 if sys.stderr and sys.stderr.isatty() else 30
        with tqdm(desc="Encoding", total=sum(map(len, ids)), unit=" tokens", delay=2, mininterval=interval) as progress:
            for rows in _batches(ids):
                vectors[rows] = self._pool(torch.tensor([ids[row] for row in rows]))
                progress.update(len(rows) * len(ids[rows[0]]))
        return vectors

    def _ids(self, text: str, **options: bool) -> list[int]:
        readable = without_surrogates(text[:_MOST_CHARACTERS])
        return self._tokenizer.encode(readable, truncation=True, max_length=self._most_tokens, **options)

    def _pool(self, ids: torch.Tensor) -> Any:
        with torch.no_grad(), torch.autocast("cpu", torch.bfloat16, enabled=_has_bfloat16()):
            states = self._model(input_ids=ids, attention_mask=torch.ones_like(ids)).last_hidden_state
        return torch.nn.functional.normalize(states.float().mean(dim=1)).numpy()


def open_encoder(name: str, revision: str | None = None) -> TextEncoder:
    """`name` is a folder, or a name on the Hugging Face Hub."""
    folder = find_folder(name, revision)
    return _open(folder, tuple(path.stat().st_mtime_ns for path in _weight_files(folder)))


@lru_cache(maxsize=2)
def _open(folder: Path, _changed: tuple[int, ...]) -> TextEncoder:
    return TextEncoder(folder)


def _batches(ids: list[list[int]]) -> Iterator[list[int]]:
    """Rows of one length, so that none is padded."""
    by_length: dict[int, list[int]] = {}
    for row, tokens in enumerate(ids):
        by_length.setdefault(len(tokens), []).append(row)
    for length, rows in by_length.items():
        size = TOKENS_AT_ONCE // length
        yield from (rows[start : start + size] for start in range(0, len(rows), size))


def _has_bfloat16() -> bool:
    """It is several times as fast as float32 where the processor has it, and far slower elsewhere."""
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="surrogatepass")).digest()


def _weight_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("model*.safetensors"))


def _digest(folder: Path) -> str:
    digest = hashlib.sha256()
    for path in _weight_files(folder):
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()
