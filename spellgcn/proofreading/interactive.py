"""Ask the user about each finding."""

import io
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from spellgcn.correction.categories import Language
from spellgcn.correction.explanation import explain_edit
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.findings import Choice, Finding
from spellgcn.proofreading.reports.terminal import describe, printable, shown
from spellgcn.proofreading.wordfiles import add_word

_MESSAGES: dict[str, dict[Language, str]] = {
    "help": {
        "en": "y accept, n skip, a number to pick, p protect the word, q save and quit: ",
        "zh": "y 接受，n 跳过，数字选用候选，p 保护这个词，q 保存并退出：",
    },
    "no fix": {
        "en": "This needs your own edit. n skip, p protect the word, q save and quit: ",
        "zh": "此处需要您自己修改。n 跳过，p 保护这个词，q 保存并退出：",
    },
    "comment": {
        "en": "This needs your own edit. y add a comment, n skip, p protect the word, q save and quit: ",
        "zh": "此处需要您自己修改。y 添加批注，n 跳过，p 保护这个词，q 保存并退出：",
    },
    "word": {"en": "The word to protect [{}]: ", "zh": "要保护的词 [{}]："},
    "absent": {"en": "The text has no {} at that place.", "zh": "此处没有“{}”。"},
    "added": {"en": "Added {} to {}.", "zh": "已把“{}”加入 {}。"},
}


class Review:
    def __init__(self, language: Language, *, colour: bool) -> None:
        self.has_quit = False
        self._language, self._colour = language, colour
        self._protected: list[str] = []
        if isinstance(sys.stdin, io.TextIOWrapper):  # A backspace in some terminals leaves half of a character.
            sys.stdin.reconfigure(errors="replace")

    def ask(
        self, path: Path, findings: Sequence[Finding], words_file: Path, *, comments: bool = False
    ) -> tuple[list[Choice], int]:
        """The accepted findings with their replacements, and how many are left open, other than warnings.

        If the file takes `comments`, a finding with no fix can be accepted as one.
        """
        choices, n_open = [], 0
        for finding in map(Finding.offered, findings):
            if self._is_protected(finding):
                continue
            if (replacement := self._choose(path, finding, words_file, comments=comments)) is not None:
                choices.append(Choice(finding, replacement))
            elif not self._is_protected(finding):
                n_open += not finding.is_warning
        return choices, n_open

    def _choose(self, path: Path, finding: Finding, words_file: Path, *, comments: bool) -> str | None:
        if self.has_quit:
            return None
        edit = finding.edit
        options = {str(number): option for number, option in enumerate(edit.options, start=1) if edit.has_fix}
        print(f"\n{describe(path, finding, self._language, colour=self._colour)}")
        for number, option in options.items():
            word = shown(edit.prefix + option.replacement + edit.suffix)
            why = explain_edit(edit, option, self._language)
            print(printable(f"  {number}) {word}  {option.confidence:.0%}, {why}"))
        prompt = self._message("help" if options else "comment" if comments else "no fix")
        while not self.has_quit:
            answer = unicodedata.normalize("NFKC", self._input(prompt)).lower()  # An input method types ｙ.
            if options and (answer in ("y", "yes") or answer in options):
                return options.get(answer, options["1"]).replacement
            if comments and answer in ("y", "yes"):
                return edit.original
            if answer in ("n", "no") or (answer == "p" and self._protect(finding, words_file)):
                break
            self.has_quit |= answer == "q"
        return None

    def _protect(self, finding: Finding, words_file: Path) -> bool:
        guess = finding.word_to_protect
        word = self._input(self._message("word", guess)) or guess
        if self.has_quit:
            return False
        if not finding.is_inside(word):
            print(self._message("absent", word))
            return False
        try:
            add_word(words_file, word)
        except (SpellGCNError, OSError) as error:
            print(error)
            return False
        self._protected.append(word)
        print(self._message("added", word, words_file))
        return True

    def _is_protected(self, finding: Finding) -> bool:
        return any(map(finding.is_inside, self._protected))

    def _message(self, name: str, *values: object) -> str:
        return printable(_MESSAGES[name][self._language].format(*values))

    def _input(self, prompt: str) -> str:
        """The end of input, an interrupt or a lost terminal quits, which keeps the answers so far."""
        try:
            return input(prompt).strip()
        except (EOFError, KeyboardInterrupt, OSError):
            print()
            self.has_quit = True
            return ""
