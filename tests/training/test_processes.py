import socket

import numpy as np

from spellgcn.storage.folder import ModelFolder
from spellgcn.train import main


def test_two_processes_write_the_one_model_that_one_would(encoder, pairs_file, python, tmp_path):
    options = ["--encoder", encoder, "--pairs", pairs_file, "--epochs", 1, "--precision", "float32", "--no-ranker"]
    assert main([str(option) for option in (*options, "--output", tmp_path / "one")]) == 0
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    launch = ["-m", "torch.distributed.run", "--nproc-per-node", 2, "--master-addr", "127.0.0.1", "--master-port", port]
    run = python(*launch, "-m", "spellgcn.train", *options, "--output", tmp_path / "two")
    assert run.returncode == 0, run.stderr.decode()
    assert run.stderr.count(b"Saved the model") == 1 and b"2 processes" in run.stderr
    one, two = (ModelFolder.open(tmp_path / name).own_weights() for name in ("one", "two"))
    assert all(np.allclose(one[name], two[name], atol=2e-4) for name in one)
    assert max(abs(value).max() for name, value in two.items() if "lora_B" in name) > 2e-3
