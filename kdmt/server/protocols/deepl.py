"""DeepL's API, versions 2 and 3: text, documents, languages and usage."""

import re
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response, UploadFile
from pydantic import BaseModel, BeforeValidator, Field
from starlette.concurrency import run_in_threadpool

from kdmt.errors import KdmtError
from kdmt.languages.style.guide import Address
from kdmt.languages.tags import REGIONS, base_language, language_name
from kdmt.server import markup
from kdmt.server.documents import DocumentJob
from kdmt.server.pairs import has_formality
from kdmt.server.protocol import Fields, Protocol, Strings, download, read, service
from kdmt.server.protocols import deepl_glossaries
from kdmt.server.service import Choice, Reader, Texts

router = APIRouter()
router.include_router(deepl_glossaries.router)
PROTOCOL = Protocol(
    "DeepL",
    router,
    ("/v2/", "/v3/"),
    "key",
    "message",
    large={
        "/v2/document": lambda limits: limits.file_bytes,
        "/v2/glossaries": lambda limits: limits.glossary_bytes,
        "/v3/glossaries": lambda limits: limits.glossary_bytes,
    },
)
# The official clients refuse these two as targets unless they have a region.
_NO_LIMIT = 10**15  # a limit of 0 would read as used up
_STABLE = {"status": "stable"}
_ADDRESSES: dict[str, Address] = {"more": "formal", "less": "informal"}
_SINGLE_NEWLINE = re.compile(r"(?<![\r\n])\r?\n(?![\r\n])")


def _split(value: Any) -> Any:
    """A form has a list as one field with commas."""
    return re.findall(r"[^,\s]+", value) if isinstance(value, str) else value


Names = Annotated[list[str], BeforeValidator(_split)]


class _Options(BaseModel):
    target_lang: str
    source_lang: str | None = None
    glossary_id: str | None = None
    glossary_ids: Names = Field([], max_length=5)
    formality: Literal["default", "more", "less", "prefer_more", "prefer_less"] = "default"

    @property
    def choice(self) -> Choice:
        formality = _ADDRESSES.get(self.formality.removeprefix("prefer_"))
        if self.formality.startswith("prefer_") and not has_formality(self.target_lang):
            formality = None
        ids = [self.glossary_id, *self.glossary_ids] if self.glossary_id else self.glossary_ids
        return Choice(self.source_lang, self.target_lang, ids, formality)


class _Text(_Options):
    text: Strings
    tag_handling: Literal["xml", "html", ""] = ""
    ignore_tags: Names = []
    splitting_tags: Names = []
    non_splitting_tags: Names = []
    outline_detection: bool = True
    split_sentences: Literal["0", "1", "nonewlines", 0, 1] = "1"

    @property
    def reader(self) -> Reader:
        newlines = str(self.split_sentences) == "1"
        if self.tag_handling == "html":
            return partial(markup.html, ignored=self.ignore_tags)
        if self.tag_handling == "xml":
            rules = markup.XmlRules(
                frozenset(self.ignore_tags),
                frozenset(self.splitting_tags),
                frozenset(self.non_splitting_tags),
                self.outline_detection,
                newlines,
            )
            return partial(markup.xml, rules=rules)
        return lambda text, _: markup.plain(text if newlines else _SINGLE_NEWLINE.sub(" ", text))


class _Upload(_Options):
    file: UploadFile
    filename: str | None = None
    output_format: str | None = None


class _DocumentKey(BaseModel):
    document_key: str


class _LanguageType(BaseModel):
    type: Literal["source", "target"] = "source"


@router.post("/v2/translate")
async def translate(request: Request) -> Fields:
    body = await read(request, _Text)
    texts = Texts(body.text, body.choice, body.reader)
    answers = await service(request).translate(texts, request.is_disconnected)
    translations = [
        {
            "text": answer.text,
            "detected_source_language": answer.pair.base.source.upper(),
            "billed_characters": len(text),
        }
        for text, answer in zip(body.text, answers, strict=True)
    ]
    return {"translations": translations}


@router.api_route("/v2/languages", methods=["GET", "POST"])
async def languages(request: Request) -> list[Fields]:
    pairs = service(request).pairs
    if (await read(request, _LanguageType)).type == "source":
        codes = dict.fromkeys(map(base_language, pairs.sources))
        return [{"language": code.upper(), "name": language_name(code)} for code in codes]
    codes = dict.fromkeys(code for tag in pairs.targets for code in REGIONS.get(tag, [tag]))
    return [
        {
            "language": code.upper(),
            "name": language_name(code),
            "supports_formality": has_formality(code),
        }
        for code in codes
    ]


@router.get("/v3/languages")
async def languages_by_resource(request: Request, resource: str = "translate_text") -> list[Fields]:
    if resource not in ("translate_text", "translate_document", "glossary"):
        return []
    pairs = service(request).pairs
    sources = list(map(base_language, pairs.sources))
    targets = list(map(base_language, pairs.targets))
    features = {}
    if resource != "glossary":
        targets += [code for tag in pairs.targets for code in REGIONS.get(tag, [tag])]
        features = {"glossary": _STABLE, "tag_handling": _STABLE}
    return [
        {
            "lang": code,
            "name": language_name(code),
            "usable_as_source": code in sources,
            "usable_as_target": code in targets,
            "features": features
            | (
                {"formality": _STABLE}
                if features and code in targets and has_formality(code)
                else {}
            ),
            **_STABLE,
        }
        for code in dict.fromkeys(sources + targets)
    ]


@router.api_route("/v2/usage", methods=["GET", "POST"])
async def usage(request: Request) -> Fields:
    return {"character_count": service(request).metrics.characters, "character_limit": _NO_LIMIT}


@router.post("/v2/document")
async def upload_document(request: Request) -> Fields:
    body = await read(request, _Upload)
    name = body.filename or body.file.filename or ""
    if body.output_format and not name.lower().endswith(f".{body.output_format.lower()}"):
        raise KdmtError("output_format: a document keeps its format")
    job = await run_in_threadpool(service(request).add_document, name, body.file.file, body.choice)
    return {"document_id": job.id, "document_key": job.key}


@router.post("/v2/document/{id}")
async def document_status(id: str, request: Request) -> Fields:
    job = await _job(id, request)
    status: Fields = {"document_id": job.id, "status": job.status}
    if job.status == "done":
        status["billed_characters"] = job.characters
    return status | ({"error_message": job.refusal.detail} if job.refusal else {})


@router.post("/v2/document/{id}/result")
async def document_result(id: str, request: Request) -> Response:
    return await run_in_threadpool(download, request, await _job(id, request))


async def _job(id: str, request: Request) -> DocumentJob:
    return service(request).documents.get(id, (await read(request, _DocumentKey)).document_key)
