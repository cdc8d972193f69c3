"""Score a model on files of sentence pairs."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from spellgcn.cli.options import Paths, add_category_options, add_model_options, load_corrector
from spellgcn.cli.reports import add_report_options, check_mistakes_path, print_reports, read_gold
from spellgcn.correction.categories import GROUPS, SUBSTITUTIONS
from spellgcn.scoring.outcome import Outcome


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", action=Paths, metavar="FILE", help="SIGHAN input, SGML, TSV, CSV or JSON")
    parser.add_argument("--clean", action="store_true", help="the files are correct prose, in which any edit is wrong")
    add_evaluation_options(parser)


def add_evaluation_options(parser: argparse.ArgumentParser) -> None:
    add_model_options(parser)
    add_category_options(parser.add_argument_group("categories", "Gold with wrong characters alone selects those."))
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    evaluate({str(path): path for path in arguments.files}, arguments, clean=arguments.clean)


def evaluate(files: Mapping[str, Path], arguments: argparse.Namespace, *, clean: bool = False) -> None:
    """Print a report under each name."""
    from tqdm import tqdm

    from spellgcn.corpora.pairs import Corpus, Pair
    from spellgcn.corpora.reading import read_prose

    check_mistakes_path(arguments, files.values())
    corpora = {
        name: Corpus(name, [Pair(line, line) for line in read_prose(path)]) if clean else read_gold(path)
        for name, path in files.items()
    }
    loaded = load_corrector(arguments, arguments.model)

    def run_on(name: str, corpus: Corpus) -> tuple[str, list[Outcome], str]:
        select = arguments.select or (SUBSTITUTIONS if corpus.has_only_substitutions() else None)
        corrector = loaded.with_options(select=select, ignore=arguments.ignore, origin=arguments.origin)
        results = corrector.correct_iter(pair.source for pair in corpus.pairs)
        progress = tqdm(results, total=len(corpus.pairs), unit="sentence", leave=False, disable=None, smoothing=0)
        outcomes = [Outcome.of(pair, result.target) for pair, result in zip(corpus.pairs, progress, strict=True)]
        is_default = corrector.categories == GROUPS["default"]
        return name, outcomes, "default" if is_default else ",".join(sorted(corrector.categories - {"rule"}))

    about = {"model": str(arguments.model or "shipped"), "threshold": loaded.threshold}
    about |= {"origin": arguments.origin} if arguments.origin else {}
    print_reports((run_on(name, corpus) for name, corpus in corpora.items()), arguments, **about)
