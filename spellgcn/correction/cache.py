"""Keep what the examiner finds in each passage, which is nearly all the work of a check.

The threshold and a document's own terms are applied afterwards, so the cache changes no finding.
"""

import hashlib
import json
import zlib
from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path

from spellgcn.correction.candidate import Candidate, Kind
from spellgcn.correction.examiner import Examines
from spellgcn.correction.passage import Passage
from spellgcn.storage.results import ResultStore

_EXAMINING = ("confusion", "correction", "engine", "gcn", "model", "text")
"""The packages whose code and tables decide what is found."""


class CachedExaminer:
    """A record holds offsets, replacements and evidence.

    Replacements hint at the text, so a record is masked with a hash that only its passage gives again.
    """

    def __init__(self, examiner: Examines, store: ResultStore, model: str) -> None:
        """`model` tells one model and engine from another."""
        self._examiner, self._store = examiner, store
        self._hash_key = hashlib.sha256(_code_digest() + model.encode()).digest()

    def examine(self, passages: Sequence[Passage], kinds: Collection[Kind]) -> list[list[Candidate]]:
        secrets = [self._secret(passage, kinds) for passage in passages]
        keys = [hashlib.sha256(secret).digest() for secret in secrets]
        records = self._store.get(keys)
        found = list(map(_unpack, map(records.get, keys), secrets, passages))
        if missing := [index for index, candidates in enumerate(found) if candidates is None]:
            examined = self._examiner.examine([passages[index] for index in missing], kinds)
            for index, candidates in zip(missing, examined, strict=True):
                found[index], records[keys[index]] = candidates, _pack(candidates, secrets[index])
            self._store.put({keys[index]: records[keys[index]] for index in missing})
        return [candidates or [] for candidates in found]

    def _secret(self, passage: Passage, kinds: Collection[Kind]) -> bytes:
        facts = json.dumps([passage, sorted(kinds)], default=sorted)
        return hashlib.blake2b(facts.encode(), key=self._hash_key).digest()


def _pack(candidates: list[Candidate], secret: bytes) -> bytes:
    rows = [(one.kind, int(one.start), int(one.end), one.replacement, one.evidence) for one in candidates]
    return _masked(zlib.compress(json.dumps(rows, separators=(",", ":"), default=float).encode()), secret)


def _unpack(record: bytes | None, secret: bytes, passage: Passage) -> list[Candidate] | None:
    """None if there is no record, or it fails zlib's checksum."""
    try:
        rows = json.loads(zlib.decompress(_masked(record or b"", secret)))
    except zlib.error:
        return None
    return [Candidate(kind, start, passage.text[start:end], new, evidence) for kind, start, end, new, evidence in rows]


def _masked(data: bytes, secret: bytes) -> bytes:
    mask = hashlib.shake_256(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))


@cache
def _code_digest() -> bytes:
    """Two installs from Git can differ and have one version. This also stands for the layout of a record."""
    root, digest = Path(__file__).parent.parent, hashlib.sha256()
    for path in sorted(path for package in _EXAMINING for path in (root / package).rglob("*")):
        if path.suffix in (".py", ".tsv", ".txt"):
            digest.update(path.read_bytes())
    return digest.digest()
