"""What the user can do about the findings at the cursor."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from lsprotocol import types

from spellgcn.correction.result import Edit
from spellgcn.lsp.diagnostics import View
from spellgcn.messages import tr
from spellgcn.proofreading.anchors import Renames, link_changes
from spellgcn.proofreading.baseline import BaselineEntry
from spellgcn.proofreading.findings import Choice, Finding, accept_all, collect_changes
from spellgcn.proofreading.reports.terminal import printable, shown
from spellgcn.proofreading.safety import try_choices
from spellgcn.proofreading.settings import WORDS_FILE

ADD_WORD = "spellgcn.addWord"
IGNORE = "spellgcn.ignore"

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
            title = tr("Accept all {count} fixes in this file", count=len(fixable))
            actions.append(self._change(title, accept_all(fixable)))
        return actions

    def _fixes(self, finding: Finding) -> Iterator[types.CodeAction]:
        edit, word = finding.edit, finding.edit.whole_word()
        for index, (option, whole) in enumerate(zip(edit.options, word.options, strict=True) if edit.has_fix else ()):
            title = tr("Change {old} to {new}", old=shown(word.original), new=shown(whole.replacement))
            action = self._change(title, [Choice(finding, option.replacement)])
            action.is_preferred = index == 0
            yield action

    def _refusals(self, finding: Finding, selected: str) -> Iterator[types.CodeAction]:
        """The user names a longer word by selecting it."""
        is_word = 1 < len(selected) <= _LONGEST_WORD and selected.isalnum() and finding.is_inside(selected)
        word = selected if is_word else finding.word_to_protect
        if self._has_word_list and word.isalnum():
            yield self._command(tr("Add {word} to {path}", word=word, path=WORDS_FILE), ADD_WORD, word)
        context, copy = BaselineEntry.of(finding, self._view.report.with_accepted)
        title = tr("Ignore {word} here", word=shown(finding.edit.whole_word().original))
        yield self._command(title, IGNORE, *context, str(copy))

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
        return types.CodeAction(printable(title), types.CodeActionKind.QuickFix, edit=edit)

    def _tried(self, choices: Sequence[Choice]) -> tuple[list[Edit], Renames | None]:
        """One fix has been tried already, so for it the whole file is read again only if a heading may change."""
        document = self._view.report.document
        if len(choices) == 1 and choices[0].finding.edit.whole_word().original not in "\n".join(document.headings):
            return collect_changes(choices), None
        trial = try_choices(document, choices)
        return trial.changes, Renames(document.headings, trial.document.headings, document.ids)

    def _command(self, title: str, name: str, *arguments: str) -> types.CodeAction:
        command = types.Command(title=printable(title), command=name, arguments=[self._view.uri, *arguments])
        return types.CodeAction(printable(title), types.CodeActionKind.QuickFix, command=command)
