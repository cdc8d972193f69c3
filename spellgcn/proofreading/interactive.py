"""Ask the user about each finding."""

import io
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from spellgcn.correction.explanation import explain_edit
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr, user_language
from spellgcn.proofreading.findings import Choice, Finding
from spellgcn.proofreading.reports.terminal import describe, printable, shown
from spellgcn.proofreading.wordfiles import add_word


class Review:
    def __init__(self, *, colour: bool) -> None:
        self.has_quit = False
        self._colour = colour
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
        print(f"\n{describe(path, finding, colour=self._colour)}")
        for number, option in options.items():
            word = shown(edit.prefix + option.replacement + edit.suffix)
            why = explain_edit(edit, option, user_language())
            print(printable(f"  {number}) {word}  {option.confidence:.0%}, {why}"))
        prompt = _prompt(has_fix=bool(options), comments=comments)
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
        word = self._input(printable(tr("The word to protect [{word}]: ", word=guess))) or guess
        if self.has_quit:
            return False
        if not finding.is_inside(word):
            print(printable(tr("The text has no {word} at that place.", word=word)))
            return False
        try:
            add_word(words_file, word)
        except (SpellGCNError, OSError) as error:
            print(error)
            return False
        self._protected.append(word)
        print(printable(tr("Added {word} to {path}.", word=word, path=words_file)))
        return True

    def _is_protected(self, finding: Finding) -> bool:
        return any(map(finding.is_inside, self._protected))

    def _input(self, prompt: str) -> str:
        """The end of input, an interrupt or a lost terminal quits, which keeps the answers so far."""
        try:
            return input(prompt).strip()
        except (EOFError, KeyboardInterrupt, OSError):
            print()
            self.has_quit = True
            return ""


def _prompt(*, has_fix: bool, comments: bool) -> str:
    if has_fix:
        return tr("y accept, n skip, a number to pick, p protect the word, q save and quit: ")
    if comments:
        return tr("This needs your own edit. y add a comment, n skip, p protect the word, q save and quit: ")
    return tr("This needs your own edit. n skip, p protect the word, q save and quit: ")
