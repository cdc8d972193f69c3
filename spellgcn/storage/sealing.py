"""A cache's record hints at its text, so it is masked with a secret that only the text gives again."""

import hashlib
import json
import zlib
from typing import Any


def seal(answer: object, secret: bytes) -> bytes:
    return _masked(zlib.compress(json.dumps(answer, separators=(",", ":"), default=float).encode()), secret)


def unseal(record: bytes, secret: bytes) -> Any:
    """None if the record is empty, or fails zlib's checksum."""
    try:
        return json.loads(zlib.decompress(_masked(record, secret)))
    except zlib.error:
        return None


def _masked(data: bytes, secret: bytes) -> bytes:
    mask = hashlib.shake_256(secret).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(mask)).to_bytes(len(data))
