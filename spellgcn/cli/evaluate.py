"""Score a model on files of sentence pairs."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from spellgcn.cli.options import add_model_options, load_corrector
from spellgcn.cli.reports import add_report_options, check_mistakes_path, print_reports, scorable
from spellgcn.scoring.outcome import Outcome


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="SIGHAN input, SGML, TSV, CSV or JSON")
    parser.add_argument("--clean", action="store_true", help="the files are correct prose, in which any edit is wrong")
    add_model_options(parser)
    add_report_options(parser)


def run(arguments: argparse.Namespace) -> None:
    evaluate({str(path): path for path in arguments.files}, arguments, clean=arguments.clean)


def evaluate(files: Mapping[str, Path], arguments: argparse.Namespace, *, clean: bool = False) -> None:
    """Print a report under each name."""
    from tqdm import tqdm

    from spellgcn.corpora.pairs import Corpus, Pair
    from spellgcn.corpora.reading import read_pairs, read_prose

    check_mistakes_path(arguments, files.values())
    corpora = {}
    for name, path in files.items():
        corpus = Corpus(name, [Pair(line, line) for line in read_prose(path)]) if clean else read_pairs(path)
        corpora[name] = scorable(corpus)
    corrector = load_corrector(arguments, arguments.model)

    def outcomes(corpus: Corpus) -> list[Outcome]:
        results = corrector.correct_iter(pair.source for pair in corpus.pairs)
        progress = tqdm(results, total=len(corpus.pairs), unit="sentence", leave=False, disable=None, smoothing=0)
        return [Outcome.of(pair, result.target) for pair, result in zip(corpus.pairs, progress, strict=True)]

    sets = ((name, outcomes(corpus)) for name, corpus in corpora.items())
    print_reports(sets, arguments, model=str(arguments.model or "shipped"), threshold=corrector.threshold)
