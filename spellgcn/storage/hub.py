"""Download an encoder's files from the Hugging Face Hub or a mirror."""

import json
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from filelock import FileLock
from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
from huggingface_hub.errors import HfHubHTTPError, HFValidationError
from huggingface_hub.file_download import http_get, repo_folder_name
from huggingface_hub.utils import build_hf_headers

from spellgcn.atomic import read_json, replacing
from spellgcn.errors import SpellGCNError, cause_of
from spellgcn.messages import tr, tr_later

_CONFIG = "config.json"
_LOCAL_ADVICE = tr_later(
    "To use a local folder that holds the encoder's config.json, vocab.txt and model.safetensors, "
    "set SPELLGCN_ENCODER to it, or train with --encoder FOLDER."
)

log = logging.getLogger(__name__)


@contextmanager
def plain_downloads() -> Iterator[None]:
    """Turn off the Hub client's telemetry, and its Xet protocol, which goes around a mirror to other hosts.

    The client reads its environment variables once, at import, and the calling program may have imported it already.
    """
    before = constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET
    constants.HF_HUB_DISABLE_TELEMETRY = constants.HF_HUB_DISABLE_XET = True
    try:
        yield
    finally:
        constants.HF_HUB_DISABLE_TELEMETRY, constants.HF_HUB_DISABLE_XET = before


def encoder_folder(name: str, revision: str | None) -> Path:
    """The folder in the Hub's cache that holds the encoder. Its name is the commit."""
    try:
        cached = _cached(name, revision)
    except HFValidationError as error:
        raise SpellGCNError(
            tr(
                "The encoder {name} is neither a folder nor a Hub name. If it has moved, set SPELLGCN_ENCODER to it.",
                name=name,
            )
        ) from error
    if cached and cached.name == revision:
        return cached
    if not cached:
        # A warning, so that a program that has not set up logging shows why it waits.
        log.warning(tr("Downloading the encoder {name} from {host}. This happens once.", name=name, host=_host()))
    try:
        with plain_downloads():
            return _download(name, revision)
    except Exception as error:  # The Hub client passes on the errors of whichever HTTP library it uses.
        if cached:
            return cached
        advice = f"{_advice(error)} {tr(_LOCAL_ADVICE)}"
        raise SpellGCNError(
            tr(
                "The encoder {name} could not be downloaded from {host}: {advice}",
                name=name,
                host=_host(),
                advice=advice,
            )
        ) from error


def fetch_tokenizer(name: str, commit: str) -> None:
    """`encoder_folder` brings the vocabulary alone, and these say how to cut text and whether to keep its case."""
    for file in ("tokenizer.json", "tokenizer_config.json"):
        if try_to_load_from_cache(name, file, revision=commit) is not None:  # It is there, or known not to exist.
            continue
        try:
            with plain_downloads():
                if not _fetch_if_there(name, file, commit):
                    absent = _repository_cache(name) / ".no_exist" / commit / file
                    absent.parent.mkdir(parents=True, exist_ok=True)
                    absent.touch()
        except Exception as error:
            raise SpellGCNError(
                tr(
                    "{file} of {name} could not be downloaded from {host}: {advice}",
                    file=file,
                    name=name,
                    host=_host(),
                    advice=_advice(error),
                )
            ) from error


def _cached(name: str, revision: str | None) -> Path | None:
    def find(file: str) -> Path | None:
        found = try_to_load_from_cache(name, file, revision=revision)
        return Path(found) if isinstance(found, str) else None

    config = find(_CONFIG)
    return config.parent if config and _gather(find) else None


def _download(name: str, revision: str | None) -> Path:
    """File by file, because the request with which `snapshot_download` lists the files has no time limit."""
    folder = _fetch(name, _CONFIG, revision).parent
    _gather(lambda file: _fetch_if_there(name, file, folder.name))  # The folder's reader names what is lacking.
    return folder


def _fetch_if_there(name: str, file: str, revision: str) -> Path | None:
    try:
        return _fetch(name, file, revision)
    except HfHubHTTPError as error:
        if error.response.status_code != HTTPStatus.NOT_FOUND:
            raise
        return None


def _fetch(name: str, file: str, revision: str | None) -> Path:
    """The Hub's client needs the Hub's own headers. A plain web server sends none, so its files are stored for it."""
    url = hf_hub_url(name, file, revision=revision)
    # Left to itself, `hf_hub_download` asks a silent server again and again for six minutes.
    metadata = get_hf_file_metadata(url, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    if metadata.commit_hash and metadata.etag and metadata.size is not None:
        return Path(hf_hub_download(name, file, revision=revision))
    folder = _repository_cache(name) / "snapshots" / (revision or constants.DEFAULT_REVISION)
    path = folder / Path(file).name  # The names of shards come from the server.
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent.parent / "plain.lock"), replacing(path) as partial:
            with partial.open("wb") as stream:
                http_get(url, stream, headers=build_hf_headers(), expected_size=metadata.size)
            if file == _CONFIG:  # A network's log-in page must not be kept as the encoder.
                json.loads(partial.read_bytes())
    return path


def _repository_cache(name: str) -> Path:
    return Path(constants.HF_HUB_CACHE, repo_folder_name(repo_id=name, repo_type="model"))


def _gather(get: Callable[[str], Path | None]) -> bool:
    """Get the vocabulary and the weights, and tell whether they are all there."""
    if not (get("vocab.txt") or get("tokenizer.json")):
        return False
    if get("model.safetensors"):
        return True
    index = get("model.safetensors.index.json")
    return index is not None and all(map(get, sorted(set(read_json(index)["weight_map"].values()))))


def _host() -> str:
    """Without the password that a mirror's address may hold."""
    return urlsplit(constants.ENDPOINT).netloc.rpartition("@")[2] or constants.ENDPOINT


def _advice(error: Exception) -> str:
    if constants.HF_HUB_OFFLINE:
        return tr("HF_HUB_OFFLINE is set. Unset it for this one run.")
    if isinstance(error, HfHubHTTPError):
        cause = tr(
            "it answered with status {status_code}. Check the encoder's name.", status_code=error.response.status_code
        )
    elif isinstance(error, OSError) and error.filename:
        return tr(
            "{filename} can't be written ({cause}). Set HF_HOME to another folder.",
            filename=error.filename,
            cause=cause_of(error),
        )
    elif isinstance(error, json.JSONDecodeError | UnicodeDecodeError):
        cause = tr("it sent something else, such as a log-in page. Check your network.")
    elif "Timeout" in type(error).__name__:
        cause = tr("it did not answer in time. Check your network, or allow more seconds with HF_HUB_ETAG_TIMEOUT.")
    else:
        cause = tr("the request failed ({kind}). Check your network.", kind=type(error).__name__)
    if _host() == "huggingface.co":
        return tr("{cause} To use a mirror, set HF_ENDPOINT to its address.", cause=cause)
    return tr("{cause} HF_ENDPOINT names this mirror: try another, or unset it.", cause=cause)
