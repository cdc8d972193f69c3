import hashlib
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from spellgcn import SpellGCNError
from spellgcn.corpora.download import SHA256, download_sighan

HASHES = {"year/Input.txt": hashlib.sha256(b"right").hexdigest()}


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@pytest.fixture
def mirror(tmp_path):
    (tmp_path / "mirror/year").mkdir(parents=True)
    with serving(tmp_path / "mirror") as url:
        yield tmp_path / "mirror/year/Input.txt", url


def test_files_are_fetched_once(tmp_path, mirror):
    served, url = mirror
    served.write_bytes(b"right")
    download_sighan(tmp_path / "data", url, HASHES)
    served.unlink()
    download_sighan(tmp_path / "data", url, HASHES)
    assert (tmp_path / "data/year/Input.txt").read_bytes() == b"right"


def test_a_wrong_or_missing_file_leaves_nothing(tmp_path, mirror):
    served, url = mirror
    with pytest.raises(SpellGCNError, match=r"404.*--source"):
        download_sighan(tmp_path / "data", url, HASHES)
    served.write_bytes(b"wrong")
    with pytest.raises(SpellGCNError, match="SHA-256"):
        download_sighan(tmp_path / "data", url, HASHES)
    assert not (tmp_path / "data").exists()


def test_a_users_own_file_is_not_overwritten(mirror):
    served, url = mirror
    served.write_bytes(b"edited")
    with pytest.raises(SpellGCNError, match="differs from the published file"):
        download_sighan(served.parents[1], url, HASHES)
    assert served.read_bytes() == b"edited"


def test_the_command_fetches_the_real_files(data, tmp_path, cli):
    with serving(data / "sighan") as url:
        assert cli("download-sighan", tmp_path, "--source", url)[0] == 0
    assert all((tmp_path / name).read_bytes() == (data / "sighan" / name).read_bytes() for name in SHA256)
