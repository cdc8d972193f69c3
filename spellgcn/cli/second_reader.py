"""The options that name the user's own large model, and what is said of its reading. No settings file can set them."""

import argparse
import logging
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import spellgcn
from spellgcn.correction.result import Result
from spellgcn.errors import SpellGCNError
from spellgcn.messages import tr

if TYPE_CHECKING:
    from spellgcn import SecondReader

log = logging.getLogger(__name__)


def add_llm_options(parser: argparse.ArgumentParser, *, required: bool = False) -> None:
    group = parser.add_argument_group(
        tr("second reader"),
        tr("Send the prose to your own large model. Its key, if it needs one, goes in SPELLGCN_LLM_KEY."),
    )
    group.add_argument(
        "--llm", metavar="URL", required=required, help=tr("an OpenAI-style server, such as http://localhost:11434/v1")
    )
    group.add_argument("--llm-model", metavar="NAME", required=required, help=tr("the model's name on that server"))
    group.add_argument("--llm-jobs", type=int, default=4, metavar="N", help=tr("requests at once (default: 4)"))
    group.add_argument(
        "--llm-timeout", type=float, default=300, metavar="SECONDS", help=tr("for a reply (default: 300)")
    )


def second_reader(arguments: argparse.Namespace) -> "SecondReader | None":
    """The command's one reader, if it has these options and the user gave them."""
    url, model = getattr(arguments, "llm", None), getattr(arguments, "llm_model", None)
    if url is None and model is None:
        return None
    if url is None or model is None:
        raise SpellGCNError(tr("--llm and --llm-model go together. Give the server's address and the model's name."))
    if "second_reader" not in arguments:
        cache = not getattr(arguments, "no_cache", False)
        arguments.second_reader = spellgcn.SecondReader(
            url, model, jobs=arguments.llm_jobs, timeout=arguments.llm_timeout, cache=cache
        )
    return arguments.second_reader


def finish_reading(arguments: argparse.Namespace) -> None:
    """Count aloud what the large model did not give. A passage that it left unread is an error."""
    if not (reader := second_reader(arguments)):
        return
    if reader.n_dropped:
        log.warning(
            tr(
                "Suggestions of {model} that were dropped, as they were no small fix of the text: {count}.",
                model=reader.model,
                count=reader.n_dropped,
            )
        )
    if reader.n_unread:
        raise SpellGCNError(
            tr(
                "{model} failed to read {n_unread:,} of {n_passages:,} passages. Run this again to retry them.",
                model=reader.model,
                n_unread=reader.n_unread,
                n_passages=reader.n_passages,
            )
        )


def noting_reviews(results: Iterable[Result]) -> Iterator[Result]:
    """For output that is the corrected text alone, and so would hide the suggestions that were not applied."""
    for result in results:
        for edit in result.edits:
            if edit.needs_review:
                new = edit.alternatives[0].replacement
                log.warning(
                    tr(
                        "Not applied, as only the large model suggests it: {old} -> {new}",
                        old=edit.original,
                        new=new or '""',
                    )
                )
        yield result
