"""Record changes of a Word paragraph's text as revisions that a reader can accept or reject."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count, pairwise
from typing import NamedTuple

from lxml import etree

from spellgcn.proofreading.findings import Choice
from spellgcn.proofreading.formats.office.package import Element, local_name
from spellgcn.proofreading.formats.office.prose import XML_SPACE, Node, node_at

AUTHOR = "SpellGCN"


class TrackedWord(NamedTuple):
    """A word of the document's text, which is struck out and written again whole."""

    choice: Choice
    start: int
    end: int
    new: list[str]
    """What each character becomes, so that it can keep its formatting. With no word, the one text to insert."""


def revisions(choices: Sequence[Choice]) -> Iterator[TrackedWord]:
    """In text order. Where part of a word is in another's way, or can't be edited, only the rest is taken."""
    ordered = sorted(choices, key=lambda choice: (choice.finding.start, choice.finding.end))
    done = 0
    for index, choice in enumerate(ordered):
        finding, edit = choice.finding, choice.finding.edit
        start, end = finding.start - len(edit.prefix), finding.end + len(edit.suffix)
        limit = ordered[index + 1].finding.start if index + 1 < len(ordered) else end
        spans = finding.paragraph.spans(replace(edit, replacement=choice.replacement).whole_word())
        if not spans or (spans[0][0], spans[-1][1]) != (start, end) or start < done or end > limit:
            start, end = finding.start, finding.end
        new = list(finding.document.text[start:end]) or [""]
        for change in finding.changes(choice.replacement):
            if change.original:
                new[change.start - start] = change.replacement
            elif change.start > start:
                new[change.start - start - 1] += change.replacement
            else:
                new[0] = change.replacement + new[0]
        done = end
        yield TrackedWord(choice, start, end, new)


