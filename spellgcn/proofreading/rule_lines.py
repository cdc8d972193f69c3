"""The two forms of each rule in a file, which is either a table or a list of lines such as `帐号 -> 账号`."""

import logging
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path

from spellgcn.corpora.tables import Row, Table, read_table, split_line
from spellgcn.messages import tr
from spellgcn.text.han import HAN

_ARROW = re.compile(r"(?<![-=—])[-=—]+>|[→⇒=]|(?<=\s)[-:：—]+(?=\s)")
_MARKS = ",，;；|:："
_NOUN = "(字|词|詞|词语|詞語|词汇|别字|別字|写法|寫法|用法|文)?"
_WRONG = re.compile(f"wrong|error|typo|source|original|from|(错误|錯誤|错|錯|误|变体|原){_NOUN}", re.IGNORECASE)
_RIGHT = re.compile(
    f"right|correct(ion)?|target|replacement|to|(正确|正確|正|本体|替换为?|[应改]为|[應改]為){_NOUN}", re.I
)
_HEADER_WITHIN = 5
"""Further down, a row such as `错误 正确` is a rule."""
_COMPARED = 50

log = logging.getLogger(__name__)


def parse_rules(path: Path, lines: list[str]) -> Iterator[tuple[int, str, str]]:
    """Each rule's line, wrong form and right form. A form that the line lacks is empty."""
    table = read_table(
        path, "\n".join(lines), _columns, separators="\t" + _MARKS, header_within=_HEADER_WITHIN, strict=False
    )
    header = table.header
    if _is_table(path, table, lines):
        rows = [Row(row.line, _in_table(table, row, lines[row.line - 1])) for row in table.filled_rows()]
        for row in rows:
            _warn_if_ambiguous(path, table.separator, row, lines[row.line - 1])
    else:
        rows = [Row(number, _free_form(line)) for number, line in enumerate(lines, start=1) if line.strip()]
    if not header and (header := next((row for row in rows[:_HEADER_WITHIN] if _columns(row.cells)), None)):
        rows = rows[rows.index(header) + 1 :]
    if not header and rows:
        _warn_if_half_a_header(path, rows[0])
    columns = (header and _columns(header.cells)) or (0, 1)
    for number, cells in rows:
        cells = [cell.strip() for cell in cells]
        is_numbered = len(cells) > 2 and cells[0].isdecimal() and HAN.search(cells[2]) and columns[0] == 0
        old, new = ("".join(cells[column + bool(is_numbered) :][:1]) for column in columns)
        if any(cells):
            yield number, old, new


def _columns(cells: list[str]) -> tuple[int, int] | None:
    """Those of the wrong and the right form, if `cells` is a header."""
    wrong, right = ([n for n, cell in enumerate(cells) if name.fullmatch(cell.strip())] for name in (_WRONG, _RIGHT))
    return (wrong[0], right[0]) if wrong and right else None


def _warn_if_half_a_header(path: Path, row: Row) -> None:
    """Below `正确,备注` or `正确,旧称`, each rule would replace a right form."""
    if len(row.cells) > 1 and _RIGHT.fullmatch(row.cells[0].strip()) and not _alike(*row.cells[:2]):
        log.warning(
            tr(
                "{path}:{line}: the first column is read as the wrong forms, though it starts with {name}. "
                "If that is a header, name the column of wrong forms 错误.",
                path=path,
                line=row.line,
                name=row.cells[0].strip(),
            )
        )


def _is_table(path: Path, table: Table, lines: list[str]) -> bool:
    """A header or the file's name says so, or else the separator cuts every line alike and is plainly meant in one."""
    rows = table.filled_rows()
    widths = [len(row.cells) for row in rows]
    if table.header or (path.suffix.lower() == ".csv" and table.separator in ",;"):
        return table.header is not None or widths.count(1) < len(widths) / 2
    is_even = len(set(widths)) == 1 < widths[0] and all(all(row.cells[:2]) for row in rows)
    return is_even and any(_free_form(lines[row.line - 1]) == row.cells for row in rows)


def _in_table(table: Table, row: Row, line: str) -> list[str]:
    """A line that was added to a table in another style is still read, unless it may be a single name with spaces."""
    cells = _free_form(line)
    if table.separator != "\t" and "\t" in "".join(row.cells[:2]).strip() and '"' not in line:
        return cells
    if len(row.cells) == 1:
        is_a_name = len(cells) > 2 and cells == line.split() and not HAN.search(line) and not cells[2].isdecimal()
        return row.cells if is_a_name else cells
    is_too_wide = len(row.cells) > (len(table.header.cells) if table.header else 2)
    is_a_pair = '"' not in line and _both_hold(table.separator, cells) and (is_too_wide or _alike(*cells[:2]))
    return cells if is_a_pair else row.cells


def _warn_if_ambiguous(path: Path, separator: str, row: Row, line: str) -> None:
    """A table has one separator, but `帐号 账号 见规范,第3条` may be a rule with a note."""
    first = row.cells[0].strip()
    may_be_a_rule = separator != "\t" and '"' not in line and (len(first.split()) > 2 or _ARROW.search(first, 1))
    if may_be_a_rule and "".join(row.cells[1:]).strip() and not _alike(*row.cells[:2]):
        log.warning(
            tr(
                "{path}:{line}: {first!r} is read as one form, since the file's columns are cut at {separator!r}. "
                "If it is two, put that between them. If it is one, put it in double quotes.",
                path=path,
                line=row.line,
                first=first,
                separator=separator,
            )
        )


def _alike(one: str, other: str) -> bool:
    """As a wrong form and its right form usually are."""
    return SequenceMatcher(None, one[:_COMPARED].lower(), other[:_COMPARED].lower()).ratio() >= 0.5


def _free_form(line: str) -> list[str]:
    """The columns of a rule, with the empty ones in their places."""
    if "\t" in line.strip():
        return _cut(line, "\t")
    if len(sides := _ARROW.split(line, maxsplit=1)) == 2 and all(side.strip() for side in sides):
        return [side.strip() for side in sides]
    words = line.split()
    mark = next((mark for mark in _MARKS if mark in line), None)
    return words if mark is None or _spaces_separate(mark, line, words) else _cut(line, mark)


def _spaces_separate(mark: str, line: str, words: list[str]) -> bool:
    """They do in `你好 你好，` and `帐号 账号 见规范,第3条`, but belong to the name in `Mac OS X,macOS`."""
    if len(words) < 2 or mark in words[0]:
        return _both_hold(mark, words)
    if mark in words[1][:-1] or words[1] == mark:
        return False
    before, _, after = line.partition(mark)
    return bool(HAN.search(before)) or not after.strip() or _alike(*words[:2])


def _both_hold(mark: str, words: list[str]) -> bool:
    """As in `因此,我门 因此,我们`."""
    return len(words) > 1 and mark in words[0][1:-1] and mark in words[1][1:-1]


def _cut(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in split_line(line, separator)]
