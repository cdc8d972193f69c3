"""The corrector is held in a turn while requests arrive, so that only the order of its work is tested."""

import json
import socket
import time
from contextlib import ExitStack
from http.client import HTTPConnection

import httpx
import pytest

from tests.web.scripted import BREAKS, WAITS, Scripted, serving


def until(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It never happened.")


def long_text(name):
    """Ten slices, each of which names its text and waits for a permit."""
    return f"{name}{WAITS}{'好' * 160}\n".replace("好" * 80, "好" * 79 + "。") * 10


class Load:
    def __init__(self, stack, **limits):
        self.corrector, self._stack = Scripted(), stack
        self.url = stack.enter_context(serving(self.corrector, **limits))
        self._client = stack.enter_context(httpx.Client(base_url=self.url, trust_env=False))

    def n_queued(self):
        return self._client.get("/health").json()["queued"]

    def send(self, text, *, is_queued=True, **options):
        before, connection = self.n_queued(), HTTPConnection(self.url.removeprefix("http://"), timeout=60)
        self._stack.callback(connection.close)
        connection.request(
            "POST", "/api/correct", json.dumps({"text": text, **options}), {"Content-Type": "application/json"}
        )
        until(lambda: not is_queued or (self.n_queued() > before and self.corrector.calls))
        return connection

    def finish(self):
        """Each turn's texts, by their first letters."""
        self.corrector.permits.release(1000)
        until(lambda: self.n_queued() == 0)
        return ["".join(text[0] for text in texts) for texts in self.corrector.calls]


@pytest.fixture
def quiet():
    with ExitStack() as stack:
        yield Load(stack, queue=12, stall_seconds=1)


@pytest.fixture
def load(quiet, monkeypatch):
    """A server that has lately had requests of both kinds."""
    monkeypatch.setattr("spellgcn.web.scheduler._QUIET", 600)
    for text in ("好", "好。" * 200):
        quiet.send(text, is_queued=False).getresponse()
    quiet.corrector.calls.clear()
    return quiet


def test_turns_are_long_until_a_short_request_comes(quiet, monkeypatch):
    monkeypatch.setattr("spellgcn.web.scheduler.LONG_TURN", 1200)
    quiet.send(long_text("A"))
    quiet.send("s好")
    assert quiet.finish() == ["A" * 7, "s", "A", "A", "A"]


def test_short_requests_alone_share_long_turns(quiet):
    for name in (WAITS, *"abc"):
        quiet.send(name + "好" * 110)
    assert quiet.finish() == [WAITS[0], "abc"]


def test_a_short_request_goes_next_and_long_ones_take_turns(load):
    for name in "ABCD":
        load.send(long_text(name))
    short = load.send("s我门")
    load.corrector.permits.release()
    assert json.load(short.getresponse())["target"] == "s我们"
    assert load.finish() == ["A", "s", *"BCD", *"ABCD" * 9]


def test_short_requests_with_the_same_options_share_a_turn_and_get_their_own_answers(load):
    load.send(long_text("A"))
    sent = [load.send("a我门"), load.send("b我门", protect=["我门"]), load.send("c天汽")]
    assert load.finish()[:4] == ["A", "ac", "A", "b"]
    assert [json.load(one.getresponse())["target"] for one in sent] == ["a我们", "b我门", "c天气"]


def test_short_requests_do_not_starve_a_long_one(load):
    load.send(long_text("A"))
    load.send(long_text("B"))
    for name in "abc":
        load.send(name + "好" * 110)
    assert load.finish()[:7] == list("AaBbAcB")


def test_work_stops_when_its_client_leaves(load):
    for connection in [load.send(long_text("A")), load.send(long_text("B")), load.send("s好")]:
        connection.close()
    load.send("t好")
    assert load.finish() == ["A", "t"]


def test_a_text_that_fails_does_not_fail_its_neighbour(load):
    load.send(long_text("A"))
    sent = [load.send(BREAKS), load.send("我门")]
    load.finish()
    assert [one.getresponse().status for one in sent] == [500, 200]


def test_a_full_queue_gets_503_while_health_still_answers(load):
    waiting = [load.send(WAITS) for _ in range(12)]
    refused = load.send("好", is_queued=False).getresponse()
    assert refused.status == 503 and refused.getheader("Retry-After")
    load.finish()
    assert {one.getresponse().status for one in waiting} == {200}


def test_a_client_that_stalls_in_its_body_is_dropped(load):
    with socket.create_connection(("127.0.0.1", httpx.URL(load.url).port), timeout=60) as connection:
        connection.sendall(b"POST /api/correct HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
        assert connection.makefile("rb").read().startswith(b"HTTP/1.1 408")
