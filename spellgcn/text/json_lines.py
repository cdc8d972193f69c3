"""JSON that stays readable, and that any text and any reader of lines survive."""

import json
import re
from typing import Any

# `str.splitlines` ends a line at the first three, and UTF-8 can't hold half of a surrogate pair.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def json_line(record: Any) -> str:
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(record, ensure_ascii=False))
