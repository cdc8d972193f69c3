"""Derive the table of simplified and traditional forms from Unihan and OpenCC."""

import argparse
from pathlib import Path

from opencc import OpenCC
from unihan import DEBIAN_FOLDER, common_traditional, from_code, read_unihan

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "text" / "data" / "scripts.tsv"
HEADER = """\
# Derived from the Unihan database, (c) Unicode, Inc., and OpenCC by graphs/build_scripts.py. See NOTICE.
# Traditional form, simplified form, and those of the two that the other script does not use.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--unihan", type=Path, default=DEBIAN_FOLDER)
    parser.add_argument("--output", type=Path, default=OUTPUT)
    arguments = parser.parse_args()

    unihan = read_unihan(arguments.unihan)
    used_in_simplified, used_in_traditional = set(unihan["kTGH"]), common_traditional(unihan)
    to_simplified, to_traditional = OpenCC("tw2s").convert, OpenCC("s2tw").convert
    characters = [chr(code) for code in range(0x4E00, 0xA000)]
    # Readers take the first form listed, so the usual ones come first.
    pairs = [
        *((to_traditional(char), char) for char in sorted(used_in_simplified)),
        *((char, to_simplified(char)) for char in characters),
        *((char, from_code(code)) for char, codes in unihan["kSimplifiedVariant"].items() for code in codes.split()),
    ]
    ordered = dict.fromkeys(
        pair for pair in pairs if pair[0] != pair[1] and "\u4e00" <= min(pair) <= max(pair) <= "\u9fff"
    )
    rows = []
    for traditional, simplified in ordered:
        exclusive = "" if traditional in used_in_simplified else traditional
        exclusive += "" if simplified in used_in_traditional else simplified
        rows.append(f"{traditional}\t{simplified}\t{exclusive}\n")
    arguments.output.write_text(HEADER + "".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
