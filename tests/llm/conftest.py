from uuid import uuid4

import pytest

from spellgcn import SecondReader
from spellgcn.llm import client
from tests.llm.mock import MockServer


@pytest.fixture(autouse=True)
def surroundings(monkeypatch):
    monkeypatch.delenv(client.KEY_VARIABLE, raising=False)
    monkeypatch.setattr(client, "RETRIES", 0)


@pytest.fixture
def server():
    """Its port is part of the cache's keys, and may have been another test's."""
    with MockServer() as running:
        running.url = running.options[1] = f"{running.url}/{uuid4().hex}"
        yield running
        running.shutdown()


@pytest.fixture
def reader(server):
    return SecondReader(server.url, "big", jobs=1)
