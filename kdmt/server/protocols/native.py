"""kdmt's own API: translations with their terms and findings, glossaries and documents."""

from dataclasses import asdict
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from kdmt.knowledge import InlineTerm
from kdmt.knowledge.formats import FORMATS
from kdmt.languages.style.guide import Address
from kdmt.languages.tags import language_name
from kdmt.server import markup
from kdmt.server.documents import DocumentJob
from kdmt.server.pairs import has_formality
from kdmt.server.protocol import Fields, Protocol, attachment, download, service
from kdmt.server.protocols import native_glossaries, native_work
from kdmt.server.protocols import native_shapes as shapes
from kdmt.server.service import Answer, Choice, Texts
from kdmt.translator import Text

router = APIRouter(
    responses={"4XX": {"model": shapes.Error}, "5XX": {"model": shapes.Error}},
    # For the description alone: the guard checks the key.
    dependencies=[Depends(HTTPBearer(auto_error=False, description="If the server has a key"))],
)
router.include_router(native_glossaries.router)
router.include_router(native_work.router)
PROTOCOL = Protocol(
    "kdmt",
    router,
    ("/api/", "/metrics"),
    "key",
    "error",
    wrong_key=401,
    large={
        "/api/documents": lambda limits: limits.file_bytes,
        "/api/jobs": lambda limits: limits.file_bytes,
        "/api/glossaries/read": lambda limits: limits.glossary_bytes,
        # As JSON, a table's details take several times its size.
        "/api/glossaries": lambda limits: 8 * limits.glossary_bytes,
    },
)


@router.get("/api/about", response_model=shapes.About)
async def about(request: Request) -> Fields:
    """The language pairs and the limits."""
    pairs = [
        asdict(pair)
        | {"name": f"{language_name(pair.source)} → {language_name(pair.target)}"}
        | {"model": translator.model.name, "formality": has_formality(pair.target)}
        for pair, translator in service(request).translators.items()
    ]
    return {
        "pairs": pairs,
        "limits": asdict(service(request).limits),
        "term_formats": list(FORMATS),
    }


@router.post("/api/translate", response_model=shapes.Translations)
async def translate(body: shapes.TextRequest, request: Request) -> Fields:
    entries = native_glossaries.entries_of(body.terms, "terms")
    terms = tuple(InlineTerm(term, tuple(targets)) for term, targets in entries.items())
    choice = Choice(body.source, body.target, body.glossaries, body.formality)
    texts = Texts(body.texts, choice, lambda text, _: markup.plain(Text(text, terms)))
    answers = await service(request).translate(texts, request.is_disconnected)
    return {"translations": list(map(_translated, answers))}


@router.post("/api/documents", response_model=shapes.Document, status_code=202)
def upload_document(
    request: Request,
    file: UploadFile,
    target: Annotated[str, Form()],
    source: Annotated[str | None, Form()] = None,
    glossaries: Annotated[list[str] | None, Form(max_length=5)] = None,
    formality: Annotated[Address | None, Form()] = None,
) -> Fields:
    choice = Choice(source, target, glossaries or (), formality)
    return _document(service(request).add_document(file.filename, file.file, choice, reports=True))


@router.get("/api/documents/{id}", response_model=shapes.Document)
def document_status(id: str, request: Request) -> Fields:
    return _document(service(request).documents.get(id))


@router.get("/api/documents/{id}/report", response_class=Response, responses=shapes.FILE)
def document_report(
    id: str, request: Request, format: Literal["html", "json"] = "html"
) -> Response:
    """The reviewer's report. Fetch it before the result."""
    job = service(request).documents.get(id)
    data = service(request).documents.report(job, format)
    return attachment(data, f"{job.result_name}.report.{format}")


@router.get("/api/documents/{id}/result", response_class=Response, responses=shapes.FILE)
def document_result(id: str, request: Request) -> Response:
    """The translated file. The document and its report are then deleted."""
    return download(request, service(request).documents.get(id))


@router.delete("/api/documents/{id}", status_code=204, response_class=Response)
def delete_document(id: str, request: Request) -> None:
    """Also stops a translation that is under way."""
    service(request).documents.delete(service(request).documents.get(id))


@router.get("/metrics", response_class=Response)
def metrics(request: Request) -> Response:
    """In Prometheus's text format."""
    text = generate_latest(service(request).metrics.registry)
    return Response(text, media_type=CONTENT_TYPE_LATEST)


def _translated(answer: Answer) -> Fields:
    [only] = answer.parts
    return {
        "source_language": answer.pair.source,
        "translation": only.text,
        "terms": [use.as_json() for use in only.terms],
        "findings": [finding.as_json() for finding in only.findings],
        "alternatives": only.alternatives,
    }


def _document(job: DocumentJob) -> Fields:
    names = ("id", "name", "status", "progress", "result_name", "warnings", "summary", "review")
    error = job.refusal.detail if job.refusal else None
    return {name: getattr(job, name) for name in names} | {"error": error}
