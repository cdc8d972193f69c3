"""Derive the table of look-alike characters from Unihan and from glyph images."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont
from scipy import sparse
from unihan import DEBIAN_FOLDER, Unihan, common_simplified, common_traditional, read_unihan

OUTPUT = Path(__file__).parents[1] / "spellgcn" / "confusion" / "data" / "shapes.tsv"
DEBIAN_FONT = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
SIMPLIFIED_FACE = 2
HEADER = """\
# Derived from the Unihan database, (c) Unicode, Inc., and Noto Sans CJK by graphs/build_shapes.py. See NOTICE.
# A character, then its later neighbours by phonetic component, by outline and by parts. An edge is listed once.
"""
N_BY_OUTLINE = 5
N_BY_PARTS = 7

Matrix = NDArray[np.floating]


def unit_rows(matrix: Matrix) -> Matrix:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9)


def outlines(characters: list[str], font_path: Path) -> Matrix:
    """Blurred glyph images, less the mean glyph, as unit rows. Blur forgives a stroke that moved a little."""
    font = ImageFont.truetype(font_path, 60, index=SIMPLIFIED_FACE)
    images = []
    for char in characters:
        image = Image.new("L", (64, 64))
        ImageDraw.Draw(image).text((32, 30), char, fill=255, font=font, anchor="mm")
        images.append(np.asarray(image.filter(ImageFilter.GaussianBlur(2)).resize((32, 32)), np.float32).ravel())
    pixels = unit_rows(np.stack(images))
    return unit_rows(pixels - pixels.mean(axis=0))


def parts(char: str, unihan: Unihan) -> set[str]:
    """Pieces of the Cangjie and four-corner codes, which spell out a character's components and corner strokes."""
    code = unihan["kCangjie"].get(char, "")
    marked = f"^{code}$" if code else ""
    found = {marked[start : start + size] for size in (2, 3, 4) for start in range(len(marked) - size + 1)}
    corners = unihan["kFourCornerCode"].get(char, "")[:4]
    if corners:
        found |= {f"left {corners[::2]}", f"right {corners[1::2]}", f"top {corners[:2]}", f"bottom {corners[2:]}"}
    return found | set(code)


def incidence(features: Iterable[set[str]]) -> sparse.csr_array:
    """A binary character-by-feature matrix."""
    rows = list(features)
    columns = {feature: column for column, feature in enumerate(sorted(set().union(*rows)))}
    cells = np.array([(row, columns[feature]) for row, found in enumerate(rows) for feature in found]).T
    return sparse.csr_array((np.ones(cells.shape[1], np.float32), tuple(cells)), shape=(len(rows), len(columns)))


def parts_similarity(characters: list[str], unihan: Unihan) -> Matrix:
    """Cosine between sets of parts, in which a rare part counts for more."""
    matrix = incidence(parts(char, unihan) for char in characters)
    weighted = sparse.csr_array(matrix * np.log(len(characters) / matrix.sum(axis=0)))
    lengths = np.sqrt((weighted * weighted).sum(axis=1)) + 1e-9
    return ((weighted @ weighted.T).toarray() / lengths / lengths[:, None]).astype(np.float32)


def phonetic_series(char: str, unihan: Unihan) -> set[str]:
    """The series of a character or, as Unihan leaves many simplified ones out, those of its traditional forms."""
    forms = [chr(int(code[2:], 16)) for code in unihan["kTraditionalVariant"].get(char, "").split()]
    entries = unihan["kPhonetic"].get(char) or " ".join(unihan["kPhonetic"].get(form, "") for form in forms)
    return set(re.findall(r"\d+", entries))


def nearest(similarity: Matrix, pools: list[NDArray[np.intp]], count: int) -> NDArray[np.bool_]:
    """Join each character to its `count` most similar ones in each pool."""
    np.fill_diagonal(similarity, -np.inf)
    joined = np.zeros(similarity.shape, bool)
    for pool in pools:
        best = np.argsort(-similarity[:, pool], axis=1, kind="stable")[:, :count]
        np.put_along_axis(joined, pool[best], True, axis=1)
    return joined | joined.T


def parse_arguments(description: str | None, output: Path) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--unihan", type=Path, default=DEBIAN_FOLDER)
    parser.add_argument("--font", type=Path, default=DEBIAN_FONT, help="NotoSansCJK-Regular.ttc")
    parser.add_argument("--output", type=Path, default=output)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments(__doc__, OUTPUT)
    unihan = read_unihan(arguments.unihan)
    common = [common_simplified(unihan), common_traditional(unihan)]
    gb2312 = {char for char in unihan["kGB0"] if char >= "\u4e00"}
    characters = sorted(char for char in gb2312.union(unihan["kTGH"], *common) if "\u4e00" <= char <= "\u9fff")
    # People mistake a character for one that they know, so neighbours come from each script's common characters.
    pools = [np.flatnonzero([char in pool for char in characters]) for pool in common]

    pixels = outlines(characters, arguments.font)
    outline = pixels @ pixels.T
    series = incidence(phonetic_series(char, unihan) for char in characters)
    relations = [
        (series @ series.T).toarray() > 0,
        nearest(outline.copy(), pools, N_BY_OUTLINE),
        nearest(parts_similarity(characters, unihan) + outline / 2, pools, N_BY_PARTS),
    ]
    taken = np.tri(len(characters), dtype=bool)
    columns: dict[str, list[str]] = defaultdict(list)
    for relation in relations:
        for char, row in zip(characters, relation & ~taken, strict=True):
            columns[char].append("".join(characters[index] for index in np.flatnonzero(row)))
        taken |= relation
    rows = ["\t".join([char, *columns[char]]) + "\n" for char in characters]
    arguments.output.write_text(HEADER + "".join(rows), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
