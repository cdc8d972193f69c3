"""Correctors that follow both the settings files and the command line."""

import argparse
from pathlib import Path

from spellgcn.cli.options import load_corrector
from spellgcn.correction.corrector import Corrector
from spellgcn.proofreading.settings import SettingsFinder


class ConfiguredCorrectors:
    """Each model is loaded once, however many folders' settings use it."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.settings = SettingsFinder(arguments.config, isolated=arguments.no_config)
        self._arguments = arguments
        self._by_model: dict[Path | None, Corrector] = {}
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
                select=settings.select,
                ignore=settings.ignore,
                origin=arguments.origin or settings.origin,
            )
            self._by_settings[id(settings)] = configured.with_options(select=arguments.select, ignore=arguments.ignore)
        return self._by_settings[id(settings)]
