import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings

from spellgcn import Corrector
from spellgcn.cli.main import main
from spellgcn.training.recipe import RECIPES
from tests import tiny

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPELLGCN_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")


@pytest.fixture(autouse=True)
def no_job_summary(monkeypatch):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)


@pytest.fixture(scope="session")
def data():
    """The folder of real data that `docs/development.md` describes."""
    if not os.environ.get("SPELLGCN_DATA"):
        pytest.skip("SPELLGCN_DATA is not set")
    return Path(os.environ["SPELLGCN_DATA"])


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    return tiny.write_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def pairs_file(tmp_path_factory):
    return tiny.write_pairs(tmp_path_factory.mktemp("pairs") / "pairs.tsv", tiny.training_and_test_pairs()[0])


@pytest.fixture(scope="session")
def quick_recipe():
    quick = {"epochs": 8, "batch_tokens": 400, "learning_rate": 1e-2, "validate_every": 50, "precision": "float32"}
    return replace(RECIPES["adapter"], validation_share=0.35, threshold=0.5, **quick)


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory, encoder, pairs_file, quick_recipe):
    """The folder of a toy model, trained by the adapter recipe."""
    from spellgcn.training.run import train

    return train(tmp_path_factory.mktemp("model"), pairs=[pairs_file], recipe=quick_recipe, encoder=encoder).path


@pytest.fixture(scope="session")
def tiny_corrector(tiny_model):
    return Corrector.load(tiny_model)


@pytest.fixture(scope="session")
def shipped():
    """The shipped model. Its first use downloads the encoder."""
    return Corrector.load()


@pytest.fixture
def cli(capsys):
    """Run `spellgcn` in this process, and give its exit status, output and error output."""

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def python():
    """Run Python in a new process."""

    def run(*arguments, stdin=b"", **environment):
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, env=os.environ | environment, timeout=600)

    return run
