"""Measure the shipped lists: what they cover, how many errors they mend, and what they find in real text."""

import argparse
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from eval.publishing import documents
from spellgcn import Corrector
from spellgcn.cli.running import run_command
from spellgcn.confusion.confusables import confusables, listed_words
from spellgcn.confusion.sound import syllables
from spellgcn.correction.categories import choose
from spellgcn.correction.context import Context
from spellgcn.correction.expressions import expressions
from spellgcn.correction.rules import load

RULES = (
    "spelling/idiom",
    "spelling/quotation",
    "spelling/name",
    "spelling/field-word",
    "spelling/as-of",
    "name/parent",
    "name/title",
)
LISTS = {"idioms_common": (0,), "poem_lines": (0,), "divisions": (0, 1, 2), "universities": (1,)}
"""Each reference list, and its columns of entries."""
_FREQUENT = 1000
_SENTENCES = 100
_PLACES = 300
_CONTEXT = 16


def reference(data: Path, name: str) -> list[str]:
    """The entries, the most frequent first if the list has frequencies."""
    rows = [line.split("\t") for line in (data / "lists" / f"{name}.tsv").read_text("utf-8").splitlines()]
    rows.sort(key=lambda row: -int(row[-1]) if row[-1].isdigit() else 0)
    return list(dict.fromkeys(row[at] for row in rows for at in LISTS[name] if len(row[at]) > 2))


def coverage(data: Path) -> Iterator[str]:
    listed = {one.text for one in expressions() if one.level}
    yield f"| List | Entries | Covered | Of the first {_FREQUENT:,} |\n|---|---:|---:|---:|"
    for name in LISTS:
        known = [entry in listed for entry in reference(data, name)]
        first = f"{sum(known[:_FREQUENT]) / _FREQUENT:.0%}" if LISTS[name] == (0,) else ""
        yield f"| {name} | {len(known):,} | {sum(known) / len(known):.0%} | {first} |"
    rows = [line.split("\t") for line in (data / "lists" / "divisions.tsv").read_text("utf-8").splitlines()]
    provinces, rng = sorted({row[0] for row in rows}), random.Random(0)
    moved = [rng.choice([one for one in provinces if one != row[0]]) + row[2] for row in rows]
    for name, addresses in (("right addresses", map("".join, rows)), ("counties put in another province", moved)):
        found = [bool(Context(f"他来自{one}。").found_by(load("name/parent"))) for one in addresses]
        yield f"\n`name/parent` reports {sum(found):,} of {len(found):,} {name}."


def recall(data: Path, model: str | None) -> Iterator[str]:
    """Errors inside an entry of a reference list, whether or not the shipped lists have it."""
    correctors = [Corrector.load(model, ignore=ignored) for ignored in (RULES, ())]
    lines = ((data / "validation" / f"{name}.tsv").read_text("utf-8").splitlines() for name in ("midu", "c2ec"))
    real = [(source, target) for own in lines for source, _, target in (line.partition("\t") for line in own)]
    prose = "\n".join((data / "corpus" / f"{name}.txt").read_text("utf-8") for name in ("news", "fiction"))
    yield "| Errors in | Kind | Errors | Mended without the lists | With them |\n|---|---|---:|---:|---:|"
    for name in LISTS:
        entries = reference(data, name)
        for kind, cases in (("real", list(_real_errors(real, entries))), ("made", list(_made_errors(prose, entries)))):
            results = (one.correct_batch([source for source, _ in cases]) for one in correctors)
            mended = (
                sum(entry in result.target for result, (_, entry) in zip(own, cases, strict=True)) for own in results
            )
            yield f"| {name} | {kind} | {len(cases)} | {' | '.join(map(str, mended))} |"


def _uses(text: str, heads: dict[str, list[str]]) -> Iterator[tuple[int, str]]:
    return (
        (at, one) for at in range(len(text)) for one in heads.get(text[at : at + 3], ()) if text.startswith(one, at)
    )


def _by_head(entries: list[str]) -> dict[str, list[str]]:
    heads = defaultdict(list)
    for entry in entries:
        heads[entry[:3]].append(entry)
    return heads


