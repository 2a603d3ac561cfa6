"""JSON Lines: a `source` on each line, and perhaps its own `terms`."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kdmt.charsets import read_text
from kdmt.errors import KdmtError
from kdmt.knowledge import InlineTerm
from kdmt.results import Text, Translation

SUFFIXES = (".jsonl", ".ndjson")


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    fields: dict[str, Any]
    text: Text


def read_records(
    path: Path, encoding: str | None = None, languages: Collection[str] = ()
) -> list[Record]:
    # Not splitlines(): JSON strings may hold U+2028 as it is.
    lines = enumerate(read_text(path, encoding, languages).split("\n"), 1)
    return [read_record(line, number, str(path)) for number, line in lines if line.strip()]


def read_record(line: str, number: int, name: str) -> Record:
    try:
        fields = json.loads(line)
        json.dumps(fields, ensure_ascii=False).encode()  # half a surrogate pair is no text
        return Record(number, fields, _text(fields))
    except json.JSONDecodeError as error:
        raise KdmtError(f"{name}, line {number}: not JSON: {error.msg}") from None
    except (ValueError, RecursionError) as error:
        raise KdmtError(f"{name}, line {number}: {error}") from None


def _text(fields: Any) -> Text:
    if not isinstance(fields, dict) or not isinstance(fields.get("source"), str):
        raise ValueError('needs an object with a "source" string')
    terms = fields.get("terms") or []
    if not isinstance(terms, list):
        raise ValueError('"terms" must be a list')
    return Text(fields["source"], tuple(map(_term, terms)))


def _term(term: Any) -> InlineTerm:
    source, targets = (
        (term.get("source"), term.get("target")) if isinstance(term, dict) else ("", "")
    )
    targets = targets if isinstance(targets, list) else [targets]
    if not targets or not all(
        isinstance(text, str) and text.strip() for text in (source, *targets)
    ):
        raise ValueError('each term needs a "source" and a "target" list, none of them empty')
    return InlineTerm(str(source), tuple(targets))


def write_records(records: list[Record], translations: list[Translation]) -> bytes:
    lines = []
    for record, translation in zip(records, translations, strict=True):
        findings = [finding.as_json() for finding in translation.findings]
        fields = record.fields | {"translation": translation.text, "findings": findings}
        if translation.alternatives:
            fields["alternatives"] = translation.alternatives
        lines.append(json.dumps(fields, ensure_ascii=False) + "\n")
    return "".join(lines).encode()
