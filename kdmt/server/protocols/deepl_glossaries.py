"""DeepL's glossaries: with one language pair in version 2, and several in version 3."""

import csv
import io
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from kdmt.errors import KdmtError
from kdmt.server.faults import Refusal
from kdmt.server.pairs import Pair
from kdmt.server.protocol import Fields, read_fields, service
from kdmt.server.store import (
    Dictionaries,
    Entries,
    Stored,
    checked_entries,
    dictionary_pair,
    one_for_each_pair,
)

router = APIRouter()
Given = Annotated[Fields, Depends(read_fields)]


class _Languages(BaseModel):
    source_lang: str
    target_lang: str

    @property
    def pair(self) -> Pair:
        return dictionary_pair(self.source_lang, self.target_lang)


class _Dictionary(_Languages):
    entries: str
    entries_format: Literal["tsv", "csv"] = "tsv"

    def parsed(self) -> tuple[Pair, Entries]:
        is_csv = self.entries_format == "csv"
        lines = io.StringIO(self.entries.removeprefix("\ufeff"), newline="")
        reader = (
            csv.reader(lines, strict=True)
            if is_csv
            else csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        )
        rows = []
        try:
            for cells in (cells for cells in reader if "".join(cells).strip()):
                place = f"entries, line {reader.line_num}"
                if len(cells) > 2 and not (is_csv and len(cells) == 4):
                    raise KdmtError(f"{place}: has {len(cells)} columns, not 2")
                # A CSV row may name its languages, and then counts only if they are the pair's.
                if not cells[2:] or dictionary_pair(*cells[2:]) == self.pair:
                    rows.append((place, cells[:2]))
        except csv.Error as error:
            raise KdmtError(f"entries, line {reader.line_num}: {error}") from None
        if not rows:
            raise KdmtError("a glossary needs at least one entry")
        return self.pair, checked_entries(rows)


class _Monolingual(_Dictionary):
    name: str


class _Multilingual(BaseModel):
    name: str
    dictionaries: list[_Dictionary] = Field(min_length=1)


class _Patch(BaseModel):
    name: str | None = None
    dictionaries: list[_Dictionary] = []


@router.get("/v2/glossary-language-pairs")
def language_pairs(request: Request) -> Fields:
    pairs = dict.fromkeys(pair.base for pair in service(request).pairs.all)
    return {"supported_languages": list(map(_languages, pairs))}


@router.post("/v2/glossaries", status_code=201)
def create_v2(fields: Given, request: Request) -> Fields:
    body = _Monolingual.model_validate(fields)
    return _v2(service(request).store.create(body.name, dict([body.parsed()])))


@router.get("/v2/glossaries")
def list_v2(request: Request) -> Fields:
    return {"glossaries": [_v2(one) for one in service(request).store.all() if len(one.sizes) == 1]}


@router.get("/v2/glossaries/{id}")
def read_v2(id: str, request: Request) -> Fields:
    return _v2(service(request).store.get(id))


@router.get("/v2/glossaries/{id}/entries")
def entries_v2(id: str, request: Request) -> Response:
    stored, dictionaries = service(request).store.read(id)
    return Response(_tsv(dictionaries[_only_pair(stored)]), media_type="text/tab-separated-values")


@router.delete("/v2/glossaries/{id}", status_code=204, response_class=Response)
@router.delete("/v3/glossaries/{id}", status_code=204, response_class=Response)
def delete(id: str, request: Request) -> None:
    service(request).store.delete(id)


@router.post("/v3/glossaries", status_code=201)
def create_v3(fields: Given, request: Request) -> Fields:
    body = _Multilingual.model_validate(fields)
    dictionaries = one_for_each_pair(one.parsed() for one in body.dictionaries)
    return _v3(service(request).store.create(body.name, dictionaries))


@router.get("/v3/glossaries")
def list_v3(request: Request) -> Fields:
    return {"glossaries": list(map(_v3, service(request).store.all()))}


@router.get("/v3/glossaries/{id}")
def read_v3(id: str, request: Request) -> Fields:
    return _v3(service(request).store.get(id))


@router.get("/v3/glossaries/{id}/entries")
def entries_v3(id: str, fields: Given, request: Request) -> Fields:
    pair, (_, dictionaries) = (
        _Languages.model_validate(fields).pair,
        service(request).store.read(id),
    )
    entries = {"entries": _tsv(_present(dictionaries, pair)), "entries_format": "tsv"}
    return {"dictionaries": [_languages(pair) | entries]}


@router.patch("/v3/glossaries/{id}")
def merge(id: str, fields: Given, request: Request) -> Fields:
    body = _Patch.model_validate(fields)
    new = one_for_each_pair(one.parsed() for one in body.dictionaries)

    def merged(old: Dictionaries) -> Dictionaries:
        return old | {pair: old.get(pair, {}) | entries for pair, entries in new.items()}

    return _v3(service(request).store.change(id, merged, body.name))


@router.put("/v3/glossaries/{id}/dictionaries")
def replace_dictionary(id: str, fields: Given, request: Request) -> Fields:
    pair, entries = _Dictionary.model_validate(fields).parsed()
    return _size(service(request).store.change(id, lambda old: old | {pair: entries}), pair)


@router.delete("/v3/glossaries/{id}/dictionaries", status_code=204, response_class=Response)
def delete_dictionary(id: str, fields: Given, request: Request) -> None:
    pair = _Languages.model_validate(fields).pair

    def without(old: Dictionaries) -> Dictionaries:
        _present(old, pair)
        return {other: entries for other, entries in old.items() if other != pair}

    service(request).store.change(id, without)


def _present(dictionaries: Dictionaries, pair: Pair) -> Entries:
    if pair not in dictionaries:
        raise Refusal(404, f"the glossary has no dictionary from {pair}")
    return dictionaries[pair]


def _tsv(entries: Entries) -> str:
    """Only each term's preferred translation: the official clients refuse a repeated term."""
    return "\n".join(f"{term}\t{targets[0]}" for term, targets in entries.items())


def _only_pair(stored: Stored) -> Pair:
    if len(stored.sizes) != 1:
        raise KdmtError(f"the glossary has {len(stored.sizes)} dictionaries; use /v3/glossaries")
    return next(iter(stored.sizes))


def _languages(pair: Pair) -> Fields:
    return {"source_lang": pair.source, "target_lang": pair.target}


def _size(stored: Stored, pair: Pair) -> Fields:
    return _languages(pair) | {"entry_count": stored.sizes[pair]}


def _head(stored: Stored) -> Fields:
    return {"glossary_id": stored.id, "name": stored.name, "creation_time": stored.created}


def _v2(stored: Stored) -> Fields:
    return _head(stored) | {"ready": True} | _size(stored, _only_pair(stored))


def _v3(stored: Stored) -> Fields:
    return _head(stored) | {"dictionaries": [_size(stored, pair) for pair in stored.sizes]}
