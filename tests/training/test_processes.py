import socket

import numpy as np
import pytest
import torch

from spellgcn.storage.folder import ModelFolder
from spellgcn.train import main
from spellgcn.training.batches import Batch, split_batch


@pytest.mark.parametrize("n_processes", [1, 2, 5])
@pytest.mark.parametrize("trim", [False, True])
def test_each_row_goes_whole_to_one_process(n_processes, trim):
    lengths = [200, 3, 190, 7]
    ids = torch.tensor([[row + 1] * length + [0] * (200 - length) for row, length in enumerate(lengths)])
    batch = Batch(ids, ids, ids.float())
    parts = [part for rank in range(n_processes) for part in split_batch(batch, 0, rank, n_processes, trim=trim)]
    assert sorted((row[0], row.count_nonzero()) for part in parts for row in part.ids) == list(enumerate(lengths, 1))
    assert not trim or sum(part.ids.numel() for part in parts) < 450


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
