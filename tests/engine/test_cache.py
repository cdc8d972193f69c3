import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from spellgcn import Corrector
from spellgcn.engine.cache import engine_file
from spellgcn.storage.encoder import load_encoder
from spellgcn.storage.folder import ModelFolder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SPELLGCN_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_processes_that_start_together_convert_once(tiny_model, cache, python):
    with ThreadPoolExecutor(3) as pool:
        runs = list(
            pool.map(lambda _: python("-m", "spellgcn", "correct", "--model", tiny_model, "明天我门去学校。"), range(3))
        )
    assert [run.stdout.decode() for run in runs] == ["明天我们去学校。\n"] * 3
    assert sum(b"Preparing" in run.stderr for run in runs) == 1


def test_a_killed_conversion_does_not_spoil_the_next(tiny_model, cache, python):
    code = f"import os, spellgcn; os.fsync = lambda _: os._exit(9); spellgcn.Corrector.load({str(tiny_model)!r})"
    assert python("-c", code).returncode == 9
    (partial,) = cache.glob("*.partial")
    partial.write_bytes(partial.read_bytes()[:100])
    assert Corrector.load(tiny_model).correct("明天我门去学校。").target == "明天我们去学校。"
    assert not partial.exists()


def test_once_converted_the_encoder_is_not_needed(tiny_model, encoder, cache, tmp_path):
    copy = shutil.copytree(encoder, tmp_path / "copy")
    Corrector.load(tiny_model, encoder=copy)
    shutil.rmtree(copy)
    assert Corrector.load(tiny_model, encoder=copy).correct("明天我门去学校。").target == "明天我们去学校。"


def zeroed(data):
    return data[: len(data) // 2].ljust(len(data), b"\0")


@pytest.mark.parametrize("damage", [zeroed, lambda data: data[:3]])
@pytest.mark.parametrize("part", ["*.onnx", "*.weights", "*.checksum"])
def test_a_damaged_engine_is_made_again_before_any_result_is_kept(tiny_model, cache, monkeypatch, cli, part, damage):
    monkeypatch.setattr("spellgcn.engine.conversion._ALIGNMENT", 1024)  # The tiny model's matrices then count as large.
    engine_file(ModelFolder.open(tiny_model))
    (file,), text = cache.glob(part), cache.parent / "a.txt"
    file.write_bytes(damage(file.read_bytes()))
    text.write_text("明天我门去学校。", encoding="utf-8")
    first, second = (cli("check", "--no-config", "--model", tiny_model, text) for _ in range(2))
    assert first[0] == second[0] == 1 and first[1] == second[1]
    assert "damaged" in first[2] and "damaged" not in second[2]


def test_correcting_imports_no_torch(tiny_model, cache, python):
    code = f"""
import sys, spellgcn
spellgcn.Corrector.load({str(tiny_model)!r}).correct("我门")
print(sorted(sys.modules.keys() & {{"torch", "transformers", "jieba", "onnxruntime"}}))"""
    assert python("-c", code).stdout.strip() == b"['onnxruntime']"


def test_with_no_network_the_error_names_a_mirror_and_a_folder(cache, tmp_path, python):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hub = {"HF_ENDPOINT": f"http://127.0.0.1:{deaf.getsockname()[1]}", "HF_HUB_CACHE": str(tmp_path / "hub")}
        run = python("-m", "spellgcn", "correct", "天汽", SPELLGCN_ENCODER="", **hub)
    assert run.returncode == 2
    assert b"HF_ENDPOINT" in run.stderr and b"SPELLGCN_ENCODER" in run.stderr and b"Traceback" not in run.stderr


def test_the_shipped_model_names_its_encoder_exactly():
    base = ModelFolder.open().blueprint.base
    assert len(base.revision) == 40
    assert load_encoder(base.name, base.revision).base == base
