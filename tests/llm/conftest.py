from uuid import uuid4

import pytest

from spellgcn import SecondReader
from spellgcn.correction import corrector
from spellgcn.correction.loading import Loaded
from spellgcn.correction.pipeline import Pipeline
from spellgcn.correction.ranker import ArgMax
from spellgcn.llm import client
from tests.correction.test_pipeline import BLUEPRINT, ScriptedEngine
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


@pytest.fixture
def cues(monkeypatch):
    """`Corrector.load` gives a network that sees only what these cues say. It mends 问提, and fills 天□ with 气."""
    cues = {"(?<=问)提": {"题": 3}, "(?<=天)□": {"气": 30}}
    loaded = Pipeline(BLUEPRINT, ScriptedEngine(cues), ArgMax())
    monkeypatch.setattr(corrector, "load", lambda source: Loaded(loaded, 0.6, source, uuid4().hex))
    return cues
