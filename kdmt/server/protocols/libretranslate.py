"""LibreTranslate's API."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Request, Response, UploadFile
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from kdmt.errors import KdmtError
from kdmt.languages.tags import LIBRETRANSLATE_CODES, language_name
from kdmt.server import access, markup
from kdmt.server.pairs import likeness
from kdmt.server.protocol import Fields, Model, Protocol, Strings, download, read_fields, service
from kdmt.server.service import Answer, Choice, Texts, while_wanted

router = APIRouter()
PROTOCOL = Protocol(
    "LibreTranslate",
    router,
    ("/translate", "/detect", "/languages", "/download_file/"),
    "own",
    "error",
    large={"/translate_file": lambda limits: limits.file_bytes},
)


class _Languages(BaseModel):
    source: str = Field(min_length=1)
    target: str

    @property
    def detects(self) -> bool:
        return self.source.lower() == "auto"

    @property
    def choice(self) -> Choice:
        source, target = (
            LIBRETRANSLATE_CODES.get(code.lower(), code) for code in (self.source, self.target)
        )
        return Choice(None if self.detects else source, target)


class _Text(_Languages):
    q: Strings
    format: Literal["text", "html", ""] = "text"
    alternatives: int = Field(0, ge=0)


class _Upload(_Languages):
    file: UploadFile


class _Sample(BaseModel):
    q: str = Field(min_length=1)


async def _read(request: Request, model: type[Model]) -> tuple[Model, Fields]:
    """The fields, once the key among them has been checked."""
    fields = await read_fields(request)
    given = str(fields.get("api_key") or access.header_key(request))
    access.check_key(request.app.state.key, given, 403 if given else 400)
    return model.model_validate(fields), fields


@router.get("/languages")
async def languages(request: Request) -> list[Fields]:
    pairs = service(request).pairs
    return [
        {
            "code": code,
            "name": language_name(code),
            "targets": [pair.target for pair in pairs.all if pair.source == code],
        }
        for code in pairs.languages
    ]


@router.post("/translate")
async def translate(request: Request) -> Fields:
    body, fields = await _read(request, _Text)
    if not fields["q"]:
        raise KdmtError("q: is empty")
    reader = markup.html if body.format == "html" else lambda text, _: markup.plain(text)
    texts = Texts(body.q, body.choice, reader)
    answers = await service(request).translate(texts, request.is_disconnected)

    def reply(text: str, answer: Answer) -> Fields:
        one: Fields = {"translatedText": answer.text}
        if body.detects:
            one["detectedLanguage"] = _detected(text, answer.pair.source)
        if body.alternatives:
            others = [] if body.format == "html" else answer.parts[0].alternatives
            one["alternatives"] = others[: body.alternatives]
        return one

    replies = await run_in_threadpool(lambda: list(map(reply, body.q, answers)))
    if isinstance(fields["q"], str):
        return replies[0]
    return {name: [one[name] for one in replies] for name in replies[0]}


@router.post("/detect")
async def detect(request: Request) -> list[Fields]:
    body, _ = await _read(request, _Sample)
    codes = service(request).pairs.languages
    found = await run_in_threadpool(lambda: [_detected(body.q, code) for code in codes])
    return sorted(found, key=lambda one: -one["confidence"])


@router.post("/translate_file")
async def translate_file(request: Request) -> Fields:
    (body, _), core = await _read(request, _Upload), service(request)
    job = await run_in_threadpool(
        core.add_document, body.file.filename, body.file.file, body.choice
    )
    await while_wanted(job.finished, request.is_disconnected, lambda: core.documents.delete(job))
    if job.refusal:
        core.documents.delete(job)
        raise job.refusal
    # The address is the only credential, and clients take the file's name from its end.
    name = quote(f"{job.id}.{job.key}.{job.result_name}", safe="")
    return {"translatedFileUrl": f"{request.base_url}download_file/{name}"}


@router.get("/download_file/{name}")
def download_file(name: str, request: Request) -> Response:
    id, key, *_ = f"{name}.".split(".")
    return download(request, service(request).documents.get(id, key))


def _detected(text: str, code: str) -> Fields:
    return {"language": code, "confidence": round(100 * likeness(text, code), 1)}