class Tracker:
    def __init__(self, roots: Iterable[Element]) -> None:
        roots = list(roots)
        self.namespace = etree.QName(roots[0]).namespace or ""
        used = (element.get(self.tag("id"), "") for root in roots for element in root.iter("{*}*"))
        taken = {int(value) for value in used if value.isdecimal() and len(value) < 12}
        self._ids = (str(number) for number in count(1) if number not in taken)
        self._date = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")

    def tag(self, name: str) -> str:
        return f"{{{self.namespace}}}{name}"

    def signed(self, name: str) -> Element:
        details = {"id": next(self._ids), "author": AUTHOR, "date": self._date}
        return etree.Element(
            self.tag(name), {self.tag(key): value for key, value in details.items()}, {"w": self.namespace}
        )

    def revise(self, nodes: Sequence[Node], changes: Sequence[TrackedWord]) -> list[list[Element]]:
        """Make `changes` in one copy of a paragraph, and give for each the elements that now show it."""
        cuts = sorted({position for change in changes for position in (change.start, change.end)})
        touched = (node for node in nodes if _touches(node, changes))
        pieces = [piece for node in touched for piece in self._isolate(node, cuts)]
        shown: list[list[Element]] = [[] for _ in changes]
        # Insertions go first, while the runs beside them are still where they were.
        for index, change in sorted(enumerate(changes), key=lambda pair: pair[1].start < pair[1].end):
            if change.start == change.end:
                shown[index] = self._insert(pieces, change)
                continue
            first, last = (bisect_left(pieces, at, key=lambda piece: piece.start) for at in (change.start, change.end))
            for group in _neighbours(pieces[first:last]):
                shown[index] += self._replace(group, change)
        for element in reversed([element for elements in shown for element in elements]):
            if local_name(element) == "ins" and local_name(_parent(element)) in ("ins", "moveTo"):
                self._lift(element)
        return shown

    def _isolate(self, node: Node, cuts: Sequence[int]) -> list[Node]:
        """Give each piece of the text between two cuts a run of its own, with the same formatting."""
        near = cuts[bisect_left(cuts, node.start) : bisect_right(cuts, node.end)]
        run, text = _parent(node.element), node.element.text or ""
        template, pieces = self._template(run), []
        for start, end in pairwise(sorted({node.start, *near, node.end})):
            pieces.append(Node(self._run(template, text[start - node.start : end - node.start])[-1], start, end))
        parts = [_parent(piece.element) for piece in pieces]
        if following := list(node.element.itersiblings()):
            parts.append(self._copy(template))
            parts[-1].extend(following)
        run.remove(node.element)
        for part in reversed(parts):
            run.addnext(part)
        if all(local_name(child) == "rPr" for child in run):
            _parent(run).remove(run)
        return pieces

    def _insert(self, pieces: Sequence[Node], change: TrackedWord) -> list[Element]:
        before = node_at(pieces, change.start - 1)
        neighbour = before or node_at(pieces, change.start)
        if neighbour is None or not change.new[0]:
            return []
        run = _parent(neighbour.element)
        insertion = self.signed("ins")
        insertion.append(self._run(self._template(run), change.new[0]))
        (run.addnext if before else run.addprevious)(insertion)
        return [insertion]

    def _replace(self, pieces: Sequence[Node], change: TrackedWord) -> list[Element]:
        runs = [_parent(piece.element) for piece in pieces]
        texts = ["".join(change.new[piece.start - change.start : piece.end - change.start]) for piece in pieces]
        if texts == [piece.element.text for piece in pieces]:
            return runs
        deletion, insertion = self.signed("del"), self.signed("ins")
        insertion.extend(self._run(self._template(run), text) for run, text in zip(runs, texts, strict=True) if text)
        shown = [deletion, insertion] if len(insertion) else [deletion]
        for element in reversed(shown):
            runs[-1].addnext(element)
        deletion.extend(runs)
        for piece in pieces:
            piece.element.tag = self.tag("delText")
        return shown

    def _lift(self, insertion: Element) -> None:
        """Insertions don't nest, so someone else's is split around ours."""
        outer = _parent(insertion)
        if following := list(insertion.itersiblings()):
            rest = _empty_like(outer)
            rest.set(self.tag("id"), next(self._ids))
            rest.extend(following)
            outer.addnext(rest)
        outer.addnext(insertion)
        if not len(outer):
            _parent(outer).remove(outer)

    def _template(self, run: Element) -> Element:
        template = _empty_like(run)
        template.extend(deepcopy(child) for child in run.iterchildren(self.tag("rPr")))
        return template

    def _copy(self, template: Element) -> Element:
        run = deepcopy(template)
        for tracked_format in run.iter(self.tag("rPrChange")):
            tracked_format.set(self.tag("id"), next(self._ids))
        return run

    def _run(self, template: Element, text: str) -> Element:
        run = self._copy(template)
        etree.SubElement(run, self.tag("t"), {XML_SPACE: "preserve"}).text = text
        return run


def _touches(node: Node, changes: Sequence[TrackedWord]) -> bool:
    """Whether the node holds part of a word, or borders on an insertion."""
    first = bisect_left(changes, node.start, key=lambda change: change.end)
    last = bisect_right(changes, node.end, key=lambda change: change.start)
    return any(one.start == one.end or (one.start < node.end and one.end > node.start) for one in changes[first:last])


def _neighbours(pieces: Sequence[Node]) -> list[list[Node]]:
    """Group the runs that have nothing between them, so that no text moves into or out of a link or a bookmark."""
    groups: list[list[Node]] = []
    for piece in pieces:
        earlier = (one for one in _parent(piece.element).itersiblings(preceding=True) if local_name(one) != "proofErr")
        if groups and next(earlier, None) is _parent(groups[-1][-1].element):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    return groups


def _empty_like(element: Element) -> Element:
    empty = element.makeelement(element.tag)
    for name, value in element.items():
        empty.set(name, value)
    return empty


def _parent(element: Element) -> Element:
    parent = element.getparent()
    assert parent is not None
    return parent
