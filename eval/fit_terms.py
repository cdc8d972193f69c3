"""Fit the weights of the `term` category's scorer, and print what each bias would mend and spoil.

Misses of listed terms are made as in `terms.py`, from another tenth of the corpus. For a coined name, a person's name
in the prose counts as the miswriting, and a homophone of it as the term. Chance matches in the prose count as wrong.
"""

import argparse
import random
import sys
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from eval.terms import PROSE, Case, cases, homophone, read_lists, sentences
from spellgcn.cli.running import run_command
from spellgcn.correction.candidate import Candidate
from spellgcn.correction.categories import GROUPS
from spellgcn.correction.context import Context
from spellgcn.correction.loading import Source, load
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.proposers.terms import COSTS, near_misses
from spellgcn.correction.rules.term.near_miss import LONG_LIST, SHORT_LIST
from spellgcn.correction.wordlists import WordLists
from spellgcn.text.han import HAN
from spellgcn.text.names import SURNAMES
from spellgcn.text.words import dictionary, segment

FOLD = 1
CLEAN = ("news", "essays", "medicine", "software", "finance", "leisure", "fiction", "academic")
Evidence = dict[str, float]


def evidence_in(text: str, lists: WordLists, pipeline: Pipeline, case: Case | None = None) -> list[Evidence]:
    """Of the matches that are homophones of three or more characters, or only that of `case`."""
    context = Context(text, word_lists=lists)
    (misses,) = pipeline.propose([context], GROUPS["default"], [_every_miss])
    return [
        miss.evidence
        for miss in misses
        if not any(miss.evidence.get(name) for name in COSTS)
        if case is None or (miss.start, miss.replacement) == (case.start, case.term)
    ]


def _every_miss(contexts: Sequence[Context]) -> list[Iterator[Candidate]]:
    """With no weights, none is dropped before its look."""
    return [near_misses(context, context.word_lists.glossary, {}) for context in contexts]


def coined(prose: list[str]) -> Iterator[Case]:
    rng = random.Random(0)
    for text in prose:
        for word, start in segment(text):
            if len(word) == 3 and word[0] in SURNAMES and not HAN.sub("", word) and word not in dictionary():
                place = rng.choice((1, 2))
                yield Case(text, start, word[:place] + homophone(word[place], rng) + word[place + 1 :])
                break


def report(title: str, names: list[str], groups: dict[str, list[Evidence]], wrong: list[Evidence]) -> None:
    def matrix(rows: list[Evidence]) -> np.ndarray:
        return np.array([[row[name] for name in names] for row in rows], float)

    right = [row for rows in groups.values() for row in rows]
    fitted = LogisticRegression(max_iter=1000).fit(matrix(right + wrong), [1] * len(right) + [0] * len(wrong))
    weights = fitted.coef_[0].round(2)
    print(f"\n{title}: {dict(zip(names, weights.tolist(), strict=True))}")
    for bias in round(fitted.intercept_[0], 1) + np.array([-2, -1, 0, 1]):
        passed = {name: matrix(rows) @ weights + bias > 0 for name, rows in (groups | {"wrong": wrong}).items()}
        print(f"  bias {bias:.1f}:", ", ".join(f"{one.sum()} of {len(one)} {name}" for name, one in passed.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="holds terms/ and corpus/")
    parser.add_argument("--model", type=Path, metavar="DIR")
    arguments = parser.parse_args()

    data, pipeline = arguments.data, load(Source(arguments.model, None, "cpu", None, None)).pipeline
    lists = read_lists(data)
    everything = WordLists(terms=[term for listed in lists.values() for term in listed])
    made = (one for field in lists for one in islice(cases(sentences(data, PROSE[field], FOLD), set(lists[field])), 50))
    listed = [row for case in made for row in evidence_in(case.text, everything, pipeline, case)]
    names = [
        row
        for case in islice(coined(sentences(data, "news", FOLD)), 150)
        for row in evidence_in(case.text, WordLists(terms=[case.term]), pipeline, case)
    ]
    clean = (text for name in CLEAN for text in sentences(data, name, FOLD)[:1200])
    wrong = [row for text in clean for row in evidence_in(text, everything, pipeline)]
    report("A long list", [name for name in LONG_LIST if name != "bias"], {"listed": listed}, wrong)
    report(
        "A short list",
        [name for name in SHORT_LIST if name != "bias"],
        {"listed": listed, "coined": names},
        wrong,
    )


if __name__ == "__main__":
    sys.exit(run_command(main))
