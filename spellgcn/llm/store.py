"""Keep the large model's answer for each passage, so that nothing is paid for twice."""

import hashlib
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress

from spellgcn.storage.results import ResultStore

ANSWERS_FILE = "llm-answers-1.sqlite"
"""Apart from the network's results, which cost nothing to make again and must not push these out."""


class AnswerStore:
    """An answer quotes its passage, so it is masked with a hash that only that passage gives again."""

    def __init__(self, asked: str, *, on_disk: bool) -> None:
        """`asked` tells one server, model and prompt from another."""
        from spellgcn.engine.cache import cache_folder

        self._store = ResultStore(cache_folder() / ANSWERS_FILE if on_disk else None)
        self._hash_key = hashlib.sha256(asked.encode()).digest()

    def get(self, passages: Sequence[str]) -> dict[str, str]:
        secrets = {passage: self._secret(passage) for passage in passages}
        records, answers = self._store.get([_key(secret) for secret in secrets.values()]), {}
        for passage, secret in secrets.items():
            with suppress(KeyError, zlib.error):
                answers[passage] = zlib.decompress(_masked(records[_key(secret)], secret)).decode()
        return answers

    def put(self, answers: Mapping[str, str]) -> None:
        packed = {self._secret(passage): zlib.compress(answer.encode()) for passage, answer in answers.items()}
        self._store.put({_key(secret): _masked(record, secret) for secret, record in packed.items()})

    def _secret(self, passage: str) -> bytes:
        return hashlib.blake2b(passage.encode(), key=self._hash_key).digest()


def _key(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()


def _masked(data: bytes, secret: bytes) -> bytes:
    mask = hashlib.shake_256(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
