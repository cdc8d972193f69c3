"""Derive the table of character forms that standard Chinese does not use, such as 査 for 查."""

import re
from pathlib import Path

import numpy as np
from build_shapes import outlines, parse_arguments
from opencc import OpenCC
from unihan import common_simplified, common_traditional, from_code, read_unihan

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "correction" / "data" / "forms.txt"
HEADER = """\
# Derived from the Unihan database, (c) Unicode, Inc., OpenCC and Noto Sans CJK by graphs/build_forms.py. See NOTICE.
# A common simplified character, then the forms that may stand for it.
"""
VARIANT_FIELDS = "kSemanticVariant", "kSpoofingVariant", "kZVariant"
LEAST_LIKENESS = 0.7
"""Of two outlines. Their stroke counts may also differ by one at most."""
N_BY_OUTLINE = 4


def main() -> None:
    arguments = parse_arguments(__doc__, OUTPUT)
    unihan = read_unihan(arguments.unihan)
    common = sorted(common_simplified(unihan))
    from_japanese, to_simplified = OpenCC("jp2t").convert, OpenCC("t2s").convert
    # Big5 lists a few radicals, such as 釆, among its common characters.
    in_use = {*unihan["kTGH"], *unihan["kGB0"]}
    in_use |= {char for char in common_traditional(unihan) if not unihan["kRSUnicode"][char].endswith(".0")}
    forms = [char for char in map(chr, range(0x4E00, 0x9FA6)) if char not in in_use]
    strokes = {char: int(unihan["kTotalStrokes"][char].split()[0]) for char in (*common, *forms)}
    pixels = outlines([*common, *forms], arguments.font)

    table = dict.fromkeys(common, "")
    for form, likeness in zip(forms, pixels[len(common) :] @ pixels[: len(common)].T, strict=True):
        codes = re.findall(r"U\+\w+", " ".join(unihan[field].get(form, "") for field in VARIANT_FIELDS))
        # A traditional form, such as 説, is a matter of script, unless it also looks like the simplified one.
        variants = (from_japanese(form), *map(from_code, codes)) if to_simplified(form) == form else ()
        meant = set(map(to_simplified, variants))
        nearest = (common[index] for index in np.argsort(-likeness)[:N_BY_OUTLINE] if likeness[index] > LEAST_LIKENESS)
        meant |= {char for char in nearest if abs(strokes[char] - strokes[form]) <= 1}
        for char in meant & table.keys():
            table[char] += form
    rows = (f"{char} {found}\n" for char, found in table.items() if found)
    arguments.output.write_text(HEADER + "".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
