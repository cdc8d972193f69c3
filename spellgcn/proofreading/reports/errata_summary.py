"""The errata table's summary: how much was read, and how many findings of each kind it holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spellgcn.correction.categories import CATEGORIES, Language
from spellgcn.proofreading.document import Paragraph
from spellgcn.proofreading.findings import Finding

TITLE = {"en": "Summary", "zh": "统计"}
NO_GRADE = {
    "en": "This is a count of findings, not an official grade: some findings are wrong, and some errors are not found.",
    "zh": "以上是检查发现的问题数量，不是正式的编校质量评定：其中可能有误报，也可能有差错未被发现。",
}
_READ = {"en": "Characters read", "zh": "检查字数"}
_HEADINGS = {"en": ("Category", "Findings", "In 10,000 characters"), "zh": ("类别", "问题数", "每万字问题数")}
_ALL = {"en": "All findings", "zh": "合计"}
_LINE = {
    "en": "Characters read: {read:,}. Findings in 10,000 characters: {rate:.2f}. {kinds}",
    "zh": "检查字数：{read:,}。每万字问题数：{rate:.2f}。{kinds}",
}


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

    def rows(self, language: Language) -> Iterator[tuple[str | float, ...]]:
        """For a sheet, with the commonest kind first."""
        total = self.by_category.total()
        yield from ((_READ[language], self.n_characters), (), _HEADINGS[language])
        for category, count in self.by_category.most_common():
            yield CATEGORIES[category].title[language], count, self.rate(count)
        yield from ((_ALL[language], total, self.rate(total)), (), (NO_GRADE[language],))

    def text(self, language: Language) -> str:
        """For a terminal."""
        pair, comma, stop = ("{} {:,}", "，", "。") if language == "zh" else ("{}: {:,}", "; ", ". ")
        kinds = [pair.format(CATEGORIES[name].title[language], count) for name, count in self.by_category.most_common()]
        listed = comma.join(kinds) + stop * bool(kinds)
        values = {"read": self.n_characters, "rate": self.rate(self.by_category.total())}
        return _LINE[language].format(**values, kinds=listed[:1].upper() + listed[1:]) + NO_GRADE[language]
