"""Derive each character's readings from pypinyin's.

pypinyin also lists archaic readings, which nobody types. Beside the usual one, only those that a phrase uses are kept.
"""

from collections import defaultdict
from pathlib import Path

from pypinyin.phrases_dict import phrases_dict
from pypinyin.pinyin_dict import pinyin_dict

from spellgcn.text.han import scripts

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "confusion" / "data" / "readings.tsv"
HEADER = """\
# Derived from pypinyin by graphs/build_readings.py. See NOTICE.
# Readings, the usual one first, then the characters that are read so.
"""


def main() -> None:
    used: dict[str, set[str]] = defaultdict(set)
    for phrase, readings in phrases_dict.items():
        for char, options in zip(phrase, readings, strict=False):
            used[char].update(options)
    chars: dict[str, str] = defaultdict(str)
    for code, listed in sorted(pinyin_dict.items()):
        usual, *others = listed.split(",")
        in_use = used[chr(code).translate(scripts().to_simplified)]
        chars[" ".join(dict.fromkeys([usual, *(one for one in others if one in in_use)]))] += chr(code)
    lines = (f"{sounds}\t{chars[sounds]}\n" for sounds in sorted(chars))
    OUTPUT.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