def _real_errors(pairs: list[tuple[str, str]], entries: list[str]) -> Iterator[tuple[str, str]]:
    heads = _by_head(entries)
    for source, target in pairs:
        if len(source) == len(target) and source != target:
            yield from ((source, entry) for _, entry in _uses(target, heads) if entry not in source)


def _made_errors(prose: str, entries: list[str]) -> Iterator[tuple[str, str]]:
    """One character of a real use becomes a homophone, drawn by its frequency. No entry is used twice."""
    rng, counts, homophones = random.Random(0), Counter(prose), defaultdict(list)
    for char in counts:
        homophones[syllables(char)[:1]].append(char)
    uses = {entry: at for at, entry in _uses(prose, _by_head(entries))}
    for entry in rng.sample(sorted(uses), min(_SENTENCES, len(uses))):
        start, at = uses[entry], rng.randrange(len(entry))
        if others := [char for char in homophones[syllables(entry[at])[:1]] if char != entry[at]]:
            (typed,) = rng.choices(others, [counts[char] ** 0.5 for char in others])
            before = re.split("[。\n]", prose[max(start - 40, 0) : start])[-1]
            after = re.split("(?<=。)|\n", prose[start + len(entry) :][:40])[0]
            if entry not in before + after:
                yield before + entry[:at] + typed + entry[at + 1 :] + after, entry


def findings(data: Path, model: str | None, domains: Sequence[str]) -> Iterator[str]:
    """Every finding, to be read. The model reads only the paragraphs that have a candidate."""
    corrector, rules = Corrector.load(model, select=RULES), [load(one) for one in sorted(choose(RULES) - {"rule"})]
    for path in (data / "documents" / "validation.jsonl", *(data / "corpus" / f"{name}.txt" for name in domains)):
        lines, found = list[str](), []
        for document in documents(path):
            starts = {one.start for rule in rules for one in document.found_by(rule)}
            lines += {document.text[document.text.rfind("\n", 0, at) + 1 :].partition("\n")[0] for at in starts}
        for result in corrector.correct_iter(lines):
            for edit in result.edits:
                before, after = result.source[: edit.start][-_CONTEXT:], result.source[edit.end :][:_CONTEXT]
                found.append(f"{path.name}, {edit.rule}: {before}[{edit.original} -> {edit.replacement}]{after}")
        yield from sorted(found)
        yield from (
            f"{path.name}, miswriting: {one}" for one in _miswritings(path, corrector.with_options(select=["spelling"]))
        )


def _miswritings(path: Path, corrector: Corrector) -> Iterator[str]:
    """A sample of the places where a listed wrong form stands. Those that the corrector mends are given."""
    places = [
        (
            document.text[max(at - 2 * _CONTEXT, 0) : at].rpartition("\n")[2],
            word,
            document.text[at + len(word) :][: 2 * _CONTEXT],
        )
        for document in documents(path)
        for at, word in listed_words(document.text)
        if confusables().is_always_wrong(word)
    ]
    sample = random.Random(0).sample(places, min(_PLACES, len(places)))
    results = corrector.correct_batch(["".join(place).partition("\n")[0] for place in sample])
    for (before, word, after), result in zip(sample, results, strict=True):
        if (mended := result.target[len(before) :][: len(word)]) in confusables().meant[word]:
            yield f"{before[-_CONTEXT:]}[{word} -> {mended}]{after[:_CONTEXT]}".replace("\n", "⏎")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["coverage", "recall", "findings"])
    parser.add_argument("data", type=Path, metavar="DATA", help="holds lists/, validation/, documents/ and corpus/")
    parser.add_argument("--model", help="a model folder; by default the shipped model")
    parser.add_argument("--domains", nargs="+", default=["news"], help="the files of corpus/ that findings reads")
    arguments = parser.parse_args()
    data, model = arguments.data, arguments.model
    # These are generators, so only the chosen one runs.
    lines = {
        "coverage": coverage(data),
        "recall": recall(data, model),
        "findings": findings(data, model, arguments.domains),
    }
    print("\n".join(lines[arguments.measure]))


if __name__ == "__main__":
    sys.exit(run_command(main))
