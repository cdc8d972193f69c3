"""The errata table's summary: how much was read, and how many findings of each kind it holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spellgcn.correction.categories import CATEGORIES
from spellgcn.messages import tr, tr_later, user_language
from spellgcn.proofreading.document import Paragraph
from spellgcn.proofreading.findings import Finding

NO_GRADE = tr_later(
    "This is a count of findings, not an official grade: some findings are wrong, and some errors are not found."
)


def count_characters(paragraphs: Iterable[Paragraph]) -> int:
    """Those of the prose, with its punctuation. Spaces, markup and code don't count."""
    prose = (piece.text for paragraph in paragraphs for piece in paragraph.pieces if piece.start is not None)
    return sum(len(word) for text in prose for word in text.split())


class Summary(NamedTuple):
    n_characters: int
    by_category: Counter[str]

    @classmethod
    def of(cls, findings: Iterable[Finding], n_characters: int) -> "Summary":
        return cls(n_characters, Counter(finding.edit.category for finding in findings))

    def rate(self, n_findings: int) -> float:
        return round(10_000 * n_findings / self.n_characters, 2) if self.n_characters else 0.0

    def rows(self) -> Iterator[tuple[str | float, ...]]:
        """For a sheet, with the commonest kind first."""
        total = self.by_category.total()
        yield from ((tr("Characters read"), self.n_characters), ())
        yield tr("Category"), tr("Findings"), tr("In 10,000 characters")
        for category, count in self.by_category.most_common():
            yield CATEGORIES[category].title[user_language()], count, self.rate(count)
        yield from ((tr("All findings"), total, self.rate(total)), (), (tr(NO_GRADE),))

    def text(self) -> str:
        """For a terminal."""
        kinds = tr("; ").join(
            tr("{title}: {count:,}", title=CATEGORIES[name].title[user_language()], count=count)
            for name, count in self.by_category.most_common()
        )
        listed = tr("{kinds}. ", kinds=kinds[0].upper() + kinds[1:]) if kinds else ""
        read, rate = self.n_characters, self.rate(self.by_category.total())
        counts = tr("Characters read: {read:,}. Findings in 10,000 characters: {rate:.2f}. ", read=read, rate=rate)
        return counts + listed + tr(NO_GRADE)
