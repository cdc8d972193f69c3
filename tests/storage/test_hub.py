"""The first run, against a mirror on this computer."""

import hashlib
import json
import os
import shutil
import socket
import threading
from functools import partial
from http.server import BaseHTTPRequestHandler, SimpleHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from spellgcn.storage.encoder import ARCHITECTURE, EMBEDDINGS
from tests.tiny import TOKENS

COMMIT = "c" * 40
LOAD = """
import sys, huggingface_hub.constants as settings
from spellgcn.cli.running import run_command
from spellgcn.storage.encoder import load_encoder

status = run_command(lambda: print(load_encoder(*sys.argv[1:]).base.revision))
assert not settings.HF_HUB_DISABLE_XET and not settings.HF_HUB_DISABLE_TELEMETRY
sys.exit(status)
"""


class Mirror(BaseHTTPRequestHandler):
    """Like the common mirrors, it passes on the Hub's Xet headers and serves files alone."""

    def do_HEAD(self):
        self.server.requests.append((self.path, self.headers["User-Agent"]))
        repository, _, rest = self.path.partition("/resolve/")
        file = self.server.folder / rest.partition("/")[2]
        found = repository == "/some/encoder" and file.is_file()
        data = file.read_bytes() if found else b""
        digest = hashlib.sha256(data).hexdigest()
        self.send_response(200 if found else 404)
        if not found:
            self.send_header("X-Error-Code", "EntryNotFound" if repository == "/some/encoder" else "RepoNotFound")
        elif file.suffix == ".safetensors":
            self.send_header("X-Xet-Hash", digest)
            self.send_header("X-Xet-Refresh-Route", f"{os.environ['HF_ENDPOINT']}/api/xet-read-token")
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", f'"{digest}"')
        self.send_header("Content-Length", len(data))
        self.end_headers()
        return data

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A new user's environment. Hub settings that happen to be set here would hide faults."""
    for name in list(os.environ):
        if name.startswith(("HF_", "XDG_", "SPELLGCN_", "ORT_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def mirror(home, tmp_path, monkeypatch):
    (folder := tmp_path / "served").mkdir()
    (folder / "config.json").write_text(json.dumps({name: value or 2 for name, value in ARCHITECTURE.items()}))
    (folder / "vocab.txt").write_text("\n".join(TOKENS), "utf-8")
    save_file({EMBEDDINGS: np.ones((2, 2)), "cls.predictions.bias": np.ones(2)}, folder / "model.safetensors")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.folder, server.requests = folder, []
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_mirror_without_xet_is_asked_for_the_files_alone_and_only_once(mirror, home, python):
    first = python("-c", LOAD, "some/encoder", COMMIT)
    assert first.returncode == 0, first.stderr.decode()
    assert first.stderr.startswith(b"Downloading the encoder some/encoder from 127.0.0.1:")
    files = {f"/some/encoder/resolve/{COMMIT}/{name}" for name in ("config.json", "vocab.txt", "model.safetensors")}
    assert {path for path, _ in mirror.requests} == files
    assert not any("torch" in agent or "agent" in agent for _, agent in mirror.requests)
    assert {path.relative_to(home).as_posix() for path in home.glob("*/*/*")} == {".cache/huggingface/hub"}

    mirror.requests.clear()
    second = python("-c", LOAD, "some/encoder", COMMIT)
    assert (second.returncode, second.stderr, mirror.requests) == (0, b"", [])


def test_sharded_weights_are_fetched_and_then_work_offline(mirror, python):
    weights, shard_of = load_file(mirror.folder / "model.safetensors"), {}
    (mirror.folder / "model.safetensors").unlink()
    for index in range(2):
        names = list(weights)[index::2]
        save_file({name: weights[name] for name in names}, mirror.folder / f"model-{index}.safetensors")
        shard_of |= dict.fromkeys(names, f"model-{index}.safetensors")
    (mirror.folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": shard_of}))
    assert python("-c", LOAD, "some/encoder").stdout.decode().strip() == COMMIT
    assert {path.rpartition("/")[2] for path, _ in mirror.requests} >= set(shard_of.values())
    assert python("-c", LOAD, "some/encoder", HF_HUB_OFFLINE="1").stdout.decode().strip() == COMMIT


@pytest.mark.parametrize("revision", [COMMIT, "main"])
def test_a_plain_web_server_will_do(mirror, tmp_path, python, revision):
    served = shutil.copytree(mirror.folder, tmp_path / "www/some/encoder/resolve" / revision)
    mirror.RequestHandlerClass = partial(SimpleHTTPRequestHandler, directory=tmp_path / "www")
    load = partial(python, "-c", LOAD, "some/encoder", *[revision] * (revision == COMMIT))
    (served / "config.json").write_text("<html>Log in")
    assert b"such as a log-in page" in load().stderr
    shutil.copy(mirror.folder / "config.json", served)
    assert load().stdout.decode().strip() == revision
    assert load(HF_HUB_OFFLINE="1").stdout.decode().strip() == revision


def test_a_name_that_the_mirror_lacks(mirror, python):
    run = python("-c", LOAD, "some/other")
    assert run.returncode == 2 and b"status 404. Check the encoder's name" in run.stderr


def test_a_mirror_that_never_answers_is_given_up(home, python):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        address = f"http://me:secret@127.0.0.1:{silent.getsockname()[1]}"
        run = python("-m", "spellgcn", "correct", "天汽", HF_ENDPOINT=address, HF_HUB_ETAG_TIMEOUT="1")
    message = run.stderr.decode()
    assert run.returncode == 2
    assert "Downloading" in message and "did not answer in time" in message and "try another" in message
    assert "set HF_ENDPOINT" not in message and "secret" not in message and "Traceback" not in message
