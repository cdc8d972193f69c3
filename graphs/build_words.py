"""Derive the corrector's dictionary from jieba's, and from the words of `fields.txt`."""

from collections import defaultdict
from math import log
from pathlib import Path
from textwrap import wrap

from spellgcn.confusion.confusables import confusables
from spellgcn.correction.lexicon import FAMOUS, LONGEST_WORD, read_list
from spellgcn.text.words import dictionary

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "correction" / "data" / "words.txt"
HEADER = """\
# Derived from the dictionary of jieba and from fields.txt by graphs/build_words.py. See NOTICE.
# A level, which is the rounded log of a count in 60 million, then simplified words of that level.
"""
LEAST_FREQUENCY = 4


def main() -> None:
    known = {
        text: round(log(word.frequency)) for text, word in dictionary().items() if word.frequency >= LEAST_FREQUENCY
    }
    known |= {text: max(known.get(text, 0), FAMOUS) for row in read_list("fields.txt") for text in row}
    levels = defaultdict(list)
    for text, level in known.items():
        # jieba counts some miswritten idioms and names. It may count short miswritings, which tell where words end.
        if len(text) <= LONGEST_WORD and not (len(text) > 2 and confusables().is_always_wrong(text)):
            levels[level].append(text)
    lines = (f"{level} {line}\n" for level in sorted(levels) for line in wrap(" ".join(levels[level]), 60))
    OUTPUT.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
