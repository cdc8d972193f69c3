"""Serve a review page, a JSON API and LanguageTool's API."""

import argparse
import errno
import logging
import os
import re
import socket
from ipaddress import ip_address
from pathlib import Path

from spellgcn.cli.options import add_settings_options
from spellgcn.cli.second_reader import add_llm_options, second_reader
from spellgcn.errors import SpellGCNError, require_extra
from spellgcn.messages import tr
from spellgcn.web.limits import Limits

_SERVE_EXTRA = ("fastapi", "fastapi_offline", "uvicorn", "python_multipart")

log = logging.getLogger(__name__)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help=tr("default: 127.0.0.1, this computer alone"))
    parser.add_argument(
        "--port", type=int, default=8081, help=tr("default: 8081, as LanguageTool's; 0 picks a free one")
    )
    parser.add_argument("--allow-host", action="append", default=[], metavar="NAME", help=tr("a proxy's public name"))
    parser.add_argument(
        "--allow-origin", action="append", default=[], metavar="URL", help=tr("a site that may call it")
    )
    parser.add_argument(
        "--max-characters", type=int, default=Limits.characters, metavar="N", help=tr("%(default)s a text")
    )
    parser.add_argument(
        "--max-queue", type=int, default=Limits.queue, metavar="N", help=tr("%(default)s texts at once")
    )
    parser.add_argument(
        "--max-upload", type=int, default=Limits.upload_megabytes, metavar="MB", help=tr("%(default)s MB a file")
    )
    add_settings_options(parser)
    add_llm_options(parser)


def run(arguments: argparse.Namespace) -> None:
    require_extra(tr("The server"), _SERVE_EXTRA, "serve")
    from spellgcn.cli.configured import ConfiguredCorrectors
    from spellgcn.web.app import create_app
    from spellgcn.web.server import server_for

    limits = Limits(arguments.max_characters, arguments.max_queue, arguments.max_upload)
    with _listen(arguments.host, arguments.port) as listener:
        address, port = listener.getsockname()[:2]
        shown = f"[{address}]" if ":" in address else address
        is_private = ip_address(address).is_loopback
        hosts = (
            ["localhost", shown, arguments.host, *(re.sub(r":\d+$", "", name) for name in arguments.allow_host)]
            if is_private or arguments.allow_host
            else None
        )
        app = create_app(ConfiguredCorrectors(arguments).for_folder(Path.cwd()), limits, hosts, arguments.allow_origin)
        log.info(tr("SpellGCN is at {address} (Ctrl-C stops it).", address=f"http://{shown}:{port}/"))
        if reader := second_reader(arguments):
            reader.announce()
        if not is_private:
            log.warning(tr("Anyone who can reach this address can use it: there is no password and no encryption."))
        server_for(app).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        cause = tr(os.strerror(errno.EADDRINUSE)) if getattr(error, "errno", 0) == errno.EADDRINUSE else error
        raise SpellGCNError(
            tr(
                "Can't listen on {host}, port {port} ({cause}). Choose another --port or --host.",
                host=host,
                port=port,
                cause=cause,
            )
        ) from error
