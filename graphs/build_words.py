"""Derive the corrector's dictionary from jieba's."""

from collections import defaultdict
from math import log
from pathlib import Path
from textwrap import wrap

from spellgcn.correction.lexicon import LONGEST_WORD
from spellgcn.text.words import dictionary

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "correction" / "data" / "words.txt"
HEADER = """\
# Derived from the dictionary of jieba by graphs/build_words.py. See NOTICE.
# A level, which is the rounded log of a count in 60 million, then simplified words of that level.
"""
LEAST_FREQUENCY = 4


def main() -> None:
    levels = defaultdict(list)
    for text, word in dictionary().items():
        if len(text) <= LONGEST_WORD and word.frequency >= LEAST_FREQUENCY:
            levels[round(log(word.frequency))].append(text)
    lines = (f"{level} {line}\n" for level in sorted(levels) for line in wrap(" ".join(levels[level]), 60))
    OUTPUT.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
