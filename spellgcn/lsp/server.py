"""The Language Server Protocol's requests and notifications."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote, urlparse

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from spellgcn import __version__
from spellgcn.correction.explanation import user_language
from spellgcn.errors import SpellGCNError
from spellgcn.lsp.actions import ADD_WORD, IGNORE, Actions
from spellgcn.lsp.buffer import Buffer, Report
from spellgcn.lsp.diagnostics import View
from spellgcn.lsp.projects import Projects
from spellgcn.lsp.scheduler import OpenText, Scheduler
from spellgcn.proofreading.baseline import Baseline, Context, Entry, baseline_for
from spellgcn.proofreading.formats.code import suffix_of
from spellgcn.proofreading.formats.registry import TEXT_FORMATS
from spellgcn.proofreading.settings import WORDS_FILE
from spellgcn.proofreading.wordfiles import add_word

_SUFFIXES = {kind.name.lower(): kind.suffixes[0] for kind in TEXT_FORMATS}
"""By an editor's name for a language."""
_PATIENCE = 2
"""Seconds that a request for actions waits for the findings of the present text."""


class Server:
    def __init__(self, projects: Projects, *, has_word_list: bool = True) -> None:
        self._projects, self._has_word_list = projects, has_word_list
        self._scheduler = Scheduler(projects, self._draw, self._publish)
        self._language, self._has_versions, self._was_shut_down = user_language(), False, False
        # Whole texts, since pygls puts a partial change on the wrong line after a form feed or U+2028.
        self._client = LanguageServer("spellgcn", __version__, types.TextDocumentSyncKind.Full)
        handlers: dict[str, Callable[..., Any]] = {
            types.INITIALIZE: self._initialize,
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_DID_OPEN: self._open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: lambda _: None,
        }
        for method, handler in handlers.items():
            self._client.feature(method)(partial(handler))  # pygls sets attributes, which a method can't have.
        options = types.CodeActionOptions(code_action_kinds=[types.CodeActionKind.QuickFix])
        self._client.feature(types.TEXT_DOCUMENT_CODE_ACTION, options)(partial(self._actions))

        @self._client.command(ADD_WORD)
        async def _add_word(uri: str, word: str) -> None:
            await self._save(uri, lambda _, home: add_word(home / WORDS_FILE, word))

        @self._client.command(IGNORE)
        async def _ignore(uri: str, before: str, text: str, after: str, copy: str) -> None:
            await self._save(uri, partial(_accept, Entry(Context(before, text, after), int(copy))))

    def serve(self, source: BinaryIO, output: BinaryIO) -> int:
        """Until the editor leaves. The protocol asks for status 1 if it did so without a shutdown."""
        try:
            self._client.start_io(source, output)
        finally:
            self._scheduler.close()
        return 0 if self._was_shut_down else 1

    def _initialize(self, params: types.InitializeParams) -> None:
        if params.locale:
            self._language = "zh" if params.locale.lower().startswith("zh") else "en"
        workspace = params.capabilities.workspace
        self._has_versions = bool(workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes)
        uris = [params.root_uri or "", *(folder.uri for folder in params.workspace_folders or ())]
        self._projects.workspaces = [Path(path).resolve() for path in map(to_fs_path, uris) if path]
        logging.getLogger("spellgcn").addHandler(_Notices(self._client))
        self._checking = asyncio.create_task(self._scheduler.run())

    def _shut_down(self, _: None) -> None:
        self._was_shut_down = True
        self._scheduler.texts.clear()

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        file = OpenText(item.uri, Buffer(self._path(item), self._projects))
        self._scheduler.update(file, item.text, item.version, delay=0)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if params.content_changes and (file := self._scheduler.texts.get(params.text_document.uri)):
            self._scheduler.update(file, params.content_changes[-1].text, params.text_document.version)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        self._scheduler.texts.pop(params.text_document.uri, None)
        self._client.text_document_publish_diagnostics(types.PublishDiagnosticsParams(params.text_document.uri, []))

    async def _actions(self, params: types.CodeActionParams) -> list[types.CodeAction]:
        file, only = self._scheduler.texts.get(params.text_document.uri), params.context.only
        if not file or (only and types.CodeActionKind.QuickFix not in only):
            return []
        version = file.version
        with suppress(TimeoutError):
            await asyncio.wait_for(file.is_shown.wait(), _PATIENCE)
        if not (view := file.view) or not view.version == version == file.version:
            return []
        others = [
            one.view
            for one in self._scheduler.texts.values()
            if one is not file and one.view and one.view.version == one.version
        ]
        actions = Actions(view, others, has_word_list=self._has_word_list, has_versions=self._has_versions)
        return await asyncio.to_thread(actions.at, params.range)

    async def _save(self, uri: str, write: Callable[[Path, Path], None]) -> None:
        """Call `write` with an open file's path and its project's folder, and then check with what it wrote."""
        if not (file := self._scheduler.texts.get(uri)):
            return
        path = file.buffer.path
        try:
            await self._scheduler.in_thread(lambda: write(path, self._projects.home(path)))
        except (SpellGCNError, OSError) as error:
            self._client.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))
        await self._scheduler.follow_settings()

    def _path(self, item: types.TextDocumentItem) -> Path:
        """Text that is no file, such as a new tab or a notebook's cell, gets a name that says how to read it."""
        if item.uri.startswith("file:") and (path := to_fs_path(item.uri)):
            return Path(path).resolve()
        suffix = _SUFFIXES.get(item.language_id) or suffix_of(item.language_id) or ".txt"
        stem = Path(unquote(urlparse(item.uri).path)).stem or "untitled"
        return next(iter(self._projects.workspaces), Path.cwd()) / (stem + suffix)

    def _draw(self, file: OpenText, version: int, report: Report) -> View:
        encoding = types.PositionEncodingKind(self._client.workspace.position_encoding).value
        return View(file.uri, version, file.buffer.path, report, encoding, self._language)

    def _publish(self, view: View) -> None:
        params = types.PublishDiagnosticsParams(view.uri, view.diagnostics, view.version)
        self._client.text_document_publish_diagnostics(params)


def _accept(entry: Entry, file: Path, home: Path) -> None:
    with Baseline.updating(baseline_for(file, home)) as baseline:
        baseline.add(file, entry)


class _Notices(logging.Handler):
    """Shows in the editor what the command line would print, such as that the model is being downloaded."""

    def __init__(self, client: LanguageServer) -> None:
        super().__init__()
        self._client, self._loop = client, asyncio.get_running_loop()
        self._shown: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        text = f"SpellGCN: {record.getMessage()}"
        if text not in self._shown and not self._loop.is_closed():
            self._shown.add(text)
            message = types.ShowMessageParams(types.MessageType.Info, text)
            self._loop.call_soon_threadsafe(self._client.window_show_message, message)
