"""Find and load a pretrained `transformers` encoder. No pickle is read, and none of its own code is run."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from spellgcn.classify import tokens
from spellgcn.errors import SpellGCNError

ENGLISH = "sentence-transformers/all-mpnet-base-v2"
CHINESE = "google-bert/bert-base-chinese"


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
    hub.fetch_tokenizer(name, folder.name)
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
