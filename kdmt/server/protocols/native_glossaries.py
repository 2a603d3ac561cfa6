"""Stored glossaries in kdmt's own API, and their way from and to files."""

from dataclasses import asdict
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response, UploadFile

from kdmt.errors import KdmtError
from kdmt.knowledge.concepts import to_record
from kdmt.knowledge.formats.native import read_records
from kdmt.notices import summarise
from kdmt.server.pairs import Pair, language
from kdmt.server.protocol import Fields, attachment, service
from kdmt.server.protocols import native_shapes as shapes
from kdmt.server.store import (
    Additions,
    Dictionaries,
    Stored,
    checked_entries,
    dictionary_pair,
    one_for_each_pair,
)
from kdmt.server.term_details import Entries, as_concepts, fitted, listed
from kdmt.server.term_files import read_terms, write_terms
from kdmt.server.uploads import check_parts, file_name

router = APIRouter(prefix="/api/glossaries")


@router.get("", response_model=list[shapes.Glossary])
def list_glossaries(request: Request) -> list[Fields]:
    return list(map(_glossary, service(request).store.all()))


@router.post("", response_model=shapes.Glossary, status_code=201)
def create_glossary(body: shapes.GlossaryRequest, request: Request) -> Fields:
    return _glossary(service(request).store.create(body.name, *_dictionaries(body)))


@router.post("/read", response_model=shapes.TermFile)
def read_term_file(
    request: Request,
    file: UploadFile,
    source: Annotated[str, Form()],
    target: Annotated[str, Form()],
) -> Fields:
    """The entries of a term base in any format that `--glossary` takes. Nothing is stored."""
    name, pair = file_name(file.filename), Pair(language(source), language(target))
    check_parts(file.file, name, service(request).limits.xml_bytes)
    file.file.seek(0)
    concepts, notices = read_terms(file.file.read(), name, pair, service(request).encoding)
    entries, forbidden = listed(concepts, pair)
    return {
        "entries": _listed(entries),
        "forbidden": _listed(forbidden),
        "concepts": list(map(to_record, fitted(concepts, entries, forbidden, pair.base))),
        "left_out": summarise(notice for notice in notices if notice.place),
        "warnings": summarise(notice for notice in notices if not notice.place),
    }


@router.get("/{id}", response_model=shapes.WholeGlossary, response_model_exclude_unset=True)
def read_glossary(id: str, request: Request) -> Fields:
    stored, dictionaries, details = service(request).store.read_whole(id)
    whole = []
    for pair, entries in dictionaries.items():
        whole.append(asdict(pair) | {"entries": _listed(entries)})
        if forbidden := listed(details[pair], pair)[1]:
            whole[-1]["forbidden"] = _listed(forbidden)
    return _glossary(stored) | {"dictionaries": whole}


@router.get("/{id}/file", response_class=Response, responses=shapes.FILE)
def export_glossary(
    id: str, source: str, target: str, request: Request, format: str = ".tbx"
) -> Response:
    """As a term base with the extension `format`. `Kdmt-Warning` says what that cannot hold."""
    pair = dictionary_pair(source, target)
    stored, dictionaries, details = service(request).store.read_whole(id)
    if pair not in dictionaries:
        raise KdmtError(f"the glossary {stored.name!r} has no terms from {pair}")
    name = file_name(f"{stored.name.replace('/', '_')}.{format.lstrip('.')}")
    data, notices = write_terms(as_concepts(dictionaries[pair], details[pair], pair), name)
    response = attachment(data, name)
    response.headers["Kdmt-Warning"] = quote(" ".join(summarise(notices)))
    return response


@router.put("/{id}", response_model=shapes.Glossary)
def replace_glossary(id: str, body: shapes.GlossaryRequest, request: Request) -> Fields:
    (new, additions), store = _dictionaries(body), service(request).store
    return _glossary(store.change(id, lambda _: new, body.name, body.revision, additions))


@router.delete("/{id}", status_code=204, response_class=Response)
def delete_glossary(id: str, request: Request) -> None:
    service(request).store.delete(id)


def entries_of(entries: list[shapes.Entry], place: str) -> Entries:
    return checked_entries((f"{place}.{n}", [e.source, *e.target]) for n, e in enumerate(entries))


def _listed(entries: Entries) -> list[Fields]:
    return [{"source": source, "target": targets} for source, targets in entries.items()]


def _dictionaries(body: shapes.GlossaryRequest) -> tuple[Dictionaries, dict[Pair, Additions]]:
    found, additions = [], {}
    for number, one in enumerate(body.dictionaries):
        pair, place = dictionary_pair(one.source, one.target), f"dictionaries.{number}"
        if not (one.entries or one.forbidden):
            raise KdmtError(f"{place}: needs at least one entry; leave it out to delete it")
        found.append((pair, entries_of(one.entries, f"{place}.entries")))
        banned = None if one.forbidden is None else entries_of(one.forbidden, f"{place}.forbidden")
        additions[pair] = Additions(read_records(one.concepts, place), banned)
    return one_for_each_pair(found), additions


def _glossary(stored: Stored) -> Fields:
    pairs = [asdict(pair) | {"terms": size} for pair, size in stored.sizes.items()]
    names = ("id", "name", "created", "revision")
    return {name: getattr(stored, name) for name in names} | {"pairs": pairs}
