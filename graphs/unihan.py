"""Read the Unihan database as Debian's `unicode-data` package installs it."""

import bz2
from collections import defaultdict
from pathlib import Path

DEBIAN_FOLDER = Path("/usr/share/unicode")

Unihan = dict[str, dict[str, str]]
"""Field name, then character, then value."""


def read_unihan(folder: Path) -> Unihan:
    paths = sorted(folder.glob("Unihan_*.txt.bz2"))
    if not paths:
        raise SystemExit(f"{folder} holds no Unihan_*.txt.bz2. Install Debian's unicode-data, or pass --unihan.")
    fields: Unihan = defaultdict(dict)
    for path in paths:
        with bz2.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                if line.startswith("U+"):
                    code, field, value = line.rstrip("\n").split("\t")
                    fields[field][from_code(code)] = value
    return fields


def from_code(code: str) -> str:
    return chr(int(code.removeprefix("U+"), 16))


def common_simplified(unihan: Unihan) -> set[str]:
    """Level 1 of the Table of General Standard Chinese Characters: its first 3,500."""
    return {char for char, entry in unihan["kTGH"].items() if int(entry.split(":")[1]) <= 3500}


def common_traditional(unihan: Unihan) -> set[str]:
    """Level 1 of Big5: 5,401 characters."""
    return {char for char, code in unihan["kBigFive"].items() if "A440" <= code <= "C67E"}
