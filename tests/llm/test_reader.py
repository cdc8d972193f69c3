import pickle
import threading
import time

import pytest

from spellgcn import SecondReader, SpellGCNError
from spellgcn.engine.cache import cache_folder
from spellgcn.llm import client
from spellgcn.llm.reader import MOST_FAILURES, Opinion
from spellgcn.llm.store import ANSWERS_FILE
from spellgcn.text.alignment import Change
from tests.llm.mock import MockServer, Response, refusal, reply

MENDED = Opinion([Change(3, "汽", "气")])
UNREAD = Opinion(n_unread=1, is_sure=False)
MANY = [f"今天天汽很好，这是第{number}句。" + "好" * 60 for number in range(200)]


def test_it_says_what_goes_where_before_it_sends(server, reader, caplog):
    said = []
    server.respond = lambda request: said.append(caplog.text) or server.proofread(request)
    assert reader.read(["今天天汽很好", "No Chinese", "你好"]) == [MENDED, Opinion(), Opinion()]
    assert f"The Chinese prose is sent to big at {server.url}." in said[0]
    assert server.requests[0].path.endswith("/chat/completions")


def test_requests_are_batched_and_concurrent(server):
    together = threading.Barrier(3, timeout=20)

    def respond(request):
        if request in server.requests[:3]:
            together.wait()
        return server.proofread(request)

    server.respond = respond
    assert SecondReader(server.url, "big", jobs=3).read(MANY + MANY) == [MENDED] * 400
    assert sorted(server.passages) == sorted(MANY)
    assert len(server.requests) < 20


def test_a_second_run_pays_only_for_what_changed(server, reader):
    reader.read(["今天天汽很好\n你好"])
    assert SecondReader(server.url, "big").read(["今天天汽很好\n再见"]) == [MENDED]
    SecondReader(server.url, "other").read(["你好"])
    SecondReader(server.url, "big", cache=False).read(["再见"])
    assert server.passages == ["今天天汽很好", "你好", "再见", "你好", "再见"]
    assert "天汽".encode() not in (cache_folder() / ANSWERS_FILE).read_bytes()


def test_a_run_that_failed_midway_is_resumed(server, reader):
    server.respond = lambda request: refusal(429) if len(server.requests) == 3 else server.proofread(request)
    opinions = reader.read(MANY)
    assert len(server.requests) == 3
    assert reader.n_unread == opinions.count(UNREAD) == 200 - opinions.count(MENDED) > 0
    assert reader.read(MANY) == [MENDED] * 200
    assert len(server.passages) == 200 + len(server.requests[2].passages)


def test_it_waits_as_long_as_the_server_asks(server, monkeypatch):
    waits = []
    monkeypatch.setattr(client, "RETRIES", 3)
    monkeypatch.setattr(time, "sleep", waits.append)
    server.queued = [refusal(429, Retry_After="37"), refusal(429), refusal(503)]
    assert SecondReader(server.url, "big").read(["今天天汽很好"]) == [MENDED]
    assert waits[0] == pytest.approx(37, abs=2)
    assert 0 < waits[1] < waits[2]


def test_nothing_more_is_sent_during_a_long_wait(server, reader):
    server.queued = [refusal(429, Retry_After="3600")]
    assert reader.read(["你好"]) == reader.read(["再见"]) == [UNREAD]
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "first", [reply("1 OK\n2 天汽很→天", "length"), reply("1 OK"), reply(None), refusal(400, "Context exceeded.")]
)
def test_what_a_reply_left_out_is_asked_again(server, reader, first):
    server.queued = [first]
    assert reader.read(["你好", "今天天汽很好"]) == [Opinion(), MENDED]


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (refusal(401), "Check the key in SPELLGCN_LLM_KEY"),
        (refusal(404, "No such \x1b[2Jmodel."), '404, "No such [2Jmodel."'),
        (Response(b"<html>"), "not in the OpenAI chat protocol"),
        (Response({"choices": []}), "not in the OpenAI chat protocol"),
        (reply("As a language model"), "not in the form"),
        (reply("<think>Hm", "length"), "cut off"),
    ],
)
def test_a_failure_is_counted_and_explained_and_ends_the_sending(server, reader, caplog, response, cause):
    server.respond = lambda _: response
    assert reader.read(MANY) == [UNREAD] * 200
    assert cause in caplog.text
    assert reader.n_unread == reader.n_passages == 200
    assert len(server.requests) <= 2 * MOST_FAILURES


def test_a_server_that_is_slow_or_gone_is_a_failure(server, caplog):
    done = threading.Event()
    server.respond = lambda _: done.wait(20)
    assert SecondReader(server.url, "big", timeout=0.05).read(["你好"]) == [UNREAD]
    assert "--llm-timeout" in caplog.text
    done.set()
    server.respond = lambda _: 1 / 0  # The connection closes with no reply.
    assert SecondReader(server.url, "big").read(["你好"]) == [UNREAD]
    assert "can't be reached" in caplog.text


def test_a_model_that_takes_no_temperature_is_asked_without(server, reader):
    server.queued = [refusal(400, "Unsupported value: 'temperature'")]
    assert reader.read(["今天天汽很好"]) == [MENDED]
    assert [request.body.get("temperature") for request in server.requests] == [0, None]


@pytest.mark.parametrize("key", ["", "our-key"])
def test_nothing_comes_from_the_library_s_variables(server, monkeypatch, key):
    with MockServer() as other:
        for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
            monkeypatch.setenv(f"OPENAI_{name}", "theirs")
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: theirs\nAuthorization: Bearer theirs\nUser-Agent: theirs")
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy"):
            monkeypatch.setenv(name, other.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(client.KEY_VARIABLE, key + "\n")
        assert SecondReader(server.url, "big").read(["今天天汽很好"]) == [MENDED]
        other.shutdown()
    assert "theirs" not in str(server.requests)
    assert server.requests[0].headers.get("authorization") == ((key and f"Bearer {key}") or None)
    assert not other.requests


def test_a_redirect_is_not_followed(server, reader):
    server.queued = [refusal(307, Location=server.url + "/elsewhere")]
    assert reader.read(["你好"]) == [UNREAD]
    assert len(server.requests) == 1


def test_the_key_is_neither_printed_nor_pickled(server, monkeypatch, caplog):
    monkeypatch.setenv(client.KEY_VARIABLE, "our-key")
    caplog.set_level("DEBUG")
    server.queued = [refusal(401, "Wrong key: our-key")]
    reader = SecondReader(server.url, "big")
    reader.read(["你好"])
    assert "Wrong key: ***" in caplog.text
    assert "our-key" not in "".join(one.getMessage() for one in caplog.records if one.name.startswith("spellgcn"))
    assert b"our-key" not in pickle.dumps(reader)
    assert pickle.loads(pickle.dumps(reader)).read(["今天天汽很好"]) == [MENDED]


@pytest.mark.parametrize(
    "address",
    ["", "127.0.0.1:{}/secret", "file:///secret", "http://me:secret@127.0.0.1:{}", "http://127.0.0.1:{}/?key=secret"],
)
def test_a_bad_address_is_refused_and_not_repeated(server, address):
    with pytest.raises(SpellGCNError, match="address") as raised:
        SecondReader(address.format(server.server_port), "big")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_an_address_may_be_written_as_servers_print_it(server, path):
    SecondReader(f"http://127.0.0.1:{server.server_port}{path}", "big", cache=False).read(["你好"])
    assert server.requests[0].path == "/v1/chat/completions"
