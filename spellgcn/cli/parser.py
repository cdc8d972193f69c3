"""Argparse in the reader's language."""

import argparse
import re
from typing import Any

from spellgcn.messages import tr, user_language

_UNBROKEN = re.compile(r"(?:[（“]*(?:[!-~]+|\S)[，。、；：！？）”]*) ?")
"""A word or a Chinese character, with the punctuation that must stay on its line."""


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # Argparse asks gettext for its own words under this name, and offers no other way to give them.
        vars(argparse)["_"] = tr
        super().__init__(formatter_class=_WideFormatter, **options)


class _WideFormatter(argparse.HelpFormatter):
    """Chinese has no spaces to break lines at, and each character fills two columns."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        if user_language() == "en":
            return super()._split_lines(text, width)
        from wcwidth import wcswidth

        lines = [""]
        for piece in _UNBROKEN.findall(" ".join(text.split())):
            if lines[-1] and wcswidth(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
        return [line.rstrip() for line in lines]

    def _format_usage(self, *arguments: Any, **options: Any) -> str:
        """Line the later lines up under the first, which starts with three wide characters."""
        usage = super()._format_usage(*arguments, **options)
        return usage if user_language() == "en" else usage.replace("\n ", "\n    ")

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "\n".join(indent + line for line in self._split_lines(text, width - len(indent)))
