"""Find and load a pretrained `transformers` encoder. No pickle is read, and none of its own code is run."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from spellgcn.classify import tokens
from spellgcn.errors import SpellGCNError

ENGLISH = "sentence-transformers/all-mpnet-base-v2"
CHINESE = "google-bert/bert-base-chinese"
_TOKENIZER_FILES = ("tokenizer.json", "tokenizer_config.json")


def name_for_language(documents: Sequence[list[str]]) -> str:
    """`documents` are the training texts' words."""
    return CHINESE if 2 * sum(map(tokens.is_chinese, documents)) > len(documents) else ENGLISH


def find_folder(name: str, revision: str | None = None) -> Path:
    """The folder `name`, or else the one that the Hub's encoder of that name is downloaded to."""
    if Path(name).expanduser().is_dir():
        return Path(name).expanduser().resolve()
    from spellgcn.storage import hub

    try:
        folder = hub.encoder_folder(name, revision)
    except SpellGCNError as error:
        # The last sentence of each message is about the corrector's encoder.
        cause = str(error).rpartition("SPELLGCN_ENCODER")[0].rpartition(". ")[0]
        raise SpellGCNError(f"{cause}. To use a copy on this machine, name its folder as the encoder.") from error
    _fetch_tokenizer(name, folder.name)
    return folder


def load_pretrained(folder: Path) -> tuple[Any, Any]:
    """The tokenizer and the model."""
    from safetensors import SafetensorError
    from transformers import AutoModel, AutoTokenizer, logging

    options: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}
    verbosity, has_bar = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()  # It would list the weights of the encoder's head, which nothing here needs.
    logging.disable_progress_bar()
    try:
        model = AutoModel.from_pretrained(folder, use_safetensors=True, **options).float().eval()
        tokenizer = AutoTokenizer.from_pretrained(folder, **options)
    except (OSError, ValueError, TypeError, RuntimeError, SafetensorError) as error:
        raise SpellGCNError(
            f"The encoder in {folder} could not be loaded ({type(error).__name__}). It needs config.json, "
            "model.safetensors and a tokenizer's files, as `save_pretrained` writes them. Pickles are never loaded."
        ) from error
    finally:
        logging.set_verbosity(verbosity)
        if has_bar:
            logging.enable_progress_bar()
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise SpellGCNError(f"{folder} holds no vocab.txt or tokenizer.json. Save the encoder's tokenizer there too.")
    return tokenizer, model


def _fetch_tokenizer(name: str, commit: str) -> None:
    """`encoder_folder` brings the vocabulary alone, and these say how to cut text and whether to keep its case."""
    from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    from spellgcn.storage.hub import plain_downloads

    for file in _TOKENIZER_FILES:
        if try_to_load_from_cache(name, file, revision=commit) is not None:  # It is there, or known not to exist.
            continue
        try:
            with plain_downloads():
                with suppress(EntryNotFoundError):  # This gives up on a silent server, as a download would not.
                    get_hf_file_metadata(hf_hub_url(name, file, revision=commit), timeout=constants.HF_HUB_ETAG_TIMEOUT)
                with suppress(EntryNotFoundError):
                    hf_hub_download(name, file, revision=commit)
        except Exception as error:  # The Hub client passes on the errors of whichever HTTP library it uses.
            raise SpellGCNError(
                f"{file} of the encoder {name} could not be downloaded ({type(error).__name__}). Check your network "
                "and HF_HUB_OFFLINE, set HF_ENDPOINT to a mirror, or name a folder that holds the encoder."
            ) from error
