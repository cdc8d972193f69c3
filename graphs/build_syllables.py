"""Derive each character's toneless readings from pypinyin's."""

from collections import defaultdict
from pathlib import Path

from pypinyin.contrib.tone_convert import to_normal
from pypinyin.pinyin_dict import pinyin_dict

from spellgcn.confusion.sound import readings

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "confusion" / "data" / "syllables.tsv"
HEADER = """\
# Derived from pypinyin by graphs/build_syllables.py. See NOTICE.
# Syllables, the usual one first, then the characters that are read so.
"""


def main() -> None:
    chars: dict[str, str] = defaultdict(str)
    for char in map(chr, sorted(pinyin_dict)):
        chars[" ".join(dict.fromkeys(map(to_normal, readings(char))))] += char
    lines = (f"{sounds}\t{chars[sounds]}\n" for sounds in sorted(chars) if sounds)
    OUTPUT.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
