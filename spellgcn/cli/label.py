"""Have your own large model mark the errors in documents, and write them as data for spellgcn train."""

import argparse
import logging
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from spellgcn.cli.options import Paths, encoding_name
from spellgcn.cli.running import FAILURE
from spellgcn.cli.second_reader import add_llm_options, finish_reading, second_reader
from spellgcn.errors import SpellGCNError
from spellgcn.text.json_lines import json_line

if TYPE_CHECKING:
    from spellgcn.cli.check.tally import Tally
    from spellgcn.correction.context import Context

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", action=Paths, metavar="PATH", help="a file or a folder, as for spellgcn check")
    parser.add_argument("--output", type=Path, required=True, metavar="FILE", help="a new .jsonl file")
    parser.add_argument("--exclude", action="append", default=[], metavar="PATTERN", help="as in .gitignore")
    parser.add_argument("--encoding", type=encoding_name, help="of text files (default: detect it)")
    parser.add_argument("--protect", action="append", default=[], metavar="WORD", help="never change this (repeatable)")
    parser.add_argument("--no-cache", action="store_true", help="neither use nor keep the replies of earlier runs")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--config", type=Path, metavar="FILE", help="use this settings file, not the nearest one")
    source.add_argument("--no-config", action="store_true", help="read no settings file")
    add_llm_options(parser, required=True)


def run(arguments: argparse.Namespace) -> int:
    from spellgcn.cli.check.tally import Tally
    from spellgcn.llm.labels import labelled
    from spellgcn.proofreading.rewriting import create_report

    reader, output, tally = second_reader(arguments), arguments.output, Tally()
    assert reader, "Its options are required."
    _check_output(output)
    if not (paragraphs := list(_paragraphs(arguments, tally))):
        raise SpellGCNError("There is no Chinese prose to label. Check the paths and what is excluded.")
    texts = [paragraph.text for _, paragraph in paragraphs]
    log.info("Paragraphs to label: %s, with %s characters.", f"{len(texts):,}", f"{sum(map(len, texts)):,}")
    pairs = zip(paragraphs, reader.read(texts), strict=True)
    records = [record for (path, one), opinion in pairs if (record := labelled(path.as_posix(), one, opinion))]
    if records:
        content = "".join(json_line(record) + "\n" for record in records).encode()
        create_report(output, content, quoting={path for path, _ in paragraphs})
        n_errors, n_left = sum(len(record["errors"]) for record in records), len(texts) - len(records)
        log.info("Wrote %s. Paragraphs: %s. Errors in them: %s.", output, f"{len(records):,}", f"{n_errors:,}")
        if n_left:
            log.info("Paragraphs left out, as the model gave no sure answer for them: %s.", f"{n_left:,}")
    finish_reading(arguments)
    if not records:
        raise SpellGCNError(f"{reader.model} gave no sure answer, so nothing was written. Try a larger model.")
    return FAILURE if tally.failures else 0


def _check_output(path: Path) -> None:
    """Fail now, and not after the reading has been paid for."""
    from spellgcn.proofreading.rewriting import refuse_existing

    if path.suffix.lower() != ".jsonl":
        raise SpellGCNError(f"--output takes the name of a new .jsonl file, not {path}.")
    if not path.parent.is_dir():
        raise SpellGCNError(f"{path} can't be written, as there is no folder {path.parent}. Create it.")
    refuse_existing(path)


def _paragraphs(arguments: argparse.Namespace, tally: "Tally") -> Iterator[tuple[Path, "Context"]]:
    """A folder gives only its prose formats: the comments of its code are not what the team's writers write."""
    from spellgcn.cli.check.inputs import gather
    from spellgcn.correction.wordlists import WordLists
    from spellgcn.llm.labels import paragraphs_to_label
    from spellgcn.proofreading.formats.base import SkippedError
    from spellgcn.proofreading.formats.registry import format_for
    from spellgcn.proofreading.patterns import Exclusions
    from spellgcn.proofreading.settings import SettingsFinder

    finder = SettingsFinder(arguments.config, isolated=arguments.no_config)
    exclusions = Exclusions(Path.cwd(), arguments.exclude, anywhere=True)
    lists: dict[int, WordLists] = {}

    def is_excluded(path: Path) -> bool:
        return exclusions.match(path, is_folder=path.is_dir()) or finder.excludes(path)

    for source in gather(arguments.paths, None, is_excluded, tally, filters=False):
        if not (source.is_named or format_for(source.path).is_prose):
            continue
        settings = finder.for_folder(source.real.parent)
        if id(settings) not in lists:
            lists[id(settings)] = WordLists([*settings.protect, *settings.terms, *arguments.protect], settings.replace)
        try:
            document = source.open(arguments.encoding).document
        except SpellGCNError as error:
            if isinstance(error, SkippedError) and not source.is_named:
                tally.skip(str(error))
            else:
                tally.fail(error)
            continue
        yield from ((source.path, paragraph) for paragraph in paragraphs_to_label(document, lists[id(settings)]))
