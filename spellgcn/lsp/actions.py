"""What the user can do about the findings at the cursor."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from lsprotocol import types

from spellgcn.correction.result import Edit
from spellgcn.lsp.diagnostics import View
from spellgcn.proofreading.anchors import Renames, link_changes
from spellgcn.proofreading.baseline import BaselineEntry
from spellgcn.proofreading.findings import Choice, Finding, accept_all, collect_changes
from spellgcn.proofreading.reports.terminal import printable, shown
from spellgcn.proofreading.safety import try_choices
from spellgcn.proofreading.settings import WORDS_FILE

ADD_WORD = "spellgcn.addWord"
IGNORE = "spellgcn.ignore"

_TITLES = {
    "accept": {"en": "Change {} to {}", "zh": "把“{}”改为“{}”"},
    "all": {"en": "Accept all {} fixes in this file", "zh": "接受本文件的全部 {} 处修改"},
    "word": {"en": "Add {} to " + WORDS_FILE, "zh": "把“{}”加入 " + WORDS_FILE},
    "ignore": {"en": "Ignore {} here", "zh": "忽略此处的“{}”"},
}
_MOST_FINDINGS = 10
"""A selection that holds more gets the actions of the first few."""
_LONGEST_WORD = 20


class CodeActions:
    """All are quick fixes. None is `source.fixAll`, which editors apply unseen on saving."""

    def __init__(self, view: View, others: Sequence[View], *, has_word_list: bool, has_versions: bool) -> None:
        """`others` are the other open files. An editor that `has_versions` refuses an edit of an older text."""
        self._view, self._others = view, others
        self._has_word_list, self._has_versions = has_word_list, has_versions

    def at(self, selection: types.Range) -> list[types.CodeAction]:
        view = self._view
        start, end = view.offset(selection.start), view.offset(selection.end)
        pairs = zip(view.report.findings, view.diagnostics, strict=False)
        near = (pair for pair in pairs for first, last in [pair[0].word_span] if first <= end and start <= last)
        actions = []
        for finding, diagnostic in islice(near, _MOST_FINDINGS):
            for action in (*self._fixes(finding), *self._refusals(finding, view.report.document.text[start:end])):
                action.diagnostics = [diagnostic]
                actions.append(action)
        fixable = [finding for finding in view.report.findings if finding.edit.has_fix]
        if actions and len(fixable) > 1:
            actions.append(self._change(self._title("all", str(len(fixable))), accept_all(fixable)))
        return actions

    def _fixes(self, finding: Finding) -> Iterator[types.CodeAction]:
        edit, word = finding.edit, finding.edit.whole_word()
        for index, (option, whole) in enumerate(zip(edit.options, word.options, strict=True) if edit.has_fix else ()):
            title = self._title("accept", word.original, whole.replacement)
            action = self._change(title, [Choice(finding, option.replacement)])
            action.is_preferred = index == 0
            yield action

    def _refusals(self, finding: Finding, selected: str) -> Iterator[types.CodeAction]:
        """The user names a longer word by selecting it."""
        is_word = 1 < len(selected) <= _LONGEST_WORD and selected.isalnum() and finding.is_inside(selected)
        word = selected if is_word else finding.word_to_protect
        if self._has_word_list and word.isalnum():
            yield self._command(self._title("word", word), ADD_WORD, word)
        context, copy = BaselineEntry.of(finding, self._view.report.with_accepted)
        yield self._command(self._title("ignore", finding.edit.whole_word().original), IGNORE, *context, str(copy))

    def _change(self, title: str, choices: Sequence[Choice]) -> types.CodeAction:
        """Links to a heading that changes follow it, in every open file."""
        own, (changes, renames) = self._view, self._tried(choices)
        edits = {own: changes}
        if renames:
            for view in (own, *self._others):
                links = link_changes(view.report.document, view.path, {own.path: renames})
                edits[view] = sorted(chain(edits.get(view, []), *links), key=lambda one: (one.start, one.end))
        texts = {
            view: [types.TextEdit(view.range(one.start, one.end), one.replacement) for one in listed]
            for view, listed in edits.items()
            if listed
        }
        versioned = [
            types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier(view.uri, view.version), listed)
            for view, listed in texts.items()
        ]
        edit = (
            types.WorkspaceEdit(document_changes=versioned)
            if self._has_versions
            else types.WorkspaceEdit({view.uri: listed for view, listed in texts.items()})
        )
        return types.CodeAction(title, types.CodeActionKind.QuickFix, edit=edit)

    def _tried(self, choices: Sequence[Choice]) -> tuple[list[Edit], Renames | None]:
        """One fix has been tried already, so for it the whole file is read again only if a heading may change."""
        document = self._view.report.document
        if len(choices) == 1 and choices[0].finding.edit.whole_word().original not in "\n".join(document.headings):
            return collect_changes(choices), None
        trial = try_choices(document, choices)
        return trial.changes, Renames(document.headings, trial.document.headings, document.ids)

    def _command(self, title: str, name: str, *arguments: str) -> types.CodeAction:
        command = types.Command(title=title, command=name, arguments=[self._view.uri, *arguments])
        return types.CodeAction(title, types.CodeActionKind.QuickFix, command=command)

    def _title(self, name: str, *values: str) -> str:
        return printable(_TITLES[name][self._view.language].format(*map(shown, values)))
