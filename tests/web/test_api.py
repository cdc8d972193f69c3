import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import language_tool_python
import pytest

from spellgcn.web.app import create_app
from spellgcn.web.limits import Limits
from tests import tiny

WRONG, RIGHT = "明天我门去学校。", "明天我们去学校。"


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


def test_correct(client):
    answer = client.post("/api/correct", json={"text": f"😀\n{WRONG}"}).json()
    (edit,) = answer["edits"]
    assert answer["target"] == f"😀\n{RIGHT}"
    assert (edit["start"], edit["end"], edit["reason"], edit["readings"]) == (5, 6, "sound", ["mén", "men"])
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert edit.keys() == schemas["EditRecord"]["properties"].keys()


def test_a_requests_lists_add_to_the_servers_and_do_not_outlast_it(client):
    lists = {"protect": ["我门"], "replace": {"ab": "c"}}
    assert client.post("/api/correct", json={"text": f"{WRONG}\n帐号ab", **lists}).json()["target"] == f"{WRONG}\n账号c"
    assert client.post("/api/correct", json={"text": f"{WRONG}\n帐号ab"}).json()["target"] == f"{RIGHT}\n账号ab"


@pytest.mark.parametrize(
    "body", [b"{", b"[]", b'{"text": 1}', b'{"txt": "\\ud800"}', b'{"text": "a", "replace": {"": "b"}}']
)
def test_malformed_requests(client, body):
    response = client.post("/api/correct", content=body, headers={"Content-Type": "application/json"})
    assert response.status_code == 422 and isinstance(response.json()["detail"], str)


def test_size_limits(client):
    assert client.post("/api/correct", json={"text": "好" * 500}).status_code == 200
    assert client.post("/api/correct", json={"text": "好" * 501}).status_code == 413
    assert client.post("/v2/check", data={"text": "好" * 501}).status_code == 413
    for path, kind in (("/api/correct", "application/json"), ("/v2/check", "application/x-www-form-urlencoded")):
        for body in (b"a" * 1_100_000, iter([b"a=" + b"a" * 100_000 + b"&"] * 11)):
            assert client.post(path, content=body, headers={"Content-Type": kind}).status_code == 413


def test_twenty_clients_get_their_own_answers(client, tiny_corrector):
    texts = [f"{number}\n{pair.source}" for number, pair in enumerate(tiny.training_and_test_pairs()[1][:100])]
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda text: client.post("/api/correct", json={"text": text}).json()["target"], texts))
    assert answers == [result.target for result in tiny_corrector.correct_batch(texts)] != texts


def test_a_full_queue_gets_503_while_health_still_answers(tiny_corrector):
    release = threading.Event()

    class Stuck:
        def correct(self, text):
            release.wait(30)
            return tiny_corrector.correct(text)

    async def scenario():
        transport = httpx.ASGITransport(create_app(Stuck(), Limits(queue=3)))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client, asyncio.timeout(30):
            waiting = [asyncio.create_task(client.post("/v2/check", data={"text": WRONG})) for _ in range(3)]
            while (await client.get("/health")).json()["queued"] < 3:
                await asyncio.sleep(0.01)
            refused = await client.post("/v2/check", data={"text": WRONG})
            assert refused.status_code == 503 and "Retry-After" in refused.headers
            release.set()
            assert [response.status_code for response in await asyncio.gather(*waiting)] == [200] * 3
            assert (await client.get("/health")).json()["queued"] == 0

    asyncio.run(scenario())


def test_only_this_computers_names_are_served(client):
    assert client.get("/health", headers={"Host": "other.example"}).status_code == 400
    assert client.get("/health", headers={"Host": "localhost:1"}).status_code == 200


def test_text_is_never_logged(start_server):
    url, process = start_server()
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        assert client.get("/v2/check", params={"text": "secret"}).status_code == 200
        client.post("/api/correct", json={"text": "secret"})
        client.post("/api/correct", json={"text": ["secret"]})
        client.post("/v2/check", data={"data": "secret"})
        client.post("/v2/check", content=b"secret", headers={"Content-Type": "multipart/form-data; boundary=x"})
    process.terminate()
    log = process.stdout.read()
    assert "secret" not in log and "Traceback" not in log


def test_languagetool_offsets_count_utf16_units(client):
    (match,) = client.post("/v2/check", data={"language": "zh-CN", "text": f"😀𠮷\n{WRONG}"}).json()["matches"]
    assert (match["offset"], match["length"], match["replacements"][0]) == (8, 1, {"value": "们"})
    context = match["context"]
    assert context["text"].encode("utf-16-le")[2 * context["offset"] :][:2].decode("utf-16-le") == "门"


def test_a_form_typed_by_hand_or_sent_as_multipart(client):
    assert len(client.post("/v2/check", content=f"language=zh-CN&text={WRONG}").json()["matches"]) == 1
    assert len(client.post("/v2/check", files={"text": (None, WRONG)}).json()["matches"]) == 1


def test_languagetool_annotations(client):
    parts = [{"markup": "<p title='\ud83d帐号'>"}, {"text": "明天我"}, {"markup": "<b>"}, {"text": "门去学校。"}]
    parts += [{"markup": "</p>", "interpretAs": "\n\n"}, {"text": "帐"}, {"markup": "<i>"}, {"text": "号"}]
    matches = client.post("/v2/check", data={"data": json.dumps({"annotation": parts})}).json()["matches"]
    assert [match["offset"] for match in matches] == [21]


def test_languagetool_options(client):
    def rules(**fields):
        matches = client.post("/v2/check", data={"text": f"{WRONG}\n帐号", **fields}).json()["matches"]
        return [match["rule"]["id"] for match in matches]

    assert (
        rules(disabledRules="SPELLGCN_SOUND")
        == rules(enabledRules="SPELLGCN_RULE", enabledOnly="true")
        == ["SPELLGCN_RULE"]
    )
    assert client.post("/v2/check", data={"text": "hello", "language": "en-US"}).status_code == 400


def test_a_real_languagetool_client(url):
    with language_tool_python.LanguageTool("zh-CN", remote_server=url) as tool:
        assert tool.correct(f"😀𠮷\n{WRONG}\n😀帐号") == f"😀𠮷\n{RIGHT}\n😀账号"


def test_a_port_in_use(cli, url):
    status, _, errors = cli("serve", "--port", url.rpartition(":")[2])
    assert status == 2 and "another --port" in errors
