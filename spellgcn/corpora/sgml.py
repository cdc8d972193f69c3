"""The SGML in which the SIGHAN organisers released their training essays."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

from spellgcn.corpora.pairs import Corpus, Pair
from spellgcn.text.files import read_bytes


@dataclass
class _Mistake:
    position: str
    wrong: str = ""
    correct: str = ""


@dataclass
class _Passage:
    line: int
    text: str | None = None
    mistakes: list[_Mistake] = field(default_factory=list)


class _Parser(HTMLParser):
    """Reads 2013's DOC and P, and the later years' ESSAY and PASSAGE. Neither is well-formed XML."""

    def __init__(self) -> None:
        super().__init__()
        self.passages: list[_Passage] = []
        self.by_id: dict[str | None, _Passage] = {}
        self.mistake = _Mistake("")
        self.content = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        key = attributes.get("id")
        self.content = ""
        if tag in ("p", "passage") or (tag == "mistake" and key not in self.by_id):
            self.by_id[key] = _Passage(self.getpos()[0])
            self.passages.append(self.by_id[key])
        if tag == "mistake":
            self.mistake = _Mistake(attributes.get("location") or attributes.get("wrong_position") or "")
            if self.mistake.position != "0":
                self.by_id[key].mistakes.append(self.mistake)

    def handle_data(self, data: str) -> None:
        self.content += data

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "passage") and self.passages:
            self.passages[-1].text = self.content
        elif tag == "wrong":
            self.mistake.wrong = self.content.strip()
        elif tag in ("correct", "correction"):
            self.mistake.correct = self.content.strip()


def read_sgml(path: Path) -> Corpus:
    """Read the passages, skipping those that the releases damaged."""
    parser = _Parser()
    # The releases are UTF-8 with a few broken bytes, which must cost one passage each and not the file.
    parser.feed(read_bytes(path).decode("utf-8", errors="replace"))
    corpus = Corpus(str(path))
    for passage in parser.passages:
        place = f"line {passage.line}"
        if passage.text is None:
            corpus.skipped["a mistake names no passage"].append(place)
        elif "\ufffd" in passage.text + "".join(mistake.correct for mistake in passage.mistakes):
            corpus.skipped["the text is not valid UTF-8"].append(place)
        elif (target := _correct(passage.text, passage.mistakes)) is None:
            corpus.skipped["a mistake does not match its passage"].append(place)
        else:
            corpus.pairs.append(Pair(passage.text, target, place))
    return corpus


def _correct(text: str, mistakes: list[_Mistake]) -> str | None:
    """Apply each mistake where its wrong phrase covers its position, or give None if there is no such place."""
    target = list(text)
    for mistake in mistakes:
        size = len(mistake.wrong)
        if not mistake.position.isdecimal() or size != len(mistake.correct):
            return None
        position = int(mistake.position)
        start = text.find(mistake.wrong, max(position - size, 0), position - 1 + size)
        if start < 0:
            return None
        for place, (old, new) in enumerate(zip(mistake.wrong, mistake.correct, strict=True), start):
            if old != new:
                target[place] = new
    return "".join(target)
