"""Keep the large model's answer for each passage, so that nothing is paid for twice."""

import hashlib
from collections.abc import Mapping, Sequence

from spellgcn.storage.results import ResultStore
from spellgcn.storage.sealing import seal, unseal

ANSWERS_FILE = "llm-answers-1.sqlite"
"""Apart from the network's results, which cost nothing to make again and must not push these out."""


class AnswerStore:
    def __init__(self, asked: str, *, on_disk: bool) -> None:
        """`asked` tells one server, model and prompt from another."""
        from spellgcn.engine.cache import cache_folder

        self._store = ResultStore(cache_folder() / ANSWERS_FILE if on_disk else None)
        self._hash_key = hashlib.sha256(asked.encode()).digest()

    def get(self, passages: Sequence[str]) -> dict[str, str]:
        secrets = {passage: self._secret(passage) for passage in passages}
        records = self._store.get([_key(secret) for secret in secrets.values()])
        found = ((passage, unseal(records.get(_key(secret), b""), secret)) for passage, secret in secrets.items())
        return {passage: answer for passage, answer in found if answer}

    def put(self, answers: Mapping[str, str]) -> None:
        secrets = zip(map(self._secret, answers), answers.values(), strict=True)
        self._store.put({_key(secret): seal(answer, secret) for secret, answer in secrets})

    def _secret(self, passage: str) -> bytes:
        return hashlib.blake2b(passage.encode(), key=self._hash_key).digest()


def _key(secret: bytes) -> bytes:
    return hashlib.sha256(secret).digest()
