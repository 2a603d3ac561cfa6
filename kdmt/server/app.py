"""The web application: the protocols behind one guard."""

from importlib.metadata import version
from typing import NoReturn

from fastapi import FastAPI, Request
from starlette.exceptions import HTTPException

from kdmt.server.guard import Guard
from kdmt.server.protocols import deepl, libretranslate, native, opus_cat, public
from kdmt.server.service import Service


def create_app(service: Service, key: str | None = None, opus: bool = True) -> FastAPI:
    protocols = [deepl.PROTOCOL, libretranslate.PROTOCOL, *[opus_cat.PROTOCOL] * opus]
    protocols += [native.PROTOCOL, public.PROTOCOL]
    app = FastAPI(
        title="kdmt",
        version=version("kdmt"),
        description="Translation with an enforced glossary. Offsets count Unicode code points.",
        # The interactive pages load their scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        # A trace would carry query strings, which hold users' text.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.service, app.state.key = service, key
    for protocol in protocols:
        app.include_router(protocol.router, include_in_schema=protocol is native.PROTOCOL)
    app.add_middleware(Guard, service=service, protocols=protocols, key=key)
    app.exception_handlers.clear()
    app.add_exception_handler(HTTPException, _leave_to_guard)
    return app


async def _leave_to_guard(_: Request, error: Exception) -> NoReturn:
    raise error
