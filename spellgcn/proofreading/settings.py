"""Settings from `spellgcn.toml`, or from `[tool.spellgcn]` in `pyproject.toml`."""

import os
import tomllib
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from spellgcn.correction.categories import choose, expand
from spellgcn.correction.thresholds import NAMED_THRESHOLDS, Threshold
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, tr_later
from spellgcn.proofreading.patterns import Exclusions
from spellgcn.proofreading.wordfiles import read_rules, read_words
from spellgcn.text.files import read_text
from spellgcn.text.origins import ORIGINS

WORDS_FILE = "spellgcn-words.txt"
"""Protected words that are read without being named, and that an interactive check adds to."""
BASELINE_FILE = "spellgcn-baseline.json"

_EXAMPLES = {
    "model": '"models/law"',
    "threshold": tr_later('0.8, "cautious" or "thorough"'),
    "select": '["spelling", "particle"]',
    "ignore": '["particle"]',
    "warn": '["particle"]',
    "origin": tr_later('"typing", "speech", "ocr" or "learner"'),
    "strings": "true",
    "exclude": '["drafts/"]',
    "protect": '["鲜果食光"]',
    "protect-files": '["names.txt"]',
    "terms": '["氯吡格雷"]',
    "term-files": '["glossary.txt"]',
    "replace": '{ "帐号" = "账号" }',
    "replace-files": '["confusion.txt"]',
}


@dataclass(frozen=True)
class Settings:
    root: Path
    """The folder that relative paths and exclusions start from."""
    model: Path | None = None
    threshold: Threshold | None = None
    exclude: Exclusions = field(default_factory=lambda: Exclusions(Path(), []))
    protect: list[str] = field(default_factory=list)
    replace: dict[str, str] = field(default_factory=dict)
    terms: list[str] = field(default_factory=list)
    select: list[str] | None = None
    ignore: list[str] = field(default_factory=list)
    origin: str | None = None
    strings: bool = False
    """Whether the string literals of source code are checked."""
    own_files: frozenset[Path] = frozenset()
    """The settings and word lists themselves. They hold wrong forms on purpose, and are never checked."""
    warn: frozenset[str] = frozenset()
    """The ids of the rules whose findings fail no build."""

    def excludes(self, path: Path, *, is_folder: bool = False) -> bool:
        """`path` must be resolved."""
        return path in self.own_files or self.exclude.match(path, is_folder=is_folder)


class SettingsFinder:
    """Gives each folder the settings of the nearest folder above that has some, or else the working folder's."""

    def __init__(self, explicit: Path | None = None, *, isolated: bool = False) -> None:
        self._found: dict[Path, Settings | None] = {}
        self._fixed = Settings(Path.cwd()) if isolated else None
        if explicit:
            self._fixed = _load(explicit.resolve().parent, explicit.resolve(), _table(explicit) or {})

    def for_folder(self, folder: Path) -> Settings:
        """`folder` must be resolved."""
        if self._fixed:
            return self._fixed
        if settings := self._nearest(folder) or self._nearest(Path.cwd()):
            return settings
        self._found[Path.cwd()] = fallback = Settings(Path.cwd())
        return fallback

    def excludes(self, path: Path) -> bool:
        """Whether the settings of any folder above the resolved `path` exclude it."""
        if path.name in ("spellgcn.toml", WORDS_FILE, BASELINE_FILE):
            return True
        is_folder = path.is_dir()
        applying = {id(settings): settings for settings in map(self.for_folder, (*path.parents, Path.cwd()))}
        return any(settings.excludes(path, is_folder=is_folder) for settings in applying.values())

    def _nearest(self, folder: Path) -> Settings | None:
        if folder not in self._found:
            self._found[folder] = self._read(folder)
        return self._found[folder]

    def _read(self, folder: Path) -> Settings | None:
        for path in (folder / "spellgcn.toml", folder / "pyproject.toml"):
            if path.is_file() and (table := _table(path)) is not None:
                return _load(folder, path, table)
        above = self._nearest(folder.parent) if folder.parent != folder else None
        if not (folder / WORDS_FILE).is_file():
            return above
        # A list alone adds to the settings above it.
        base = above or Settings(folder)
        words, own = read_words(folder / WORDS_FILE), base.own_files | {(folder / WORDS_FILE).resolve()}
        return replace(base, protect=[*base.protect, *words], own_files=own)


