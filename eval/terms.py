"""Measure the `term` category: terms mended in prose, false alarms on clean text, and the cost in speed.

A term of three or more characters is miswritten with homophones in a sentence of the corpus that holds it. One run of
passages in ten is used here. `fit_terms.py` uses others.
"""

import argparse
import random
import re
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from spellgcn import Corrector
from spellgcn.cli.running import run_command
from spellgcn.confusion.sound import syllables
from spellgcn.proofreading.wordfiles import read_words
from spellgcn.text.han import HAN
from spellgcn.text.words import dictionary, segment

PROSE = {
    "cars": "leisure",
    "finance": "finance",
    "food": "essays",
    "law": "law",
    "medicine": "medicine",
    "places": "news",
    "software": "software",
}
"""The part of the corpus in which each list's terms are looked for."""
N_FOLDS = 10
_SENTENCE = re.compile("[^。！？\n]+[。！？]")


class Case(NamedTuple):
    text: str
    start: int
    term: str

    def is_mended_in(self, target: str) -> bool:
        return target.count(self.term) > self.text.count(self.term)


def read_lists(data: Path) -> dict[str, list[str]]:
    return {field: read_words(data / "terms" / f"{field}.txt") for field in PROSE}


def sentences(data: Path, name: str, fold: int) -> list[str]:
    """Those of one run of passages in ten, in a seeded order."""
    runs = (data / "corpus" / f"{name}.txt").read_text("utf-8").split("\n\n")[fold::N_FOLDS]
    found = list(dict.fromkeys(one for run in runs for one in _SENTENCE.findall(run) if 12 <= len(one) <= 60))
    return random.Random(0).sample(found, len(found))


def cases(prose: Sequence[str], terms: set[str]) -> Iterator[Case]:
    """Each term comes once, where it stands as whole words. A quarter of them get two wrong characters."""
    rng, left = random.Random(0), {term for term in terms if len(term) >= 3 and not HAN.sub("", term)}
    for text in prose:
        spans = [(at, at + size) for at in range(len(text)) for size in range(3, 11) if text[at : at + size] in left]
        cuts = {start for _, start in segment(text)} if spans else set()
        if spans := [span for span in spans if cuts.issuperset(span)]:
            start, end = rng.choice(spans)
            term, chars = text[start:end], list(text)
            for place in rng.sample(range(start, end), 1 + (rng.random() < 0.25)):
                chars[place] = homophone(text[place], rng)
            if "".join(chars[start:end]) not in terms:
                left.remove(term)
                yield Case("".join(chars), start, term)


def homophone(char: str, rng: random.Random) -> str:
    """Common characters come more often, as they do from an input method."""
    others = {other: count for other, count in _by_syllable()[syllables(char)[:1]].items() if other != char}
    return rng.choices(list(others), [count**0.5 for count in others.values()])[0] if others else char


@cache
def _by_syllable() -> dict[tuple[str, ...], dict[str, int]]:
    found: dict[tuple[str, ...], dict[str, int]] = defaultdict(dict)
    for char, word in dictionary().items():
        if len(char) == 1 and char.encode("gb2312", "ignore"):
            found[syllables(char)[:1]][char] = word.frequency
    return found


def report_mending(plain: Corrector, data: Path, lists: dict[str, list[str]], count: int, fold: int) -> None:
    everything = [term for terms in lists.values() for term in terms]
    with_all, totals = plain.with_options(terms=everything), [0, 0, 0, 0]
    print("| List | Miswritten | Mended with no list | With its list | With all seven |\n|---|---:|---:|---:|---:|")
    for field, terms in lists.items():
        made = list(islice(cases(sentences(data, PROSE[field], fold), set(terms)), count))
        counts = [len(made)]
        for corrector in (plain, plain.with_options(terms=terms), with_all):
            results = corrector.correct_batch(case.text for case in made)
            counts.append(sum(case.is_mended_in(result.target) for case, result in zip(made, results, strict=True)))
        totals = [total + one for total, one in zip(totals, counts, strict=True)]
        print(f"| {field} | {' | '.join(map(str, counts))} |", flush=True)
    print(f"| All | {totals[0]} | {' | '.join(f'{one} ({one / totals[0]:.1%})' for one in totals[1:])} |")


def report_clean(plain: Corrector, lines: list[str], terms: list[str]) -> None:
    """The two correctors take turns, so that a busy machine slows both alike."""
    started = time.process_time()
    listed = plain.with_options(terms=terms)
    listed.correct("今天天气很好。")
    print(f"\n{len(terms):,} terms are indexed in {time.process_time() - started:.1f} CPU seconds.")
    seconds, changed = [0.0, 0.0], [0, 0]
    for first in range(0, len(lines), 100):
        results = []
        for side, corrector in enumerate((plain, listed)):
            started = time.process_time()
            results.append(corrector.correct_batch(lines[first : first + 100]))
            seconds[side] += time.process_time() - started
            changed[side] += sum(result.target != result.source for result in results[-1])
        for before, after in zip(*results, strict=True):
            for edit in after.edits if before.target != after.target else ():
                print(f"  {edit.original} -> {edit.replacement} ({edit.category}, {edit.confidence}): {after.source}")
    print(f"Of {len(lines):,} clean lines, {changed[0]} change with no list, and {changed[1]} with all seven.")
    print(f"CPU seconds: {seconds[0]:.1f} and {seconds[1]:.1f}. Speed falls by {1 - seconds[0] / seconds[1]:.1%}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA", help="holds terms/, corpus/ and test/clean_news.txt")
    parser.add_argument("--model", type=Path, metavar="DIR")
    parser.add_argument("--cases", type=int, default=50, help="for each list")
    parser.add_argument("--fold", type=int, default=0, choices=range(N_FOLDS), help="which tenth of the corpus")
    parser.add_argument("--clean", type=Path, metavar="FILE", help="in place of test/clean_news.txt")
    parser.add_argument("--lines", type=int, help="read only this many clean lines")
    arguments = parser.parse_args()

    lists = read_lists(arguments.data)
    clean = (arguments.clean or arguments.data / "test" / "clean_news.txt").read_text("utf-8").splitlines()
    plain = Corrector.load(arguments.model, threads=1)
    report_mending(plain, arguments.data, lists, arguments.cases, arguments.fold)
    report_clean(plain, clean[: arguments.lines], [term for terms in lists.values() for term in terms])


if __name__ == "__main__":
    sys.exit(run_command(main))
