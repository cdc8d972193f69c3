"""Score a model on labelled documents, or on files of sentence pairs."""

import argparse
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from spellgcn.cli.options import Paths, add_category_options, add_model_options, load_corrector
from spellgcn.cli.reports import ScorePrinter, add_report_options, check_mistakes_path, read_gold
from spellgcn.cli.second_reader import add_llm_options, finish_reading, second_reader
from spellgcn.correction.categories import GROUPS, SUBSTITUTIONS
from spellgcn.correction.result import character_fixes
from spellgcn.scoring.outcome import Outcome

if TYPE_CHECKING:
    from spellgcn.correction.corrector import Corrector


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        action=Paths,
        metavar="FILE",
        help="documents in JSON Lines, or pairs: SIGHAN input, SGML, TSV, CSV or JSON",
    )
    parser.add_argument("--clean", action="store_true", help="the files are correct prose, in which any edit is wrong")
    add_evaluation_options(parser)
    add_llm_options(parser)


def add_evaluation_options(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)
    add_category_options(parser.add_argument_group("categories", "Gold with wrong characters alone selects those."))
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    evaluate({str(path): path for path in arguments.files}, arguments, clean=arguments.clean)
    finish_reading(arguments)


def evaluate(files: Mapping[str, Path], arguments: argparse.Namespace, *, clean: bool = False) -> None:
    """Print a report under each name."""
    from tqdm import tqdm

    from spellgcn.corpora.pairs import Corpus, Pair
    from spellgcn.corpora.proofread import LabelledText, read_proofread
    from spellgcn.corpora.reading import read_prose

    def read(name: str, path: Path) -> Corpus | dict[str, list[LabelledText]]:
        if clean:
            return Corpus(name, [Pair(line, line) for line in read_prose(path)])
        return read_proofread(path) or read_gold(path)

    check_mistakes_path(arguments, files.values())
    golds = {name: read(name, path) for name, path in files.items()}
    loaded = load_corrector(arguments, arguments.model)
    about = {"model": str(arguments.model or "shipped"), "threshold": loaded.threshold}
    about |= {"llm": reader.model} if (reader := second_reader(arguments)) else {}
    printer = ScorePrinter(arguments, **about | ({"origin": arguments.origin} if arguments.origin else {}))
    progress = partial(tqdm, leave=False, disable=None, smoothing=0)
    for name, gold in golds.items():
        is_plain = isinstance(gold, Corpus) and gold.has_only_substitutions()
        select = arguments.select or (SUBSTITUTIONS if is_plain else None)
        corrector = loaded.with_options(select=select, ignore=arguments.ignore, origin=arguments.origin)
        if isinstance(gold, Corpus):
            results = progress(corrector.correct_iter(pair.source for pair in gold.pairs), total=len(gold.pairs))
            outcomes = [Outcome.of(pair, result.target) for pair, result in zip(gold.pairs, results, strict=True)]
            printer.sentences(name, outcomes, _settings(corrector))
        else:
            texts = {document: LabelledText.joined(paragraphs) for document, paragraphs in gold.items()}
            results = progress(corrector.correct_iter(text.source for text in texts.values()), total=len(texts))
            found = zip(texts.items(), results, strict=True)
            checked = {document: (text, character_fixes(result.edits)) for (document, text), result in found}
            printer.documents(name, checked, _settings(corrector))
    printer.write_mistakes()


def _settings(corrector: "Corrector") -> dict[str, str]:
    is_default = corrector.categories == GROUPS["default"]
    select = "default" if is_default else ",".join(sorted(corrector.categories - {"rule"}))
    return {"select": select} | ({} if corrector.origin == "typing" else {"origin": corrector.origin})
