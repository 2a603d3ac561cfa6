"""`kdmt serve`."""

import re
import signal
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from kdmt.cli import options
from kdmt.cli.console import tell
from kdmt.errors import KdmtError, require_extra
from kdmt.languages.tags import DEFAULT_SOURCE
from kdmt.server.limits import Limits

if TYPE_CHECKING:
    from kdmt.server.pairs import Pair

_USUAL = Limits()


@options.with_setup
def serve(
    targets: Annotated[
        list[str] | None, Option("--to", metavar="LANG", help="Target language. May be repeated.")
    ] = None,
    source: options.Source = DEFAULT_SOURCE,
    pairs: Annotated[
        list[str] | None,
        Option(
            "--pair", metavar="FROM:TO[=MODEL]", help="Another pair, perhaps with its own model."
        ),
    ] = None,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Any but a loopback address needs a key.")
    ] = "localhost",
    port: Annotated[int, Option(min=0, max=65535, metavar="N", help="0 takes a free one.")] = 8500,
    data_dir: Annotated[
        Path | None,
        Option(
            metavar="DIR",
            help="For all that is stored. [default: your data folder]",
        ),
    ] = None,
    api_key: Annotated[
        str | None, Option(metavar="KEY", envvar="KDMT_API_KEY", help="The key clients must send.")
    ] = None,
    opus_cat: Annotated[
        bool, Option(help="Answer the OPUS-CAT plugins on this machine, which send no key.")
    ] = True,
    n_best: Annotated[int, Option(min=1, metavar="N", help="Offer alternatives.")] = 1,
    max_text_kb: Annotated[
        int, Option(min=1, metavar="N", help="The largest request for text.")
    ] = _USUAL.text_bytes >> 10,
    max_file_mb: Annotated[
        int, Option(min=1, metavar="N", help="The largest upload.")
    ] = _USUAL.file_bytes >> 20,
    max_requests: Annotated[
        int, Option(min=1, metavar="N", help="Requests for text that may be under way.")
    ] = _USUAL.requests,
    keep_minutes: Annotated[
        float, Option(min=0, max=1e6, metavar="N", help="How long a translated document waits.")
    ] = _USUAL.keep_seconds / 60,
    keep_days: Annotated[
        float, Option(min=0.01, max=1e4, metavar="N", help="How long the page's jobs are kept.")
    ] = _USUAL.keep_days,
    *,
    setup: options.Setup,
) -> None:
    """Serve a web page, and the APIs of DeepL, LibreTranslate and OPUS-CAT."""
    models = _models(source, targets or [], pairs or [])
    if api_key is not None and not re.fullmatch(r"[!-~]+", api_key):
        raise KdmtError("the API key must be printable ASCII without spaces, and not empty")
    require_extra("serve", "fastapi", "uvicorn", "python_multipart", "prometheus_client")

    import platformdirs

    from kdmt.server import listening
    from kdmt.server.app import create_app
    from kdmt.server.loading import open_service

    limits = Limits(
        max_text_kb << 10, max_file_mb << 20, max_requests, keep_minutes * 60, keep_days
    )
    folder = data_dir or platformdirs.user_data_path("kdmt")
    # uvicorn raises a signal again once it has stopped; either one is then a normal end.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with (
        suppress(KeyboardInterrupt),
        listening.claimed(host, port, bool(api_key)) as sockets,
        open_service(models, setup.keywords | {"n_best": n_best}, folder, limits) as service,
    ):
        address = f"http://{f'[{host}]' if ':' in host else host}:{sockets[0].getsockname()[1]}"
        ready = f"serving {', '.join(map(str, models))} at {address}"
        listening.run(create_app(service, api_key, opus_cat), service, sockets, lambda: tell(ready))


def _models(source: str, targets: list[str], pairs: list[str]) -> "dict[Pair, str | None]":
    from kdmt.languages.tags import parse_language
    from kdmt.server.pairs import Pair

    listed = [f"{source}:{target}" for given in targets for target in given.split(",")]
    models = {}
    for text in listed + pairs:
        if not (parts := re.fullmatch(r"([^:=]*):([^:=]*)(?:=(.+))?", text)):
            raise typer.BadParameter(f"{text!r} is not FROM:TO[=MODEL]", param_hint="--pair")
        models[Pair(parse_language(parts[1]), parse_language(parts[2]))] = parts[3]
    if not models:
        raise typer.BadParameter("name a target language, such as de", param_hint="--to")
    return models
