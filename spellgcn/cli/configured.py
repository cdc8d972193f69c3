"""Correctors that follow both the settings files and the command line."""

import argparse
import os
import re
from pathlib import Path

from spellgcn.cli.options import load_corrector
from spellgcn.correction.corrector import Corrector
from spellgcn.proofreading.settings import SettingsFinder
from spellgcn.proofreading.wordfiles import read_words

_LIKE_A_FILE = re.compile(r"(?i)^[.~]*[/\\]|\.(?:txt|csv|tsv|dic|dict|xlsx?|md)$")


class ConfiguredCorrectors:
    """Each model is loaded once, however many folders' settings use it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self._arguments = arguments
        self._by_model: dict[Path | None, Corrector] = {}
        self.read_settings()

    def read_settings(self) -> None:
        """Forget what the settings files and word lists said. The models stay loaded."""
        arguments = self._arguments
        self.settings = SettingsFinder(arguments.config, isolated=arguments.no_config)
        self._terms = [term for value in arguments.terms for term in _terms(value)]
        self._by_settings: dict[int, Corrector] = {}

    def for_folder(self, folder: Path) -> Corrector:
        arguments, settings = self._arguments, self.settings.for_folder(folder)
        if id(settings) not in self._by_settings:
            model = arguments.model or settings.model
            if model not in self._by_model:
                self._by_model[model] = load_corrector(arguments, model)
            configured = self._by_model[model].with_options(
                threshold=settings.threshold if arguments.threshold is None else None,
                protect=[*settings.protect, *arguments.protect],
                replace=settings.replace | dict(arguments.replace),
                terms=[*settings.terms, *self._terms],
                select=settings.select,
                ignore=settings.ignore,
                origin=arguments.origin or settings.origin,
            )
            self._by_settings[id(settings)] = configured.with_options(select=arguments.select, ignore=arguments.ignore)
        return self._by_settings[id(settings)]


def _terms(value: str) -> list[str]:
    """A mistyped file name must not pass for a term, or the list would be ignored without a word."""
    if _LIKE_A_FILE.search(value) or (os.path.exists(value) and not os.path.isdir(value)):  # noqa: PTH110, PTH112
        return read_words(Path(value))
    return re.split("[,，、]", value)
