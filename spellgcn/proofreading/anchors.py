"""Keep the links to a heading working when the heading is mended.

Site generators differ in what they make of a heading's spaces and punctuation, so only letters and digits are compared,
and a link keeps its own punctuation.
"""

import os
import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from urllib.parse import quote, unquote

from spellgcn.correction.result import Edit, apply_edits
from spellgcn.proofreading.document import Document

_REPEAT = re.compile(r"(.+)([-_])(\d{1,6})")
"""The second heading of a name is `name-1`."""
_PAGE = re.compile(r"(?:/(?:_?index|readme))?(?:\.(?:mdx?|markdown|html?|ipynb|qmd|rmd))?/?$", re.IGNORECASE)
_OTHER_SITE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")


class Renames:
    """One document's headings, before and after its changes."""

    def __init__(self, before: Sequence[str], after: Sequence[str], ids: Collection[str] = ()) -> None:
        self._ids = ids
        self._before: dict[str, list[int]] = defaultdict(list)
        self._after: list[tuple[str, int]] = []
        if len(before) == len(after) and before != after:
            counts: dict[str, int] = defaultdict(int)
            for index, (old, new) in enumerate(zip(map(_letters, before), map(_letters, after), strict=True)):
                self._before[old].append(index)
                self._after.append((new, counts[new]))
                counts[new] += 1

    def __bool__(self) -> bool:
        return bool(self._after)

    def follow(self, fragment: str) -> str:
        """What a link's fragment must be now."""
        name, separator, repeat = fragment, "-", 0
        if _letters(name) not in self._before and (found := _REPEAT.fullmatch(fragment)):
            name, separator, repeat = found[1], found[2], int(found[3])
        indices = self._before.get(_letters(name), [])
        if repeat >= len(indices) or fragment in self._ids:
            return fragment
        letters, repeat = self._after[indices[repeat]]
        return _respelt(name, letters) + (f"{separator}{repeat}" if repeat else "")


def link_changes(document: Document, path: Path, renames: Mapping[Path, Renames]) -> list[list[Edit]]:
    """The edits of each link of `document`, which is at `path`, that must follow a heading in `renames`."""
    pages = {_page(file): headings for file, headings in renames.items()}
    changes = []
    for link in document.links:
        old, target = link.fragment.text, unquote(link.page)
        if _OTHER_SITE.match(target) or (not target and unquote(old) in document.ids):
            continue
        if target.startswith("/"):  # From the site's root, wherever that is.
            ending = _PAGE.sub("", target)
            found = [headings for page, headings in pages.items() if ending and page.endswith(ending)]
            headings = found[0] if len(found) == 1 else None
        else:
            headings = pages.get(_page(path.parent / target if target else path))
        if headings and (new := headings.follow(unquote(old))) != unquote(old):
            edit = Edit(0, len(old), old, quote(new) if unquote(old) != old else new, 1.0, "rule", category="rule")
            changes += [link.fragment.changes(edit, document.text)] if link.fragment.spans(edit) else []
    return changes


def _page(path: Path) -> str:
    """`guide.md`, `guide.html`, `guide/` and `guide/index.md` are one page."""
    return _PAGE.sub("", Path(os.path.abspath(path)).as_posix())  # noqa: PTH100  Links don't follow symbolic links.


def _letters(text: str) -> str:
    return "".join(char.lower()[0] for char in text if char.isalnum())


def _respelt(name: str, letters: str) -> str:
    places = [index for index, char in enumerate(name) if char.isalnum()]
    edits = []
    for tag, start, end, first, last in SequenceMatcher(None, _letters(name), letters, autojunk=False).get_opcodes():
        if tag == "insert":
            gap = places[start - 1] + 1 if start else 0
            edits.append(Edit(gap, gap, "", letters[first:last], 1.0, "rule"))
        elif tag != "equal":
            for rank, at in enumerate(places[start:end]):
                new = letters[first + rank : last if start + rank + 1 == end else min(first + rank + 1, last)]
                edits.append(Edit(at, at + 1, name[at], new, 1.0, "rule"))
    return apply_edits(name, edits)