def _table(path: Path) -> dict[str, Any] | None:
    text = read_text(path)
    if path.name == "pyproject.toml" and "spellgcn" not in text:
        return None
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SpellGCNError(
            tr(
                '{path} is not valid TOML: {error}. Chinese words need straight quotes, even as keys: "帐号" = "账号"',
                path=path,
                error=error,
            )
        ) from error
    tools = document.get("tool")
    table = tools.get("spellgcn") if isinstance(tools, dict) else None
    if not isinstance(table, dict | None):
        raise SpellGCNError(
            tr("{path}: tool.spellgcn must be a table. Put the settings under [tool.spellgcn].", path=path)
        )
    return table if table is not None or path.name == "pyproject.toml" else document


def _load(root: Path, path: Path, table: dict[str, Any]) -> Settings:
    values = {key.lower().replace("_", "-"): value for key, value in table.items()}
    if isinstance(values.get("replace"), dict) and (misplaced := _EXAMPLES.keys() & values["replace"]):
        raise SpellGCNError(
            tr(
                "{path}: {name} stands under [replace], which makes it a rule. Move it above.",
                path=path,
                name=min(misplaced),
            )
        )
    for key, value in values.items():
        if key not in _EXAMPLES:
            known = get_close_matches(key, _EXAMPLES, n=1) or _EXAMPLES
            raise SpellGCNError(
                tr("{path}: there is no setting {key}. Use {names}.", path=path, key=key, names=", ".join(known))
            )
        if not _is_valid(key, value):
            raise SpellGCNError(
                tr(
                    "{path}: {key} can't be {value}. Write it like {key} = {example}",
                    path=path,
                    key=key,
                    value=repr(value)[:60],
                    example=tr(_EXAMPLES[key]),
                )
            )
    try:
        choose(values.get("select"), values.get("ignore", []))
        warn = expand(values.get("warn", []), "warn")
    except SpellGCNError as error:
        raise SpellGCNError(tr("{name}: {detail}", name=path, detail=error)) from error

    word_files, rule_files, term_files = (
        [root / name for name in values.get(key, [])] for key in ("protect-files", "replace-files", "term-files")
    )
    if (root / WORDS_FILE).is_file():
        word_files.append(root / WORDS_FILE)
    rules = {wrong: right for file in rule_files for wrong, right in read_rules(file).items()}
    return Settings(
        root,
        root / os.path.expanduser(values["model"]) if "model" in values else None,  # noqa: PTH111  Path's raises.
        values.get("threshold"),
        Exclusions(root, values.get("exclude", [])),
        [*values.get("protect", []), *(word for file in word_files for word in read_words(file))],
        rules | values.get("replace", {}),
        [*values.get("terms", []), *(term for file in term_files for term in read_words(file))],
        values.get("select"),
        values.get("ignore", []),
        values.get("origin"),
        values.get("strings", False),
        frozenset(file.resolve() for file in (path, *word_files, *rule_files, *term_files)),
        warn,
    )


def _is_valid(key: str, value: Any) -> bool:
    if key == "model":
        return isinstance(value, str)
    if key == "strings":
        return isinstance(value, bool)
    if key == "origin":
        return isinstance(value, str) and value.lower() in ORIGINS
    if key == "threshold":
        is_name = isinstance(value, str) and value.lower() in NAMED_THRESHOLDS
        return is_name or (type(value) in (int, float) and 0 <= value <= 1)
    if key == "replace":
        return isinstance(value, dict) and all(wrong and isinstance(right, str) for wrong, right in value.items())
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
