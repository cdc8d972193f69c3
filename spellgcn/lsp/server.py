"""The Language Server Protocol's requests and notifications."""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import unquote, urlparse

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol
from pygls.uris import to_fs_path

from spellgcn import __version__
from spellgcn.errors import SpellGCNError
from spellgcn.lsp.actions import ADD_WORD, IGNORE, CodeActions
from spellgcn.lsp.buffer import Buffer, BufferReport
from spellgcn.lsp.diagnostics import View
from spellgcn.lsp.projects import Projects
from spellgcn.lsp.scheduler import CheckQueue, OpenText
from spellgcn.messages import tr
from spellgcn.proofreading.baseline import Baseline, BaselineEntry, Surroundings, baseline_for
from spellgcn.proofreading.languages import name_to_read_by
from spellgcn.proofreading.settings import WORDS_FILE
from spellgcn.proofreading.wordfiles import add_word

_PATIENCE = 2
"""Seconds that a request for actions waits for the findings of the present text."""
_UNNAMED = "file://"
"""What Neovim calls every buffer that has no name. It would show findings for this address in a new, empty buffer."""

log = logging.getLogger(__name__)


class Server:
    def __init__(self, projects: Projects, *, has_word_list: bool = True) -> None:
        self._projects, self._has_word_list = projects, has_word_list
        self._scheduler = CheckQueue(projects, self._draw, self._publish)
        self._has_versions, self._was_shut_down = False, False
        # Whole texts, since pygls puts a partial change on the wrong line after a form feed or U+2028.
        self._client = LanguageServer("spellgcn", __version__, types.TextDocumentSyncKind.Full, protocol_cls=_Protocol)
        handlers: dict[str, Callable[..., Any]] = {
            types.INITIALIZE: self._initialize,
            types.SHUTDOWN: self._shut_down,
            types.TEXT_DOCUMENT_DID_OPEN: self._open,
            types.TEXT_DOCUMENT_DID_CHANGE: self._change,
            types.TEXT_DOCUMENT_DID_CLOSE: self._close,
            types.WORKSPACE_DID_CHANGE_CONFIGURATION: lambda _: None,
            types.WORKSPACE_DID_CHANGE_WORKSPACE_FOLDERS: self._change_folders,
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
            await self._save(uri, partial(_accept, BaselineEntry(Surroundings(before, text, after), int(copy))))

    def serve(self, source: BinaryIO, output: BinaryIO) -> int:
        """Until the editor leaves. The protocol asks for status 1 if it did so without a shutdown."""
        try:
            self._client.start_io(source, output)
        finally:
            self._scheduler.close()
        return 0 if self._was_shut_down else 1

    def _initialize(self, params: types.InitializeParams) -> None:
        if params.locale:
            os.environ["LANGUAGE"] = params.locale  # The process serves one editor, and all its threads must follow.
        workspace = params.capabilities.workspace
        self._has_versions = bool(workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes)
        self._projects.workspaces = _paths(
            [params.root_uri or "", *(one.uri for one in params.workspace_folders or ())]
        )
        logging.getLogger("spellgcn").addHandler(_Notices(self._client))
        self._checking = asyncio.create_task(self._scheduler.run())

    def _shut_down(self, _: None) -> None:
        self._was_shut_down = True
        self._scheduler.texts.clear()

    def _change_folders(self, params: types.DidChangeWorkspaceFoldersParams) -> None:
        added, removed = (_paths(one.uri for one in folders) for folders in (params.event.added, params.event.removed))
        self._projects.workspaces = [one for one in self._projects.workspaces if one not in removed] + added
        self._scheduler.check_again()

    def _open(self, params: types.DidOpenTextDocumentParams) -> None:
        item = params.text_document
        if item.uri == _UNNAMED:
            log.info(tr("A buffer with no name can't be checked. Save it, and then open it again with :edit."))
            return
        path = next(iter(_paths([item.uri])), None)
        name = name_to_read_by(path, item.language_id)
        file = OpenText(item.uri, Buffer(path or self._stand_in(item.uri, name), name, self._projects))
        self._scheduler.update(file, item.text, item.version, delay=0)

    def _change(self, params: types.DidChangeTextDocumentParams) -> None:
        if params.content_changes and (file := self._scheduler.texts.get(params.text_document.uri)):
            self._scheduler.update(file, params.content_changes[-1].text, params.text_document.version)

    def _close(self, params: types.DidCloseTextDocumentParams) -> None:
        if file := self._scheduler.texts.pop(params.text_document.uri, None):
            self._client.text_document_publish_diagnostics(types.PublishDiagnosticsParams(file.uri, []))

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
        actions = CodeActions(view, others, has_word_list=self._has_word_list, has_versions=self._has_versions)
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

    def _stand_in(self, uri: str, name: Path) -> Path:
        """Text that is no file, such as a new tab or a notebook's cell, follows the first workspace's settings."""
        stem = Path(unquote(urlparse(uri).path)).stem or "untitled"
        return next(iter(self._projects.workspaces), Path.cwd()) / (stem + name.suffix)

    def _draw(self, file: OpenText, version: int, report: BufferReport) -> View:
        encoding = types.PositionEncodingKind(self._client.workspace.position_encoding).value
        return View(file.uri, version, file.buffer.path, report, encoding)

    def _publish(self, view: View) -> None:
        params = types.PublishDiagnosticsParams(view.uri, view.diagnostics, view.version)
        self._client.text_document_publish_diagnostics(params)


def _paths(uris: Iterable[str]) -> list[Path]:
    """Of those that name a file or a folder."""
    return [Path(path).resolve() for uri in uris if uri.startswith("file:") and (path := to_fs_path(uri))]


def _accept(entry: BaselineEntry, file: Path, home: Path) -> None:
    with Baseline.updating(baseline_for(file, home)) as baseline:
        baseline.add(file, entry)


class _Protocol(LanguageServerProtocol):
    def structure_message(self, data: dict[str, Any]) -> Any:
        """pygls drops a request whose parameters are bad, and the editor would wait for its answer for ever."""
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], None, error.to_response_error())
            raise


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
