"""Print the lines of each page of the PDF on standard input, as JSON. This file runs as a program of its own.

PDFium is not safe in threads and has no limit on what it unpacks, so it gets a process whose memory is limited.
"""

import json
import re
import sys
from collections.abc import Iterator
from typing import Any

_LINE = re.compile(r"[^\r\n]+")
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\x00-\u2000]) +(?=[^\x00-\u2000])")
_FEW_CHARACTERS = 40
"""As many as a stamp, a watermark or a page number has."""


def main(most_bytes: int, most_pages: int) -> None:
    data = sys.stdin.buffer.read()
    if sys.platform == "linux":
        import resource

        limit = most_bytes + len(data)
        if not 0 <= resource.getrlimit(resource.RLIMIT_DATA)[1] < limit:
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.modules["numpy"] = None  # type: ignore[assignment]  # Only rendering needs it, and its threads take memory.
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > most_pages:
            print(json.dumps({"error": "pages"}))
            return
        for page in document:
            print(json.dumps(_page(page)))
            page.close()
    except pypdfium2.PdfiumError as error:
        print(json.dumps({"error": "password" if "password" in str(error).lower() else "damage"}))


def _page(page: Any) -> dict[str, Any]:
    from pypdfium2 import raw

    layer = page.get_textpage()
    # By index, since the page's text as a whole leaves characters out, and the boxes would no longer match.
    codes = [raw.FPDFText_GetUnicode(layer, index) for index in range(layer.count_chars())]
    text = "".join(chr(code) if code <= sys.maxunicode else "\ufffd" for code in codes)
    visible = [index for index, char in enumerate(text) if not char.isspace()]
    n_unmapped = sum(raw.FPDFText_HasUnicodeMapError(layer, index) == 1 for index in visible)
    if n_unmapped > len(visible) / 2:
        return {"lines": [], "problem": "fonts"}
    is_picture = len(visible) < _FEW_CHARACTERS and _is_picture(page, has_text=bool(visible))
    return {"lines": list(_lines(layer, text)), "problem": "picture" if is_picture else None}


def _lines(layer: Any, text: str) -> Iterator[tuple[str, float, float, float, float]]:
    """Each line's text, its left and right end, its baseline, and its height."""
    from pypdfium2 import raw

    def box(index: int) -> tuple[float, float, float, float]:
        return layer.get_charbox(index, loose=True)

    def close_gap(space: re.Match[str], offset: int) -> str:
        """Justified text and letter spacing leave gaps that are no spaces. Those between cells are wider."""
        (left, _, right, _), following = box(offset + space.start() - 1), box(offset + space.end())
        is_made_up = raw.FPDFText_IsGenerated(layer, offset + space.start()) == 1
        return "" if is_made_up and 0 <= following[0] - left < 1.7 * (right - left) else space[0]

    for found in _LINE.finditer(text):
        if line := found[0].strip():
            start = found.start() + found[0].index(line)
            first, last = box(start), box(start + len(line) - 1)
            line = _SPACE_IN_CHINESE.sub(lambda space, start=start: close_gap(space, start), line)  # type: ignore[misc]
            yield line, first[0], last[2], last[1], max(first[3] - first[1], last[3] - last[1])


def _is_picture(page: Any, *, has_text: bool) -> bool:
    """Whether the page shows something that may be writing: a large image or, with no text at all, anything."""
    from pypdfium2 import raw

    if not has_text:
        return next(page.get_objects(), None) is not None
    width, height = page.get_size()
    bounds = (image.get_bounds() for image in page.get_objects(filter=[raw.FPDF_PAGEOBJ_IMAGE]))
    return sum((right - left) * (top - bottom) for left, bottom, right, top in bounds) > width * height / 2


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
