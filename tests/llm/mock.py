"""A server on loopback that speaks the OpenAI chat protocol, and answers as a test tells it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Response(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


def reply(content, finish_reason="stop"):
    return Response({"choices": [{"message": {"content": content}, "finish_reason": finish_reason}]})


def refusal(status, message="No.", **headers):
    named = tuple((name.replace("_", "-"), value) for name, value in headers.items())
    return Response({"error": {"message": message}}, status, named)


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def passages(self):
        return [line.split("\t", 1)[1] for line in self.body["messages"][-1]["content"].split("\n")]


class MockServer(ThreadingHTTPServer):
    """It gives the `queued` responses first. Then it suggests each of its `fixes` wherever the wrong piece stands."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = ["--llm", self.url, "--llm-model", "big"]
        self.requests, self.queued, self.fixes = [], [], {"天汽": "天气"}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def passages(self):
        return [passage for request in self.requests for passage in request.passages]

    def respond(self, request):
        return self.queued.pop(0) if self.queued else self.proofread(request)

    def proofread(self, request):
        answers = (
            " | ".join(f"{old}→{new}" for old, new in self.fixes.items() if old in passage) or "OK"
            for passage in request.passages
        )
        return reply("\n".join(f"{number} {answer}" for number, answer in enumerate(answers, 1)))

    def handle_error(self, *_):
        """A client that has timed out is gone before its reply."""


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Request(self.path, headers, json.loads(self.rfile.read(int(headers["content-length"]))))
        self.server.requests.append(request)
        response = self.server.respond(request)
        body = response.body if isinstance(response.body, bytes) else json.dumps(response.body).encode()
        self.send_response(response.status)
        for header in (("Content-Type", "application/json"), ("Content-Length", len(body)), *response.headers):
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
