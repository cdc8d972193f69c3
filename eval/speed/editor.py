"""The editor's side of `spellgcn lsp`, for measurements and tests."""

import json
import queue
import subprocess
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

Message = dict[str, Any]
_PATIENCE = 120


class Editor:
    def __init__(self, command: Sequence[str | Path], folder: Path, **parameters: Any) -> None:
        self.process = subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.received: list[Message] = []
        self._inbox: queue.Queue[Message | None] = queue.Queue()
        self._count = 0
        threading.Thread(target=self._listen, daemon=True).start()
        self.request("initialize", **{"processId": None, "rootUri": folder.as_uri(), "capabilities": {}} | parameters)
        self.notify("initialized")

    def open(self, uri: str, text: str, language: str = "markdown") -> int:
        """Give the text's version."""
        self._count += 1
        item = {"uri": uri, "languageId": language, "version": self._count, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)
        return self._count

    def check(self, path: Path, text: str) -> str:
        """Open the text and wait for all its diagnostics. It comes back with the typo whose finding shows the end."""
        text += "\n\n今天天汽很好。"
        last = text.count("\n")
        self.diagnostics(
            self.open(path.as_uri(), text), lambda found: found and found[-1]["range"]["end"]["line"] == last
        )
        return text

    def change(self, uri: str, text: str) -> int:
        self._count += 1
        item = {"uri": uri, "version": self._count}
        self.notify("textDocument/didChange", textDocument=item, contentChanges=[{"text": text}])
        return self._count

    def diagnostics(self, version: int | None, until: Callable[[list[Message]], object] = lambda _: True) -> Any:
        """Wait for the next that are of `version`, and that satisfy `until`."""
        while True:
            params = self._next().get("params", {})
            if "diagnostics" in params and params.get("version") == version and until(params["diagnostics"]):
                return params["diagnostics"]

    def request(self, method: str, **params: Any) -> Any:
        self._count += 1
        self._send({"id": self._count, "method": method} | ({"params": params} if params else {}))
        while (message := self._next()).get("id") != self._count:
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message.get("result")

    def notify(self, method: str, **params: Any) -> None:
        self._send({"method": method, "params": params})

    def close(self) -> int:
        """Give the server's exit status."""
        try:
            self.request("shutdown")
            self._send({"method": "exit"})
            return self.process.wait(_PATIENCE)
        finally:
            self.process.kill()

    def _send(self, message: Message) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _next(self) -> Message:
        if (message := self._inbox.get(timeout=_PATIENCE)) is None:
            raise RuntimeError("The server has stopped.")
        self.received.append(message)
        return message

    def _listen(self) -> None:
        assert self.process.stdout
        length = 0
        for line in self.process.stdout:
            if line.startswith(b"Content-Length:"):
                length = int(line.split()[1])
            elif not line.strip():
                self._inbox.put(json.loads(self.process.stdout.read(length)))
        self._inbox.put(None)
