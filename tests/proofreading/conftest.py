from functools import partial

import pytest

from tests.scripted import ScriptedCorrector

RULES = {"天汽": "天气", "帐号": "账号", "天氣好": "天氣佳", "图书书馆": "图书馆", "的话": "的一句话"}


@pytest.fixture(scope="session")
def by_rule(tiny_corrector):
    """Edits by known rules alone, so that a test sees just which text is read."""
    return tiny_corrector.with_options(threshold=1, select=["rule"], replace=RULES)


@pytest.fixture
def project(tmp_path, monkeypatch, tiny_model):
    """A working folder whose settings give the same edits as `by_rule`. Call it to add a file."""
    rules = "".join(f'"{wrong}" = "{right}"\n' for wrong, right in RULES.items())
    settings = f"model = '{tiny_model}'\nthreshold = 1\nselect = ['rule']\n[replace]\n{rules}"
    (tmp_path / "spellgcn.toml").write_text(settings, "utf-8")
    monkeypatch.chdir(tmp_path)
    return partial(add_file, tmp_path)


def add_file(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


@pytest.fixture
def scripted(tmp_path, monkeypatch):
    """A working folder in which commands use `ScriptedCorrector`. Call it to add a file."""
    monkeypatch.setattr("spellgcn.Corrector.load", lambda *_, **__: ScriptedCorrector())
    monkeypatch.chdir(tmp_path)
    return partial(add_file, tmp_path)
