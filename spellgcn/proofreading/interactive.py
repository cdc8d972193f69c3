"""Ask the user about each finding."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

from spellgcn.correction.explanation import explain_edit
from spellgcn.errors import SpellGCNError
from spellgcn.proofreading.findings import Choice, Finding
from spellgcn.proofreading.reports.terminal import describe, printable, shown
from spellgcn.proofreading.wordfiles import add_word

_HELP = "y accept, n skip, a number to pick, p protect the word, q save and quit"
_HELP_WITHOUT_FIX = "This needs your own edit. n skip, p protect the word, q save and quit"


class Review:
    def __init__(self, *, colour: bool) -> None:
        self.has_quit = False
        self._colour = colour
        self._protected: list[str] = []

    def ask(self, path: Path, findings: Sequence[Finding], words_file: Path) -> tuple[list[Choice], int]:
        """The accepted findings with their replacements, and how many are left open."""
        choices, n_open = [], 0
        for finding in findings:
            if not self._is_protected(finding) and (replacement := self._choose(path, finding, words_file)) is not None:
                choices.append(Choice(finding, replacement))
            elif not self._is_protected(finding):
                n_open += 1
        return choices, n_open

    def _choose(self, path: Path, finding: Finding, words_file: Path) -> str | None:
        if self.has_quit:
            return None
        edit = finding.edit
        options = {str(number): option for number, option in enumerate(edit.options, start=1) if edit.has_fix}
        print(f"\n{describe(path, finding, colour=self._colour)}")
        for number, option in options.items():
            word = shown(edit.prefix + option.replacement + edit.suffix)
            print(printable(f"  {number}) {word}  {option.confidence:.0%}, {explain_edit(edit, option)}"))
        prompt = _HELP if options else _HELP_WITHOUT_FIX
        while not self.has_quit:
            answer = unicodedata.normalize("NFKC", self._input(f"{prompt}: ")).lower()  # An input method types ｙ.
            if options and (answer in ("y", "yes") or answer in options):
                return options.get(answer, options["1"]).replacement
            if answer in ("n", "no") or (answer == "p" and self._protect(finding, words_file)):
                break
            self.has_quit |= answer == "q"
        return None

    def _protect(self, finding: Finding, words_file: Path) -> bool:
        edit, text = finding.edit, finding.paragraph.text
        first = (
            edit.start - 1 if len(edit.original) == 1 and text[edit.start - 1 : edit.start].isalpha() else edit.start
        )
        guess = edit.whole_word().original if edit.prefix or edit.suffix else text[first : max(edit.end, first + 2)]
        word = self._input(printable(f"The word to protect [{guess}]: ")) or guess
        if self.has_quit:
            return False
        if not _covers(word, finding):
            print(printable(f"The text has no {word} at that place."))
            return False
        try:
            add_word(words_file, word)
        except (SpellGCNError, OSError) as error:
            print(error)
            return False
        self._protected.append(word)
        print(printable(f"Added {word} to {words_file}."))
        return True

    def _is_protected(self, finding: Finding) -> bool:
        return any(_covers(word, finding) for word in self._protected)

    def _input(self, prompt: str) -> str:
        """The end of input or an interrupt quits, which keeps the answers so far."""
        try:
            return input(prompt).strip()
        except (EOFError, KeyboardInterrupt):
            print()
            self.has_quit = True
            return ""


def _covers(word: str, finding: Finding) -> bool:
    edit = finding.edit
    return bool(word) and word in finding.paragraph.text[max(edit.end - len(word), 0) : edit.start + len(word)]
