"""Fetch the simplified SIGHAN files that the SpellGCN paper used."""

import hashlib
import logging
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from spellgcn.atomic import replacing
from spellgcn.errors import SpellGCNError

SOURCE = "https://raw.githubusercontent.com/ACL2020SpellGCN/SpellGCN/c992ece899b8c35854c4af92f81e63d5044cb19b/data"
SHA256 = {
    "gcn_graph.ty_xj/SimilarPronunciation_simplied.txt": "11a6d82d0fb16fe6c5304617beec8e6a06b77227892cf743ba53061bb86040b1",
    "gcn_graph.ty_xj/SimilarShape_simplied.txt": "f9dfcc4f1f40034f6592b516955f543616c0e171250e6393bd6c83d0c025b608",
    "gcn_graph.ty_xj/nodes_vocab.txt": "e292ab9f80ac294faf96d52195a37d67630e8a20e1d5a4713a80f17305899e13",
    "gcn_graph.ty_xj/relation_vocab.txt": "d70c9ec38d843cbf26ddc63e4f1c51b19f1216f6c1bac3604558f882d6ad3e6b",
    "merged/TrainingInputAll.txt": "f70c65482605bbb2cb9f81032108511937c45189d1a60fd1698a79a1a6f7b3b6",
    "merged/TrainingTruthAll.txt": "0eb31ce72ebf5c122bcb585e053e15ff0870af9c0906abbb5b2f10be3811c356",
    "sighan13/TestInput.txt": "aece7f925a40d299889ab048b1fb8bbbd0fdaee43f18ff3bbaae0a214f097df8",
    "sighan13/TestTruth.txt": "a70a52a0b3546e0123cd27c5c574f17329bd44677108d5e87d2227414324b61c",
    "sighan14/TestInput.txt": "b10f346d68a40a857f5d9cdec3cae94b5b2e8e642141f67015501e168656f062",
    "sighan14/TestTruth.txt": "005a50c9fe3f8319cc760758520088ab56a9d32c3be85416db2fdfb4b832204f",
    "sighan15/TestInput.txt": "a2dc6c67e3eb5fff9ef26ee5ac0f0ace097862e8152168e4f5afc32680c4a4b8",
    "sighan15/TestTruth.txt": "5ca7ca37897fa7ba5287007861813adafae963c3164f3206683f2d6f7864eeb7",
}
_TIMEOUT_SECONDS = 60
_MOST_BYTES = 10_000_000

log = logging.getLogger(__name__)


def download_sighan(folder: Path, source: str = SOURCE, hashes: Mapping[str, str] = SHA256) -> None:
    """Fetch the files that `folder` lacks. Only a file with the right hash is written, and none is overwritten."""
    for name, expected in hashes.items():
        path, url = folder / name, f"{source.rstrip('/')}/{name}"
        if path.exists():
            if hashlib.sha256(path.read_bytes()).hexdigest() != expected:
                raise SpellGCNError(f"{path} differs from the published file. Move it away, and run this again.")
            continue
        log.info("Downloading %s", name)
        try:
            with urlopen(url, timeout=_TIMEOUT_SECONDS) as response:
                content = response.read(_MOST_BYTES)
        except (OSError, HTTPException, ValueError) as error:
            raise SpellGCNError(
                f"{url} could not be downloaded ({error}). Check your network, or name a mirror with --source."
            ) from error
        if hashlib.sha256(content).hexdigest() != expected:
            raise SpellGCNError(f"{url} does not have the published SHA-256, and was not saved. Try another --source.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as partial:
            partial.write_bytes(content)
