"""One request to a server that speaks the OpenAI chat protocol."""

import json
import os
import time
from ipaddress import ip_address
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from spellgcn import __version__
from spellgcn.errors import SpellGCNError, require_extra
from spellgcn.messages import tr, tr_later

KEY_VARIABLE = "SPELLGCN_LLM_KEY"
RETRIES = 4
"""The library waits twice as long before each one, or as long as `Retry-After` says."""

_LONGEST_CAUSE = 200
_ABOUT_ONE_REQUEST = (400, 413, 422, 500)
"""Statuses that a shorter request, or one with other passages, may not get."""
_ADVICE = {
    401: tr_later("Check the key in {variable}."),
    403: tr_later("Check the key in {variable}."),
    404: tr_later("Check the model's name, and the address, which ends in /v1 as a rule."),
    429: tr_later("Wait, or send fewer requests at once with --llm-jobs."),
}


class Reply(NamedTuple):
    text: str
    is_cut_off: bool = False


class RequestError(Exception):
    def __init__(self, cause: str, *, is_lasting: bool = False) -> None:
        """If it `is_lasting`, other requests would fail too."""
        super().__init__(cause)
        self.is_lasting = is_lasting


class ChatClient:
    def __init__(self, url: str, model: str, timeout: float) -> None:
        require_extra(tr("A large model"), ["openai"], "llm")
        import openai

        self.address, self.model, self._timeout = _address(url), model, timeout
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise SpellGCNError(
                tr("{key_variable} holds a character that no key has. Copy the key again.", key_variable=KEY_VARIABLE)
            )
        # A redirect would take the text to a place that the user did not name, and so would a proxy before localhost.
        http = openai.DefaultHttpxClient(
            follow_redirects=False, trust_env=not self.is_local, event_hooks={"request": [self._set_headers]}
        )
        self._library = openai.OpenAI(
            base_url=self.address,
            api_key="unused",
            http_client=http,
            max_retries=RETRIES,
            timeout=openai.Timeout(timeout, connect=min(timeout, 10)),
        )
        self._options: dict[str, Any] = {"temperature": 0}
        self._not_before, self._refusal = 0.0, ""
        """What the server said when it asked for a longer wait than the library makes."""

    @property
    def is_local(self) -> bool:
        host = urlsplit(self.address).hostname or ""
        try:
            return host == "localhost" or ip_address(host).is_loopback
        except ValueError:
            return False

    def ask(self, instructions: str, request: str) -> Reply:
        import openai

        if time.monotonic() < self._not_before:
            raise RequestError(self._refusal, is_lasting=True)
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": request}]
        options = self._options
        try:
            body = {"model": self.model, "messages": messages, **options}
            return _reply(self._library.post("/chat/completions", body=body, cast_to=bytes))
        except openai.APIStatusError as error:
            status = error.status_code
            if options and status == 400 and "temperature" in error.message:  # Some reasoning models take none.
                self._options = {}
                return self.ask(instructions, request)
            said = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
            advice = tr(_ADVICE.get(status, ""), variable=KEY_VARIABLE)
            cause = tr(
                'The server answered {status}, "{cause}". {advice}',
                status=status,
                cause=self._shown(said),
                advice=advice,
            )
            if (wait := error.response.headers.get("retry-after", "")).isdecimal():
                self._not_before, self._refusal = time.monotonic() + float(wait), cause.strip()
            raise RequestError(cause.strip(), is_lasting=status not in _ABOUT_ONE_REQUEST) from None
        except openai.APITimeoutError:
            cause = tr(
                "No reply came in time. Check the server, or raise --llm-timeout from {timeout:g} seconds.",
                timeout=self._timeout,
            )
            raise RequestError(cause, is_lasting=True) from None
        except openai.APIError as error:
            cause = tr(
                "The server can't be reached ({cause}). Check that it is running.",
                cause=self._shown(error.__cause__ or error),
            )
            raise RequestError(cause, is_lasting=True) from None

    def _set_headers(self, request: Any) -> None:
        """The library adds a key, an organisation and other headers from OPENAI_* variables. None of them is sent."""
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "User-Agent": f"spellgcn/{__version__}",
                "Accept": "application/json",
                "Content-Type": "application/json",
                "Content-Length": str(len(request.content)),
                **({"Authorization": f"Bearer {self._key}"} if self._key else {}),
            }
        )

    def _shown(self, said: object) -> str:
        """A server may quote the key, or send a whole page."""
        text = str(said or "").replace(self._key, "***") if self._key else str(said or "")
        return "".join(filter(str.isprintable, " ".join(text.split())))[:_LONGEST_CAUSE]


def _reply(body: bytes) -> Reply:
    try:
        choice = json.loads(body)["choices"][0]
        content = choice["message"].get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part.get("type") == "text")
        return Reply(content.encode(errors="replace").decode(), choice.get("finish_reason") == "length")
    except (ValueError, LookupError, TypeError, AttributeError):
        raise RequestError(tr("The reply is not in the OpenAI chat protocol. Check the address.")) from None


def _address(url: str) -> str:
    """No message quotes a bad address, since it may hold a secret."""
    try:
        parts = urlsplit(url.strip())
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_web = False
    if not is_web or not url.strip().isprintable() or " " in url.strip():
        raise SpellGCNError(tr("The large model's address must be a web address, such as http://localhost:11434/v1."))
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise SpellGCNError(
            tr(
                "The large model's address can't hold a password or a query. Put the key in {key_variable}.",
                key_variable=KEY_VARIABLE,
            )
        )
    return parts._replace(path=parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1").geturl()
