"""Half-width and doubled marks in Chinese prose."""

import re
from collections.abc import Iterator

from spellgcn.correction.finders.prose import CLOSERS, HAN_RANGE, OPENERS, is_prose
from spellgcn.correction.finders.scene import Scene
from spellgcn.correction.result import Edit

FULL_WIDTH = str.maketrans(",;:?!.()", "，；：？！。（）")

_LEFT, _RIGHT = f"[{HAN_RANGE}{CLOSERS}]", f"[{HAN_RANGE}{OPENERS}]"
_END = f"(?:[ \t\u3000]*+(?:[\r\n]|\\Z)|[{CLOSERS}])"
_PAUSE = re.compile(
    rf"(?<={_LEFT}) ?(?:[,;:]|[?!？！]{{1,3}}+)(?: ?(?={_RIGHT})|(?={_END}))"
    rf"|(?<={_LEFT})(?:, ?(?=[A-Za-z0-9\ufffc])|: ?(?=[0-9\ufffc]))"
    rf"|(?<=[A-Za-z0-9%)\ufffc])(?:, ?|[;?])(?={_RIGHT})"  # Not println! 宏, nor use std::env; 之后.
)
_STOP = re.compile(rf"(?<=[{HAN_RANGE}]{_LEFT})\.(?:(?={_END})|( ?)(?={_RIGHT}))")
_NUMBERING = re.compile(r"(?:^|[\s，。；：])[第附录錄章一二三四五六七八九十]+\Z")
_HALF_WIDTH_COMMA = re.compile(f"[{HAN_RANGE}], ?[{HAN_RANGE}]")
_ELLIPSIS = re.compile(rf"(?<={_LEFT})(?:\.{{3,}}+|。{{3,}}+)(?![A-Za-z0-9/\\])")
_DOUBLED = re.compile(
    rf"(?<=[\w%)\ufffc{CLOSERS}])(?!(?<=[!-~]);)(?:[，。、；：,;]{{2,}}+|[？！][，。、；]|[，、；][？！])"
)
_NEAR = 60


def find(scene: Scene) -> Iterator[Edit]:
    for found, replacement in _faults(scene.text):
        if is_prose(scene.text, *found.span()):
            yield scene.ruled(*found.span(), replacement, "punctuation")


def _faults(text: str) -> Iterator[tuple[re.Match[str], str]]:
    yield from ((found, "……") for found in _ELLIPSIS.finditer(text))
    for found in _DOUBLED.finditer(text):
        if not found[0].isascii() or (found[0] == ",," and re.match(_RIGHT, text[found.end() : found.end() + 1])):
            yield found, _one_of(found[0])
    for found in _PAUSE.finditer(text):
        is_named = found[0][0] == found[0][-1] == " "  # As in 输入 ? 获取帮助.
        if any(mark in found[0] for mark in ",;:?!") and not is_named:
            yield found, found[0].strip().translate(FULL_WIDTH)
    yield from ((found, "。") for found in _STOP.finditer(text) if _ends_sentence(found, text))


def _one_of(marks: str) -> str:
    """The one mark that was meant. Where a pause follows a stop, either may be, and the finding has no fix."""
    distinct = list(dict.fromkeys(marks.translate(FULL_WIDTH)))
    if len(distinct) == 1 or distinct[-1] in "。？！":
        return distinct[0] if distinct[0] in "？！" else distinct[-1]
    return marks


def _ends_sentence(found: re.Match[str], text: str) -> bool:
    """A dot between characters also joins a name (约翰.史密斯). It is a stop only among half-width commas."""
    before = text[max(found.start() - _NEAR, 0) : found.start()].rpartition("\n")[2]
    if _NUMBERING.search(before):
        return False
    near = before + text[found.start() : found.end() + _NEAR].partition("\n")[0]
    return found[1] is None or ("。" not in near and "，" not in near and bool(_HALF_WIDTH_COMMA.search(near)))
