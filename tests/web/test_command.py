"""`spellgcn serve` with a toy model."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests import tiny
from tests.web.command import command

WRONG, RIGHT = "明天我门去学校。", "明天我们去学校。"
OBSIDIAN = "app://obsidian.md"
OPTIONS = ("--replace", "帐号=账号", "--allow-origin", OBSIDIAN)


@pytest.fixture(scope="module")
def served(tiny_model):
    with command("--model", tiny_model, *OPTIONS) as (client, _):
        yield client


def test_a_requests_lists_add_to_the_servers_and_do_not_outlast_it(served):
    lists = {"protect": ["我门"], "replace": {"ab": "c"}}
    assert served.post("/api/correct", json={"text": f"{WRONG}\n帐号ab", **lists}).json()["target"] == f"{WRONG}\n账号c"
    assert served.post("/api/correct", json={"text": f"{WRONG}\n帐号ab"}).json()["target"] == f"{RIGHT}\n账号ab"
    assert served.post("/api/correct", json={"text": WRONG, "terms": ["我门"]}).json()["target"] == WRONG
    assert served.post("/api/correct", json={"text": "a", "replace": {"": "b"}}).status_code == 422


def test_twenty_clients_get_their_own_answers(served, tiny_corrector):
    texts = [f"{number}\n{pair.source}" for number, pair in enumerate(tiny.training_and_test_pairs()[1][:100])]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda text: served.post("/api/correct", json={"text": text}).json()["target"], texts))
    assert answers == [result.target for result in tiny_corrector.correct_batch(texts)] != texts


def test_only_this_computers_names_are_served(served):
    assert served.get("/health", headers={"Host": "other.example"}).status_code == 400
    assert served.get("/health", headers={"Host": "localhost:1"}).status_code == 200


def test_only_an_allowed_origin_may_read_answers(served):
    for origin, allowed in ((OBSIDIAN, OBSIDIAN), ("https://other.example", None)):
        response = served.post("/v2/check", data={"text": WRONG}, headers={"Origin": origin})
        assert response.headers.get("Access-Control-Allow-Origin") == allowed


def test_a_port_in_use(cli, served):
    status, _, errors = cli("serve", "--port", served.base_url.port)
    assert status == 2 and "another --port" in errors


def test_sigterm_does_not_wait_for_a_stalled_client_and_no_text_is_logged(tiny_model):
    with (
        command("--model", tiny_model, *OPTIONS) as (client, process),
        socket.create_connection(("127.0.0.1", client.base_url.port)) as slow,
    ):
        assert client.get("/v2/check", params={"text": "secret"}).status_code == 200
        client.post("/api/correct", json={"text": "secret"})
        client.post("/api/correct", json={"text": ["secret"]})
        client.post("/v2/check", content=b"secret", headers={"Content-Type": "multipart/form-data; boundary=x"})
        slow.sendall(b"POST /api/correct HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
        client.post("/v2/check", data={"data": "secret"}, headers={"Connection": "Upgrade", "Upgrade": "h2c"})
        process.terminate()
        assert process.wait(60) == -signal.SIGTERM
        assert slow.recv(100).startswith(b"HTTP/1.1 503")  # Had the server waited, this would be a 408.
        log = process.stdout.read()
    assert "secret" not in log and "Traceback" not in log and "upgrade" not in log
