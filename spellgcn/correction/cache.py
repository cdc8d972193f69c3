"""Keep what the network says of each passage and each masked question, which is nearly all the work of a check.

The threshold and the document's evidence are applied afterwards, so the cache changes no finding.
"""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from spellgcn.storage.results import ResultStore
from spellgcn.storage.sealing import seal, unseal

Key = TypeVar("Key", bound=Hashable)

_AT_ONCE = 256
_EXAMINING = ("confusion", "correction", "engine", "gcn", "model", "text")
"""The packages whose code and tables decide what is found."""


class Cache:
    """A record hints at its text, so it is masked with a hash that only the text gives again."""

    def __init__(self, store: ResultStore | None = None, model: str = "") -> None:
        """`model` tells one model and engine from another. With no store, nothing outlasts a call."""
        self._store = store
        self._hash_key = b"" if store is None else hashlib.sha256(_code_digest() + model.encode()).digest()

    def fetch(self, asked: Sequence[Key], work: Callable[[list[Key]], Iterable[Any]], salt: object = None) -> list[Any]:
        """The answers in order. `work` gets batches of the distinct ones that are missing, and gives plain data."""
        distinct, found = list(dict.fromkeys(asked)), dict[Key, Any]()
        for first in range(0, len(distinct), _AT_ONCE):
            batch = distinct[first : first + _AT_ONCE]
            secrets = {} if self._store is None else {one: self._secret(one, salt) for one in batch}
            keys = {one: hashlib.sha256(secret).digest() for one, secret in secrets.items()}
            records = {} if self._store is None else self._store.get(list(keys.values()))
            found |= {one: unseal(records.get(key, b""), secrets[one]) for one, key in keys.items()}
            if missing := [one for one in batch if found.get(one) is None]:
                found.update(zip(missing, work(missing), strict=True))
                if self._store is not None:
                    self._store.put({keys[one]: seal(found[one], secrets[one]) for one in missing})
        return [found[one] for one in asked]

    def _secret(self, *facts: object) -> bytes:
        return hashlib.blake2b(json.dumps(facts, default=sorted).encode(), key=self._hash_key).digest()


@cache
def _code_digest() -> bytes:
    """Two installs from Git can differ and have one version. This also stands for the layout of a record."""
    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    for path in sorted(path for package in _EXAMINING for path in (root / package).rglob("*")):
        if path.suffix in (".py", ".tsv", ".txt"):
            digest.update(path.read_bytes())
    return digest.digest()
