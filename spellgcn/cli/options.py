"""Options that several commands share."""

import argparse
import glob
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import spellgcn
from spellgcn.cli.second_reader import second_reader
from spellgcn.correction.categories import CATEGORIES, GROUPS
from spellgcn.messages import tr
from spellgcn.text.origins import ORIGINS

if TYPE_CHECKING:
    from spellgcn import Corrector

NAMES: dict[str, Any] = {"action": "extend", "type": re.compile(r"[^\s,，、]+").findall, "metavar": "CATEGORY,..."}
"""For an option that takes categories, groups and rule ids."""


class Paths(argparse.Action):
    """One or more paths. Windows' shells pass `*.md` on as it is, so wildcards that name no file are expanded here."""

    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        super().__init__(option_strings, dest, nargs="+", **options)

    def __call__(self, _parser: object, namespace: argparse.Namespace, values: Any, _flag: object = None) -> None:
        paths = [Path(match) for value in values for match in _matches(value)]
        setattr(namespace, self.dest, [*(getattr(namespace, self.dest) or ()), *paths])


def _matches(pattern: str) -> list[str]:
    """As on Windows, brackets are plain characters, and the lock file of an open Office document is hidden."""
    if os.path.lexists(pattern):
        return [pattern]
    found = glob.glob(pattern.replace("[", "[[]"), recursive=True)  # noqa: PTH207  Path.glob takes no absolute pattern.
    return sorted(name for name in found if not Path(name).name.startswith("~$")) or [pattern]


def add_model_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(tr("model"))
    group.add_argument("--model", type=Path, metavar="DIR", help=tr("a model folder (default: the shipped model)"))
    group.add_argument(
        "--threshold",
        type=_threshold,
        help=tr("the least confidence of an edit: 0 to 1, cautious or thorough (default: the model's own)"),
    )
    group.add_argument("--device", default="cpu", help=tr("cpu (the default), or a torch device such as cuda"))
    group.add_argument("--engine", choices=("int8", "torch"), help=tr("default: int8 on the CPU, torch elsewhere"))
    group.add_argument("--threads", type=int, metavar="N", help=tr("for the int8 engine (default: one for each core)"))


def add_settings_options(parser: argparse.ArgumentParser) -> None:
    """The options that `ConfiguredCorrectors` reads."""
    add_model_options(parser)
    group = parser.add_argument_group(tr("settings"), tr("These come on top of spellgcn.toml or [tool.spellgcn]."))
    group.add_argument(
        "--protect", action="append", default=[], metavar="WORD", help=tr("never change this (repeatable)")
    )
    group.add_argument(
        "--replace", action="append", default=[], type=_rule, metavar="WRONG=RIGHT", help=tr("a rule (repeatable)")
    )
    group.add_argument(
        "--terms",
        action="append",
        default=[],
        metavar="FILE|TERM,...",
        help=tr("names and terms: never change them, and mend near-misses (repeatable)"),
    )
    add_category_options(group)
    source = group.add_mutually_exclusive_group()
    source.add_argument("--config", type=Path, metavar="FILE", help=tr("use this settings file, not the nearest one"))
    source.add_argument("--no-config", action="store_true", help=tr("read no settings file"))


def add_category_options(group: argparse._ActionsContainer) -> None:
    group.add_argument(
        "--select",
        help=tr("find only these: {names}, or a rule's id", names=", ".join([*CATEGORIES, *GROUPS])),
        **NAMES,
    )
    group.add_argument("--ignore", default=[], help=tr("don't find these"), **NAMES)
    group.add_argument("--origin", type=str.lower, choices=ORIGINS, help=tr("how the text was made (default: typing)"))


def load_corrector(arguments: argparse.Namespace, model: Path | None) -> "Corrector":
    return spellgcn.Corrector.load(
        model,
        threshold=arguments.threshold,
        device=arguments.device,
        engine=arguments.engine,
        threads=arguments.threads,
        llm=second_reader(arguments),
    )


def encoding_name(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError as error:
        raise argparse.ArgumentTypeError(
            tr("{name!r} is unknown. Try utf-8, gb18030, big5 or utf-16.", name=name)
        ) from error
    return name


def _threshold(text: str) -> float | str:
    """The corrector judges the names, and the range."""
    try:
        return float(text)
    except ValueError:
        return text


def _rule(text: str) -> tuple[str, str]:
    wrong, sign, right = text.partition("=")
    if not wrong or not sign:
        raise argparse.ArgumentTypeError(tr("{text!r} is not a rule. Write it like 帐号=账号.", text=text))
    return wrong, right
