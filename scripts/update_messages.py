"""Bring spellgcn/messages/zh.po up to date with the source, and list what is left to translate.

A message that the source no longer has moves to the end of the file, behind `#~`. Reuse its Chinese, then delete it.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

import polib

from spellgcn.cli.main import COMMANDS
from spellgcn.messages import CATALOGUE

ROOT = Path(__file__).resolve().parents[1]
MARKERS = {"tr": 1, "tr_later": 1, "tr_plural": 2}
"""How many of each function's first arguments are messages."""


def source_files() -> dict[str, ast.Module]:
    paths = sorted((ROOT / "spellgcn").rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_bytes()) for path in paths}


def marked_calls(tree: ast.AST) -> Iterator[tuple[ast.Call, list[str]]]:
    """Each call of a marker, with the messages that are written out in it."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(call.func, ast.Name) and (count := MARKERS.get(call.func.id)):
            yield call, [str(one.value) for one in call.args[:count] if isinstance(one, ast.Constant)]


def used_messages(files: dict[str, ast.Module]) -> polib.POFile:
    """With their files, but no line numbers, which every edit would change."""
    found = [("spellgcn/cli/main.py", [module.__doc__ or ""]) for module in COMMANDS.values()]
    found += [(name, texts) for name, tree in files.items() for _, texts in marked_calls(tree) if texts]
    entries: dict[str, polib.POEntry] = {}
    for name, (text, *plural) in found:
        forms = {"msgid_plural": plural[0], "msgstr_plural": {0: ""}} if plural else {}
        entry = entries.setdefault(text, polib.POEntry(msgid=text, **forms))
        if (name, "") not in entry.occurrences:
            entry.occurrences.append((name, ""))
    template = polib.POFile()
    template.extend(entries.values())
    return template


def main() -> None:
    catalogue = polib.pofile(str(CATALOGUE), wrapwidth=0)
    catalogue.merge(used_messages(source_files()))
    catalogue.sort(key=lambda entry: entry.occurrences[:1])
    catalogue.save(newline="\n")
    for label, entries in (("translate", catalogue.untranslated_entries()), ("delete", catalogue.obsolete_entries())):
        for entry in entries:
            print(f"{label}: {entry.msgid!r}")


if __name__ == "__main__":
    main()
